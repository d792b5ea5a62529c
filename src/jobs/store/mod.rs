//! The job database. One set of SQL statements serves SQLite and PostgreSQL.

mod address;
mod health;
mod items;
mod lease;
mod migrations;
mod records;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sqlx::any::{AnyArguments, AnyPoolOptions};
use sqlx::query::Query;
use sqlx::{Any, AnyPool, Executor, query};
use tokio::sync::OnceCell;
use tokio::time::timeout;

use self::address::Dialect;
use self::health::Health;
pub use self::lease::{Claim, Progress, Worker};
pub use self::records::{Backlog, Filter, NewJob, Submitted};

/// For any one operation, so that a database that hangs is taken for one that is away.
const OPERATION_TIMEOUT: Duration = Duration::from_secs(8);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// A dozen replicas then stay within the 100 connections that PostgreSQL allows by default.
const MOST_CONNECTIONS: u32 = 8;

/// The database is away, full or broken. The cause is in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unavailable;

pub struct Store {
    pool: AnyPool,
    dialect: Dialect,
    migrated: OnceCell<()>,
    health: Mutex<Health>,
}

impl Store {
    /// Connects only when it is first used, and again whenever it must, so the service can start
    /// before its database does.
    pub fn new(url: &str) -> io::Result<Self> {
        sqlx::any::install_default_drivers();
        let (dialect, options) = address::parse(url).map_err(|why| {
            io::Error::other(format!(
                "--database {why}; give sqlite://FILE or postgres://USER:PASSWORD@HOST/DATABASE"
            ))
        })?;
        let setup = match dialect {
            Dialect::Sqlite => "PRAGMA synchronous = FULL",
            // A replica that freezes in a transaction must not keep its job's row locked.
            Dialect::Postgres => "SET idle_in_transaction_session_timeout = '10s'",
        };
        let pool = AnyPoolOptions::new()
            .max_connections(MOST_CONNECTIONS)
            .acquire_timeout(CONNECT_TIMEOUT)
            .after_connect(move |connection, _| {
                Box::pin(async move { connection.execute(setup).await.map(drop) })
            })
            .connect_lazy_with(options);
        Ok(Self {
            pool,
            dialect,
            migrated: OnceCell::new(),
            health: Mutex::default(),
        })
    }

    /// Whether the database takes writes.
    pub async fn check(&self) -> Result<(), Unavailable> {
        if self.health().is_failing() {
            return Err(Unavailable);
        }
        if self.health().needs_probe() {
            let probe = query("UPDATE probe SET written_at = (SELECT ms FROM clock)");
            self.change(probe).await?;
            self.health().note_probe();
        }
        Ok(())
    }

    /// Folds SQLite's log back into its one file.
    pub async fn close(&self) {
        let _ = timeout(CONNECT_TIMEOUT, self.pool.close()).await;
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
        let migrate = || async {
            let options = self.pool.connect_options();
            migrations::migrate(self.dialect, &options).await
        };
        let after_migration = async {
            self.migrated.get_or_try_init(migrate).await?;
            operation.await
        };
        let error = match timeout(OPERATION_TIMEOUT, after_migration).await {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(error)) => error,
            Err(elapsed) => io::Error::from(elapsed).into(),
        };
        self.health().note_failure(&error);
        Err(Unavailable)
    }

    fn health(&self) -> MutexGuard<'_, Health> {
        self.health.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
