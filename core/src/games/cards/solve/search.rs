//! Counting by constraint propagation.
//!
//! Each open slot has a set of options. A slot keeps only the cards that match some option of each
//! neighbour, a slot with one option takes it, and so does the only slot that a card can go to.
//!
//! Twins are searched as one kind, and each placement that is found counts for all the ways to
//! swap them.

use super::constraints::{Constraints, Placement, Position, Sets};
use super::twins::{swaps, twins};
use crate::budget::{Budget, Meter, Spent};
use crate::games::bits::bits;
use crate::games::cards::board::MOST_SLOTS;
use crate::games::exact::{Count, Stop};

/// A position costs about as much as this many of the other games', for polling the budget.
const POSITION_WEIGHT: usize = 4;
/// Nodes before the first restart.
const FIRST_RUN: usize = 2000;
/// A slot's weight before it has failed, so that its first few failures do not decide alone.
const BASE_WEIGHT: u64 = 4;
/// The bits after the point in the ratio of a slot's options to its weight.
const FRACTION_BITS: u32 = 40;

/// Hears of each placement that a search finds.
type Visit<'a> = dyn FnMut(&Placement) + 'a;

pub struct Search<'a> {
    pub constraints: &'a Constraints,
    meter: Meter<'a>,
    pub twins: Sets,
    /// For each four cards in turn and each subset of them, the cards that match one of the subset.
    matches_by_nibble: [[u64; 16]; MOST_SLOTS / 4],
    /// How often each slot ran out of options. The search turns to the worst first.
    failures: [u32; MOST_SLOTS],
    /// The solutions that each placement stands for.
    swaps: u64,
    limit: u64,
    /// Nodes that may still be visited.
    pub nodes_left: usize,
    /// The value of `nodes_left` at which to start over, if there is no solution by then.
    restart_at: usize,
    pub count: u64,
    pub first: Option<Placement>,
    /// Slots whose own card is somewhere else in a solution that was found.
    pub ambiguous: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        constraints: &'a Constraints,
        limit: u64,
        nodes_left: usize,
        budget: &'a Budget,
    ) -> Self {
        Self::with_twins(constraints, twins(constraints), limit, nodes_left, budget)
    }

    /// A search that takes only these for twins, since its caller tells the others apart.
    pub fn with_twins(
        constraints: &'a Constraints,
        twins: Sets,
        limit: u64,
        nodes_left: usize,
        budget: &'a Budget,
    ) -> Self {
        let mut matches_by_nibble = [[0; 16]; MOST_SLOTS / 4];
        for (unions, matches) in matches_by_nibble
            .iter_mut()
            .zip(constraints.matches.chunks(4))
        {
            for subset in 1..16usize {
                unions[subset] =
                    unions[subset & (subset - 1)] | matches[subset.trailing_zeros() as usize];
            }
        }
        let ambiguous = bits(constraints.open).fold(0, |ambiguous, card| {
            ambiguous | twins[card] & !constraints.copies[card]
        });
        Self {
            constraints,
            meter: Meter::new(budget),
            matches_by_nibble,
            failures: [0; MOST_SLOTS],
            swaps: swaps(constraints, &twins),
            twins,
            limit,
            nodes_left,
            restart_at: 0,
            count: 0,
            first: None,
            ambiguous,
        }
    }

    /// Counts the level's solutions.
    pub fn run(&mut self) -> Result<(), Stop> {
        self.run_visiting(&mut |_| {})
    }

    /// Counts the level's solutions, and shows `visit` one placement for each way to lay the kinds
    /// of twins.
    pub fn run_visiting(&mut self, visit: &mut Visit) -> Result<(), Stop> {
        self.run_from(self.constraints.start(), visit)
    }

    /// Visits every placement, unless there are more than `most` or the nodes run out. Says
    /// whether it did.
    pub fn list(&mut self, most: u64, visit: &mut Visit) -> Result<bool, Spent> {
        let end = self.count_placements(self.constraints.start(), most + 1, visit);
        Ok(Count::settled(self.count, end)?.is_some_and(|count| count.is_exact))
    }

    /// A way to finish `position`, in which twins must have the same options. The cards that were
    /// down already are in it only if each is its slot's one option.
    pub fn finish(&mut self, position: Position) -> Result<Option<Placement>, Stop> {
        match self.count_placements(position, 1, &mut |_| {}) {
            Ok(()) | Err(Stop::CountLimit) => Ok(self.first),
            Err(stop) => Err(stop),
        }
    }

    /// `position` with every consequence of its options drawn, or `None` if it is a dead end.
    pub fn narrowed(&mut self, mut position: Position) -> Result<Option<Position>, Spent> {
        self.meter.tick(POSITION_WEIGHT)?;
        let open = position.open;
        let outcome = self.propagate(&mut position, open);
        Ok(outcome.is_ok().then_some(position))
    }

    /// Starts afresh, and counts each placement once however many solutions it stands for.
    fn count_placements(
        &mut self,
        start: Position,
        limit: u64,
        visit: &mut Visit,
    ) -> Result<(), Stop> {
        self.swaps = 1;
        self.limit = limit;
        self.count = 0;
        self.first = None;
        self.run_from(start, visit)
    }

    /// Until it has a solution, it starts over after ever longer runs, with what it has learned of
    /// the failing slots.
    fn run_from(&mut self, start: Position, visit: &mut Visit) -> Result<(), Stop> {
        let mut length = FIRST_RUN;
        loop {
            self.restart_at = self.nodes_left.saturating_sub(length);
            match self.explore(start, start.open, visit) {
                Err(Stop::NodeLimit) if self.nodes_left > 0 => length = length.saturating_mul(2),
                end => return end,
            }
        }
    }

    /// Tries one card in the tightest slot, then rules that card out there, and so on.
    fn explore(
        &mut self,
        mut position: Position,
        mut changed: u64,
        visit: &mut Visit,
    ) -> Result<(), Stop> {
        loop {
            self.meter.tick(POSITION_WEIGHT)?;
            if self.nodes_left <= self.restart_at {
                return Err(Stop::NodeLimit);
            }
            self.nodes_left -= 1;
            if let Err(slots) = self.propagate(&mut position, changed) {
                for slot in bits(slots) {
                    self.failures[slot] = self.failures[slot].saturating_add(1);
                }
                return Ok(());
            }
            // The dom/wdeg heuristic: few options and many failures make a slot tight.
            let looseness = |slot: usize| {
                let options = u64::from(position.options[slot].count_ones());
                let weight = u64::from(self.failures[slot]) + BASE_WEIGHT;
                (options << FRACTION_BITS) / weight
            };
            let Some(slot) = bits(position.open).min_by_key(|&slot| looseness(slot)) else {
                return self.record(&position, visit);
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
            self.explore(tried, 1 << slot, visit)?;
            position.options[slot] &= !self.twins[card];
            changed = 1 << slot;
        }
    }

    /// Draws every consequence of the options that `changed`. Fails with the slots to blame. A slot
    /// that is filled keeps its card as its only option.
    #[inline(always)]
    fn propagate(&self, position: &mut Position, mut changed: u64) -> Result<(), u64> {
        loop {
            while changed != 0 {
                let slot = changed.trailing_zeros() as usize;
                changed &= changed - 1;
                changed |= self.narrow_neighbours(position, slot)?;
            }
            let hand = position.hand;
            // The cards that fit at least one slot, and those that fit at least two.
            let mut once = 0;
            let mut twice = 0;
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
                twice |= once & options;
                once |= options;
            }
            if changed != 0 || hand != position.hand {
                continue;
            }
            if once != hand {
                return Err(0);
            }
            // A card that fits only one slot must go there.
            for slot in bits(position.open) {
                match position.options[slot] & !twice {
                    0 => {}
                    card if card.is_power_of_two() => {
                        position.options[slot] = card;
                        changed |= 1 << slot;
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
        let neighbours = self.constraints.neighbours[slot] & position.open;
        let options = position.options[slot];
        if neighbours == 0 {
            return Ok(0);
        }
        let nibbles = (64 - options.leading_zeros() as usize).div_ceil(4);
        let matching = match options.is_power_of_two() {
            true => self.constraints.matches[options.trailing_zeros() as usize],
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

    fn record(&mut self, position: &Position, visit: &mut Visit) -> Result<(), Stop> {
        let mut placement = [0; MOST_SLOTS];
        for slot in bits(self.constraints.open) {
            placement[slot] = position.options[slot].trailing_zeros() as u8;
            self.ambiguous |= u64::from(position.options[slot] & self.twins[slot] == 0) << slot;
        }
        visit(&placement);
        self.first.get_or_insert(placement);
        self.count = self.count.saturating_add(self.swaps).min(self.limit);
        // A restart would count this solution again.
        self.restart_at = 0;
        if self.count == self.limit {
            Err(Stop::CountLimit)
        } else {
            Ok(())
        }
    }
}
