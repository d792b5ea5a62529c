//! Saving a turn, in the same few round trips however many items it made.

use std::time::{Duration, Instant};

use futures_util::FutureExt;
use puzzled_core::production::{Item, Shortfall};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, query};

use super::items::NUMBERS_PER_RANK;
use super::lease::Claim;
use super::{Store, Unavailable};
use crate::jobs::job::JobStatus;

/// More than a turn usually makes, and well within both databases' limits on parameters.
const ITEMS_PER_INSERT: usize = 1000;

/// What a turn adds to a job.
#[derive(Default)]
pub struct Progress {
    /// Each with the rank by which the result sorts it.
    pub items: Vec<(u64, Item)>,
    pub checkpoint: String,
    pub running_time: Duration,
    /// How it ended, if it did.
    pub end: Option<Result<(), Shortfall>>,
}

impl Store {
    /// Saves all of `progress` or none, and renews the lease. Says whether the claim still held.
    ///
    /// A job that saves a turn is not what killed its earlier workers, so they are forgotten.
    pub async fn save(&self, claim: &mut Claim, progress: &Progress) -> Result<bool, Unavailable> {
        let (status, error, checkpoint) = match &progress.end {
            None => (JobStatus::Running, None, progress.checkpoint.as_str()),
            Some(Ok(())) => (JobStatus::Succeeded, None, "{}"),
            Some(Err(error)) => (JobStatus::Failed, serde_json::to_string(error).ok(), "{}"),
        };
        let job = &claim.job;
        let done = job.done + progress.items.len();
        let new_bytes: usize = progress.items.iter().map(|(_, item)| item.json.len()).sum();
        let result_bytes = job.result_bytes + new_bytes;
        let running_time = claim.running_time + progress.running_time;
        let sql = "UPDATE jobs
            SET status = $4, error = $5, done = $6, result_bytes = $7, run_ms = $8,
                checkpoint = $9, lost_workers = 0,
                lease_until = CASE WHEN $4 = 'running' THEN (SELECT ms FROM clock) + $3 END,
                finished_at = CASE WHEN $4 <> 'running' THEN (SELECT ms FROM clock) END
            WHERE id = $1 AND claim = $2 AND lease_until IS NOT NULL";
        let update = query(sql)
            .bind(&job.id)
            .bind(claim.number)
            .bind(claim.lease_ms)
            .bind(status.name())
            .bind(error)
            .bind(done as i64)
            .bind(result_bytes as i64)
            .bind(running_time.as_millis() as i64)
            .bind(checkpoint);
        let write = async {
            if progress.items.is_empty() {
                return Ok(update.execute(&self.pool).await?.rows_affected() > 0);
            }
            self.require_room(new_bytes).await?;
            let mut loan = self.pool.lend().await?;
            let mut transaction = loan.connection().begin().await?;
            if update.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(false);
            }
            let firsts = (job.done..).step_by(ITEMS_PER_INSERT);
            for (items, first) in progress.items.chunks(ITEMS_PER_INSERT).zip(firsts) {
                insert(&mut transaction, &job.id, first, items).await?;
            }
            transaction.commit().await?;
            Ok(true)
        };
        let write = write.inspect(|outcome| self.health().note_save(&job.id, outcome));
        let is_held = self.run(write).await?;
        claim.job.done = done;
        claim.job.result_bytes = result_bytes;
        claim.running_time = running_time;
        claim.lost_workers = 0;
        claim.unsaved_since = Instant::now();
        Ok(is_held)
    }
}

/// Stores `items`, which were made from the index `first` on, in one statement.
async fn insert(
    connection: &mut AnyConnection,
    job_id: &str,
    first: usize,
    items: &[(u64, Item)],
) -> sqlx::Result<()> {
    let row = |(index, (rank, item)): (usize, &(u64, Item))| {
        let number = rank * NUMBERS_PER_RANK + (first + index) as u64;
        let fingerprint = item.fingerprint.cast_signed();
        format!("($1, {number}, {fingerprint}, ${})", index + 2)
    };
    let rows = Vec::from_iter(items.iter().enumerate().map(row)).join(", ");
    let sql = format!("INSERT INTO job_items (job_id, number, fingerprint, item) VALUES {rows}");
    // No two of these statements are the same, so none is worth keeping prepared.
    let mut insert = query(AssertSqlSafe(sql)).persistent(false).bind(job_id);
    for (_, item) in items {
        insert = insert.bind(&item.json);
    }
    insert.execute(connection).await.map(drop)
}
