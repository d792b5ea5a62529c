//! The shape profiles and `size`: combos of one form.

use super::{Goal, Outcome, Piece};
use crate::games::pad::board::{OrbSet, Size};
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

    fn wishes(&self) -> Vec<Piece> {
        // A full line that is too short to erase needs a branch, which takes two more orbs.
        let erasing = |line: usize| {
            if line < self.min_erase {
                line + 2
            } else {
                line
            }
        };
        let (size, shapes) = match self.form {
            Form::Size(size) => (size, ShapeSet::default()),
            Form::Shape(shape) => {
                let size = match shape.definition() {
                    Definition::Exactly(size) | Definition::AtLeast(size) => size,
                    Definition::Outline(picture) => {
                        turns(picture).next().map_or(0, |cells| cells.len())
                    }
                    Definition::FullRow => erasing(self.board_size.columns),
                    Definition::FullColumn => erasing(self.board_size.rows),
                };
                (size, ShapeSet::of(shape))
            }
        };
        self.orbs
            .iter()
            .map(|orb| Piece {
                orb,
                size: size as u8,
                shapes,
            })
            .collect()
    }
}
