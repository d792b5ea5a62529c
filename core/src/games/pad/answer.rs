//! Answers. Whatever the search says of a path, what is reported comes from the plain rules.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use super::board::Board;
use super::hand::Cost;
use super::notation::replay_url;
use super::path::{Move, tally};
use super::profile::{MemberResult, Outcome, ProfileResult, Rank};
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
    /// The steps that go in another direction than the step before.
    #[schema(example = 1)]
    pub turns: usize,
    /// How long the drag takes the request's `hand`, or else the default one.
    #[schema(example = 300)]
    pub drag_ms: u64,
    /// Combos through all cascades, without skyfall.
    #[schema(example = 6)]
    pub combo_count: usize,
    /// The sum over the matchable kinds of their count divided by `min_erase`. It is only a bound:
    /// boards of two or three kinds fall well short of it.
    #[schema(example = 6)]
    pub max_combos: usize,
    /// The most combos that any layout of these orbs makes, where that is known, and otherwise
    /// `max_combos`.
    #[schema(example = 6)]
    pub possible_combos: usize,
    /// The combos, wave by wave.
    pub combos: Vec<Combo>,
    /// 1 for one combo and 0.25 for each further one; 0 for none.
    #[schema(example = 2.25)]
    pub multiplier: f64,
    /// The share of the player's HP that poison and bombs take.
    #[schema(example = 20.0)]
    pub hp_loss_percent: f64,
    /// The bombs that go off, in row order.
    #[schema(example = json!([[4, 3]]))]
    pub exploded: Vec<Cell>,
    /// With a `team`: the sum of its hits, which is negative if they heal the enemy.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(example = 1250400.0, nullable = false)]
    pub damage: Option<f64>,
    /// With a `team`: `combo_count` and the combos that the leaders' bonuses add.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(example = 8, nullable = false)]
    pub total_combos: Option<usize>,
    /// With a `team`: how often each of the leaders' bonuses applied, in the request's order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(example = json!([1, 0]), nullable = false)]
    pub bonuses: Option<Vec<usize>>,
    /// With a `team`: each member's hits and bonuses, in the request's order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub members: Option<Vec<MemberResult>>,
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
    #[serde(skip)]
    pub(super) cost: Cost,
    #[serde(skip)]
    pub(super) spinners: Vec<Cell>,
    #[serde(skip)]
    pub(super) sealed: Vec<Cell>,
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
    /// With `tradeoffs`: up to 20 solutions that achieve less but cost less, the cheapest first.
    /// None of them is beaten on both counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub tradeoffs: Option<Vec<Solution>>,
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
        let found = solve::search(self, weights, budget);
        let replay = |path: &Vec<Cell>| {
            self.replay(path)
                .expect("the search takes only legal steps")
        };
        let mut solutions: Vec<Solution> = found.best.iter().map(replay).collect();
        solutions.sort_by_key(|solution| {
            let expected = hundredths(solution.expected_combos.unwrap_or(0.0));
            (Reverse(solution.rank), solution.cost, Reverse(expected))
        });
        solutions.truncate(1 + self.alternatives);
        let best = solutions.remove(0);
        let cheaper = found.frontier.iter().map(replay);
        Answer {
            tradeoffs: self.tradeoffs.then(|| tradeoffs(cheaper, &best)),
            best,
            alternatives: solutions,
            stats: budget.stats(),
        }
    }

    /// What a player's own path achieves, or why it is illegal.
    pub fn check(&self, path: &[Cell], budget: &Budget) -> Result<Answer, Invalid> {
        Ok(Answer {
            best: self.replay(path)?,
            alternatives: Vec::new(),
            tradeoffs: None,
            stats: budget.stats(),
        })
    }

    fn replay(&self, path: &[Cell]) -> Result<Solution, Invalid> {
        let moves = self.movement.moves(path)?;
        let tally = tally(&moves);
        let dragged_board = rules::drag_over(&self.board, path, &self.spinners)?;
        let cleared = rules::clear(&dragged_board, self.matching);
        let combo_count = cleared.combos.len();
        let outcome = Outcome::new(&cleared);
        let expected_combos = self.skyfall.then(|| {
            let further = skyfall::mean_further_combos(&cleared.board, self.matching);
            f64::from(hundredths(combo_count as f64 + further)) / 100.0
        });
        let team = self.team.as_deref();
        let attack = team.map(|team| team.attack(&outcome));
        Ok(Solution {
            board: self.board,
            path: path.to_vec(),
            steps: moves.len(),
            moves,
            turns: tally.turns.into(),
            drag_ms: self.movement.drag_ms(tally).into(),
            combo_count,
            max_combos: self.stock.max_combos,
            possible_combos: self.stock.possible_combos,
            multiplier: rules::multiplier(combo_count),
            hp_loss_percent: cleared.hp_loss_percent(),
            exploded: cleared.exploded,
            damage: attack.as_ref().map(|attack| attack.damage()),
            total_combos: attack.as_ref().map(|attack| attack.total_combos()),
            bonuses: team.map(|team| team.bonuses_applied(&outcome)),
            members: attack.as_ref().map(|attack| attack.members()),
            expected_combos,
            combos: cleared.combos,
            dragged_board,
            final_board: cleared.board,
            profiles: self.profiles.results(&outcome),
            replay_url: replay_url(&self.board, path),
            rank: self.profiles.rank(&outcome),
            cost: self.movement.cost(tally),
            spinners: self.spinners.clone(),
            sealed: self.movement.sealed.clone(),
        })
    }
}

/// Those of `solutions` that cost less than `best` and that no other beats on both counts, the
/// cheapest first. If there are too many, an even choice of them is kept.
fn tradeoffs(solutions: impl Iterator<Item = Solution>, best: &Solution) -> Vec<Solution> {
    const MOST_TRADEOFFS: usize = 20;
    let is_a_move = |solution: &Solution| solution.steps > 0 || solution.combo_count > 0;
    let mut cheaper: Vec<Solution> = solutions.filter(is_a_move).collect();
    cheaper.retain(|solution| solution.cost < best.cost && solution.rank < best.rank);
    cheaper.sort_by_key(|solution| (solution.cost, Reverse(solution.rank)));
    cheaper.dedup_by(|dearer, kept| dearer.rank <= kept.rank);

    let count = cheaper.len();
    let share = |solutions: usize| solutions * MOST_TRADEOFFS / count;
    let numbered = cheaper.into_iter().enumerate();
    let chosen = numbered.filter(|&(index, _)| share(index + 1) > share(index));
    chosen.map(|(_, solution)| solution).collect()
}

/// Expected combos are reported and compared to two decimals, as further ones would be noise.
fn hundredths(combos: f64) -> u32 {
    (combos * 100.0).round() as u32
}
