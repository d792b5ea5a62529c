//! Ranks outcomes by a request's profiles.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::goal::Goal;
use super::options::{Role, goal};
use super::outcome::{Outcome, Piece};
use super::request::{ProfileKind, ProfileRequest};
use super::team::Team;
use crate::games::pad::board::OrbSet;
use crate::games::pad::stock::Stock;
use crate::input::{Invalid, at_most};

const MOST_PROFILES: usize = 8;

/// How a solution did on one profile.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = PadProfileResult)]
#[non_exhaustive]
pub struct ProfileResult {
    /// The profile's kind, under its main name.
    #[schema(example = "combo")]
    pub kind: ProfileKind,
    /// What the kind counts: combos, kinds erased, orbs left, per cent of HP lost, or damage.
    #[schema(example = 8)]
    pub achieved: usize,
    /// Whether the profile's goal was reached.
    #[schema(example = true)]
    pub met: bool,
    /// Why not, if it was not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = "too_few_orbs")]
    pub reason: Option<UnmetReason>,
}

/// Why a profile is not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PadUnmetReason, example = "not_found")]
#[non_exhaustive]
pub enum UnmetReason {
    /// No layout of the board's orbs meets it.
    TooFewOrbs,
    /// Counting the orbs does not rule it out, but this path does not meet it.
    NotFound,
}

/// How good an outcome is: the profiles' merits in order, then the combos. Higher is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::Zeroable)]
pub(in crate::games::pad) struct Rank([u64; MOST_PROFILES + 1]);

impl Rank {
    /// The merits of all profiles, without the combos that decide among equals.
    pub fn merits(&self) -> &[u64] {
        &self.0[..MOST_PROFILES]
    }
}

#[derive(Clone, Debug)]
struct Profile {
    kind: ProfileKind,
    goal: Arc<dyn Goal>,
    has_enough_orbs: bool,
}

/// A request's profiles, most important first. There is at least one.
#[derive(Clone, Debug)]
pub(in crate::games::pad) struct Profiles(Vec<Profile>);

impl Profiles {
    /// No profile at all means the most damage, or without a team the most combos.
    pub fn new(
        requests: &[ProfileRequest],
        team: Option<&Arc<Team>>,
        stock: &Stock,
    ) -> Result<Self, Invalid> {
        at_most("profiles", requests, MOST_PROFILES)?;
        let default = match team {
            Some(_) => [ProfileKind::Damage.into()],
            None => [ProfileKind::Combo.into()],
        };
        let requests = if requests.is_empty() {
            &default
        } else {
            requests
        };
        let mut profiles = Vec::new();
        for (index, request) in requests.iter().enumerate() {
            let locate = |invalid: Invalid| invalid.inside(&format!("profiles[{index}]"));
            let goal = goal(request, Role::Profile(team), stock).map_err(locate)?;
            profiles.push(Profile {
                kind: request.kind,
                has_enough_orbs: goal.has_enough_orbs(stock),
                goal,
            });
        }
        Ok(Self(profiles))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// As a request with only the first `count` of them has them.
    pub fn first(&self, count: usize) -> Self {
        Self(self.0[..count].to_vec())
    }

    fn goals(&self) -> impl Iterator<Item = &dyn Goal> {
        self.0.iter().map(|profile| &*profile.goal)
    }

    pub fn rank(&self, outcome: &Outcome) -> Rank {
        let mut rank = Rank::default();
        for (merit, goal) in rank.0.iter_mut().zip(self.goals()) {
            *merit = goal.merit(outcome);
        }
        if !self.end_ranking_by_combos() {
            rank.0[MOST_PROFILES] = outcome.combos.len() as u64;
        }
        rank
    }

    /// What `outcome` achieves beyond a count of combos, as one number for the search to climb.
    pub fn progress(&self, outcome: &Outcome) -> i32 {
        self.goals().map(|goal| goal.progress(outcome)).sum()
    }

    pub fn results(&self, outcome: &Outcome) -> Vec<ProfileResult> {
        let result = |profile: &Profile| {
            let met = profile.goal.is_met(outcome);
            let reason = if profile.has_enough_orbs {
                UnmetReason::NotFound
            } else {
                UnmetReason::TooFewOrbs
            };
            ProfileResult {
                kind: profile.kind,
                achieved: profile.goal.achieved(outcome),
                met,
                reason: (!met).then_some(reason),
            }
        };
        self.0.iter().map(result).collect()
    }

    /// True only if no outcome has higher merits.
    pub fn are_unbeatable(&self, outcome: &Outcome, stock: &Stock) -> bool {
        self.goals().all(|goal| goal.is_unbeatable(outcome, stock))
    }

    pub fn are_met_as_far_as_orbs_allow(&self, outcome: &Outcome) -> bool {
        let mut attainable = self.0.iter().filter(|profile| profile.has_enough_orbs);
        attainable.all(|profile| profile.goal.is_met(outcome))
    }

    pub fn useful_combos(&self) -> Vec<Piece> {
        self.goals().flat_map(Goal::useful_combos).collect()
    }

    pub fn watched_kinds(&self) -> OrbSet {
        let watched = self.goals().flat_map(|goal| goal.watched_kinds().iter());
        watched.collect()
    }

    /// Whether one of them has a target, beyond which only a cheaper path is better.
    pub fn end_ranking_by_combos(&self) -> bool {
        self.goals().any(Goal::ends_ranking_by_combos)
    }

    pub fn count_combos_only(&self) -> bool {
        self.goals().all(Goal::counts_combos_only)
    }

    /// Whether `reached` first falls short of `ideal` in an amount, such as damage.
    pub fn is_short_by_degree(&self, reached: &Rank, ideal: &Rank) -> bool {
        let mut merits = self.goals().zip(reached.0.iter().zip(&ideal.0));
        let first_gap = merits.find(|(_, (reached, ideal))| reached != ideal);
        first_gap.is_some_and(|(goal, _)| goal.is_gradual())
    }
}
