//! Turns searches into lessons: at each step, the position that led to the best answer should
//! have outscored the others in its layer.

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
use crate::games::pad::solve::position::Position;
use crate::games::pad::solve::splits::{Queues, Splitter};
use crate::games::pad::solve::weights::Weights;
use crate::simd::with_best_simd;

/// Positions in a contest, the winner included.
pub const CONTESTANTS: usize = 16;
/// Steps without a better answer after which a search is given up.
const PATIENCE: usize = 40;

#[derive(Clone, Copy)]
pub struct Contestant {
    pub position: Position,
    pub missing: u8,
}

/// Positions from one layer of one search. The first led to the best answer.
pub struct Contest {
    pub contestants: [Contestant; CONTESTANTS],
    /// The plan's learned kinds and slack.
    pub kinds: Vec<(usize, usize)>,
    pub slack: usize,
}

pub struct Game {
    pub steps: usize,
    pub reached_goal: bool,
    pub contests: Vec<Contest>,
}

pub fn play(puzzle: &Puzzle, network: &Network, width: usize, random: &mut Random) -> Game {
    let budget = Budget::unlimited();
    let plan = plans(puzzle, &Weights::TUNED, &budget).remove(0);
    let expander = Expander::new(puzzle, &plan, network, &Weights::TUNED);
    let starts = Position::starts(puzzle);
    let mut beam = Beam::new(&expander, &starts, width, 1);
    let cascade = Cascade::new(&puzzle.board, puzzle.matching);
    let (splitter, mut queues) = (Splitter::new(&plan.learned), Queues::default());
    let is_promising = |beam: &Beam| {
        let (rank, steps) = beam.podium.finds[0].standing;
        rank < plan.ideal
            && beam.steps < puzzle.movement.max_steps.min(steps.0 + PATIENCE)
            && beam.len() > 0
    };
    let mut rivals = vec![Vec::new()];
    while is_promising(&beam) {
        beam.advance(&budget).expect("the budget is unlimited");
        let candidates = beam.candidates();
        let sample = candidates.sample(random, CONTESTANTS - 1);
        rivals.push(
            sample
                .map(|candidate| beam.position_of(candidate))
                .collect(),
        );
    }

    let best = &beam.podium.finds[0];
    let (steps, reached_goal) = (best.route.len() - 1, best.standing.0 >= plan.ideal);
    // Falling short teaches short-sightedness, unless one kind is so common that all searches do.
    let is_crowded = plan
        .learned
        .iter()
        .any(|&(_, orbs)| 5 * orbs > 2 * puzzle.board.size.cell_count());
    let is_instructive = reached_goal || is_crowded;
    let contest = |layer: usize| {
        let mut positions = [best.route[layer]; CONTESTANTS];
        positions[1..][..rivals[layer].len()].copy_from_slice(&rivals[layer]);
        with_best_simd!(|_simd| splitter.measure_every_kind(&mut positions, &mut queues));
        let contestants = positions.map(|position| contestant(position, &cascade, &plan));
        Contest {
            contestants,
            kinds: plan.learned.clone(),
            slack: plan.slack,
        }
    };
    // The first few layers are never cut, and the last is judged by the rules.
    Game {
        steps,
        reached_goal,
        contests: (3..steps).filter(|_| is_instructive).map(contest).collect(),
    }
}

fn contestant(position: Position, cascade: &Cascade, plan: &Plan) -> Contestant {
    let mut outcome = Outcome::default();
    cascade.clear(position.planes, &mut outcome);
    Contestant {
        position,
        missing: plan.missing(outcome.combos.len()) as u8,
    }
}
