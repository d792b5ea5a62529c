//! How to choose a move: the algorithm, its depth and its weights.

use super::terms::TermWeights;
use super::transposition::TranspositionTable;
use crate::budget::Demand;
use crate::games::g2048::algorithm::Algorithm;
use crate::games::g2048::board::Board;

/// From `tune-2048 weights`.
pub const MINIMAX_WEIGHTS: TermWeights = [5.11, 1.0, 12.63, 0.9, 1.85];
pub const EXPECTIMAX_WEIGHTS: TermWeights = [3.03, 1.0, 1.66, 1.81, 1.21];
/// As in the original game.
const DEFAULT_FOUR_CHANCE: f64 = 0.1;
/// Up to this depth, expectimax follows every line.
const FULL_WIDTH_DEPTH: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    pub algorithm: Algorithm,
    pub depth: usize,
    pub four_chance: f64,
    pub weights: TermWeights,
}

impl Strategy {
    pub fn new(algorithm: Algorithm, depth: usize) -> Self {
        let weights = match algorithm {
            Algorithm::Minimax => MINIMAX_WEIGHTS,
            _ => EXPECTIMAX_WEIGHTS,
        };
        Self {
            algorithm,
            depth,
            four_chance: DEFAULT_FOUR_CHANCE,
            weights,
        }
    }

    pub fn demand(&self) -> Demand {
        // A table that grows is in memory twice for a moment.
        Demand::quick(2 * TranspositionTable::<Board>::memory_for(self.depth))
    }
}

/// A search of this depth takes about a millisecond, or less.
pub fn default_depth(algorithm: Algorithm, board: &Board) -> usize {
    if algorithm == Algorithm::Ntuple {
        return 3;
    }
    let cell_count = board.height * board.width;
    match cell_count {
        9 => 5,
        12 | 16 => 4,
        ..=20 => 3,
        _ => 2,
    }
}

/// The chance below which expectimax does not follow a line.
///
/// Deeper searches follow less likely lines. The network already weighs the risk in a board, so its
/// time is better spent on following the likely lines further.
pub fn cut_off(algorithm: Algorithm, depth: usize) -> f32 {
    if depth <= FULL_WIDTH_DEPTH {
        return 0.0;
    }
    let (chance, up_to_depth) = match algorithm {
        Algorithm::Ntuple => (0.02, 6),
        _ => (0.005, 4),
    };
    (up_to_depth..depth).fold(chance, |chance, _| chance / 4.0)
}
