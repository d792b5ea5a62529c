//! Sets of cells as 128-bit words, with a cell at bit `11 × row + diagonal`.
//!
//! Each of the six directions is then one shift. The hexagon's cut corners are never set, and
//! they are just where a shift would wrap from one row to the next.

use crate::games::Cell;
use crate::games::sigmar::board::{cell_at, diagonal};

pub type Set = u128;

/// The bits from one row to the next.
const STRIDE: usize = 11;

pub fn set_of(cell: Cell) -> Set {
    1 << (STRIDE * cell.row + diagonal(cell))
}

pub fn cells_of(set: Set) -> impl Iterator<Item = Cell> {
    each(set).filter_map(|cell| {
        let bit = cell.trailing_zeros() as usize;
        cell_at(bit / STRIDE, bit % STRIDE)
    })
}

#[inline(always)]
pub fn lowest(set: Set) -> Set {
    set & set.wrapping_neg()
}

/// Each cell of the set, as a set of its own.
#[inline(always)]
pub fn each(mut set: Set) -> impl Iterator<Item = Set> + Clone {
    std::iter::from_fn(move || {
        let cell = lowest(set);
        set ^= cell;
        (cell != 0).then_some(cell)
    })
}

#[inline(always)]
pub fn has_two(set: Set) -> bool {
    set != lowest(set)
}

/// For each side in turn, the cells whose neighbour on that side is in the set.
#[inline(always)]
const fn sides(set: Set) -> [Set; 6] {
    [
        set >> 1,
        set >> (STRIDE + 1),
        set >> STRIDE,
        set << 1,
        set << (STRIDE + 1),
        set << STRIDE,
    ]
}

/// Every cell beside one of the set, and some bits that are no cell.
#[inline(always)]
pub const fn neighbours(set: Set) -> Set {
    let [a, b, c, d, e, f] = sides(set);
    a | b | c | d | e | f
}

/// The [`neighbours`] of the set's first and last cells, which for a pair is quicker.
#[inline(always)]
pub fn neighbours_of_ends(set: Set) -> Set {
    static BY_CELL: [Set; 128] = {
        let mut table = [0; 128];
        let mut cell = 0;
        while cell < table.len() {
            table[cell] = neighbours(1 << cell);
            cell += 1;
        }
        table
    };
    // The remainders spare the bounds checks.
    let first = set.trailing_zeros() as usize % 128;
    let last = 127 - set.leading_zeros() as usize % 128;
    BY_CELL[first] | BY_CELL[last]
}

/// The marbles that have a neighbour in every run of three sides.
#[inline(always)]
pub fn hemmed_in(marbles: Set) -> Set {
    let [a, b, c, d, e, f] = sides(marbles);
    // Each factor covers two of the six runs: `a | b | f & c` is `(f | a | b) & (a | b | c)`.
    marbles & (a | b | f & c) & (c | d | b & e) & (e | f | d & a)
}
