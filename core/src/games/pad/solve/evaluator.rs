//! Runs the [network](super::network) incrementally, as chess engines run theirs: an accumulator
//! holds the hidden units of a parent, and each child is scored from what one step changes.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::bits::{BITS, each};
use super::children::Children;
use super::network::{Facing, Input, Network, ONE, Row, UNITS, Window};
use super::position::{CODES, PLANES, Planes, Position};
use crate::games::pad::board::Size;
use crate::games::pad::profile::MOST_COMBOS;
use crate::hash::mix;
use crate::simd::Simd;

/// Room for any number of missing combos. A power of two makes an index cheap to keep in bounds.
const MISSING_SLOTS: usize = (MOST_COMBOS + 1).next_power_of_two();
/// The same for any code.
const CODE_SLOTS: usize = 1 << PLANES;

/// [`Planes::inverters`] by code.
static INVERTERS: [Planes; CODE_SLOTS] = {
    let mut all = [Planes::inverters(0); CODE_SLOTS];
    let mut code = 0;
    while code < CODE_SLOTS {
        all[code] = Planes::inverters(code);
        code += 1;
    }
    all
};

/// The network set up for one plan.
pub struct Evaluator<'a> {
    codes: Vec<usize>,
    /// By whether the kind is held, and by code.
    kind_rows: [[&'a Window; CODE_SLOTS]; 2],
    triple_weights: [[Triples; CODE_SLOTS]; 2],
    /// The place of a kind's bias among its rows.
    bias: usize,
    finger_rows: [&'a Window; Facing::ALL.len()],
    output_rows: [&'a Window; Facing::ALL.len()],
    /// The row of an orb that is not on the board.
    absent: &'a Row,
    missing_rows: [&'a Row; MISSING_SLOTS],
    /// For each column, by the cells in it that are pending.
    pending_rows: [&'a Window; Size::MOST_COLUMNS],
    slack: &'a Row,
    cell_of_bit: [u8; BITS],
}

/// The hidden units for one position, from which its children are scored.
pub struct Accumulator<'a> {
    evaluator: &'a Evaluator<'a>,
    kinds: [Row; CODE_SLOTS],
    pooled: Row,
    /// The board without the held orb.
    lying: Planes,
    held: usize,
    /// By code, as the held orb has them.
    rows: [&'a Window; CODE_SLOTS],
    triple_weights: [Triples; CODE_SLOTS],
    triple_costs: [u8; CODE_SLOTS],
    triples: Triples,
}

/// Two weighted sums of the triple costs in one word: by the network's weights in the low half,
/// and by random ones in the high half.
#[derive(Clone, Copy, Zeroable)]
pub struct Triples(i64);

impl Triples {
    /// What each unit of a kind's cost adds.
    fn weight(code: usize, network_weight: i32) -> Self {
        let random = mix(code as u64, 0) << u32::BITS;
        Self((random as i64).wrapping_add(network_weight.into()))
    }

    #[inline(always)]
    fn plus(self, cost: i64, weight: Self) -> Self {
        Self(self.0.wrapping_add(cost.wrapping_mul(weight.0)))
    }

    /// In units of `ONE`².
    #[inline(always)]
    pub fn score(self) -> i32 {
        self.0 as i32
    }

    /// A hash of the costs.
    #[inline(always)]
    pub fn summary(self) -> u32 {
        (self.0 >> u32::BITS) as u32
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, kinds: &[Input], slack: usize) -> Self {
        let layout = network.layout;
        let zeros = network.window(layout.rows());
        let Row(weight_by_class) = &network.rows[layout.triples()];
        let mut kind_rows = [[zeros; CODE_SLOTS]; 2];
        let mut triple_weights = [[Triples(0); CODE_SLOTS]; 2];
        for &kind in kinds {
            for held in [false, true] {
                let class = kind.class(held);
                kind_rows[usize::from(held)][kind.code] = network.window(layout.kind(class));
                if kind.has_triple_cost() {
                    let weight =
                        Triples::weight(kind.code, ONE * i32::from(weight_by_class[class]));
                    triple_weights[usize::from(held)][kind.code] = weight;
                }
            }
        }
        let pending_rows = |column| match column < layout.size.columns {
            true => network.window(layout.pending(column, 0)),
            false => zeros,
        };
        Self {
            codes: kinds.iter().map(|kind| kind.code).collect(),
            kind_rows,
            triple_weights,
            bias: layout.cells,
            finger_rows: Facing::ALL.map(|facing| network.window(layout.finger(0, facing))),
            output_rows: Facing::ALL.map(|facing| network.window(layout.output(0, facing))),
            absent: &zeros[0],
            missing_rows: std::array::from_fn(|combos| &network.rows[layout.missing(combos)]),
            pending_rows: std::array::from_fn(pending_rows),
            slack: &network.rows[layout.slack(slack)],
            cell_of_bit: network.cell_of_bit,
        }
    }

    #[inline(always)]
    pub fn accumulator(&self, position: &Position) -> Accumulator<'_> {
        let mut accumulator = Accumulator {
            evaluator: self,
            kinds: Zeroable::zeroed(),
            pooled: Row::zeroed(),
            lying: Planes::zeroed(),
            // No orb has this code, so the update starts afresh.
            held: CODES,
            rows: self.kind_rows[0],
            triple_weights: self.triple_weights[0],
            triple_costs: [0; CODE_SLOTS],
            triples: Triples(0),
        };
        accumulator.update(position);
        accumulator
    }

    #[inline(always)]
    fn cell(&self, bit: u8) -> usize {
        usize::from(self.cell_of_bit[usize::from(bit) % BITS]) % BITS
    }
}

impl Accumulator<'_> {
    /// Brings it to `position`. Neighbours in a layer are close relatives, so moving the few orbs
    /// that differ from the last position is far cheaper than starting afresh.
    #[inline(always)]
    pub fn update(&mut self, position: &Position) {
        let held = position.planes.code_at(position.finger);
        let lying = position.planes.map(|plane| plane & !(1 << position.finger));
        if self.held == held {
            self.move_orbs(lying);
        } else {
            self.refresh(lying, held);
        }
        self.lying = lying;
        self.triple_costs[..CODES].copy_from_slice(&position.triple_costs);
        let mut triples = Triples(0);
        for (&weight, cost) in self.triple_weights.iter().zip(position.triple_costs) {
            triples = triples.plus(cost.into(), weight);
        }
        self.triples = triples;
    }

    /// [`Self::update`] for a child that is one step on, and has been scored.
    #[inline(always)]
    pub fn step(&mut self, children: &Children, child: usize) {
        let evaluator = self.evaluator;
        let planes = children.planes(child);
        let finger = children.fingers[child];
        let came_from = children.came_from[child];
        let code = usize::from(children.displaced[child]) % CODE_SLOTS;
        let rows = self.rows[code];
        let is_lost = planes.union(|plane| plane) >> came_from & 1 == 0;
        move_orb(
            &mut self.kinds[code],
            &mut self.pooled,
            &rows[evaluator.cell(finger)],
            select_unpredictable(is_lost, evaluator.absent, &rows[evaluator.cell(came_from)]),
        );
        self.lying = planes.map(|plane| plane & !(1 << finger));
        let cost = children.links[child].triple_cost();
        self.triples = self.triples_after(children.displaced[child], cost);
        self.triple_costs[code] = cost;
    }

    /// Computes the hidden units from nothing.
    #[inline(always)]
    fn refresh(&mut self, lying: Planes, held: usize) {
        let evaluator = self.evaluator;
        self.held = held;
        self.pooled = *evaluator.slack;
        for &code in &evaluator.codes {
            let is_held = usize::from(code == held);
            let rows = evaluator.kind_rows[is_held][code];
            self.rows[code] = rows;
            self.triple_weights[code] = evaluator.triple_weights[is_held][code];
            let mut units = rows[evaluator.bias].0;
            for bit in each(lying.cells_of(code)) {
                add(&mut units, &rows[evaluator.cell(bit)]);
            }
            self.kinds[code].0 = units;
            for (pooled, unit) in self.pooled.0.iter_mut().zip(units) {
                *pooled = pooled.wrapping_add(unit.max(0));
            }
        }
    }

    #[inline(always)]
    fn move_orbs(&mut self, after: Planes) {
        let evaluator = self.evaluator;
        let before = self.lying;
        let mut pooled = self.pooled;
        let changed = before.differences(after);
        let mut arriving = changed & after.union(|plane| plane);
        for from in each(changed & before.union(|plane| plane)) {
            let code = before.code_at(from);
            let rows = self.rows[code];
            let mut entered = evaluator.absent;
            if let Some(to) = each(after.agreeing(INVERTERS[code]) & arriving).next() {
                arriving ^= 1 << to;
                entered = &rows[evaluator.cell(to)];
            }
            let left = &rows[evaluator.cell(from)];
            move_orb(&mut self.kinds[code], &mut pooled, left, entered);
        }
        // Spinners may have taken other orbs in one position than in the other.
        for to in each(arriving) {
            let code = after.code_at(to);
            let entered = &self.rows[code][evaluator.cell(to)];
            move_orb(
                &mut self.kinds[code],
                &mut pooled,
                evaluator.absent,
                entered,
            );
        }
        self.pooled = pooled;
    }

    /// What the units give a child that is one step on, in units of `ONE`².
    #[inline(always)]
    pub fn score(&self, simd: impl Simd, children: &Children, child: usize, missing: usize) -> i32 {
        let evaluator = self.evaluator;
        let displaced = usize::from(children.displaced[child]) % CODE_SLOTS;
        let finger = evaluator.cell(children.fingers[child]);
        let came_from = evaluator.cell(children.came_from[child]);
        let facing = Facing::of(children.heading(child)).index();
        let rows = self.rows[displaced];
        let mut kind = self.kinds[displaced];
        let mut pooled = self.pooled;
        move_orb(&mut kind, &mut pooled, &rows[finger], &rows[came_from]);

        let Row(mut units) = pooled;
        add(&mut units, &evaluator.finger_rows[facing][finger]);
        add(&mut units, evaluator.missing_rows[missing % MISSING_SLOTS]);
        let pending = children.pending[child].to_le_bytes();
        for (rows, cells) in evaluator.pending_rows.iter().zip(pending) {
            add(&mut units, &rows[usize::from(cells) % BITS]);
        }
        for unit in &mut units {
            *unit = (*unit).max(0);
        }
        simd.dot(&units, &evaluator.output_rows[facing][finger].0)
    }

    /// After a step that leaves the `displaced` kind with this `cost`.
    #[inline(always)]
    pub fn triples_after(&self, displaced: u8, cost: u8) -> Triples {
        let code = usize::from(displaced) % CODE_SLOTS;
        let change = i64::from(cost) - i64::from(self.triple_costs[code]);
        self.triples.plus(change, self.triple_weights[code])
    }
}

#[inline(always)]
fn add(units: &mut [i16; UNITS], Row(row): &Row) {
    for unit in 0..UNITS {
        units[unit] = units[unit].wrapping_add(row[unit]);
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
