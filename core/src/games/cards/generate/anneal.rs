//! Simulated annealing, for the wishes that taking locks away does not meet: a win rate, the
//! attributes that a level must use, and a narrow range of solutions.
//!
//! A step plants a patch anew, or changes a lock, so the level stays solvable. Its energy is the
//! product of the factors by which it misses each wish. A step that multiplies the energy by f is
//! kept with the chance f to the power of minus `COLDNESS`. That is the Metropolis rule on the
//! energy's logarithm, in arithmetic that gives the same bits on every machine.

use rand::RngExt;

use super::candidate::{Candidate, Shape};
use super::energy::{Aim, Energy, Gauge};
use super::plan::Plan;
use super::plant::{MATCH_PENALTY, PATCH_NODES, Planter, random_patch};
use super::pool::Sample;
use crate::budget::{Budget, Spent};
use crate::games::bits::{bits, random_bit};
use crate::production::Random;

/// The inverse of the temperature.
const COLDNESS: usize = 3;
/// A level that meets the wishes with no more energy than this is near enough to its aim.
const NEAR_ENOUGH: f64 = 1.05;
/// For each slot, the steps in a row that may fail to beat a level that meets the wishes.
const POLISHING_STEPS: usize = 80;
/// The same, while none meets them.
const SEARCHING_STEPS: usize = 300;
/// Nodes for the whole search.
const NODE_LIMIT: usize = 3_000_000;
/// Once a level meets the wishes, the search ends at this many.
const POLISHING_NODES: usize = 300_000;
/// The share of steps that change a lock.
const LOCK_STEPS: f64 = 0.25;
/// The share of steps that start where solutions differ, since most other steps change nothing.
const AIMED_STEPS: f64 = 0.9;

#[derive(Clone, Copy)]
struct State {
    candidate: Candidate,
    energy: Energy,
}

pub struct Annealer<'a> {
    shape: &'a Shape<'a>,
    sample: &'a Sample,
    gauge: Gauge<'a>,
}

impl<'a> Annealer<'a> {
    pub fn new(
        plan: &'a Plan,
        shape: &'a Shape<'a>,
        sample: &'a Sample,
        aim: Aim,
        budget: &'a Budget,
    ) -> Self {
        Self {
            shape,
            sample,
            gauge: Gauge::new(plan, shape, sample, aim, budget),
        }
    }

    /// The best candidate that it finds from `start`, whether or not that meets the wishes. Locks
    /// beyond `kept_locks` stay only where they are needed.
    pub fn run(
        mut self,
        start: Candidate,
        kept_locks: usize,
        random: &mut Random,
    ) -> Result<Candidate, Spent> {
        let mut current = self.state(start)?;
        let mut best = current;
        let mut stale_steps = 0;
        while !self.is_over(best.energy, stale_steps) {
            stale_steps += 1;
            let Some(changed) = self.changed(current, random) else {
                continue;
            };
            let next = self.state(changed)?;
            if next.energy.beats(best.energy) {
                best = next;
                stale_steps = 0;
            }
            let ratio = current.energy.total / next.energy.total;
            if random.random::<f64>() < [ratio; COLDNESS].iter().product() {
                current = next;
            }
        }
        self.shed_locks(best, kept_locks)
    }

    fn is_over(&self, best: Energy, stale_steps: usize) -> bool {
        let (steps, nodes) = if best.meets_wishes {
            (POLISHING_STEPS, POLISHING_NODES)
        } else {
            (SEARCHING_STEPS, NODE_LIMIT)
        };
        (best.meets_wishes && best.total <= NEAR_ENOUGH)
            || stale_steps >= steps * self.shape.cells.len()
            || self.gauge.nodes >= nodes
    }

    fn state(&mut self, candidate: Candidate) -> Result<State, Spent> {
        let energy = self.gauge.energy(candidate)?;
        Ok(State { candidate, energy })
    }

    /// One step.
    fn changed(&self, current: State, random: &mut Random) -> Option<Candidate> {
        let candidate = current.candidate;
        let suspects = match current.energy.ambiguous {
            ambiguous if ambiguous != 0 && random.random_bool(AIMED_STEPS) => ambiguous,
            _ => self.shape.movable(),
        };
        let aim = 1 << random_bit(suspects, random);
        if random.random_bool(LOCK_STEPS) {
            return self.relocked(candidate, aim, random);
        }
        let patch = random_patch(self.shape, aim, random);
        let mut planter = Planter {
            shape: self.shape,
            sample: self.sample,
            // Half of the patches lean toward fewer solutions.
            match_penalty: if random.random() { MATCH_PENALTY } else { 0.0 },
            random,
            nodes_left: PATCH_NODES,
        };
        planter.plant(candidate, patch, aim)
    }

    /// With the lock on `aim` taken away, or with one put there or moved there.
    fn relocked(&self, candidate: Candidate, aim: u64, random: &mut Random) -> Option<Candidate> {
        let removable = self.shape.removable(candidate);
        if candidate.locked & aim != 0 {
            return (removable & aim != 0).then(|| candidate.with_locks_toggled(aim));
        }
        // A level with one open slot is no puzzle.
        let leaves_a_choice = candidate.locks() + 2 < self.shape.cells.len();
        if candidate.locks() < self.shape.max_locked && leaves_a_choice {
            return Some(candidate.with_locks_toggled(aim));
        }
        let given_up = (removable != 0).then(|| 1 << random_bit(removable, random))?;
        Some(candidate.with_locks_toggled(aim | given_up))
    }

    fn shed_locks(&mut self, mut best: State, kept: usize) -> Result<Candidate, Spent> {
        for slot in bits(self.shape.removable(best.candidate)) {
            if best.candidate.locks() <= kept || !best.energy.meets_wishes {
                break;
            }
            let unlocked = self.state(best.candidate.with_locks_toggled(1 << slot))?;
            let is_as_good = unlocked.energy.total <= best.energy.total.max(NEAR_ENOUGH);
            if unlocked.energy.meets_wishes && is_as_good {
                best = unlocked;
            }
        }
        Ok(best.candidate)
    }
}
