//! Answers. A solution is replayed through the plain rules before it is given.

use serde::Serialize;
use utoipa::ToSchema;

use super::board::{Layout, Level};
use super::request::{CheckRequest, Puzzle, SolveRequest};
use super::{rules, solve};
use crate::budget::{Budget, Demand, Stats};
use crate::games::wording::counted;
use crate::games::{Cell, Status};
use crate::input::Invalid;

/// Where the cards go, or why no placement works.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = CardsAnswer)]
#[non_exhaustive]
pub struct Answer {
    /// How the search ended. It is `solved` once one solution is known, even if counting timed out.
    pub status: Status,
    /// When `unsolvable`: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(
        nullable = false,
        example = "no free card matches the locked cards beside [0, 1]"
    )]
    pub reason: Option<String>,
    /// The layout, filled; `null` unless `solved`.
    #[schema(required = true)]
    pub solution: Option<Layout>,
    /// The solutions found, up to `count_limit`. Swapping two identical cards makes no new one.
    #[schema(example = 1)]
    pub solution_count: u64,
    /// Whether those are all: false if counting stopped at `count_limit` or at the time limit.
    #[schema(example = true)]
    pub count_exact: bool,
    /// What the search cost.
    pub stats: Stats,
    #[serde(skip)]
    pub(super) level: Level,
}

/// What a player's own placement comes to.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = CardsJudgement)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether the free cards fill the open slots, and each matches its neighbours.
    #[schema(example = false)]
    pub solved: bool,
    /// When not `solved`: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(
        nullable = false,
        example = "the solution has 2 pairs of neighbours that do not match"
    )]
    pub reason: Option<String>,
    /// The pairs of neighbours that do not match.
    #[schema(value_type = Vec<Vec<Cell>>, example = json!([[[0, 0], [0, 1]]]))]
    pub conflicts: Vec<[Cell; 2]>,
    #[serde(skip)]
    pub(super) filled: Layout,
    #[serde(skip)]
    pub(super) level: Level,
}

impl SolveRequest {
    /// Finds and counts solutions or proves that there are none, on this thread and within the
    /// request's time limit.
    pub fn solve(&self) -> Result<Answer, Invalid> {
        let puzzle = self.validate()?;
        Ok(puzzle.solve(&Budget::within(puzzle.time_limit())))
    }
}

impl CheckRequest {
    /// Judges the player's placement. A wrong one is no error: the judgement says what is wrong.
    pub fn check(&self) -> Result<Judgement, Invalid> {
        self.validate()?.check(&self.solution)
    }
}

impl Puzzle {
    /// What solving or checking may take of the machine.
    pub fn demand(&self) -> Demand {
        solve::DEMAND
    }

    /// Finds and counts solutions, or proves that there are none, within `budget`.
    pub fn solve(&self, budget: &Budget) -> Answer {
        let (verdict, count) = solve::decide(&self.level, self.count_limit, budget);
        let (status, solution, reason) = verdict.into_parts();
        assert!(
            solution
                .iter()
                .all(|filled| rules::is_solution(&self.level, filled)),
            "a solution keeps the rules"
        );
        Answer {
            status,
            reason,
            solution,
            solution_count: count.found,
            count_exact: count.is_exact,
            stats: budget.stats(),
            level: self.level.clone(),
        }
    }

    /// Judges a player's own placement, finished or not. It is refused only if its slots are not
    /// the level's.
    pub fn check(&self, filled: &Layout) -> Result<Judgement, Invalid> {
        let level = self.level.clone();
        if let Some(detail) = rules::shape_fault(&level, filled) {
            return Err(Invalid::value("solution", detail));
        }
        let conflicts = rules::conflicts(&level, filled);
        let pairs = || {
            format!(
                "the solution has {} of neighbours that do not match",
                counted(conflicts.len(), "pair")
            )
        };
        let reason =
            rules::placement_fault(&level, filled).or_else(|| (!conflicts.is_empty()).then(pairs));
        Ok(Judgement {
            solved: reason.is_none(),
            reason,
            conflicts,
            filled: filled.clone(),
            level,
        })
    }
}
