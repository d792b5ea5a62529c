//! What users do with jobs: submit, read and cancel.

use std::time::Duration;

use puzzled_core::production::Run;
use sqlx::any::AnyRow;
use sqlx::{Row, query};

use super::caps::{Cap, Caps, LEAST_ROOM_BYTES};
use super::{Store, Unavailable};
use crate::jobs::job::{Job, JobStatus, Owner};

/// The columns that [`read_job`] needs. It is a macro so that `concat!` can take it.
macro_rules! job_columns {
    () => {
        "serial, id, kind, seed, status, done, total, result_bytes,
         created_at, started_at, finished_at, error, substr(checkpoint, 1, 40) AS checkpoint_start"
    };
}
pub(super) use job_columns;

pub struct NewJob<'a> {
    pub owner: &'a Owner,
    pub idempotency_key: Option<&'a str>,
    pub kind: &'a str,
    pub request: &'a str,
    pub seed: u64,
    pub total: usize,
}

#[derive(Debug, PartialEq)]
pub enum Submitted {
    New(Job),
    /// The job that has this idempotency key, and its request.
    Known(Job, String),
    Full(Cap),
}

/// Which jobs to list.
#[derive(Default)]
pub struct Filter<'a> {
    pub status: Option<JobStatus>,
    pub kind: Option<&'a str>,
    /// Only those with a lower serial.
    pub before: Option<i64>,
    pub limit: usize,
}

/// The unfinished jobs of one kind and status.
#[derive(Debug, PartialEq)]
pub struct Backlog {
    pub kind: String,
    pub status: String,
    pub jobs: i64,
    pub oldest: Duration,
}

pub(super) fn read_job(row: &AnyRow) -> sqlx::Result<Job> {
    let count = |column| row.try_get::<i64, _>(column).map(|count| count as usize);
    let status_name: String = row.try_get("status")?;
    let status = JobStatus::ALL
        .into_iter()
        .find(|status| status.name() == status_name)
        .ok_or_else(|| sqlx::Error::Decode("a job has an unknown status".into()))?;
    let error_json: Option<String> = row.try_get("error")?;
    let error = error_json
        .map(|json| serde_json::from_str(&json))
        .transpose()
        .map_err(|error| sqlx::Error::Decode(error.into()))?;
    Ok(Job {
        serial: row.try_get("serial")?,
        id: row.try_get("id")?,
        kind: row.try_get("kind")?,
        seed: row.try_get::<i64, _>("seed")? as u64,
        status,
        done: count("done")?,
        total: count("total")?,
        moves: Run::moves_in(&row.try_get::<String, _>("checkpoint_start")?),
        result_bytes: count("result_bytes")?,
        created_at: row.try_get("created_at")?,
        started_at: row.try_get("started_at")?,
        finished_at: row.try_get("finished_at")?,
        error,
    })
}

fn read_backlog(row: AnyRow) -> sqlx::Result<Backlog> {
    let age_ms: i64 = row.try_get("age_ms")?;
    Ok(Backlog {
        kind: row.try_get("kind")?,
        status: row.try_get("status")?,
        jobs: row.try_get("jobs")?,
        oldest: Duration::from_millis(age_ms.max(0) as u64),
    })
}

impl Store {
    /// Stores the job, unless its key is known or one of the `caps` is met.
    pub async fn submit(&self, job: NewJob<'_>, caps: &Caps) -> Result<Submitted, Unavailable> {
        if self.health().loses_saves() {
            return Err(Unavailable);
        }
        let room = self.room(job.owner, caps).await?;
        let full_storage = room.filter(|&(bytes, _)| bytes < LEAST_ROOM_BYTES);
        // The `||` keeps SQLite from the index by owner, which holds all finished jobs too.
        let sql = concat!(
            "INSERT INTO jobs
                 (id, owner, idempotency_key, kind, request, seed, total, created_at, waiting_since)
             SELECT $1, $2, $3, $4, $5, $6, $7, ms, ms FROM clock
             WHERE (SELECT count(*) FROM jobs WHERE finished_at IS NULL) < $8
                 AND (SELECT count(*) FROM jobs WHERE finished_at IS NULL AND owner || '' = $2) < $9
             ON CONFLICT DO NOTHING RETURNING ",
            job_columns!()
        );
        let insert = query(sql)
            .bind(uuid::Uuid::new_v4().simple().to_string())
            .bind(&job.owner.0)
            .bind(job.idempotency_key)
            .bind(job.kind)
            .bind(job.request)
            .bind(job.seed as i64)
            .bind(job.total as i64)
            .bind(i64::from(caps.unfinished_jobs))
            .bind(caps.unfinished_jobs_per_key.map_or(i64::MAX, i64::from));
        let sql = concat!(
            "SELECT request, ",
            job_columns!(),
            " FROM jobs WHERE owner = $1 AND idempotency_key = $2"
        );
        let select_known = query(sql).bind(&job.owner.0).bind(job.idempotency_key);
        let submit = async {
            if full_storage.is_none() {
                self.require_room(job.request.len()).await?;
                // SQLite commits only after its last row, so reading just the first could miss a
                // failure.
                let inserted = insert.fetch_all(&self.pool).await?;
                if let Some(row) = inserted.first() {
                    return Ok(Submitted::New(read_job(row)?));
                }
            }
            match (select_known.fetch_optional(&self.pool).await?, full_storage) {
                (Some(row), _) => Ok(Submitted::Known(read_job(&row)?, row.try_get("request")?)),
                (None, Some((_, cap))) => Ok(Submitted::Full(cap)),
                (None, None) => self.full_queue(job.owner, caps).await.map(Submitted::Full),
            }
        };
        self.run(submit).await
    }

    pub async fn get(&self, owner: &Owner, id: &str) -> Result<Option<Job>, Unavailable> {
        let sql = concat!(
            "SELECT ",
            job_columns!(),
            " FROM jobs WHERE owner = $1 AND id = $2"
        );
        let select = query(sql)
            .bind(&owner.0)
            .bind(id)
            .try_map(|row| read_job(&row));
        self.run(select.fetch_optional(&self.pool)).await
    }

    /// Newest first.
    pub async fn list(&self, owner: &Owner, filter: &Filter<'_>) -> Result<Vec<Job>, Unavailable> {
        let sql = concat!(
            "SELECT ",
            job_columns!(),
            " FROM jobs
             WHERE owner = $1 AND $2 IN ('', status) AND $3 IN ('', kind) AND serial < $4
             ORDER BY serial DESC LIMIT $5"
        );
        let select = query(sql)
            .bind(&owner.0)
            .bind(filter.status.map_or("", JobStatus::name))
            .bind(filter.kind.unwrap_or(""))
            .bind(filter.before.unwrap_or(i64::MAX))
            .bind(filter.limit as i64)
            .try_map(|row| read_job(&row));
        self.run(select.fetch_all(&self.pool)).await
    }

    /// A finished job stays as it is.
    pub async fn cancel(&self, owner: &Owner, id: &str) -> Result<Option<Job>, Unavailable> {
        let sql = "UPDATE jobs
            SET status = 'canceled', finished_at = (SELECT ms FROM clock),
                lease_until = NULL, checkpoint = '{}'
            WHERE owner = $1 AND id = $2 AND finished_at IS NULL";
        let cancel = || self.change(query(sql).bind(&owner.0).bind(id));
        self.with_reserve(cancel).await?;
        self.get(owner, id).await
    }

    pub async fn backlog(&self) -> Result<Vec<Backlog>, Unavailable> {
        let sql = "SELECT kind, status, count(*) AS jobs,
                (SELECT ms FROM clock) - min(created_at) AS age_ms
            FROM jobs WHERE finished_at IS NULL GROUP BY kind, status ORDER BY kind, status";
        let select = query(sql).try_map(read_backlog);
        self.run(select.fetch_all(&self.pool)).await
    }
}
