//! What the search needs to know of a profile.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use super::outcome::{Outcome, Piece};
use crate::games::pad::board::OrbSet;
use crate::games::pad::stock::Stock;

/// The [`Goal::progress`] of one good combo.
pub const PROGRESS_PER_COMBO: i32 = 16;

/// One thing that a team needs.
pub(super) trait Goal: Debug + Send + Sync + RefUnwindSafe {
    /// The number that the answer reports.
    fn achieved(&self, outcome: &Outcome) -> usize;

    fn is_met(&self, outcome: &Outcome) -> bool;

    /// Higher ranks first.
    fn merit(&self, outcome: &Outcome) -> u64;

    /// False only if no layout of these orbs could meet it.
    fn has_enough_orbs(&self, stock: &Stock) -> bool;

    /// True only if no layout of these orbs has a higher merit.
    fn is_unbeatable(&self, outcome: &Outcome, _stock: &Stock) -> bool {
        self.is_met(outcome)
    }

    /// A hint for the search, which puts all goals on one scale. Unlike the merit, it may give
    /// credit for a part of the goal.
    fn progress(&self, outcome: &Outcome) -> i32 {
        self.merit(outcome) as i32 * PROGRESS_PER_COMBO
    }

    /// Combos other than the smallest that could raise the merit. The planner tries out mixes of
    /// them, and of their sizes and shapes.
    fn useful_combos(&self) -> Vec<Piece> {
        Vec::new()
    }

    /// The kinds whose entry in [`Outcome::left`] it reads.
    fn watched_kinds(&self) -> OrbSet {
        OrbSet::default()
    }

    /// Whether the merit depends on nothing but the number of combos.
    fn counts_combos_only(&self) -> bool {
        false
    }

    /// Whether more combos earn nothing beside it, so that only a cheaper path is better.
    fn ends_ranking_by_combos(&self) -> bool {
        false
    }

    /// Whether the merit is an amount, so that coming close to the best is nearly as good.
    fn is_gradual(&self) -> bool {
        false
    }
}
