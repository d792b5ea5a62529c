//! Plans for boards that one kind crowds: each steers toward a whole layout that annealing found.

use std::cmp::Reverse;

use super::annealing::Annealer;
use super::bits::set_of;
use super::boards::{LANES, count_combos};
use super::distance::{Placement, Subgoal};
use super::expand::Context;
use super::judge::Shortcut;
use super::plan::Plan;
use super::position::KindCount;
use super::sites::Sites;
use super::weights::Weights;
use crate::budget::{Budget, Spent};
use crate::games::pad::Puzzle;
use crate::games::pad::board::Orb;
use crate::simd::with_best_simd;

/// A kind with more than this percentage of the cells has trouble keeping its triples apart.
const CROWDED_PERCENT: usize = 40;
/// Steps of annealing between looks at the clock.
const STEPS_PER_POLL: usize = 1000;
/// Swaps that take about as long as the search does for one position.
const SWAPS_PER_NODE: usize = 4;

pub fn is_crowded(puzzle: &Puzzle) -> bool {
    let board = &puzzle.stock.board;
    let most_orbs = board.size.cell_count() * CROWDED_PERCENT / 100;
    let crowds = |orb: Orb| puzzle.matching.can_match(orb) && board.count(orb) > most_orbs;
    Orb::ALL.into_iter().any(crowds)
}

/// Variants of the plain plan `aim`, the most combos first, found in about the time that the
/// search takes for `nodes` positions. It is `None` if counting combos does not judge this puzzle.
pub fn layout_plans(
    context: &Context,
    aim: &Plan,
    nodes: usize,
    budget: &Budget,
) -> Result<Option<Vec<Plan>>, Spent> {
    let puzzle = context.puzzle;
    let (Shortcut::Count(ranks), []) = (&context.judge.shortcut, &puzzle.spinners[..]) else {
        return Ok(None);
    };
    let size = puzzle.board.size;
    let movable = set_of(
        size.cells().filter(|&cell| puzzle.movement.is_open(cell)),
        size,
    );
    let wanted = ranks
        .iter()
        .position(|&rank| rank == aim.ideal)
        .unwrap_or(aim.combos);
    let mut annealer = Annealer::new(aim.stems[0][0].planes, movable, wanted);
    let nodes_per_poll = STEPS_PER_POLL * LANES / SWAPS_PER_NODE;
    for _ in 0..nodes / nodes_per_poll {
        budget.poll()?;
        with_best_simd!(|_simd| for _ in 0..STEPS_PER_POLL {
            annealer.step(count_combos);
        });
        budget.advance(nodes_per_poll);
    }

    let mut layouts = annealer.best.to_vec();
    layouts.sort_by_key(|layout| (Reverse(layout.merit()), layout.planes.0));
    layouts.dedup_by_key(|layout| layout.planes);
    let mut plans = Vec::new();
    for layout in layouts {
        let subgoal = |kind: &KindCount| Subgoal {
            code: kind.code,
            combos: vec![Sites::only(Placement::new(
                layout.planes.cells_of(kind.code),
                movable,
            ))],
            urgency: Weights::NORMAL_URGENCY,
        };
        plans.push(Plan {
            ideal: ranks[layout.combos],
            combos: layout.combos,
            subgoals: aim.triple_kinds.iter().map(subgoal).collect(),
            triple_kinds: Vec::new(),
            ..aim.patient()
        });
    }
    Ok(Some(plans))
}
