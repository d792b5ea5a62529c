//! What a turn erased, reduced to what goals look at.

use arrayvec::ArrayVec;

use crate::games::pad::board::{Board, Orb, Size};
use crate::games::pad::rules::{Combo, TRIPLE};
use crate::games::pad::shape::ShapeSet;

pub const MOST_COMBOS: usize = Size::MOST_CELLS / TRIPLE;

/// A combo as far as a goal can tell, whether it was made or is only planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::games::pad) struct Piece {
    pub orb: Orb,
    pub size: u8,
    pub shapes: ShapeSet,
}

/// What a turn erased.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::games::pad) struct Outcome {
    pub combos: ArrayVec<Piece, MOST_COMBOS>,
    pub orbs_left: usize,
}

impl Outcome {
    pub fn new(combos: &[Combo], left: &Board) -> Self {
        let piece = |combo: &Combo| Piece {
            orb: combo.orb,
            size: combo.cells.len() as u8,
            shapes: combo.shapes.iter().copied().collect(),
        };
        Self {
            combos: combos.iter().map(piece).collect(),
            orbs_left: left.orb_count(),
        }
    }

    pub fn nothing_erased(board: &Board) -> Self {
        Self::new(&[], board)
    }

    /// The outcome if `piece` were erased as well.
    pub fn with(&self, piece: Piece) -> Self {
        let mut more = self.clone();
        more.combos.push(piece);
        more.orbs_left -= usize::from(piece.size);
        more
    }
}
