//! The games: pure and synchronous, with no knowledge of HTTP.

mod bits;
pub mod cards;
mod cell;
mod difficulty;
pub(crate) mod drawing;
mod exact;
pub mod g2048;
pub(crate) mod headings;
pub mod lazor;
pub mod pad;
mod rows;
pub(crate) mod sheet;
pub mod sigmar;
pub(crate) mod wording;

pub use crate::production::{Cause, Production, Shortfall};
pub use cell::Cell;
pub use difficulty::{Difficulty, Solutions};
pub use exact::Status;
pub use rows::Rows;

/// Property tests run the same cases every time, unless `PROPTEST_RNG_SEED` asks for others.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    let mut config = Config {
        cases,
        failure_persistence: None,
        ..Config::default()
    };
    if matches!(config.rng_seed, RngSeed::Random) {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}
