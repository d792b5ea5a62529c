//! Card matching: put every free card into a slot, so that it matches all of its neighbours.
//!
//! ```
//! use puzzled_core::budget::Budget;
//! use puzzled_core::games::cards::SolveRequest;
//!
//! let json = br#"{"rule": "color,number", "free_cards": ["B3", "R3"], "level_layout": ["R1", null, null, "B7"]}"#;
//! let answer = puzzled_core::input::from_json::<SolveRequest>(json)?.validate()?.solve(&Budget::unlimited());
//! assert_eq!(answer.solution.unwrap().rows()[0][1].card().unwrap().to_string(), "red 3");
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

mod answer;
mod board;
mod card;
mod generate;
mod level_file;
mod picture;
mod request;
mod rules;
mod solve;

pub use answer::{Answer, Judgement};
pub use board::{Layout, Slot};
pub use card::{Card, Rule};
pub use generate::{GenerateRequest, GeneratedLevel, Generator, LevelSize};
pub use level_file::level_file;
pub use picture::contact_sheet;
pub use request::{CheckRequest, Puzzle, SolveRequest};
