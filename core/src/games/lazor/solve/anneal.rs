//! Local search for one solution, by the Metropolis rule: annealing at one fixed temperature. All
//! the blocks that turn beams are on the grid, and a step moves one of them to another cell. It
//! proves nothing, but on a large open grid it finds a solution long before the exhaustive search.

use rand::{RngExt, SeedableRng};

use super::cells::Cells;
use super::family::Family;
use super::light::Light;
use super::rays::RayTable;
use super::spare::Spare;
use super::tracer::Tracer;
use crate::budget::{Meter, Spent};
use crate::games::lazor::block::{BlockKind, each_block};
use crate::games::lazor::board::Level;
use crate::production::Random;

/// A step that darkens targets is kept once in this many tries, for each of them. This stands for
/// the temperature, in whole numbers so that every machine takes the same steps.
const ODDS_PER_LOST_TARGET: u32 = 16;
/// One step in this many goes to any free cell. The others go to a beam, where a block matters.
const STEPS_PER_BLIND_STEP: u32 = 4;

pub struct Annealer<const WORDS: usize> {
    tracer: Tracer<WORDS>,
    light: Light<WORDS>,
    random: Random,
    /// The cells of the blocks that it moves.
    placed: Vec<usize>,
    /// The opaque blocks, and the free cells.
    spare: Spare<WORDS>,
    /// The free cells that a beam passes.
    on_beams: Cells<WORDS>,
    dark_targets: usize,
}

impl<const WORDS: usize> Annealer<WORDS> {
    /// The level has no more blocks than open cells.
    pub fn new(table: &'static RayTable<WORDS>, level: &Level) -> Self {
        let mut annealer = Self {
            tracer: Tracer::new(table, &level.grid),
            light: Light::new(level),
            // The seed is fixed, so that a level always gets the same answer.
            random: Random::seed_from_u64(0),
            placed: Vec::new(),
            spare: Spare::new(level),
            on_beams: Cells::EMPTY,
            dark_targets: level.targets.len(),
        };
        let turning = |&block: &BlockKind| block != BlockKind::Opaque;
        for block in each_block(level.blocks).into_iter().filter(turning) {
            let cell = annealer.spare.for_turning.choose(&mut annealer.random);
            let cell = cell.expect("the blocks fit");
            annealer.tracer.place(cell, block);
            annealer.spare = annealer.spare.after(cell, block);
            annealer.placed.push(cell);
        }
        annealer
    }

    /// Goes on for about so many nodes, or until it has solutions. After that it is used up.
    pub fn run(
        &mut self,
        nodes: usize,
        meter: &mut Meter,
    ) -> Result<Option<Family<'_, WORDS>>, Spent> {
        let mut spent = 0;
        while spent < nodes {
            self.step();
            if self.dark_targets == 0 && self.spare_off_support().fits() {
                return Ok(Some(self.family()));
            }
            let work = self.tracer.take_nodes();
            meter.tick(work)?;
            spent += work;
        }
        Ok(None)
    }

    fn step(&mut self) {
        let is_blind =
            self.on_beams.is_empty() || self.random.random_ratio(1, STEPS_PER_BLIND_STEP);
        let cells = if is_blind {
            self.spare.for_turning
        } else {
            self.on_beams
        };
        let Some(to) = cells
            .choose(&mut self.random)
            .filter(|_| !self.placed.is_empty())
        else {
            return;
        };
        let index = self.random.random_range(0..self.placed.len() as u32) as usize;
        let from = self.placed[index];

        self.tracer.shift(from, to);
        let [first, second] = self.light.shine(&mut self.tracer);
        let dark_targets = self.light.dark_targets().count();
        let mut lost = self.dark_targets..dark_targets;
        if lost.all(|_| self.random.random_ratio(1, ODDS_PER_LOST_TARGET)) {
            self.placed[index] = to;
            self.spare.release(from);
            self.spare.close(to);
            self.on_beams = (first | second) & self.spare.for_turning;
            self.dark_targets = dark_targets;
        } else {
            self.tracer.shift(to, from);
        }
    }

    fn spare_off_support(&mut self) -> Spare<WORDS> {
        self.spare.avoiding(self.light.support(&mut self.tracer))
    }

    /// Takes up the blocks that the solution does not need, which widens its family.
    fn family(&mut self) -> Family<'_, WORDS> {
        for cell in std::mem::take(&mut self.placed) {
            // One portal cannot go without the other.
            if self.tracer.portals.contains(&cell) {
                continue;
            }
            let block = self.tracer.remove(cell);
            self.spare.stock[block as usize] += 1;
            self.spare.release(cell);
            self.light.shine(&mut self.tracer);
            if !self.light.reaches_all() || !self.spare_off_support().fits() {
                self.tracer.place(cell, block);
                self.spare = self.spare.after(cell, block);
            }
        }
        Family {
            spare: self.spare_off_support(),
            tracer: &self.tracer,
        }
    }
}
