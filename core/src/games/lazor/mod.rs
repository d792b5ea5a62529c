//! Lazor: place every block so that the beams light every target.
//!
//! # Solving and checking
//!
//! [`SolveRequest::solve`] searches on the caller's thread, within the request's time limit.
//!
//! ```
//! use puzzled_core::games::Cell;
//! use puzzled_core::games::lazor::{BlockKind, CheckRequest, Point, SolveRequest};
//!
//! let file = "GRID START\n o o\n o o\nGRID STOP\nA 1\nL 1 0 1 1\nP 1 2\n";
//! let answer = SolveRequest::new(file).solve()?;
//! assert_eq!(answer.grid.rows(), ["oA", "oo"]);
//!
//! let judgement = CheckRequest::new(file, ["oo", "Ao"]).check()?;
//! assert_eq!(judgement.missed, [Point::new(1, 2)]);
//! assert_eq!(judgement.take_back, Some(vec![Cell::new(1, 0)]));
//!
//! // With no rows, a check gives the first hint.
//! let hint = CheckRequest::new(file, [""; 0]).check()?.next_move.unwrap();
//! assert_eq!((hint.block, hint.cell), (BlockKind::Reflect, Cell::new(0, 1)));
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```
//!
//! To cancel a search, call [`SolveRequest::validate`] and pass a
//! [`Budget`](crate::budget::Budget) of your own to [`Puzzle::solve`] or [`Puzzle::check_within`].
//! The [`rules`] module traces beams with no request and no search.
//!
//! # Generating levels
//!
//! ```
//! use puzzled_core::games::Difficulty;
//! use puzzled_core::games::lazor::{Blocks, GenerateRequest, SolveRequest};
//!
//! let mut request = GenerateRequest::new(1);
//! request.blocks = Some(Blocks::new(2, 0, 1));
//! request.difficulty = Some(Difficulty::Expert);
//! request.seed = Some(7);
//! let level = &request.generate()?.items[0];
//!
//! // Counting up to 2 shows that the solution is the only one.
//! let mut request = SolveRequest::new(&level.bff);
//! request.count_limit = Some(2);
//! assert_eq!(request.solve()?.solution_count, 1);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

mod answer;
mod bff;
mod block;
mod board;
mod generate;
mod hint;
mod judgement;
mod level_file;
mod notation;
#[cfg(test)]
mod oracle;
mod picture;
mod request;
pub mod rules;
mod solve;
#[cfg(test)]
mod tests;

pub use answer::{Answer, Placement};
pub use block::{Block, BlockKind};
pub use board::{Grid, Laser, Level, Move, Point, Tile};
pub use generate::{GenerateRequest, GeneratedLevel, Generator};
pub use judgement::Judgement;
pub use level_file::level_file;
pub use picture::contact_sheet;
pub(crate) use picture::{KEY, thumbnail};
pub use request::{Blocks, CheckRequest, Puzzle, SolveRequest};
