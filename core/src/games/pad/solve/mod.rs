//! The fast search: passes of beam search, each wider than the last, so that a time limit always
//! leaves a good answer.

pub(super) mod annealing;
mod back_pointers;
pub(super) mod beam;
pub(super) mod bits;
pub(super) mod boards;
mod cascade;
mod children;
pub(super) mod crowded;
mod distance;
mod evaluator;
pub(super) mod expand;
pub(super) mod findings;
pub(super) mod judge;
pub(super) mod kind_cache;
pub(super) mod matches;
pub(super) mod moves;
pub(super) mod network;
mod packing;
mod passes;
mod placing;
pub(super) mod plan;
pub(super) mod planner;
pub(super) mod position;
mod schedule;
mod search;
mod select;
mod shape_index;
mod sites;
mod splits;
pub(super) mod steering;
#[cfg(test)]
mod tests;
mod triples;
pub(super) mod weights;

use self::beam::{Beam, Route};
use self::findings::RankedPath;
use self::position::Position;
use self::schedule::Schedule;
use self::weights::Weights;
use super::puzzle::Puzzle;
use crate::budget::{Budget, Demand};
use crate::games::Cell;

/// What a search found.
pub(super) struct Paths {
    /// Best first, each to a different board. There is at least one.
    pub best: Vec<Vec<Cell>>,
    /// With `tradeoffs`, the cheapest path to each rank.
    pub frontier: Vec<Vec<Cell>>,
}

pub(super) fn search(puzzle: &Puzzle, weights: &Weights, budget: &Budget) -> Paths {
    let findings = search::search(puzzle, weights, budget);
    let finger = |position: &Position| position.cell(puzzle.board.size);
    let cells = |found: &RankedPath<Route>| without_loops(&found.path).iter().map(finger).collect();
    Paths {
        best: findings.best.iter().map(cells).collect(),
        frontier: findings.frontier.iter().flatten().map(cells).collect(),
    }
}

/// What [`search()`] may take of the machine.
pub(super) fn demand(puzzle: &Puzzle) -> Demand {
    let schedule = Schedule::new(puzzle);
    let movement = &puzzle.movement;
    let memory = Beam::memory(
        schedule.widest(),
        moves::branching(movement),
        movement.max_steps,
    );
    if schedule.is_long() {
        Demand::long(memory).on_threads()
    } else {
        Demand::quick(memory).on_threads()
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
