//! The fast search: it follows the beams instead of trying placements.

mod lattice;
mod reach;
mod search;
#[cfg(test)]
mod tests;

use self::lattice::{Fill, Lattice};
use self::search::Search;
pub(super) use self::search::arrangements;
use super::board::{Block, Grid, Level, Tile};
use crate::budget::{Budget, Demand, Spent};
use crate::games::exact::{Count, Stop, Verdict};
use crate::games::wording::{counted, listed};

const MEMORY: usize = 2 << 20;
/// Enough for any level of the game.
const QUICK_NODES: usize = 400_000;

/// Up to this many open cells, the full search is quick at once.
pub(super) const SMALL_GRID: usize = 49;
/// Positions to spend on looking for a simple solution first.
const SIMPLE_PATIENCE: usize = 150_000;

pub(super) const DEMAND: Demand = Demand::long(MEMORY).after_trial(QUICK_NODES, MEMORY);

/// The first solution or why there is none, and the number of solutions up to `limit`.
pub(super) fn decide(level: &Level, limit: u64, budget: &Budget) -> (Verdict<Grid>, Count) {
    let lattice = Lattice::new(level);
    if let Some(reason) = plain_obstacle(level, &lattice) {
        return (
            Verdict::Unsolvable(reason),
            Count {
                found: 0,
                is_exact: true,
            },
        );
    }
    let simple = if level.grid.count(Tile::Open) > SMALL_GRID {
        simple_solution(level, &lattice, budget)
    } else {
        None
    };
    let (first, count, end) = if simple.is_some() && limit == 1 {
        (simple, 1, Err(Stop::Limit))
    } else {
        let mut search = Search::new(level, lattice, limit, budget);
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
            "no placement of the {} lights every target; check the numbers of blocks, the lasers' directions, \
             and that x and y are not swapped",
            counted(blocks, "block")
        ),
    };
    (
        Verdict::new(found, reason),
        Count {
            found: count,
            is_exact: end.is_ok(),
        },
    )
}

/// The solutions up to `limit`, unless that takes more than `patience` positions. The level has
/// no more blocks than open cells.
pub(super) fn count(
    level: &Level,
    limit: u64,
    patience: usize,
    budget: &Budget,
) -> Result<Option<Count>, Spent> {
    budget.poll()?;
    let mut search = Search::new(level, Lattice::new(level), limit, budget);
    search.patience = patience;
    let end = search.run();
    Count::settled(search.count, end)
}

/// Looks for a solution with one turn, then two, and so on for a while. On a large grid the full
/// search can spend all its time under one bad block, though a few good ones would do.
fn simple_solution(level: &Level, lattice: &Lattice, budget: &Budget) -> Option<Vec<Fill>> {
    let mut patience = SIMPLE_PATIENCE;
    for turns in 1..level.blocks[Block::Reflect as usize] + level.blocks[Block::Refract as usize] {
        let mut search = Search::new(level, lattice.clone(), 1, budget).with_turns(turns);
        search.patience = patience;
        if search.run().is_err() {
            return search.first.take();
        }
        patience = search.patience;
    }
    None
}

/// A reason for there being no solution that takes no search.
fn plain_obstacle(level: &Level, lattice: &Lattice) -> Option<String> {
    let (blocks, open) = (level.blocks.iter().sum(), level.grid.count(Tile::Open));
    if blocks > open {
        return Some(format!(
            "the level has {} to place, but only {}",
            counted(blocks, "block"),
            counted(open, "open cell")
        ));
    }
    let can_turn =
        level.blocks[Block::Reflect as usize] + level.blocks[Block::Refract as usize] > 0;
    let dark = reach::out_of_reach(level, lattice, can_turn);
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
    let block = |fill: Fill| {
        Block::ALL
            .into_iter()
            .find(|&block| Fill::BLOCKS[block as usize] == fill)
    };
    let tiles = grid
        .tiles
        .iter()
        .zip(fills)
        .map(|(&tile, &fill)| block(fill).map_or(tile, Tile::Block));
    Grid {
        tiles: tiles.collect(),
        ..*grid
    }
}
