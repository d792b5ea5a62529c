//! The shapes that a combo can have.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use utoipa::ToSchema;

use super::board::Size;
use super::notation::read_name;
use crate::games::Cell;
use crate::input::Invalid;

/// Every outline fits in a square with this side.
pub(super) const OUTLINE_SIDE: usize = 3;

/// A shape that awakenings and leader skills reward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PadShape, example = "two_way")]
#[non_exhaustive]
pub enum Shape {
    /// Exactly 4 orbs.
    TwoWay,
    /// Exactly 5 orbs in an L, turned any way.
    L,
    /// Exactly 5 orbs in a T, turned any way.
    T,
    /// Exactly 5 orbs in a cross.
    Plus,
    /// Exactly 3×3 orbs.
    Square,
    /// Holds a full row.
    Row,
    /// Holds a full column.
    Column,
    /// 10 orbs or more.
    Soybean,
}

/// What makes a shape. The plain rules and the fast search both work from this.
pub(super) enum Definition {
    Exactly(usize),
    AtLeast(usize),
    /// A picture in a 3×3 box, which may be turned.
    Outline([&'static str; OUTLINE_SIDE]),
    FullRow,
    FullColumn,
}

impl Shape {
    pub(super) const ALL: [Shape; 8] = [
        Shape::TwoWay,
        Shape::L,
        Shape::T,
        Shape::Plus,
        Shape::Square,
        Shape::Row,
        Shape::Column,
        Shape::Soybean,
    ];

    pub(super) const fn definition(self) -> Definition {
        match self {
            Shape::TwoWay => Definition::Exactly(4),
            Shape::L => Definition::Outline(["#..", "#..", "###"]),
            Shape::T => Definition::Outline(["###", ".#.", ".#."]),
            Shape::Plus => Definition::Outline([".#.", "###", ".#."]),
            Shape::Square => Definition::Outline(["###", "###", "###"]),
            Shape::Row => Definition::FullRow,
            Shape::Column => Definition::FullColumn,
            Shape::Soybean => Definition::AtLeast(10),
        }
    }

    /// Whether a combo on these cells, given in row order, has the shape.
    pub(super) fn fits(self, cells: &[Cell], size: Size) -> bool {
        let count =
            |wanted: &dyn Fn(&Cell) -> bool| cells.iter().filter(|cell| wanted(cell)).count();
        match self.definition() {
            Definition::Exactly(orbs) => cells.len() == orbs,
            Definition::AtLeast(orbs) => cells.len() >= orbs,
            Definition::FullRow => {
                (0..size.rows).any(|row| count(&|cell| cell.row == row) == size.columns)
            }
            Definition::FullColumn => {
                (0..size.columns).any(|column| count(&|cell| cell.column == column) == size.rows)
            }
            Definition::Outline(picture) => {
                let top = cells.iter().map(|cell| cell.row).min().unwrap_or(0);
                let left = cells.iter().map(|cell| cell.column).min().unwrap_or(0);
                let moved: Vec<Cell> = cells
                    .iter()
                    .map(|cell| Cell::new(cell.row - top, cell.column - left))
                    .collect();
                turns(picture).any(|turned| turned == moved)
            }
        }
    }
}

impl fmt::Display for Shape {
    /// Writes the name that JSON uses.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl FromStr for Shape {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        read_name("shape", text, &Self::ALL)
    }
}

/// The cells of a picture in each of its four turns, in row order.
pub(super) fn turns(picture: [&'static str; OUTLINE_SIDE]) -> impl Iterator<Item = Vec<Cell>> {
    let square = Size::new(OUTLINE_SIDE, OUTLINE_SIDE);
    let turn = |cell: Cell| Cell::new(cell.column, OUTLINE_SIDE - 1 - cell.row);
    (0..4).map(move |quarters| {
        let is_drawn = |&cell: &Cell| {
            let source = (0..quarters).fold(cell, |cell, _| turn(cell));
            picture[source.row].as_bytes()[source.column] == b'#'
        };
        square.cells().filter(is_drawn).collect()
    })
}

/// A set of shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ShapeSet(u16);

impl ShapeSet {
    pub const fn of(shape: Shape) -> Self {
        Self(1 << shape as u16)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn contains(self, shape: Shape) -> bool {
        self.includes(Self::of(shape))
    }

    /// A different number for each set.
    pub fn bits(self) -> u16 {
        self.0
    }

    pub fn includes(self, other: Self) -> bool {
        self.intersection(other) == other
    }
}

impl FromIterator<Shape> for ShapeSet {
    fn from_iter<I: IntoIterator<Item = Shape>>(shapes: I) -> Self {
        shapes
            .into_iter()
            .map(Self::of)
            .fold(Self::default(), Self::union)
    }
}
