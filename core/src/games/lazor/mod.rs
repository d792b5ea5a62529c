//! Lazor: place every block so that the beams light every target.
//!
//! ```
//! use puzzled_core::budget::Budget;
//! use puzzled_core::games::lazor::SolveRequest;
//!
//! let file = "GRID START\n o o\n o o\nGRID STOP\nA 1\nL 1 0 1 1\nP 1 2\n";
//! let answer = SolveRequest::new(file).validate()?.solve(&Budget::unlimited());
//! assert_eq!(answer.grid.rows(), ["oA", "oo"]);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

mod answer;
mod board;
mod generate;
mod notation;
mod picture;
mod request;
mod rules;
mod solve;

pub use answer::{Answer, Judgement, Placement};
pub use board::{Block, Grid, Laser, Point};
pub use generate::{GenerateRequest, GeneratedLevel, Generator};
pub use notation::level_file;
pub use picture::contact_sheet;
pub use request::{Blocks, CheckRequest, Puzzle, SolveRequest};
