//! The fast searches: they follow the beams instead of trying placements.

mod anneal;
mod cells;
mod family;
mod keep;
mod light;
mod needs;
mod rays;
mod reach;
mod search;
mod spare;
mod tally;
#[cfg(test)]
mod tests;
mod tracer;

use self::cells::Cells;
use self::rays::{NARROW, WIDE};
pub(super) use self::spare::arrangements;
use super::block::turning_blocks;
use super::board::{Grid, Level, Move, Tile};
use crate::budget::{Budget, Demand, Spent};
use crate::games::exact::{Count, Verdict};
use crate::games::wording::{counted, listed};

const MEMORY: usize = 2 << 20;

/// Up to this many cells, a search is often over within microseconds.
pub(super) const SMALL_GRID: usize = 49;

pub(super) const DEMAND: Demand = Demand::quick(MEMORY);

/// Calls a function with the smallest table that holds the level's grid, the level, and the rest.
macro_rules! with_table {
    ($function:path, $level:expr $(, $argument:expr)*) => {
        if $level.grid.height.max($level.grid.width) <= Cells::<1>::SIDE {
            $function(&NARROW, $level $(, $argument)*)
        } else {
            $function(&WIDE, $level $(, $argument)*)
        }
    };
}

/// The first solution or why there is none, and the number of solutions up to `limit`.
pub(super) fn decide(level: &Level, limit: u64, budget: &Budget) -> (Verdict<Grid>, Count) {
    if let Some(reason) = plain_obstacle(level) {
        return (Verdict::Unsolvable(reason), Count::NONE);
    }
    let (first, count) = with_table!(tally::solve, level, limit, budget);
    let found = match first {
        None if !count.is_exact => Err(Spent),
        first => Ok(first),
    };
    (Verdict::new(found, || no_placement(level)), count)
}

/// The solutions up to `limit`, unless that takes more than `node_limit` nodes.
pub(super) fn count(
    level: &Level,
    limit: u64,
    node_limit: usize,
    budget: &Budget,
) -> Result<Option<Count>, Spent> {
    budget.poll()?;
    with_table!(tally::count, level, limit, node_limit, budget)
}

/// A largest part of `moves` that can be finished, or why the level has no solution. The moves are
/// on distinct open cells, and cannot all be kept.
pub(super) fn most_kept(level: &Level, moves: &[Move], budget: &Budget) -> Verdict<Vec<Move>> {
    if let Some(reason) = plain_obstacle(level) {
        return Verdict::Unsolvable(reason);
    }
    let kept = with_table!(keep::most_kept, level, moves, keep::COMPARING_NODES, budget);
    Verdict::new(kept, || no_placement(level))
}

/// The reason for there being no solution, once a search has shown it.
fn no_placement(level: &Level) -> String {
    match level.blocks.iter().sum() {
        0 => "the beams miss a target, and there is no block to place; check the numbers of blocks"
            .to_owned(),
        blocks => format!(
            "no placement of the {} lights every target; check the numbers of blocks, the lasers' \
             directions, and that x and y are not swapped",
            counted(blocks, "block")
        ),
    }
}

/// A reason for there being no solution that takes no search.
fn plain_obstacle(level: &Level) -> Option<String> {
    let blocks = level.blocks.iter().sum();
    let open = level.grid.count(Tile::Open);
    if blocks > open {
        return Some(format!(
            "the level has {} to place, but only {}",
            counted(blocks, "block"),
            counted(open, "open cell")
        ));
    }
    let can_turn = turning_blocks(level.blocks) > 0;
    let dark = with_table!(reach::out_of_reach, level);
    let why = if can_turn {
        "wherever the blocks go"
    } else {
        "and there is no block to place that can turn a beam"
    };
    let targets = if dark.len() == 1 { "target" } else { "targets" };
    (!dark.is_empty())
        .then(|| format!("no beam can reach the {targets} at {}, {why}", listed(dark)))
}
