//! When the wishes allow few levels, all of them are counted. That finds the rare ones, and
//! proves what cannot be had.

use std::collections::{BTreeSet, HashSet};

use super::draft::{Draft, Shape};
use super::pool::{Hand, LARGEST_HAND};
use super::{Generator, wishes};
use crate::budget::{Budget, Spent};
use crate::games::Difficulty;
use crate::games::bits::{bits, wide_bits};
use crate::games::cards::solve::Search;
use crate::games::exact::{Count, Stop};
use crate::games::hash::mix;
use crate::games::wording::{counted, listed};
use crate::production::Blame;

const MOST_CANDIDATES: f64 = 60_000.0;
/// Positions for counting them all.
const PATIENCE: usize = 1_000_000;

pub struct Census {
    /// The distinct levels that meet the wishes, each with the index of its layout, in the order
    /// in which to give them.
    pub levels: Vec<(usize, Draft)>,
    /// The numbers of solutions that any level has.
    counts: BTreeSet<u64>,
}

impl Census {
    /// Whether there are few enough ways to choose the locks, their cards and the free cards.
    pub fn is_small_enough(generator: &Generator) -> bool {
        let (pool, choices) = (&generator.pool, |from: usize, taken: usize| {
            (0..taken)
                .map(|index| from.saturating_sub(index) as f64 / (index + 1) as f64)
                .product::<f64>()
        });
        let candidates = |layout| {
            let shape = Shape::new(layout, generator.max_locked);
            let slots = shape.cells.len() - pool.locks;
            let hands = choices(
                pool.cards.len() - pool.required,
                shape.cells.len() - pool.required,
            );
            let lockings = |locks| {
                choices(slots, locks).powi(2)
                    * (1..=locks).map(|factor| factor as f64).product::<f64>()
            };
            hands
                * (0..=shape.max_locked - pool.locks)
                    .map(lockings)
                    .sum::<f64>()
        };
        pool.cards.len() <= LARGEST_HAND
            && generator.layouts.iter().map(candidates).sum::<f64>() <= MOST_CANDIDATES
    }

    /// `None` if counting takes too long.
    pub fn take(
        generator: &Generator,
        hand: &Hand,
        seed: u64,
        budget: &Budget,
    ) -> Result<Option<Self>, Spent> {
        let (mut seen, mut counts, mut ranked, mut patience) =
            (HashSet::new(), BTreeSet::new(), Vec::new(), PATIENCE);
        let mut kept = HashSet::new();
        for (index, layout) in generator.layouts.iter().enumerate() {
            let shape = Shape::new(layout, generator.max_locked);
            let end = each_level(&shape, hand, &mut |draft| {
                budget.poll()?;
                if !seen.insert(draft.fingerprint(&shape, &hand.hashes)) {
                    return Ok(());
                }
                let table = draft.table(&shape, hand);
                let mut search =
                    Search::new(&table, generator.band.count_limit(), patience, budget);
                let end = search.run();
                let count = Count::settled(search.count, end)?
                    .ok_or(Stop::Patience)?
                    .found;
                patience = search.patience;
                counts.extend((count > 0).then_some(count));
                let fingerprint = draft.fingerprint(&shape, &hand.looks);
                if generator.band.distance(count) == 0 && kept.insert(fingerprint) {
                    let added_locks = if generator.has_layout {
                        draft.locks()
                    } else {
                        0
                    };
                    ranked.push((
                        (
                            table.open.is_power_of_two(),
                            added_locks,
                            mix(seed, fingerprint),
                        ),
                        (index, draft),
                    ));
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
            counts,
        }))
    }

    /// Why there is no level after the last.
    pub fn blame(&self, generator @ Generator { band, .. }: &Generator) -> Blame {
        let (Some(fewest), Some(&most)) = (self.counts.first(), self.counts.last()) else {
            return wishes::no_layout(
                generator,
                &Shape::new(&generator.layouts[0], generator.max_locked),
                "exists",
            );
        };
        if !self.levels.is_empty() {
            let levels = counted(self.levels.len(), "distinct level");
            return Blame::new(
                "count",
                format!(
                    "the other wishes allow only {levels}; lower count, or allow more cards or locks"
                ),
            );
        }
        let names = listed(
            self.counts
                .iter()
                .map(|&count| Difficulty::of(count))
                .collect::<BTreeSet<_>>(),
        );
        let show = |count: u64| {
            if count == band.count_limit() {
                format!("at least {count}")
            } else {
                count.to_string()
            }
        };
        let range = if *fewest == most {
            show(most)
        } else {
            format!("between {fewest} and {}", show(most))
        };
        let detail = format!(
            "no level of these cards, slots and locks has {band}; those that exist have {range} ({names})"
        );
        Blame::new(band.field, detail)
    }
}

type Visit<'a> = dyn FnMut(Draft) -> Result<(), Stop> + 'a;

fn each_level(shape: &Shape, hand: &Hand, visit: &mut Visit) -> Result<(), Stop> {
    let (blank, wanted) = (
        shape.blank(),
        shape.cells.len() - hand.required.count_ones() as usize,
    );
    let fixed_cards = blank.cards_on(shape.fixed);
    each_subset(
        hand.all & !hand.required,
        wanted,
        hand.required,
        &mut |cards| {
            each_locking(
                shape,
                blank,
                shape.all & !shape.fixed,
                cards & !fixed_cards,
                visit,
            )
        },
    )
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
    let mut candidates = wide_bits(from).skip(wanted - 1);
    candidates.try_for_each(|last| {
        each_subset(
            from & ((1 << last) - 1),
            wanted - 1,
            chosen | 1 << last,
            visit,
        )
    })
}

/// Visits `draft` with the cards `free`, and with every way to lock some of them on `slots`.
fn each_locking(
    shape: &Shape,
    mut draft: Draft,
    slots: u64,
    free: u128,
    visit: &mut Visit,
) -> Result<(), Stop> {
    bits(shape.all & !draft.locked)
        .zip(wide_bits(free))
        .for_each(|(slot, card)| draft.cards[slot] = card as u8);
    visit(draft)?;
    for slot in bits(slots).filter(|_| draft.locks() < shape.max_locked) {
        for card in wide_bits(free) {
            let mut locked = Draft {
                locked: draft.locked | 1 << slot,
                ..draft
            };
            locked.cards[slot] = card as u8;
            each_locking(
                shape,
                locked,
                slots & ((1 << slot) - 1),
                free & !(1 << card),
                visit,
            )?;
        }
    }
    Ok(())
}
