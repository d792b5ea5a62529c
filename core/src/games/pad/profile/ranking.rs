//! Ranks outcomes by a request's profiles.

use serde::Serialize;
use utoipa::ToSchema;

use super::goal::Goal;
use super::outcome::{Outcome, Piece};
use super::request::{ProfileKind, ProfileRequest};
use crate::games::pad::board::Board;
use crate::games::pad::rules::Matching;
use crate::input::{Invalid, at_most};

const MOST_PROFILES: usize = 8;
/// Progress rates are fixed-point numbers with this many bits of fraction.
const RATE_BITS: u32 = 32;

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
pub(in crate::games::pad) struct Rank([u32; MOST_PROFILES + 1]);

/// A request's profiles, most important first.
#[derive(Debug)]
pub(in crate::games::pad) struct Profiles {
    goals: Vec<(ProfileKind, Box<dyn Goal>)>,
    combo_target: Option<usize>,
    /// For each goal, the progress that one unit of its merit stands for; see [`RATE_BITS`].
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
        let mut goals = Vec::new();
        for (index, request) in requests.iter().enumerate() {
            let locate = |invalid: Invalid| invalid.inside(&format!("profiles[{index}]"));
            let goal = request.goal(board, matching).map_err(locate)?;
            goals.push((request.kind, goal));
        }
        let targets = goals.iter().filter_map(|(_, goal)| goal.combo_target());
        let rates = goals.iter().map(|(_, goal)| progress_rate(goal.as_ref()));
        Ok(Self {
            combo_target: targets.max(),
            progress_rates: rates.collect(),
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
        let merits = rank.0.iter().zip(&self.progress_rates);
        let total: u64 = merits.map(|(&merit, rate)| u64::from(merit) * rate).sum();
        (total >> RATE_BITS) as i32
    }

    pub fn results(&self, outcome: &Outcome) -> Vec<ProfileResult> {
        let result = |(kind, goal): &(ProfileKind, Box<dyn Goal>)| ProfileResult {
            kind: *kind,
            achieved: goal.achieved(outcome),
            met: goal.is_met(outcome),
        };
        self.goals.iter().map(result).collect()
    }

    pub fn useful_combos(&self) -> Vec<Piece> {
        self.goals
            .iter()
            .flat_map(|(_, goal)| goal.useful_combos())
            .collect()
    }

    pub fn count_combos_only(&self) -> bool {
        self.goals.iter().all(|(_, goal)| goal.counts_combos_only())
    }
}

fn progress_rate(goal: &dyn Goal) -> u64 {
    if goal.counts_combos_only() {
        return 0;
    }
    let per_combo = (Profiles::PROGRESS_PER_COMBO as u64) << RATE_BITS;
    per_combo / u64::from(goal.merit_per_combo())
}
