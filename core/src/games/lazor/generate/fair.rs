//! What a fair level promises about its own solution, which takes no counting to tell.

use super::effort::Effort;
use crate::games::Cell;
use crate::games::lazor::board::{Grid, Laser, Level, Tile};

/// A broken promise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    SolvedAtStart,
    NeedlessLaser,
    NeedlessFixedBlock,
}

/// The first flaw of a level that `solution` solves. The solution must need the blocks on
/// `fixed_turns`.
pub fn flaw(
    level: &Level,
    solution: &Grid,
    fixed_turns: &[Cell],
    effort: &mut Effort,
) -> Option<Flaw> {
    if lights_all(level, &level.grid, &level.lasers, effort) {
        return Some(Flaw::SolvedAtStart);
    }
    if needless_laser(level, solution, effort).is_some() {
        return Some(Flaw::NeedlessLaser);
    }
    let is_needless = |&cell: &Cell| {
        let without = with_tile(solution, cell, Tile::Barred);
        lights_all(level, &without, &level.lasers, effort)
    };
    fixed_turns
        .iter()
        .any(is_needless)
        .then_some(Flaw::NeedlessFixedBlock)
}

/// The index of a laser without which `solution` still lights every target.
pub fn needless_laser(level: &Level, solution: &Grid, effort: &mut Effort) -> Option<usize> {
    (0..level.lasers.len()).find(|&index| {
        let others = without_laser(&level.lasers, index);
        lights_all(level, solution, &others, effort)
    })
}

fn lights_all(level: &Level, grid: &Grid, lasers: &[Laser], effort: &mut Effort) -> bool {
    let lit = effort.trace(grid, lasers).lit;
    level.targets.iter().all(|&target| lit.contains(target))
}

pub fn without_laser(lasers: &[Laser], index: usize) -> Vec<Laser> {
    [&lasers[..index], &lasers[index + 1..]].concat()
}

pub fn with_tile(grid: &Grid, cell: Cell, tile: Tile) -> Grid {
    let mut changed = grid.clone();
    changed[cell] = tile;
    changed
}

/// The cells that hold a block.
pub fn fixed_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.cells()
        .filter(|&cell| matches!(grid[cell], Tile::Block(_)))
}
