//! The thrifty search, which goes on only while that is worth its cost.
//!
//! Most moves are clear, or matter little. A game is decided by the few on which the network is far
//! off, and those show in values that shift from one pass to the next.

use super::expectimax::Evaluation;
use super::graph::Graph;
use super::position::Position;
use super::search::{NodeCounter, Values};
use crate::simd::Simd;

/// The first pass follows the boards that have this flow.
const FIRST_FLOW: f32 = 0.1;
/// Each pass asks for this much less.
const FALL: f32 = 2.5;
const MOST_PASSES: usize = 10;
/// In moves. Even values that stand still may be off by this much.
const LEAST_ERROR: f64 = 0.3;
/// The doubt, in moves, that makes it worth going on after a search of one position. It sets the
/// default search's mean time, and a higher effort divides it.
const PRICE_PER_NODE: f64 = 0.00065;
/// A search counts as this much larger, since the step from the smallest ones is the steepest.
const OVERHEAD: usize = 200;
/// A smaller search goes on although its choice is clear, since a check reports the other moves too.
const LEAST_NODES: usize = 150;

/// The most nodes and spawns in the graph of a search with this effort. It bounds the memory,
/// and few searches come near it.
pub fn room_for(effort: usize) -> usize {
    20_000 * effort.isqrt()
}

/// Grows `graph` until the choice is clear, or matters too little for this effort, or `counter`
/// stops it.
#[inline(always)]
pub fn resolve<P: Position>(
    graph: &mut Graph<P, impl Evaluation<P>, impl Simd>,
    effort: usize,
    counter: &mut NodeCounter,
) {
    let mut least_flow = FIRST_FLOW;
    for _ in 0..MOST_PASSES {
        let shallower = graph.values();
        let goes_on = graph.pass(least_flow, counter).is_ok()
            && !graph.is_full()
            && is_worth_deepening(&shallower, &graph.values(), graph.node_count(), effort);
        if !goes_on {
            break;
        }
        least_flow /= FALL;
    }
}

/// `values` came from a graph of so many `nodes`, and `shallower` from the pass before.
fn is_worth_deepening(shallower: &Values, values: &Values, nodes: usize, effort: usize) -> bool {
    if nodes < LEAST_NODES {
        return true;
    }
    let mut moves: Vec<(f64, f64)> = values
        .iter()
        .zip(shallower)
        .filter_map(|(&value, &earlier)| value.zip(earlier))
        .collect();
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    let [(best, best_before), (second, second_before), ..] = moves[..] else {
        return false;
    };
    let shift = (best - best_before)
        .abs()
        .max((second - second_before).abs());
    let error = shift + LEAST_ERROR;
    // What a wrong choice would cost, times a rough chance that the lead is only that error.
    let lead = (best - second) / error;
    let doubt = error / (1.0 + lead * lead);
    doubt * effort as f64 >= PRICE_PER_NODE * (nodes + OVERHEAD) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_close_and_shifting_choice_is_worth_a_costly_search() {
        let two = |up, down| [Some(up), Some(down), None, None];
        let tied = two(900.0, 899.9);
        assert!(is_worth_deepening(&tied, &tied, 200, 1));
        assert!(!is_worth_deepening(&tied, &tied, 5000, 1));
        assert!(is_worth_deepening(&tied, &tied, 5000, 50));
        assert!(is_worth_deepening(&two(900.0, 850.0), &tied, 5000, 1));
        let clear = two(900.0, 500.0);
        assert!(!is_worth_deepening(&two(900.0, 495.0), &clear, 200, 1));
        assert!(is_worth_deepening(&clear, &clear, 50, 1));
        let forced = [None, Some(300.0), None, None];
        assert!(!is_worth_deepening(
            &[None, Some(900.0), None, None],
            &forced,
            200,
            1
        ));
    }
}
