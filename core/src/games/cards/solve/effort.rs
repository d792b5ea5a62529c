//! How much guessing a level takes, for a solver that reasons as a person does.
//!
//! It sees only the cards that are already down. It fills a slot that one card fits, and places a
//! card that fits one slot. When nothing is forced it guesses, in the slot with the fewest choices,
//! and takes the guess back when it leads nowhere.

use rand::SeedableRng;

use super::table::{Sets, Table};
use crate::budget::{Budget, Meter, Spent};
use crate::games::bits::{bits, random_bit};
use crate::games::cards::board::MOST_SLOTS;
use crate::games::exact::Stop;
use crate::production::Random;

const PLAYERS: usize = 32;
/// A player gives up after this many, so it is the highest effort.
const MOST_GUESSES: usize = 5000;

/// The mean number of guesses, to two decimals, of players who choose at random.
pub fn effort(table: &Table, budget: &Budget) -> Result<f64, Spent> {
    let mut player = Player {
        table,
        random: Random::seed_from_u64(0),
        meter: Meter::new(budget),
        guesses: 0,
    };
    let (mut options, mut total) = ([0; MOST_SLOTS], 0);
    bits(table.open).for_each(|slot| options[slot] = table.options(slot));
    for _ in 0..PLAYERS {
        if let Err(Stop::Spent) = player.play(Desk {
            options,
            open: table.open,
            hand: table.open,
        }) {
            return Err(Spent);
        }
        total += std::mem::take(&mut player.guesses);
    }
    Ok((100.0 * total as f64 / PLAYERS as f64).round() / 100.0)
}

#[derive(Clone, Copy)]
struct Desk {
    options: Sets,
    open: u64,
    hand: u64,
}

struct Player<'a> {
    table: &'a Table,
    random: Random,
    meter: Meter<'a>,
    guesses: usize,
}

impl Player<'_> {
    /// Says whether the cards in hand could be placed.
    fn play(&mut self, mut desk: Desk) -> Result<bool, Stop> {
        while desk.open != 0 {
            self.meter.tick(1)?;
            let (mut once, mut twice, mut tightest) = (0, 0, (u32::MAX, 0));
            for slot in bits(desk.open) {
                let options = desk.options[slot] & desk.hand;
                (once, twice) = (once | options, twice | once & options);
                let is_one_kind = options != 0
                    && options & !self.table.copies[options.trailing_zeros() as usize] == 0;
                tightest = tightest.min((if is_one_kind { 1 } else { options.count_ones() }, slot));
            }
            let ((choices, slot), lonely) = (tightest, once & !twice);
            if choices == 0 || once != desk.hand {
                return Ok(false);
            } else if choices == 1 {
                desk = self.placed(
                    desk,
                    slot,
                    (desk.options[slot] & desk.hand).trailing_zeros() as usize,
                );
            } else if let Some(slot) =
                bits(desk.open).find(|&slot| desk.options[slot] & lonely != 0)
            {
                desk = self.placed(
                    desk,
                    slot,
                    (desk.options[slot] & lonely).trailing_zeros() as usize,
                );
            } else if self.guesses == MOST_GUESSES {
                return Err(Stop::Patience);
            } else {
                self.guesses += 1;
                let card = random_bit(desk.options[slot] & desk.hand, &mut self.random);
                if self.play(self.placed(desk, slot, card))? {
                    return Ok(true);
                }
                desk.options[slot] &= !self.table.copies[card];
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn placed(&self, mut desk: Desk, slot: usize, card: usize) -> Desk {
        desk.open ^= 1 << slot;
        desk.hand ^= 1 << card;
        bits(self.table.neighbours[slot])
            .for_each(|neighbour| desk.options[neighbour] &= self.table.matches[card]);
        desk
    }
}
