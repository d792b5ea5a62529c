//! What the search needs to know of a profile.

use std::fmt::Debug;

use super::outcome::{Outcome, Piece};

/// One thing that a team needs.
pub(super) trait Goal: Debug + Send + Sync {
    /// The number that the answer reports.
    fn achieved(&self, outcome: &Outcome) -> usize;

    fn is_met(&self, outcome: &Outcome) -> bool;

    /// Higher ranks first.
    fn merit(&self, outcome: &Outcome) -> u32;

    /// About how much merit one good combo earns, which puts all goals on one scale for the search.
    fn merit_per_combo(&self) -> u32 {
        1
    }

    /// Combos other than the smallest that could raise the merit. The search tries out mixes of
    /// them and steers the orbs toward the best.
    fn useful_combos(&self) -> Vec<Piece> {
        Vec::new()
    }

    /// Whether the merit depends on nothing but the number of combos.
    fn counts_combos_only(&self) -> bool {
        false
    }

    /// The number of combos beyond which more earn nothing.
    fn combo_target(&self) -> Option<usize> {
        None
    }
}
