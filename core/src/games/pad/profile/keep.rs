//! `keep`: leave some kinds of orb on the board for a later turn.

use super::goal::{Goal, PROGRESS_PER_COMBO};
use super::outcome::Outcome;
use crate::games::pad::board::{Board, OrbSet};
use crate::games::pad::rules::TRIPLE;
use crate::games::pad::stock::Stock;

#[derive(Debug)]
pub(super) struct KeepGoal {
    pub orbs: OrbSet,
    pub count: usize,
}

impl KeepGoal {
    pub fn on_board(orbs: OrbSet, board: &Board) -> usize {
        orbs.iter().map(|orb| board.count(orb)).sum()
    }
}

impl Goal for KeepGoal {
    fn achieved(&self, outcome: &Outcome) -> usize {
        let left = self.orbs.iter().map(|orb| outcome.left[orb as usize]);
        left.map(usize::from).sum()
    }

    fn is_met(&self, outcome: &Outcome) -> bool {
        self.achieved(outcome) >= self.count
    }

    fn merit(&self, outcome: &Outcome) -> u64 {
        self.achieved(outcome).min(self.count) as u64
    }

    fn has_enough_orbs(&self, stock: &Stock) -> bool {
        stock.most(|board| Self::on_board(self.orbs, board)) >= self.count
    }

    /// One orb too few spoils the goal as much as a whole combo of them.
    fn progress(&self, outcome: &Outcome) -> i32 {
        let short = self.count.saturating_sub(self.achieved(outcome));
        -(short.div_ceil(TRIPLE) as i32) * PROGRESS_PER_COMBO
    }

    fn watched_kinds(&self) -> OrbSet {
        self.orbs
    }
}
