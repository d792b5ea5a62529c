//! Answers. A solution is replayed through the plain rules before it is given.

use serde::Serialize;
use utoipa::ToSchema;

use super::board::{Block, Grid, Level, Point, Tile};
use super::notation::read_grid;
use super::request::{CheckRequest, Puzzle, SolveRequest};
use super::{rules, solve};
use crate::budget::{Budget, Demand, Stats};
use crate::games::wording::counted;
use crate::games::{Cell, Status};
use crate::input::Invalid;

/// A block that the solution places.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = LazorPlacement)]
#[non_exhaustive]
pub struct Placement {
    /// Its kind.
    pub block: Block,
    /// Where it goes.
    pub cell: Cell,
}

/// Where the blocks go, or why no placement works.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = LazorAnswer)]
#[non_exhaustive]
pub struct Answer {
    /// How the search ended. It is `solved` once one solution is known, even if counting timed out.
    pub status: Status,
    /// When `unsolvable`: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(
        nullable = false,
        example = "the level has 5 blocks to place, but only 4 open cells"
    )]
    pub reason: Option<String>,
    /// The rows, with the solution's blocks filled in if there is one.
    #[schema(value_type = Vec<String>, example = json!(["ooo", "Aoo", "oCx"]))]
    pub grid: Grid,
    /// The blocks that the solution adds, in row order.
    pub placements: Vec<Placement>,
    /// The points that each beam passes on `grid`. A refract block starts a new beam.
    #[schema(example = json!([[{"x": 1, "y": 0}, {"x": 2, "y": 1}, {"x": 1, "y": 2}]]))]
    pub beams: Vec<Vec<Point>>,
    /// The solutions found, up to `count_limit`. Blocks of one kind are not told apart.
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

/// What a player's own grid comes to.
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
    /// The targets that no beam lights.
    pub missed: Vec<Point>,
    /// The points that each beam passes. A refract block starts a new beam.
    #[schema(example = json!([[{"x": 1, "y": 0}, {"x": 2, "y": 1}, {"x": 1, "y": 2}]]))]
    pub beams: Vec<Vec<Point>>,
    #[serde(skip)]
    pub(super) grid: Grid,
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
    /// Judges the player's grid. A wrong one is no error: the judgement says what is wrong.
    pub fn check(&self) -> Result<Judgement, Invalid> {
        self.validate()?.check(&self.solution)
    }
}

impl Puzzle {
    /// What [`Puzzle::solve`] may take of the machine.
    pub fn demand(&self) -> Demand {
        solve::DEMAND.at_a_glance(self.level.grid.tiles.len() <= solve::SMALL_GRID)
    }

    /// Finds and counts solutions, or proves that there are none, within `budget`.
    pub fn solve(&self, budget: &Budget) -> Answer {
        let (verdict, count) = solve::decide(&self.level, self.count_limit, budget);
        let (status, solution, reason) = verdict.into_parts();
        let Judgement {
            solved,
            beams,
            grid,
            level,
            ..
        } = self.judge(solution.unwrap_or_else(|| self.level.grid.clone()));
        assert!(
            solved || status != Status::Solved,
            "a solution lights every target"
        );
        let placement = |cell: Cell| match (level.grid[cell], grid[cell]) {
            (Tile::Open, Tile::Block(block)) => Some(Placement { block, cell }),
            _ => None,
        };
        let placements = grid.cells().filter_map(placement).collect();
        Answer {
            status,
            reason,
            grid,
            placements,
            beams,
            solution_count: count.found,
            count_exact: count.is_exact,
            stats: budget.stats(),
            level,
        }
    }

    /// Judges a player's own grid. It is refused only if it is not a grid of the level's size.
    pub fn check(&self, solution: &[String]) -> Result<Judgement, Invalid> {
        let filled = read_grid("solution", solution)?;
        if let Some(detail) = rules::size_fault(&self.level, &filled) {
            return Err(Invalid::value("solution", detail));
        }
        Ok(self.judge(filled))
    }

    fn judge(&self, grid: Grid) -> Judgement {
        let beams = rules::trace(&grid, &self.level.lasers);
        let missed = rules::missed(&self.level.targets, &beams);
        let unlit = || {
            (!missed.is_empty())
                .then(|| format!("the beams miss {}", counted(missed.len(), "target")))
        };
        let reason = rules::placement_fault(&self.level, &grid).or_else(unlit);
        Judgement {
            solved: reason.is_none(),
            reason,
            missed,
            beams,
            grid,
            level: self.level.clone(),
        }
    }
}

impl Answer {
    /// The solution as a `.bff` file with its blocks fixed in the grid, if there is a solution.
    pub fn bff(&self) -> Option<String> {
        let solved = || Level {
            grid: self.grid.clone(),
            blocks: [0; 3],
            ..self.level.clone()
        };
        (self.status == Status::Solved).then(|| solved().to_string())
    }
}
