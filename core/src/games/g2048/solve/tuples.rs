//! Which of the network's weights a board selects.
//!
//! Each tuple of cells is read in all eight symmetries of the board. Its tiles are the digits of a
//! number in base 15, the first cell lowest, which indexes that tuple's table.

use super::packed::Packed;
use crate::simd::{NOTHING, Simd};

pub const TUPLE_CELLS: usize = 6;
/// The board's rotations and reflections.
const SYMMETRIES: usize = 8;

/// Cells in row order. The first four or five of each make a coarser tuple, which training starts
/// with and the file falls back on.
pub const TUPLES: [[u8; TUPLE_CELLS]; 4] = [
    [0, 1, 2, 3, 4, 5],
    [4, 5, 6, 7, 8, 9],
    [0, 1, 4, 5, 2, 6],
    [4, 5, 8, 9, 6, 10],
];

/// The network knows the tiles up to 16384. Base 16 would take half as much memory again.
pub const BASE: usize = 15;

/// Tables begin at multiples of this. The memory between them is never touched.
pub const TABLE_STRIDE: usize = 1 << 24;
pub const SLOTS: usize = TUPLES.len() * TABLE_STRIDE;

/// The weights that one board selects.
pub type Selection = [u32; SYMMETRIES * TUPLES.len()];

/// The digit that stands for each exponent.
pub type Digits = [u8; 16];

pub const PLAIN_DIGITS: Digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 14];

/// The entries in the table of a tuple of `width` cells.
pub const fn table_len(width: usize) -> usize {
    BASE.pow(width as u32)
}

/// Where `cell` goes under one of the eight symmetries.
pub const fn under_symmetry(cell: u8, symmetry: usize) -> u8 {
    // Flips nothing, the columns, the rows or both. The last four symmetries also transpose.
    let cell = cell ^ [0, 3, 12, 15][symmetry % 4];
    if symmetry < 4 {
        cell
    } else {
        cell % 4 * 4 + cell / 4
    }
}

/// Reads the first cells of each tuple, in all symmetries at once.
pub struct Indexer {
    /// For each tuple, shuffles that fetch its first four cells and its others.
    picks: [[[u8; 32]; 2]; TUPLES.len()],
}

impl Indexer {
    pub const fn new(width: usize) -> Self {
        let mut picks = [[[NOTHING; 32]; 2]; TUPLES.len()];
        let mut count = 0;
        while count < TUPLES.len() * SYMMETRIES * width {
            let tuple = count / (SYMMETRIES * width);
            let symmetry = count / width % SYMMETRIES;
            let place = count % width;
            let cell = under_symmetry(TUPLES[tuple][place], symmetry);
            // `select` unpacks the even cells first.
            picks[tuple][place / 4][4 * symmetry + place % 4] = cell % 2 * 8 + cell / 2;
            count += 1;
        }
        Self { picks }
    }

    #[inline(always)]
    pub fn select(&self, simd: impl Simd, board: Packed, digits: &Digits) -> Selection {
        const EVEN: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        let even = board.0 & EVEN;
        let odd = board.0 >> 4 & EVEN;
        let exponents = bytemuck::cast([even, odd, even, odd].map(u64::to_le));
        let cells = simd.shuffle(bytemuck::cast([*digits; 2]), exponents);
        let mut selection = [[0; SYMMETRIES]; TUPLES.len()];
        for (tuple, [low, high]) in self.picks.iter().enumerate() {
            let digits = [simd.shuffle(cells, *low), simd.shuffle(cells, *high)];
            selection[tuple] = simd.read_numbers(digits, BASE as u8, (tuple * TABLE_STRIDE) as u32);
        }
        bytemuck::cast(selection)
    }
}

/// Tile downgrading: play is much the same if every tile above a missing one is halved. This gives
/// the digit for each exponent, halving until the largest is `top`. It stops early if the highest
/// missing exponent is below `lowest` and the network knows every tile.
#[inline(always)]
pub fn downgraded(exponents: &[u8], top: u32, lowest: u32) -> [u8; 32] {
    let mut digits: [u8; 32] = std::array::from_fn(|exponent| exponent as u8);
    // A bit for each exponent on the board. Bit 0 is always set.
    let mut present = exponents
        .iter()
        .fold(1u32, |present, exponent| present | 1 << exponent);
    while present.ilog2() > top
        && let Some(missing) = (!present & ((1 << present.ilog2()) - 1)).checked_ilog2()
        && (missing >= lowest || present.ilog2() >= BASE as u32)
    {
        digits = digits.map(|digit| digit - u8::from(u32::from(digit) > missing));
        let below = present & ((1 << missing) - 1);
        let above = present >> (missing + 1);
        present = above << missing | below;
    }
    digits.map(|digit| digit.min(BASE as u8 - 1))
}
