//! What workers do with jobs: claim, keep, save and hand back.
//!
//! Each claim raises the job's claim number, and every later write names that number. So a worker
//! that was taken for dead, or whose job was canceled, changes nothing.

use std::time::Duration;

use futures_util::FutureExt;
use sqlx::{AssertSqlSafe, Row, query};

use super::records::{read_job, with_job};
use super::{Store, Unavailable};
use crate::jobs::job::{Job, JobStatus};
use puzzled_core::production::{Item, Shortfall};

/// Jobs of the kinds in `$1` that no live worker holds. A worker `$2` that asks holds none.
const CLAIMABLE: &str = "finished_at IS NULL AND $1 LIKE '% ' || kind || ' %'
    AND (lease_until IS NULL OR lease_until < (SELECT ms FROM clock) OR worker = $2)";

/// One process's worker, which holds one job at a time.
pub struct Worker {
    name: String,
    /// With a space on both sides of each.
    kinds: String,
    lease_ms: i64,
}

impl Worker {
    pub fn new(kinds: &[&str], lease: Duration) -> Self {
        let name = uuid::Uuid::new_v4().simple().to_string();
        Self {
            name,
            kinds: format!(" {} ", kinds.join(" ")),
            lease_ms: lease.as_millis() as i64,
        }
    }
}

/// A job in a worker's hands.
#[derive(Debug)]
pub struct Claim {
    pub job: Job,
    number: i64,
    lease_ms: i64,
    /// Those that held it and fell silent.
    pub lost_workers: i64,
    pub request: String,
    pub checkpoint: String,
    pub running_time: Duration,
}

/// What a turn adds to a job.
#[derive(Default)]
pub struct Progress {
    pub items: Vec<Item>,
    pub checkpoint: String,
    pub running_time: Duration,
    /// How it ended, if it did.
    pub end: Option<Result<(), Shortfall>>,
}

impl Store {
    /// The job that has waited longest for a turn.
    pub async fn claim(&self, worker: &Worker) -> Result<Option<Claim>, Unavailable> {
        let skip_locked = if self.is_postgres {
            "FOR UPDATE OF jobs SKIP LOCKED"
        } else {
            ""
        };
        let returning = with_job!(
            "RETURNING claim, lost_workers, request, checkpoint, run_ms,",
            ""
        );
        let update = query(AssertSqlSafe(format!(
            "UPDATE jobs SET status = 'running', claim = claim + 1, worker = $2,
                 lost_workers = lost_workers + CASE WHEN lease_until IS NULL OR worker = $2 THEN 0 ELSE 1 END,
                 lease_until = (SELECT ms FROM clock) + $3, started_at = coalesce(started_at, (SELECT ms FROM clock))
             WHERE serial = (SELECT serial FROM jobs WHERE {CLAIMABLE} ORDER BY waiting_since, serial LIMIT 1 {skip_locked})
             {returning}"
        )));
        let claims = update
            .bind(&worker.kinds)
            .bind(&worker.name)
            .bind(worker.lease_ms)
            .try_map(|row| {
                Ok(Claim {
                    job: read_job(&row)?,
                    number: row.try_get("claim")?,
                    lease_ms: worker.lease_ms,
                    lost_workers: row.try_get("lost_workers")?,
                    request: row.try_get("request")?,
                    checkpoint: row.try_get("checkpoint")?,
                    running_time: Duration::from_millis(row.try_get::<i64, _>("run_ms")? as u64),
                })
            });
        Ok(self.run(claims.fetch_all(&self.pool)).await?.pop())
    }

    /// Whether another job waits for a turn.
    pub async fn is_wanted(&self, worker: &Worker) -> Result<bool, Unavailable> {
        let select = query(AssertSqlSafe(format!(
            "SELECT id FROM jobs WHERE {CLAIMABLE} LIMIT 1"
        )));
        Ok(self
            .run(
                select
                    .bind(&worker.kinds)
                    .bind("nobody")
                    .fetch_optional(&self.pool),
            )
            .await?
            .is_some())
    }

    pub async fn fingerprints(&self, claim: &Claim) -> Result<Vec<u64>, Unavailable> {
        let select = sqlx::query_scalar::<_, i64>(
            "SELECT fingerprint FROM job_items WHERE job_id = $1 AND number < $2",
        );
        let fingerprints = self
            .run(
                select
                    .bind(&claim.job.id)
                    .bind(claim.job.done as i64)
                    .fetch_all(&self.pool),
            )
            .await?;
        Ok(fingerprints.into_iter().map(i64::cast_unsigned).collect())
    }

    /// Renews the lease. Says whether the claim still holds.
    pub async fn heartbeat(&self, claim: &Claim) -> Result<bool, Unavailable> {
        let update = query(
            "UPDATE jobs SET lease_until = (SELECT ms FROM clock) + $3 WHERE id = $1 AND claim = $2 AND lease_until IS NOT NULL",
        );
        Ok(self
            .run(
                update
                    .bind(&claim.job.id)
                    .bind(claim.number)
                    .bind(claim.lease_ms)
                    .execute(&self.pool),
            )
            .await?
            .rows_affected()
            > 0)
    }

    /// Saves all of `progress` or none, and renews the lease. Says whether the claim still held.
    pub async fn save(&self, claim: &mut Claim, progress: &Progress) -> Result<bool, Unavailable> {
        let (status, error) = match &progress.end {
            None => (JobStatus::Running, None),
            Some(Ok(())) => (JobStatus::Succeeded, None),
            Some(Err(error)) => (JobStatus::Failed, serde_json::to_string(error).ok()),
        };
        let (job, running_time) = (&claim.job, claim.running_time + progress.running_time);
        let done = job.done + progress.items.len();
        let result_bytes = job.result_bytes
            + progress
                .items
                .iter()
                .map(|item| item.json.len())
                .sum::<usize>();
        let update = query(
            "UPDATE jobs SET status = $4, error = $5, done = $6, result_bytes = $7, run_ms = $8,
                 checkpoint = CASE WHEN $4 = 'running' THEN $9 ELSE '{}' END,
                 lease_until = CASE WHEN $4 = 'running' THEN (SELECT ms FROM clock) + $3 END,
                 finished_at = CASE WHEN $4 <> 'running' THEN (SELECT ms FROM clock) END
             WHERE id = $1 AND claim = $2 AND lease_until IS NOT NULL",
        );
        let update = update
            .bind(&job.id)
            .bind(claim.number)
            .bind(claim.lease_ms)
            .bind(status.name())
            .bind(error);
        let update = update
            .bind(done as i64)
            .bind(result_bytes as i64)
            .bind(running_time.as_millis() as i64)
            .bind(&progress.checkpoint);
        let write = async {
            let mut transaction = self.pool.begin().await?;
            if update.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(false);
            }
            for (item, number) in progress.items.iter().zip(job.done as i64..) {
                let insert = query(
                    "INSERT INTO job_items (job_id, number, fingerprint, item) VALUES ($1, $2, $3, $4)",
                );
                insert
                    .bind(&job.id)
                    .bind(number)
                    .bind(item.fingerprint.cast_signed())
                    .bind(&item.json)
                    .execute(&mut *transaction)
                    .await?;
            }
            transaction.commit().await.map(|()| true)
        };
        let is_held = self
            .run(write.inspect(|outcome| self.health().note_save(&job.id, outcome)))
            .await?;
        (claim.job.done, claim.job.result_bytes, claim.running_time) =
            (done, result_bytes, running_time);
        Ok(is_held)
    }

    /// For a worker that lost the database, once that is back. It hands the job back; or if another
    /// has taken it over meanwhile, shows that this worker was not lost after all.
    pub async fn abandon(&self, claim: &Claim) -> Result<(), Unavailable> {
        self.hand_back(claim, JobStatus::Running).await?;
        let update = query(
            "UPDATE jobs SET lost_workers = lost_workers - 1 WHERE id = $1 AND claim > $2 AND lost_workers > $3",
        );
        self.run(
            update
                .bind(&claim.job.id)
                .bind(claim.number)
                .bind(claim.lost_workers)
                .execute(&self.pool),
        )
        .await
        .map(drop)
    }

    /// Puts the job behind the others that wait, at no cost to it.
    pub async fn hand_back(&self, claim: &Claim, status: JobStatus) -> Result<(), Unavailable> {
        let update = query(
            "UPDATE jobs SET status = $3, lease_until = NULL, waiting_since = (SELECT ms FROM clock) + 1
             WHERE id = $1 AND claim = $2 AND lease_until IS NOT NULL",
        );
        self.run(
            update
                .bind(&claim.job.id)
                .bind(claim.number)
                .bind(status.name())
                .execute(&self.pool),
        )
        .await
        .map(drop)
    }
}
