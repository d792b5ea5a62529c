//! Makes levels whose number of solutions is proved.

mod census;
mod deck;
mod draft;
mod plant;
mod pool;
mod refine;
mod request;
mod size;
#[cfg(test)]
mod tests;
mod wishes;

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::census::Census;
use self::draft::{Draft, Shape};
use self::pool::{Hand, Pool};
use self::refine::{Counted, Outcome, Refiner};
pub use self::request::GenerateRequest;
pub use self::size::LevelSize;
use super::board::{Layout, Level, Slot};
use super::solve::{Deal, Search, effort};
use super::{Card, Rule, rules};
use crate::budget::{Budget, Spent};
use crate::games::Difficulty;
use crate::games::bits::bits;
use crate::games::difficulty::Band;
use crate::games::exact::Count;
use crate::games::wording::counted;
use crate::production::{Attempt, Blame, Item, Order, Producer, Random, Task};

/// Positions for one attempt, and again for its proof. So `/cards/solve` counts any level in good time.
const PATIENCE: usize = 2_000_000;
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

/// Where the cards come from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Cards,
    Deck,
    BuiltIn,
}

/// Validated wishes. It is a [`Producer`] of [`GeneratedLevel`]s.
pub struct Generator {
    order: Order,
    rule: Rule,
    band: Band,
    max_locked: Option<usize>,
    pool: Pool,
    source: Source,
    has_layout: bool,
    /// One for each size that is allowed.
    layouts: Vec<Layout>,
    conflict: Option<Blame>,
    /// By seed, where one could be finished.
    censuses: Mutex<HashMap<u64, Option<Arc<Census>>>>,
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
        let hand = &self.pool.draw(random);
        if let Some(census) = self.census(hand, task.seed, budget)? {
            return match census.levels.get(task.number as usize) {
                Some(&(layout, draft)) => self.prove(
                    &Shape::new(&self.layouts[layout], self.max_locked),
                    hand,
                    draft,
                    random,
                    budget,
                ),
                None => Ok(Attempt::Infeasible(census.blame(self))),
            };
        }
        let layout = self
            .layouts
            .choose_weighted(random, |layout| layout.slots().count().pow(2));
        let shape = &Shape::new(
            layout.expect("without a conflict there is a layout"),
            self.max_locked,
        );
        let kept_locks = match shape.cells.len() {
            _ if self.has_layout => 0,
            slots @ ..=SMALL_LEVEL => random
                .random_range(0..=shape.usual_locks)
                .min(slots.saturating_sub(2)),
            _ => shape.usual_locks,
        };
        let mut refiner = Refiner {
            shape,
            hand,
            band: self.band,
            random,
            budget,
            patience: PATIENCE,
        };
        let draft = match refiner.run()? {
            Outcome::Level(draft) => refiner.shed_locks(draft, kept_locks)?,
            Outcome::Stuck(nearest) => return Ok(self.near_miss(shape, nearest)),
            Outcome::Unplanted => {
                return Ok(Attempt::Missed(
                    u64::MAX,
                    wishes::no_layout(self, shape, "was found"),
                ));
            }
        };
        self.prove(shape, hand, draft, random, budget)
    }
}

impl Generator {
    fn census(
        &self,
        hand: &Hand,
        seed: u64,
        budget: &Budget,
    ) -> Result<Option<Arc<Census>>, Spent> {
        let mut by_seed = self.censuses.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match by_seed.entry(seed) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) if Census::is_small_enough(self) => place
                .insert(Census::take(self, hand, seed, budget)?.map(Arc::new))
                .clone(),
            Entry::Vacant(place) => place.insert(None).clone(),
        })
    }

    fn near_miss(&self, shape: &Shape, Counted { draft, count, .. }: Counted) -> Attempt {
        let (band, locks) = (self.band, draft.locks());
        if locks > shape.max_locked {
            let detail = format!(
                "with max_locked {}, no level with {band} was found; the nearest had {} locked",
                shape.max_locked, locks
            );
            return Attempt::Missed(
                (locks - shape.max_locked) as u64,
                Blame::new("max_locked", detail),
            );
        }
        let detail = format!(
            "no level with {band} was found; the nearest had {}",
            counted(count as usize, "solution")
        );
        Attempt::Missed(band.distance(count), Blame::new(band.field, detail))
    }

    /// Counts the level afresh from its cards, as a solve would, and labels it by that alone.
    fn prove(
        &self,
        shape: &Shape,
        hand: &Hand,
        draft: Draft,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Attempt, Spent> {
        let card = |slot: usize| self.pool.cards[hand.cards[draft.card(slot)]].clone();
        let (mut layout, mut free_cards) = (
            shape.layout.clone(),
            Vec::from_iter(bits(shape.all & !draft.locked).map(card)),
        );
        bits(draft.locked).for_each(|slot| layout[shape.cells[slot]] = Slot::Card(card(slot)));
        free_cards.shuffle(random);
        let level = Level {
            rule: self.rule.clone(),
            free_cards,
            layout,
        };
        let deal = Deal::new(&level);
        let mut search = Search::new(&deal.table, self.band.count_limit(), PATIENCE, budget);
        let end = search.run();
        let count =
            Count::settled(search.count, end)?.filter(|count| self.band.distance(count.found) == 0);
        let (Some(count), Some(placement)) = (count, search.first) else {
            let detail = "the levels that were found are too hard to count; raise max_locked, or make them smaller";
            return Ok(Attempt::Missed(
                u64::MAX - 1,
                Blame::new("max_locked", detail),
            ));
        };
        let (solution, effort) = (deal.filled(&placement), effort(&deal.table, budget)?);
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
        Ok(Attempt::Made(Item::new(
            &made,
            draft.fingerprint(shape, &hand.looks),
        )))
    }
}
