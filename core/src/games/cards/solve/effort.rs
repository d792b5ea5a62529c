//! How much guessing a level takes, for a solver that reasons as a person does.
//!
//! It sees only the cards that are already down. It fills a slot that one card fits, and places a
//! card that fits one slot. When nothing is forced it guesses, in the slot with the fewest choices,
//! and takes the guess back when it leads nowhere.

use rand::SeedableRng;

use super::constraints::{Constraints, Position};
use crate::budget::{Budget, Meter, Spent};
use crate::games::bits::{bits, random_bit};
use crate::games::exact::Stop;
use crate::production::Random;

const PLAYERS: usize = 32;
/// A player gives up after this many, so it is the highest effort.
const MOST_GUESSES: usize = 5000;

/// The mean number of guesses, to two decimals, of players who choose at random.
pub fn effort(constraints: &Constraints, budget: &Budget) -> Result<f64, Spent> {
    let mut player = Player {
        constraints,
        random: Random::seed_from_u64(0),
        meter: Meter::new(budget),
        guesses: 0,
    };
    let start = constraints.start();
    let mut total = 0;
    for _ in 0..PLAYERS {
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
                let options = position.options[slot] & position.hand;
                twice |= once & options;
                once |= options;
                tightest = tightest.min((self.choices(options), slot));
            }
            let (choices, slot) = tightest;
            if choices == 0 || once != position.hand {
                return Ok(false);
            }

            let options = position.options[slot] & position.hand;
            // The cards that fit only one slot.
            let singles = once & !twice;
            let takes_single = |&slot: &usize| position.options[slot] & singles != 0;
            if choices == 1 {
                position = self.placed(position, slot, options.trailing_zeros() as usize);
            } else if let Some(slot) = bits(position.open).find(takes_single) {
                let card = (position.options[slot] & singles).trailing_zeros() as usize;
                position = self.placed(position, slot, card);
            } else if self.guesses == MOST_GUESSES {
                return Err(Stop::NodeLimit);
            } else {
                self.guesses += 1;
                let card = random_bit(options, &mut self.random);
                if self.play(self.placed(position, slot, card))? {
                    return Ok(true);
                }
                position.options[slot] &= !self.constraints.copies[card];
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
        position.open ^= 1 << slot;
        position.hand ^= 1 << card;
        for neighbour in bits(self.constraints.neighbours[slot]) {
            position.options[neighbour] &= self.constraints.matches[card];
        }
        position
    }
}
