//! Bringing a database's tables up to date.

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, Connection, Executor, SqlStr};

use super::address::{Address, Dialect};
use super::inspection::{Contents, require_fit, sqlite_contents};

/// In order. A released one is never edited: the database holds its checksum.
const SQLITE: [&str; 1] = [include_str!("../../../migrations/sqlite/0001_jobs.sql")];
const POSTGRES: [&str; 1] = [include_str!("../../../migrations/postgres/0001_jobs.sql")];

/// Uses a connection of its own, so that a failure half way cannot leave a lock in the pool.
pub async fn migrate(address: &Address) -> sqlx::Result<()> {
    let mut connection = AnyConnection::connect_with(&address.creating()).await?;
    let warning = require_fit(address, &mut connection).await?;
    let scripts = match address.dialect {
        Dialect::Sqlite => {
            if sqlite_contents(&mut connection).await? == Contents::Nothing {
                // It lets the file shrink, and must come before the first write.
                connection
                    .execute("PRAGMA auto_vacuum = INCREMENTAL")
                    .await?;
            }
            connection.execute("PRAGMA journal_mode = WAL").await?;
            SQLITE
        }
        Dialect::Postgres => POSTGRES,
    };
    let migrations = (1..).zip(scripts).map(migration).collect();
    let migrator = Migrator::with_migrations(migrations);
    migrator.run_direct(None, &mut connection, false).await?;
    warning.inspect(|warning| tracing::warn!("{warning}"));
    connection.close().await
}

fn migration((version, script): (i64, &'static str)) -> Migration {
    let sql = SqlStr::from_static(script);
    Migration::new(version, "jobs".into(), MigrationType::Simple, sql, false)
}
