//! The learned evaluation: n-tuple networks that estimate how long a game will last.

pub mod book;
pub mod file;
pub mod frames;
pub mod indexer;
pub mod layout;
pub mod memory;
mod shipped;
pub mod survival;
#[cfg(test)]
mod tests;

use self::book::Book;
use self::file::WEIGHT_UNIT;
use self::indexer::{Digits, Indexer, PLAIN_DIGITS};
use self::layout::Layout;
use self::memory::{SLOTS, Slots};
pub use self::shipped::Shipped;
use self::survival::{DISCOUNT, HORIZON, share};
use super::expectimax::Evaluation;
use super::packed::Packed;
use crate::games::g2048::board::Board;
use crate::simd::Simd;

pub struct Network {
    layout: &'static Layout,
    weights: Slots<i16>,
    indexer: Indexer,
    /// It is empty except on 3×3.
    pub book: Book,
}

impl Network {
    fn new(layout: &'static Layout, weights: Slots<i16>, book: Book) -> Self {
        Self {
            layout,
            weights,
            indexer: Indexer::new(layout, 0),
            book,
        }
    }

    /// It reads tiles that it does not know downgraded, while the search still merges them as they
    /// are.
    pub fn for_search_from(&self, board: &Board) -> Estimator<'_> {
        Estimator {
            weights: &self.weights,
            indexer: &self.indexer,
            digits: downgraded(board.exponents[..4].as_flattened(), self.layout.top()),
        }
    }
}

/// A network, reading tiles as suits one search.
pub struct Estimator<'a> {
    weights: &'a [i16; SLOTS],
    indexer: &'a Indexer,
    /// By exponent.
    digits: [u8; 32],
}

/// A board that a network can read.
pub trait Readable {
    /// Its tiles with four bits to a cell, and the digits that those stand for.
    fn read(self, digits: &[u8; 32]) -> (u64, &Digits);
}

impl<const HEIGHT: usize, const WIDTH: usize> Readable for Packed<HEIGHT, WIDTH> {
    #[inline(always)]
    fn read(self, digits: &[u8; 32]) -> (u64, &Digits) {
        (self.0, digits.first_chunk().expect("there are more"))
    }
}

/// For a board whose tiles may outgrow a packed one.
impl Readable for Board {
    #[inline(always)]
    fn read(self, digits: &[u8; 32]) -> (u64, &Digits) {
        let packed: Packed = Packed::new(&self, |exponent| digits[usize::from(exponent)]);
        (packed.0, &PLAIN_DIGITS)
    }
}

impl<P: Readable> Evaluation<P> for Estimator<'_> {
    const LOST: f32 = 0.0;

    #[inline(always)]
    fn value(&self, simd: impl Simd, board: P) -> f32 {
        let (tiles, digits) = board.read(&self.digits);
        let mut sum = 0;
        for slot in self.indexer.select(simd, tiles, digits) {
            sum += i32::from(self.weights[slot as usize % SLOTS]);
        }
        HORIZON * share(sum as f32 * WEIGHT_UNIT)
    }

    #[inline(always)]
    fn before_move(value: f32) -> f32 {
        1.0 + DISCOUNT * value
    }

    #[inline(always)]
    fn plausibility(value: f32, best: f32) -> f32 {
        survival::plausibility(value, best)
    }
}

/// Tile downgrading: play is much the same if every tile above a missing one is halved. This gives
/// the digit for each exponent, halving until the largest is `top` or no tile is missing.
fn downgraded(exponents: &[u8], top: u8) -> [u8; 32] {
    let mut digits: [u8; 32] = std::array::from_fn(|exponent| exponent as u8);
    // A bit for each exponent on the board. Bit 0 is always set.
    let mut present = exponents
        .iter()
        .fold(1u32, |present, exponent| present | 1 << exponent);
    while present.ilog2() > top.into()
        && let Some(missing) = (!present & ((1 << present.ilog2()) - 1)).checked_ilog2()
    {
        digits = digits.map(|digit| digit - u8::from(u32::from(digit) > missing));
        let below = present & ((1 << missing) - 1);
        let above = present >> (missing + 1);
        present = above << missing | below;
    }
    digits.map(|digit| digit.min(top))
}
