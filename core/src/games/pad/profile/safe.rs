//! `safe`: lose little HP to poison and bombs.

use super::goal::{Goal, PROGRESS_PER_COMBO};
use super::outcome::{Outcome, Piece};
use crate::games::pad::board::Orb;
use crate::games::pad::rules::{BOMB_PERCENT, hp_loss_percent};
use crate::games::pad::stock::Stock;

/// Every loss is a whole number of these parts of a per cent.
const PARTS_OF_A_PERCENT: f64 = 2.0;

#[derive(Debug)]
pub(super) struct SafeGoal {
    pub percent: f64,
    pub min_erase: usize,
}

impl SafeGoal {
    fn excess(&self, outcome: &Outcome) -> f64 {
        (outcome.hp_loss_percent() - self.percent).max(0.0)
    }
}

impl Goal for SafeGoal {
    fn achieved(&self, outcome: &Outcome) -> usize {
        outcome.hp_loss_percent().ceil() as usize
    }

    fn is_met(&self, outcome: &Outcome) -> bool {
        self.excess(outcome) == 0.0
    }

    fn merit(&self, outcome: &Outcome) -> u64 {
        u64::MAX - (self.excess(outcome) * PARTS_OF_A_PERCENT).ceil() as u64
    }

    fn has_enough_orbs(&self, stock: &Stock) -> bool {
        let bombs = stock.board.count(Orb::Bomb);
        !stock.has_certain_blast() || hp_loss_percent([], bombs) <= self.percent
    }

    /// A bomb costs as much as a triple of poison does.
    fn progress(&self, outcome: &Outcome) -> i32 {
        -((self.excess(outcome) / BOMB_PERCENT).ceil() as i32) * PROGRESS_PER_COMBO
    }

    /// Combos that take up the bombs which the smallest ones would leave over.
    fn useful_combos(&self) -> Vec<Piece> {
        let sizes = self.min_erase + 1..2 * self.min_erase;
        sizes.map(|size| Piece::plain(Orb::Bomb, size)).collect()
    }
}
