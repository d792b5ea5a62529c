//! What the store remembers of recent failures, to say whether it is ready.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

/// The store is not ready for this long after a failure, and a probe that passed holds for as long.
const VERDICT_LIFETIME: Duration = Duration::from_secs(1);
/// Longer than a worker takes to try a save again.
const REFUSAL_LIFETIME: Duration = Duration::from_secs(5);
/// Every request and poll fails during an outage, which would otherwise flood the log.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Health {
    pub failed_at: Option<Instant>,
    logged_at: Option<Instant>,
    probed_at: Option<Instant>,
    /// The job whose save was refused last, and when.
    pub refused_save: Option<(String, Instant)>,
}

impl Health {
    pub fn note_failure(&mut self, error: &sqlx::Error) {
        self.failed_at = Some(Instant::now());
        if !is_recent(self.logged_at, LOG_INTERVAL) {
            self.logged_at = self.failed_at;
            tracing::error!(%error, "the job database failed; jobs wait until it is back");
        }
    }

    pub fn note_probe(&mut self) {
        self.probed_at = Some(Instant::now());
    }

    pub fn note_save(&mut self, job_id: &str, outcome: &sqlx::Result<bool>) {
        match outcome {
            Ok(_) => {
                self.refused_save.take_if(|(id, _)| id == job_id);
            }
            Err(error) if is_refusal(error) => {
                self.refused_save = Some((job_id.to_owned(), Instant::now()));
            }
            Err(_) => {}
        }
    }

    pub fn is_failing(&self) -> bool {
        is_recent(self.failed_at, VERDICT_LIFETIME) || self.loses_saves()
    }

    pub fn needs_probe(&self) -> bool {
        !is_recent(self.probed_at, VERDICT_LIFETIME)
    }

    /// A disk that is nearly full still takes small writes, but no job's results.
    pub fn loses_saves(&self) -> bool {
        let refused_at = self.refused_save.as_ref().map(|(_, moment)| *moment);
        is_recent(refused_at, REFUSAL_LIFETIME)
    }
}

/// Whether the database turned a statement down. A lost connection says nothing of its disk, and
/// nor does a time-out, which may be this process's own pause.
fn is_refusal(error: &sqlx::Error) -> bool {
    /// How PostgreSQL's codes begin for a broken link, a shutdown, and a transaction that took too
    /// long.
    const SESSION_ENDED: [&str; 4] = ["08", "57P", "25P03", "25P04"];
    let Some(error) = error.as_database_error() else {
        return matches!(error, sqlx::Error::Io(error) if error.kind() == ErrorKind::StorageFull);
    };
    let code = error.code().unwrap_or_default();
    !SESSION_ENDED.iter().any(|start| code.starts_with(start))
}

fn is_recent(moment: Option<Instant>, span: Duration) -> bool {
    moment.is_some_and(|moment| moment.elapsed() < span)
}
