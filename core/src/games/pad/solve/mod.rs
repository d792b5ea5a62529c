//! The fast search: passes of beam search, each wider than the last, so that a time limit always
//! leaves a good answer.

mod back_pointers;
pub(super) mod beam;
mod best_paths;
pub(super) mod bits;
pub(super) mod cascade;
mod combo_count;
mod distance;
mod evaluator;
pub(super) mod expand;
pub(super) mod matches;
pub(super) mod network;
mod packing;
pub(super) mod plan;
pub(super) mod position;
mod schedule;
mod select;
mod shape_index;
#[cfg(test)]
mod tests;
pub(super) mod triple_costs;
mod triples;
pub(super) mod weights;

use std::cmp::Reverse;
use std::time::Duration;

use self::beam::{Beam, Route};
use self::best_paths::{BestPaths, Quality, RankedPath};
use self::expand::Expander;
use self::network::Network;
use self::plan::Plan;
use self::position::Position;
use self::schedule::Schedule;
use self::weights::Weights;
use super::board::Orb;
use super::profile::Rank;
use super::puzzle::Puzzle;
use crate::budget::{Budget, Demand, Spent};
use crate::games::Cell;

/// A plan's ideal is a true bound only on a count of combos. For other goals a cascade may do what
/// no plan foresaw, so the search looks this much further.
const STEPS_BEYOND_IDEAL: usize = 4;

/// With `skyfall`, this many more solutions are kept to choose among.
const SKYFALL_CHOICES: usize = 7;

/// Even a request with no time left gets this long to plan, and then for its first, narrow pass.
const PLANNING_GRACE: Duration = Duration::from_millis(10);
const FIRST_PASS_GRACE: Duration = Duration::from_millis(25);

/// The best paths found, best first, each to a different board. There is at least one.
pub(super) fn search(puzzle: &Puzzle, weights: &Weights, budget: &Budget) -> Vec<Vec<Cell>> {
    let choices = if puzzle.skyfall { SKYFALL_CHOICES } else { 0 };
    let starts = Position::starts(puzzle);
    let mut search = Search {
        puzzle,
        weights,
        starts: &starts,
        best: BestPaths::new(1 + puzzle.alternatives + choices),
    };
    // Running out of time only ends the search: what it found by then is the answer.
    let _: Result<(), Spent> = search.run(budget);
    let finger = |position: &Position| bits::cell_of(position.finger, puzzle.board.size);
    let cells = |found: &RankedPath<Route>| without_loops(&found.path).iter().map(finger).collect();
    search.best.entries.iter().map(cells).collect()
}

/// What [`search`] may take of the machine.
pub(super) fn demand(puzzle: &Puzzle) -> Demand {
    let schedule = Schedule::new(puzzle);
    let movement = &puzzle.movement;
    let memory = Beam::memory(schedule.widest(), movement.branching(), movement.max_steps);
    if schedule.is_long() {
        Demand::long(memory).on_threads()
    } else {
        Demand::quick(memory)
    }
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    weights: &'a Weights,
    starts: &'a [Position],
    best: BestPaths<Route>,
}

impl Search<'_> {
    /// Successive halving: runs the plans at each width, and drops the worse half each time.
    fn run(&mut self, budget: &Budget) -> Result<(), Spent> {
        let planning_budget = budget.with_grace(PLANNING_GRACE);
        let plans = plan::plans(self.puzzle, self.weights, &planning_budget);
        let first_budget = budget.with_grace(FIRST_PASS_GRACE);
        let goal = plans[0].ideal;
        let mut remaining: Vec<&Plan> = plans.iter().collect();
        let mut schedule = Schedule::new(self.puzzle);
        while let Some(round) = schedule.next(self.rank_reached(), goal, &remaining) {
            let mut results = Vec::new();
            for &plan in &remaining[..round.plans] {
                let is_outdone = self.rank_reached() > Some(plan.ideal);
                if is_outdone && plan.ideal != goal {
                    continue;
                }
                let is_first_pass = self.best.entries.is_empty();
                let budget = if is_first_pass { &first_budget } else { budget };
                let quality = self.pass(plan, round.width, budget)?;
                results.push((quality, plan));
            }
            results.sort_by_key(|&(quality, _)| Reverse(quality));
            remaining = results.into_iter().map(|(_, plan)| plan).collect();
            // An ambitious plan does badly in a narrow beam, so the best of those that aim at the
            // goal moves up to second place, and always goes on.
            if let Some(index) = remaining.iter().position(|plan| plan.ideal == goal) {
                remaining[index.min(1)..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Runs one plan at one width, and returns how well it did.
    fn pass(&mut self, plan: &Plan, width: usize, budget: &Budget) -> Result<Quality, Spent> {
        let network = Network::shipped(self.puzzle.board.size);
        let expander = Expander::new(self.puzzle, plan, network, self.weights);
        let mut beam = Beam::new(&expander, self.starts, width, self.best.capacity());
        let mut outcome = Ok(());
        while outcome.is_ok() && beam.len() > 0 && beam.steps < self.puzzle.movement.max_steps {
            let settled_by_this_pass = self.is_settled(&beam.best, plan, beam.steps + 1);
            // This allows a tie with an earlier pass, which still shows how good the plan is.
            let settled_earlier = self.is_settled(&self.best, plan, beam.steps);
            if settled_by_this_pass || settled_earlier {
                break;
            }
            outcome = beam.advance(budget);
        }
        let quality = beam.best.entries[0].quality;
        for found in beam.best.entries {
            self.best.offer(found.quality, found.planes, || found.path);
        }
        outcome.map(|()| quality)
    }

    /// Whether paths of `steps` or more have nothing to add to `best` under `plan`. A path that
    /// beats the plan's ideal shows that the ideal is no bound, and settles nothing.
    fn is_settled(&self, best: &BestPaths<Route>, plan: &Plan, steps: usize) -> bool {
        let puzzle = self.puzzle;
        let steps_beyond = if puzzle.profiles.count_combos_only() {
            0
        } else if puzzle.board.count(Orb::Bomb) > 0 {
            // Blasts take orbs that no plan counts on.
            puzzle.movement.max_steps
        } else {
            STEPS_BEYOND_IDEAL
        };
        self.last_wanted(best)
            .is_some_and(|last| last.rank == plan.ideal && last.steps() + steps_beyond <= steps)
    }

    /// The quality of the last solution that the request asks for.
    fn last_wanted(&self, best: &BestPaths<Route>) -> Option<Quality> {
        best.quality_at(self.puzzle.alternatives)
    }

    /// The rank that every solution asked for has reached, once there are enough of them.
    fn rank_reached(&self) -> Option<Rank> {
        self.last_wanted(&self.best).map(|last| last.rank)
    }
}

/// Cuts out every stretch that ends in the position where it began. The selector stops nearly all
/// of these; this makes it certain.
fn without_loops(route: &[Position]) -> Route {
    let mut direct = Route::new();
    for position in route {
        let is_same =
            |seen: &Position| seen.planes == position.planes && seen.finger == position.finger;
        if let Some(earlier) = direct.iter().position(is_same) {
            direct.truncate(earlier);
        }
        direct.push(*position);
    }
    direct
}
