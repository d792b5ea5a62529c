//! Answers. Whatever the search says of a path, what is reported comes from the plain rules.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use super::board::Board;
use super::notation::replay_url;
use super::path::Move;
use super::profile::{Outcome, ProfileResult, Rank};
use super::puzzle::Puzzle;
use super::rules::{self, Combo};
use super::solve::weights::Weights;
use super::{skyfall, solve};
use crate::budget::{Budget, Demand, Stats};
use crate::games::Cell;
use crate::input::Invalid;

/// A path and all that comes of it.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = PadSolution)]
#[non_exhaustive]
pub struct Solution {
    /// The board before the drag, as capital letters in row order.
    #[schema(value_type = String, example = "RHGBDLGDRLHBBLDRGHHRBGLDDGLHBR")]
    pub board: Board,
    /// The cells that the finger visits, the start first. One cell alone means that no drag was
    /// found to beat the board as it stands.
    #[schema(example = json!([[2, 3], [2, 4], [3, 4]]))]
    pub path: Vec<Cell>,
    /// The path's steps.
    #[schema(example = json!(["right", "down"]))]
    pub moves: Vec<Move>,
    /// The number of moves.
    #[schema(example = 2)]
    pub steps: usize,
    /// Combos through all cascades, without skyfall.
    #[schema(example = 6)]
    pub combo_count: usize,
    /// The sum over the matchable kinds of their count divided by `min_erase`. It is only a bound:
    /// boards of two or three kinds fall well short of it.
    #[schema(example = 6)]
    pub max_combos: usize,
    /// The combos, wave by wave.
    pub combos: Vec<Combo>,
    /// 1 for one combo and 0.25 for each further one; 0 for none.
    #[schema(example = 2.25)]
    pub multiplier: f64,
    /// With `skyfall`: the mean combos when random orbs refill the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(example = 7.35, nullable = false)]
    pub expected_combos: Option<f64>,
    /// The board when the finger lifts.
    #[schema(value_type = String, example = "RHGBDLGDRLHBBLDGLHHRBGRDDGLHBR")]
    pub dragged_board: Board,
    /// The board after all cascades, with `.` for an empty cell.
    #[schema(value_type = String, example = "..................RHGBDLGDRLHB")]
    pub final_board: Board,
    /// The result for each profile, in the request's order.
    pub profiles: Vec<ProfileResult>,
    /// A link that plays the path on pad.dawnglare.com.
    #[schema(example = "https://pad.dawnglare.com/?height=5&width=6\
                   &patt=RHGBDLGDRLHBBLDRGHHRBGLDDGLHBR&replay=15|16|22")]
    pub replay_url: String,
    #[serde(skip)]
    pub(super) rank: Rank,
}

/// The best solution, with the runners-up and what the search cost.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = PadAnswer)]
#[non_exhaustive]
pub struct Answer {
    /// The best solution. In JSON its fields are the answer's own.
    #[serde(flatten)]
    pub best: Solution,
    /// The next best solutions, each with a different `dragged_board`. There are fewer than asked
    /// for only if the search met no more boards that differ in an orb that can erase.
    pub alternatives: Vec<Solution>,
    /// What the search cost.
    pub stats: Stats,
}

impl Puzzle {
    /// What [`Puzzle::solve`] may take of the machine.
    pub fn demand(&self) -> Demand {
        solve::demand(self)
    }

    /// The best path that the search finds within `budget`.
    pub fn solve(&self, budget: &Budget) -> Answer {
        self.solve_with(&Weights::TUNED, budget)
    }

    pub(super) fn solve_with(&self, weights: &Weights, budget: &Budget) -> Answer {
        let paths = solve::search(self, weights, budget);
        let replay = |path: &Vec<Cell>| {
            self.replay(path)
                .expect("the search takes only legal steps")
        };
        let mut solutions: Vec<Solution> = paths.iter().map(replay).collect();
        solutions.sort_by_key(|solution| {
            let expected = hundredths(solution.expected_combos.unwrap_or(0.0));
            (Reverse(solution.rank), solution.steps, Reverse(expected))
        });
        solutions.truncate(1 + self.alternatives);
        Answer {
            best: solutions.remove(0),
            alternatives: solutions,
            stats: budget.stats(),
        }
    }

    /// What a player's own path achieves, or why it is illegal.
    pub fn check(&self, path: &[Cell], budget: &Budget) -> Result<Answer, Invalid> {
        Ok(Answer {
            best: self.replay(path)?,
            alternatives: Vec::new(),
            stats: budget.stats(),
        })
    }

    fn replay(&self, path: &[Cell]) -> Result<Solution, Invalid> {
        let moves = self.movement.moves(path)?;
        let dragged_board = rules::drag(&self.board, path)?;
        let cleared = rules::clear(&dragged_board, self.matching);
        let combos = cleared.combos;
        let final_board = cleared.board;
        let outcome = Outcome::new(&combos, &final_board);
        let expected_combos = self.skyfall.then(|| {
            let further = skyfall::mean_further_combos(&final_board, self.matching);
            f64::from(hundredths(combos.len() as f64 + further)) / 100.0
        });
        Ok(Solution {
            board: self.board,
            path: path.to_vec(),
            steps: moves.len(),
            moves,
            combo_count: combos.len(),
            max_combos: self.matching.max_combos(&self.board),
            multiplier: rules::multiplier(combos.len()),
            expected_combos,
            combos,
            dragged_board,
            final_board,
            profiles: self.profiles.results(&outcome),
            replay_url: replay_url(&self.board, path),
            rank: self.profiles.rank(&outcome),
        })
    }
}

/// Expected combos are reported and compared to two decimals, as further ones would be noise.
fn hundredths(combos: f64) -> u32 {
    (combos * 100.0).round() as u32
}
