//! Runs the [network](super::network) incrementally, as chess engines run theirs: an accumulator
//! holds the hidden units of a parent, and each child is scored from what one step changes.

use bytemuck::Zeroable;

use super::bits::{BITS, each};
use super::network::{Network, ONE, Row, UNITS, Window, class};
use super::position::{CODES, KindCount, Planes, Position};
use crate::games::pad::profile::MOST_COMBOS;
use crate::simd::Simd;

/// Room for any number of missing combos. A power of two makes an index cheap to keep in bounds.
const MISSING_SLOTS: usize = (MOST_COMBOS + 1).next_power_of_two();

/// The network set up for one plan.
pub struct Evaluator<'a> {
    codes: Vec<usize>,
    /// By code, and by whether the kind is held.
    kind_rows: [[&'a Window; 2]; CODES],
    triple_weights: [[i32; 2]; CODES],
    /// The place of a kind's bias among its rows.
    bias: usize,
    /// By whether the last step was upright.
    finger_rows: [&'a Window; 2],
    output_rows: [&'a Window; 2],
    /// The row of an orb that is not on the board.
    absent: &'a Row,
    missing_rows: [&'a Row; MISSING_SLOTS],
    slack: &'a Row,
    cell_of_bit: [u8; BITS],
}

/// The hidden units for one position, from which its children are scored.
#[derive(Clone, Copy, Zeroable)]
pub struct Accumulator {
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

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, kinds: &[KindCount], slack: usize) -> Self {
        let layout = network.layout;
        let zeros = network.window(layout.rows());
        let Row(weight_by_class) = &network.rows[layout.triples()];
        let mut kind_rows = [[zeros; 2]; CODES];
        let mut triple_weights = [[0; 2]; CODES];
        for &KindCount { code, orbs } in kinds {
            for held in [false, true] {
                let weight = i32::from(weight_by_class[class(orbs, held)]);
                triple_weights[code][usize::from(held)] = ONE * weight;
                kind_rows[code][usize::from(held)] = network.window(layout.kind(orbs, held));
            }
        }
        Self {
            codes: kinds.iter().map(|kind| kind.code).collect(),
            kind_rows,
            triple_weights,
            bias: layout.cells,
            finger_rows: [false, true].map(|upright| network.window(layout.finger(0, upright))),
            output_rows: [false, true].map(|upright| network.window(layout.output(0, upright))),
            absent: &zeros[0],
            missing_rows: std::array::from_fn(|combos| &network.rows[layout.missing(combos)]),
            slack: &network.rows[layout.slack(slack)],
            cell_of_bit: network.cell_of_bit,
        }
    }

    /// Brings `accumulator` to `position`. Neighbours in a layer are close relatives, so moving
    /// the few orbs that differ from the last position is far cheaper than starting afresh.
    #[inline(always)]
    pub fn update(&self, position: &Position, accumulator: &mut Accumulator) {
        let held = position.planes.code_at(position.finger);
        let lying = position.planes.map(|plane| plane & !(1 << position.finger));
        if accumulator.is_set && accumulator.held == held {
            self.move_orbs(lying, accumulator);
        } else {
            self.refresh(lying, held, accumulator);
            accumulator.triple_weights =
                std::array::from_fn(|code| self.triple_weights[code][usize::from(code == held)]);
        }
        accumulator.lying = lying;
        accumulator.held = held;
        accumulator.is_set = true;
        accumulator.triple_costs = position.triple_costs;
        let mut triples_score = 0;
        for (weight, cost) in accumulator.triple_weights.iter().zip(position.triple_costs) {
            triples_score += weight * i32::from(cost);
        }
        accumulator.triples_score = triples_score;
    }

    /// [`Self::update`] for a `position` that is one step on, where no orb was lost.
    #[inline(always)]
    pub fn step(&self, position: &Position, accumulator: &mut Accumulator) {
        let code = position.planes.code_at(position.came_from);
        let rows = self.kind_rows[code][usize::from(code == accumulator.held)];
        move_orb(
            &mut accumulator.kinds[code],
            &mut accumulator.pooled,
            &rows[self.cell(position.finger)],
            &rows[self.cell(position.came_from)],
        );
        accumulator.lying = position.planes.map(|plane| plane & !(1 << position.finger));
        let cost = position.triple_costs[code];
        let earlier_cost = std::mem::replace(&mut accumulator.triple_costs[code], cost);
        let change = i32::from(cost) - i32::from(earlier_cost);
        accumulator.triples_score += change * accumulator.triple_weights[code];
    }

    /// Computes the hidden units from nothing.
    #[inline(always)]
    fn refresh(&self, lying: Planes, held: usize, accumulator: &mut Accumulator) {
        let Accumulator { kinds, pooled, .. } = accumulator;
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
    fn move_orbs(&self, after: Planes, accumulator: &mut Accumulator) {
        let Accumulator {
            kinds,
            pooled,
            lying: before,
            held,
            ..
        } = accumulator;
        let changed = before.differences(after);
        let mut arriving = changed & after.union(|plane| plane);
        let rows_of = |code: usize| self.kind_rows[code][usize::from(code == *held)];
        for from in each(changed & before.union(|plane| plane)) {
            let code = before.code_at(from);
            let rows = rows_of(code);
            let mut entered = self.absent;
            if let Some(to) = each(after.cells_of(code) & arriving).next() {
                arriving ^= 1 << to;
                entered = &rows[self.cell(to)];
            }
            move_orb(&mut kinds[code], pooled, &rows[self.cell(from)], entered);
        }
        // Spinners may have taken other orbs in one position than in the other.
        for to in each(arriving) {
            let code = after.code_at(to);
            move_orb(
                &mut kinds[code],
                pooled,
                self.absent,
                &rows_of(code)[self.cell(to)],
            );
        }
    }

    /// The score of `child`, one step from the position in `parent`, in units of `ONE`².
    #[inline(always)]
    pub fn score(
        &self,
        simd: impl Simd,
        parent: &Accumulator,
        child: &Position,
        missing: usize,
    ) -> i32 {
        let displaced = parent.lying.code_at(child.finger);
        let finger = self.cell(child.finger);
        let rows = self.kind_rows[displaced][usize::from(displaced == parent.held)];
        let left = &rows[finger].0;
        let entered = &rows[self.cell(child.came_from)].0;
        let upright = usize::from(child.is_upright());
        let at_finger = &self.finger_rows[upright][finger].0;
        let for_missing = &self.missing_rows[missing % MISSING_SLOTS].0;
        let kind = &parent.kinds[displaced].0;
        let pooled = &parent.pooled.0;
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
        let units_score = simd.dot(&units, &self.output_rows[upright][finger].0);
        units_score.wrapping_add(triples_score)
    }

    #[inline(always)]
    fn cell(&self, bit: u8) -> usize {
        usize::from(self.cell_of_bit[usize::from(bit) % BITS]) % BITS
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
