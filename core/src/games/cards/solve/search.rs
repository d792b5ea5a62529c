//! Counting by constraint propagation.
//!
//! Each open slot has a set of options. A slot keeps only the cards that match some option of each
//! neighbour, a slot with one option takes it, and so does the only slot that a card can go to.
//!
//! Twins are free cards that match all the same cards. They are searched as one kind, and each
//! placement that is found counts for all the ways to swap them.

use super::table::{Placement, Sets, Table};
use crate::budget::{Budget, Meter};
use crate::games::bits::bits;
use crate::games::cards::board::MOST_SLOTS;
use crate::games::exact::Stop;

/// A position costs about as much as this many of the other games', for polling the budget.
const POSITION_WEIGHT: usize = 4;
/// Positions before the first restart.
const FIRST_RUN: usize = 2000;

#[derive(Clone, Copy)]
struct Position {
    /// For a slot that is filled, its card alone.
    options: Sets,
    open: u64,
    hand: u64,
}

pub struct Search<'a> {
    table: &'a Table,
    meter: Meter<'a>,
    twins: Sets,
    /// For each four cards in turn and each subset of them, the cards that match one of the subset.
    matches_by_nibble: [[u64; 16]; MOST_SLOTS / 4],
    /// How often each slot ran out of options. The search turns to the worst first.
    failures: [u32; MOST_SLOTS],
    /// The solutions that each placement stands for.
    swaps: u64,
    limit: u64,
    /// Positions that may still be visited.
    pub patience: usize,
    /// The patience at which to start over, if there is no solution by then.
    restart_at: usize,
    pub count: u64,
    pub first: Option<Placement>,
    /// Slots whose own card is somewhere else in a solution that was found.
    pub doubtful: u64,
}

impl<'a> Search<'a> {
    pub fn new(table: &'a Table, limit: u64, patience: usize, budget: &'a Budget) -> Self {
        let twins = twins(table);
        let mut matches_by_nibble = [[0; 16]; MOST_SLOTS / 4];
        for (unions, matches) in matches_by_nibble.iter_mut().zip(table.matches.chunks(4)) {
            for subset in 1..16usize {
                unions[subset] =
                    unions[subset & (subset - 1)] | matches[subset.trailing_zeros() as usize];
            }
        }
        let doubtful = bits(table.open).fold(0, |doubtful, card| {
            doubtful | twins[card] & !table.copies[card]
        });
        Self {
            table,
            meter: Meter::new(budget),
            matches_by_nibble,
            failures: [0; MOST_SLOTS],
            swaps: swaps(table, &twins),
            twins,
            limit,
            patience,
            restart_at: 0,
            count: 0,
            first: None,
            doubtful,
        }
    }

    /// Until it has a solution, it starts over after ever longer runs, with what it has learned of
    /// the failing slots.
    pub fn run(&mut self) -> Result<(), Stop> {
        let Table { open, .. } = *self.table;
        let mut start = Position {
            options: [0; MOST_SLOTS],
            open,
            hand: open,
        };
        bits(open).for_each(|slot| start.options[slot] = self.table.options(slot));
        let mut length = FIRST_RUN;
        loop {
            self.restart_at = self.patience.saturating_sub(length);
            match self.explore(start, open) {
                Err(Stop::Patience) if self.patience > 0 => length = length.saturating_mul(2),
                end => return end,
            }
        }
    }

    /// Tries one card in the tightest slot, then rules that card out there, and so on.
    fn explore(&mut self, mut position: Position, mut changed: u64) -> Result<(), Stop> {
        loop {
            self.meter.tick(POSITION_WEIGHT)?;
            if self.patience <= self.restart_at {
                return Err(Stop::Patience);
            }
            self.patience -= 1;
            if let Err(slots) = self.propagate(&mut position, changed) {
                bits(slots)
                    .for_each(|slot| self.failures[slot] = self.failures[slot].saturating_add(1));
                return Ok(());
            }
            let looseness = |slot: usize| {
                let pressure = u64::from(self.failures[slot]) + 4;
                (u64::from(position.options[slot].count_ones()) << 40) / pressure
            };
            let Some(slot) = bits(position.open).min_by_key(|&slot| looseness(slot)) else {
                return self.record(&position);
            };
            // A generator deals a solution, and its rivals are mostly close to it.
            let options = position.options[slot];
            let card = if options >> slot & 1 != 0 {
                slot
            } else {
                options.trailing_zeros() as usize
            };
            let mut tried = position;
            tried.options[slot] &= self.twins[card];
            self.explore(tried, 1 << slot)?;
            position.options[slot] &= !self.twins[card];
            changed = 1 << slot;
        }
    }

    /// Draws every consequence of the options that `changed`. Fails with the slots to blame.
    #[inline(always)]
    fn propagate(&self, position: &mut Position, mut changed: u64) -> Result<(), u64> {
        loop {
            while changed != 0 {
                let slot = changed.trailing_zeros() as usize;
                changed &= changed - 1;
                changed |= self.narrow_neighbours(position, slot)?;
            }
            let (mut once, mut twice, hand) = (0, 0, position.hand);
            for slot in bits(position.open) {
                let options = position.options[slot] & position.hand;
                if options == 0 {
                    return Err(1 << slot);
                }
                changed |= u64::from(options != position.options[slot]) << slot;
                position.options[slot] = options;
                let card = options.trailing_zeros() as usize;
                if options & !self.twins[card] == 0 {
                    position.options[slot] = 1 << card;
                    position.open ^= 1 << slot;
                    position.hand ^= 1 << card;
                    changed = changed & !(1 << slot) | self.narrow_neighbours(position, slot)?;
                }
                (once, twice) = (once | options, twice | once & options);
            }
            if changed != 0 || hand != position.hand {
                continue;
            }
            if once != hand {
                return Err(0);
            }
            for slot in bits(position.open) {
                match position.options[slot] & !twice {
                    0 => {}
                    card if card.is_power_of_two() => {
                        (position.options[slot], changed) = (card, changed | 1 << slot)
                    }
                    _ => return Err(1 << slot),
                }
            }
            if changed == 0 {
                return Ok(());
            }
        }
    }

    /// Returns the neighbours that lost an option.
    #[inline(always)]
    fn narrow_neighbours(&self, position: &mut Position, slot: usize) -> Result<u64, u64> {
        let (neighbours, options) = (
            self.table.neighbours[slot] & position.open,
            position.options[slot],
        );
        if neighbours == 0 {
            return Ok(0);
        }
        let nibbles = (64 - options.leading_zeros() as usize).div_ceil(4);
        let matching = match options.is_power_of_two() {
            true => self.table.matches[options.trailing_zeros() as usize],
            false => (0..nibbles).fold(0, |all, at| {
                all | self.matches_by_nibble[at][(options >> (4 * at)) as usize & 15]
            }),
        };
        let mut narrowed = 0;
        for neighbour in bits(neighbours) {
            narrowed |= u64::from(position.options[neighbour] & !matching != 0) << neighbour;
            position.options[neighbour] &= matching;
            if position.options[neighbour] == 0 {
                return Err(1 << slot | 1 << neighbour);
            }
        }
        Ok(narrowed)
    }

    fn record(&mut self, position: &Position) -> Result<(), Stop> {
        self.first
            .get_or_insert_with(|| position.options.map(|card| card.trailing_zeros() as u8));
        for slot in bits(self.table.open) {
            self.doubtful |= u64::from(position.options[slot] & self.twins[slot] == 0) << slot;
        }
        (self.count, self.restart_at) = (self.count.saturating_add(self.swaps).min(self.limit), 0);
        if self.count == self.limit {
            Err(Stop::Limit)
        } else {
            Ok(())
        }
    }
}

/// For each free card its twins, itself included. Only locks that touch an open slot tell cards apart.
fn twins(table: &Table) -> Sets {
    let compared = bits(table.open).fold(table.open, |compared, slot| {
        compared | table.neighbours[slot]
    });
    let mut twins = [0; MOST_SLOTS];
    for one in bits(table.open) {
        for other in bits(table.open) {
            let difference =
                (table.matches[one] ^ table.matches[other]) & compared & !(1 << one | 1 << other);
            twins[one] |= u64::from(difference == 0) << other;
        }
    }
    twins
}

/// The distinct orders of each kind of twins, multiplied together. It saturates.
fn swaps(table: &Table, twins: &Sets) -> u64 {
    // Card by card, which keeps the product whole: n! / (a! b! …) grows by n / a.
    bits(table.open).fold(1u64, |product, card| {
        let so_far =
            |set: u64| u128::from((set & table.open & u64::MAX >> (63 - card)).count_ones());
        let grown = u128::from(product) * so_far(twins[card]) / so_far(table.copies[card]);
        u64::try_from(grown).unwrap_or(u64::MAX)
    })
}
