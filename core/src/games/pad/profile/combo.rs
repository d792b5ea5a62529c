//! `combo`: the most combos, or a given number.

use super::{Goal, MOST_COMBOS, Outcome};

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
        let (made, wanted) = (outcome.combos.len(), self.wanted());
        (if self.exact {
            MOST_COMBOS - made.abs_diff(wanted)
        } else {
            made.min(wanted)
        }) as u32
    }

    fn counts_combos_only(&self) -> bool {
        true
    }

    fn combo_target(&self) -> Option<usize> {
        self.target
    }
}
