//! Scores how promising each child is for a plan. What a board achieves is the judge's business.

use bytemuck::Zeroable;

use super::bits::each;
use super::distance::{CostCache, Estimate, distance_to_nearest};
use super::evaluator::{Accumulator, Evaluator};
use super::expand::Context;
use super::moves::Moves;
use super::network::ONE;
use super::plan::Plan;
use super::position::{CODES, Position, code_of};
use super::weights::Weights;
use crate::games::pad::board::Orb;
use crate::games::pad::path::Movement;
use crate::games::pad::profile::PROGRESS_PER_COMBO;
use crate::simd::Simd;

/// In this many steps before a limit, combos in hand come to count for more than promise.
const ENDGAME: u32 = 12;
/// The weight of a unit of cost is held with this many binary places.
const FRACTION_BITS: u32 = 16;
/// What the last step onto a spinner is worth, in steps of the way there.
const STEPS_PER_BOMB: i32 = 2;
const NO_PARENT: u16 = u16::MAX;

/// What is known of a child beside its position.
#[derive(Clone, Copy, Zeroable)]
pub struct Child {
    pub score: i32,
    /// Its parent's place in the chunk.
    pub parent: u16,
    /// Whether it is one step on from the child before it, and not from its parent.
    pub continues: bool,
    /// The code of the orb that this step moved.
    pub displaced: u8,
    pub combos: u8,
}

pub struct Steering<'a> {
    plan: &'a Plan,
    movement: &'a Movement,
    moves: &'a Moves<'a>,
    weights: &'a Weights,
    evaluator: Option<Evaluator<'a>>,
}

/// One thread's working space.
pub struct Scratch {
    accumulator: Box<Accumulator>,
    costs: CostCache,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            accumulator: bytemuck::zeroed_box(),
            costs: CostCache::default(),
        }
    }
}

impl Scratch {
    /// Readies it for another plan.
    pub fn clear(&mut self) {
        *self.accumulator = Accumulator::zeroed();
        self.costs.clear();
    }
}

impl<'a> Steering<'a> {
    pub fn new(context: &'a Context<'a>, plan: &'a Plan) -> Self {
        let evaluator = || Evaluator::new(context.network, &plan.triple_kinds, plan.slack);
        Self {
            plan,
            movement: &context.puzzle.movement,
            moves: &context.moves,
            weights: context.weights,
            evaluator: (!plan.triple_kinds.is_empty()).then(evaluator),
        }
    }

    #[inline(always)]
    pub fn for_progress(&self, progress: i32) -> i32 {
        progress * self.weights.progress / PROGRESS_PER_COMBO
    }

    /// Adds to the score of each of `children`, which are at `positions`.
    #[inline(always)]
    pub fn score(
        &self,
        simd: impl Simd,
        parents: &[Position],
        positions: &[Position],
        children: &mut [Child],
        scratch: &mut Scratch,
    ) {
        if let Some(evaluator) = &self.evaluator {
            let accumulator = &mut *scratch.accumulator;
            self.by_network(simd, evaluator, parents, positions, children, accumulator);
        }
        if !self.plan.subgoals.is_empty() {
            self.by_distance(simd, parents, positions, children, &mut scratch.costs);
        }
        if self.movement.hand.is_some() {
            self.by_cost(positions, children);
        }
        if self.moves.spinners != 0 {
            self.by_lost_orbs(positions, children);
        }
        if self.plan.disposes_of_bombs {
            self.by_bombs_left(positions, children);
        }
        // Plain moves bring a whole layer to the endgame at once.
        let is_early = |first: &Position| self.steps_left(first) >= ENDGAME;
        if self.plan.is_hasty && !(self.moves.are_plain && positions.first().is_some_and(is_early))
        {
            self.by_haste(positions, children);
        }
    }

    #[inline(always)]
    fn by_network(
        &self,
        simd: impl Simd,
        evaluator: &Evaluator,
        parents: &[Position],
        positions: &[Position],
        children: &mut [Child],
        accumulator: &mut Accumulator,
    ) {
        let mut accumulated = NO_PARENT;
        for (index, (child, position)) in children.iter_mut().zip(positions).enumerate() {
            if child.continues {
                accumulated = NO_PARENT;
                match self.moves.spinners {
                    0 => evaluator.step(&positions[index - 1], accumulator),
                    _ => evaluator.update(&positions[index - 1], accumulator),
                }
            } else if child.parent != accumulated {
                accumulated = child.parent;
                evaluator.update(&parents[usize::from(child.parent)], accumulator);
            }
            let missing = self.plan.missing(child.combos.into());
            child.score += evaluator.score(simd, accumulator, position, missing) >> ONE.ilog2();
        }
    }

    /// A step moves one orb besides the held one, so it changes one kind's cost.
    #[inline(always)]
    fn by_distance(
        &self,
        simd: impl Simd,
        parents: &[Position],
        positions: &[Position],
        children: &mut [Child],
        cache: &mut CostCache,
    ) {
        let subgoals = &self.plan.subgoals[..];
        let mut place_of = [None; CODES];
        for (place, subgoal) in subgoals.iter().enumerate() {
            place_of[subgoal.code] = Some(place);
        }
        let mut parent = NO_PARENT;
        let mut parent_estimates = [Estimate::default(); CODES];
        let mut estimates = parent_estimates;
        for (child, position) in children.iter_mut().zip(positions) {
            if child.parent != parent {
                parent = child.parent;
                for (estimate, subgoal) in parent_estimates.iter_mut().zip(subgoals) {
                    let position = &parents[usize::from(parent)];
                    *estimate = cache.estimate(simd, subgoal, position, self.weights);
                }
            }
            if !child.continues {
                estimates = parent_estimates;
            }
            if let Some(place) = place_of[usize::from(child.displaced)] {
                estimates[place] = cache.estimate(simd, &subgoals[place], position, self.weights);
            }
            let mut astray = 0;
            for estimate in &estimates[..subgoals.len()] {
                child.score -= estimate.cost;
                astray |= estimate.astray;
            }
            let missing = self.plan.missing(child.combos.into()) as i32;
            child.score -= missing * self.weights.missing_combo;
            child.score -= distance_to_nearest(position.finger, astray) * self.weights.finger_step;
        }
    }

    /// With a hand, the paths in a layer differ in what they have cost.
    #[inline(always)]
    fn by_cost(&self, positions: &[Position], children: &mut [Child]) {
        let per_step = i64::from(self.weights.dragging) << FRACTION_BITS;
        let per_unit = per_step / i64::from(self.moves.usual_step_cost);
        for (child, position) in children.iter_mut().zip(positions) {
            let cost = i64::from(self.movement.cost(position.tally));
            child.score -= ((cost * per_unit) >> FRACTION_BITS) as i32;
        }
    }

    /// An orb that a spinner took is gone for good, which no distance shows.
    #[inline(always)]
    fn by_lost_orbs(&self, positions: &[Position], children: &mut [Child]) {
        for (child, position) in children.iter_mut().zip(positions) {
            for needed in &self.plan.needs {
                let left = position.planes.cells_of(needed.code).count_ones() as usize;
                child.score -= needed.orbs.saturating_sub(left) as i32 * Weights::LOST_ORB;
            }
        }
    }

    /// Each bomb counts against a position until it is gone, and more the further it has to go.
    /// The held one is left on a spinner at the end.
    #[inline(always)]
    fn by_bombs_left(&self, positions: &[Position], children: &mut [Child]) {
        for (child, position) in children.iter_mut().zip(positions) {
            let (bombs, _) = position.orbs_of(code_of(Orb::Bomb));
            let distances = each(bombs).map(|bomb| distance_to_nearest(bomb, self.moves.spinners));
            let steps: i32 = distances.map(|distance| STEPS_PER_BOMB + distance).sum();
            child.score -=
                steps * self.weights.orb_step * self.weights.urgency / Weights::NORMAL_URGENCY;
            child.score -= distance_to_nearest(position.finger, bombs) * self.weights.finger_step;
        }
    }

    #[inline(always)]
    fn steps_left(&self, position: &Position) -> u32 {
        let within_limits = self.moves.steps_left(position.tally);
        let Some(deadline) = self.plan.deadline else {
            return within_limits;
        };
        let cost_left = deadline.saturating_sub(self.movement.cost(position.tally));
        within_limits.min(cost_left / self.moves.usual_step_cost)
    }

    #[inline(always)]
    fn by_haste(&self, positions: &[Position], children: &mut [Child]) {
        for (child, position) in children.iter_mut().zip(positions) {
            let lateness = ENDGAME.saturating_sub(self.steps_left(position));
            let missing = self.plan.missing(child.combos.into());
            child.score -= self.weights.haste * lateness as i32 * missing as i32;
        }
    }
}
