//! Taking room on SQLite's disk, and giving it back. PostgreSQL manages its own.

use std::io;

use sqlx::{AssertSqlSafe, Executor, query_as};
use tokio::time::sleep;

use super::deletion::{PAUSE, SQLITE_PIECE_BYTES};
use super::disk::Disk;
use super::{Store, Unavailable};

/// What `PRAGMA auto_vacuum` says of a file that can only shrink by being rewritten.
const NO_AUTO_VACUUM: i64 = 0;
/// Unused pages are counted as room only beyond these bytes, since items do not fill them exactly.
const SLACK_BYTES: u64 = 1 << 20;

/// How the file's pages are used.
struct Pages {
    page_bytes: u64,
    used_bytes: u64,
    unused_bytes: u64,
    can_shrink: bool,
}

impl Store {
    /// Fails if storing `bytes` would eat into the room that deletions need.
    pub(super) async fn require_room(&self, bytes: usize) -> sqlx::Result<()> {
        let bytes = bytes as u64;
        if self.disk.as_ref().is_none_or(|disk| disk.has_room(bytes))
            || self.pages().await?.unused_bytes >= bytes + SLACK_BYTES
        {
            return Ok(());
        }
        let reason = "its disk is full; delete jobs, or make room";
        Err(io::Error::new(io::ErrorKind::StorageFull, reason).into())
    }

    /// For work that frees room, and so must succeed on a full disk.
    pub(super) async fn with_reserve<T, E, Attempt: Future<Output = Result<T, E>>>(
        &self,
        attempt: impl Fn() -> Attempt,
    ) -> Result<T, E> {
        match (attempt().await, &self.disk) {
            (Err(_), Some(disk)) => disk.release_reserve(),
            (outcome, _) => return outcome,
        }
        attempt().await
    }

    /// Gives the pages of deleted jobs back to the disk.
    pub(super) async fn shrink(&self) -> Result<(), Unavailable> {
        let Some(disk) = &self.disk else {
            return Ok(());
        };
        let pages = self.run(self.pages()).await?;
        let pieces = pages.unused_bytes / SQLITE_PIECE_BYTES as u64;
        if pieces > 0 && pages.can_shrink {
            let piece = SQLITE_PIECE_BYTES as u64 / pages.page_bytes;
            // The file gets shorter at the checkpoint.
            let sql = format!("PRAGMA incremental_vacuum({piece}); PRAGMA wal_checkpoint(PASSIVE)");
            let give_back = || self.run(self.pool.execute(AssertSqlSafe(sql.as_str())));
            for _ in 0..=pieces {
                self.with_reserve(give_back).await?;
                sleep(PAUSE).await;
            }
        } else if pieces > 0
            && disk.has_room(pages.used_bytes)
            && let Err(error) = self.rewrite(disk).await
        {
            tracing::warn!(%error, "cannot shrink the job database");
        }
        // It puts the reserve back.
        disk.has_room(0);
        Ok(())
    }

    /// Turns a file of an earlier release into one that can shrink. It may outlast the store's time-out.
    async fn rewrite(&self, disk: &Disk) -> sqlx::Result<()> {
        tracing::info!("rewriting the job database once, so that it can shrink");
        // The usual temporary folder may be in memory.
        let folder = disk.folder().to_string_lossy().replace('\'', "''");
        let sql = format!(
            "PRAGMA temp_store_directory = '{folder}';
             PRAGMA auto_vacuum = INCREMENTAL;
             VACUUM;
             PRAGMA temp_store_directory = '';
             PRAGMA wal_checkpoint(TRUNCATE)"
        );
        self.pool.execute(AssertSqlSafe(sql)).await.map(drop)
    }

    async fn pages(&self) -> sqlx::Result<Pages> {
        let sql = "SELECT page_count, freelist_count, page_size, auto_vacuum
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size, pragma_auto_vacuum";
        let (all, unused, page_bytes, auto_vacuum): (i64, i64, i64, i64) =
            query_as(sql).fetch_one(&self.pool).await?;
        Ok(Pages {
            page_bytes: page_bytes as u64,
            used_bytes: ((all - unused) * page_bytes) as u64,
            unused_bytes: (unused * page_bytes) as u64,
            can_shrink: auto_vacuum != NO_AUTO_VACUUM,
        })
    }
}
