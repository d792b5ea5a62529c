//! From a planted layout to a level with the wished number of solutions.
//!
//! It starts with every card locked, and takes locks away. Whenever that lets in rival solutions,
//! it aims at a slot where a rival differs: it moves a lock there, or plants that spot anew. A
//! change is kept if it leaves no more rivals than before. So the counts stay small, and cheap.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::draft::{Draft, Shape};
use super::plant::Planter;
use super::pool::Hand;
use crate::budget::{Budget, Spent};
use crate::games::bits::{bits, random_bit};
use crate::games::cards::solve::Search;
use crate::games::difficulty::Band;
use crate::games::exact::Count;
use crate::production::Random;

/// Positions: for each slot of a first planting, for planting a patch, and for a count. A draft
/// that is hard to count is dropped, since the next one is nearly free.
const PLANTING_PATIENCE: usize = 20;
const PATCH_PATIENCE: usize = 30;
const COUNT_PATIENCE: usize = 300;
/// Counting stops at this many times too many solutions.
const MOST_EXCESS: u64 = 16;
/// The share of changes that move a lock.
const LOCK_MOVES: f64 = 0.5;
const LARGEST_PATCH: usize = 6;
/// The share of a patch's slots that lie anywhere, which lets cards trade places.
const FAR_SLOTS: f64 = 0.3;
const THRIFT: f32 = 2.0;

/// A draft that has been counted.
#[derive(Clone, Copy)]
pub struct Counted {
    pub draft: Draft,
    pub count: u64,
    /// Slots where a rival solution differs from the planted one.
    doubtful: u64,
}

pub enum Outcome {
    Level(Draft),
    /// The draft with the fewest locks that had few enough solutions.
    Stuck(Counted),
    Unplanted,
}

pub struct Refiner<'a> {
    pub shape: &'a Shape<'a>,
    pub hand: &'a Hand,
    pub band: Band,
    pub random: &'a mut Random,
    pub budget: &'a Budget,
    /// Positions that all counts together may still visit.
    pub patience: usize,
}

impl Refiner<'_> {
    pub fn run(&mut self) -> Result<Outcome, Spent> {
        let (shape, most) = (self.shape, self.band.most.unwrap_or(u64::MAX));
        let slots = shape.cells.len();
        let Some(planted) = self.planter(PLANTING_PATIENCE * slots).plant(
            shape.blank(),
            shape.all & !shape.fixed,
            0,
        ) else {
            return Ok(Outcome::Unplanted);
        };
        let mut current = Counted {
            draft: Draft {
                locked: shape.all,
                ..planted
            },
            count: 1,
            doubtful: 0,
        };
        let (mut best, mut changes) = (current, 0);
        while changes < 2 * slots * slots + 50 && self.patience > 0 {
            if current.count <= most {
                if (current.draft.locks(), self.band.distance(current.count))
                    < (best.draft.locks(), self.band.distance(best.count))
                {
                    (best, changes) = (current, 0);
                }
                if current.draft.locks() <= shape.max_locked && current.count >= self.band.least {
                    return Ok(Outcome::Level(current.draft));
                }
                if let Some(unlocked) = self.with_a_lock_less(current.draft)? {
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
                self.band.distance(counted.count) <= self.band.distance(current.count)
            };
            current = counted.filter(is_no_worse).unwrap_or(current);
        }
        Ok(Outcome::Stuck(best))
    }

    /// Takes away added locks that the level can do without, until only `kept` are left.
    pub fn shed_locks(&mut self, mut draft: Draft, kept: usize) -> Result<Draft, Spent> {
        for slot in self.shuffled(draft.locked & !self.shape.fixed) {
            let unlocked = Draft {
                locked: draft.locked ^ 1 << slot,
                ..draft
            };
            if draft.locks() > kept
                && self
                    .count(unlocked, self.limit())?
                    .is_some_and(|counted| self.band.distance(counted.count) == 0)
            {
                draft = unlocked;
            }
        }
        Ok(draft)
    }

    /// Counting this far shows whether a draft has too few solutions, enough, or too many.
    fn limit(&self) -> u64 {
        self.band.most.map_or(self.band.least, |most| most + 1)
    }

    /// Without a lock that lets in few enough solutions, or else the one that lets in the fewest.
    fn with_a_lock_less(&mut self, draft: Draft) -> Result<Option<Counted>, Spent> {
        let mut best: Option<Counted> = None;
        for slot in self.shuffled(draft.locked & !self.shape.fixed) {
            let ceiling = self.limit()
                * if self.band.most.is_some() {
                    MOST_EXCESS
                } else {
                    1
                };
            let limit = best.map_or(ceiling, |best| best.count);
            let Some(counted) = self.count(
                Draft {
                    locked: draft.locked ^ 1 << slot,
                    ..draft
                },
                limit,
            )?
            else {
                continue;
            };
            if self.band.most.is_none_or(|most| counted.count <= most) {
                return Ok(Some(counted));
            }
            best = best
                .filter(|best| best.count <= counted.count)
                .or(Some(counted));
        }
        Ok(best)
    }

    fn changed(
        &mut self,
        Counted {
            draft,
            count,
            doubtful,
        }: Counted,
    ) -> Option<Draft> {
        let (shape, has_rivals) = (self.shape, self.band.most.is_some_and(|most| count > most));
        let (movable, added) = (shape.all & !shape.fixed, draft.locked & !shape.fixed);
        let aim = random_bit(
            if has_rivals && doubtful != 0 {
                doubtful
            } else {
                movable
            },
            self.random,
        );
        if has_rivals && self.random.random_bool(LOCK_MOVES) {
            if draft.locks() < shape.max_locked {
                return Some(Draft {
                    locked: draft.locked | 1 << aim,
                    ..draft
                });
            } else if added != 0 {
                return Some(Draft {
                    locked: draft.locked ^ 1 << aim ^ 1 << random_bit(added, self.random),
                    ..draft
                });
            }
        }
        let mut patch = 1 << aim;
        for _ in 0..self.random.random_range(0..LARGEST_PATCH) {
            let border = bits(patch).fold(0, |border, slot| border | shape.neighbours[slot])
                & movable
                & !patch;
            let far = movable & !patch;
            let from = if border == 0 || self.random.random_bool(FAR_SLOTS) {
                far
            } else {
                border
            };
            patch |= if from == 0 {
                0
            } else {
                1 << random_bit(from, self.random)
            };
        }
        self.planter(PATCH_PATIENCE).plant(draft, patch, 1 << aim)
    }

    /// `None` if it is too hard to count.
    fn count(&mut self, draft: Draft, limit: u64) -> Result<Option<Counted>, Spent> {
        self.budget.poll()?;
        let (table, patience) = (
            draft.table(self.shape, self.hand),
            self.patience.min(COUNT_PATIENCE + 8 * limit as usize),
        );
        let mut search = Search::new(&table, limit, patience, self.budget);
        let end = search.run();
        self.patience = self.patience.saturating_sub(1 + patience - search.patience);
        Ok(Count::settled(search.count, end)?.map(|count| Counted {
            draft,
            count: count.found,
            doubtful: search.doubtful,
        }))
    }

    fn planter(&mut self, patience: usize) -> Planter<'_> {
        let thrift = if self.band.most.is_some_and(|most| most < 16) {
            THRIFT
        } else {
            0.0
        };
        Planter {
            shape: self.shape,
            hand: self.hand,
            random: self.random,
            thrift,
            patience,
        }
    }

    fn shuffled(&mut self, slots: u64) -> Vec<usize> {
        let mut slots: Vec<usize> = bits(slots).collect();
        slots.shuffle(self.random);
        slots
    }
}
