//! Answers. Which moves are legal, and what they do, is told by the plain rules alone.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::solve::{Solver, best_move};
use super::{Algorithm, Board, CheckRequest, Move, Puzzle, SolveRequest, rules};
use crate::budget::{Budget, Demand, Stats};
use crate::input::Invalid;

/// Values that differ by less than this share are equal. Sums of `f32` in another order, as for
/// mirrored moves, differ in their last digit.
const ROUNDING_NOISE: f64 = 1e-6;

/// The best move.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = G2048Answer)]
#[non_exhaustive]
pub struct Answer {
    /// The move with the highest value; `null` if the game is over.
    #[schema(required = true)]
    pub r#move: Option<Move>,
    /// Whether no move is legal.
    #[schema(example = false)]
    pub game_over: bool,
    /// Each legal move's value, higher being better. For `ntuple` it estimates the further moves
    /// that the game will last.
    #[schema(value_type = BTreeMap<String, f64>, example = json!({"up": 7012.5, "left": 7415.25}))]
    pub values: BTreeMap<Move, f64>,
    /// The board after the move, before the spawn.
    #[schema(value_type = Vec<Vec<u64>>, example = json!([
        [2, 0, 0, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 32, 0]
    ]))]
    pub board_after: Board,
    /// What the move scores.
    #[schema(example = 32)]
    pub points: u64,
    /// The algorithm that was used.
    pub algorithm: Algorithm,
    /// The moves looked ahead: fewer than asked for only if time ran out.
    #[schema(example = 3)]
    pub depth: usize,
    /// What the search cost.
    pub stats: Stats,
    #[serde(skip)]
    pub(super) board: Board,
}

/// What a player's own move comes to.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = G2048Judgement)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether the move changes the board.
    #[schema(example = true)]
    pub legal: bool,
    /// The move that a solve gives; `null` if the game is over.
    #[schema(required = true)]
    pub best_move: Option<Move>,
    /// The best move's value less this one's; `null` if it is illegal.
    #[schema(required = true, example = 402.75)]
    pub loss: Option<f64>,
    /// As for a solve.
    #[schema(value_type = BTreeMap<String, f64>, example = json!({"up": 7012.5, "left": 7415.25}))]
    pub values: BTreeMap<Move, f64>,
    /// The algorithm that was used.
    pub algorithm: Algorithm,
    /// The moves looked ahead.
    #[schema(example = 3)]
    pub depth: usize,
    /// What the search cost.
    pub stats: Stats,
    #[serde(skip)]
    pub(super) board: Board,
    #[serde(skip)]
    pub(super) played: Move,
}

impl SolveRequest {
    /// Finds the best move, on this thread and within the request's time limit.
    pub fn solve(&self) -> Result<Answer, Invalid> {
        let puzzle = self.validate()?;
        Ok(puzzle.solve(&Budget::within(puzzle.time_limit())))
    }
}

impl CheckRequest {
    /// Compares the move with the best one, on this thread and within the request's time limit.
    pub fn check(&self) -> Result<Judgement, Invalid> {
        let (puzzle, played) = self.validate()?;
        Ok(puzzle.check(played, &Budget::within(puzzle.time_limit())))
    }
}

impl Puzzle {
    /// What solving or checking may take of the machine.
    pub fn demand(&self) -> Demand {
        self.strategy.demand()
    }

    /// Searches ever deeper, up to the request's depth or until `budget` is spent.
    pub fn solve(&self, budget: &Budget) -> Answer {
        let (found, depth) = Solver::new(self.strategy, budget).deepen(&self.board, usize::MAX);
        let chosen = best_move(&found);
        let highest = found.into_iter().flatten().fold(f64::MIN, f64::max);
        let noise = match self.strategy.algorithm {
            Algorithm::Minimax => 0.0,
            _ => ROUNDING_NOISE * highest.abs(),
        };
        let value_of = |way: Move| {
            let value = found[way as usize].expect("the search knows the legal moves");
            let is_best = highest - value <= noise;
            rounded(if is_best { highest } else { value })
        };
        let values = rules::legal_moves(&self.board)
            .map(|way| (way, value_of(way)))
            .collect();
        let slide =
            chosen.map(|way| rules::slide(&self.board, way).expect("the search's move is legal"));
        Answer {
            r#move: chosen,
            game_over: chosen.is_none(),
            values,
            board_after: slide.map_or(self.board, |slide| slide.board),
            points: slide.map_or(0, |slide| slide.points),
            algorithm: self.strategy.algorithm,
            depth,
            stats: budget.stats(),
            board: self.board,
        }
    }

    /// Compares `played` with the best move.
    pub fn check(&self, played: Move, budget: &Budget) -> Judgement {
        let Answer {
            r#move: best_move,
            values,
            algorithm,
            depth,
            stats,
            board,
            ..
        } = self.solve(budget);
        let loss = best_move
            .zip(values.get(&played))
            .map(|(best, value)| rounded(values[&best] - value));
        Judgement {
            legal: loss.is_some(),
            best_move,
            loss,
            values,
            algorithm,
            depth,
            stats,
            board,
            played,
        }
    }
}

/// Further digits would be noise.
fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}
