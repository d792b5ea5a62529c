//! What the searches need from a board, and the board of any size that gives it.

use std::hash::Hash;

use crate::games::g2048::board::{Board, LONGEST_SIDE};
use crate::hash::mix;

/// A board in a form that is quick to search. Tiles are exponents: 1 is the tile 2, and 0 is empty.
pub trait Position: Copy + Eq + Default {
    /// What a table keeps of a board. Packed boards of every size share one table.
    type Key: Copy + Eq + Default + Hash;

    /// The board after up, down, left and right. A move that is not legal leaves it as it is.
    fn slides(self) -> [Self; 4];

    /// A bit for each empty cell, rising in row order.
    fn empty_cells(self) -> u64;

    /// With `exponent` in the cell that has bit number `bit` in [`Position::empty_cells`].
    fn with_tile(self, bit: usize, exponent: u8) -> Self;

    fn key(self) -> Self::Key;

    /// Indexes a table.
    fn hash(self) -> u64;
}

/// A row in a word, a byte to a cell, the first lowest.
type Row = u64;

#[inline(always)]
fn slid_left(mut row: Row) -> Row {
    let mut slid = 0;
    let mut shift = 0;
    let mut mergeable = 0;
    while row != 0 {
        // Skips the empty cells.
        row >>= row.trailing_zeros() & !7;
        let tile = row & 0xFF;
        row >>= 8;
        if tile == mergeable {
            slid += 1 << (shift - 8);
            mergeable = 0;
        } else {
            slid |= tile << shift;
            mergeable = tile;
            shift += 8;
        }
    }
    slid
}

impl Board {
    /// Swaps cells across the diagonal of each 2×2 block, then those blocks within each 4×4, and
    /// so on.
    #[inline(always)]
    pub(super) fn transposed(self) -> Self {
        let mut rows = self.exponents.map(Row::from_le_bytes);
        const BLOCKS: [(usize, Row); 3] = [
            (1, 0x00FF_00FF_00FF_00FF),
            (2, 0x0000_FFFF_0000_FFFF),
            (4, 0x0000_0000_FFFF_FFFF),
        ];
        for (side, mask) in BLOCKS {
            for upper in (0..LONGEST_SIDE).filter(|row| row & side == 0) {
                let difference = (rows[upper] >> (8 * side) ^ rows[upper + side]) & mask;
                rows[upper] ^= difference << (8 * side);
                rows[upper + side] ^= difference;
            }
        }
        Self {
            height: self.width,
            width: self.height,
            exponents: rows.map(Row::to_le_bytes),
        }
    }

    #[inline(always)]
    fn left_and_right(self) -> [Self; 2] {
        let reversed = |row: Row| row.swap_bytes() >> (64 - 8 * self.width);
        let mut left = self;
        let mut right = self;
        for (index, &row) in self.exponents[..self.height.into()].iter().enumerate() {
            let row = Row::from_le_bytes(row);
            left.exponents[index] = slid_left(row).to_le_bytes();
            right.exponents[index] = reversed(slid_left(reversed(row))).to_le_bytes();
        }
        [left, right]
    }
}

impl Position for Board {
    type Key = Self;

    fn slides(self) -> [Self; 4] {
        let [up, down] = self.transposed().left_and_right();
        let [left, right] = self.left_and_right();
        [up.transposed(), down.transposed(), left, right]
    }

    fn empty_cells(self) -> u64 {
        self.cells().fold(0, |empty, cell| {
            empty | u64::from(self[cell] == 0) << (LONGEST_SIDE * cell.row + cell.column)
        })
    }

    fn with_tile(mut self, bit: usize, exponent: u8) -> Self {
        self.exponents.as_flattened_mut()[bit] = exponent;
        self
    }

    fn key(self) -> Self {
        self
    }

    fn hash(self) -> u64 {
        self.exponents
            .into_iter()
            .map(Row::from_le_bytes)
            .fold(0, mix)
    }
}
