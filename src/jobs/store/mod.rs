//! The job database. One set of SQL statements serves SQLite and PostgreSQL.

mod lease;
mod records;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, AnyPool, Connection, Executor, SqlStr};
use tokio::sync::OnceCell;

pub use self::lease::{Claim, Progress, Worker};
pub use self::records::{Backlog, Filter, NewJob, Submitted};

/// For any one operation, so that a database that hangs is taken for one that is away.
const TIMEOUT: Duration = Duration::from_secs(8);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// The store is not ready for this long after a failure, and a probe that passed holds for as long.
const MEMORY: Duration = Duration::from_secs(1);

/// Longer than a worker takes to try a save again.
const SAVE_MEMORY: Duration = Duration::from_secs(5);

/// In order. A released one is never edited: the database holds its checksum.
const SQLITE_MIGRATIONS: [&str; 1] = [include_str!("../../../migrations/sqlite/0001_jobs.sql")];
const POSTGRES_MIGRATIONS: [&str; 1] = [include_str!("../../../migrations/postgres/0001_jobs.sql")];

/// The database is away, full or broken. The cause is in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unavailable;

pub struct Store {
    pool: AnyPool,
    is_postgres: bool,
    migrated: OnceCell<()>,
    health: Mutex<Health>,
}

#[derive(Default)]
struct Health {
    failed_at: Option<Instant>,
    logged_at: Option<Instant>,
    probed_at: Option<Instant>,
    /// The job whose save was refused last, and when.
    unsaved: Option<(String, Instant)>,
}

impl Health {
    fn note_save(&mut self, id: &str, outcome: &sqlx::Result<bool>) {
        if outcome.as_ref().is_err_and(is_refusal) {
            self.unsaved = Some((id.to_owned(), Instant::now()));
        }
        self.unsaved
            .take_if(|(unsaved, _)| outcome.is_ok() && unsaved == id);
    }

    /// A disk that is nearly full still takes small writes, but no job's results.
    fn loses_saves(&self) -> bool {
        self.unsaved
            .as_ref()
            .is_some_and(|(_, moment)| moment.elapsed() < SAVE_MEMORY)
    }
}

impl Store {
    /// Connects only when it is first used, and again whenever it must, so the service can start
    /// before its database does.
    pub fn new(url: &str) -> io::Result<Self> {
        sqlx::any::install_default_drivers();
        let (options, is_postgres) = connect_options(url).map_err(|why| {
            io::Error::other(format!(
                "--database {why}; give sqlite://FILE or postgres://USER:PASSWORD@HOST/DATABASE"
            ))
        })?;
        let setup = match is_postgres {
            // A replica that freezes in a transaction must not keep its job's row locked.
            true => "SET idle_in_transaction_session_timeout = '10s'",
            false => "PRAGMA synchronous = FULL",
        };
        let pool = AnyPoolOptions::new()
            .max_connections(8)
            .acquire_timeout(CONNECT_TIMEOUT)
            .after_connect(move |connection, _| {
                Box::pin(async move { connection.execute(setup).await.map(drop) })
            })
            .connect_lazy_with(options);
        Ok(Self {
            pool,
            is_postgres,
            migrated: OnceCell::new(),
            health: Mutex::default(),
        })
    }

    /// Whether the database takes writes.
    pub async fn check(&self) -> Result<(), Unavailable> {
        let has_failed = is_recent(self.health().failed_at, MEMORY);
        if has_failed || self.health().loses_saves() {
            return Err(Unavailable);
        }
        if !is_recent(self.health().probed_at, MEMORY) {
            self.run(
                sqlx::query("UPDATE probe SET written_at = (SELECT ms FROM clock)")
                    .execute(&self.pool),
            )
            .await?;
            self.health().probed_at = Some(Instant::now());
        }
        Ok(())
    }

    /// Folds SQLite's log back into its one file.
    pub async fn close(&self) {
        let _ = tokio::time::timeout(CONNECT_TIMEOUT, self.pool.close()).await;
    }

    /// Every operation goes through here.
    async fn run<T>(
        &self,
        operation: impl Future<Output = sqlx::Result<T>>,
    ) -> Result<T, Unavailable> {
        let whole = async {
            self.migrated.get_or_try_init(|| self.migrate()).await?;
            operation.await
        };
        let outcome = tokio::time::timeout(TIMEOUT, whole).await;
        outcome
            .unwrap_or_else(|elapsed| Err(io::Error::from(elapsed).into()))
            .map_err(|error| {
                let mut health = self.health();
                health.failed_at = Some(Instant::now());
                if !is_recent(health.logged_at, Duration::from_secs(10)) {
                    health.logged_at = health.failed_at;
                    tracing::error!(%error, "the job database failed; jobs wait until it is back");
                }
                Unavailable
            })
    }

    /// On a connection of its own, so that a failure half way cannot leave a lock in the pool.
    async fn migrate(&self) -> sqlx::Result<()> {
        let mut connection = AnyConnection::connect_with(&self.pool.connect_options()).await?;
        if !self.is_postgres {
            connection.execute("PRAGMA journal_mode = WAL").await?;
        }
        let scripts = if self.is_postgres {
            POSTGRES_MIGRATIONS
        } else {
            SQLITE_MIGRATIONS
        };
        let migration = |(sql, version)| {
            Migration::new(
                version,
                "jobs".into(),
                MigrationType::Simple,
                SqlStr::from_static(sql),
                false,
            )
        };
        let migrator =
            Migrator::with_migrations(scripts.into_iter().zip(1..).map(migration).collect());
        migrator.run_direct(None, &mut connection, false).await?;
        connection.close().await
    }

    fn health(&self) -> std::sync::MutexGuard<'_, Health> {
        self.health.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether the database turned a statement down. A lost connection says nothing of its disk, and
/// nor does a time-out, which may be this process's own pause.
fn is_refusal(error: &sqlx::Error) -> bool {
    /// How PostgreSQL's codes begin for a broken link, a shutdown, and a transaction that took too long.
    const SESSION_ENDED: [&str; 4] = ["08", "57P", "25P03", "25P04"];
    let ends_session = |code: &str| SESSION_ENDED.iter().any(|start| code.starts_with(start));
    error
        .as_database_error()
        .is_some_and(|error| !error.code().as_deref().is_some_and(ends_session))
}

fn is_recent(moment: Option<Instant>, span: Duration) -> bool {
    moment.is_some_and(|moment| moment.elapsed() < span)
}

/// The options, and whether they are PostgreSQL's. A refusal never repeats the address, which may
/// hold a password.
fn connect_options(url: &str) -> Result<(AnyConnectOptions, bool), &'static str> {
    let (url, is_postgres) = match url.trim().split_once(':') {
        Some(("postgres" | "postgresql", _)) => (url.trim().to_owned(), true),
        Some(("sqlite", rest))
            if rest.contains(":memory:")
                || rest.contains("mode=memory")
                || rest.trim_matches('/').is_empty() =>
        {
            return Err("must name a file, or jobs would be lost");
        }
        // Without the slashes, a file's name need not be a valid host name.
        Some(("sqlite", rest)) => {
            let (path, joint) = (
                rest.strip_prefix("//").unwrap_or(rest),
                if rest.contains('?') { '&' } else { '?' },
            );
            (format!("sqlite:{path}{joint}mode=rwc"), false)
        }
        _ => return Err("names no known database"),
    };
    Ok((
        url.parse().map_err(|_| "is not a valid address")?,
        is_postgres,
    ))
}
