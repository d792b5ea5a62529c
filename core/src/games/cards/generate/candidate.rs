//! A level in the making.

use super::pool::Sample;
use crate::games::Cell;
use crate::games::bits::{bits, set_where};
use crate::games::cards::board::{Layout, MOST_SLOTS, Slot};
use crate::games::cards::solve::{Constraints, Sets, neighbours, sets};
use crate::hash::{canonical_hash, mix};

/// A layout's slots, numbered in row order.
pub struct Shape<'a> {
    pub layout: &'a Layout,
    pub cells: Vec<Cell>,
    pub neighbours: Sets,
    pub all: u64,
    /// The layout's own locks.
    pub fixed: u64,
    /// Other slots that stay locked, to shelter a card. They have no locked neighbours in
    /// `neighbours`, since those are not compared.
    pinned: u64,
    /// It leaves at least one slot open.
    pub max_locked: usize,
    /// What `max_locked` is by default.
    pub usual_locks: usize,
}

impl<'a> Shape<'a> {
    pub fn new(layout: &'a Layout, max_locked: Option<usize>) -> Self {
        let cells: Vec<Cell> = layout.slots().collect();
        let fixed = set_where(cells.len(), |slot| layout[cells[slot]] != Slot::Open);
        let usual_locks = (cells.len() / 4).max(2).max(fixed.count_ones() as usize);
        let max_locked = max_locked.unwrap_or(usual_locks).min(cells.len() - 1);
        Self {
            layout,
            neighbours: neighbours(&cells),
            all: set_where(cells.len(), |_| true),
            fixed,
            pinned: 0,
            max_locked,
            usual_locks,
            cells,
        }
    }

    /// The slots whose cards the generator chooses.
    pub fn movable(&self) -> u64 {
        self.all & !self.fixed
    }

    /// The locks that may be added to the layout's.
    pub fn spare_locks(&self) -> usize {
        self.max_locked - self.fixed.count_ones() as usize
    }

    /// The candidate's locks that may be taken away.
    pub fn removable(&self, candidate: Candidate) -> u64 {
        candidate.locked & !self.fixed & !self.pinned
    }

    /// With `slots` locked for good.
    pub fn pinning(mut self, slots: u64) -> Self {
        self.pinned = slots;
        let locked = self.fixed | slots;
        for slot in bits(locked) {
            self.neighbours[slot] &= !locked;
        }
        self
    }

    /// With only the layout's own locks, whose cards are the first in any sample.
    pub fn blank(&self) -> Candidate {
        let mut cards = [0; MOST_SLOTS];
        for (slot, card) in bits(self.fixed).zip(0..) {
            cards[slot] = card;
        }
        Candidate {
            cards,
            locked: self.fixed,
        }
    }
}

/// A card of the sample on each slot. Those that are not locked are the free cards.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub cards: [u8; MOST_SLOTS],
    pub locked: u64,
}

impl Candidate {
    pub fn card(&self, slot: usize) -> usize {
        self.cards[slot].into()
    }

    pub fn cards_on(&self, slots: u64) -> u128 {
        bits(slots).fold(0, |cards, slot| cards | 1 << self.cards[slot])
    }

    pub fn locks(&self) -> usize {
        self.locked.count_ones() as usize
    }

    /// With the locks on `slots` taken away, or put on where there were none.
    pub fn with_locks_toggled(self, slots: u64) -> Self {
        Self {
            locked: self.locked ^ slots,
            ..self
        }
    }

    pub fn constraints(&self, shape: &Shape, sample: &Sample) -> Constraints {
        let hash = |slot: usize| sample.hashes[self.card(slot)];
        Constraints {
            open: shape.all & !self.locked,
            neighbours: shape.neighbours,
            matches: self.matches(shape, &sample.matches),
            copies: sets(shape.cells.len(), |one, other| hash(one) == hash(other)),
        }
    }

    /// For each slot, those whose cards match its own, given the `matches` within the sample.
    pub fn matches(&self, shape: &Shape, matches: &[u128]) -> Sets {
        sets(shape.cells.len(), |one, other| {
            matches[self.card(one)] >> self.cards[other] & 1 != 0
        })
    }

    /// The same for a level's mirror images and turns, and for any order of its free cards.
    /// `hashes` tell the sample's cards apart.
    pub fn fingerprint(&self, shape: &Shape, hashes: &[u64]) -> u64 {
        let hash = |slot: usize| hashes[self.card(slot)];
        let mut slots = Vec::with_capacity(shape.cells.len());
        let mut free_cards = 0u64;
        for (slot, cell) in shape.cells.iter().enumerate() {
            if self.locked >> slot & 1 != 0 {
                slots.push((cell.row, cell.column, hash(slot)));
            } else {
                slots.push((cell.row, cell.column, 0));
                free_cards = free_cards.wrapping_add(hash(slot));
            }
        }
        mix(canonical_hash(&slots), free_cards)
    }
}
