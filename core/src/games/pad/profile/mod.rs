//! Profiles: what a team needs from a turn, and how solutions rank by it.
//!
//! A profile is a [`goal::Goal`]. To add one, write its goal in a file of this folder and add its
//! name and options to [`request`]; the search needs no change.
//! A new shape needs only its `Shape` and its name.

mod colour;
mod combo;
mod goal;
mod orbs_left;
mod outcome;
mod ranking;
mod request;
mod shaped;

pub(super) use outcome::{MOST_COMBOS, Outcome, Piece};
pub use ranking::ProfileResult;
pub(super) use ranking::{Profiles, Rank};
pub use request::{ProfileKind, ProfileRequest};
