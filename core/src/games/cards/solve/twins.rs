//! Twins: free cards that match all the same cards, and so can always trade places.

use super::constraints::{Constraints, Sets};
use crate::games::bits::bits;
use crate::games::cards::board::MOST_SLOTS;

/// For each free card its twins, itself included. Only locks that touch an open slot tell cards
/// apart.
pub fn twins(constraints: &Constraints) -> Sets {
    let compared = bits(constraints.open).fold(constraints.open, |compared, slot| {
        compared | constraints.neighbours[slot]
    });
    let mut twins = [0; MOST_SLOTS];
    for one in bits(constraints.open) {
        for other in bits(constraints.open) {
            let others = compared & !(1 << one | 1 << other);
            let difference = (constraints.matches[one] ^ constraints.matches[other]) & others;
            twins[one] |= u64::from(difference == 0) << other;
        }
    }
    twins
}

/// The distinct orders of each kind of twins, multiplied together. It saturates.
pub fn swaps(constraints: &Constraints, twins: &Sets) -> u64 {
    // Card by card, which keeps the product whole: n! / (a! b! …) grows by n / a.
    bits(constraints.open).fold(1u64, |product, card| {
        let up_to_card = constraints.open & u64::MAX >> (MOST_SLOTS - 1 - card);
        let so_far = |set: u64| u128::from((set & up_to_card).count_ones());
        let grown = u128::from(product) * so_far(twins[card]) / so_far(constraints.copies[card]);
        u64::try_from(grown).unwrap_or(u64::MAX)
    })
}
