//! The job database. One set of SQL statements serves SQLite and PostgreSQL.

mod address;
mod backup;
mod caps;
mod deletion;
mod disk;
mod health;
mod inspection;
mod items;
mod lease;
mod migrations;
mod pool;
mod records;
mod saving;
mod space;
#[cfg(test)]
mod tests;
mod tls;

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, query};
use tokio::sync::{Notify, OnceCell};
use tokio::time::timeout;

use self::address::{Address, Dialect};
pub use self::backup::DatabaseFile;
pub use self::caps::{Cap, Caps};
use self::disk::Disk;
use self::health::Health;
pub use self::inspection::inspect;
pub use self::lease::{Claim, Worker};
use self::pool::Pool;
pub use self::records::{Backlog, Filter, NewJob, Submitted};
pub use self::saving::Progress;

/// For any one operation, so that a database that hangs is taken for one that is away.
const OPERATION_TIMEOUT: Duration = Duration::from_secs(8);
/// A dozen replicas then stay within the 100 connections that PostgreSQL allows by default.
const MOST_CONNECTIONS: u32 = 8;

/// The database is away, full or broken. The cause is in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unavailable;

pub struct Store {
    address: Address,
    pool: Pool,
    /// Only SQLite has one.
    disk: Option<Disk>,
    deleted: Notify,
    migrated: OnceCell<()>,
    health: Mutex<Health>,
}

impl Store {
    /// Connects only when it is first used, and again whenever it must, so the service can start
    /// before its database does.
    pub fn new(url: &str) -> io::Result<Self> {
        let address = Address::parse(url)?;
        Ok(Self {
            pool: Pool::new(&address, MOST_CONNECTIONS),
            disk: address.file.clone().map(Disk::new),
            address,
            deleted: Notify::new(),
            migrated: OnceCell::new(),
            health: Mutex::default(),
        })
    }

    /// Whether the database takes writes.
    pub async fn check(&self) -> Result<(), Unavailable> {
        if self.health().is_failing() {
            return Err(Unavailable);
        }
        self.run(self.require_room(0)).await?;
        if self.health().needs_probe() {
            let probe = query("UPDATE probe SET written_at = (SELECT ms FROM clock)");
            self.change(probe).await?;
            self.health().note_probe();
        }
        Ok(())
    }

    /// Folds SQLite's log back into its one file.
    pub async fn close(&self) {
        let _ = self.pool.close().await;
    }

    /// Runs an update or a deletion, and says whether it found any row.
    async fn change(&self, statement: Query<'_, Any, AnyArguments>) -> Result<bool, Unavailable> {
        let outcome = self.run(statement.execute(&self.pool)).await?;
        Ok(outcome.rows_affected() > 0)
    }

    /// Every operation goes through here.
    async fn run<T>(
        &self,
        operation: impl Future<Output = sqlx::Result<T>>,
    ) -> Result<T, Unavailable> {
        let migrate = || self.with_reserve(|| migrations::migrate(&self.address));
        let after_migration = async {
            self.migrated.get_or_try_init(migrate).await?;
            self.disk.as_ref().map_or(Ok(()), Disk::check_file)?;
            operation.await
        };
        let error = match timeout(OPERATION_TIMEOUT, after_migration).await {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(error)) => error,
            Err(elapsed) => io::Error::from(elapsed).into(),
        };
        let is_only_busy = matches!(error, sqlx::Error::PoolTimedOut);
        if self.address.dialect == Dialect::Postgres && !is_only_busy {
            self.pool.retire_connections();
        }
        self.health().note_failure(&error);
        Err(Unavailable)
    }

    fn health(&self) -> MutexGuard<'_, Health> {
        self.health.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
