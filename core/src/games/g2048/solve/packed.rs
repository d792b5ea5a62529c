//! A 4×4 board in one word, four bits to a cell.
//!
//! Four bits end at 32768, so this form serves only searches in which 65536 cannot arise.

use super::position::Position;
use crate::games::g2048::board::{Board, tile};
use crate::hash::mix;

/// Cell `i`, in row order, is at bit `4 * i`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packed(pub u64);

/// The largest exponent that four bits hold.
const TOP_EXPONENT: u16 = 15;
/// The smallest tile that does not fit.
const OVERFLOWING_TILE: u64 = 2 << TOP_EXPONENT;
/// The lowest bit of each cell.
const LOW_BITS: u64 = 0x1111_1111_1111_1111;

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

impl Packed {
    /// A 4×4 board, with `digit` for each exponent.
    #[inline(always)]
    pub fn new(board: &Board, digit: impl Fn(u8) -> u8) -> Self {
        Self((0..16).fold(0, |word, cell| {
            word | u64::from(digit(board.exponents[cell / 4][cell % 4])) << (4 * cell)
        }))
    }

    /// The board, if it is 4×4 and its tiles cannot add up to 65536 within `depth` moves.
    pub fn for_search(board: &Board, depth: usize) -> Option<Self> {
        if board.size() != (4, 4) {
            return None;
        }
        let exponents = board.exponents[..4].iter().flat_map(|row| &row[..4]);
        let sum: u64 = exponents.copied().map(tile).sum();
        let most_spawned = 4 * depth as u64;
        (sum + most_spawned < OVERFLOWING_TILE).then(|| Self::new(board, |exponent| exponent))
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

impl Position for Packed {
    #[inline(always)]
    fn slides(self) -> [Self; 4] {
        let [up, down] = self.transposed().left_and_right();
        let [left, right] = self.left_and_right();
        [up.transposed(), down.transposed(), left, right]
    }

    #[inline(always)]
    fn empty_cells(self) -> u64 {
        let pairs = self.0 | self.0 >> 1;
        !(pairs | pairs >> 2) & LOW_BITS
    }

    #[inline(always)]
    fn with_tile(self, bit: usize, exponent: u8) -> Self {
        Self(self.0 | u64::from(exponent) << bit)
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        mix(self.0, 0)
    }
}
