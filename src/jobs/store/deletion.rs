//! Deleting jobs.
//!
//! A deletion writes about as much to the log as it frees. So a large job is first hidden, and the
//! sweep then deletes it in pieces, which fit on a full disk and keep nobody waiting.

use std::time::Duration;

use sqlx::{AssertSqlSafe, query, query_as};
use tokio::time::sleep;

use super::address::Dialect;
use super::{Store, Unavailable};
use crate::jobs::job::Owner;

/// The rest between two pieces, which leaves SQLite's one writer to others.
pub(super) const PAUSE: Duration = Duration::from_millis(5);
pub(super) const SQLITE_PIECE_BYTES: usize = 256 << 10;
const POSTGRES_PIECE_BYTES: usize = 16 << 20;
/// The owner of hidden jobs. No key has this for its hash.
pub(super) const NO_OWNER: &str = "deleted";
/// A hidden job's time of finishing, which is beyond any retention.
const LONG_AGO: i64 = -(1 << 62);

/// The statement that hides the jobs which meet `condition`.
fn hide(condition: &str) -> AssertSqlSafe<String> {
    AssertSqlSafe(format!(
        "UPDATE jobs SET owner = '{NO_OWNER}', idempotency_key = NULL, status = 'canceled',
             finished_at = {LONG_AGO}, lease_until = NULL, checkpoint = '', request = ''
         WHERE {condition} RETURNING id, done, result_bytes"
    ))
}

impl Store {
    /// Says whether there was such a job.
    pub async fn delete(&self, owner: &Owner, id: &str) -> Result<bool, Unavailable> {
        let attempt = || async {
            let sql = "DELETE FROM jobs WHERE owner = $1 AND id = $2 AND result_bytes <= $3";
            let delete_if_small = query(sql)
                .bind(&owner.0)
                .bind(id)
                .bind(self.piece_bytes() as i64);
            let hide = query(hide("owner = $1 AND id = $2"))
                .bind(&owner.0)
                .bind(id);
            Ok(self.change(delete_if_small).await? || self.change(hide).await?)
        };
        let was_there = self.with_reserve(attempt).await?;
        if was_there {
            self.deleted.notify_one();
        }
        Ok(was_there)
    }

    /// Waits until a deletion has left work for the sweep.
    pub async fn needs_sweep(&self) {
        self.deleted.notified().await;
    }

    /// Deletes the hidden jobs and those that finished more than `retention` ago, and gives their
    /// room back.
    pub async fn sweep(&self, retention: Duration) -> Result<(), Unavailable> {
        while self.with_reserve(|| self.sweep_one(retention)).await? {
            sleep(PAUSE).await;
        }
        self.shrink().await
    }

    /// Says whether there was a job to delete.
    async fn sweep_one(&self, retention: Duration) -> Result<bool, Unavailable> {
        let one_expired = "serial = (
            SELECT serial FROM jobs WHERE finished_at < (SELECT ms FROM clock) - $1 LIMIT 1
        )";
        let update = query_as(hide(one_expired)).bind(retention.as_millis() as i64);
        let mut hidden: Vec<(String, i64, i64)> = self.run(update.fetch_all(&self.pool)).await?;
        let Some((id, items, bytes)) = hidden.pop() else {
            return Ok(false);
        };
        let items_per_piece = (items * self.piece_bytes() as i64 / bytes.max(1)).max(1);
        // The last piece goes with the job.
        for _ in 0..(items - 1) / items_per_piece {
            let sql = "DELETE FROM job_items WHERE job_id = $1 AND number IN (
                SELECT number FROM job_items WHERE job_id = $1 ORDER BY number LIMIT $2
            )";
            self.change(query(sql).bind(&id).bind(items_per_piece))
                .await?;
            sleep(PAUSE).await;
        }
        let sql = "DELETE FROM jobs WHERE id = $1";
        self.change(query(sql).bind(&id)).await?;
        Ok(true)
    }

    fn piece_bytes(&self) -> usize {
        match self.address.dialect {
            Dialect::Sqlite => SQLITE_PIECE_BYTES,
            Dialect::Postgres => POSTGRES_PIECE_BYTES,
        }
    }
}
