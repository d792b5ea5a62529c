//! A level in the making.

use super::pool::Hand;
use crate::games::Cell;
use crate::games::bits::{bits, set_where};
use crate::games::cards::board::{Layout, MOST_SLOTS, Slot};
use crate::games::cards::solve::{Sets, Table, neighbours};
use crate::games::hash::{hash_any_way_up, mix};

/// A layout's slots, numbered in row order.
pub struct Shape<'a> {
    pub layout: &'a Layout,
    pub cells: Vec<Cell>,
    pub neighbours: Sets,
    pub all: u64,
    /// The layout's own locks.
    pub fixed: u64,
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
            max_locked,
            usual_locks,
            cells,
        }
    }

    /// With only the layout's own locks, whose cards are the first in any hand.
    pub fn blank(&self) -> Draft {
        let mut cards = [0; MOST_SLOTS];
        bits(self.fixed)
            .zip(0..)
            .for_each(|(slot, card)| cards[slot] = card);
        Draft {
            cards,
            locked: self.fixed,
        }
    }
}

/// A card of the hand on each slot. Those that are not locked are the free cards.
#[derive(Clone, Copy)]
pub struct Draft {
    pub cards: [u8; MOST_SLOTS],
    pub locked: u64,
}

impl Draft {
    pub fn card(&self, slot: usize) -> usize {
        self.cards[slot].into()
    }

    pub fn cards_on(&self, slots: u64) -> u128 {
        bits(slots).fold(0, |cards, slot| cards | 1 << self.cards[slot])
    }

    pub fn locks(&self) -> usize {
        self.locked.count_ones() as usize
    }

    pub fn table(&self, shape: &Shape, hand: &Hand) -> Table {
        let (mut matches, mut copies) = ([0; MOST_SLOTS], [0; MOST_SLOTS]);
        for slot in 0..shape.cells.len() {
            let (matching, hash) = (hand.matches[self.card(slot)], hand.hashes[self.card(slot)]);
            matches[slot] = set_where(shape.cells.len(), |other| {
                matching >> self.cards[other] & 1 != 0
            });
            copies[slot] = set_where(shape.cells.len(), |other| {
                hand.hashes[self.card(other)] == hash
            });
        }
        Table {
            open: shape.all & !self.locked,
            neighbours: shape.neighbours,
            matches,
            copies,
        }
    }

    /// The same for a level's mirror images and turns, and for any order of its free cards. `hashes`
    /// tell the hand's cards apart.
    pub fn fingerprint(&self, shape: &Shape, hashes: &[u64]) -> u64 {
        let hash = |slot: usize| hashes[self.card(slot)];
        let seen = |(slot, cell): (usize, &Cell)| {
            (
                cell.row,
                cell.column,
                hash(slot) * (self.locked >> slot & 1),
            )
        };
        let free = bits(shape.all & !self.locked)
            .map(hash)
            .fold(0, u64::wrapping_add);
        mix(
            hash_any_way_up(&shape.cells.iter().enumerate().map(seen).collect::<Vec<_>>()),
            free,
        )
    }
}
