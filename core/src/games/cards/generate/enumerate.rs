//! When the wishes allow few levels, all of them are counted. That finds the rare ones, and
//! proves what cannot be had.

use std::collections::HashSet;

use super::candidate::{Candidate, Shape};
use super::census::Census;
use super::conflicts::no_layout;
use super::pool::{LARGEST_SAMPLE, Sample};
use super::wishes::Wishes;
use crate::budget::{Budget, Spent};
use crate::games::bits::{bits, wide_bits};
use crate::games::exact::{Count, Stop};
use crate::games::wording::counted;
use crate::hash::mix;
use crate::production::Blame;

/// With more possible levels than this, listing them would be slower than searching.
const MOST_LEVELS: f64 = 60_000.0;

pub struct Enumeration {
    /// The distinct levels that meet the wishes, each with the index of its layout, in the order
    /// in which to give them.
    pub levels: Vec<(usize, Candidate)>,
    /// The wish to blame if there is none, unless no level has a solution at all.
    unmet_wish: Option<Blame>,
}

impl Enumeration {
    /// Whether there are few enough ways to choose the locks, their cards and the free cards.
    pub fn is_small_enough(wishes: &Wishes) -> bool {
        let pool = &wishes.pool;
        let levels_on = |layout| {
            let shape = wishes.shape(layout);
            let slots = shape.cells.len();
            let card_sets = binomial(pool.cards.len() - pool.required, slots - pool.required);
            // Choose the slots to lock, as many cards, and the order of those cards.
            let lockings = |locks| binomial(slots - pool.locks, locks).powi(2) * factorial(locks);
            let added_locks = 0..=shape.max_locked - pool.locks;
            card_sets * added_locks.map(lockings).sum::<f64>()
        };
        pool.cards.len() <= LARGEST_SAMPLE
            && wishes.layouts.iter().map(levels_on).sum::<f64>() <= MOST_LEVELS
    }

    /// `None` if counting takes too long.
    pub fn new(
        wishes: &Wishes,
        sample: &Sample,
        seed: u64,
        budget: &Budget,
    ) -> Result<Option<Self>, Spent> {
        let plan = &wishes.plan;
        let mut census = Census::new(plan, sample, budget);
        let mut seen = HashSet::new();
        let mut kept = HashSet::new();
        let mut ranked = Vec::new();
        for (index, layout) in wishes.layouts.iter().enumerate() {
            let shape = wishes.shape(layout);
            let end = each_level(&shape, sample, &mut |candidate| {
                budget.poll()?;
                // A mirror image has as many solutions, but a player goes about it differently.
                let is_new = seen.insert(candidate.fingerprint(&shape, &sample.hashes));
                if !(is_new || plan.rates.is_some()) || !census.admits(&shape, candidate)? {
                    return Ok(());
                }
                let fingerprint = candidate.fingerprint(&shape, &sample.rule_hashes);
                if kept.insert(fingerprint) {
                    // Levels with one open slot come last, and those that add few locks to a
                    // given layout first. The seed shuffles the rest.
                    let is_trivial = candidate.locks() + 1 == shape.cells.len();
                    let locks = if plan.has_layout() {
                        candidate.locks()
                    } else {
                        0
                    };
                    let rank = (is_trivial, locks, mix(seed, fingerprint));
                    ranked.push((rank, (index, candidate)));
                }
                Ok(())
            });
            if Count::settled(0, end)?.is_none() {
                return Ok(None);
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        Ok(Some(Self {
            levels: ranked.into_iter().map(|(_, level)| level).collect(),
            unmet_wish: census.unmet_wish(),
        }))
    }

    /// Why there is no level after the last.
    pub fn blame(&self, wishes: &Wishes) -> Blame {
        if self.levels.is_empty() {
            let unsolvable = || no_layout(wishes, &wishes.shape(&wishes.layouts[0]), "exists");
            return self.unmet_wish.clone().unwrap_or_else(unsolvable);
        }
        let levels = counted(self.levels.len(), "distinct level");
        let detail = format!(
            "the other wishes allow only {levels}; lower count, or allow more cards or locks"
        );
        Blame::new("count", detail)
    }
}

fn binomial(from: usize, taken: usize) -> f64 {
    let factor = |index: usize| from.saturating_sub(index) as f64 / (index + 1) as f64;
    (0..taken).map(factor).product()
}

fn factorial(number: usize) -> f64 {
    (1..=number).map(|factor| factor as f64).product()
}

type Visit<'a> = dyn FnMut(Candidate) -> Result<(), Stop> + 'a;

fn each_level(shape: &Shape, sample: &Sample, visit: &mut Visit) -> Result<(), Stop> {
    let blank = shape.blank();
    let fixed_cards = blank.cards_on(shape.fixed);
    let optional = sample.all & !sample.required;
    let wanted = shape.cells.len() - sample.required.count_ones() as usize;
    each_subset(optional, wanted, sample.required, &mut |cards| {
        each_locking(shape, blank, shape.movable(), cards & !fixed_cards, visit)
    })
}

/// Visits `chosen` with every `wanted` more of `from`.
fn each_subset(
    from: u128,
    wanted: usize,
    chosen: u128,
    visit: &mut dyn FnMut(u128) -> Result<(), Stop>,
) -> Result<(), Stop> {
    if wanted == 0 {
        return visit(chosen);
    }
    for last in wide_bits(from).skip(wanted - 1) {
        let earlier = from & ((1 << last) - 1);
        each_subset(earlier, wanted - 1, chosen | 1 << last, visit)?;
    }
    Ok(())
}

/// Visits `candidate` with the cards `free`, and with every way to lock some of them on `slots`.
fn each_locking(
    shape: &Shape,
    mut candidate: Candidate,
    slots: u64,
    free: u128,
    visit: &mut Visit,
) -> Result<(), Stop> {
    for (slot, card) in bits(shape.all & !candidate.locked).zip(wide_bits(free)) {
        candidate.cards[slot] = card as u8;
    }
    visit(candidate)?;
    if candidate.locks() >= shape.max_locked {
        return Ok(());
    }
    for slot in bits(slots) {
        let earlier = slots & ((1 << slot) - 1);
        for card in wide_bits(free) {
            let mut locked = candidate.with_locks_toggled(1 << slot);
            locked.cards[slot] = card as u8;
            each_locking(shape, locked, earlier, free & !(1 << card), visit)?;
        }
    }
    Ok(())
}
