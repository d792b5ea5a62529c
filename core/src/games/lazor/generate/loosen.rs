//! Loosening a level for as long as its solutions stay few: opening cells, and dropping targets.
//!
//! Either can only add solutions. So a target that was once needed stays needed, and the targets
//! are settled while few cells are open and counting is cheap.

use rand::seq::SliceRandom;

use crate::budget::{Budget, Spent};
use crate::games::Cell;
use crate::games::exact::Count;
use crate::games::lazor::board::{Level, Point, Tile};
use crate::games::lazor::{rules, solve};
use crate::production::Random;

/// With up to this many placements on the whole grid, any count is cheap.
const FEW_PLACEMENTS: u64 = 1_000_000;
/// Nodes for a count when a cell is opened.
const OPENING_NODES: usize = 10_000;
/// The same in the first pass over a larger grid, before the targets are settled.
const EARLY_OPENING_NODES: usize = 300;
/// Nodes for a count when a target is dropped. If they are too few, the attempt is lost.
const TARGET_NODES: usize = 100_000;

/// A fair level and its number of solutions, which is at most `most`. A fair level leaves a choice
/// of cells, is not solved before a block is placed, and has no needless target.
pub fn loosen(
    level: Level,
    most: u64,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<(Level, u64)>, Spent> {
    let mut loosener = Loosener {
        level,
        count: 0,
        most,
        budget,
    };
    let count = loosener.count(&loosener.level, OPENING_NODES)?;
    let Some(count) = count.filter(|count| count.is_exact) else {
        return Ok(None);
    };
    let Level { grid, blocks, .. } = &loosener.level;
    if rules::lights_all(&loosener.level, grid) {
        return Ok(None);
    }
    loosener.count = count.found;

    let is_small = solve::arrangements(grid.tiles.len(), *blocks) <= FEW_PLACEMENTS;
    let node_limit = if is_small {
        OPENING_NODES
    } else {
        EARLY_OPENING_NODES
    };
    let mut barred = Vec::from_iter(grid.cells().filter(|&cell| grid[cell] == Tile::Barred));
    let mut targets = loosener.level.targets.clone();
    barred.shuffle(random);
    targets.shuffle(random);
    let undecided = loosener.open_cells(barred, node_limit)?;

    // A target that cannot go at first may come to be needed once the others have gone.
    let Some(doubtful) = loosener.drop_targets(targets)? else {
        return Ok(None);
    };
    let still_doubtful = loosener.drop_targets(doubtful)?;
    if still_doubtful.is_none_or(|targets| !targets.is_empty()) {
        return Ok(None);
    }

    loosener.open_cells(undecided, OPENING_NODES)?;
    let has_choice = loosener.level.grid.count(Tile::Open) > loosener.level.blocks.iter().sum();
    Ok(has_choice.then_some((loosener.level, loosener.count)))
}

pub fn without_target(level: &Level, target: Point) -> Level {
    let mut level = level.clone();
    level.targets.retain(|&other| other != target);
    level
}

struct Loosener<'a> {
    level: Level,
    count: u64,
    most: u64,
    budget: &'a Budget,
}

impl Loosener<'_> {
    /// It is exact just when there are few enough solutions, and `None` if it is too hard to tell.
    fn count(&self, level: &Level, node_limit: usize) -> Result<Option<Count>, Spent> {
        solve::count(level, self.most + 1, node_limit, self.budget)
    }

    /// Returns the cells of which it was too hard to tell.
    fn open_cells(&mut self, cells: Vec<Cell>, node_limit: usize) -> Result<Vec<Cell>, Spent> {
        let mut undecided = Vec::new();
        for cell in cells {
            self.level.grid[cell] = Tile::Open;
            match self.count(&self.level, node_limit)? {
                Some(count) if count.is_exact => self.count = count.found,
                count => {
                    self.level.grid[cell] = Tile::Barred;
                    undecided.extend(count.is_none().then_some(cell));
                }
            }
        }
        Ok(undecided)
    }

    /// Returns the targets that stay only so that the level is not solved at the start, or `None`
    /// if one is too hard to judge.
    fn drop_targets(&mut self, targets: Vec<Point>) -> Result<Option<Vec<Point>>, Spent> {
        let mut doubtful = Vec::new();
        for target in targets {
            let looser = without_target(&self.level, target);
            match self.count(&looser, TARGET_NODES)? {
                None => return Ok(None),
                Some(count) if !count.is_exact => {}
                Some(_) if rules::lights_all(&looser, &looser.grid) => doubtful.push(target),
                Some(count) => {
                    self.level = looser;
                    self.count = count.found;
                }
            }
        }
        Ok(Some(doubtful))
    }
}
