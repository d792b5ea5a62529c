//! Turns searches into lessons: at each step, the position that led to the best answer should
//! have outscored the others in its layer.

use rand::RngExt;

use super::boards::Random;
use crate::budget::Budget;
use crate::games::pad::Puzzle;
use crate::games::pad::profile::Outcome;
use crate::games::pad::solve::beam::Beam;
use crate::games::pad::solve::cascade::Cascade;
use crate::games::pad::solve::expand::Expander;
use crate::games::pad::solve::network::Network;
use crate::games::pad::solve::plan::{Plan, plans};
use crate::games::pad::solve::position::{Planes, Position};
use crate::games::pad::solve::weights::Weights;

/// Positions in a contest, the winner included.
pub const CONTESTANTS: usize = 16;
/// Steps without a better answer after which a search is given up.
const PATIENCE: usize = 25;

#[derive(Clone, Copy)]
pub struct Contestant {
    pub planes: Planes,
    pub finger: u8,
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
    let mut layer_sizes = vec![starts.len()];
    let is_promising = |beam: &Beam| {
        let (rank, steps) = beam.podium.finds[0].standing;
        rank < plan.ideal && beam.steps < puzzle.movement.max_steps.min(steps.0 + PATIENCE) && beam.len() > 0
    };
    while is_promising(&beam) {
        beam.advance(&budget).expect("the budget is unlimited");
        layer_sizes.push(beam.len());
    }

    let best = &beam.podium.finds[0];
    let cascade = Cascade::new(&puzzle.board, puzzle.matching);
    let contest = |steps: usize| {
        let mut rival = || beam.position(steps, random.random_range(0..layer_sizes[steps]));
        let positions = std::array::from_fn(|place| if place == 0 { best.route[steps] } else { rival() });
        let contestants = positions.map(|position| contestant(position, &cascade, &plan));
        Contest { contestants, kinds: plan.learned.clone(), slack: plan.slack }
    };
    // The last position is judged by the rules, and the first few are never cut.
    let contests = (3..best.route.len() - 1).map(contest).collect();
    Game { steps: best.route.len() - 1, reached_goal: best.standing.0 >= plan.ideal, contests }
}

fn contestant(position: Position, cascade: &Cascade, plan: &Plan) -> Contestant {
    let mut outcome = Outcome::default();
    cascade.clear(position.planes, &mut outcome);
    Contestant { planes: position.planes, finger: position.finger, missing: plan.missing(outcome.combos.len()) as u8 }
}
