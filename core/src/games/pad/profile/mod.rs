//! Profiles: what a team needs from a turn, and how solutions rank by it.
//!
//! A profile is a [`goal::Goal`], which values an outcome and knows nothing of the search. To add
//! one, write its goal in a file of this folder, name it in [`request`] and build it in [`options`].

mod avoid;
mod colour;
mod combo;
mod damage;
mod goal;
mod keep;
mod options;
mod orbs_left;
mod outcome;
mod ranking;
mod request;
mod safe;
mod shaped;
mod team;
mod team_request;

pub(super) use goal::PROGRESS_PER_COMBO;
pub(super) use outcome::{MOST_COMBOS, Outcome, Piece};
pub use ranking::{ProfileResult, UnmetReason};
pub(super) use ranking::{Profiles, Rank};
pub use request::{ProfileKind, ProfileRequest};
pub(super) use team::Team;
pub use team::{Hit, HitEffect, MemberResult};
pub(super) use team_request::validate_team;
pub use team_request::{BonusRequest, EnemyRequest, MemberRequest, TeamRequest};
