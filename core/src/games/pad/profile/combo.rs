//! `combo`: the most combos, or a given number, of all kinds or of some.

use super::goal::{Goal, PROGRESS_PER_COMBO};
use super::outcome::{Kinds, Outcome};
use crate::games::pad::board::Orb;
use crate::games::pad::stock::Stock;

/// More than any count, or any distance between two.
const EXACT_MERIT: usize = 1000;

#[derive(Debug)]
pub(super) struct ComboGoal {
    /// `None` counts every combo.
    pub kinds: Option<Kinds>,
    pub wanted: usize,
    pub has_target: bool,
    pub exact: bool,
}

impl ComboGoal {
    /// A bound on what a goal that counts `kinds` can achieve.
    pub fn most(kinds: Option<Kinds>, stock: &Stock) -> usize {
        let Some(kinds) = kinds else {
            return stock.possible_combos;
        };
        let most =
            stock.most(|board| kinds.combine(|orb| stock.matching.most_combos_of(orb, board)));
        most.min(stock.possible_combos)
    }
}

fn made_of(orb: Orb, outcome: &Outcome) -> usize {
    outcome.combos_of(orb.into()).count()
}

impl Goal for ComboGoal {
    fn achieved(&self, outcome: &Outcome) -> usize {
        match self.kinds {
            Some(kinds) => kinds.combine(|orb| made_of(orb, outcome)),
            None => outcome.combos.len() + outcome.added_combos,
        }
    }

    fn is_met(&self, outcome: &Outcome) -> bool {
        if self.exact {
            self.achieved(outcome) == self.wanted
        } else {
            self.achieved(outcome) >= self.wanted
        }
    }

    fn merit(&self, outcome: &Outcome) -> u64 {
        let made = self.achieved(outcome);
        let merit = if self.exact {
            EXACT_MERIT - made.abs_diff(self.wanted)
        } else {
            made.min(self.wanted)
        };
        merit as u64
    }

    fn has_enough_orbs(&self, stock: &Stock) -> bool {
        Self::most(self.kinds, stock) >= self.wanted
    }

    /// The search climbs the count of all combos by itself.
    fn progress(&self, outcome: &Outcome) -> i32 {
        let credit = |kinds: Kinds| kinds.partial_credit(self.wanted, |orb| made_of(orb, outcome));
        self.kinds.map_or(0, credit) as i32 * PROGRESS_PER_COMBO
    }

    fn counts_combos_only(&self) -> bool {
        self.kinds.is_none()
    }

    fn ends_ranking_by_combos(&self) -> bool {
        self.has_target && self.kinds.is_none()
    }
}
