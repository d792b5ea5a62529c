//! The chance that a player wins who never takes a card back.
//!
//! The player fills the slot that the fewest cards in hand fit, with one of those at random. So
//! there is one way to play each solution, and the win rate is the sum of their chances. Where
//! there are too many solutions to list, games are played instead.

use rand::SeedableRng;

use super::constraints::{Constraints, Placement, Position, Sets};
use super::search::Search;
use crate::budget::{Budget, Meter, Spent};
use crate::games::bits::random_bit;
use crate::production::Random;

/// The listings that are tried in turn, as placements and nodes. A few solutions are worth a long
/// search, since they are so seldom hit that games would tell little.
const LISTINGS: [(u64, usize); 2] = [(16, 2_000_000), (20_000, 60_000)];
/// The games of an estimate, which leave it an error of 0.01 at most.
const GAMES: usize = 20_000;
/// The standard deviations within which 99% of estimates lie.
const DEVIATIONS: f64 = 2.576;
/// The digits that are reported.
const SIGNIFICANT_DIGITS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinRate {
    pub rate: f64,
    /// How far the truth may lie from it, with 99% confidence. It is 0 if the rate is exact.
    pub error: f64,
}

impl WinRate {
    pub const NONE: Self = Self::exact(0.0);
    pub const CERTAIN: Self = Self::exact(1.0);

    const fn exact(rate: f64) -> Self {
        Self { rate, error: 0.0 }
    }

    pub fn new(constraints: &Constraints, budget: &Budget) -> Result<Self, Spent> {
        let mut listed = 0.0;
        for (placements, nodes) in LISTINGS {
            let mut search = Search::new(constraints, 1, nodes, budget);
            let (rate, is_exact) = listed_rate(&mut search, placements)?;
            if is_exact {
                return Ok(Self::exact(rate));
            }
            listed = rate.max(listed);
        }
        let won = share_won(constraints, GAMES, budget)?;
        Ok(Self {
            // The solutions that were listed show that it is no less, even if no game was won.
            rate: rounded(won.max(listed)),
            error: rounded(margin(won)),
        })
    }
}

/// The chance of the placements that `search` lists, up to `most`, and whether those are all.
pub fn listed_rate(search: &mut Search, most: u64) -> Result<(f64, bool), Spent> {
    let constraints = search.constraints;
    let twins = search.twins;
    let mut sum = 0.0;
    let mut add = |placement: &Placement| sum += chance_of(constraints, &twins, placement);
    let is_complete = search.list(most, &mut add)?;
    Ok((rounded(sum), is_complete))
}

/// The chance that the player makes `placement`, or one that differs from it only in its twins.
fn chance_of(constraints: &Constraints, twins: &Sets, placement: &Placement) -> f64 {
    let mut position = constraints.start();
    let mut chance = 1.0;
    while let Some(slot) = position.tightest_slot() {
        let card = usize::from(placement[slot]);
        let fitting = position.fitting(slot);
        let right = fitting & twins[card];
        chance *= f64::from(right.count_ones()) / f64::from(fitting.count_ones());
        position.place(constraints, slot, card);
    }
    chance
}

/// The share of so many games that the player wins. The same level gives the same games.
pub fn share_won(constraints: &Constraints, games: usize, budget: &Budget) -> Result<f64, Spent> {
    let mut random = Random::seed_from_u64(0);
    let mut meter = Meter::new(budget);
    let start = constraints.start();
    let mut wins = 0;
    for _ in 0..games {
        meter.tick(constraints.open.count_ones() as usize)?;
        wins += usize::from(play(constraints, start, &mut random));
    }
    Ok(wins as f64 / games as f64)
}

/// Says whether the game was won.
fn play(constraints: &Constraints, mut position: Position, random: &mut Random) -> bool {
    while let Some(slot) = position.tightest_slot() {
        let fitting = position.fitting(slot);
        if fitting == 0 {
            return false;
        }
        position.place(constraints, slot, random_bit(fitting, random));
    }
    true
}

/// How far the farther end of Wilson's score interval lies from the share of games won. Unlike the
/// normal approximation, it holds when hardly any game is won or lost.
fn margin(won: f64) -> f64 {
    let games = GAMES as f64;
    let pull = DEVIATIONS * DEVIATIONS / games;
    let centre = (won + pull / 2.0) / (1.0 + pull);
    let variance = won * (1.0 - won) / games + pull / (4.0 * games);
    (centre - won).abs() + DEVIATIONS * variance.sqrt() / (1.0 + pull)
}

/// Rounding also takes away the noise of a long sum, so that a sure win is exactly 1.
fn rounded(share: f64) -> f64 {
    let decimals = SIGNIFICANT_DIGITS - 1;
    format!("{share:.decimals$e}")
        .parse()
        .expect("a number reads back")
}
