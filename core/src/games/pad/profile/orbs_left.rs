//! `orb`: leave few orbs on the board.

use super::{Goal, Outcome, Piece};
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
        (Size::MOST_CELLS - outcome.orbs_left.max(self.remaining.unwrap_or(0))) as u32
    }

    fn merit_per_combo(&self) -> u32 {
        self.min_erase as u32
    }

    /// Combos just large enough to take up the orbs that the smallest ones would leave over.
    fn wishes(&self) -> Vec<Piece> {
        let sizes = self.min_erase as u8 + 1..2 * self.min_erase as u8;
        sizes
            .flat_map(|size| {
                Orb::ALL.map(|orb| Piece {
                    orb,
                    size,
                    shapes: ShapeSet::default(),
                })
            })
            .collect()
    }
}
