//! Sigmar's Garden: clear a hexagon of marbles, a matching pair at a time.
//!
//! # Solving
//!
//! [`SolveRequest::solve`] searches on the caller's thread, within the request's time limit.
//!
//! ```
//! use puzzled_core::games::Status;
//! use puzzled_core::games::sigmar::{Board, SolveRequest};
//!
//! let board: Board = "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6\
//!                     aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s."
//!     .parse()?;
//! let answer = SolveRequest::from(board).solve()?;
//! assert_eq!(answer.status, Status::Solved);
//! assert_eq!(answer.moves.len(), 28);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```
//!
//! To cancel a search, call [`SolveRequest::validate`] and pass a
//! [`Budget`](crate::budget::Budget) of your own to [`Puzzle::solve`].
//!
//! # Checking moves
//!
//! ```
//! use puzzled_core::games::Cell;
//! use puzzled_core::games::sigmar::CheckRequest;
//!
//! // The two salts match, but the air and the earth each needed one.
//! let board = format!("{:.<91}", "ss..ae");
//! let judgement = CheckRequest::new(&board, [[Cell::new(0, 0), Cell::new(0, 1)]]).check()?;
//! assert!(judgement.valid);
//! assert_eq!(judgement.losing_move, Some(0));
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```
//!
//! # Generating deals
//!
//! A deal comes with its moves, which replay by the [`rules`].
//!
//! ```
//! use puzzled_core::games::sigmar::{Board, GenerateRequest, rules};
//!
//! let mut request = GenerateRequest::new(1);
//! request.seed = Some(7);
//! let deal = &request.generate()?.items[0];
//!
//! let mut board = deal.board;
//! for step in &deal.moves {
//!     board = rules::play(&board, &step.cells)?;
//! }
//! assert_eq!(board, Board::EMPTY);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

mod answer;
mod board;
mod generate;
mod level_file;
mod notation;
mod picture;
mod reason;
mod request;
pub mod rules;
mod solve;
#[cfg(test)]
mod tests;

pub use answer::{Answer, Judgement, Move};
pub use board::{Board, Marble};
pub use generate::{GenerateRequest, GeneratedLevel, Generator};
pub use level_file::level_file;
pub use picture::contact_sheet;
pub(crate) use picture::{KEY, thumbnail};
pub use request::{CheckRequest, PlayedMove, Puzzle, SolveRequest};
