//! One attempt at a level of one stage, from the wishes to the proof.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::anneal::Annealer;
use super::candidate::{Candidate, Shape};
use super::conflicts::{no_layout, reconcile};
use super::energy::Aim;
use super::enumerate::Enumeration;
use super::miss::Miss;
use super::plan::Plan;
use super::pool::Sample;
use super::proof::{prove, solutions_miss};
use super::refine::{Counted, Outcome, Refiner};
use super::shelter::{Shelter, shelter};
use super::wishes::Wishes;
use crate::budget::{Budget, Spent};
use crate::games::cards::board::Layout;
use crate::games::difficulty::{EASY, SolutionRange};
use crate::games::exact::Count;
use crate::production::{Attempt, Blame, Random, Task};

/// Nodes for refining one level.
const NODE_LIMIT: usize = 2_000_000;
/// Up to this many slots, levels vary in their number of locks, or there would be too few of them.
const SMALL_LEVEL: usize = 12;

pub struct Maker {
    wishes: Wishes,
    pub conflict: Option<Blame>,
    /// By seed, where one could be finished.
    enumerations: Mutex<HashMap<u64, Option<Arc<Enumeration>>>>,
}

impl Maker {
    pub fn new(plan: Plan) -> Self {
        let mut wishes = Wishes::new(plan);
        let conflict = reconcile(&mut wishes).err();
        Self {
            wishes,
            conflict,
            enumerations: Mutex::default(),
        }
    }

    pub fn attempt(&self, task: &Task, budget: &Budget) -> Result<Attempt, Spent> {
        if let Some(blame) = &self.conflict {
            return Ok(Attempt::Infeasible(blame.clone()));
        }
        let random = &mut task.random();
        let wishes = &self.wishes;
        let sample = &wishes.pool.draw(random);
        if let Some(enumeration) = self.enumeration(sample, task.seed, budget)? {
            let index = task.number_in_stage() as usize;
            let Some(&(layout, candidate)) = enumeration.levels.get(index) else {
                return Ok(Attempt::Infeasible(enumeration.blame(wishes)));
            };
            let shape = &wishes.shape(&wishes.layouts[layout]);
            return prove(wishes, shape, sample, candidate, random, budget);
        }

        let shape = &self.random_shape(random);
        let aim = Aim::new(&wishes.plan, task.number_in_stage());
        match self.search(shape, sample, aim, random, budget)? {
            Ok(candidate) => prove(wishes, shape, sample, candidate, random, budget),
            Err(miss) => Ok(miss),
        }
    }

    fn enumeration(
        &self,
        sample: &Sample,
        seed: u64,
        budget: &Budget,
    ) -> Result<Option<Arc<Enumeration>>, Spent> {
        let mut by_seed = self
            .enumerations
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = by_seed.get(&seed) {
            return Ok(known.clone());
        }
        let enumeration = if Enumeration::is_small_enough(&self.wishes) {
            Enumeration::new(&self.wishes, sample, seed, budget)?.map(Arc::new)
        } else {
            None
        };
        by_seed.insert(seed, enumeration.clone());
        Ok(enumeration)
    }

    /// One of the wished sizes, with a shelter for the cards that match nothing.
    fn random_shape(&self, random: &mut Random) -> Shape<'_> {
        // Larger sizes have far more levels, so they are chosen more often.
        let weight = |layout: &Layout| layout.slots().count().pow(2);
        let layout = self.wishes.layouts.choose_weighted(random, weight);
        let layout = layout.expect("without a conflict there is a layout");
        let shape = self.wishes.shape(layout);
        match shelter(&self.wishes.pool, &shape, shape.spare_locks(), random) {
            Shelter::Locks(locks) => shape.pinning(locks),
            Shelter::Impossible | Shelter::NotFound => shape,
        }
    }

    /// The candidate that came nearest to the wishes, or else why none is worth a proof.
    fn search(
        &self,
        shape: &Shape,
        sample: &Sample,
        aim: Aim,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Result<Candidate, Attempt>, Spent> {
        let plan = &self.wishes.plan;
        let kept_locks = match shape.cells.len() {
            _ if plan.has_layout() => 0,
            slots @ ..=SMALL_LEVEL => random
                .random_range(0..=shape.usual_locks)
                .min(slots.saturating_sub(2)),
            _ => shape.usual_locks,
        };
        let mut refiner = Refiner {
            shape,
            sample,
            range: range_to_refine(plan),
            random,
            budget,
            nodes_left: NODE_LIMIT,
        };
        let candidate = match refiner.run()? {
            Outcome::Level(candidate) => refiner.shed_locks(candidate, kept_locks)?,
            Outcome::Stuck(nearest) => return Ok(Err(self.near_miss(shape, nearest))),
            Outcome::Unplanted => {
                let blame = no_layout(&self.wishes, shape, "was found");
                return Ok(Err(Miss::Unplanted.blaming(blame)));
            }
        };
        if !plan.needs_annealing() {
            return Ok(Ok(candidate));
        }
        let annealer = Annealer::new(plan, shape, sample, aim, budget);
        Ok(Ok(annealer.run(candidate, kept_locks, random)?))
    }

    fn near_miss(&self, shape: &Shape, nearest: Counted) -> Attempt {
        let range = self.wishes.plan.range;
        let locks = nearest.candidate.locks();
        if locks <= shape.max_locked {
            let count = Count {
                found: nearest.count,
                is_exact: true,
            };
            return solutions_miss(range, count);
        }
        let detail = format!(
            "with max_locked {}, no level with {range} was found; the nearest had {locks} locked, \
             so raise max_locked to that",
            shape.max_locked
        );
        Miss::Locks(locks - shape.max_locked).blaming(Blame::new("max_locked", detail))
    }
}

/// A narrow range is approached from a level with few solutions, which is quick to count, and then
/// hit by annealing.
fn range_to_refine(plan: &Plan) -> SolutionRange {
    if !plan.is_narrow() {
        return plan.range;
    }
    SolutionRange {
        least: 1,
        most: plan.range.most.min(Some(EASY - 1)),
        ..plan.range
    }
}
