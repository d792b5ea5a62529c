//! The learned evaluation: how promising a position is for making combos of three.
//!
//! It weighs each kind's triple cost, and adds a small network for what those costs miss: edges,
//! the finger, and kinds in each other's way.
//!
//! Each kind of orb feeds its cells into a hidden layer, with weights chosen by how many of the
//! kind there are and whether one is held. The kinds' rectified units are summed with rows for the
//! finger and the combos still missing, rectified again, and weighted by the finger's cell. The
//! held orb is left out of its kind's cells, so a step changes the units of one kind only.
//!
//! All of it is 16-bit integer arithmetic, so every processor gives the same scores.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};

use super::bits::{bit_of, each};
use super::position::{CODES, Planes, Position};
use crate::games::pad::board::Size;
use crate::simd::Simd;

pub const UNITS: usize = 64;
/// The integer that stands for a weight of 1.
pub const ONE: i32 = 256;

/// Kinds with more orbs share the weights of the largest class.
const LARGEST_CLASS: usize = 16;
pub const CLASSES: usize = 2 * (LARGEST_CLASS - 2);
const MISSING_ROWS: usize = 13;
const SLACK_ROWS: usize = 8;

/// The shipped weights, by board size.
pub static FILES: [&[u8]; 3] = [
    include_bytes!("../weights/5x4.bin"),
    include_bytes!("../weights/6x5.bin"),
    include_bytes!("../weights/7x6.bin"),
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Row(pub [i16; UNITS]);

/// Which row of the weights is which. A weights file is these rows, as little-endian `i16`.
#[derive(Clone, Copy)]
pub struct Layout {
    pub cells: usize,
}

impl Layout {
    /// The first of the rows for a kind: one for each cell, then its bias.
    pub fn kind(self, orbs: usize, held: bool) -> usize {
        class(orbs, held) * (self.cells + 1)
    }

    pub fn finger(self, cell: usize) -> usize {
        CLASSES * (self.cells + 1) + cell
    }

    pub fn output(self, cell: usize) -> usize {
        self.finger(self.cells) + cell
    }

    /// For the combos that the board as it stands is short of the goal.
    pub fn missing(self, combos: usize) -> usize {
        self.output(self.cells) + combos.min(MISSING_ROWS - 1)
    }

    /// For the combos that the board has orbs for beyond the goal.
    pub fn slack(self, combos: usize) -> usize {
        self.missing(0) + MISSING_ROWS + combos.min(SLACK_ROWS - 1)
    }

    /// Its first entries are the weights of the triple costs, by class.
    pub fn triples(self) -> usize {
        self.slack(0) + SLACK_ROWS
    }

    pub fn rows(self) -> usize {
        self.triples() + 1
    }
}

pub fn class(orbs: usize, held: bool) -> usize {
    2 * (orbs.min(LARGEST_CLASS) - 3) + usize::from(held)
}

pub struct Network {
    layout: Layout,
    /// The layout's rows, then a window of zeros for the kinds that it does not steer.
    rows: Vec<Row>,
    /// From a bit to its cell's place in row order.
    cell_of_bit: [u8; 64],
}

impl Network {
    pub fn shipped(size: Size) -> &'static Self {
        static NETWORKS: [OnceLock<Network>; 3] = [const { OnceLock::new() }; 3];
        NETWORKS[size.ordinal()].get_or_init(|| Self::new(size, &weights_in(FILES[size.ordinal()])))
    }

    pub fn new(size: Size, weights: &[i16]) -> Self {
        let layout = Layout {
            cells: size.cell_count(),
        };
        assert_eq!(
            weights.len(),
            layout.rows() * UNITS,
            "the weights are for another network"
        );
        let mut rows: Vec<Row> = weights.as_chunks().0.iter().copied().map(Row).collect();
        rows.resize(
            layout.rows() + size_of::<Window>() / size_of::<Row>(),
            Row::zeroed(),
        );
        let mut cell_of_bit = [0; 64];
        size.cells()
            .for_each(|cell| cell_of_bit[usize::from(bit_of(cell, size))] = size.index(cell) as u8);
        Self {
            layout,
            rows,
            cell_of_bit,
        }
    }

    /// The network set up for one search. `kinds` are codes with their numbers of orbs.
    pub fn steering(&self, kinds: &[(usize, usize)], slack: usize) -> Steering<'_> {
        let layout = self.layout;
        let mut kind_rows = [[self.window(layout.rows()); 2]; CODES];
        let mut triple_weights = [[0; 2]; CODES];
        for &(code, orbs) in kinds {
            triple_weights[code] = [false, true]
                .map(|held| ONE * i32::from(self.rows[layout.triples()].0[class(orbs, held)]));
            kind_rows[code] = [false, true].map(|held| self.window(layout.kind(orbs, held)));
        }
        Steering {
            codes: kinds.iter().map(|&(code, _)| code).collect(),
            kind_rows,
            triple_weights,
            bias: layout.cells,
            finger_rows: self.window(layout.finger(0)),
            output_rows: self.window(layout.output(0)),
            missing_rows: std::array::from_fn(|combos| &self.rows[layout.missing(combos)]),
            slack: &self.rows[layout.slack(slack)],
            cell_of_bit: self.cell_of_bit,
        }
    }

    fn window(&self, first: usize) -> &Window {
        self.rows[first..]
            .first_chunk()
            .expect("a window of zeros follows the rows")
    }
}

pub fn weights_in(file: &[u8]) -> Vec<i16> {
    file.as_chunks()
        .0
        .iter()
        .copied()
        .map(i16::from_le_bytes)
        .collect()
}

/// Rows by cell. Its fixed length spares the inner loop its bounds checks.
type Window = [Row; 64];

pub struct Steering<'a> {
    codes: Vec<usize>,
    /// By code, and by whether the kind is held.
    kind_rows: [[&'a Window; 2]; CODES],
    triple_weights: [[i32; 2]; CODES],
    /// The place of a kind's bias among its rows.
    bias: usize,
    finger_rows: &'a Window,
    output_rows: &'a Window,
    missing_rows: [&'a Row; 16],
    slack: &'a Row,
    cell_of_bit: [u8; 64],
}

/// The hidden units for one position, from which its children are scored.
#[derive(Clone, Copy, Zeroable)]
pub struct Activations {
    kinds: [Row; CODES],
    pooled: Row,
    /// The board without the held orb.
    lying: Planes,
    held: usize,
    triple_costs: [u8; CODES],
    triple_weights: [i32; CODES],
    triples_score: i32,
    is_set: bool,
}

impl Steering<'_> {
    /// Brings `activations` to `position`. Neighbours in a layer are close relatives, so moving
    /// the few orbs that differ from the last position is far cheaper than starting afresh.
    #[inline(always)]
    pub fn activate(&self, position: &Position, activations: &mut Activations) {
        let held = position.planes.code_at(position.finger);
        let lying = position.planes.map(|plane| plane & !(1 << position.finger));
        if activations.is_set && activations.held == held {
            self.move_orbs(lying, activations);
        } else {
            self.place_orbs(lying, held, activations);
            activations.triple_weights =
                std::array::from_fn(|code| self.triple_weights[code][usize::from(code == held)]);
        }
        (activations.lying, activations.held, activations.is_set) = (lying, held, true);
        activations.triple_costs = position.triple_costs;
        let mut triples_score = 0;
        for (weight, cost) in activations.triple_weights.iter().zip(position.triple_costs) {
            triples_score += weight * i32::from(cost);
        }
        activations.triples_score = triples_score;
    }

    #[inline(always)]
    fn place_orbs(
        &self,
        lying: Planes,
        held: usize,
        Activations { kinds, pooled, .. }: &mut Activations,
    ) {
        *pooled = *self.slack;
        for &code in &self.codes {
            let rows = self.kind_rows[code][usize::from(code == held)];
            let mut units = rows[self.bias].0;
            for bit in each(lying.cells_of(code)) {
                let row = &rows[self.cell(bit)].0;
                for unit in 0..UNITS {
                    units[unit] = units[unit].wrapping_add(row[unit]);
                }
            }
            kinds[code].0 = units;
            for (pooled, unit) in pooled.0.iter_mut().zip(units) {
                *pooled = pooled.wrapping_add(unit.max(0));
            }
        }
    }

    #[inline(always)]
    fn move_orbs(
        &self,
        after: Planes,
        Activations {
            kinds,
            pooled,
            lying: before,
            held,
            ..
        }: &mut Activations,
    ) {
        let mut arriving = before.differences(after);
        for from in each(arriving & before.union(|plane| plane)) {
            let code = before.code_at(from);
            let to = (after.cells_of(code) & arriving).trailing_zeros() as u8;
            arriving ^= 1 << to;
            let rows = self.kind_rows[code][usize::from(code == *held)];
            move_orb(
                &mut kinds[code],
                pooled,
                &rows[self.cell(from)],
                &rows[self.cell(to)],
            );
        }
    }

    /// The score of `child`, one step from the position in `parent`, in units of `ONE`².
    #[inline(always)]
    pub fn score(
        &self,
        simd: impl Simd,
        parent: &Activations,
        child: &Position,
        missing: usize,
    ) -> i32 {
        let displaced = parent.lying.code_at(child.finger);
        let finger = self.cell(child.finger);
        let rows = self.kind_rows[displaced][usize::from(displaced == parent.held)];
        let (left, entered) = (&rows[finger].0, &rows[self.cell(child.came_from)].0);
        let (at_finger, for_missing) = (
            &self.finger_rows[finger].0,
            &self.missing_rows[missing % 16].0,
        );
        let (kind, pooled) = (&parent.kinds[displaced].0, &parent.pooled.0);
        let mut units = [0; UNITS];
        for unit in 0..UNITS {
            let moved = kind[unit]
                .wrapping_sub(left[unit])
                .wrapping_add(entered[unit]);
            let change = moved.max(0).wrapping_sub(kind[unit].max(0));
            let sum = pooled[unit]
                .wrapping_add(change)
                .wrapping_add(at_finger[unit])
                .wrapping_add(for_missing[unit]);
            units[unit] = sum.max(0);
        }
        let cost_change =
            i32::from(child.triple_costs[displaced]) - i32::from(parent.triple_costs[displaced]);
        let triples_score = parent.triples_score + cost_change * parent.triple_weights[displaced];
        simd.dot(&units, &self.output_rows[finger].0)
            .wrapping_add(triples_score)
    }

    #[inline(always)]
    fn cell(&self, bit: u8) -> usize {
        usize::from(self.cell_of_bit[usize::from(bit) % 64]) % 64
    }
}

#[inline(always)]
fn move_orb(Row(kind): &mut Row, Row(pooled): &mut Row, Row(left): &Row, Row(entered): &Row) {
    for unit in 0..UNITS {
        let moved = kind[unit]
            .wrapping_sub(left[unit])
            .wrapping_add(entered[unit]);
        pooled[unit] = pooled[unit]
            .wrapping_add(moved.max(0))
            .wrapping_sub(kind[unit].max(0));
        kind[unit] = moved;
    }
}
