//! The shape profiles and `size`: combos of one form.

use super::goal::Goal;
use super::outcome::{Outcome, Piece};
use crate::games::pad::board::{OrbSet, Size};
use crate::games::pad::rules::TRIPLE;
use crate::games::pad::shape::{Definition, Shape, ShapeSet, turns};

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Shape(Shape),
    Size(usize),
}

#[derive(Debug)]
pub(super) struct ShapedGoal {
    pub form: Form,
    pub orbs: OrbSet,
    pub count: Option<usize>,
    pub board_size: Size,
    pub min_erase: usize,
}

impl ShapedGoal {
    /// The orbs in the smallest combo that has `shape`.
    fn fewest_orbs(&self, shape: Shape) -> usize {
        // A full line that is too short to erase needs a branch: a triple that shares one orb.
        let erasing = |line: usize| {
            if line < self.min_erase {
                line + TRIPLE - 1
            } else {
                line
            }
        };
        match shape.definition() {
            Definition::Exactly(size) | Definition::AtLeast(size) => size,
            Definition::Outline(picture) => turns(picture).next().map_or(0, |cells| cells.len()),
            Definition::FullRow => erasing(self.board_size.columns),
            Definition::FullColumn => erasing(self.board_size.rows),
        }
    }
}

impl Goal for ShapedGoal {
    fn achieved(&self, outcome: &Outcome) -> usize {
        let has_form = |combo: &Piece| match self.form {
            Form::Shape(shape) => combo.shapes.includes(ShapeSet::of(shape)),
            Form::Size(size) => usize::from(combo.size) == size,
        };
        outcome
            .combos
            .iter()
            .filter(|combo| self.orbs.contains(combo.orb) && has_form(combo))
            .count()
    }

    fn is_met(&self, outcome: &Outcome) -> bool {
        self.achieved(outcome) >= self.count.unwrap_or(1)
    }

    fn merit(&self, outcome: &Outcome) -> u32 {
        self.achieved(outcome).min(self.count.unwrap_or(usize::MAX)) as u32
    }

    fn useful_combos(&self) -> Vec<Piece> {
        let size = match self.form {
            Form::Size(size) => size as u8,
            Form::Shape(shape) => self.fewest_orbs(shape) as u8,
        };
        let shapes = match self.form {
            Form::Size(_) => ShapeSet::default(),
            Form::Shape(shape) => ShapeSet::of(shape),
        };
        let piece = |orb| Piece { orb, size, shapes };
        self.orbs.iter().map(piece).collect()
    }
}
