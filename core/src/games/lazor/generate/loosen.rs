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
/// Positions for a count: in the first opening of a larger grid, in any other opening, and for a target.
const EARLY_PATIENCE: usize = 300;
const PATIENCE: usize = 10_000;
const TARGET_PATIENCE: usize = 100_000;

/// A fair level and its number of solutions, which is at most `most`. A fair level leaves a choice
/// of cells, is not solved before a block is placed, and has no needless target.
pub fn loosen(
    level: Level,
    most: u64,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<(Level, u64)>, Spent> {
    let mut draft = Draft {
        level,
        count: 0,
        most,
        budget,
    };
    let Some(Count {
        found,
        is_exact: true,
    }) = draft.count(&draft.level, PATIENCE)?
    else {
        return Ok(None);
    };
    if rules::lights_all(&draft.level, &draft.level.grid) {
        return Ok(None);
    }
    draft.count = found;
    let is_small =
        solve::arrangements(draft.level.grid.tiles.len(), draft.level.blocks) <= FEW_PLACEMENTS;
    let barred = draft
        .level
        .grid
        .cells()
        .filter(|&cell| draft.level.grid[cell] == Tile::Barred);
    let (mut barred, mut targets) = (Vec::from_iter(barred), draft.level.targets.clone());
    barred.shuffle(random);
    targets.shuffle(random);
    let barred = draft.open_cells(barred, if is_small { PATIENCE } else { EARLY_PATIENCE })?;
    // A target that cannot go at first may come to be needed once the others have gone.
    let Some(doubtful) = draft.drop_targets(targets)? else {
        return Ok(None);
    };
    if draft
        .drop_targets(doubtful)?
        .is_none_or(|doubtful| !doubtful.is_empty())
    {
        return Ok(None);
    }
    draft.open_cells(barred, PATIENCE)?;
    let has_choice = draft.level.grid.count(Tile::Open) > draft.level.blocks.iter().sum();
    Ok(has_choice.then_some((draft.level, draft.count)))
}

pub fn without_target(level: &Level, target: Point) -> Level {
    Level {
        targets: level
            .targets
            .iter()
            .copied()
            .filter(|&other| other != target)
            .collect(),
        ..level.clone()
    }
}

struct Draft<'a> {
    level: Level,
    count: u64,
    most: u64,
    budget: &'a Budget,
}

impl Draft<'_> {
    /// It is exact just when there are few enough solutions, and `None` if it is too hard to tell.
    fn count(&self, level: &Level, patience: usize) -> Result<Option<Count>, Spent> {
        solve::count(level, self.most + 1, patience, self.budget)
    }

    /// Returns the cells of which it was too hard to tell.
    fn open_cells(&mut self, cells: Vec<Cell>, patience: usize) -> Result<Vec<Cell>, Spent> {
        let mut undecided = Vec::new();
        for cell in cells {
            self.level.grid[cell] = Tile::Open;
            match self.count(&self.level, patience)? {
                Some(Count {
                    found,
                    is_exact: true,
                }) => self.count = found,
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
            match self.count(&looser, TARGET_PATIENCE)? {
                None => return Ok(None),
                Some(Count {
                    is_exact: false, ..
                }) => {}
                Some(_) if rules::lights_all(&looser, &looser.grid) => doubtful.push(target),
                Some(count) => (self.level, self.count) = (looser, count.found),
            }
        }
        Ok(Some(doubtful))
    }
}
