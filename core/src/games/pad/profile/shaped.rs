//! The shape profiles, `size` and `connected`: combos of one form.

use super::goal::{Goal, PROGRESS_PER_COMBO};
use super::outcome::{Kinds, Outcome, Piece};
use crate::games::pad::board::{Board, Orb, Size};
use crate::games::pad::rules::TRIPLE;
use crate::games::pad::shape::{Definition, Shape, ShapeSet, turns};
use crate::games::pad::stock::Stock;

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Shape(Shape),
    Size(usize),
    /// This many orbs or more.
    Connected(usize),
}

impl Form {
    /// The smallest combo of `orb` that has this form.
    pub fn smallest(self, orb: Orb, board_size: Size, min_erase: usize) -> Piece {
        let shape = match self {
            Self::Size(size) => return Piece::plain(orb, size),
            Self::Connected(size) => return Piece::plain(orb, size.max(min_erase)),
            Self::Shape(shape) => shape,
        };
        // A full line that is too short to erase needs a branch: a triple that shares one orb.
        let erasing = |line: usize| {
            if line < min_erase {
                line + TRIPLE - 1
            } else {
                line
            }
        };
        let size = match shape.definition() {
            Definition::Exactly(size) | Definition::AtLeast(size) => size,
            Definition::Outline(picture) => turns(picture).next().map_or(0, |cells| cells.len()),
            Definition::FullRow => erasing(board_size.columns),
            Definition::FullColumn => erasing(board_size.rows),
        };
        Piece {
            shapes: ShapeSet::of(shape),
            ..Piece::plain(orb, size)
        }
    }

    fn fits(self, combo: &Piece) -> bool {
        match self {
            Self::Shape(shape) => combo.shapes.contains(shape),
            Self::Size(size) => usize::from(combo.size) == size,
            Self::Connected(size) => usize::from(combo.size) >= size,
        }
    }
}

#[derive(Debug)]
pub(super) struct ShapedGoal {
    pub form: Form,
    pub kinds: Kinds,
    /// `None` is met by one, and more is better.
    pub count: Option<usize>,
    pub board_size: Size,
    pub min_erase: usize,
}

impl ShapedGoal {
    fn made_of(&self, orb: Orb, outcome: &Outcome) -> usize {
        let combos = outcome.combos_of(orb.into());
        combos.filter(|combo| self.form.fits(combo)).count()
    }

    fn smallest(&self, orb: Orb) -> Piece {
        self.form.smallest(orb, self.board_size, self.min_erase)
    }

    /// A bound on what it can achieve.
    fn most(&self, stock: &Stock) -> usize {
        let most_of = |orb: Orb, board: &Board| {
            let size = usize::from(self.smallest(orb).size);
            let can_erase = stock.matching.can_match(orb) && size >= self.min_erase;
            usize::from(can_erase) * board.count(orb) / size
        };
        stock.most(|board| self.kinds.combine(|orb| most_of(orb, board)))
    }

    fn most_rewarded(&self) -> usize {
        self.count.unwrap_or(usize::MAX)
    }
}

impl Goal for ShapedGoal {
    fn achieved(&self, outcome: &Outcome) -> usize {
        self.kinds.combine(|orb| self.made_of(orb, outcome))
    }

    fn is_met(&self, outcome: &Outcome) -> bool {
        self.achieved(outcome) >= self.count.unwrap_or(1)
    }

    fn merit(&self, outcome: &Outcome) -> u64 {
        self.achieved(outcome).min(self.most_rewarded()) as u64
    }

    fn has_enough_orbs(&self, stock: &Stock) -> bool {
        self.most(stock) >= self.count.unwrap_or(1)
    }

    fn is_unbeatable(&self, outcome: &Outcome, stock: &Stock) -> bool {
        self.achieved(outcome) >= self.most_rewarded().min(self.most(stock))
    }

    fn progress(&self, outcome: &Outcome) -> i32 {
        let made = |orb| self.made_of(orb, outcome);
        self.kinds.partial_credit(self.most_rewarded(), made) as i32 * PROGRESS_PER_COMBO
    }

    fn useful_combos(&self) -> Vec<Piece> {
        let orbs = self.kinds.orbs.iter();
        orbs.map(|orb| self.smallest(orb)).collect()
    }
}
