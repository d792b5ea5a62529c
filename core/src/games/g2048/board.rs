//! Boards and moves.

use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use crate::games::Cell;
use crate::games::wording::counted;
use crate::input::Invalid;

pub(super) const LONGEST_SIDE: usize = 8;
pub(super) const SIDES: RangeInclusive<usize> = 3..=LONGEST_SIDE;
/// Of a tile in a request. Play can make larger ones.
const LARGEST_EXPONENT: u32 = 20;

/// The way in which the tiles slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = G2048Move, example = "left")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
}

impl Move {
    pub(super) const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(["up", "down", "left", "right"][*self as usize])
    }
}

/// A rectangle of tiles. It serialises as rows of their values, with 0 for an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub(super) height: u8,
    pub(super) width: u8,
    /// 1 is the tile 2, and 0 is empty. Cells off the board are 0.
    pub(super) exponents: [[u8; LONGEST_SIDE]; LONGEST_SIDE],
}

pub(super) fn tile(exponent: u8) -> u64 {
    1 << exponent & !1
}

impl Board {
    pub(super) fn empty(height: usize, width: usize) -> Self {
        Self {
            height: height as u8,
            width: width as u8,
            ..Self::default()
        }
    }

    /// A request's `board`.
    pub(super) fn read(rows: &[Vec<Option<i64>>]) -> Result<Self, Invalid> {
        let board = Self::from_rows(rows, LARGEST_EXPONENT)
            .map_err(|detail| Invalid::value("board", detail))?;
        if board.largest_tile() == 0 {
            return Err(Invalid::value(
                "board",
                "the board has no tile; a game starts with two",
            ));
        }
        Ok(board)
    }

    fn from_rows(rows: &[Vec<Option<i64>>], largest_exponent: u32) -> Result<Self, String> {
        let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            return Err(format!(
                "row {row} (counted from 0) has {}, but row 0 has {width}",
                counted(rows[row].len(), "cell")
            ));
        }
        if !SIDES.contains(&height) || !SIDES.contains(&width) {
            let (rows, cells) = (counted(height, "row"), counted(width, "cell"));
            return Err(format!(
                "the board has {rows} of {cells}, but both must be from 3 to {LONGEST_SIDE}"
            ));
        }
        let mut board = Self::empty(height, width);
        for cell in board.cells() {
            board[cell] = match rows[cell.row][cell.column].unwrap_or(0) {
                0 => 0,
                value @ 2.. if value.count_ones() == 1 && value.ilog2() <= largest_exponent => {
                    value.ilog2() as u8
                }
                value => {
                    let largest = 1u64 << largest_exponent;
                    return Err(format!(
                        "{value} at {cell} is not a tile; give a power of 2 from 2 to {largest}, or 0 for none"
                    ));
                }
            };
        }
        Ok(board)
    }

    /// The tiles' values, with 0 for an empty cell.
    pub fn rows(&self) -> Vec<Vec<u64>> {
        let (height, width) = self.size();
        self.exponents[..height]
            .iter()
            .map(|row| row[..width].iter().copied().map(tile).collect())
            .collect()
    }

    /// Height and width.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.height.into(), self.width.into())
    }

    /// Every cell, in row order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (height, width) = self.size();
        (0..height).flat_map(move |row| (0..width).map(move |column| Cell::new(row, column)))
    }

    pub(super) fn largest_tile(&self) -> u64 {
        tile(
            self.exponents
                .as_flattened()
                .iter()
                .copied()
                .max()
                .unwrap_or(0),
        )
    }
}

impl Index<Cell> for Board {
    type Output = u8;

    fn index(&self, cell: Cell) -> &u8 {
        &self.exponents[cell.row][cell.column]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, cell: Cell) -> &mut u8 {
        &mut self.exponents[cell.row][cell.column]
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(&Vec::deserialize(deserializer)?, u32::BITS - 1).map_err(D::Error::custom)
    }
}
