//! Puzzle & Dragons: drag one orb to line up the most combos.
//!
//! # Solving
//!
//! [`SolveRequest::solve`] searches on the caller's thread, within the request's time limit.
//!
//! ```
//! use puzzled_core::games::pad::{Board, SolveRequest};
//!
//! let board: Board = "RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR".parse()?;
//! let best = SolveRequest::from(board).solve()?.best;
//! assert_eq!(best.combo_count, best.max_combos);
//! println!("Start at {} and take {} steps.", best.path[0], best.steps);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```
//!
//! A request's options are its fields. Profiles ask for what a team needs, such as a cross of fire.
//!
//! ```
//! use puzzled_core::games::pad::{ProfileKind, ProfileRequest, SolveRequest};
//!
//! let mut cross = ProfileRequest::new(ProfileKind::Plus);
//! cross.orbs = Some("fire".into());
//!
//! let mut request = SolveRequest::new("RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR");
//! request.max_steps = Some(40);
//! request.profiles = Some(vec![cross, ProfileKind::Colour.into()]);
//! assert!(request.solve()?.best.profiles[0].met);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```
//!
//! With a team, the search looks for the most damage. With a hand, it looks for the drag that is
//! quickest to make, which has few turns.
//!
//! ```
//! use puzzled_core::games::pad::{HandRequest, MemberRequest, SolveRequest, TeamRequest};
//!
//! let mut member = MemberRequest::new(3200.0, "DR");
//! member.shapes = Some([("two_way".to_owned(), 4.84)].into());
//!
//! let mut request = SolveRequest::new("RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR");
//! request.team = Some(TeamRequest::new([member]));
//! request.hand = Some(HandRequest::default());
//! request.max_turns = Some(10);
//! let best = request.solve()?.best;
//! assert!(best.damage > Some(30_000.0) && best.turns <= 10);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```
//!
//! To cancel a search or give it more threads, call [`SolveRequest::validate`] and pass a
//! [`Budget`](crate::budget::Budget) of your own to [`Puzzle::solve`].
//!
//! # Checking a path
//!
//! ```
//! use puzzled_core::games::Cell;
//! use puzzled_core::games::pad::{CheckRequest, Move};
//!
//! let board = "RRBRG/GLDHB/LDHBG/DHBGL";
//! let played = CheckRequest::new(board, [Cell::new(0, 3), Cell::new(0, 2)]).check()?.best;
//! assert_eq!(played.moves, [Move::Left]);
//! assert_eq!(played.combo_count, 1);
//!
//! let jump = CheckRequest::new(board, [Cell::new(0, 3), Cell::new(0, 0)]);
//! assert_eq!(jump.check().unwrap_err().field.as_deref(), Some("path[1]"));
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```
//!
//! The [`rules`] module plays a turn with no request and no search.

mod answer;
mod board;
mod hand;
mod notation;
mod optima;
mod path;
mod path_drawing;
mod picture;
mod profile;
mod puzzle;
mod request;
pub mod rules;
mod shape;
mod skyfall;
mod solve;
mod stock;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub mod tuning;

pub use answer::{Answer, Solution};
pub use board::{Board, Orb};
pub use hand::HandRequest;
pub use path::Move;
pub(crate) use path_drawing::{CELL, route};
pub use profile::{
    BonusRequest, EnemyRequest, Hit, HitEffect, MemberRequest, MemberResult, ProfileKind,
    ProfileRequest, ProfileResult, TeamRequest, UnmetReason,
};
pub use puzzle::Puzzle;
pub use request::{CheckRequest, SolveRequest};
pub use rules::Combo;
pub use shape::Shape;
