//! How much guessing a level takes, for a solver that reasons as a person does.
//!
//! It sees only the cards that are already down. It fills a slot that one card fits, and places a
//! card that fits one slot. When nothing is forced it guesses, in the slot with the fewest choices,
//! and takes the guess back when it leads nowhere. A choice counts as a guess only if it can be
//! wrong.

use rand::SeedableRng;

use super::constraints::{Constraints, Position};
use super::search::Search;
use crate::budget::{Budget, Meter, Spent};
use crate::games::bits::{bits, random_bit};
use crate::games::exact::Stop;
use crate::production::Random;

const PLAYERS: usize = 32;
/// A player gives up after this many, so it is the highest effort.
const MOST_GUESSES: usize = 5000;
/// Nodes with which to show that a card can be right. One that takes more is no safe choice.
const NODES_PER_CARD: usize = 200;
/// Nodes for all such cards of one player.
const NODES_PER_PLAYER: usize = 4000;

/// The mean number of guesses, to two decimals, of players who choose at random.
pub fn effort(constraints: &Constraints, budget: &Budget) -> Result<f64, Spent> {
    let mut player = Player {
        constraints,
        random: Random::seed_from_u64(0),
        meter: Meter::new(budget),
        guesses: 0,
        search: Search::new(constraints, 1, 0, budget),
        nodes_left: 0,
    };
    let start = constraints.start();
    let mut total = 0;
    for _ in 0..PLAYERS {
        player.nodes_left = NODES_PER_PLAYER;
        if let Err(Stop::Spent) = player.play(start) {
            return Err(Spent);
        }
        total += std::mem::take(&mut player.guesses);
    }
    Ok((100.0 * total as f64 / PLAYERS as f64).round() / 100.0)
}

struct Player<'a> {
    constraints: &'a Constraints,
    random: Random,
    meter: Meter<'a>,
    guesses: usize,
    /// It tells which choices could not have been wrong.
    search: Search<'a>,
    nodes_left: usize,
}

impl Player<'_> {
    /// Says whether the cards in hand could be placed.
    fn play(&mut self, mut position: Position) -> Result<bool, Stop> {
        while position.open != 0 {
            self.meter.tick(1)?;
            // The cards that fit at least one slot, and those that fit at least two.
            let mut once = 0;
            let mut twice = 0;
            let mut tightest = (u32::MAX, 0);
            for slot in bits(position.open) {
                let options = position.fitting(slot);
                twice |= once & options;
                once |= options;
                tightest = tightest.min((self.choices(options), slot));
            }
            let (choices, slot) = tightest;
            if choices == 0 || once != position.hand {
                return Ok(false);
            }

            let options = position.fitting(slot);
            // The cards that fit only one slot.
            let singles = once & !twice;
            let takes_single = |&slot: &usize| position.options[slot] & singles != 0;
            if choices == 1 {
                position.place(self.constraints, slot, options.trailing_zeros() as usize);
            } else if let Some(slot) = bits(position.open).find(takes_single) {
                let card = (position.options[slot] & singles).trailing_zeros() as usize;
                position.place(self.constraints, slot, card);
            } else if self.guesses == MOST_GUESSES {
                return Err(Stop::NodeLimit);
            } else {
                self.guesses += 1;
                let card = random_bit(options, &mut self.random);
                let has_won = self.play(self.placed(position, slot, card))?;
                position.options[slot] &= !self.search.twins[card];
                if has_won {
                    self.guesses -= usize::from(self.are_all_right(position, slot)?);
                    return Ok(true);
                }
            }
        }
        Ok(true)
    }

    /// Whether each card that fits `slot` leads to a solution.
    fn are_all_right(&mut self, position: Position, slot: usize) -> Result<bool, Spent> {
        let mut untested = position.fitting(slot);
        while let Some(card) = bits(untested).next() {
            untested &= !self.search.twins[card];
            let allowed = self.nodes_left.min(NODES_PER_CARD);
            self.search.nodes_left = allowed;
            let outcome = self.search.finish(self.placed(position, slot, card));
            self.nodes_left -= allowed - self.search.nodes_left;
            match outcome {
                Ok(Some(_)) => {}
                Err(Stop::Spent) => return Err(Spent),
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The number of options, but 1 if they are all copies of one card.
    #[inline(always)]
    fn choices(&self, options: u64) -> u32 {
        match bits(options).next() {
            Some(first) if options & !self.constraints.copies[first] == 0 => 1,
            _ => options.count_ones(),
        }
    }

    #[inline(always)]
    fn placed(&self, mut position: Position, slot: usize, card: usize) -> Position {
        position.place(self.constraints, slot, card);
        position
    }
}
