//! 2048: slide the tiles so that equal ones merge, for as long as a move is left.
//!
//! ```
//! use puzzled_core::budget::Budget;
//! use puzzled_core::games::g2048::{Move, SolveRequest};
//!
//! let json = br#"{"board": [[2, 4, 8], [4, 8, 2], [0, 2, 4]]}"#;
//! let answer = puzzled_core::input::from_json::<SolveRequest>(json)?.validate()?.solve(&Budget::unlimited());
//! assert!(answer.values.keys().eq(&[Move::Down, Move::Left]));
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

mod answer;
mod board;
mod picture;
mod play;
mod request;
mod rules;
mod solve;
#[cfg(feature = "tuning")]
pub mod tuning;

pub use answer::{Answer, Judgement};
pub use board::{Board, Move};
pub use picture::contact_sheet;
pub use play::{Game, Match, Summary, Turn, game_line};
pub use request::{Algorithm, CheckRequest, PlayRequest, Puzzle, SolveRequest, Weights};
