//! A level as sets of bits.
//!
//! Slots are numbered in row order. Every card is dealt to some slot and takes its number, so one
//! word holds a set of slots or of cards. A locked card has its own slot's number.

use crate::games::Cell;
use crate::games::bits::{bits, set_where};
use crate::games::cards::board::{Layout, Level, MOST_SLOTS, Slot, are_neighbours};
use crate::games::cards::card::Card;
use crate::games::cards::rules::is_match;

/// A set for each slot or card.
pub type Sets = [u64; MOST_SLOTS];

/// For each slot, the number of its card.
pub type Placement = [u8; MOST_SLOTS];

/// What a placement must satisfy.
#[derive(Clone)]
pub struct Constraints {
    /// The open slots, and so also the free cards.
    pub open: u64,
    pub neighbours: Sets,
    /// The other cards that each card matches.
    pub matches: Sets,
    /// The cards that are identical to each, itself included.
    pub copies: Sets,
}

/// A placement in the making.
#[derive(Clone, Copy)]
pub struct Position {
    /// For each slot, the cards that may still go there.
    pub options: Sets,
    /// The slots that are still empty.
    pub open: u64,
    /// The cards that are still to be placed.
    pub hand: u64,
}

/// For each of `count` things, the set of those that it is related to.
pub fn sets(count: usize, is_related: impl Fn(usize, usize) -> bool) -> Sets {
    std::array::from_fn(|one| {
        if one < count {
            set_where(count, |other| is_related(one, other))
        } else {
            0
        }
    })
}

pub fn neighbours(cells: &[Cell]) -> Sets {
    sets(cells.len(), |one, other| {
        are_neighbours(cells[one], cells[other])
    })
}

impl Position {
    /// The cards in hand that may go into `slot`.
    #[inline(always)]
    pub fn fitting(&self, slot: usize) -> u64 {
        self.options[slot] & self.hand
    }

    /// The open slot that the fewest cards in hand fit, and the first in row order among equals.
    #[inline(always)]
    pub fn tightest_slot(&self) -> Option<usize> {
        bits(self.open).min_by_key(|&slot| self.fitting(slot).count_ones())
    }

    /// Puts a card down as a player does, who looks no further than the slot's neighbours.
    #[inline(always)]
    pub fn place(&mut self, constraints: &Constraints, slot: usize, card: usize) {
        self.open ^= 1 << slot;
        self.hand ^= 1 << card;
        for neighbour in bits(constraints.neighbours[slot]) {
            self.options[neighbour] &= constraints.matches[card];
        }
    }
}

impl Constraints {
    /// The position before any free card is placed.
    #[inline]
    pub fn start(&self) -> Position {
        let mut options = [0; MOST_SLOTS];
        for slot in bits(self.open) {
            options[slot] = self.options(slot);
        }
        Position {
            options,
            open: self.open,
            hand: self.open,
        }
    }

    /// The same cards and slots under another rule.
    pub fn matching_by(&self, matches: Sets) -> Self {
        Self { matches, ..*self }
    }

    /// The free cards that match the locked ones beside `slot`.
    #[inline]
    pub fn options(&self, slot: usize) -> u64 {
        bits(self.neighbours[slot] & !self.open)
            .fold(self.open, |options, lock| options & self.matches[lock])
    }
}

/// A level with its slots and cards numbered.
pub struct NumberedLevel<'a> {
    pub level: &'a Level,
    pub cells: Vec<Cell>,
    pub cards: Vec<&'a Card>,
    pub constraints: Constraints,
}

impl<'a> NumberedLevel<'a> {
    pub fn new(level: &'a Level) -> Self {
        // The order in which the free cards were listed changes no answer.
        let mut free: Vec<&Card> = level.free_cards.iter().collect();
        free.sort_by_key(|card| card.hash());
        let cells: Vec<Cell> = level.layout.slots().collect();
        let cards: Vec<&Card> = cells
            .iter()
            .filter_map(|&cell| level.layout[cell].card().or_else(|| free.pop()))
            .collect();
        // Matching is symmetric and slow, so each pair is compared once.
        let later = sets(cards.len(), |one, other| {
            one < other && is_match(&level.rule, cards[one], cards[other])
        });
        let constraints = Constraints {
            open: set_where(cells.len(), |slot| level.layout[cells[slot]] == Slot::Open),
            neighbours: neighbours(&cells),
            matches: sets(cards.len(), |one, other| {
                later[one.min(other)] >> one.max(other) & 1 != 0
            }),
            copies: sets(cards.len(), |one, other| cards[one] == cards[other]),
        };
        Self {
            level,
            cells,
            cards,
            constraints,
        }
    }

    pub fn filled(&self, placement: &Placement) -> Layout {
        let mut layout = self.level.layout.clone();
        for slot in bits(self.constraints.open) {
            layout[self.cells[slot]] = Slot::Card(self.cards[usize::from(placement[slot])].clone());
        }
        layout
    }
}
