//! Where the finger may go.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use utoipa::ToSchema;

use super::board::Size;
use super::notation::read_name;
use crate::games::Cell;
use crate::input::Invalid;

/// One step of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PadMove, example = "up")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Move {
    pub(super) const ALL: [Move; 8] = {
        use Move::*;
        [Up, Down, Left, Right, UpLeft, UpRight, DownLeft, DownRight]
    };

    /// Rows down and columns right.
    pub(super) const fn offset(self) -> (isize, isize) {
        match self {
            Move::Up => (-1, 0),
            Move::Down => (1, 0),
            Move::Left => (0, -1),
            Move::Right => (0, 1),
            Move::UpLeft => (-1, -1),
            Move::UpRight => (-1, 1),
            Move::DownLeft => (1, -1),
            Move::DownRight => (1, 1),
        }
    }

    pub(super) fn from(self, cell: Cell) -> Option<Cell> {
        let (down, right) = self.offset();
        let row = cell.row.checked_add_signed(down)?;
        let column = cell.column.checked_add_signed(right)?;
        Some(Cell::new(row, column))
    }

    /// The step that leads from one cell to the other, if they are neighbours.
    pub fn between(from: Cell, to: Cell) -> Option<Move> {
        Self::ALL
            .into_iter()
            .find(|step| step.from(from) == Some(to))
    }

    fn is_diagonal(self) -> bool {
        !matches!(self, Move::Up | Move::Down | Move::Left | Move::Right)
    }
}

impl fmt::Display for Move {
    /// Writes the name that JSON uses.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl FromStr for Move {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        read_name("move", text, &Self::ALL)
    }
}

/// The limits on a path.
#[derive(Clone, Debug)]
pub(super) struct Movement {
    pub size: Size,
    pub max_steps: usize,
    pub diagonal: bool,
    pub start: Option<Cell>,
    pub sealed: Vec<Cell>,
}

impl Movement {
    pub fn starts(&self) -> impl Iterator<Item = Cell> {
        self.size
            .cells()
            .filter(|&cell| self.is_open(cell) && self.start.is_none_or(|start| start == cell))
    }

    /// Where the legal steps from `cell` lead.
    pub fn steps_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let steps = Move::ALL
            .into_iter()
            .filter(|step| self.diagonal || !step.is_diagonal());
        steps
            .filter_map(move |step| step.from(cell))
            .filter(|&to| self.is_open(to))
    }

    /// The most steps that a cell offers.
    pub fn branching(&self) -> usize {
        if self.diagonal { 8 } else { 4 }
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.size.contains(cell) && !self.sealed.contains(&cell)
    }

    /// Refuses a cell that is off the board.
    pub fn require_on_board(&self, field: &str, cell: Cell) -> Result<(), Invalid> {
        if self.size.contains(cell) {
            return Ok(());
        }
        let size = self.size;
        let last = Cell::new(size.rows - 1, size.columns - 1);
        let detail = format!(
            "{cell} is off the {size} board; a cell is [row, column], from [0, 0] to {last}"
        );
        Err(Invalid::value(field, detail))
    }

    /// The moves of `path`, or its first fault.
    pub fn moves(&self, path: &[Cell]) -> Result<Vec<Move>, Invalid> {
        let Some(&first) = path.first() else {
            let detail = "the path is empty; give its cells, the start first";
            return Err(Invalid::value("path", detail));
        };
        let steps = path.len() - 1;
        if steps > self.max_steps {
            let detail = format!(
                "the path has {steps} steps, but max_steps is {}",
                self.max_steps
            );
            return Err(Invalid::value("path", detail));
        }
        if let Some(start) = self.start.filter(|&start| start != first) {
            let detail = format!("the path begins at {first}, but start is {start}");
            return Err(Invalid::value("path[0]", detail));
        }
        let mut moves = Vec::new();
        for (index, &cell) in path.iter().enumerate() {
            let field = format!("path[{index}]");
            self.require_on_board(&field, cell)?;
            if self.sealed.contains(&cell) {
                let detail = format!("the path touches {cell}, which is sealed");
                return Err(Invalid::value(&field, detail));
            }
            if let Some(&from) = path[..index].last() {
                let refuse = |why| Invalid::value(&field, format!("{from} to {cell} {why}"));
                moves.push(self.step(from, cell).map_err(refuse)?);
            }
        }
        Ok(moves)
    }

    fn step(&self, from: Cell, to: Cell) -> Result<Move, &'static str> {
        match Move::between(from, to) {
            None => Err("is not a step to a neighbour; list every cell on the way, once"),
            Some(step) if step.is_diagonal() && !self.diagonal => {
                Err("is diagonal; set diagonal to true to allow it")
            }
            Some(step) => Ok(step),
        }
    }
}
