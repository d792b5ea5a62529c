//! Judging a player's own grid.

use serde::Serialize;
use utoipa::ToSchema;

use super::board::{Grid, Level, Move, Point};
use super::hint::{Hint, hint};
use super::notation::read_grid;
use super::request::{CheckRequest, Puzzle};
use super::rules;
use crate::budget::Budget;
use crate::games::Cell;
use crate::games::wording::counted;
use crate::input::Invalid;

/// What a player's own grid comes to, and a hint if it is not solved.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = LazorJudgement)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether every block is placed by the rules and every target is lit.
    #[schema(example = false)]
    pub solved: bool,
    /// When not `solved`: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(
        nullable = false,
        example = "the level has 2 reflect blocks to place, but the grid places 1"
    )]
    pub reason: Option<String>,
    /// Whether the grid can be finished with its blocks left where they are. It is null if time ran
    /// out first.
    #[schema(required, example = true)]
    pub still_solvable: Option<bool>,
    /// When `still_solvable` but not yet `solved`: one placement that keeps it so.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub next_move: Option<Move>,
    /// When not `still_solvable`: the fewest cells to clear, in row order. A cleared cell is as the
    /// level has it. This is left out if the level has no solution or time ran out, and `reason`
    /// then says which.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub take_back: Option<Vec<Cell>>,
    /// The targets that no beam lights.
    pub missed: Vec<Point>,
    /// The points that each beam passes. A refract block or portal starts a new beam.
    #[schema(example = json!([[{"x": 1, "y": 0}, {"x": 2, "y": 1}, {"x": 1, "y": 2}]]))]
    pub beams: Vec<Vec<Point>>,
    #[serde(skip)]
    pub(super) grid: Grid,
    #[serde(skip)]
    pub(super) level: Level,
}

impl CheckRequest {
    /// Judges the player's grid and looks for a hint, on this thread and within the request's time
    /// limit. A wrong grid is no error: the judgement says what is wrong.
    pub fn check(&self) -> Result<Judgement, Invalid> {
        self.validate()?.check(&self.solution)
    }
}

impl Puzzle {
    /// [`Puzzle::check_within`] the request's time limit.
    pub fn check(&self, solution: &[String]) -> Result<Judgement, Invalid> {
        self.check_within(solution, &Budget::within(self.time_limit()))
    }

    /// Judges a player's own grid, and looks for a hint within `budget`. No rows stand for the grid
    /// with no block placed. Other rows are refused only if they are no grid of the level's size.
    pub fn check_within(&self, solution: &[String], budget: &Budget) -> Result<Judgement, Invalid> {
        let grid = match solution {
            [] => self.level.grid.clone(),
            rows => read_grid("solution", rows)?,
        };
        if let Some(detail) = rules::size_fault(&self.level, &grid) {
            return Err(Invalid::value("solution", detail));
        }
        let mut judgement = Judgement::without_hint(&self.level, grid);
        if judgement.solved {
            judgement.still_solvable = Some(true);
        } else {
            judgement.add_hint(hint(&self.level, &judgement.grid, budget));
        }
        Ok(judgement)
    }
}

impl Judgement {
    fn without_hint(level: &Level, grid: Grid) -> Self {
        let beams = rules::beams(level, &grid);
        let missed = rules::missed(&level.targets, &beams);
        let unlit = || {
            (!missed.is_empty())
                .then(|| format!("the beams miss {}", counted(missed.len(), "target")))
        };
        let reason = rules::placement_fault(level, &grid).or_else(unlit);
        Self {
            solved: reason.is_none(),
            reason,
            still_solvable: None,
            next_move: None,
            take_back: None,
            missed,
            beams,
            grid,
            level: level.clone(),
        }
    }

    fn add_hint(&mut self, hint: Hint) {
        self.still_solvable = match hint {
            Hint::GoOn(_) => Some(true),
            Hint::TakeBack(_) | Hint::Stuck | Hint::Hopeless(_) => Some(false),
            Hint::Undecided => None,
        };
        let reason = self.reason.get_or_insert_default();
        match hint {
            Hint::GoOn(next_move) => self.next_move = next_move,
            Hint::TakeBack(cells) => self.take_back = Some(cells),
            Hint::Stuck => reason.push_str(
                "; time ran out before the cells to clear were found; raise time_limit_ms",
            ),
            Hint::Hopeless(why) => reason.push_str(&format!("; the level has no solution: {why}")),
            Hint::Undecided => {}
        }
    }
}
