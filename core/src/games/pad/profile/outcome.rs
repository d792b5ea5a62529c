//! What a turn erased, reduced to what goals look at.

use arrayvec::ArrayVec;

use crate::games::pad::board::{Board, Orb, OrbSet, Size};
use crate::games::pad::rules::{Cleared, Combo, TRIPLE, hp_loss_percent};
use crate::games::pad::shape::ShapeSet;

pub const MOST_COMBOS: usize = Size::MOST_CELLS / TRIPLE;

/// A combo as far as a goal can tell, whether it was made or is only planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::games::pad) struct Piece {
    pub orb: Orb,
    pub size: u8,
    pub shapes: ShapeSet,
}

impl Piece {
    /// A combo of any shape.
    pub fn plain(orb: Orb, size: usize) -> Self {
        Self {
            orb,
            size: size as u8,
            shapes: ShapeSet::default(),
        }
    }
}

/// What a turn erased.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::games::pad) struct Outcome {
    /// Sorted before they are valued, so that a sum of fractions does not depend on their order.
    pub combos: ArrayVec<Piece, MOST_COMBOS>,
    /// The combos that leaders add, where a member's condition looks at the outcome.
    pub added_combos: usize,
    /// The bombs that went off.
    pub exploded: u8,
    pub orbs_left: usize,
    /// The orbs left of each kind. The search fills it only for the kinds that a goal watches.
    pub left: [u8; Orb::ALL.len()],
}

impl Outcome {
    pub fn new(cleared: &Cleared) -> Self {
        let piece = |combo: &Combo| Piece {
            orb: combo.orb,
            size: combo.cells.len() as u8,
            shapes: combo.shapes.iter().copied().collect(),
        };
        let mut outcome = Self {
            combos: cleared.combos.iter().map(piece).collect(),
            exploded: cleared.exploded.len() as u8,
            ..Self::nothing_erased(&cleared.board)
        };
        outcome.combos.sort_unstable();
        outcome
    }

    pub fn nothing_erased(board: &Board) -> Self {
        Self {
            orbs_left: board.orb_count(),
            left: Orb::ALL.map(|orb| board.count(orb) as u8),
            ..Self::default()
        }
    }

    /// The outcome if `pieces`, which are sorted, erased from this full board and the other bombs
    /// went off. What their blasts would take is not foreseen.
    pub fn after_erasing(&self, pieces: impl Iterator<Item = Piece>) -> Self {
        let mut outcome = self.clone();
        for piece in pieces {
            outcome.combos.push(piece);
            outcome.orbs_left -= usize::from(piece.size);
            outcome.left[piece.orb as usize] -= piece.size;
        }
        outcome.exploded = std::mem::take(&mut outcome.left[Orb::Bomb as usize]);
        outcome.orbs_left -= usize::from(outcome.exploded);
        outcome
    }

    pub fn combos_of(&self, orbs: OrbSet) -> impl Iterator<Item = &Piece> {
        let combos = self.combos.iter();
        combos.filter(move |combo| orbs.contains(combo.orb))
    }

    pub fn hp_loss_percent(&self) -> f64 {
        let combos = self.combos.iter();
        let sizes = combos.map(|combo| (combo.orb, combo.size.into()));
        hp_loss_percent(sizes, self.exploded.into())
    }
}

/// Which kinds a goal counts combos of, and how their counts make one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kinds {
    pub orbs: OrbSet,
    /// Whether the least of the counts is taken, in place of their sum.
    pub each: bool,
}

impl Kinds {
    pub fn combine(self, count: impl Fn(Orb) -> usize) -> usize {
        let counts = self.orbs.iter().map(count);
        if self.each {
            counts.min().unwrap_or(0)
        } else {
            counts.sum()
        }
    }

    /// The combos that count toward `wanted`, including those of a kind that is ahead of others.
    pub fn partial_credit(self, wanted: usize, count: impl Fn(Orb) -> usize) -> usize {
        let counts = self.orbs.iter().map(&count);
        if self.each {
            let next_level = wanted.min(self.combine(&count) + 1);
            counts.map(|count| count.min(next_level)).sum()
        } else {
            wanted.min(counts.sum())
        }
    }
}
