//! One attempt at a level, from the wishes to the proof.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::candidate::{Candidate, Shape};
use super::conflicts::{no_layout, reconcile};
use super::enumerate::Enumeration;
use super::pool::Sample;
use super::refine::{Counted, Outcome, Refiner};
use super::wishes::Wishes;
use crate::budget::{Budget, Spent};
use crate::games::Difficulty;
use crate::games::bits::bits;
use crate::games::cards::board::{Layout, Level, Slot};
use crate::games::cards::card::{Card, Rule};
use crate::games::cards::rules;
use crate::games::cards::solve::{NumberedLevel, Search, effort};
use crate::games::exact::Count;
use crate::games::wording::counted;
use crate::production::{Attempt, Blame, Item, Order, Producer, Random, Task};

/// Nodes for one attempt, and again for its proof. So a solve counts any level in good time.
const NODE_LIMIT: usize = 2_000_000;
/// How far an attempt missed if no cards could be laid out, which is the furthest of all.
const UNPLANTED: u64 = u64::MAX;
/// How far it missed if its level was too hard to count.
const UNCOUNTED: u64 = UNPLANTED - 1;
/// Up to this many slots, levels vary in their number of locks, or there would be too few of them.
const SMALL_LEVEL: usize = 12;

/// A level with its proof. It can be posted to `/cards/solve` as it is.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = CardsLevel)]
#[non_exhaustive]
pub struct GeneratedLevel {
    /// The request's rule.
    pub rule: Rule,
    /// The cards to place, shuffled.
    pub free_cards: Vec<Card>,
    /// The slots, with the locked cards.
    pub level_layout: Layout,
    /// The layout, filled.
    pub solution: Layout,
    /// The number of solutions, proved by counting.
    #[schema(example = 1)]
    pub solution_count: u64,
    /// False if there may be more: counting stops at 16, or at the fewest that were asked for.
    #[schema(example = true)]
    pub count_exact: bool,
    /// By `solution_count`.
    pub difficulty: Difficulty,
    /// The mean number of guesses of a player who makes every forced placement first, up to 5000.
    #[schema(example = 2.5)]
    pub effort: f64,
}

/// Validated wishes. It is a [`Producer`] of [`GeneratedLevel`]s.
pub struct Generator {
    order: Order,
    wishes: Wishes,
    conflict: Option<Blame>,
    /// By seed, where one could be finished.
    enumerations: Mutex<HashMap<u64, Option<Arc<Enumeration>>>>,
}

impl Producer for Generator {
    fn order(&self) -> Order {
        self.order
    }

    fn attempt(&self, task: Task, budget: &Budget) -> Result<Attempt, Spent> {
        if let Some(blame) = &self.conflict {
            return Ok(Attempt::Infeasible(blame.clone()));
        }
        let random = &mut task.random();
        let wishes = &self.wishes;
        let sample = &wishes.pool.draw(random);
        if let Some(enumeration) = self.enumeration(sample, task.seed, budget)? {
            let Some(&(layout, candidate)) = enumeration.levels.get(task.number as usize) else {
                return Ok(Attempt::Infeasible(enumeration.blame(wishes)));
            };
            let shape = &wishes.shape(&wishes.layouts[layout]);
            return self.prove(shape, sample, candidate, random, budget);
        }

        // Larger sizes have far more levels, so they are chosen more often.
        let weight = |layout: &Layout| layout.slots().count().pow(2);
        let layout = wishes.layouts.choose_weighted(random, weight);
        let shape = &wishes.shape(layout.expect("without a conflict there is a layout"));
        let kept_locks = match shape.cells.len() {
            _ if wishes.has_layout => 0,
            slots @ ..=SMALL_LEVEL => random
                .random_range(0..=shape.usual_locks)
                .min(slots.saturating_sub(2)),
            _ => shape.usual_locks,
        };
        let mut refiner = Refiner {
            shape,
            sample,
            range: wishes.range,
            random,
            budget,
            nodes_left: NODE_LIMIT,
        };
        let candidate = match refiner.run()? {
            Outcome::Level(candidate) => refiner.shed_locks(candidate, kept_locks)?,
            Outcome::Stuck(nearest) => return Ok(self.near_miss(shape, nearest)),
            Outcome::Unplanted => {
                let blame = no_layout(wishes, shape, "was found");
                return Ok(Attempt::Missed(UNPLANTED, blame));
            }
        };
        self.prove(shape, sample, candidate, random, budget)
    }
}

impl Generator {
    /// `stock` is the request's cards, its deck, or the built-in one.
    pub(super) fn new(order: Order, mut wishes: Wishes, stock: &[Card]) -> Self {
        let conflict = reconcile(&mut wishes, stock).err();
        Self {
            order,
            wishes,
            conflict,
            enumerations: Mutex::default(),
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

    fn near_miss(
        &self,
        shape: &Shape,
        Counted {
            candidate, count, ..
        }: Counted,
    ) -> Attempt {
        let range = self.wishes.range;
        let locks = candidate.locks();
        if locks > shape.max_locked {
            let detail = format!(
                "with max_locked {}, no level with {range} was found; the nearest had {} locked",
                shape.max_locked, locks
            );
            return Attempt::Missed(
                (locks - shape.max_locked) as u64,
                Blame::new("max_locked", detail),
            );
        }
        let detail = format!(
            "no level with {range} was found; the nearest had {}",
            counted(count as usize, "solution")
        );
        Attempt::Missed(range.distance(count), Blame::new(range.field, detail))
    }

    /// Counts the level afresh from its cards, as a solve would, and labels it by that alone.
    fn prove(
        &self,
        shape: &Shape,
        sample: &Sample,
        candidate: Candidate,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Attempt, Spent> {
        let Wishes {
            rule, range, pool, ..
        } = &self.wishes;
        let card = |slot: usize| pool.cards[sample.cards[candidate.card(slot)]].clone();
        let mut layout = shape.layout.clone();
        let mut free_cards = Vec::from_iter(bits(shape.all & !candidate.locked).map(card));
        for slot in bits(candidate.locked) {
            layout[shape.cells[slot]] = Slot::Card(card(slot));
        }
        free_cards.shuffle(random);
        let level = Level {
            rule: rule.clone(),
            free_cards,
            layout,
        };
        let numbered = NumberedLevel::new(&level);
        let mut search = Search::new(
            &numbered.constraints,
            range.count_limit(),
            NODE_LIMIT,
            budget,
        );
        let end = search.run();
        let count = Count::settled(search.count, end)?;
        let count = count.filter(|count| range.distance(count.found) == 0);
        let (Some(count), Some(placement)) = (count, search.first) else {
            let detail = "the levels that were found are too hard to count; raise max_locked, or \
                make them smaller";
            return Ok(Attempt::Missed(UNCOUNTED, Blame::new("max_locked", detail)));
        };
        let solution = numbered.filled(&placement);
        let effort = effort(&numbered.constraints, budget)?;
        assert!(
            rules::is_solution(&level, &solution),
            "a solution keeps the rules"
        );
        let made = GeneratedLevel {
            rule: level.rule.clone(),
            free_cards: level.free_cards.clone(),
            level_layout: level.layout.clone(),
            solution,
            solution_count: count.found,
            count_exact: count.is_exact,
            difficulty: Difficulty::of(count.found),
            effort,
        };
        let fingerprint = candidate.fingerprint(shape, &sample.rule_hashes);
        Ok(Attempt::Made(Item::new(&made, fingerprint)))
    }
}
