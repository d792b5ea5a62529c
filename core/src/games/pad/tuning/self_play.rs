//! Turns searches into training examples: at each step, the position that led to the best answer
//! should have outscored the others in its layer.

use rand::seq::IndexedRandom;

use super::boards::Random;
use crate::budget::Budget;
use crate::games::pad::Puzzle;
use crate::games::pad::hand::Cost;
use crate::games::pad::solve::beam::Beam;
use crate::games::pad::solve::crowded::is_crowded;
use crate::games::pad::solve::expand::{Context, Expander};
use crate::games::pad::solve::findings::Findings;
use crate::games::pad::solve::network::{Network, ONE};
use crate::games::pad::solve::plan::Plan;
use crate::games::pad::solve::planner::plans;
use crate::games::pad::solve::position::{KindCount, Position};
use crate::games::pad::solve::triple_costs::{Queues, TripleCosts};
use crate::games::pad::solve::weights::Weights;
use crate::simd::with_best_simd;

/// Positions in an example, the right one included.
pub const CHOICES: usize = 16;
/// Steps' worth of cost without a better answer after which a search is given up.
const PATIENCE: Cost = 40;
/// Earlier layers are so small that the beam holds all of them, and there is nothing to learn.
const FIRST_CUT_LAYER: usize = 2;

#[derive(Clone, Copy)]
pub struct Choice {
    pub position: Position,
    pub missing: u8,
    /// What the search adds to the network's score for the time that the path has taken.
    pub offset: f32,
}

/// Positions from one layer of one search. The first led to the best answer.
pub struct Example {
    pub choices: [Choice; CHOICES],
    /// The plan's triple kinds and slack.
    pub kinds: Vec<KindCount>,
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
    let plan = plans(puzzle, &Weights::TUNED, &budget).main.remove(0);
    let context = Context::new(puzzle, network, &Weights::TUNED);
    let expander = Expander::new(&context, &plan);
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
        beam.advance(cost_limit, &budget)
            .expect("the budget is unlimited");
        let candidates = beam.candidates();
        let sample = candidates.sample(random, CHOICES - 1);
        let positions = sample.map(|candidate| beam.position_of(candidate));
        negatives.push(Vec::from_iter(positions));
    }

    let best = &beam.findings.best[0];
    let triple_costs = TripleCosts::new(&plan.triple_kinds);
    let mut queues = Queues::default();
    let example = |(&position, negatives): (&Position, &Vec<Position>)| {
        let mut positions = [position; CHOICES];
        positions[1..][..negatives.len()].copy_from_slice(negatives);
        with_best_simd!(|_simd| triple_costs.refresh(&mut positions, &mut queues));
        Example {
            choices: positions.map(|position| choice(position, &context, &plan)),
            kinds: plan.triple_kinds.clone(),
            slack: plan.slack,
        }
    };
    // The last position is judged by the rules, so only those where a further move begins count.
    let begins_move =
        |[at, next]: &&[Position; 2]| !network.layout.by_runs || at.heading() != next.heading();
    let layers = best.path[1..]
        .array_windows()
        .filter(begins_move)
        .map(|[at, _]| at);
    let reached_goal = best.quality.rank >= plan.ideal;
    // Falling short teaches short-sightedness, unless one kind is so common that all searches do.
    let examples = if reached_goal || is_crowded(puzzle) {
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

fn choice(position: Position, context: &Context, plan: &Plan) -> Choice {
    let combos = context.judge.outcome(&position).combos.len();
    let cost = context.puzzle.movement.cost(position.tally);
    let steps = cost as f32 / context.moves.usual_step_cost as f32;
    Choice {
        position,
        missing: plan.missing(combos) as u8,
        offset: -steps * context.weights.dragging as f32 / ONE as f32,
    }
}
