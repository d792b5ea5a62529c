//! Sets of cells as 64-bit words.
//!
//! Each column has a byte, with the bottom row in its lowest bit. Every board size shares this
//! layout, and the unused bits above each column keep lines from wrapping round.

use crate::games::Cell;
use crate::games::pad::board::Size;

/// The bits in a set. A table by bit is indexed modulo this, which spares it a bounds check.
pub const BITS: usize = u64::BITS as usize;
/// No board has an eighth column, so keys may use the byte that starts here for something else.
pub const SPARE_BYTE: u32 = 7 * RIGHT;

/// The shift from a cell to the one above it.
pub const UP: u32 = 1;
/// The shift from a cell to the one right of it.
pub const RIGHT: u32 = 8;

/// `byte` in every column.
pub const fn in_every_column(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

pub fn bit_of(cell: Cell, size: Size) -> u8 {
    let height = size.rows - 1 - cell.row;
    (cell.column * RIGHT as usize + height) as u8
}

pub fn cell_of(bit: u8, size: Size) -> Cell {
    let height = usize::from(bit % RIGHT as u8);
    let column = usize::from(bit / RIGHT as u8);
    Cell::new(size.rows - 1 - height, column)
}

pub fn set_of(cells: impl IntoIterator<Item = Cell>, size: Size) -> u64 {
    cells
        .into_iter()
        .fold(0, |set, cell| set | 1 << bit_of(cell, size))
}

/// The set's bits, lowest first.
#[inline(always)]
pub fn each(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(bit)
    })
}

/// The set with its neighbours. It may spill into unused bits.
#[inline(always)]
pub fn spread(set: u64) -> u64 {
    set | set << UP | set >> UP | set << RIGHT | set >> RIGHT
}

/// The rows that hold any cell of the set, as one column's byte.
#[inline(always)]
pub fn rows_touched(set: u64) -> u8 {
    let halves = set | set >> 32;
    let quarters = halves | halves >> 16;
    (quarters | quarters >> 8) as u8
}

/// Every bit of each column that holds a cell of the set.
#[inline(always)]
pub fn columns_touched(set: u64) -> u64 {
    // Adding 0x7F to a byte below 0x80 carries into its top bit unless the byte is 0.
    let carried = set + in_every_column(0x7F);
    let bottom_bits = (carried >> 7) & in_every_column(1);
    bottom_bits * 0xFF
}

/// Gravity: closes the holes in every column at once.
///
/// A cell falls by the number of holes below it. This is the parallel-prefix "compress" from
/// Hacker's Delight, kept within bytes: round `i` moves the cells whose fall has bit `i` set. It
/// needs no `pext`, which some processors lack or run slowly, and so it also works across lanes.
#[derive(Clone, Copy)]
pub struct Fall {
    /// The cells that are not holes afterwards.
    filled: u64,
    /// The cells that each round moves something to.
    pub landings: [u64; Self::ROUNDS],
}

impl Fall {
    pub const ROUNDS: usize = 3;

    #[inline(always)]
    pub fn into_holes(holes: u64) -> Self {
        let raise = |set: u64, by: u32| (set << by) & in_every_column(0xFF << by);
        let mut filled = !holes;
        let mut marks = holes << UP;
        let mut landings = [0; Self::ROUNDS];
        for (round, landing) in landings.iter_mut().enumerate() {
            let mut odd_marks_below = marks ^ raise(marks, 1);
            odd_marks_below ^= raise(odd_marks_below, 2);
            odd_marks_below ^= raise(odd_marks_below, 4);
            let movers = odd_marks_below & filled;
            *landing = movers >> (1 << round);
            filled = (filled ^ movers) | *landing;
            marks &= !odd_marks_below;
        }
        Self { filled, landings }
    }

    #[inline(always)]
    pub fn apply(self, mut set: u64) -> u64 {
        for (round, landing) in self.landings.into_iter().enumerate() {
            set = (set & !landing) | (set >> (1 << round) & landing);
        }
        set & self.filled
    }

    /// Where cells were before the fall that has these `landings`.
    #[inline(always)]
    pub fn undo(landings: [u64; Self::ROUNDS], mut set: u64) -> u64 {
        for (round, landing) in landings.into_iter().enumerate().rev() {
            set = (set & !landing) | (set & landing) << (1 << round);
        }
        set
    }
}
