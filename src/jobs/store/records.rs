//! What users do with jobs: submit, read, cancel and delete.

use std::ops::Range;
use std::time::Duration;

use sqlx::any::AnyRow;
use sqlx::{Row, query};

use super::{Store, Unavailable};
use crate::jobs::job::{Job, JobStatus, Owner};

/// A statement with the columns that [`read_job`] needs between its two parts.
macro_rules! with_job {
    ($before:literal, $after:literal) => {
        concat!(
            $before,
            " serial, id, kind, seed, status, done, total, result_bytes, created_at, started_at, finished_at, error ",
            $after
        )
    };
}
pub(super) use with_job;

/// Items to read in one statement.
const PAGE: usize = 100;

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
    Full,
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
    let (status, error): (String, Option<String>) = (row.try_get("status")?, row.try_get("error")?);
    let count = |column| row.try_get::<i64, _>(column).map(|count| count as usize);
    let status = JobStatus::ALL
        .into_iter()
        .find(|known| known.name() == status);
    Ok(Job {
        serial: row.try_get("serial")?,
        id: row.try_get("id")?,
        kind: row.try_get("kind")?,
        seed: row.try_get::<i64, _>("seed")? as u64,
        status: status.ok_or_else(|| sqlx::Error::Decode("a job has an unknown status".into()))?,
        done: count("done")?,
        total: count("total")?,
        result_bytes: count("result_bytes")?,
        created_at: row.try_get("created_at")?,
        started_at: row.try_get("started_at")?,
        finished_at: row.try_get("finished_at")?,
        error: error
            .map(|error| serde_json::from_str(&error))
            .transpose()
            .map_err(|error| sqlx::Error::Decode(error.into()))?,
    })
}

impl Store {
    /// Stores the job, unless its key is known or `most_unfinished` jobs are unfinished.
    pub async fn submit(
        &self,
        job: NewJob<'_>,
        most_unfinished: u32,
    ) -> Result<Submitted, Unavailable> {
        if self.health().loses_saves() {
            return Err(Unavailable);
        }
        let insert = query(with_job!(
            "INSERT INTO jobs (id, owner, idempotency_key, kind, request, seed, total, created_at, waiting_since)
             SELECT $1, $2, $3, $4, $5, $6, $7, ms, ms FROM clock
             WHERE (SELECT count(*) FROM jobs WHERE finished_at IS NULL) < $8
             ON CONFLICT DO NOTHING RETURNING",
            ""
        ));
        let insert = insert
            .bind(uuid::Uuid::new_v4().simple().to_string())
            .bind(&job.owner.0)
            .bind(job.idempotency_key);
        let insert = insert
            .bind(job.kind)
            .bind(job.request)
            .bind(job.seed as i64)
            .bind(job.total as i64);
        let known = query(with_job!(
            "SELECT request,",
            "FROM jobs WHERE owner = $1 AND idempotency_key = $2"
        ));
        self.run(async {
            // SQLite commits only after its last row, so reading just the first could miss a failure.
            if let Some(row) = insert
                .bind(i64::from(most_unfinished))
                .fetch_all(&self.pool)
                .await?
                .first()
            {
                return Ok(Submitted::New(read_job(row)?));
            }
            Ok(
                match known
                    .bind(&job.owner.0)
                    .bind(job.idempotency_key)
                    .fetch_optional(&self.pool)
                    .await?
                {
                    Some(row) => Submitted::Known(read_job(&row)?, row.try_get("request")?),
                    None => Submitted::Full,
                },
            )
        })
        .await
    }

    pub async fn get(&self, owner: &Owner, id: &str) -> Result<Option<Job>, Unavailable> {
        let select = query(with_job!(
            "SELECT",
            "FROM jobs WHERE owner = $1 AND id = $2"
        ))
        .bind(&owner.0)
        .bind(id);
        self.run(
            select
                .try_map(|row| read_job(&row))
                .fetch_optional(&self.pool),
        )
        .await
    }

    /// Newest first.
    pub async fn list(&self, owner: &Owner, filter: &Filter<'_>) -> Result<Vec<Job>, Unavailable> {
        let select = query(with_job!(
            "SELECT",
            "FROM jobs WHERE owner = $1 AND $2 IN ('', status) AND $3 IN ('', kind) AND serial < $4
             ORDER BY serial DESC LIMIT $5"
        ));
        let select = select
            .bind(&owner.0)
            .bind(filter.status.map_or("", JobStatus::name))
            .bind(filter.kind.unwrap_or(""));
        let select = select
            .bind(filter.before.unwrap_or(i64::MAX))
            .bind(filter.limit as i64);
        self.run(select.try_map(|row| read_job(&row)).fetch_all(&self.pool))
            .await
    }

    /// The items with these numbers, from 0. `None` if the job was deleted meanwhile.
    pub async fn items(
        &self,
        id: &str,
        numbers: Range<usize>,
    ) -> Result<Option<Vec<String>>, Unavailable> {
        let mut items = Vec::with_capacity(numbers.len());
        for first in numbers.clone().step_by(PAGE) {
            let select = sqlx::query_scalar(
                "SELECT item FROM job_items WHERE job_id = $1 AND number >= $2 AND number < $3 ORDER BY number",
            );
            let select = select
                .bind(id)
                .bind(first as i64)
                .bind(numbers.end.min(first + PAGE) as i64);
            items.append(&mut self.run(select.fetch_all(&self.pool)).await?);
        }
        Ok(Some(items).filter(|items| items.len() == numbers.len()))
    }

    /// A finished job stays as it is.
    pub async fn cancel(&self, owner: &Owner, id: &str) -> Result<Option<Job>, Unavailable> {
        let update = query(
            "UPDATE jobs SET status = 'canceled', finished_at = (SELECT ms FROM clock), lease_until = NULL, checkpoint = '{}'
             WHERE owner = $1 AND id = $2 AND finished_at IS NULL",
        );
        self.run(update.bind(&owner.0).bind(id).execute(&self.pool))
            .await?;
        self.get(owner, id).await
    }

    /// Says whether there was such a job.
    pub async fn delete(&self, owner: &Owner, id: &str) -> Result<bool, Unavailable> {
        let delete = query("DELETE FROM jobs WHERE owner = $1 AND id = $2")
            .bind(&owner.0)
            .bind(id);
        Ok(self.run(delete.execute(&self.pool)).await?.rows_affected() > 0)
    }

    /// Deletes the jobs that finished more than `retention` ago, one by one, since each may be large.
    pub async fn sweep(&self, retention: Duration) -> Result<(), Unavailable> {
        let sql = "DELETE FROM jobs WHERE serial = (SELECT serial FROM jobs WHERE finished_at < (SELECT ms FROM clock) - $1 LIMIT 1)";
        while self
            .run(
                query(sql)
                    .bind(retention.as_millis() as i64)
                    .execute(&self.pool),
            )
            .await?
            .rows_affected()
            > 0
        {
            // Leaves SQLite's one writer to others for a moment.
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        Ok(())
    }

    pub async fn backlog(&self) -> Result<Vec<Backlog>, Unavailable> {
        let select = sqlx::query_as(
            "SELECT kind, status, count(*), (SELECT ms FROM clock) - min(created_at) FROM jobs
             WHERE finished_at IS NULL GROUP BY kind, status ORDER BY kind, status",
        );
        let backlog = |(kind, status, jobs, age): (_, _, _, i64)| Backlog {
            kind,
            status,
            jobs,
            oldest: Duration::from_millis(age.max(0) as u64),
        };
        Ok(self
            .run(select.fetch_all(&self.pool))
            .await?
            .into_iter()
            .map(backlog)
            .collect())
    }
}
