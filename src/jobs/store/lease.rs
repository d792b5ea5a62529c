//! What workers do with jobs: claim, keep, save and hand back.
//!
//! Each claim raises the job's claim number, and every later write names that number. So a worker
//! that was taken for dead, or whose job was canceled, changes nothing.

use std::time::Duration;

use futures_util::FutureExt;
use puzzled_core::production::{Item, Shortfall};
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row, query, query_scalar};

use super::address::Dialect;
use super::records::{job_columns, read_job};
use super::{Store, Unavailable};
use crate::jobs::job::{Job, JobStatus};

/// Jobs of the kinds in `$1` that no live worker holds. A worker `$2` that asks holds none.
const CLAIMABLE: &str = "finished_at IS NULL AND $1 LIKE '% ' || kind || ' %'
    AND (lease_until IS NULL OR lease_until < (SELECT ms FROM clock) OR worker = $2)";

/// One process's worker, which holds one job at a time.
pub struct Worker {
    name: String,
    /// The kinds of job that it can run, with a space on both sides of each.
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
    /// How many workers held it and fell silent.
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

fn read_claim(row: &AnyRow, worker: &Worker) -> sqlx::Result<Claim> {
    let run_ms: i64 = row.try_get("run_ms")?;
    Ok(Claim {
        job: read_job(row)?,
        number: row.try_get("claim")?,
        lease_ms: worker.lease_ms,
        lost_workers: row.try_get("lost_workers")?,
        request: row.try_get("request")?,
        checkpoint: row.try_get("checkpoint")?,
        running_time: Duration::from_millis(run_ms as u64),
    })
}

impl Store {
    /// The job that has waited longest for a turn.
    pub async fn claim(&self, worker: &Worker) -> Result<Option<Claim>, Unavailable> {
        let skip_locked = match self.dialect {
            Dialect::Sqlite => "",
            Dialect::Postgres => "FOR UPDATE OF jobs SKIP LOCKED",
        };
        let job_columns = job_columns!();
        let sql = format!(
            "UPDATE jobs SET status = 'running', claim = claim + 1, worker = $2,
                 lost_workers = lost_workers
                     + CASE WHEN lease_until IS NULL OR worker = $2 THEN 0 ELSE 1 END,
                 lease_until = (SELECT ms FROM clock) + $3,
                 started_at = coalesce(started_at, (SELECT ms FROM clock))
             WHERE serial = (
                 SELECT serial FROM jobs WHERE {CLAIMABLE}
                 ORDER BY waiting_since, serial LIMIT 1 {skip_locked}
             )
             RETURNING claim, lost_workers, request, checkpoint, run_ms, {job_columns}"
        );
        let update = query(AssertSqlSafe(sql))
            .bind(&worker.kinds)
            .bind(&worker.name)
            .bind(worker.lease_ms)
            .try_map(|row| read_claim(&row, worker));
        let mut claims = self.run(update.fetch_all(&self.pool)).await?;
        Ok(claims.pop())
    }

    /// Whether another job waits for a turn.
    pub async fn is_wanted(&self, worker: &Worker) -> Result<bool, Unavailable> {
        let sql = format!("SELECT id FROM jobs WHERE {CLAIMABLE} LIMIT 1");
        // Under its own name, the worker would find the job that it holds.
        let select = query(AssertSqlSafe(sql)).bind(&worker.kinds).bind("nobody");
        let waiting = self.run(select.fetch_optional(&self.pool)).await?;
        Ok(waiting.is_some())
    }

    /// The fingerprints of the items that the job has saved.
    pub async fn fingerprints(&self, claim: &Claim) -> Result<Vec<u64>, Unavailable> {
        let sql = "SELECT fingerprint FROM job_items WHERE job_id = $1 AND number < $2";
        let select = query_scalar(sql)
            .bind(&claim.job.id)
            .bind(claim.job.done as i64);
        let fingerprints: Vec<i64> = self.run(select.fetch_all(&self.pool)).await?;
        Ok(fingerprints.into_iter().map(i64::cast_unsigned).collect())
    }

    /// Renews the lease. Says whether the claim still holds.
    pub async fn heartbeat(&self, claim: &Claim) -> Result<bool, Unavailable> {
        let sql = "UPDATE jobs SET lease_until = (SELECT ms FROM clock) + $3
            WHERE id = $1 AND claim = $2 AND lease_until IS NOT NULL";
        let update = query(sql)
            .bind(&claim.job.id)
            .bind(claim.number)
            .bind(claim.lease_ms);
        self.change(update).await
    }

    /// Saves all of `progress` or none, and renews the lease. Says whether the claim still held.
    pub async fn save(&self, claim: &mut Claim, progress: &Progress) -> Result<bool, Unavailable> {
        let (status, error) = match &progress.end {
            None => (JobStatus::Running, None),
            Some(Ok(())) => (JobStatus::Succeeded, None),
            Some(Err(error)) => (JobStatus::Failed, serde_json::to_string(error).ok()),
        };
        let job = &claim.job;
        let done = job.done + progress.items.len();
        let new_bytes: usize = progress.items.iter().map(|item| item.json.len()).sum();
        let result_bytes = job.result_bytes + new_bytes;
        let running_time = claim.running_time + progress.running_time;
        let sql = "UPDATE jobs
            SET status = $4, error = $5, done = $6, result_bytes = $7, run_ms = $8,
                checkpoint = CASE WHEN $4 = 'running' THEN $9 ELSE '{}' END,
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
            .bind(&progress.checkpoint);
        let write = async {
            let mut transaction = self.pool.begin().await?;
            if update.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(false);
            }
            let sql = "INSERT INTO job_items (job_id, number, fingerprint, item)
                VALUES ($1, $2, $3, $4)";
            for (item, number) in progress.items.iter().zip(job.done as i64..) {
                let insert = query(sql)
                    .bind(&job.id)
                    .bind(number)
                    .bind(item.fingerprint.cast_signed())
                    .bind(&item.json);
                insert.execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
            Ok(true)
        };
        let write = write.inspect(|outcome| self.health().note_save(&job.id, outcome));
        let is_held = self.run(write).await?;
        claim.job.done = done;
        claim.job.result_bytes = result_bytes;
        claim.running_time = running_time;
        Ok(is_held)
    }

    /// For a worker that lost the database, once that is back. It hands the job back; or if another
    /// has taken it over meanwhile, shows that this worker was not lost after all.
    pub async fn abandon(&self, claim: &Claim) -> Result<(), Unavailable> {
        self.hand_back(claim, JobStatus::Running).await?;
        let sql = "UPDATE jobs SET lost_workers = lost_workers - 1
            WHERE id = $1 AND claim > $2 AND lost_workers > $3";
        let update = query(sql)
            .bind(&claim.job.id)
            .bind(claim.number)
            .bind(claim.lost_workers);
        self.change(update).await?;
        Ok(())
    }

    /// Puts the job behind the others that wait, at no cost to it.
    pub async fn hand_back(&self, claim: &Claim, status: JobStatus) -> Result<(), Unavailable> {
        // The extra millisecond puts it behind a job that was submitted at this very moment.
        let sql = "UPDATE jobs
            SET status = $3, lease_until = NULL, waiting_since = (SELECT ms FROM clock) + 1
            WHERE id = $1 AND claim = $2 AND lease_until IS NOT NULL";
        let update = query(sql)
            .bind(&claim.job.id)
            .bind(claim.number)
            .bind(status.name());
        self.change(update).await?;
        Ok(())
    }
}
