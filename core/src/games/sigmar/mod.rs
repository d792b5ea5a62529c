//! Sigmar's Garden: clear a hexagon of marbles, a matching pair at a time.
//!
//! ```
//! use puzzled_core::budget::Budget;
//! use puzzled_core::games::Status;
//! use puzzled_core::games::sigmar::SolveRequest;
//!
//! let board = format!("vm{}", ".".repeat(89));
//! let answer = SolveRequest::new(&board).validate()?.solve(&Budget::unlimited());
//! assert_eq!((answer.status, answer.moves.len()), (Status::Solved, 1));
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

mod answer;
mod board;
mod generate;
mod notation;
mod picture;
mod reason;
mod request;
mod rules;
mod solve;

pub use answer::{Answer, Judgement, Move};
pub use board::{Board, Marble};
pub use generate::{GenerateRequest, GeneratedLevel, Generator};
pub use notation::level_file;
pub use picture::contact_sheet;
pub use request::{CheckRequest, PlayedMove, Puzzle, SolveRequest};
