//! The network in floating point, with its gradients and optimiser.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::boards::Random;
use super::self_play::{CONTESTANTS, Contest, Contestant};
use crate::games::Cell;
use crate::games::pad::board::Size;
use crate::games::pad::profile::MOST_COMBOS;
use crate::games::pad::solve::bits::{cell_of, each, set_of};
use crate::games::pad::solve::network::{CLASSES, Layout, ONE, UNITS, class};

pub type Row = [f32; UNITS];

/// Keeps the sums within 16 bits in practice. If one wraps, a position is only misjudged.
const LARGEST_WEIGHT: f32 = 4.0;

pub struct Model {
    pub layout: Layout,
    pub rows: Vec<Row>,
    /// From a bit to its cell, as it is and in the mirror.
    cell_of_bit: [[usize; 64]; 2],
}

/// What a forward pass keeps for the backward one.
struct Trace {
    /// For each kind, the rows summed, and the sum.
    kinds: ArrayVec<(ArrayVec<u16, { Size::MOST_CELLS + 1 }>, Row), 10>,
    /// With their classes.
    triple_costs: ArrayVec<(usize, f32), 10>,
    biases: [usize; 3],
    output: usize,
    pooled: Row,
    score: f32,
}

impl Model {
    /// A network that only wants low triple costs and, through its first unit, more combos. Self-play
    /// mostly confirms what the network already likes, so the start has to be sound.
    pub fn random(size: Size, random: &mut Random) -> Self {
        let layout = Layout {
            cells: size.cell_count(),
        };
        let mut noise = |scale: f32| std::array::from_fn(|_| random.random_range(-scale..scale));
        let kind: Vec<Row> = (0..=layout.cells).map(|_| noise(0.2)).collect();
        let mut rows = kind.repeat(CLASSES);
        rows.resize(layout.rows(), [0.0; UNITS]);
        rows[layout.output(0)..layout.output(layout.cells)].fill(noise(0.02));
        rows[layout.triples()][..CLASSES].fill(-0.6);
        rows[..layout.finger(0)]
            .iter_mut()
            .for_each(|row| row[0] = 0.0);
        (0..layout.cells).for_each(|cell| rows[layout.output(cell)][0] = -3.0);
        (0..=MOST_COMBOS)
            .rev()
            .for_each(|combos| rows[layout.missing(combos)][0] = 0.3 * combos as f32);
        Self::new(size, rows)
    }

    /// `None` if the weights are for another board size.
    pub fn from_weights(size: Size, weights: &[i16]) -> Option<Self> {
        let row = |weights: &[i16; UNITS]| weights.map(|weight| f32::from(weight) / ONE as f32);
        let model = Self::new(size, weights.as_chunks().0.iter().map(row).collect());
        (model.rows.len() == model.layout.rows()).then_some(model)
    }

    fn new(size: Size, rows: Vec<Row>) -> Self {
        let mut cell_of_bit = [[0; 64]; 2];
        for bit in each(set_of(size.cells(), size)) {
            let cell = cell_of(bit, size);
            cell_of_bit[0][usize::from(bit)] = size.index(cell);
            cell_of_bit[1][usize::from(bit)] =
                size.index(Cell::new(cell.row, size.columns - 1 - cell.column));
        }
        Self {
            layout: Layout {
                cells: size.cell_count(),
            },
            rows,
            cell_of_bit,
        }
    }

    pub fn weights(&self) -> Vec<i16> {
        self.rows
            .as_flattened()
            .iter()
            .map(|weight| (weight * ONE as f32).round() as i16)
            .collect()
    }

    #[inline(always)]
    fn forward(&self, contest: &Contest, contestant: &Contestant, mirrored: bool) -> Trace {
        let (layout, cell) = (self.layout, |bit: u8| {
            self.cell_of_bit[usize::from(mirrored)][usize::from(bit)]
        });
        let finger = cell(contestant.position.finger);
        let biases = [
            layout.finger(finger),
            layout.missing(contestant.missing.into()),
            layout.slack(contest.slack),
        ];
        let mut trace = Trace {
            kinds: ArrayVec::new(),
            triple_costs: ArrayVec::new(),
            biases,
            output: layout.output(finger),
            pooled: [0.0; UNITS],
            score: 0.0,
        };
        for row in biases {
            add(&mut trace.pooled, &self.rows[row]);
        }
        for &(code, orbs) in &contest.kinds {
            let (lying, held) = contestant.position.orbs_of(code);
            trace.triple_costs.push((
                class(orbs, held),
                contestant.position.triple_costs[code].into(),
            ));
            let first = layout.kind(orbs, held);
            let offsets = each(lying).map(cell).chain([layout.cells]);
            let rows: ArrayVec<u16, _> = offsets.map(|offset| (first + offset) as u16).collect();
            let mut units = [0.0; UNITS];
            for &row in &rows {
                add(&mut units, &self.rows[usize::from(row)]);
            }
            for (pooled, unit) in trace.pooled.iter_mut().zip(&units) {
                *pooled += rectify(*unit);
            }
            trace.kinds.push((rows, units));
        }
        // Eight running sums, since the compiler may not reorder a single one.
        let mut sums = [0.0; 8];
        for (units, weights) in trace
            .pooled
            .as_chunks::<8>()
            .0
            .iter()
            .zip(self.rows[trace.output].as_chunks::<8>().0)
        {
            (0..8).for_each(|lane| sums[lane] += rectify(units[lane]) * weights[lane]);
        }
        let weighted = trace
            .triple_costs
            .iter()
            .map(|&(class, cost)| self.rows[layout.triples()][class] * cost);
        trace.score = weighted.chain(sums).sum();
        trace
    }

    #[inline(always)]
    fn backward(&self, trace: &Trace, slope: f32, gradient: &mut [Row]) {
        for &(class, cost) in &trace.triple_costs {
            gradient[self.layout.triples()][class] += slope * cost;
        }
        let mut at_pooled = [0.0; UNITS];
        for unit in 0..UNITS {
            gradient[trace.output][unit] += slope * rectify(trace.pooled[unit]);
            let passed = slope * self.rows[trace.output][unit];
            at_pooled[unit] = if trace.pooled[unit] > 0.0 {
                passed
            } else {
                0.0
            };
        }
        for row in trace.biases {
            add(&mut gradient[row], &at_pooled);
        }
        for (rows, units) in &trace.kinds {
            let mut at_units = at_pooled;
            for (slope, unit) in at_units.iter_mut().zip(units) {
                *slope = if *unit > 0.0 { *slope } else { 0.0 };
            }
            for &row in rows {
                add(&mut gradient[usize::from(row)], &at_units);
            }
        }
    }
}

/// Adds the gradient of the contest's loss, the softmax cross-entropy of its winner, and returns
/// that loss.
#[inline(always)]
pub fn learn_from(model: &Model, contest: &Contest, mirrored: bool, gradient: &mut [Row]) -> f32 {
    let mut traces = ArrayVec::<Trace, CONTESTANTS>::new();
    for contestant in &contest.contestants {
        traces.push(model.forward(contest, contestant, mirrored));
    }
    let top = traces
        .iter()
        .map(|trace| trace.score)
        .fold(f32::MIN, f32::max);
    let total: f32 = traces.iter().map(|trace| (trace.score - top).exp()).sum();
    for (place, trace) in traces.iter().enumerate() {
        model.backward(
            trace,
            (trace.score - top).exp() / total - f32::from(place == 0),
            gradient,
        );
    }
    total.ln() + top - traces[0].score
}

#[inline(always)]
fn rectify(unit: f32) -> f32 {
    if unit > 0.0 { unit } else { 0.0 }
}

#[inline(always)]
pub fn add(sum: &mut Row, row: &Row) {
    for unit in 0..UNITS {
        sum[unit] += row[unit];
    }
}

/// Adam over groups of rows that move together. Each row belongs to a group of its own and to
/// wider ones (the same cell in every class, every finger's output), so that rare classes learn
/// from common ones.
pub struct Optimiser {
    groups: Vec<Group>,
    steps: i32,
}

struct Group {
    rows: Vec<usize>,
    pace: f32,
    mean: Row,
    square: Row,
}

impl Optimiser {
    pub fn new(layout: Layout) -> Self {
        let (stride, cells) = (layout.cells + 1, 0..layout.cells);
        let group = |rows: Vec<usize>, pace| Group {
            rows,
            pace,
            mean: [0.0; UNITS],
            square: [0.0; UNITS],
        };
        let mut groups: Vec<Group> = (0..layout.rows())
            .map(|row| group(vec![row], 0.35))
            .collect();
        groups.extend((0..stride).map(|offset| {
            group(
                (0..CLASSES).map(|class| class * stride + offset).collect(),
                1.0,
            )
        }));
        groups.push(group(cells.map(|cell| layout.output(cell)).collect(), 1.0));
        Self { groups, steps: 0 }
    }

    pub fn step(&mut self, model: &mut Model, gradient: &[Row], rate: f32) {
        self.steps += 1;
        let rate =
            rate * (1.0 - 0.999f32.powi(self.steps)).sqrt() / (1.0 - 0.9f32.powi(self.steps));
        for Group {
            rows,
            pace,
            mean,
            square,
        } in &mut self.groups
        {
            let mut change = [0.0; UNITS];
            rows.iter()
                .for_each(|&row| add(&mut change, &gradient[row]));
            for unit in 0..UNITS {
                // The small constants keep unused weights from decaying into slow subnormals.
                mean[unit] = 0.9 * mean[unit] + 0.1 * change[unit] + 1e-20;
                square[unit] = 0.999 * square[unit] + 0.001 * change[unit] * change[unit] + 1e-20;
                change[unit] = -rate * *pace * mean[unit] / (square[unit].sqrt() + 0.02);
            }
            rows.iter()
                .for_each(|&row| add(&mut model.rows[row], &change));
        }
        for weight in model.rows.as_flattened_mut() {
            *weight = weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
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
        let (size, mut random) = (Size::ALL[0], Random::seed_from_u64(1));
        let puzzle = SolveRequest::new("RBGLD BGRDL LDBRG GRLBD")
            .validate()
            .unwrap();
        let contest = play(&puzzle, Network::shipped(size), 100, &mut random)
            .contests
            .remove(0);
        let mut model = Model::random(size, &mut random);
        let mut gradient = vec![[0.0; UNITS]; model.rows.len()];
        let loss = learn_from(&model, &contest, true, &mut gradient);
        let mut checked = 0;
        for (row, slopes) in gradient
            .iter()
            .enumerate()
            .filter(|(_, slopes)| slopes.iter().any(|slope| slope.abs() > 0.01))
        {
            let unit = (1..UNITS)
                .max_by(|&a, &b| slopes[a].abs().total_cmp(&slopes[b].abs()))
                .unwrap();
            let (weight, slope) = (model.rows[row][unit], slopes[unit]);
            // A nudge may cross a rectifier's corner, and then only the other side has the weight's slope.
            let sides = [0.001, -0.001].map(|nudge| {
                model.rows[row][unit] = weight + nudge;
                (learn_from(&model, &contest, true, &mut gradient.clone()) - loss) / nudge
            });
            model.rows[row][unit] = weight;
            assert!(
                sides.iter().any(|side| (side - slope).abs() < 0.005),
                "row {row}: {slope} against {sides:?}"
            );
            checked += 1;
        }
        assert!(checked > 10, "only {checked} rows have a slope");
    }
}
