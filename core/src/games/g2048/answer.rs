//! Answers. Which moves are legal, and what they do, is told by the plain rules alone.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::solve::{Found, Solver};
use super::valuation::Valuation;
use super::{Algorithm, Board, CheckRequest, Move, Puzzle, SolveRequest, rules};
use crate::budget::{Budget, Demand, Stats};
use crate::input::Invalid;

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
    /// that the game will last, with later ones counting less, so that a safe board is worth about
    /// 1000. For `exact` it is the score that best play can still expect.
    #[schema(value_type = BTreeMap<String, f64>, example = json!({"up": 951.5, "left": 991.75}))]
    pub values: BTreeMap<Move, f64>,
    /// The board after the move, before the spawn.
    #[schema(value_type = Vec<Vec<u64>>, example = json!([
        [2, 0, 0, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 32, 0]
    ]))]
    pub board_after: Board,
    /// What the move scores.
    #[schema(example = 32)]
    pub points: u64,
    /// The algorithm that was used. `expectimax` stands in if time ran out before `ntuple` or
    /// `exact` had any answer.
    pub algorithm: Algorithm,
    /// The most moves looked ahead: fewer than asked for only if time ran out. When `ntuple` was
    /// given no `depth`, a new 4 counts as a move.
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
    #[schema(required = true, example = 40.25)]
    pub loss: Option<f64>,
    /// As for a solve.
    #[schema(value_type = BTreeMap<String, f64>, example = json!({"up": 951.5, "left": 991.75}))]
    pub values: BTreeMap<Move, f64>,
    /// The algorithm that was used.
    pub algorithm: Algorithm,
    /// The most moves looked ahead, as for a solve.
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
        self.strategy.demand(&self.board)
    }

    /// Searches as far as the request asks, or until `budget` is spent.
    pub fn solve(&self, budget: &Budget) -> Answer {
        let found = self.search(budget);
        let Valuation { best_move, values } = Valuation::new(&self.board, &found);
        let slide = best_move
            .map(|way| rules::slide(&self.board, way).expect("the search's move is legal"));
        Answer {
            r#move: best_move,
            game_over: best_move.is_none(),
            values,
            board_after: slide.map_or(self.board, |slide| slide.board),
            points: slide.map_or(0, |slide| slide.points),
            algorithm: found.algorithm,
            depth: found.depth,
            stats: budget.stats(),
            board: self.board,
        }
    }

    /// Compares `played` with the best move.
    pub fn check(&self, played: Move, budget: &Budget) -> Judgement {
        let found = self.search(budget);
        let valuation = Valuation::new(&self.board, &found);
        let loss = valuation.loss(played);
        Judgement {
            legal: loss.is_some(),
            best_move: valuation.best_move,
            loss,
            values: valuation.values,
            algorithm: found.algorithm,
            depth: found.depth,
            stats: budget.stats(),
            board: self.board,
            played,
        }
    }

    /// The moves' values, and the depth that was reached.
    fn search(&self, budget: &Budget) -> Found {
        Solver::new(self.strategy, budget).deepen(&self.board, usize::MAX)
    }
}
