//! How far a layout is from a good one, counted in idle cells.

use crate::games::Cell;
use crate::games::lazor::block::{BlockKind, Stock, turning_blocks};
use crate::games::lazor::board::{Laser, Point, Tile};
use crate::games::lazor::generate::effort::Effort;
use crate::games::lazor::generate::fair::{with_tile, without_laser};
use crate::games::lazor::generate::layout::Layout;
use crate::games::lazor::generate::light::{Light, PointSet};
use crate::games::lazor::generate::plan::barred_aim;
use crate::games::lazor::generate::request::Wishes;
use crate::games::lazor::solve::arrangements;

/// What a block or a laser that lights nothing costs, in idle cells.
const NEEDLESS_COST: usize = 4;
/// What a laser costs whose light owes nothing to the player's blocks.
const UNTURNED_COST: usize = 2;
/// What a laser costs that points straight into a block, which hides where it points.
const BLOCKED_COST: usize = 1;
/// Beams should cross at least this many cells for each block, if the grid has room.
const CROSSINGS_PER_TURN: usize = 2;

pub struct Scorer {
    /// This many idle cells cost nothing.
    idle_allowed: usize,
}

impl Scorer {
    pub fn new(wishes: &Wishes) -> Self {
        Self {
            idle_allowed: idle_allowed(wishes),
        }
    }

    /// The layout's cost. It stops adding once that is more than `bound`.
    pub fn cost(&self, layout: &Layout, light: &Light, bound: usize, effort: &mut Effort) -> usize {
        let Layout {
            solution, lasers, ..
        } = layout;
        let is_idle = |&cell: &Cell| solution[cell] == Tile::Open && !light.crosses(cell);
        let idle = solution.cells().filter(is_idle).count();
        let is_blocked = |&&laser: &&Laser| matches!(solution[cell_ahead(laser)], Tile::Block(_));
        let blocked = lasers.iter().filter(is_blocked).count();
        let mut cost = idle.saturating_sub(self.idle_allowed) + BLOCKED_COST * blocked;
        if cost > bound {
            return cost;
        }

        // No target may stand on a laser.
        let sources: PointSet = lasers.iter().map(|laser| laser.point()).collect();
        let lit = light.lit.without(&sources);
        for block in &layout.blocks {
            if is_needless(block.cell, layout, &lit, effort) {
                cost += NEEDLESS_COST;
            }
            if cost > bound {
                return cost;
            }
        }

        let earned = lit.without(&effort.trace(&layout.unsolved(), lasers).lit);
        for (index, laser) in lasers.iter().enumerate() {
            let others = without_laser(lasers, index);
            let lit_by_others = effort.trace(solution, &others).lit;
            // A laser on another's beam looks like a mistake.
            if lit.is_subset(&lit_by_others) || lit_by_others.contains(laser.point()) {
                cost += NEEDLESS_COST;
            } else if earned.is_subset(&lit_by_others) {
                cost += UNTURNED_COST;
            }
            if cost > bound {
                return cost;
            }
        }
        cost
    }
}

/// The idle cells that a good layout may have.
fn idle_allowed(wishes: &Wishes) -> usize {
    // Even if no block is free to go to idle cells, long beams leave fewer rivals.
    let spare = wishes.spare_cells();
    let crossed = CROSSINGS_PER_TURN * turning_blocks(wishes.blocks);
    let most = spare - crossed.min(spare / 2);

    // Each way to put the opaque blocks on idle cells that are open is a solution.
    let mut opaque = Stock::default();
    let count = wishes.blocks[BlockKind::Opaque as usize];
    opaque[BlockKind::Opaque as usize] = count;
    let is_harmless = |&idle: &usize| arrangements(idle + count, opaque) <= wishes.range.least;
    let open = (1..=most).take_while(is_harmless).count();
    // Other rivals will often cost a barred cell too.
    let barred = if wishes.keeps_grid {
        0
    } else {
        barred_aim(wishes).saturating_sub(1)
    };
    most.min(open + barred)
}

/// Whether all of `lit` stays lit without the block on `cell`, or with a plainer one there.
fn is_needless(cell: Cell, layout: &Layout, lit: &PointSet, effort: &mut Effort) -> bool {
    let stand_ins: &[Tile] = match layout.solution[cell] {
        Tile::Block(BlockKind::Opaque) => &[],
        Tile::Block(BlockKind::Refract) => &[Tile::Open, Tile::Block(BlockKind::Reflect)],
        _ => &[Tile::Open],
    };
    stand_ins.iter().any(|&tile| {
        let grid = with_tile(&layout.solution, cell, tile);
        lit.is_subset(&effort.trace(&grid, &layout.lasers).lit)
    })
}

/// The cell that a laser points into. No planted laser points off the grid.
fn cell_ahead(Laser { x, y, dx, dy }: Laser) -> Cell {
    let centre = if x % 2 == 0 {
        Point::new(x + dx, y)
    } else {
        Point::new(x, y + dy)
    };
    Cell::new(centre.y as usize / 2, centre.x as usize / 2)
}
