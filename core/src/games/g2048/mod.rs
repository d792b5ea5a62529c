//! 2048: slide the tiles so that equal ones merge, for as long as a move is left.
//!
//! Ask for the best move with a [`SolveRequest`], and judge a player's own with a [`CheckRequest`]:
//!
//! ```
//! use puzzled_core::games::g2048::{Board, CheckRequest, Move, SolveRequest};
//!
//! let board: Board = "2 4 8 / 4 8 2 / 0 2 4".parse()?;
//!
//! let mut request = SolveRequest::new(board);
//! request.depth = Some(3);
//! let answer = request.solve()?;
//! assert!(answer.values.keys().eq(&[Move::Down, Move::Left]));
//!
//! let judgement = CheckRequest::new(board, Move::Up).check()?;
//! assert!(!judgement.legal);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```
//!
//! A [`PlayRequest`] has the solver play whole games. A recorded one replays by the [`rules`]:
//!
//! ```
//! use puzzled_core::games::g2048::{PlayRequest, Summary, rules};
//!
//! let mut request = PlayRequest::new(2);
//! request.size = Some(3);
//! request.depth = Some(1);
//! request.seed = Some(7);
//! request.record = Some(true);
//! let games = request.play()?.items;
//! println!("mean score {}", Summary::of(&games).mean_score);
//!
//! let mut board = games[0].start.expect("the game is recorded");
//! for turn in games[0].turns.iter().flatten() {
//!     let slide = rules::slide(&board, turn.r#move).expect("the move is legal");
//!     board = rules::spawn(&slide.board, turn.cell, turn.tile)?;
//! }
//! assert_eq!(board, games[0].final_board);
//! assert!(rules::is_over(&board));
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```
//!
//! A [`ReviewRequest`] judges every turn of a recorded game:
//!
//! ```
//! use puzzled_core::games::Cell;
//! use puzzled_core::games::g2048::{Move, ReviewRequest, Turn};
//!
//! let turns = vec![Turn::new(Move::Left, Cell::new(2, 2), 2)];
//! let review = ReviewRequest::new("2 4 8 / 4 8 2 / 0 2 4".parse()?, turns).review()?;
//! assert_eq!(review.turns.len(), 1);
//! println!("accuracy {}", review.accuracy);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

mod algorithm;
mod answer;
mod board;
mod notation;
mod picture;
mod play;
mod play_request;
mod request;
mod review;
pub mod rules;
mod size;
mod solve;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub mod tuning;
mod typed;
mod valuation;

pub use algorithm::Algorithm;
pub use answer::{Answer, Judgement};
pub use board::{Board, Move};
pub use picture::contact_sheet;
pub(crate) use picture::{SHEET_NOTE, thumbnail};
pub use play::{Game, Match, Summary, Turn, game_line};
pub use play_request::PlayRequest;
pub use request::{CheckRequest, Puzzle, SolveRequest, Weights};
pub(crate) use review::{Findings, LARGEST_REVIEW, Stretch, TURNS_PER_STRETCH, plot, read_review};
pub use review::{Mistake, Review, ReviewRequest, ReviewedTurn, Reviewer};
