//! `colour`: erase many kinds, the weightiest first.

use super::goal::{Goal, PROGRESS_PER_COMBO};
use super::outcome::Outcome;
use crate::games::pad::board::{Orb, OrbSet};
use crate::games::pad::stock::Stock;

#[derive(Debug)]
pub(super) struct ColourGoal {
    pub orbs: OrbSet,
    pub count: usize,
    /// By kind, in thousandths.
    pub weights: [u32; Orb::ALL.len()],
}

impl ColourGoal {
    /// The kinds among `orbs` that the board has enough of.
    pub fn available(orbs: OrbSet, stock: &Stock) -> usize {
        stock.most(|board| {
            let can_erase = |&orb: &Orb| stock.matching.most_combos_of(orb, board) > 0;
            orbs.iter().filter(can_erase).count()
        })
    }

    fn erased(&self, outcome: &Outcome) -> OrbSet {
        let combos = outcome.combos_of(self.orbs);
        combos.map(|combo| combo.orb).collect()
    }

    fn weight(&self, orbs: OrbSet) -> u32 {
        orbs.iter().map(|orb| self.weights[orb as usize]).sum()
    }
}

impl Goal for ColourGoal {
    fn achieved(&self, outcome: &Outcome) -> usize {
        self.erased(outcome).len()
    }

    fn is_met(&self, outcome: &Outcome) -> bool {
        self.achieved(outcome) >= self.count
    }

    fn merit(&self, outcome: &Outcome) -> u64 {
        // Weights count only until the goal is met. The extra 1 keeps a kind of weight 0 wanted.
        let weight = if self.is_met(outcome) {
            self.weight(self.orbs) + 1
        } else {
            self.weight(self.erased(outcome))
        };
        weight.into()
    }

    fn has_enough_orbs(&self, stock: &Stock) -> bool {
        Self::available(self.orbs, stock) >= self.count
    }

    fn progress(&self, outcome: &Outcome) -> i32 {
        let mean_weight = (self.weight(self.orbs) / self.orbs.len() as u32).max(1);
        (self.merit(outcome) * PROGRESS_PER_COMBO as u64 / u64::from(mean_weight)) as i32
    }
}
