//! Reading the address of the job database.

use sqlx::any::AnyConnectOptions;

/// The kinds of database that can hold the jobs.
#[derive(Clone, Copy)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

/// A refusal never repeats the address, which may hold a password.
pub fn parse(url: &str) -> Result<(Dialect, AnyConnectOptions), &'static str> {
    let url = url.trim();
    let (dialect, url) = match url.split_once(':') {
        Some(("postgres" | "postgresql", _)) => (Dialect::Postgres, url.to_owned()),
        Some(("sqlite", location)) => (Dialect::Sqlite, sqlite_url(location)?),
        _ => return Err("names no known database"),
    };
    let options = url.parse().map_err(|_| "is not a valid address")?;
    Ok((dialect, options))
}

/// An address that creates the file if it is missing. `location` is what follows `sqlite:`.
fn sqlite_url(location: &str) -> Result<String, &'static str> {
    let is_in_memory = location.contains(":memory:") || location.contains("mode=memory");
    let is_temporary = location.trim_matches('/').is_empty();
    if is_in_memory || is_temporary {
        return Err("must name a file, or jobs would be lost");
    }
    // Without the slashes, a file's name need not be a valid host name.
    let path = location.strip_prefix("//").unwrap_or(location);
    let separator = if path.contains('?') { '&' } else { '?' };
    Ok(format!("sqlite:{path}{separator}mode=rwc"))
}
