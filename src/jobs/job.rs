//! A job as the store knows it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use puzzled_core::production::Shortfall;

use super::kinds;

/// `queued` until it starts, or after its service was shut down. `running` also between its turns.
/// The other three are final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(example = "succeeded")]
pub enum JobStatus {
    Queued,
    Running,
    Succeeded,
    Failed,
    #[serde(alias = "cancelled")]
    Canceled,
}

impl JobStatus {
    pub const ALL: [Self; 5] = [
        Self::Queued,
        Self::Running,
        Self::Succeeded,
        Self::Failed,
        Self::Canceled,
    ];

    /// As it is stored.
    pub fn name(self) -> &'static str {
        ["queued", "running", "succeeded", "failed", "canceled"][self as usize]
    }
}

/// Times are milliseconds since 1970.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    /// Rises in the order of submission.
    pub serial: i64,
    pub id: String,
    pub kind: String,
    pub seed: u64,
    pub status: JobStatus,
    /// The items that are stored.
    pub done: usize,
    /// The levels, games or turns that were asked for.
    pub total: usize,
    /// The moves that an unfinished job has played, if it plays games.
    pub moves: Option<u64>,
    pub result_bytes: usize,
    pub created_at: i64,
    pub started_at: Option<i64>,
    pub finished_at: Option<i64>,
    pub error: Option<Shortfall>,
}

impl Job {
    pub fn is_finished(&self) -> bool {
        self.finished_at.is_some()
    }

    /// How much of [`Job::total`] is made.
    pub fn entries_done(&self) -> usize {
        match kinds::named(&self.kind) {
            Some(kind) => kind.work.entries_in(self.done, self.total),
            None => self.done,
        }
    }
}

/// Whose jobs a request may see.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Owner(pub String);
