//! Sets of cells as bitboards.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use rand::RngExt;

use crate::games::Cell;
use crate::games::bits::bits;

const WORD_BITS: usize = u64::BITS as usize;

/// A set of the cells of a square with `WORDS` times 64 cells, which are numbered in row order. A
/// level's grid lies in the square's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cells<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    /// The cells in the square.
    pub const AREA: usize = WORDS * WORD_BITS;
    /// The cells along its side.
    pub const SIDE: usize = Self::AREA.isqrt();

    /// The number of a cell.
    pub fn number(cell: Cell) -> usize {
        cell.row * Self::SIDE + cell.column
    }

    /// The cell with a number.
    pub fn cell(number: usize) -> Cell {
        Cell::new(number / Self::SIDE, number % Self::SIDE)
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: usize) {
        self.0[cell / WORD_BITS % WORDS] |= 1 << (cell % WORD_BITS);
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: usize) {
        self.0[cell / WORD_BITS % WORDS] &= !(1 << (cell % WORD_BITS));
    }

    #[inline(always)]
    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / WORD_BITS % WORDS] >> (cell % WORD_BITS) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// A random cell, unless the set is empty.
    #[inline(always)]
    pub fn choose(self, random: &mut impl RngExt) -> Option<usize> {
        let mut index = random.random_range(0..self.len().max(1) as u32) as usize;
        for (at, word) in self.0.into_iter().enumerate() {
            match index.checked_sub(word.count_ones() as usize) {
                Some(later) => index = later,
                None => return bits(word).nth(index).map(|bit| at * WORD_BITS + bit),
            }
        }
        None
    }

    /// The cells' numbers, rising.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| bits(self.0[word]).map(move |bit| word * WORD_BITS + bit))
    }
}

/// Implements an operator and its assigning form, word by word.
macro_rules! operator {
    ($name:ident::$method:ident, $assigning:ident::$assign:ident, $on_words:expr) => {
        impl<const WORDS: usize> $name for Cells<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let on_words: fn(u64, u64) -> u64 = $on_words;
                Self(array::from_fn(|at| on_words(self.0[at], other.0[at])))
            }
        }

        impl<const WORDS: usize> $assigning for Cells<WORDS> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
