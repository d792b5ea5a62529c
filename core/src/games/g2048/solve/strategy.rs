//! How to choose a move: the algorithm, its depth and its weights.

use super::doubt::room_for;
use super::expectimax::FULL_WIDTH_DEPTH;
use super::network::Shipped;
use super::packed::{Packed, fits_packed};
use super::search::MAX_DEPTH;
use super::terms::TermWeights;
use super::transposition::TranspositionTable;
use super::{exact, graph};
use crate::budget::Demand;
use crate::games::g2048::algorithm::Algorithm;
use crate::games::g2048::board::Board;

/// From `tune-2048 weights`.
pub const MINIMAX_WEIGHTS: TermWeights = [5.11, 1.0, 12.63, 0.9, 1.85];
pub const EXPECTIMAX_WEIGHTS: TermWeights = [3.03, 1.0, 1.66, 1.81, 1.21];
/// As in the original game.
pub const DEFAULT_FOUR_CHANCE: f64 = 0.1;
pub const MOST_EFFORT: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    pub algorithm: Algorithm,
    pub depth: usize,
    /// With one, the search is thrifty: it grows a graph of boards within `depth`, until its choice
    /// is clear or matters too little for this effort.
    pub effort: Option<usize>,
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
            effort: None,
            four_chance: DEFAULT_FOUR_CHANCE,
            weights,
        }
    }

    /// The network's search, which goes on while its choice is in doubt.
    pub fn thrifty(effort: usize) -> Self {
        Self {
            effort: Some(effort),
            ..Self::new(Algorithm::Ntuple, MAX_DEPTH)
        }
    }

    /// For a request that names no depth.
    pub fn usual(algorithm: Algorithm, board: &Board) -> Self {
        let depth = match (algorithm, board.cells().count()) {
            (Algorithm::Ntuple, _) => return Self::thrifty(1),
            (Algorithm::Exact, _) => MAX_DEPTH,
            (_, ..=9) => 5,
            (_, 10..=12 | 16) => 4,
            (_, ..=20) => 3,
            _ => 2,
        };
        Self::new(algorithm, depth)
    }

    pub fn demand(&self, board: &Board) -> Demand {
        Demand::quick(match (self.algorithm, self.effort.map(room_for)) {
            (Algorithm::Exact, _) => exact::memory_for(board),
            (_, Some(room)) if fits_packed(board, self.depth) => graph::memory_for::<Packed>(room),
            (_, Some(room)) => graph::memory_for::<Board>(room),
            // A table that grows is in memory twice for a moment.
            _ => 2 * TranspositionTable::<Board>::memory_for(self.depth),
        })
    }
}

/// Each exponent that can spawn, with its chance.
pub fn spawn_chances(four_chance: f64) -> impl Iterator<Item = (u8, f64)> {
    [(1, 1.0 - four_chance), (2, four_chance)]
        .into_iter()
        .filter(|&(_, chance)| chance > 0.0)
}

/// The strongest algorithm for a board.
pub fn default_algorithm(board: &Board) -> Algorithm {
    [Algorithm::Exact, Algorithm::Ntuple]
        .into_iter()
        .find(|&algorithm| plays_on(algorithm, board))
        .unwrap_or(Algorithm::Expectimax)
}

pub fn plays_on(algorithm: Algorithm, board: &Board) -> bool {
    match algorithm {
        Algorithm::Exact => board.cells().count() <= exact::MOST_CELLS,
        Algorithm::Ntuple => Shipped::for_size(board.size()).is_some(),
        Algorithm::Expectimax | Algorithm::Minimax => true,
    }
}

/// The likelihood below which expectimax does not follow a line. It falls with each depth.
pub fn cut_off(algorithm: Algorithm, depth: usize) -> f32 {
    if depth <= FULL_WIDTH_DEPTH {
        return 0.0;
    }
    let (first, fall) = match algorithm {
        Algorithm::Ntuple => (0.03, 2.5),
        _ => (0.005, 4.0),
    };
    (FULL_WIDTH_DEPTH + 1..depth).fold(first, |likelihood, _| likelihood / fall)
}
