//! Which of a network's weights a board selects.
//!
//! Each tuple of cells is read in all symmetries of the board. Its tiles are the digits of a number,
//! the first cell lowest, which indexes that tuple's table.

use super::layout::{GROUPS, LANES, Layout};
use crate::simd::{NOTHING, Simd};

/// The slots of the weights that one board selects.
pub type Selection = [u32; GROUPS * LANES];

/// The digit that stands for each exponent.
pub type Digits = [u8; 16];

pub const PLAIN_DIGITS: Digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Readings of tuples with the same base.
#[derive(Clone, Copy)]
struct Group {
    /// Shuffles that fetch each reading's first four cells, and its others.
    picks: [[u8; 32]; 2],
    base: u8,
    table_starts: [u32; LANES],
}

pub struct Indexer([Group; GROUPS]);

impl Indexer {
    /// It reads each tuple without its last `dropped` cells.
    pub fn new(layout: &Layout, dropped: usize) -> Self {
        let mut groups = [Group {
            picks: [[NOTHING; 32]; 2],
            base: 0,
            table_starts: [0; LANES],
        }; GROUPS];
        let symmetries = layout.symmetries();
        for (index, (tuple, start)) in layout.tables().enumerate() {
            for symmetry in 0..symmetries {
                let reading = index * symmetries + symmetry;
                let group = &mut groups[reading / LANES];
                let lane = reading % LANES;
                group.base = tuple.base;
                group.table_starts[lane] = start as u32;
                let cells = &tuple.cells[..tuple.cells.len() - dropped];
                for (place, &cell) in cells.iter().enumerate() {
                    let cell = layout.under_symmetry(cell, symmetry);
                    // `select` unpacks the even cells first.
                    group.picks[place / 4][4 * lane + place % 4] = cell % 2 * 8 + cell / 2;
                }
            }
        }
        Self(groups)
    }

    /// `board` has four bits to a cell.
    #[inline(always)]
    pub fn select(&self, simd: impl Simd, board: u64, digits: &Digits) -> Selection {
        const EVEN: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        let even = board & EVEN;
        let odd = board >> 4 & EVEN;
        let exponents = bytemuck::cast([even, odd, even, odd].map(u64::to_le));
        let cells = simd.shuffle(bytemuck::cast([*digits; 2]), exponents);
        let mut selection = [[0; LANES]; GROUPS];
        for (slots, group) in selection.iter_mut().zip(&self.0) {
            let mut capped = cells;
            for digit in &mut capped {
                *digit = (*digit).min(group.base - 1);
            }
            let [low, high] = group.picks;
            let picked = [simd.shuffle(capped, low), simd.shuffle(capped, high)];
            *slots = simd.read_numbers(picked, group.base, group.table_starts);
        }
        bytemuck::cast(selection)
    }
}
