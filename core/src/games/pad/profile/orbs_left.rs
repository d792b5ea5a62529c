//! `orb`: leave few orbs on the board.

use super::goal::{Goal, PROGRESS_PER_COMBO};
use super::outcome::{Outcome, Piece};
use crate::games::pad::board::{Board, Orb, Size};
use crate::games::pad::stock::Stock;

const DEFAULT_REMAINING: usize = 5;

#[derive(Debug)]
pub(super) struct OrbsLeftGoal {
    pub remaining: Option<usize>,
    pub min_erase: usize,
}

impl OrbsLeftGoal {
    fn allowed(&self) -> usize {
        self.remaining.unwrap_or(DEFAULT_REMAINING)
    }
}

impl Goal for OrbsLeftGoal {
    fn achieved(&self, outcome: &Outcome) -> usize {
        outcome.orbs_left
    }

    fn is_met(&self, outcome: &Outcome) -> bool {
        outcome.orbs_left <= self.allowed()
    }

    fn merit(&self, outcome: &Outcome) -> u64 {
        let counted = outcome.orbs_left.max(self.remaining.unwrap_or(0));
        (Size::MOST_CELLS - counted) as u64
    }

    /// A blast can take any orb.
    fn has_enough_orbs(&self, stock: &Stock) -> bool {
        let erasable = |board: &Board| {
            let can_erase = |&orb: &Orb| stock.matching.most_combos_of(orb, board) > 0;
            let kinds = Orb::ALL.into_iter().filter(can_erase);
            kinds.map(|orb| board.count(orb)).sum()
        };
        let has_bombs = stock.most(|board| board.count(Orb::Bomb)) > 0;
        has_bombs || stock.most(erasable) + self.allowed() >= stock.board.orb_count()
    }

    fn is_unbeatable(&self, outcome: &Outcome, _: &Stock) -> bool {
        outcome.orbs_left <= self.remaining.unwrap_or(0)
    }

    fn progress(&self, outcome: &Outcome) -> i32 {
        self.merit(outcome) as i32 * PROGRESS_PER_COMBO / self.min_erase as i32
    }

    /// Combos just large enough to take up the orbs that the smallest ones would leave over.
    fn useful_combos(&self) -> Vec<Piece> {
        let of_every_kind = |size| Orb::ALL.map(|orb| Piece::plain(orb, size));
        let sizes = self.min_erase + 1..2 * self.min_erase;
        sizes.flat_map(of_every_kind).collect()
    }
}
