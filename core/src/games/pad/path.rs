//! Where the finger may go.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use utoipa::ToSchema;

use super::board::Size;
use super::hand::{Cost, Hand, Tally};
use super::notation::read_name;
use crate::games::Cell;
use crate::input::{Invalid, at_most};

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
    /// With a hand, solutions rank by their time in place of their steps.
    pub hand: Option<Hand>,
    pub max_turns: Option<usize>,
    pub move_time_ms: Option<u32>,
}

/// For at most 255 moves.
pub(super) fn tally(moves: &[Move]) -> Tally {
    let turns = moves.array_windows().filter(|[one, next]| one != next);
    Tally {
        steps: moves.len() as u8,
        turns: turns.count() as u8,
        diagonals: moves.iter().filter(|step| step.is_diagonal()).count() as u8,
    }
}

impl Movement {
    pub fn unrestricted(size: Size) -> Self {
        Self {
            size,
            max_steps: usize::MAX,
            diagonal: true,
            start: None,
            sealed: Vec::new(),
            hand: None,
            max_turns: None,
            move_time_ms: None,
        }
    }

    #[inline(always)]
    pub fn cost(&self, tally: Tally) -> Cost {
        self.prices().drag_ms(tally)
    }

    /// The hand whose time is the [cost](Self::cost).
    #[inline(always)]
    pub fn prices(&self) -> Hand {
        self.hand.unwrap_or(Hand::COUNTING_STEPS)
    }

    #[inline(always)]
    pub fn drag_ms(&self, tally: Tally) -> u32 {
        self.hand.unwrap_or(Hand::USUAL).drag_ms(tally)
    }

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

    pub fn is_open(&self, cell: Cell) -> bool {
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

    /// Refuses a list of cells that is too long, or has one that is off the board.
    pub fn require_all_on_board(&self, field: &str, cells: &[Cell]) -> Result<(), Invalid> {
        at_most(field, cells, Size::MOST_CELLS)?;
        for (index, &cell) in cells.iter().enumerate() {
            self.require_on_board(&format!("{field}[{index}]"), cell)?;
        }
        Ok(())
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
        self.require_within_hand(tally(&moves))?;
        Ok(moves)
    }

    fn require_within_hand(&self, tally: Tally) -> Result<(), Invalid> {
        let turns = usize::from(tally.turns);
        if let Some(most) = self.max_turns.filter(|&most| turns > most) {
            let detail = format!("the path has {turns} turns, but max_turns is {most}");
            return Err(Invalid::value("path", detail));
        }
        if let Some(most) = self.move_time_ms.filter(|&most| self.drag_ms(tally) > most) {
            let millis = self.drag_ms(tally);
            let detail = format!("the path takes {millis} ms, but move_time_ms is {most}");
            return Err(Invalid::value("path", detail));
        }
        Ok(())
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
