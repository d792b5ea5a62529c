//! What the exact solvers have in common.

use serde::Serialize;
use utoipa::ToSchema;

use crate::budget::Spent;

/// How an exact search ended: `solved`, `unsolvable` (which is proved), or `timed_out` undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(example = "solved")]
pub enum Status {
    /// There is a solution, and the answer holds it.
    Solved,
    /// There is provably none.
    Unsolvable,
    /// Time ran out before either was shown.
    TimedOut,
}

/// The solutions that a search found, and whether those are all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Count {
    pub found: u64,
    pub is_exact: bool,
}

/// Why a counting search ended before it had seen everything.
#[derive(Debug)]
pub(super) enum Stop {
    /// It found as many solutions as were asked for.
    CountLimit,
    /// It visited as many nodes as it was allowed.
    NodeLimit,
    /// The budget ran out.
    Spent,
}

impl From<Spent> for Stop {
    fn from(Spent: Spent) -> Self {
        Self::Spent
    }
}

impl Count {
    /// The count of a level that is proved to have no solution.
    pub const NONE: Self = Self {
        found: 0,
        is_exact: true,
    };

    /// The outcome of a search with a node limit: `None` if it reached that limit.
    pub fn settled(found: u64, end: Result<(), Stop>) -> Result<Option<Self>, Spent> {
        match end {
            Err(Stop::Spent) => Err(Spent),
            Err(Stop::NodeLimit) => Ok(None),
            end => Ok(Some(Self {
                found,
                is_exact: end.is_ok(),
            })),
        }
    }
}

/// What an exact search found out.
pub(super) enum Verdict<Solution> {
    Solved(Solution),
    /// With a reason for the player.
    Unsolvable(String),
    TimedOut,
}

impl<Solution> Verdict<Solution> {
    /// From a search that either finishes, with or without a solution, or runs out of budget.
    pub fn new(found: Result<Option<Solution>, Spent>, reason: impl FnOnce() -> String) -> Self {
        match found {
            Ok(Some(solution)) => Self::Solved(solution),
            Ok(None) => Self::Unsolvable(reason()),
            Err(Spent) => Self::TimedOut,
        }
    }

    /// The status, the solution and the reason, as answers report them.
    pub fn into_parts(self) -> (Status, Option<Solution>, Option<String>) {
        match self {
            Self::Solved(solution) => (Status::Solved, Some(solution), None),
            Self::Unsolvable(reason) => (Status::Unsolvable, None, Some(reason)),
            Self::TimedOut => (Status::TimedOut, None, None),
        }
    }
}
