//! Fixed opaque blocks. One never lights a target, so it matters only if it stops the beam of what
//! would be another solution. On a random cell it seldom does. So the targets are varied until a
//! few more solutions appear, and the block goes where it stops them.

use rand::seq::SliceRandom;

use super::targets::without_targets;
use super::{Halt, Loosener, PROVING_NODES, Trial};
use crate::budget::Spent;
use crate::games::Cell;
use crate::games::lazor::block::BlockKind;
use crate::games::lazor::board::{Level, Point, Tile};
use crate::games::lazor::generate::light::Light;
use crate::games::lazor::generate::miss::Miss;

const OPAQUE: Tile = Tile::Block(BlockKind::Opaque);
/// Nodes for finding a place for one block.
const PLACING_NODES: usize = 500_000;
/// The most variations of the targets that are tried for one block.
const MOST_VARIATIONS: usize = 24;
/// A variation moves a target by no more than this many points along its beam.
const FARTHEST_MOVE: usize = 3;
/// One block is unlikely to stop more solutions than this.
const MOST_STOPPED: u64 = 4;

impl Loosener<'_, '_> {
    /// Fixes up to `count` opaque blocks.
    pub(super) fn fix_opaque_blocks(&mut self, count: usize) -> Result<(), Halt> {
        for _ in 0..count {
            let Some(cell) = self.fix_opaque_block()? else {
                break;
            };
            self.spare.retain(|&other| other != cell);
            // The block may have stopped the solutions that other targets were there for.
            self.settle_targets()?;
        }
        Ok(())
    }

    /// Fixes one block, and returns its cell.
    fn fix_opaque_block(&mut self) -> Result<Option<Cell>, Spent> {
        let stop_at = self.effort.used() + PLACING_NODES;
        let light = self
            .effort
            .trace(&self.candidate.solution(), &self.candidate.level.lasers);
        let mut idle = self.spare.clone();
        idle.retain(|&cell| !light.crosses(cell));
        idle.shuffle(self.random);
        for varied in self.variations(&light) {
            let Some(before) = self.exact_count(&varied, self.most + MOST_STOPPED, stop_at)? else {
                continue;
            };
            if before <= self.wishes.range.least {
                continue;
            }
            for &cell in &idle {
                let mut blocked = varied.clone();
                blocked.grid[cell] = OPAQUE;
                let most = self.most.min(before - 1);
                let after = self.exact_count(&blocked, most, stop_at)?;
                let Some(after) = after.filter(|&after| after >= self.wishes.range.least) else {
                    continue;
                };
                if self.flaw(&blocked).is_none() && self.stops_a_solution(&blocked, cell, after)? {
                    self.candidate.level = blocked;
                    self.candidate.count = after;
                    return Ok(Some(cell));
                }
            }
        }
        Ok(None)
    }

    /// The level as it is, and then with one target moved to another lit point.
    fn variations(&mut self, light: &Light) -> Vec<Level> {
        let level = &self.candidate.level;
        let is_source = |point: Point| level.lasers.iter().any(|laser| laser.point() == point);
        let points: Vec<Point> = light.points().collect();
        let mut moves = Vec::new();
        // A target that stays near its place on the beam still does most of its work.
        for (index, &from) in points.iter().enumerate() {
            if level.targets.contains(&from) {
                let start = index.saturating_sub(FARTHEST_MOVE);
                let near = points.iter().take(index + FARTHEST_MOVE + 1).skip(start);
                moves.extend(near.map(|&to| (from, to)));
            }
        }
        moves.retain(|&(_, to)| !is_source(to) && !level.targets.contains(&to));
        moves.shuffle(self.random);
        let varied = moves.into_iter().take(MOST_VARIATIONS).map(|(from, to)| {
            let mut varied = without_targets(level, &[from]);
            varied.targets.push(to);
            varied.targets.sort_unstable();
            varied
        });
        std::iter::once(level.clone()).chain(varied).collect()
    }

    /// The number of solutions, if it is no more than `most` and is known before the effort that is
    /// used reaches `stop_at`.
    fn exact_count(
        &mut self,
        level: &Level,
        most: u64,
        stop_at: usize,
    ) -> Result<Option<u64>, Spent> {
        let node_limit = stop_at.saturating_sub(self.effort.used());
        let count = self.effort.count(level, most, node_limit)?;
        Ok(count
            .filter(|count| count.is_exact)
            .map(|count| count.found))
    }

    /// Whether a level with `count` solutions would have more with `cell` merely barred.
    fn stops_a_solution(&mut self, level: &Level, cell: Cell, count: u64) -> Result<bool, Spent> {
        let mut plainer = level.clone();
        plainer.grid[cell] = Tile::Barred;
        let plainer_count = self.effort.count(&plainer, count, PLACING_NODES)?;
        Ok(plainer_count.is_some_and(|count| !count.is_exact))
    }

    /// Bars the cell of each added block that later steps have left with no solution to stop.
    pub(super) fn remove_needless_opaque_blocks(&mut self) -> Result<(), Halt> {
        for cell in self.wishes.grid.cells() {
            if self.candidate.level.grid[cell] != OPAQUE || self.wishes.grid[cell] == OPAQUE {
                continue;
            }
            let mut plainer = self.candidate.level.clone();
            plainer.grid[cell] = Tile::Barred;
            match self.try_level(plainer, self.candidate.count, PROVING_NODES)? {
                Trial::Taken => self.undecided.push(cell),
                Trial::TooMany => {}
                Trial::Undecided => return Err(Miss::Uncounted.into()),
            }
        }
        Ok(())
    }
}
