//! Turns searches into training examples: at each step, the position that led to the best answer
//! should have outscored the others in its layer.

use bytemuck::Zeroable;
use rand::seq::IndexedRandom;

use super::boards::Random;
use crate::budget::Budget;
use crate::games::pad::Puzzle;
use crate::games::pad::hand::Cost;
use crate::games::pad::solve::beam::Beam;
use crate::games::pad::solve::boards::{Boards, Cascades, LANES};
use crate::games::pad::solve::crowded::is_crowded;
use crate::games::pad::solve::expand::{Context, Expander};
use crate::games::pad::solve::findings::Findings;
use crate::games::pad::solve::judge::ValueCache;
use crate::games::pad::solve::kind_cache::KindCache;
use crate::games::pad::solve::network::{Input, Network, ONE, Style};
use crate::games::pad::solve::plan::Plan;
use crate::games::pad::solve::planner::plans;
use crate::games::pad::solve::position::Position;
use crate::games::pad::solve::steering::Steering;
use crate::games::pad::solve::weights::Weights;
use crate::simd::with_best_simd;

/// Positions in an example, the right one included.
pub const CHOICES: usize = 16;
/// Steps' worth of cost without a better answer after which a search is given up.
const PATIENCE: Cost = 40;
/// Earlier layers are so small that the beam holds all of them, and there is nothing to learn.
const FIRST_CUT_LAYER: usize = 2;

#[derive(Clone, Copy, Zeroable)]
pub struct Choice {
    pub position: Position,
    pub missing: u8,
    pub pending: u64,
    /// What the search adds to the network's score, for shapes and for the time taken.
    pub offset: f32,
}

/// Positions from one layer of one search. The first led to the best answer.
pub struct Example {
    pub choices: [Choice; CHOICES],
    /// The plan's inputs and slack.
    pub kinds: Vec<Input>,
    pub slack: usize,
}

/// One search, and what can be learned from it.
pub struct Episode {
    pub cost: Cost,
    pub reached_goal: bool,
    pub examples: Vec<Example>,
}

pub fn play(puzzle: &Puzzle, network: &Network, width: usize, random: &mut Random) -> Episode {
    let budget = Budget::unlimited();
    let mut context = Context::new(puzzle, &Weights::TUNED);
    context.trainee = Some(network);
    let plans = plans(puzzle, &Weights::TUNED, &budget);
    let is_ambitious = |plan: &&Plan| plan.ideal == plans.goal() && !plan.is_focused;
    let ambitious = Vec::from_iter(plans.main.iter().filter(is_ambitious));
    let plan = *ambitious.choose(random).expect("one has the goal");
    let expander = Expander::new(&context, plan);
    let mut scratch = Vec::new();
    let mut beam = Beam::new(
        &expander,
        &plan.stems,
        width,
        Findings::new(1, false),
        &mut scratch,
    );
    // A random sample of each layer.
    let mut negatives = Vec::new();
    loop {
        let best = beam.findings.best[0].quality;
        let patience = if best.rank < plan.ideal { PATIENCE } else { 0 };
        let cost_limit = best.cost() + patience * context.moves.usual_step_cost;
        if !beam.can_advance(cost_limit) {
            break;
        }
        beam.advance(cost_limit, width, &budget)
            .expect("the budget is unlimited");
        let candidates = beam.candidates();
        let sample = candidates.sample(random, CHOICES - 1);
        let positions = sample.map(|candidate| beam.position_of(candidate));
        negatives.push(Vec::from_iter(positions));
    }

    let best = &beam.findings.best[0];
    let mut kinds = KindCache::default();
    let steering = Steering::new(&context, plan);
    let mut values = ValueCache::default();
    let example = |(&position, negatives): (&Position, &Vec<Position>)| {
        let mut positions = [position; CHOICES];
        positions[1..][..negatives.len()].copy_from_slice(negatives);
        with_best_simd!(|_simd| kinds.refresh(plan, &mut positions));
        let mut choices = choices(&positions, &context, plan);
        if plan.shows_shapes {
            for choice in &mut choices {
                add_shapes(choice, &context, plan, &steering, &mut values);
            }
        }
        Example {
            choices,
            kinds: plan.inputs(),
            slack: plan.slack,
        }
    };
    // The last position is judged by the rules, so only those where a further move begins count.
    let begins_move = |[at, next]: &&[Position; 2]| {
        network.layout.style != Style::Runs || at.heading() != next.heading()
    };
    let layers = best.path[1..]
        .array_windows()
        .filter(begins_move)
        .map(|[at, _]| at);
    let reached_goal = best.quality.rank >= plan.ideal;
    // Falling short teaches short-sightedness, unless one kind is so common that all searches do.
    let is_instructive = reached_goal || is_crowded(puzzle) && plan.subgoals.is_empty();
    let examples = if is_instructive && context.network_for(plan).layout == network.layout {
        layers
            .zip(&negatives)
            .skip(FIRST_CUT_LAYER)
            .map(example)
            .collect()
    } else {
        Vec::new()
    };
    Episode {
        cost: best.quality.cost(),
        reached_goal,
        examples,
    }
}

/// `positions` with what the network sees of them beside their orbs.
fn choices(positions: &[Position; CHOICES], context: &Context, plan: &Plan) -> [Choice; CHOICES] {
    let codes = plan.triple_codes();
    let mut choices = [Choice::zeroed(); CHOICES];
    let mut cascades = Cascades::default();
    for (positions, choices) in positions.chunks(LANES).zip(choices.chunks_mut(LANES)) {
        let mut boards = Boards::zeroed();
        for (lane, position) in positions.iter().enumerate() {
            boards.set(lane, position.planes);
        }
        let pending = with_best_simd!(|_simd| {
            cascades.run::<false>(&boards);
            cascades.pending(codes)
        });
        for (lane, (&position, choice)) in positions.iter().zip(choices).enumerate() {
            let cost = context.puzzle.movement.cost(position.tally);
            let steps = cost as f32 / context.moves.usual_step_cost as f32;
            *choice = Choice {
                position,
                missing: plan.missing(cascades.combos[lane].into()) as u8,
                pending: pending[lane],
                offset: -steps * context.weights.dragging as f32 / ONE as f32,
            };
        }
    }
    choices
}

/// Adds what a search toward shapes does for one position.
fn add_shapes(
    choice: &mut Choice,
    context: &Context,
    plan: &Plan,
    steering: &Steering,
    values: &mut ValueCache,
) {
    let position = choice.position;
    let value = context.judge.value(position.planes, values);
    let mut score = steering.for_progress(value.progress);
    let mut astray = 0;
    for subgoal in &plan.subgoals {
        let state = position.state_of(subgoal.code);
        let estimate = with_best_simd!(|_simd| subgoal.estimate(
            state.lying(),
            state.is_held(),
            context.weights
        ));
        score -= estimate.cost;
        astray |= estimate.astray;
    }
    score -= steering.for_work_left(value.combos, position.finger, astray);
    choice.missing = plan.missing(value.combos.into()) as u8;
    choice.pending |= astray;
    choice.offset += score as f32 / ONE as f32;
}
