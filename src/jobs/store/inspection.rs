//! Telling whether a database is fit for jobs, before anything is written to it.

use std::io;

use sqlx::any::AnyConnectOptions;
use sqlx::{AnyConnection, Connection, query_as, query_scalar};
use tokio::time::timeout;

use super::address::{Address, Dialect};
use super::pool::CONNECT_TIMEOUT;
use super::tls;

/// sqlx makes this table first, so a new database may have it alone.
const MIGRATIONS_TABLE: &str = "_sqlx_migrations";
const OUR_TABLES: [&str; 4] = [MIGRATIONS_TABLE, "jobs", "job_items", "probe"];
const SQLITE_NOT_A_DATABASE: &str = "26";

/// What a database holds.
#[derive(PartialEq, Eq)]
pub enum Contents {
    Nothing,
    Jobs,
    /// Another program's data.
    Foreign,
}

/// Fails if the database can never be used. One that is away passes, since it may come later.
pub async fn inspect(url: &str) -> io::Result<()> {
    let address = Address::parse(url)?;
    if address.dialect == Dialect::Postgres && tls::ignores_root(&address.options) {
        tracing::warn!("sslrootcert is ignored and nothing is verified; use sslmode=verify-full");
    }
    let look = visit(&address.options, async |connection| {
        require_fit(&address, connection).await
    });
    match timeout(CONNECT_TIMEOUT, look).await {
        Ok(Err(sqlx::Error::InvalidArgument(reason))) => Err(io::Error::other(reason)),
        _ => Ok(()),
    }
}

/// Closes its connection also after a failure, so that SQLite clears its companion files away.
pub async fn visit<T>(
    options: &AnyConnectOptions,
    work: impl AsyncFnOnce(&mut AnyConnection) -> sqlx::Result<T>,
) -> sqlx::Result<T> {
    let mut connection = AnyConnection::connect_with(options).await?;
    let outcome = work(&mut connection).await;
    connection.close().await?;
    outcome
}

/// Fails with `InvalidArgument` if the database is unfit. It may pass with a warning.
pub async fn require_fit(
    address: &Address,
    connection: &mut AnyConnection,
) -> sqlx::Result<Option<String>> {
    let Some(file) = &address.file else {
        return require_utf8(connection).await;
    };
    if sqlite_contents(connection).await? == Contents::Foreign {
        return Err(sqlx::Error::InvalidArgument(format!(
            "{} is not a job database of puzzled, and was left as it is; name another file with \
             --database",
            file.display()
        )));
    }
    Ok(None)
}

pub async fn sqlite_contents(connection: &mut AnyConnection) -> sqlx::Result<Contents> {
    let sql = "SELECT name FROM sqlite_schema WHERE name NOT GLOB 'sqlite_*'";
    let names: Vec<String> = match query_scalar(sql).fetch_all(connection).await {
        Err(error) if has_code(&error, SQLITE_NOT_A_DATABASE) => return Ok(Contents::Foreign),
        names => names?,
    };
    let has = |table: &&str| names.iter().any(|name| name == table);
    Ok(if names.iter().all(|name| name == MIGRATIONS_TABLE) {
        Contents::Nothing
    } else if OUR_TABLES.iter().all(has) {
        Contents::Jobs
    } else {
        Contents::Foreign
    })
}

pub fn has_code(error: &sqlx::Error, code: &str) -> bool {
    let found = error.as_database_error().and_then(|error| error.code());
    found.is_some_and(|found| found == code)
}

/// A database that already holds jobs is only warned of, so that they stay within reach.
async fn require_utf8(connection: &mut AnyConnection) -> sqlx::Result<Option<String>> {
    let sql = "SELECT current_setting('server_encoding'), to_regclass('job_items') IS NOT NULL";
    let (encoding, has_jobs): (String, bool) = query_as(sql).fetch_one(connection).await?;
    let fault = format!("the job database's encoding is {encoding}, not UTF8");
    let mend = "make one with CREATE DATABASE … ENCODING 'UTF8' TEMPLATE template0";
    match encoding.as_str() {
        "UTF8" => Ok(None),
        "SQL_ASCII" => Ok(Some(format!("{fault}; it stores any text, but unchecked"))),
        _ if has_jobs => Ok(Some(format!(
            "{fault}, so some jobs cannot be stored; {mend}"
        ))),
        _ => Err(sqlx::Error::InvalidArgument(format!("{fault}; {mend}"))),
    }
}
