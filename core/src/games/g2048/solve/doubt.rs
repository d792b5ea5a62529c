//! Whether a deeper search is worth its cost.
//!
//! Most moves are clear, or matter little. A game is decided by the few on which the network is far
//! off, and those show in values that shift from one depth to the next.

use super::search::Values;

/// In moves. Even values that stand still may be off by this much.
const LEAST_ERROR: f64 = 1.0;
/// The doubt, in moves, that makes it worth going on after a search of one position. It sets the
/// default search's mean time, and a higher effort divides it.
const PRICE_PER_NODE: f64 = 0.002;
/// A search counts as this much larger, since the step from the smallest ones is the steepest.
const LEAST_NODES: usize = 200;

/// `values` came from a search of so many `nodes`, and `shallower` from the one before it.
pub fn is_worth_deepening(
    shallower: &Values,
    values: &Values,
    nodes: usize,
    effort: usize,
) -> bool {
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
    doubt * effort as f64 >= PRICE_PER_NODE * (nodes + LEAST_NODES) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_close_and_shifting_choice_is_worth_a_costly_search() {
        let two = |up, down| [Some(up), Some(down), None, None];
        let close = two(900.0, 899.0);
        assert!(is_worth_deepening(&close, &close, 50, 1));
        assert!(!is_worth_deepening(&close, &close, 5000, 1));
        assert!(is_worth_deepening(&close, &close, 5000, 50));
        assert!(is_worth_deepening(&two(900.0, 850.0), &close, 5000, 1));
        let clear = two(900.0, 500.0);
        assert!(!is_worth_deepening(&two(900.0, 495.0), &clear, 50, 1));
        let forced = [None, Some(300.0), None, None];
        assert!(!is_worth_deepening(
            &[None, Some(900.0), None, None],
            &forced,
            0,
            1
        ));
    }
}
