//! What a search found, as answers and reviews give it.

use std::collections::BTreeMap;

use super::solve::{Found, best_move};
use super::{Algorithm, Board, Move, rules};

/// Values that differ by less than this share are equal. Sums of `f32` in another order, as for
/// mirrored moves, differ in their last digit.
const ROUNDING_NOISE: f64 = 1e-6;
/// The same for the sums of `f64` that `exact` makes.
const EXACT_ROUNDING_NOISE: f64 = 1e-12;

/// The value of each legal move on a board.
pub(super) struct Valuation {
    /// `None` if the game is over.
    pub best_move: Option<Move>,
    pub values: BTreeMap<Move, f64>,
}

impl Valuation {
    /// From the values that `algorithm` found, in the order of [`Move::ALL`].
    pub fn new(board: &Board, found: &Found) -> Self {
        let highest = found.values.into_iter().flatten().fold(f64::MIN, f64::max);
        let noise = match found.algorithm {
            Algorithm::Minimax => 0.0,
            Algorithm::Exact => EXACT_ROUNDING_NOISE * highest,
            _ => ROUNDING_NOISE * highest.abs(),
        };
        let value_of = |way: Move| {
            let value = found.values[way as usize].expect("the search knows the legal moves");
            let is_best = highest - value <= noise;
            rounded(if is_best { highest } else { value })
        };
        let values = rules::legal_moves(board).map(|way| (way, value_of(way)));
        Self {
            best_move: best_move(&found.values),
            values: values.collect(),
        }
    }

    /// The best move's value less that of `played`. `None` if that move is illegal.
    pub fn loss(&self, played: Move) -> Option<f64> {
        let value = self.values.get(&played)?;
        Some(rounded(self.values[&self.best_move?] - value))
    }
}

/// Further digits would be noise.
fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}
