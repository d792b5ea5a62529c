//! Reading the address of the job database.

use std::io;
use std::path::{self, Path, PathBuf};

use sqlx::any::AnyConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;

use super::tls;

/// The kinds of database that can hold the jobs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

pub struct Address {
    pub dialect: Dialect,
    /// They do not create a missing file.
    pub options: AnyConnectOptions,
    /// SQLite's, as an absolute path.
    pub file: Option<PathBuf>,
}

impl Address {
    /// A refusal never repeats the address, which may hold a password.
    pub fn parse(url: &str) -> io::Result<Self> {
        sqlx::any::install_default_drivers();
        let url = url.trim();
        match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => Self::postgres(url),
            Some(("sqlite", location)) => Self::sqlite(location),
            _ => Err(refusal("names no known database")),
        }
    }

    /// Options that create the file if it is missing.
    pub fn creating(&self) -> AnyConnectOptions {
        let mut options = self.options.clone();
        if self.dialect == Dialect::Sqlite {
            let mut query = options.database_url.query_pairs_mut();
            query.append_pair("mode", "rwc");
        }
        options
    }

    fn postgres(url: &str) -> io::Result<Self> {
        let options = url.parse().map_err(invalid)?;
        tls::check(&options)?;
        Ok(Self {
            dialect: Dialect::Postgres,
            options,
            file: None,
        })
    }

    /// `location` is what follows `sqlite:`.
    fn sqlite(location: &str) -> io::Result<Self> {
        let is_in_memory = location.contains(":memory:") || location.contains("mode=memory");
        let is_temporary = location.trim_matches('/').is_empty();
        if is_in_memory || is_temporary {
            return Err(refusal("must name a file, or jobs would be lost"));
        }
        // Without the slashes, a file's name need not be a valid host name.
        let path = location.strip_prefix("//").unwrap_or(location);
        let options: AnyConnectOptions = format!("sqlite:{path}").parse().map_err(invalid)?;
        let parsed = SqliteConnectOptions::try_from(&options).map_err(invalid)?;
        let name = parsed.get_filename().to_string_lossy();
        // SQLite takes a name that begins so for a URI.
        let file = Path::new(name.strip_prefix("file:").unwrap_or(&name));
        let file = file.canonicalize().or_else(|_| path::absolute(file));
        Ok(Self {
            dialect: Dialect::Sqlite,
            options,
            file: Some(file.map_err(invalid)?),
        })
    }
}

fn invalid<Cause>(_: Cause) -> io::Error {
    refusal("is not a valid address")
}

fn refusal(why: &str) -> io::Error {
    io::Error::other(format!(
        "--database {why}; give sqlite://FILE or postgres://USER:PASSWORD@HOST/DATABASE"
    ))
}
