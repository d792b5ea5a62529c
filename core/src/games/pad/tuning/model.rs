//! The network in floating point, with its gradients.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::boards::Random;
use super::self_play::{CHOICES, Choice, Example};
use crate::games::Cell;
use crate::games::pad::board::{Orb, Size};
use crate::games::pad::profile::MOST_COMBOS;
use crate::games::pad::solve::bits::{BITS, bit_of, each};
use crate::games::pad::solve::network::{CLASSES, Facing, Layout, ONE, Style, UNITS};

pub type Row = [f32; UNITS];

/// Every kind but the unseen can match.
const MOST_KINDS: usize = Orb::ALL.len() - 1;
/// A dot product keeps this many running sums, since the compiler may not reorder a single one.
const RUNNING_SUMS: usize = 8;

/// A wrong choice that is less likely than this is not worth a backward pass.
const NEGLIGIBLE: f32 = 0.001;

/// The ranges of the random weights that training starts from.
const INPUT_NOISE: f32 = 0.2;
const OUTPUT_NOISE: f32 = 0.02;
/// The weight that the triple costs start with.
const INITIAL_TRIPLE_WEIGHT: f32 = -0.6;
/// The unit that starts as a count of missing combos, with its weights in and out.
const COMBO_UNIT: usize = 0;
const COMBO_UNIT_INPUT: f32 = 0.3;
const COMBO_UNIT_OUTPUT: f32 = -3.0;

pub struct Model {
    pub layout: Layout,
    pub rows: Vec<Row>,
    /// From a bit to its cell, as it is and in the mirror.
    cell_of_bit: [[usize; BITS]; 2],
}

/// What a forward pass keeps for the backward one.
struct Activations {
    kinds: ArrayVec<KindActivations, MOST_KINDS>,
    /// The rows that are added to the pooled units.
    biases: ArrayVec<usize, { 3 + Size::MOST_COLUMNS }>,
    /// The row that weighs the pooled units.
    output: usize,
    pooled: Row,
    score: f32,
}

struct KindActivations {
    class: usize,
    triple_cost: f32,
    /// The rows that were summed.
    rows: ArrayVec<u16, { Size::MOST_CELLS + 1 }>,
    units: Row,
}

impl Model {
    /// A network that only wants low triple costs and, through one unit, more combos. Self-play
    /// mostly confirms what the network already likes, so the start has to be sound.
    pub fn random(layout: Layout, random: &mut Random) -> Self {
        let mut noise = |scale: f32| std::array::from_fn(|_| random.random_range(-scale..scale));
        let kind: Vec<Row> = (0..=layout.cells).map(|_| noise(INPUT_NOISE)).collect();
        let mut rows = kind.repeat(layout.classes());
        for row in &mut rows {
            row[COMBO_UNIT] = 0.0;
        }
        rows.resize(layout.rows(), [0.0; UNITS]);

        let mut output = noise(OUTPUT_NOISE);
        output[COMBO_UNIT] = COMBO_UNIT_OUTPUT;
        rows[layout.outputs()].fill(output);
        rows[layout.triples()][..CLASSES].fill(INITIAL_TRIPLE_WEIGHT);
        // Downward, so that a row which several numbers share is left with the lowest.
        for combos in (0..=MOST_COMBOS).rev() {
            rows[layout.missing(combos)][COMBO_UNIT] = COMBO_UNIT_INPUT * combos as f32;
        }
        Self::new(layout, rows)
    }

    /// The weights are for this layout, or for a search by steps on the same board. It is `None`
    /// if they are for neither.
    pub fn from_weights(layout: Layout, weights: &[i16]) -> Option<Self> {
        let to_floats = |row: &[i16; UNITS]| row.map(|weight| f32::from(weight) / ONE as f32);
        let (rows, _) = weights.as_chunks();
        let mut rows: Vec<Row> = rows.iter().map(to_floats).collect();
        let by_steps = Layout::new(layout.size, Style::Steps);
        if rows.len() == by_steps.rows() {
            // The rows that the other styles add begin as copies of those before them.
            let doubled = match layout.style {
                Style::Steps => 0..0,
                Style::Shapes => 0..by_steps.kind(CLASSES),
                Style::Runs => by_steps.outputs(),
            };
            rows.splice(doubled.end..doubled.end, rows[doubled].to_vec());
        }
        (rows.len() == layout.rows()).then(|| Self::new(layout, rows))
    }

    fn new(layout: Layout, rows: Vec<Row>) -> Self {
        let size = layout.size;
        let mut cell_of_bit = [[0; BITS]; 2];
        for cell in size.cells() {
            let bit = usize::from(bit_of(cell, size));
            let mirrored = Cell::new(cell.row, size.columns - 1 - cell.column);
            cell_of_bit[0][bit] = size.index(cell);
            cell_of_bit[1][bit] = size.index(mirrored);
        }
        Self {
            layout,
            rows,
            cell_of_bit,
        }
    }

    pub fn weights(&self) -> Vec<i16> {
        let quantise = |weight: &f32| (weight * ONE as f32).round() as i16;
        self.rows.as_flattened().iter().map(quantise).collect()
    }

    /// Adds the gradient of the example's loss, the softmax cross-entropy of its first choice, and
    /// returns that loss.
    #[inline(always)]
    pub fn add_gradient(&self, example: &Example, mirrored: bool, gradient: &mut [Row]) -> f32 {
        let mut passes = ArrayVec::<Activations, CHOICES>::new();
        for choice in &example.choices {
            passes.push(self.forward(example, choice, mirrored));
        }
        let scores = passes.iter().map(|pass| pass.score);
        let top = scores.clone().fold(f32::MIN, f32::max);
        let total: f32 = scores.map(|score| (score - top).exp()).sum();
        // The slopes must sum to 0, or all scores would drift together.
        let mut first_slope = 0.0;
        for pass in &passes[1..] {
            let probability = (pass.score - top).exp() / total;
            if probability >= NEGLIGIBLE {
                self.backward(pass, probability, gradient);
                first_slope -= probability;
            }
        }
        self.backward(&passes[0], first_slope, gradient);
        total.ln() + top - passes[0].score
    }

    #[inline(always)]
    fn forward(&self, example: &Example, choice: &Choice, mirrored: bool) -> Activations {
        let layout = self.layout;
        let cell = |bit: u8| self.cell_of_bit[usize::from(mirrored)][usize::from(bit)];
        let finger = cell(choice.position.finger);
        let mut facing = Facing::of(choice.position.heading());
        facing.is_backward ^= mirrored && facing.is_across;
        let mut biases = ArrayVec::from_iter([
            layout.finger(finger, facing),
            layout.missing(choice.missing.into()),
            layout.slack(example.slack),
        ]);
        let columns = layout.size.columns;
        for (column, cells) in (0..columns).zip(choice.pending.to_le_bytes()) {
            let column = if mirrored {
                columns - 1 - column
            } else {
                column
            };
            biases.push(layout.pending(column, cells));
        }
        let mut pass = Activations {
            kinds: ArrayVec::new(),
            biases,
            output: layout.output(finger, facing),
            pooled: [0.0; UNITS],
            score: 0.0,
        };
        for &row in &pass.biases {
            add(&mut pass.pooled, &self.rows[row]);
        }
        for kind in &example.kinds {
            let state = choice.position.state_of(kind.code);
            let class = kind.class(state.is_held());
            let first = layout.kind(class);
            let offsets = each(state.lying()).map(cell).chain([layout.cells]);
            let rows: ArrayVec<u16, _> = offsets.map(|offset| (first + offset) as u16).collect();
            let mut units = [0.0; UNITS];
            for &row in &rows {
                add(&mut units, &self.rows[usize::from(row)]);
            }
            for (pooled, unit) in pass.pooled.iter_mut().zip(&units) {
                *pooled += relu(*unit);
            }
            pass.kinds.push(KindActivations {
                class,
                triple_cost: match kind.has_triple_cost() {
                    true => choice.position.triple_costs[kind.code].into(),
                    false => 0.0,
                },
                rows,
                units,
            });
        }
        let (unit_groups, _) = pass.pooled.as_chunks::<RUNNING_SUMS>();
        let (weight_groups, _) = self.rows[pass.output].as_chunks::<RUNNING_SUMS>();
        let mut sums = [0.0; RUNNING_SUMS];
        for (units, weights) in unit_groups.iter().zip(weight_groups) {
            for lane in 0..RUNNING_SUMS {
                sums[lane] += relu(units[lane]) * weights[lane];
            }
        }
        let triple_weights = &self.rows[layout.triples()];
        let triples_score = |kind: &KindActivations| triple_weights[kind.class] * kind.triple_cost;
        pass.score = pass.kinds.iter().map(triples_score).chain(sums).sum();
        pass.score += choice.offset;
        pass
    }

    #[inline(always)]
    fn backward(&self, pass: &Activations, score_gradient: f32, gradient: &mut [Row]) {
        let mut pooled_gradient = [0.0; UNITS];
        for unit in 0..UNITS {
            gradient[pass.output][unit] += score_gradient * relu(pass.pooled[unit]);
            let upstream = score_gradient * self.rows[pass.output][unit];
            pooled_gradient[unit] = relu_gradient(pass.pooled[unit], upstream);
        }
        for &row in &pass.biases {
            add(&mut gradient[row], &pooled_gradient);
        }
        for kind in &pass.kinds {
            gradient[self.layout.triples()][kind.class] += score_gradient * kind.triple_cost;
            let mut units_gradient = pooled_gradient;
            for (upstream, &unit) in units_gradient.iter_mut().zip(&kind.units) {
                *upstream = relu_gradient(unit, *upstream);
            }
            for &row in &kind.rows {
                add(&mut gradient[usize::from(row)], &units_gradient);
            }
        }
    }
}

#[inline(always)]
fn relu(unit: f32) -> f32 {
    if unit > 0.0 { unit } else { 0.0 }
}

#[inline(always)]
fn relu_gradient(unit: f32, upstream: f32) -> f32 {
    if unit > 0.0 { upstream } else { 0.0 }
}

#[inline(always)]
pub fn add(sum: &mut Row, row: &Row) {
    for unit in 0..UNITS {
        sum[unit] += row[unit];
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::self_play::play;
    use super::*;
    use crate::games::pad::SolveRequest;
    use crate::games::pad::solve::network::Network;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let mut random = Random::seed_from_u64(1);
        let request = SolveRequest::new("RBGLD BGRDL LDBRG GRLBD");
        let puzzle = request.validate().unwrap();
        let layout = Layout::new(puzzle.board.size, Style::Steps);
        let episode = play(&puzzle, Network::shipped(layout), 100, &mut random);
        let example = &episode.examples[0];
        let mut model = Model::random(layout, &mut random);
        let mut gradient = vec![[0.0; UNITS]; model.rows.len()];
        let loss = model.add_gradient(example, true, &mut gradient);
        let mut checked = 0;
        for (row, slopes) in gradient.iter().enumerate() {
            if slopes.iter().all(|slope| slope.abs() <= 0.01) {
                continue;
            }
            let by_steepness = |&a: &usize, &b: &usize| slopes[a].abs().total_cmp(&slopes[b].abs());
            let unit = (COMBO_UNIT + 1..UNITS).max_by(by_steepness).unwrap();
            let weight = model.rows[row][unit];
            let slope = slopes[unit];
            // A nudge may cross a ReLU's corner, and then only the other side has the right slope.
            let sides = [0.001, -0.001].map(|nudge| {
                model.rows[row][unit] = weight + nudge;
                let nudged_loss = model.add_gradient(example, true, &mut gradient.clone());
                (nudged_loss - loss) / nudge
            });
            model.rows[row][unit] = weight;
            let agrees = sides.iter().any(|side| (side - slope).abs() < 0.005);
            assert!(agrees, "row {row}: {slope} against {sides:?}");
            checked += 1;
        }
        assert!(checked > 10, "only {checked} rows have a slope");
    }
}
