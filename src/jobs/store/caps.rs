//! How much of the database all keys, and each key, may take.

use sqlx::query_as;

use super::deletion::NO_OWNER;
use super::{Store, Unavailable};
use crate::jobs::job::Owner;

/// With less room than this, a new job would only fail, so it is refused.
pub(super) const LEAST_ROOM_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy)]
pub struct Caps {
    pub unfinished_jobs: u32,
    pub unfinished_jobs_per_key: Option<u32>,
    pub stored_mb: Option<u32>,
    pub stored_mb_per_key: Option<u32>,
}

/// One of the [`Caps`], with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    UnfinishedJobs(u32),
    UnfinishedJobsPerKey(u32),
    StoredMb(u32),
    StoredMbPerKey(u32),
}

impl Cap {
    /// Which cap was met, and what a client or the operator can do about it.
    pub fn explanation(self) -> String {
        match self {
            Self::UnfinishedJobs(most) => {
                format!("the queue is full with {most} unfinished jobs; try later, or cancel some")
            }
            Self::UnfinishedJobsPerKey(most) => format!(
                "a key may have {most} unfinished jobs; try later, cancel some, or raise \
                 --max-queued-jobs-per-key"
            ),
            Self::StoredMb(most) => format!(
                "all stored results may take {most} MB, and no more fit; delete some jobs, or \
                 raise --max-stored-mb"
            ),
            Self::StoredMbPerKey(most) => format!(
                "a key's stored results may take {most} MB, and no more fit; delete some jobs, or \
                 raise --max-stored-mb-per-key"
            ),
        }
    }
}

impl Store {
    /// The bytes of results that `owner` may still store, and the cap that says so. `None` if
    /// there is no such cap.
    pub async fn room(
        &self,
        owner: &Owner,
        caps: &Caps,
    ) -> Result<Option<(u64, Cap)>, Unavailable> {
        if caps.stored_mb.is_none() && caps.stored_mb_per_key.is_none() {
            return Ok(None);
        }
        let sql = "SELECT CAST(coalesce(sum(result_bytes), 0) AS BIGINT),
                CAST(coalesce(sum(result_bytes) FILTER (WHERE owner = $1), 0) AS BIGINT)
            FROM jobs WHERE owner <> $2";
        let select = query_as(sql).bind(&owner.0).bind(NO_OWNER);
        let (of_all, of_key): (i64, i64) = self.run(select.fetch_one(&self.pool)).await?;
        let left =
            |most_mb: u32, stored: i64| (u64::from(most_mb) << 20).saturating_sub(stored as u64);
        let for_key = caps
            .stored_mb_per_key
            .map(|most| (left(most, of_key), Cap::StoredMbPerKey(most)));
        let for_all = caps
            .stored_mb
            .map(|most| (left(most, of_all), Cap::StoredMb(most)));
        let rooms = for_key.into_iter().chain(for_all);
        Ok(rooms.min_by_key(|&(bytes, _)| bytes))
    }

    /// Which cap on unfinished jobs has just turned `owner` away.
    pub(super) async fn full_queue(&self, owner: &Owner, caps: &Caps) -> sqlx::Result<Cap> {
        let sql = "SELECT count(*) FROM jobs WHERE finished_at IS NULL AND owner = $1";
        if let Some(most) = caps.unfinished_jobs_per_key {
            let (of_key,): (i64,) = query_as(sql).bind(&owner.0).fetch_one(&self.pool).await?;
            if of_key >= most.into() {
                return Ok(Cap::UnfinishedJobsPerKey(most));
            }
        }
        Ok(Cap::UnfinishedJobs(caps.unfinished_jobs))
    }
}
