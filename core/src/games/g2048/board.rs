//! Boards and moves.

use std::ops::{Index, IndexMut, RangeInclusive};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use crate::games::Cell;
use crate::games::wording::counted;
use crate::input::Invalid;

pub(super) const SHORTEST_SIDE: usize = 2;
pub(super) const LONGEST_SIDE: usize = 8;
pub(super) const SIDES: RangeInclusive<usize> = SHORTEST_SIDE..=LONGEST_SIDE;
/// Of a tile in a request. Play can make larger ones.
const LARGEST_EXPONENT: u32 = 20;
/// Of a tile in a board that is read back, such as that of a paused game.
pub(super) const LARGEST_STORED_EXPONENT: u32 = 31;

/// The way in which the tiles slide.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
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
    /// The four moves, in the order in which ties between them are settled.
    pub const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];
}

/// A rectangle of tiles. It serialises as rows of their values, with 0 for an empty cell.
///
/// As text, rows are set apart by `/` or line breaks, and tiles by spaces, tabs or commas. An empty
/// cell is `0` or `.`. The JSON forms parse too. `{}` displays one line, and `{:#}` an aligned
/// grid.
///
/// Indexing by a [`Cell`] gives the tile's exponent, and [`Board::tile`] gives its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) height: u8,
    pub(super) width: u8,
    /// 1 is the tile 2, and 0 is empty. Cells off the board are 0.
    pub(super) exponents: [[u8; LONGEST_SIDE]; LONGEST_SIDE],
}

/// The value of the tile with this exponent, or 0 for an empty cell.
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

    /// The board as a request's `board`.
    pub(super) fn to_request(self) -> Vec<Vec<Option<i64>>> {
        let request_row = |row: Vec<u64>| row.into_iter().map(|tile| Some(tile as i64)).collect();
        self.rows().into_iter().map(request_row).collect()
    }

    pub(super) fn from_rows(
        rows: &[Vec<Option<i64>>],
        largest_exponent: u32,
    ) -> Result<Self, String> {
        let height = rows.len();
        let width = rows.first().map_or(0, Vec::len);
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            let cells = counted(rows[row].len(), "cell");
            return Err(format!(
                "row {row} (counted from 0) has {cells}, but row 0 has {width}"
            ));
        }
        if !SIDES.contains(&height) || !SIDES.contains(&width) {
            let rows = counted(height, "row");
            let cells = counted(width, "cell");
            return Err(format!(
                "the board has {rows} of {cells}, but both must be from {SHORTEST_SIDE} to \
                 {LONGEST_SIDE}"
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
                        "{value} at {cell} is not a tile; give a power of 2 from 2 to {largest}, \
                         or 0 for none"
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

    /// The value of the tile on `cell`: 0 if the cell is empty, and `None` if it is off the board.
    pub fn tile(&self, cell: Cell) -> Option<u64> {
        let (height, width) = self.size();
        (cell.row < height && cell.column < width).then(|| tile(self[cell]))
    }

    /// Height and width.
    pub fn size(&self) -> (usize, usize) {
        (self.height.into(), self.width.into())
    }

    /// Every cell, in row order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (height, width) = self.size();
        (0..height).flat_map(move |row| (0..width).map(move |column| Cell::new(row, column)))
    }

    /// The value of the largest tile, or 0 if there is none.
    pub fn largest_tile(&self) -> u64 {
        let exponents = self.exponents.as_flattened();
        tile(exponents.iter().copied().fold(0, u8::max))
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
        let rows = Vec::deserialize(deserializer)?;
        Self::from_rows(&rows, LARGEST_STORED_EXPONENT).map_err(D::Error::custom)
    }
}
