//! The learned evaluation: an n-tuple network that estimates how many more moves a game will last.

use std::sync::LazyLock;

use super::expectimax::Evaluation;
use super::memory::Slots;
use super::network_file::{self, UNIT};
use super::packed::Packed;
use super::tuples::{BASE, Digits, Indexer, PLAIN_DIGITS, SLOTS, TUPLE_CELLS, downgraded};
use crate::games::g2048::board::Board;
use crate::simd::Simd;

static WEIGHTS: LazyLock<Slots<i16>> = LazyLock::new(|| {
    network_file::unpack(include_bytes!("../network.bin")).expect("the shipped network is whole")
});
static INDEXER: Indexer = Indexer::new(TUPLE_CELLS);

/// The network, reading tiles as suits one search.
pub struct Network {
    weights: &'static [i16; SLOTS],
    /// By exponent.
    digits: [u8; 32],
}

impl Network {
    /// From 32768 on it reads large tiles downgraded, while the search still merges them as
    /// they are.
    pub fn for_search_from(board: &Board) -> Self {
        let digits = downgraded(board.exponents[..4].as_flattened(), BASE as u32 - 1, 1);
        Self {
            weights: &WEIGHTS,
            digits,
        }
    }

    #[inline(always)]
    fn sum(&self, simd: impl Simd, board: Packed, digits: &Digits) -> f32 {
        let mut sum = 0;
        for slot in INDEXER.select(simd, board, digits) {
            sum += i32::from(self.weights[slot as usize % SLOTS]);
        }
        sum.max(0) as f32 * UNIT
    }
}

impl Evaluation<Packed> for Network {
    const LOST: f32 = 0.0;
    const MOVE: f32 = 1.0;

    #[inline(always)]
    fn value(&self, simd: impl Simd, board: Packed) -> f32 {
        let digits = self.digits.first_chunk().expect("there are more");
        self.sum(simd, board, digits)
    }
}

/// For a 4×4 board whose tiles may outgrow a packed one.
impl Evaluation<Board> for Network {
    const LOST: f32 = 0.0;
    const MOVE: f32 = 1.0;

    #[inline(always)]
    fn value(&self, simd: impl Simd, board: Board) -> f32 {
        let packed = Packed::new(&board, |exponent| self.digits[usize::from(exponent)]);
        self.sum(simd, packed, &PLAIN_DIGITS)
    }
}
