//! `puzzled::budget`

use std::fmt::Debug;
use std::time::{Duration, Instant};

use puzzled::budget::{Budget, Demand, Spent, Stats};
use serde::Serialize;
use utoipa::ToSchema;

implements_but_may_not_unwind! { Budget: Clone }
const _: fn() -> Budget = Budget::unlimited;
const _: fn(Instant, Duration) -> Budget = Budget::new;
const _: fn(Budget, fn() -> usize) -> Budget = Budget::with_threads;
const _: fn(&Budget) -> Option<Instant> = Budget::deadline;
const _: fn(&Budget) = Budget::cancel;
const _: fn(&Budget) -> bool = Budget::is_spent;
const _: fn(&Budget, usize) = Budget::advance;
const _: fn(&Budget) -> Stats = Budget::stats;

implements! { Demand: Copy, Debug }

implements! { Spent: Debug }
const _: Spent = Spent;

implements! { Stats: Copy, Debug, Serialize, ToSchema }
has_fields! { Stats { elapsed_ms: f64, nodes: u64, timed_out: bool } }
