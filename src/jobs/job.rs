//! A job as the store knows it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use puzzled_core::production::Shortfall;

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
    pub done: usize,
    pub total: usize,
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
}

/// Whose jobs a request may see.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Owner(pub String);
