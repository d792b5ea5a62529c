//! The fast search: passes of beam search, each wider than the last, so that a time limit always
//! leaves a good answer.

pub(super) mod beam;
pub(super) mod bits;
pub(super) mod cascade;
mod distance;
mod draft;
pub(super) mod expand;
mod forms;
mod ladder;
pub(super) mod network;
pub(super) mod plan;
mod podium;
pub(super) mod position;
mod sieve;
pub(super) mod splits;
#[cfg(test)]
mod tests;
mod trail;
mod triples;
pub(super) mod weights;

use std::cmp::Reverse;
use std::time::Duration;

use self::beam::{Beam, Route};
use self::expand::Expander;
use self::ladder::Ladder;
use self::network::Network;
use self::plan::Plan;
use self::podium::{Podium, Standing};
use self::position::Position;
use self::weights::Weights;
use super::Puzzle;
use super::board::Orb;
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
    let places = 1 + puzzle.alternatives + if puzzle.skyfall { SKYFALL_CHOICES } else { 0 };
    let starts = Position::starts(puzzle);
    let mut search = Search {
        puzzle,
        weights,
        starts: &starts,
        podium: Podium::new(places),
    };
    // Running out of time only ends the search: what it found by then is the answer.
    let _: Result<(), Spent> = search.climb(budget);
    let cells = |route: Route| {
        route
            .iter()
            .map(|at| bits::cell_of(at.finger, puzzle.board.size))
            .collect()
    };
    search
        .podium
        .finds
        .iter()
        .map(|find| cells(without_detours(&find.route)))
        .collect()
}

/// What [`search`] may take of the machine.
pub(super) fn demand(puzzle: &Puzzle) -> Demand {
    let ladder = Ladder::new(puzzle);
    let memory = Beam::memory(
        ladder.widest(),
        puzzle.movement.branching(),
        puzzle.movement.max_steps,
    );
    if ladder.is_long() {
        Demand::long(memory).on_threads()
    } else {
        Demand::quick(memory)
    }
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    weights: &'a Weights,
    starts: &'a [Position],
    podium: Podium<Route>,
}

impl Search<'_> {
    /// Races the plans at each width of the ladder, dropping the worse half each time.
    fn climb(&mut self, budget: &Budget) -> Result<(), Spent> {
        let plans = plan::plans(
            self.puzzle,
            self.weights,
            &budget.with_grace(PLANNING_GRACE),
        );
        let first_budget = budget.with_grace(FIRST_PASS_GRACE);
        let goal = plans[0].ideal;
        let mut field: Vec<&Plan> = plans.iter().collect();
        let mut ladder = Ladder::new(self.puzzle);
        while let Some(rung) = ladder.next(
            self.last_wanted(&self.podium).map(|(rank, _)| rank),
            goal,
            &field,
        ) {
            let mut results = Vec::new();
            for plan in field.into_iter().take(rung.plans) {
                if self
                    .last_wanted(&self.podium)
                    .is_none_or(|(rank, _)| rank <= plan.ideal)
                    || plan.ideal == goal
                {
                    let budget = if self.podium.finds.is_empty() {
                        &first_budget
                    } else {
                        budget
                    };
                    results.push((self.pass(plan, rung.width, budget)?, plan));
                }
            }
            results.sort_by_key(|&(standing, _)| Reverse(standing));
            // A bold plan does badly in a narrow beam, so the best of the boldest always goes on.
            if let Some(bold) = results.iter().position(|(_, plan)| plan.ideal == goal) {
                results[bold.min(1)..=bold].rotate_right(1);
            }
            field = results.into_iter().map(|(_, plan)| plan).collect();
        }
        Ok(())
    }

    /// Runs one plan at one width, and returns how well it did.
    fn pass(&mut self, plan: &Plan, width: usize, budget: &Budget) -> Result<Standing, Spent> {
        let expander = Expander::new(
            self.puzzle,
            plan,
            Network::shipped(self.puzzle.board.size),
            self.weights,
        );
        let mut beam = Beam::new(&expander, self.starts, width, self.podium.places());
        let mut outcome = Ok(());
        while outcome.is_ok() && beam.len() > 0 && beam.steps < self.puzzle.movement.max_steps {
            // The second test allows a tie with an earlier pass, which still shows how good the plan is.
            if self.is_settled(&beam.podium, plan, beam.steps + 1)
                || self.is_settled(&self.podium, plan, beam.steps)
            {
                break;
            }
            outcome = beam.advance(budget);
        }
        let standing = beam.podium.finds[0].standing;
        for find in beam.podium.finds {
            self.podium.offer(find.standing, find.planes, || find.route);
        }
        outcome.map(|()| standing)
    }

    /// Whether paths of `steps` or more have nothing to add to `podium` under `plan`. A find that
    /// beats the plan's ideal shows that the ideal is no bound, and settles nothing.
    fn is_settled(&self, podium: &Podium<Route>, plan: &Plan, steps: usize) -> bool {
        let Puzzle {
            board,
            profiles,
            movement,
            ..
        } = self.puzzle;
        let steps_beyond = match profiles.count_combos_only() {
            true => 0,
            // Blasts take orbs that no plan counts on.
            false if board.count(Orb::Bomb) > 0 => movement.max_steps,
            false => STEPS_BEYOND_IDEAL,
        };
        self.last_wanted(podium)
            .is_some_and(|(rank, Reverse(found))| {
                rank == plan.ideal && found + steps_beyond <= steps
            })
    }

    /// The standing of the last solution that the request asks for.
    fn last_wanted(&self, podium: &Podium<Route>) -> Option<Standing> {
        podium.standing_at(self.puzzle.alternatives)
    }
}

/// Cuts out every stretch that ends in the position where it began. The sieve stops nearly all of
/// these; this makes it certain.
fn without_detours(route: &[Position]) -> Route {
    let mut direct = Route::new();
    for at in route {
        let earlier = direct
            .iter()
            .position(|seen| (seen.planes, seen.finger) == (at.planes, at.finger));
        direct.truncate(earlier.unwrap_or(direct.len()));
        direct.push(*at);
    }
    direct
}
