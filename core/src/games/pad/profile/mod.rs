//! Profiles: what a team needs from a turn, and how solutions rank by it.
//!
//! A profile is a [`Goal`]. To add one, write its goal in a file of this folder and add its
//! name and options to [`request`]; the search needs no change.
//! A new shape needs only its `Shape` and its name.

mod colour;
mod combo;
mod orbs_left;
mod request;
mod shaped;

use std::fmt::Debug;

use arrayvec::ArrayVec;
use serde::Serialize;
use utoipa::ToSchema;

pub use request::{ProfileKind, ProfileRequest};

use super::board::{Board, Orb, Size};
use super::rules::{Combo, Matching};
use super::shape::ShapeSet;
use crate::input::{Invalid, at_most};

const MOST_PROFILES: usize = 8;
pub(super) const MOST_COMBOS: usize = Size::MOST_CELLS / 3;

/// A combo as far as a goal can tell, whether it was made or is only planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Piece {
    pub orb: Orb,
    pub size: u8,
    pub shapes: ShapeSet,
}

/// What a turn erased.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Outcome {
    pub combos: ArrayVec<Piece, MOST_COMBOS>,
    pub orbs_left: usize,
}

impl Outcome {
    pub fn new(combos: &[Combo], left: &Board) -> Self {
        let piece = |combo: &Combo| Piece {
            orb: combo.orb,
            size: combo.cells.len() as u8,
            shapes: combo.shapes.iter().copied().collect(),
        };
        Self {
            combos: combos.iter().map(piece).collect(),
            orbs_left: left.orb_count(),
        }
    }

    /// The outcome if `piece` were erased as well.
    pub fn with(&self, piece: Piece) -> Self {
        let mut more = self.clone();
        more.combos.push(piece);
        more.orbs_left -= usize::from(piece.size);
        more
    }
}

/// One thing that a team needs.
trait Goal: Debug + Send + Sync {
    /// The number that the answer reports.
    fn achieved(&self, outcome: &Outcome) -> usize;

    fn is_met(&self, outcome: &Outcome) -> bool;

    /// Higher ranks first.
    fn merit(&self, outcome: &Outcome) -> u32;

    /// About how much merit one good combo earns, which puts all goals on one scale for the search.
    fn merit_per_combo(&self) -> u32 {
        1
    }

    /// Combos other than the smallest that could raise the merit. The search tries out mixes of
    /// them and steers the orbs toward the best.
    fn wishes(&self) -> Vec<Piece> {
        Vec::new()
    }

    /// Whether the merit depends on nothing but the number of combos.
    fn counts_combos_only(&self) -> bool {
        false
    }

    /// The number of combos beyond which more earn nothing.
    fn combo_target(&self) -> Option<usize> {
        None
    }
}

/// How a solution did on one profile.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = PadProfileResult)]
#[non_exhaustive]
pub struct ProfileResult {
    /// The profile's kind, under its main name.
    #[schema(example = "combo")]
    pub kind: ProfileKind,
    /// Combos, kinds erased, combos of the shape, or orbs left, as the kind counts.
    #[schema(example = 8)]
    pub achieved: usize,
    /// Whether the profile's goal was reached.
    #[schema(example = true)]
    pub met: bool,
}

/// How good an outcome is: the profiles' merits in order, then the combos. Higher is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank([u32; MOST_PROFILES + 1]);

/// A request's profiles, most important first.
#[derive(Debug)]
pub(super) struct Profiles {
    goals: Vec<(ProfileKind, Box<dyn Goal>)>,
    combo_target: Option<usize>,
    /// For each goal, the progress that one unit of its merit stands for, in 2^-32.
    progress_rates: Vec<u64>,
}

impl Profiles {
    /// [`Profiles::progress`] of one good combo.
    pub const PROGRESS_PER_COMBO: i32 = 16;

    /// No profile at all means the most combos.
    pub fn new(
        requests: &[ProfileRequest],
        board: &Board,
        matching: Matching,
    ) -> Result<Self, Invalid> {
        at_most("profiles", requests, MOST_PROFILES)?;
        let default = [ProfileRequest::new(ProfileKind::Combo)];
        let requests = if requests.is_empty() {
            &default
        } else {
            requests
        };
        let read = |(index, request): (usize, &ProfileRequest)| match request.goal(board, matching)
        {
            Ok(goal) => Ok((request.kind, goal)),
            Err(invalid) => Err(invalid.inside(&format!("profiles[{index}]"))),
        };
        let goals: Vec<_> = requests
            .iter()
            .enumerate()
            .map(read)
            .collect::<Result<_, _>>()?;
        let rate = |goal: &dyn Goal| match goal.counts_combos_only() {
            true => 0,
            false => ((Self::PROGRESS_PER_COMBO as u64) << 32) / u64::from(goal.merit_per_combo()),
        };
        Ok(Self {
            combo_target: goals
                .iter()
                .filter_map(|(_, goal)| goal.combo_target())
                .max(),
            progress_rates: goals.iter().map(|(_, goal)| rate(goal.as_ref())).collect(),
            goals,
        })
    }

    pub fn rank(&self, outcome: &Outcome) -> Rank {
        let mut rank = Rank::default();
        for (merit, (_, goal)) in rank.0.iter_mut().zip(&self.goals) {
            *merit = goal.merit(outcome);
        }
        rank.0[MOST_PROFILES] = if self.combo_target.is_some() {
            0
        } else {
            outcome.combos.len() as u32
        };
        rank
    }

    /// What `rank` achieves beyond a count of combos, as one number for the search to climb.
    pub fn progress(&self, rank: &Rank) -> i32 {
        let parts = rank
            .0
            .iter()
            .zip(&self.progress_rates)
            .map(|(&merit, rate)| u64::from(merit) * rate);
        (parts.sum::<u64>() >> 32) as i32
    }

    pub fn results(&self, outcome: &Outcome) -> Vec<ProfileResult> {
        let result = |(kind, goal): &(ProfileKind, Box<dyn Goal>)| ProfileResult {
            kind: *kind,
            achieved: goal.achieved(outcome),
            met: goal.is_met(outcome),
        };
        self.goals.iter().map(result).collect()
    }

    pub fn wishes(&self) -> Vec<Piece> {
        self.goals
            .iter()
            .flat_map(|(_, goal)| goal.wishes())
            .collect()
    }

    pub fn count_combos_only(&self) -> bool {
        self.goals.iter().all(|(_, goal)| goal.counts_combos_only())
    }
}
