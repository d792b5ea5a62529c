//! The fast search: it follows the beams instead of trying placements.

mod graph;
mod reach;
mod search;
#[cfg(test)]
mod tests;

use self::graph::{Fill, RayGraph};
use self::search::Search;
pub(super) use self::search::arrangements;
use super::board::{Block, Grid, Level, Tile, turning_blocks};
use crate::budget::{Budget, Demand, Spent};
use crate::games::exact::{Count, Stop, Verdict};
use crate::games::wording::{counted, listed};

const MEMORY: usize = 2 << 20;

/// Up to this many open cells, the full search is quick at once.
pub(super) const SMALL_GRID: usize = 49;
/// Nodes to spend on looking for a simple solution first.
const SIMPLE_NODES: usize = 150_000;

pub(super) const DEMAND: Demand = Demand::quick(MEMORY);

/// The first solution or why there is none, and the number of solutions up to `limit`.
pub(super) fn decide(level: &Level, limit: u64, budget: &Budget) -> (Verdict<Grid>, Count) {
    let graph = RayGraph::new(level);
    if let Some(reason) = plain_obstacle(level, &graph) {
        return (Verdict::Unsolvable(reason), Count::NONE);
    }
    let simple = if level.grid.count(Tile::Open) > SMALL_GRID {
        simple_solution(level, &graph, budget)
    } else {
        None
    };
    let (first, count, end) = if simple.is_some() && limit == 1 {
        (simple, 1, Err(Stop::CountLimit))
    } else {
        let mut search = Search::new(level, graph, limit, budget);
        let end = search.run();
        let count = search.count.max(simple.is_some().into());
        (simple.or(search.first.take()), count, end)
    };
    let found = match (first, &end) {
        (None, Err(_)) => Err(Spent),
        (fills, _) => Ok(fills.map(|fills| filled(&level.grid, &fills))),
    };
    let reason = || match level.blocks.iter().sum() {
        0 => "the beams miss a target, and there is no block to place; check the lines A, B and C"
            .to_owned(),
        blocks => format!(
            "no placement of the {} lights every target; check the numbers of blocks, the lasers' \
             directions, and that x and y are not swapped",
            counted(blocks, "block")
        ),
    };
    let count = Count {
        found: count,
        is_exact: end.is_ok(),
    };
    (Verdict::new(found, reason), count)
}

/// The solutions up to `limit`, unless that takes more than `node_limit` nodes. The level has
/// no more blocks than open cells.
pub(super) fn count(
    level: &Level,
    limit: u64,
    node_limit: usize,
    budget: &Budget,
) -> Result<Option<Count>, Spent> {
    budget.poll()?;
    let mut search = Search::new(level, RayGraph::new(level), limit, budget);
    search.nodes_left = node_limit;
    let end = search.run();
    Count::settled(search.count, end)
}

/// Iterative deepening: looks for a solution with one turn, then two, and so on for a while. On a
/// large grid the full search can spend all its time under one bad block, though a few good ones
/// would do.
fn simple_solution(level: &Level, graph: &RayGraph, budget: &Budget) -> Option<Vec<Fill>> {
    let mut nodes_left = SIMPLE_NODES;
    for turns in 1..turning_blocks(level.blocks) {
        let mut search = Search::new(level, graph.clone(), 1, budget).with_turns(turns);
        search.nodes_left = nodes_left;
        if search.run().is_err() {
            return search.first.take();
        }
        nodes_left = search.nodes_left;
    }
    None
}

/// A reason for there being no solution that takes no search.
fn plain_obstacle(level: &Level, graph: &RayGraph) -> Option<String> {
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
    let dark = reach::out_of_reach(level, graph, can_turn);
    let why = if can_turn {
        "wherever the blocks go"
    } else {
        "and there is no reflect or refract block to place"
    };
    let targets = if dark.len() == 1 { "target" } else { "targets" };
    (!dark.is_empty())
        .then(|| format!("no beam can reach the {targets} at {}, {why}", listed(dark)))
}

fn filled(grid: &Grid, fills: &[Fill]) -> Grid {
    let mut filled = grid.clone();
    for (tile, fill) in filled.tiles.iter_mut().zip(fills) {
        if let Some(kind) = Fill::BLOCKS.iter().position(|block| block == fill) {
            *tile = Tile::Block(Block::ALL[kind]);
        }
    }
    filled
}
