//! From a planted layout to a level with the wished number of solutions.
//!
//! It starts with every card locked, and takes locks away. Whenever that lets in rival solutions,
//! it aims at a slot where a rival differs: it moves a lock there, or plants that spot anew. A
//! change is kept if it leaves no more rivals than before. So the counts stay small, and cheap.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::candidate::{Candidate, Shape};
use super::plant::{MATCH_PENALTY, PATCH_NODES, Planter, random_patch};
use super::pool::Sample;
use crate::budget::{Budget, Spent};
use crate::games::bits::{bits, random_bit};
use crate::games::cards::solve::Search;
use crate::games::difficulty::{EASY, SolutionRange};
use crate::games::exact::Count;
use crate::production::Random;

/// Nodes for each slot of a first planting.
const PLANTING_NODES: usize = 20;
/// Nodes for a count. A candidate that is hard to count is dropped, since the next is nearly free.
const COUNT_NODES: usize = 300;
/// A count has this many more for each solution that it may find.
const NODES_PER_SOLUTION: usize = 8;
/// Changes in a row that may fail to beat the best candidate, beyond twice the square of the slots.
const SPARE_CHANGES: usize = 50;
/// Counting stops at this many times too many solutions.
const MOST_EXCESS: u64 = 16;
/// The share of changes that move a lock.
const LOCK_MOVES: f64 = 0.5;

/// A candidate that has been counted.
#[derive(Clone, Copy)]
pub struct Counted {
    pub candidate: Candidate,
    pub count: u64,
    /// Slots where a rival solution differs from the planted one.
    ambiguous: u64,
}

pub enum Outcome {
    Level(Candidate),
    /// The candidate with the fewest locks that had few enough solutions.
    Stuck(Counted),
    Unplanted,
}

pub struct Refiner<'a> {
    pub shape: &'a Shape<'a>,
    pub sample: &'a Sample,
    pub range: SolutionRange,
    pub random: &'a mut Random,
    pub budget: &'a Budget,
    /// Nodes that all counts together may still visit.
    pub nodes_left: usize,
}

impl Refiner<'_> {
    pub fn run(&mut self) -> Result<Outcome, Spent> {
        let shape = self.shape;
        let most = self.range.most.unwrap_or(u64::MAX);
        let slots = shape.cells.len();
        let mut planter = self.planter(PLANTING_NODES * slots);
        let Some(planted) = planter.plant(shape.blank(), shape.movable(), 0) else {
            return Ok(Outcome::Unplanted);
        };
        let mut current = Counted {
            candidate: Candidate {
                locked: shape.all,
                ..planted
            },
            count: 1,
            ambiguous: 0,
        };
        let mut best = current;
        let mut changes = 0;
        let most_changes = 2 * slots * slots + SPARE_CHANGES;
        while changes < most_changes && self.nodes_left > 0 {
            if current.count <= most {
                if self.rank(current) < self.rank(best) {
                    best = current;
                    changes = 0;
                }
                if current.candidate.locks() <= shape.max_locked
                    && current.count >= self.range.least
                {
                    return Ok(Outcome::Level(current.candidate));
                }
                if let Some(unlocked) = self.with_a_lock_less(current.candidate)? {
                    current = unlocked;
                    continue;
                }
            }
            changes += 1;
            let Some(changed) = self.changed(current) else {
                continue;
            };
            let limit = current.count.saturating_add(1).max(self.limit());
            let counted = self.count(changed, limit)?;
            let is_no_worse = |counted: &Counted| {
                self.range.distance(counted.count) <= self.range.distance(current.count)
            };
            current = counted.filter(is_no_worse).unwrap_or(current);
        }
        Ok(Outcome::Stuck(best))
    }

    /// Fewer locks are better, and then a count that is nearer to the wished range.
    fn rank(&self, counted: Counted) -> (usize, u64) {
        (
            counted.candidate.locks(),
            self.range.distance(counted.count),
        )
    }

    /// Takes away added locks that the level can do without, until only `kept` are left.
    pub fn shed_locks(
        &mut self,
        mut candidate: Candidate,
        kept: usize,
    ) -> Result<Candidate, Spent> {
        for slot in self.shuffled(self.shape.removable(candidate)) {
            if candidate.locks() <= kept {
                break;
            }
            let unlocked = candidate.with_locks_toggled(1 << slot);
            let counted = self.count(unlocked, self.limit())?;
            if counted.is_some_and(|counted| self.range.distance(counted.count) == 0) {
                candidate = unlocked;
            }
        }
        Ok(candidate)
    }

    /// Counting this far shows whether a candidate has too few solutions, enough, or too many.
    fn limit(&self) -> u64 {
        self.range.most.map_or(self.range.least, |most| most + 1)
    }

    /// Without a lock that lets in few enough solutions, or else the one that lets in the fewest.
    fn with_a_lock_less(&mut self, candidate: Candidate) -> Result<Option<Counted>, Spent> {
        let ceiling = match self.range.most {
            Some(_) => self.limit() * MOST_EXCESS,
            None => self.limit(),
        };
        let mut best: Option<Counted> = None;
        for slot in self.shuffled(self.shape.removable(candidate)) {
            let limit = best.map_or(ceiling, |best| best.count);
            let Some(counted) = self.count(candidate.with_locks_toggled(1 << slot), limit)? else {
                continue;
            };
            if self.range.most.is_none_or(|most| counted.count <= most) {
                return Ok(Some(counted));
            }
            if best.is_none_or(|best| counted.count < best.count) {
                best = Some(counted);
            }
        }
        Ok(best)
    }

    /// One step of the local search: a lock is added or moved, or a patch is planted anew.
    fn changed(&mut self, current: Counted) -> Option<Candidate> {
        let candidate = current.candidate;
        let has_rivals = self.range.most.is_some_and(|most| current.count > most);
        let suspects = if has_rivals && current.ambiguous != 0 {
            current.ambiguous
        } else {
            self.shape.movable()
        };
        let aim = 1 << random_bit(suspects, self.random);

        if has_rivals && candidate.locked & aim == 0 && self.random.random_bool(LOCK_MOVES) {
            if candidate.locks() < self.shape.max_locked {
                let locked = candidate.locked | aim;
                return Some(Candidate {
                    locked,
                    ..candidate
                });
            }
            let added = self.shape.removable(candidate);
            if added != 0 {
                let given_up = 1 << random_bit(added, self.random);
                return Some(candidate.with_locks_toggled(aim ^ given_up));
            }
        }
        let patch = random_patch(self.shape, aim, self.random);
        self.planter(PATCH_NODES).plant(candidate, patch, aim)
    }

    /// `None` if it is too hard to count.
    fn count(&mut self, candidate: Candidate, limit: u64) -> Result<Option<Counted>, Spent> {
        self.budget.poll()?;
        let constraints = candidate.constraints(self.shape, self.sample);
        let wanted_nodes = COUNT_NODES + NODES_PER_SOLUTION * limit as usize;
        let node_limit = wanted_nodes.min(self.nodes_left);
        let mut search = Search::new(&constraints, limit, node_limit, self.budget);
        let end = search.run();
        let visited = node_limit - search.nodes_left;
        self.nodes_left = self.nodes_left.saturating_sub(1 + visited);
        Ok(Count::settled(search.count, end)?.map(|count| Counted {
            candidate,
            count: count.found,
            ambiguous: search.ambiguous,
        }))
    }

    fn planter(&mut self, nodes_left: usize) -> Planter<'_> {
        let match_penalty = if self.range.most.is_some_and(|most| most < EASY) {
            MATCH_PENALTY
        } else {
            0.0
        };
        Planter {
            shape: self.shape,
            sample: self.sample,
            random: self.random,
            match_penalty,
            nodes_left,
        }
    }

    fn shuffled(&mut self, slots: u64) -> Vec<usize> {
        let mut slots: Vec<usize> = bits(slots).collect();
        slots.shuffle(self.random);
        slots
    }
}
