//! The HTTP service around [`puzzled_core`], whose solvers it also re-exports.
//!
//! A program that only solves should depend on `puzzled-core`, which brings no server with it.

#![warn(missing_docs)]

mod batch;
#[doc(hidden)]
pub mod cli;
mod compute;
pub mod config;
pub mod http;
mod jobs;
mod problem;

pub use puzzled_core::input;

/// What a search may spend: time, threads, and the patience of whoever asked.
pub mod budget {
    pub use puzzled_core::budget::{Budget, Spent, Stats};

    #[doc(hidden)]
    #[deprecated(
        since = "0.1.1",
        note = "only the service's admission has a use for it"
    )]
    pub type Demand = puzzled_core::budget::Demand;
}

/// The games: pure and synchronous, with no knowledge of HTTP.
pub mod games {
    pub use puzzled_core::games::*;

    #[doc(hidden)]
    #[deprecated(since = "0.1.1", note = "call a request's `generate` or `play`")]
    pub mod batch {
        pub use puzzled_core::production::{
            Attempt, Blame, End, Item, Order, Producer as Batch, Run, Task, Turn, make_all,
        };
    }
}

/// Reads boards from screenshots, with no calibration.
pub mod vision {
    pub use puzzled_core::vision::*;

    #[doc(hidden)]
    #[deprecated(
        since = "0.1.1",
        note = "it paints stand-ins for this project's own tests"
    )]
    pub mod mock {
        pub use puzzled_core::vision::mock::*;
    }
}

/// Runs the examples on the library's page as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
