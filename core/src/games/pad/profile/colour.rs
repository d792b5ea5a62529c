//! `colour`: erase many kinds, the weightiest first.

use super::goal::Goal;
use super::outcome::Outcome;
use crate::games::pad::board::{Orb, OrbSet};

#[derive(Debug)]
pub(super) struct ColourGoal {
    pub orbs: OrbSet,
    pub count: Option<usize>,
    /// The kinds among `orbs` that the board has enough of.
    pub available: usize,
    /// By kind, in thousandths.
    pub weights: [u32; Orb::ALL.len()],
}

impl ColourGoal {
    fn erased(&self, outcome: &Outcome) -> OrbSet {
        outcome
            .combos
            .iter()
            .map(|combo| combo.orb)
            .filter(|&orb| self.orbs.contains(orb))
            .collect()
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
        self.achieved(outcome) >= self.count.unwrap_or(self.available)
    }

    fn merit(&self, outcome: &Outcome) -> u32 {
        // Weights count only until the goal is met. The extra 1 keeps a kind of weight 0 wanted.
        if self.is_met(outcome) {
            self.weight(self.orbs) + 1
        } else {
            self.weight(self.erased(outcome))
        }
    }

    fn merit_per_combo(&self) -> u32 {
        (self.weight(self.orbs) / self.orbs.len() as u32).max(1)
    }
}
