//! Shelter for cards that match nothing. Two locked neighbours are not compared, so such a card can
//! still lie locked among locks.

use std::collections::HashSet;

use rand::seq::SliceRandom;

use super::candidate::Shape;
use super::pool::Pool;
use crate::games::bits::{bits, set_where};
use crate::production::Random;

/// Sets of slots that a search may try.
const NODE_LIMIT: usize = 20_000;

pub enum Shelter {
    /// With these slots locked as well, every such card has a place.
    Locks(u64),
    /// It is proved that the spare locks are too few.
    Impossible,
    NotFound,
}

/// The locks, up to `spare_locks`, that a level of this shape must have beyond its layout's.
pub fn shelter(pool: &Pool, shape: &Shape, spare_locks: usize, random: &mut Random) -> Shelter {
    let loners = loners(pool, shape);
    let mut slots = Vec::new();
    if loners > 0 {
        slots.extend(bits(shape.movable()));
        slots.shuffle(random);
    }
    let mut search = ShelterSearch {
        shape,
        spare_locks: spare_locks as u32,
        nodes_left: NODE_LIMIT,
    };
    match search.extend(unfillable_slots(pool, shape), &slots, loners) {
        Some(locks) => Shelter::Locks(locks),
        None if search.nodes_left > 0 => Shelter::Impossible,
        None => Shelter::NotFound,
    }
}

/// The open slots where no card matches all the locks beside them.
pub fn unfillable_slots(pool: &Pool, shape: &Shape) -> u64 {
    let locks: Vec<(usize, HashSet<usize>)> = bits(shape.fixed)
        .enumerate()
        .map(|(card, slot)| (slot, pool.matching(card)))
        .collect();
    let fits = |card: usize, slot: usize| {
        let is_beside = |lock: usize| shape.neighbours[slot] >> lock & 1 != 0;
        locks
            .iter()
            .all(|(lock, matching)| !is_beside(*lock) || matching.contains(&card))
    };
    let can_fill = |slot: usize| (pool.locks..pool.cards.len()).any(|card| fits(card, slot));
    shape.movable() & !set_where(shape.cells.len(), can_fill)
}

/// How many cards that match nothing must go into open slots: those that every level holds, or
/// more if the others are too few.
fn loners(pool: &Pool, shape: &Shape) -> usize {
    let required = (pool.locks..pool.required).filter(|&card| pool.matches_nothing(card));
    let others = (pool.locks..pool.cards.len()).filter(|&card| !pool.matches_nothing(card));
    let open = shape.movable().count_ones() as usize;
    required.count().max(open - others.take(open).count())
}

/// Backtracking over sets of slots, those that cost the fewest new locks first.
struct ShelterSearch<'a> {
    shape: &'a Shape<'a>,
    spare_locks: u32,
    nodes_left: usize,
}

impl ShelterSearch<'_> {
    /// `locks`, with those that shelter `wanted` of `slots`.
    fn extend(&mut self, locks: u64, slots: &[usize], wanted: usize) -> Option<u64> {
        if wanted == 0 {
            return (locks.count_ones() <= self.spare_locks).then_some(locks);
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let shape = self.shape;
        let cost = |slot: &usize| (locks | locks_around(shape, *slot)).count_ones();
        let mut affordable = slots.to_vec();
        affordable.retain(|slot| cost(slot) <= self.spare_locks);
        affordable.sort_by_key(cost);
        let choices = (affordable.len() + 1).saturating_sub(wanted);
        (0..choices).find_map(|index| {
            let grown = locks | locks_around(shape, affordable[index]);
            self.extend(grown, &affordable[index + 1..], wanted - 1)
        })
    }
}

/// The slots to lock so that the card in `slot` is compared with none.
fn locks_around(shape: &Shape, slot: usize) -> u64 {
    match shape.neighbours[slot] {
        0 => 0,
        neighbours => (neighbours | 1 << slot) & !shape.fixed,
    }
}
