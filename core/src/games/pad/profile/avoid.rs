//! `avoid`: erase none of some kinds.

use super::goal::Goal;
use super::outcome::{MOST_COMBOS, Outcome};
use crate::games::pad::board::OrbSet;
use crate::games::pad::stock::Stock;

#[derive(Debug)]
pub(super) struct AvoidGoal {
    pub orbs: OrbSet,
}

impl Goal for AvoidGoal {
    fn achieved(&self, outcome: &Outcome) -> usize {
        outcome.combos_of(self.orbs).count()
    }

    fn is_met(&self, outcome: &Outcome) -> bool {
        self.achieved(outcome) == 0
    }

    fn merit(&self, outcome: &Outcome) -> u64 {
        (MOST_COMBOS - self.achieved(outcome)) as u64
    }

    fn has_enough_orbs(&self, _: &Stock) -> bool {
        true
    }
}
