//! Answers. A solution is replayed through the plain rules before it is given.

use serde::Serialize;
use utoipa::ToSchema;

use super::block::{Block, KINDS};
use super::board::{Grid, Level, Move, Point};
use super::request::{Puzzle, SolveRequest};
use super::{rules, solve};
use crate::budget::{Budget, Demand, Stats};
use crate::games::{Cell, Status};
use crate::input::Invalid;

/// A [`Move`] with a reflect, opaque or refract block.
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
    #[serde(rename = "placements")]
    pub moves: Vec<Move>,
    /// The [`moves`](Self::moves) without the crystals and portals, which [`Block`] cannot name.
    #[serde(skip)]
    pub placements: Vec<Placement>,
    /// The points that each beam passes on `grid`. A refract block or portal starts a new beam.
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

impl SolveRequest {
    /// Finds and counts solutions or proves that there are none, on this thread and within the
    /// request's time limit.
    pub fn solve(&self) -> Result<Answer, Invalid> {
        let puzzle = self.validate()?;
        Ok(puzzle.solve(&Budget::within(puzzle.time_limit())))
    }
}

impl Puzzle {
    /// What [`Puzzle::solve`] or [`Puzzle::check_within`] may take of the machine.
    pub fn demand(&self) -> Demand {
        solve::DEMAND.at_a_glance(self.level.grid.tiles.len() <= solve::SMALL_GRID)
    }

    /// Finds and counts solutions, or proves that there are none, within `budget`.
    pub fn solve(&self, budget: &Budget) -> Answer {
        let (verdict, count) = solve::decide(&self.level, self.count_limit, budget);
        let (status, solution, reason) = verdict.into_parts();
        let level = self.level.clone();
        let grid = solution.unwrap_or_else(|| level.grid.clone());
        let beams = rules::beams(&level, &grid);
        if status == Status::Solved {
            let fault = rules::placement_fault(&level, &grid);
            let missed = rules::missed(&level.targets, &beams);
            assert!(
                fault.is_none() && missed.is_empty(),
                "a solution keeps the rules"
            );
        }
        let moves = level.moves_in(&grid);
        let placement =
            |&Move { block, cell }: &Move| Block::of(block).map(|block| Placement { block, cell });
        let placements = moves.iter().filter_map(placement).collect();
        Answer {
            status,
            reason,
            grid,
            moves,
            placements,
            beams,
            solution_count: count.found,
            count_exact: count.is_exact,
            stats: budget.stats(),
            level,
        }
    }
}

impl Answer {
    /// The solution as a `.bff` file with its blocks fixed in the grid, if there is a solution.
    pub fn bff(&self) -> Option<String> {
        let solved = || Level {
            grid: self.grid.clone(),
            blocks: [0; KINDS],
            ..self.level.clone()
        };
        (self.status == Status::Solved).then(|| solved().to_string())
    }
}
