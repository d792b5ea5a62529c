//! Card matching: put every free card into a slot, so that it matches all of its neighbours.
//!
//! # Solving and checking
//!
//! [`SolveRequest::solve`] searches on the caller's thread, within the request's time limit.
//!
//! ```
//! use puzzled_core::games::cards::{CheckRequest, Level, SolveRequest};
//!
//! let free_cards = vec!["B3".parse()?, "R3".parse()?];
//! let level = Level::new("color,number".parse()?, free_cards, "R1 . . B7".parse()?)?;
//!
//! let answer = SolveRequest::new(level.clone()).solve()?;
//! assert_eq!(answer.solution.unwrap().to_string(), "R1 R3 B3 B7");
//!
//! let judgement = CheckRequest::new(level, "R1 B3 R3 B7".parse()?).check()?;
//! assert_eq!(judgement.conflicts.len(), 2);
//! assert_eq!(judgement.take_back.unwrap().len(), 2);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```
//!
//! To cancel a search, call [`SolveRequest::validate`] and pass a
//! [`Budget`](crate::budget::Budget) of your own to [`Puzzle::solve`]. The [`rules`] module
//! compares cards with no request and no search.
//!
//! # Generating levels
//!
//! ```
//! use puzzled_core::games::Difficulty;
//! use puzzled_core::games::cards::{GenerateRequest, LevelSize, level_file};
//!
//! let mut request = GenerateRequest::new("color,number".parse()?, 2);
//! request.level_size = Some(LevelSize::exactly(2, 3)?);
//! request.difficulty = Some(Difficulty::Expert);
//! request.seed = Some(7);
//!
//! let made = request.generate()?;
//! assert_eq!(made.shortfall, None);
//! for (level, number) in made.items.iter().zip(1..) {
//!     assert_eq!(level.solution_count, 1);
//!     println!("{}", level_file(level, number));
//! }
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```
//!
//! A campaign is a list of stages, each with wishes of its own.
//!
//! ```
//! use puzzled_core::games::cards::{GenerateRequest, LevelOrder, Stage, WinRates};
//!
//! let stage = |min, max| {
//!     let mut stage = Stage::new(3);
//!     stage.win_rate = Some(WinRates::between(min, max));
//!     stage
//! };
//! let mut request = GenerateRequest::new("color,number".parse()?, 1);
//! request.stages = Some(vec![stage(0.5, 0.9), stage(0.1, 0.5)]);
//! request.order = Some(LevelOrder::Rising);
//! request.seed = Some(7);
//!
//! let levels = request.generate()?.items;
//! assert_eq!(levels.len(), 6);
//! assert!(levels.is_sorted_by(|earlier, later| earlier.win_rate >= later.win_rate));
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

mod answer;
mod board;
mod card;
mod generate;
mod level_file;
mod names;
mod notation;
mod picture;
mod reading;
mod request;
mod rule;
pub mod rules;
mod solve;
#[cfg(test)]
mod tests;

pub use answer::{Answer, Judgement, Move};
pub use board::{Layout, Level, Slot};
pub use card::Card;
pub use generate::{
    GenerateRequest, GeneratedLevel, Generator, LevelOrder, LevelSize, Stage, WinRates,
};
pub use level_file::level_file;
pub use picture::contact_sheet;
pub(crate) use picture::{KEY, thumbnail};
pub(crate) use reading::{read_level, read_wishes};
pub use request::{CheckRequest, Puzzle, SolveRequest};
pub use rule::Rule;
