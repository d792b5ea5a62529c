//! Puzzle & Dragons: drag one orb to line up the most combos.
//!
//! ```
//! use puzzled_core::budget::Budget;
//! use puzzled_core::games::pad::SolveRequest;
//!
//! let puzzle = SolveRequest::new("RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR").validate()?;
//! let answer = puzzle.solve(&Budget::unlimited());
//! assert_eq!(answer.best.combo_count, answer.best.max_combos);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

mod answer;
mod board;
mod notation;
mod path;
mod picture;
mod profile;
mod request;
mod rules;
mod shape;
mod skyfall;
mod solve;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub mod tuning;

pub use answer::{Answer, Solution};
pub use board::{Board, Orb};
pub use path::Move;
pub(crate) use picture::{CELL, route};
pub use profile::{ProfileKind, ProfileRequest, ProfileResult};
pub use request::{CheckRequest, Puzzle, SolveRequest};
pub use rules::Combo;
pub use shape::Shape;
