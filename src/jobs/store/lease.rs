//! What workers do with jobs: claim, keep and hand back.
//!
//! Each claim raises the job's claim number, and every later write names that number. So a worker
//! that was taken for dead, or whose job was canceled, changes nothing.

use std::time::{Duration, Instant};

use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row, query, query_scalar};
use tokio::sync::Mutex;

use super::address::Dialect;
use super::items::NUMBERS_PER_RANK;
use super::records::{job_columns, read_job};
use super::{Store, Unavailable};
use crate::jobs::job::{Job, JobStatus, Owner};

/// Jobs of the kinds in `$1` that no live worker holds. A worker `$2` that asks holds none.
const CLAIMABLE: &str = "finished_at IS NULL AND $1 LIKE '% ' || kind || ' %'
    AND (lease_until IS NULL OR lease_until < (SELECT ms FROM clock) OR worker = $2)";

/// One process's worker, which holds one job at a time.
pub struct Worker {
    name: String,
    /// The kinds of job that it can run, with a space on both sides of each.
    kinds: String,
    lease_ms: i64,
    /// The owner of the job that it claimed last.
    last_owner: Mutex<Owner>,
}

impl Worker {
    pub fn new(kinds: &[&str], lease: Duration) -> Self {
        let name = uuid::Uuid::new_v4().simple().to_string();
        Self {
            name,
            kinds: format!(" {} ", kinds.join(" ")),
            lease_ms: lease.as_millis() as i64,
            last_owner: Mutex::default(),
        }
    }
}

/// A job in a worker's hands.
#[derive(Debug)]
pub struct Claim {
    pub job: Job,
    pub owner: Owner,
    pub(super) number: i64,
    pub(super) lease_ms: i64,
    /// How many workers held it and fell silent since its last save.
    pub lost_workers: i64,
    pub request: String,
    pub checkpoint: String,
    pub running_time: Duration,
    /// When it was claimed, or last saved.
    pub unsaved_since: Instant,
}

fn read_claim(row: &AnyRow, worker: &Worker) -> sqlx::Result<Claim> {
    let run_ms: i64 = row.try_get("run_ms")?;
    Ok(Claim {
        job: read_job(row)?,
        owner: Owner(row.try_get("owner")?),
        number: row.try_get("claim")?,
        lease_ms: worker.lease_ms,
        lost_workers: row.try_get("lost_workers")?,
        request: row.try_get("request")?,
        checkpoint: row.try_get("checkpoint")?,
        running_time: Duration::from_millis(run_ms as u64),
        unsaved_since: Instant::now(),
    })
}

impl Store {
    /// Owners take turns in the order of their names. Of the next one's jobs, this is the one that
    /// has waited longest.
    pub async fn claim(&self, worker: &Worker) -> Result<Option<Claim>, Unavailable> {
        let skip_locked = match self.address.dialect {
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
                 ORDER BY owner <= $4, owner, waiting_since, serial LIMIT 1 {skip_locked}
             )
             RETURNING owner, claim, lost_workers, request, checkpoint, run_ms, {job_columns}"
        );
        let mut last_owner = worker.last_owner.lock().await;
        let update = query(AssertSqlSafe(sql))
            .bind(&worker.kinds)
            .bind(&worker.name)
            .bind(worker.lease_ms)
            .bind(&last_owner.0)
            .try_map(|row| read_claim(&row, worker));
        let claim = self.run(update.fetch_all(&self.pool)).await?.pop();
        if let Some(claim) = &claim {
            last_owner.clone_from(&claim.owner);
        }
        Ok(claim)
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
        if claim.job.done == 0 {
            return Ok(Vec::new());
        }
        let sql = format!(
            "SELECT fingerprint FROM job_items
             WHERE job_id = $1 AND number % {NUMBERS_PER_RANK} < $2"
        );
        let select = query_scalar(AssertSqlSafe(sql))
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

    /// For a worker that lost the database, once that is back. It counts `wasted` against the job's
    /// time limit and hands the job back; or if another has taken it over meanwhile, shows that
    /// this worker was not lost after all.
    pub async fn abandon(&self, claim: &Claim, wasted: Duration) -> Result<(), Unavailable> {
        if !wasted.is_zero() {
            let sql = "UPDATE jobs SET run_ms = run_ms + $2 WHERE id = $1";
            let wasted_ms = wasted.as_millis() as i64;
            self.change(query(sql).bind(&claim.job.id).bind(wasted_ms))
                .await?;
        }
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
