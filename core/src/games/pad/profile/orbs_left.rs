//! `orb`: leave few orbs on the board.

use super::goal::Goal;
use super::outcome::{Outcome, Piece};
use crate::games::pad::board::{Orb, Size};
use crate::games::pad::shape::ShapeSet;

const DEFAULT_REMAINING: usize = 5;

#[derive(Debug)]
pub(super) struct OrbsLeftGoal {
    pub remaining: Option<usize>,
    pub min_erase: usize,
}

impl Goal for OrbsLeftGoal {
    fn achieved(&self, outcome: &Outcome) -> usize {
        outcome.orbs_left
    }

    fn is_met(&self, outcome: &Outcome) -> bool {
        outcome.orbs_left <= self.remaining.unwrap_or(DEFAULT_REMAINING)
    }

    fn merit(&self, outcome: &Outcome) -> u32 {
        let counted = outcome.orbs_left.max(self.remaining.unwrap_or(0));
        (Size::MOST_CELLS - counted) as u32
    }

    fn merit_per_combo(&self) -> u32 {
        self.min_erase as u32
    }

    /// Combos just large enough to take up the orbs that the smallest ones would leave over.
    fn useful_combos(&self) -> Vec<Piece> {
        let smallest = self.min_erase as u8;
        let shapes = ShapeSet::default();
        let of_every_kind = |size| Orb::ALL.map(|orb| Piece { orb, size, shapes });
        (smallest + 1..2 * smallest)
            .flat_map(of_every_kind)
            .collect()
    }
}
