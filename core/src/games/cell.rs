//! A place on any game's board.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

/// A cell, counted from 0 at the top left. In JSON it is `[row, column]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "[usize; 2]")]
pub struct Cell {
    /// Rows below the top one.
    pub row: usize,
    /// Columns right of the first.
    pub column: usize,
}

impl Cell {
    /// The cell at `[row, column]`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl From<Cell> for [usize; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.column]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "[{}, {}]", self.row, self.column)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(2, CellVisitor)
    }
}

struct CellVisitor;

impl<'de> Visitor<'de> for CellVisitor {
    type Value = Cell;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a cell, [row, column]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Cell, A::Error> {
        let numbers: [Option<i64>; 3] = [
            items.next_element()?,
            items.next_element()?,
            items.next_element()?,
        ];
        let [Some(row), Some(column), None] = numbers else {
            return Err(de::Error::custom(
                "a cell is exactly two numbers, [row, column]",
            ));
        };
        match (usize::try_from(row), usize::try_from(column)) {
            (Ok(row), Ok(column)) => Ok(Cell { row, column }),
            _ => Err(de::Error::custom(format!(
                "[{row}, {column}] is off the board; cells count from 0"
            ))),
        }
    }
}

impl PartialSchema for Cell {
    fn schema() -> RefOr<Schema> {
        ArrayBuilder::new()
            .description(Some("`[row, column]`, counted from 0 at the top left."))
            .items(
                ObjectBuilder::new()
                    .schema_type(Type::Integer)
                    .minimum(Some(0)),
            )
            .min_items(Some(2))
            .max_items(Some(2))
            .examples([[2, 3]])
            .into()
    }
}

impl ToSchema for Cell {}
