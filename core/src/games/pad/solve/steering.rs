//! Scores how promising each child is for a plan. What a board achieves is the judge's business.

use std::hint::select_unpredictable;

use super::bits::each;
use super::children::Children;
use super::distance::{Estimate, distance_to_nearest};
use super::evaluator::Evaluator;
use super::expand::Context;
use super::kind_cache::{KindCache, Ticket};
use super::moves::Moves;
use super::network::ONE;
use super::plan::Plan;
use super::position::{CODES, KindCount, KindState, Position, code_of, code_set};
use super::triples::MOST_TRIPLE_COST;
use super::weights::Weights;
use crate::games::pad::board::Orb;
use crate::games::pad::hand::Tally;
use crate::games::pad::path::Movement;
use crate::games::pad::profile::PROGRESS_PER_COMBO;
use crate::simd::Simd;

/// In this many steps before a limit, combos in hand come to count for more than promise.
const ENDGAME: u32 = 12;
/// The weight of a unit of cost is held with this many binary places.
const FRACTION_BITS: u32 = 16;
/// What the last step onto a spinner is worth, in steps of the way there.
const STEPS_PER_BOMB: i32 = 2;
const NO_PARENT: usize = usize::MAX;

/// What the children of a chunk are scored from.
pub struct Family<'a> {
    pub parents: &'a [Position],
    /// The place of the first parent in its layer.
    pub first: usize,
    pub kinds: &'a KindCache,
    /// For each parent, one for each subgoal.
    pub subgoal_tickets: &'a [Ticket],
}

pub struct Steering<'a> {
    plan: &'a Plan,
    movement: &'a Movement,
    moves: &'a Moves<'a>,
    weights: &'a Weights,
    evaluator: Option<Evaluator<'a>>,
}

impl<'a> Steering<'a> {
    pub fn new(context: &'a Context<'a>, plan: &'a Plan) -> Self {
        let inputs = plan.inputs();
        let evaluator = || Evaluator::new(context.network_for(plan), &inputs, plan.slack);
        Self {
            plan,
            movement: &context.puzzle.movement,
            moves: &context.moves,
            weights: context.weights,
            evaluator: (!inputs.is_empty()).then(evaluator),
        }
    }

    #[inline(always)]
    pub fn for_progress(&self, progress: i32) -> i32 {
        progress * self.weights.progress / PROGRESS_PER_COMBO
    }

    /// Adds to the score of each of `children`.
    #[inline(always)]
    pub fn score(&self, simd: impl Simd, family: &Family, children: &mut Children) {
        if !self.plan.subgoals.is_empty() {
            self.by_distance(family, children);
        }
        if let Some(evaluator) = &self.evaluator {
            simd.run(
                #[inline(always)]
                || self.by_network(simd, evaluator, family, children),
            );
        }
        if self.movement.hand.is_some() {
            self.by_cost(children);
        }
        if self.moves.spinners != 0 {
            self.by_lost_orbs(children);
        }
        if self.plan.disposes_of_bombs {
            self.by_bombs_left(children);
        }
        if self.plan.is_hasty {
            self.by_haste(children);
        }
    }

    /// It also gives the children their summaries, and their links the triple costs.
    #[inline(always)]
    fn by_network(
        &self,
        simd: impl Simd,
        evaluator: &Evaluator,
        family: &Family,
        children: &mut Children,
    ) {
        let mut accumulator = evaluator.accumulator(&family.parents[0]);
        let mut accumulated = family.first;
        for child in children.all() {
            let link = children.links[child];
            if children.continues[child] {
                accumulated = NO_PARENT;
                accumulator.step(children, child - 1);
            } else if link.parent() != accumulated {
                accumulated = link.parent();
                accumulator.update(&family.parents[accumulated - family.first]);
            }
            let missing = self.plan.missing(children.combos[child].into());
            let units = accumulator.score(simd, children, child, missing);
            let cost = family.kinds.cost(children.tickets[child]) as u8 & MOST_TRIPLE_COST;
            let triples = accumulator.triples_after(children.displaced[child], cost);
            children.scores[child] += units.wrapping_add(triples.score()) >> ONE.ilog2();
            children.summaries[child] = triples.summary();
            children.links[child] = link.with_triple_cost(cost);
        }
    }

    /// A step moves one orb besides the held one, so it changes one kind's cost.
    #[inline(always)]
    fn by_distance(&self, family: &Family, children: &mut Children) {
        let subgoals = &self.plan.subgoals[..];
        let steered = code_set(subgoals.iter().map(|subgoal| subgoal.code));
        let mut accumulated = NO_PARENT;
        let mut estimates = [Estimate::default(); CODES];
        let mut total = Estimate::default();
        let mut last = (0, total, total);
        for child in children.all() {
            let parent = children.links[child].parent();
            if children.continues[child] {
                accumulated = NO_PARENT;
                let (code, estimate, last_total) = last;
                estimates[code] = estimate;
                total = last_total;
            } else if parent != accumulated {
                accumulated = parent;
                total = Estimate::default();
                let tickets = &family.subgoal_tickets[(parent - family.first) * subgoals.len()..];
                for (subgoal, &ticket) in subgoals.iter().zip(tickets) {
                    let estimate = family.kinds.estimate(ticket);
                    estimates[subgoal.code] = estimate;
                    total = total.replacing(Estimate::default(), estimate);
                }
            }
            let code = usize::from(children.displaced[child]);
            let mut estimate = family.kinds.estimate(children.tickets[child]);
            estimate.cost = select_unpredictable(steered >> code & 1 == 1, estimate.cost, 0);
            let after = total.replacing(estimates[code], estimate);
            last = (code, estimate, after);
            children.scores[child] -= after.cost;
            children.words[child] = after.astray;
        }
        // Without triple kinds, the cascades may not have been run.
        let kept = if self.plan.triple_kinds.is_empty() {
            0
        } else {
            !0
        };
        let shown = if self.plan.shows_shapes { !0 } else { 0 };
        for child in children.all() {
            let astray = children.words[child];
            let finger = children.fingers[child];
            children.scores[child] -= self.for_work_left(children.combos[child], finger, astray);
            children.pending[child] = children.pending[child] & kept | astray & shown;
        }
    }

    /// What a plan with subgoals takes off a score beside their costs.
    #[inline(always)]
    pub fn for_work_left(&self, combos: u8, finger: u8, astray: u64) -> i32 {
        let missing = self.plan.missing(combos.into()) as i32;
        let to_fetch = distance_to_nearest(finger, astray);
        missing * self.weights.missing_combo + to_fetch * self.weights.finger_step
    }

    /// With a hand, the paths in a layer differ in what they have cost.
    #[inline(always)]
    fn by_cost(&self, children: &mut Children) {
        let per_step = i64::from(self.weights.dragging) << FRACTION_BITS;
        let per_unit = per_step / i64::from(self.moves.usual_step_cost);
        let prices = self.movement.prices();
        for child in children.all() {
            let cost = i64::from(prices.drag_ms(children.tally(child)));
            children.scores[child] -= ((cost * per_unit) >> FRACTION_BITS) as i32;
        }
    }

    /// An orb that a spinner took is gone for good, which no distance shows.
    #[inline(always)]
    fn by_lost_orbs(&self, children: &mut Children) {
        for &KindCount { code, orbs } in &self.plan.needs {
            for child in children.all() {
                let left = children.planes(child).cells_of(code).count_ones() as usize;
                children.scores[child] -= orbs.saturating_sub(left) as i32 * Weights::LOST_ORB;
            }
        }
    }

    /// Each bomb counts against a position until it is gone, and more the further it has to go.
    /// The held one is left on a spinner at the end.
    #[inline(always)]
    fn by_bombs_left(&self, children: &mut Children) {
        let weights = self.weights;
        for child in children.all() {
            let finger = children.fingers[child];
            let bombs = KindState::new(children.planes(child), finger, code_of(Orb::Bomb)).lying();
            let distances = each(bombs).map(|bomb| distance_to_nearest(bomb, self.moves.spinners));
            let steps: i32 = distances.map(|distance| STEPS_PER_BOMB + distance).sum();
            let score = &mut children.scores[child];
            *score -= steps * weights.orb_step * weights.urgency / Weights::NORMAL_URGENCY;
            *score -= distance_to_nearest(finger, bombs) * weights.finger_step;
        }
    }

    #[inline(always)]
    fn lateness(&self, tally: Tally) -> i32 {
        let mut steps_left = self.moves.steps_left(tally);
        if let Some(deadline) = self.plan.deadline {
            let cost_left = deadline.saturating_sub(self.movement.cost(tally));
            steps_left = steps_left.min(cost_left / self.moves.usual_step_cost);
        }
        ENDGAME.saturating_sub(steps_left) as i32
    }

    #[inline(always)]
    fn by_haste(&self, children: &mut Children) {
        let hasten = |children: &mut Children, child: usize, lateness: i32| {
            let missing = self.plan.missing(children.combos[child].into());
            children.scores[child] -= self.weights.haste * lateness * missing as i32;
        };
        // Plain moves bring a whole layer to the endgame at once.
        if self.moves.are_plain && children.len > 0 {
            let lateness = self.lateness(children.tally(0));
            for child in children.all() {
                hasten(children, child, lateness);
            }
        } else {
            for child in children.all() {
                let lateness = self.lateness(children.tally(child));
                hasten(children, child, lateness);
            }
        }
    }
}
