//! A board of up to 4×4 in one word, four bits to a cell.
//!
//! Four bits end at 32768, so this form serves only searches in which 65536 cannot arise.

use super::position::Position;
use crate::games::g2048::board::{Board, tile};
use crate::hash::mix;

/// A row takes 16 bits, the first row and its first cell lowest. Cells off the board are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packed<const HEIGHT: usize = 4, const WIDTH: usize = 4>(pub u64);

/// The largest exponent that four bits hold.
const TOP_EXPONENT: u16 = 15;
/// The smallest tile that does not fit.
const OVERFLOWING_TILE: u64 = 2 << TOP_EXPONENT;

/// Every row slid to the left (low half) and to the right (high half).
#[allow(long_running_const_eval)]
static SLID_ROWS: [u32; 1 << 16] = {
    let mut table = [0; 1 << 16];
    let mut row = 0;
    while row < table.len() {
        let left = slid_left(row as u16);
        let right = reversed(slid_left(reversed(row as u16)));
        table[row] = left as u32 | (right as u32) << 16;
        row += 1;
    }
    table
};

const fn slid_left(mut row: u16) -> u16 {
    let mut slid = 0;
    let mut shift = 0;
    let mut mergeable = 0;
    while row != 0 {
        let tile = row & 15;
        row >>= 4;
        if tile != 0 && tile != TOP_EXPONENT && tile == mergeable {
            slid += 1 << (shift - 4);
            mergeable = 0;
        } else if tile != 0 {
            slid |= tile << shift;
            mergeable = tile;
            shift += 4;
        }
    }
    slid
}

const fn reversed(row: u16) -> u16 {
    let swapped = row.swap_bytes();
    (swapped & 0x0F0F) << 4 | (swapped & 0xF0F0) >> 4
}

impl<const HEIGHT: usize, const WIDTH: usize> Packed<HEIGHT, WIDTH> {
    /// The lowest bit of each cell of the board.
    const CELLS: u64 =
        (0x1111 >> (4 * (4 - WIDTH))) * (0x0001_0001_0001_0001 >> (16 * (4 - HEIGHT)));

    /// A board of this size, with `digit` for each exponent.
    #[inline(always)]
    pub fn new(board: &Board, digit: impl Fn(u8) -> u8) -> Self {
        Self((0..16).fold(0, |word, cell| {
            word | u64::from(digit(board.exponents[cell / 4][cell % 4])) << (4 * cell)
        }))
    }

    /// The board, if it has this size and [fits](fits_packed).
    pub fn for_search(board: &Board, depth: usize) -> Option<Self> {
        if board.size() != (HEIGHT, WIDTH) {
            return None;
        }
        fits_packed(board, depth).then(|| Self::new(board, |exponent| exponent))
    }

    #[inline(always)]
    pub fn exponents(self) -> [u8; 16] {
        std::array::from_fn(|cell| (self.0 >> (4 * cell) & 15) as u8)
    }

    /// Swaps cells across the diagonal of each 2×2 block, then the blocks across the board's.
    #[inline(always)]
    pub fn transposed(self) -> Self {
        let swap = |word: u64, mask: u64, distance: u32| {
            let difference = (word ^ word >> distance) & mask;
            word ^ difference ^ difference << distance
        };
        let within_blocks = swap(self.0, 0x0000_F0F0_0000_F0F0, 12);
        Self(swap(within_blocks, 0x0000_0000_FF00_FF00, 24))
    }

    #[inline(always)]
    pub fn mirrored(self) -> Self {
        const EVEN: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        const LOW_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
        let pairs = (self.0 & EVEN) << 4 | self.0 >> 4 & EVEN;
        let rows = (pairs & LOW_BYTES) << 8 | pairs >> 8 & LOW_BYTES;
        Self(rows >> (4 * (4 - WIDTH)))
    }

    #[inline(always)]
    pub fn upside_down(self) -> Self {
        const EVEN_ROWS: u64 = 0x0000_FFFF_0000_FFFF;
        let pairs = (self.0 & EVEN_ROWS) << 16 | self.0 >> 16 & EVEN_ROWS;
        Self(pairs.rotate_left(32) >> (16 * (4 - HEIGHT)))
    }

    #[inline(always)]
    pub fn rows(self) -> [u16; 4] {
        [0, 16, 32, 48].map(|shift| (self.0 >> shift) as u16)
    }

    #[inline(always)]
    fn left_and_right(self) -> [Self; 2] {
        let mut left = 0;
        let mut right = 0;
        for shift in [0, 16, 32, 48] {
            let both = u64::from(SLID_ROWS[usize::from((self.0 >> shift) as u16)]);
            left |= (both & 0xFFFF) << shift;
            right |= both >> 16 << shift;
        }
        [Self(left), Self(right)]
    }
}

/// Whether the tiles cannot add up to 65536 within `depth` moves.
pub fn fits_packed(board: &Board, depth: usize) -> bool {
    largest_sum(board, depth) < OVERFLOWING_TILE
}

/// The most that the tiles can add up to within `depth` moves.
pub fn largest_sum(board: &Board, depth: usize) -> u64 {
    let sum: u64 = board.cells().map(|cell| tile(board[cell])).sum();
    sum + 4 * depth as u64
}

impl<const HEIGHT: usize, const WIDTH: usize> Position for Packed<HEIGHT, WIDTH> {
    type Key = u64;

    #[inline(always)]
    fn slides(self) -> [Self; 4] {
        let [up, down] = self.transposed().left_and_right();
        let [left, right] = self.left_and_right();
        // On a smaller board, these two went on past the wall.
        let down = Self(down.transposed().0 >> (16 * (4 - HEIGHT)));
        let right = Self(right.0 >> (4 * (4 - WIDTH)));
        [up.transposed(), down, left, right]
    }

    #[inline(always)]
    fn empty_cells(self) -> u64 {
        let pairs = self.0 | self.0 >> 1;
        !(pairs | pairs >> 2) & Self::CELLS
    }

    #[inline(always)]
    fn with_tile(self, bit: usize, exponent: u8) -> Self {
        Self(self.0 | u64::from(exponent) << bit)
    }

    #[inline(always)]
    fn key(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        mix(self.0, 0)
    }
}
