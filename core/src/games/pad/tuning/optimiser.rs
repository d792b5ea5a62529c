//! The Adam optimiser, over groups of rows that move together.
//!
//! Each row belongs to a group of its own and to wider ones (the same cell in every class, every
//! finger's output, the same pending cell in every pattern), so that rare classes learn from common ones.

use super::model::{Model, Row, add};
use crate::games::pad::solve::network::{CLASSES, Facing, Layout, UNITS};

/// How slowly the running means of the gradient and of its square forget.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
/// One less each of those, which `f32` would round badly.
const GAIN_1: f32 = 0.1;
const GAIN_2: f32 = 0.001;
/// Far above the customary value, so that a weight with a tiny gradient takes a tiny step.
const EPSILON: f32 = 0.02;
/// Keeps the means of unused weights from decaying into subnormals, which are slow.
const SUBNORMAL_GUARD: f32 = 1e-20;
/// A single row learns at this share of the rate of a wider group.
const OWN_RATE_SCALE: f32 = 0.35;
/// Keeps the sums within 16 bits in practice. If one wraps, a position is only misjudged.
const LARGEST_WEIGHT: f32 = 4.0;

pub struct Adam {
    groups: Vec<RowGroup>,
    steps: i32,
}

struct RowGroup {
    rows: Vec<usize>,
    rate_scale: f32,
    first_moment: Row,
    second_moment: Row,
}

impl Adam {
    pub fn new(layout: Layout) -> Self {
        let mut groups = Vec::new();
        for row in 0..layout.rows() {
            groups.push(RowGroup::new([row], OWN_RATE_SCALE));
        }
        // The classes for shapes share with each other, and not with those for triples.
        for first in (0..layout.classes()).step_by(CLASSES) {
            for offset in 0..=layout.cells {
                let in_every_class =
                    (first..first + CLASSES).map(|class| layout.kind(class) + offset);
                groups.push(RowGroup::new(in_every_class, 1.0));
            }
        }
        for column in 0..layout.size.columns {
            for height in 0..layout.size.rows {
                let with_cell = (0..1 << layout.size.rows).filter(|cells| cells >> height & 1 == 1);
                let rows = with_cell.map(|cells| layout.pending(column, cells));
                groups.push(RowGroup::new(rows, OWN_RATE_SCALE));
            }
        }
        for cell in 0..layout.cells {
            let any_facing = Facing::ALL.map(|facing| layout.finger(cell, facing));
            groups.push(RowGroup::new(any_facing, OWN_RATE_SCALE));
        }
        groups.push(RowGroup::new(layout.outputs(), 1.0));
        Self { groups, steps: 0 }
    }

    pub fn step(&mut self, model: &mut Model, gradient: &[Row], rate: f32) {
        self.steps += 1;
        // The moments start at 0, which this makes up for.
        let first_correction = 1.0 - BETA_1.powi(self.steps);
        let second_correction = 1.0 - BETA_2.powi(self.steps);
        let rate = rate * second_correction.sqrt() / first_correction;
        for group in &mut self.groups {
            let change = group.change(gradient, rate);
            for &row in &group.rows {
                add(&mut model.rows[row], &change);
            }
        }
        for weight in model.rows.as_flattened_mut() {
            *weight = weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }
}

impl RowGroup {
    fn new(rows: impl IntoIterator<Item = usize>, rate_scale: f32) -> Self {
        Self {
            rows: rows.into_iter().collect(),
            rate_scale,
            first_moment: [0.0; UNITS],
            second_moment: [0.0; UNITS],
        }
    }

    /// Updates the moments, and returns what to add to each of the group's rows.
    fn change(&mut self, gradient: &[Row], rate: f32) -> Row {
        let mut sum = [0.0; UNITS];
        for &row in &self.rows {
            add(&mut sum, &gradient[row]);
        }
        let mut change = [0.0; UNITS];
        for unit in 0..UNITS {
            let first = &mut self.first_moment[unit];
            let second = &mut self.second_moment[unit];
            *first = BETA_1 * *first + GAIN_1 * sum[unit] + SUBNORMAL_GUARD;
            *second = BETA_2 * *second + GAIN_2 * sum[unit] * sum[unit] + SUBNORMAL_GUARD;
            change[unit] = -rate * self.rate_scale * *first / (second.sqrt() + EPSILON);
        }
        change
    }
}
