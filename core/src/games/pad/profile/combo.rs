//! `combo`: the most combos, or a given number.

use super::goal::Goal;
use super::outcome::{MOST_COMBOS, Outcome};

#[derive(Debug)]
pub(super) struct ComboGoal {
    pub target: Option<usize>,
    pub exact: bool,
    pub max_combos: usize,
}

impl ComboGoal {
    fn wanted(&self) -> usize {
        self.target.unwrap_or(self.max_combos)
    }
}

impl Goal for ComboGoal {
    fn achieved(&self, outcome: &Outcome) -> usize {
        outcome.combos.len()
    }

    fn is_met(&self, outcome: &Outcome) -> bool {
        if self.exact {
            outcome.combos.len() == self.wanted()
        } else {
            outcome.combos.len() >= self.wanted()
        }
    }

    fn merit(&self, outcome: &Outcome) -> u32 {
        let made = outcome.combos.len();
        let merit = if self.exact {
            MOST_COMBOS - made.abs_diff(self.wanted())
        } else {
            made.min(self.wanted())
        };
        merit as u32
    }

    fn counts_combos_only(&self) -> bool {
        true
    }

    fn combo_target(&self) -> Option<usize> {
        self.target
    }
}
