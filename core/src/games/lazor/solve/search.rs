//! The exhaustive search. A position is some blocks on the grid, with the beams traced as if every
//! other cell were empty.
//!
//! While a target is dark, a block that turns beams must go on a cell that the target can see, and
//! one must go on a cell that a beam passes. The search takes the smallest such set of cells, and
//! branches on which of them is the first to hold one. So no solution is met twice.
//!
//! Once every target is lit, the other blocks may go anywhere off the beams that light them. That
//! is a whole family of solutions, which is counted without being tried. Only then are opaque
//! blocks placed, since they never light a target.

use super::cells::Cells;
use super::family::Family;
use super::light::{CLASSES, Light, Source};
use super::needs::Needs;
use super::rays::RayTable;
use super::spare::Spare;
use super::tracer::Tracer;
use crate::budget::{Budget, Meter};
use crate::games::exact::Stop;
use crate::games::lazor::block::BlockKind::{self, Crystal, Opaque, Portal, Reflect, Refract};
use crate::games::lazor::block::KINDS;
use crate::games::lazor::board::Level;

/// The nodes between two calls of [`Visitor::interlude`]. Most levels take fewer in all.
pub const NODES_PER_INTERLUDE: usize = 4096;
/// The weight of each cell on a beam, when the search picks the lightest set to branch on.
const BEAM_CELL_WEIGHT: usize = 7;
/// The same for a cell that a target sees. It is more, because a block there may get no light, and
/// then it narrows the search less.
const SEEN_CELL_WEIGHT: usize = 10;

/// What takes the solutions. An error ends the search.
pub trait Visitor<const WORDS: usize> {
    fn visit(&mut self, family: Family<WORDS>) -> Result<(), Stop>;

    /// A turn for other work.
    fn interlude(&mut self, _meter: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }
}

/// Shows `visitor` families that hold each of the level's solutions exactly once.
pub fn search<const WORDS: usize>(
    table: &'static RayTable<WORDS>,
    level: &Level,
    node_limit: usize,
    budget: &Budget,
    visitor: &mut impl Visitor<WORDS>,
) -> Result<(), Stop> {
    let mut search = Search {
        tracer: Tracer::new(table, &level.grid),
        light: Light::new(level),
        meter: Meter::new(budget),
        nodes: 0,
        node_limit,
        next_interlude: NODES_PER_INTERLUDE,
        branches: Vec::new(),
        visitor,
    };
    search.explore(Spare::new(level))
}

struct Search<'a, const WORDS: usize, V> {
    tracer: Tracer<WORDS>,
    light: Light<WORDS>,
    meter: Meter<'a>,
    nodes: usize,
    node_limit: usize,
    next_interlude: usize,
    /// For each depth in turn, the cells to branch on.
    branches: Vec<usize>,
    visitor: &'a mut V,
}

impl<const WORDS: usize, V: Visitor<WORDS>> Search<'_, WORDS, V> {
    fn explore(&mut self, spare: Spare<WORDS>) -> Result<(), Stop> {
        self.count_work()?;
        if !spare.fits() {
            return Ok(());
        }
        if self.tracer.portals.len() == 1 {
            let mut cells = spare.for_turning.iter();
            return cells.try_for_each(|cell| self.try_block(cell, Portal, &spare));
        }
        let on_beams = self.light.shine(&mut self.tracer);
        if self.light.reaches_all() {
            return self.explore_lit(spare);
        }
        let on_beams = on_beams.map(|cells| cells & spare.for_turning);
        match spare.turns() {
            0 => Ok(()),
            1 => self.explore_last_turn(spare, on_beams),
            _ => self.explore_dark(spare, on_beams),
        }
    }

    fn count_work(&mut self) -> Result<(), Stop> {
        let nodes = self.tracer.take_nodes();
        self.meter.tick(nodes)?;
        self.nodes += nodes;
        if self.nodes > self.node_limit {
            return Err(Stop::NodeLimit);
        }
        if self.nodes >= self.next_interlude {
            self.next_interlude = self.nodes + NODES_PER_INTERLUDE;
            self.visitor.interlude(&mut self.meter)?;
        }
        Ok(())
    }

    /// Some target is dark, and there are several blocks to light it with.
    fn explore_dark(
        &mut self,
        mut spare: Spare<WORDS>,
        on_beams: [Cells<WORDS>; CLASSES],
    ) -> Result<(), Stop> {
        // Beams that no block can turn will never light anything new.
        let is_live = on_beams.map(|cells| !cells.is_empty());
        let mut source = Source::Lasers;
        let mut cells = on_beams[0] | on_beams[1];
        let mut least_weight = cells.len() * BEAM_CELL_WEIGHT;
        let mut needs = Needs::default();
        needs.push(cells);
        for (index, target) in self.light.dark_targets() {
            let mut seen = Cells::EMPTY;
            for class in (0..CLASSES).filter(|&class| is_live[class]) {
                seen |= self.tracer.cells_passed(&target.backward[class]);
            }
            seen &= spare.for_turning;
            let weight = seen.len() * SEEN_CELL_WEIGHT;
            if weight < least_weight {
                least_weight = weight;
                source = Source::Target(index);
                cells = seen;
            }
            needs.push(seen);
            if seen.is_empty() || needs.is_full() {
                break;
            }
        }

        let others = spare.turns() - 1;
        let first = self.push_branches(source, cells);
        for index in first..self.branches.len() {
            let cell = self.branches[index];
            if needs.may_be_met(cell, others, spare.for_turning) {
                self.try_turns(cell, &spare)?;
            }
            spare.for_turning.remove(cell);
        }
        self.branches.truncate(first);
        Ok(())
    }

    /// The last block that can turn a beam must serve every dark target at once.
    fn explore_last_turn(
        &mut self,
        spare: Spare<WORDS>,
        on_beams: [Cells<WORDS>; CLASSES],
    ) -> Result<(), Stop> {
        let mut cells = on_beams[0] | on_beams[1];
        for (_, target) in self.light.dark_targets() {
            let mut serving = Cells::EMPTY;
            for (on_beam, backward) in on_beams.into_iter().zip(&target.backward) {
                let candidates = on_beam & cells;
                if !candidates.is_empty() {
                    serving |= candidates & self.tracer.cells_passed(backward);
                }
            }
            cells = serving;
            if cells.is_empty() {
                return Ok(());
            }
        }
        cells
            .iter()
            .try_for_each(|cell| self.try_turns(cell, &spare))
    }

    /// Every target is lit. The spare blocks all keep off the way of that light, or else one of
    /// them is the first on it.
    fn explore_lit(&mut self, mut spare: Spare<WORDS>) -> Result<(), Stop> {
        let support = if spare.stock == [0; KINDS] {
            Cells::EMPTY
        } else {
            self.light.support(&mut self.tracer) & spare.for_opaque
        };
        let family = Family {
            tracer: &self.tracer,
            spare: spare.avoiding(support),
        };
        if family.spare.fits() {
            self.visitor.visit(family)?;
        }

        let first = self.push_branches(Source::Lasers, support);
        for index in first..self.branches.len() {
            let cell = self.branches[index];
            self.try_turns(cell, &spare)?;
            self.try_block(cell, Opaque, &spare)?;
            spare.close(cell);
        }
        self.branches.truncate(first);
        Ok(())
    }

    /// Lists `cells` in the order in which the beams from `source` pass them, and returns where
    /// the list starts. In that order, the way from the source to a branch's block stays clear.
    fn push_branches(&mut self, source: Source, mut cells: Cells<WORDS>) -> usize {
        let first = self.branches.len();
        let table = self.tracer.table;
        for class in 0..CLASSES {
            if cells.is_empty() {
                break;
            }
            self.tracer.trace(self.light.starts(source, class), |run| {
                for ray in run.from..run.to {
                    let cell = usize::from(table.step(ray).cell);
                    if cells.contains(cell) {
                        cells.remove(cell);
                        self.branches.push(cell);
                    }
                }
            });
        }
        first
    }

    fn try_turns(&mut self, cell: usize, spare: &Spare<WORDS>) -> Result<(), Stop> {
        // A refract block comes first, because it darkens nothing.
        for block in [Refract, Reflect, Crystal, Portal] {
            self.try_block(cell, block, spare)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn try_block(
        &mut self,
        cell: usize,
        block: BlockKind,
        spare: &Spare<WORDS>,
    ) -> Result<(), Stop> {
        if spare.allows(cell, block) {
            self.tracer.place(cell, block);
            self.explore(spare.after(cell, block))?;
            self.tracer.remove(cell);
        }
        Ok(())
    }
}
