//! Turns searches into training examples: at each step, the position that led to the best answer
//! should have outscored the others in its layer.

use rand::seq::IndexedRandom;

use super::boards::Random;
use crate::budget::Budget;
use crate::games::pad::Puzzle;
use crate::games::pad::profile::Outcome;
use crate::games::pad::solve::beam::Beam;
use crate::games::pad::solve::cascade::Cascade;
use crate::games::pad::solve::expand::Expander;
use crate::games::pad::solve::network::Network;
use crate::games::pad::solve::plan::{Plan, plans};
use crate::games::pad::solve::position::{KindCount, Position};
use crate::games::pad::solve::triple_costs::{Queues, TripleCosts};
use crate::games::pad::solve::weights::Weights;
use crate::simd::with_best_simd;

/// Positions in an example, the right one included.
pub const CHOICES: usize = 16;
/// Steps without a better answer after which a search is given up.
const PATIENCE: usize = 40;
/// Earlier layers are so small that the beam holds all of them, and there is nothing to learn.
const FIRST_CUT_LAYER: usize = 3;
/// Where one kind has more than this percentage of the cells, nearly every search falls short.
const CROWDED_PERCENT: usize = 40;

#[derive(Clone, Copy)]
pub struct Choice {
    pub position: Position,
    pub missing: u8,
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
    pub steps: usize,
    pub reached_goal: bool,
    pub examples: Vec<Example>,
}

pub fn play(puzzle: &Puzzle, network: &Network, width: usize, random: &mut Random) -> Episode {
    let budget = Budget::unlimited();
    let plan = plans(puzzle, &Weights::TUNED, &budget).remove(0);
    let expander = Expander::new(puzzle, &plan, network, &Weights::TUNED);
    let starts = Position::starts(puzzle);
    let mut beam = Beam::new(&expander, &starts, width, 1);
    let is_promising = |beam: &Beam| {
        let best = beam.best.entries[0].quality;
        let last_step = puzzle.movement.max_steps.min(best.steps() + PATIENCE);
        best.rank < plan.ideal && beam.steps < last_step && beam.len() > 0
    };
    // A random sample of each layer.
    let mut negatives = vec![Vec::new()];
    while is_promising(&beam) {
        beam.advance(&budget).expect("the budget is unlimited");
        let candidates = beam.candidates();
        let sample = candidates.sample(random, CHOICES - 1);
        let positions = sample.map(|candidate| beam.position_of(candidate));
        negatives.push(positions.collect());
    }

    let best = &beam.best.entries[0];
    let cascade = Cascade::new(&puzzle.board, puzzle.matching);
    let triple_costs = TripleCosts::new(&plan.triple_kinds);
    let mut queues = Queues::default();
    let example = |layer: usize| {
        let negatives = &negatives[layer];
        let mut positions = [best.path[layer]; CHOICES];
        positions[1..][..negatives.len()].copy_from_slice(negatives);
        with_best_simd!(|_simd| triple_costs.refresh(&mut positions, &mut queues));
        Example {
            choices: positions.map(|position| choice(position, &cascade, &plan)),
            kinds: plan.triple_kinds.clone(),
            slack: plan.slack,
        }
    };
    let steps = best.path.len() - 1;
    let reached_goal = best.quality.rank >= plan.ideal;
    // Falling short teaches short-sightedness, unless one kind is so common that all searches do.
    let examples = if reached_goal || is_crowded(puzzle, &plan) {
        // The last layer is judged by the rules.
        (FIRST_CUT_LAYER..steps).map(example).collect()
    } else {
        Vec::new()
    };
    Episode {
        steps,
        reached_goal,
        examples,
    }
}

fn is_crowded(puzzle: &Puzzle, plan: &Plan) -> bool {
    let most_orbs = puzzle.board.size.cell_count() * CROWDED_PERCENT / 100;
    plan.triple_kinds.iter().any(|kind| kind.orbs > most_orbs)
}

fn choice(position: Position, cascade: &Cascade, plan: &Plan) -> Choice {
    let mut outcome = Outcome::default();
    cascade.clear(position.planes, &mut outcome);
    Choice {
        position,
        missing: plan.missing(outcome.combos.len()) as u8,
    }
}
