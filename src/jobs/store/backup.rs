//! Copying a SQLite job database, and putting a copy in its place.
//!
//! Each copy is written beside its destination and then renamed, so a failure damages nothing.

use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};

use sqlx::any::AnyConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, ConnectOptions, Connection, Executor, query, query_scalar};
use tempfile::NamedTempFile;

use super::address::Address;
use super::disk::{companion, folder_of};
use super::inspection::{Contents, has_code, sqlite_contents, visit};

/// What SQLite adds to a database's name for the files that belong to it.
const COMPANIONS: [&str; 3] = ["-wal", "-shm", "-journal"];
const SQLITE_BUSY: &str = "5";
const SQLITE_CORRUPT: &str = "11";

/// A job database in a SQLite file.
pub struct DatabaseFile {
    path: PathBuf,
    options: AnyConnectOptions,
}

impl DatabaseFile {
    pub fn at(url: &str) -> io::Result<Self> {
        let Address { file, options, .. } = Address::parse(url)?;
        let advice =
            "--database names PostgreSQL; back that up with pg_dump, and restore it with psql";
        let path = file.ok_or_else(|| io::Error::other(advice))?;
        Ok(Self { path, options })
    }

    /// It works while a service has the database open.
    pub async fn back_up_to_file(&self, target: &Path) -> io::Result<()> {
        let target = target.canonicalize().or_else(|_| path::absolute(target))?;
        if target == self.path || self.companions().contains(&target) {
            return Err(complaint(&target, "belongs to the database itself"));
        } else if target.exists() && !target.is_file() {
            return Err(complaint(&target, "is not a plain file"));
        }
        let copy = self.copy_into(folder_of(&target)).await?;
        put_in_place(copy, &target)
    }

    /// It writes nothing until the copy is whole.
    pub async fn back_up_to_stream(&self, mut output: impl Write) -> io::Result<()> {
        // The database's own disk comes first, since the temporary folder may be in memory.
        let beside = folder_of(&self.path);
        let has_room = fs::metadata(&self.path)
            .is_ok_and(|file| fs4::available_space(beside).is_ok_and(|room| room / 2 > file.len()));
        let folder = if has_room {
            beside.to_owned()
        } else {
            env::temp_dir()
        };
        // Without a name, the copy cannot be left behind if the reader hangs up.
        let mut copy = self.copy_into(&folder).await?.into_file();
        io::copy(&mut copy, &mut output)?;
        output.flush()
    }

    /// Replaces the database, unless the backup is unsound or a service has the database open.
    pub async fn restore(&self, mut backup: impl Read) -> io::Result<()> {
        let mut copy = scratch_file(folder_of(&self.path))?;
        io::copy(&mut backup, &mut copy)?;
        if !is_sound(copy.path()).await.unwrap_or(false) {
            return Err(io::Error::other(
                "the backup is not a whole job database, so nothing was changed",
            ));
        }
        if self.path.exists() {
            self.require_replaceable().await?;
        }
        for stale in self.companions().iter().filter(|file| file.exists()) {
            fs::remove_file(stale)?;
        }
        put_in_place(copy, &self.path)
    }

    async fn copy_into(&self, folder: &Path) -> io::Result<NamedTempFile> {
        if !self.path.exists() {
            return Err(complaint(
                &self.path,
                "is missing; name the database with --database",
            ));
        }
        let copy = scratch_file(folder)?;
        let write = async |connection: &mut AnyConnection| {
            let holds_jobs = sqlite_contents(connection).await? == Contents::Jobs;
            if holds_jobs {
                let vacuum = query("VACUUM INTO $1").bind(copy.path().to_string_lossy().as_ref());
                vacuum.execute(connection).await?;
            }
            Ok(holds_jobs)
        };
        match visit(&self.options, write).await {
            Ok(true) => Ok(copy),
            Ok(false) => Err(complaint(&self.path, "is not a job database of puzzled")),
            Err(error) => Err(complaint(&self.path, &format!("was not copied: {error}"))),
        }
    }

    /// A damaged job database may be replaced, but not another program's file.
    async fn require_replaceable(&self) -> io::Result<()> {
        let claim = async |connection: &mut AnyConnection| {
            let is_ours = sqlite_contents(connection).await? != Contents::Foreign;
            if is_ours {
                // SQLite leaves its log mode only while nobody else has the file open.
                connection.execute("PRAGMA journal_mode = DELETE").await?;
            }
            Ok(is_ours)
        };
        let why = match visit(&self.options, claim).await {
            Ok(true) => return Ok(()),
            Err(error) if has_code(&error, SQLITE_CORRUPT) => return Ok(()),
            Ok(false) => "is not a job database of puzzled; move it away first".to_owned(),
            Err(error) if has_code(&error, SQLITE_BUSY) => {
                "is in use; stop the service first".to_owned()
            }
            Err(error) => format!("cannot be opened: {error}"),
        };
        Err(complaint(&self.path, &why))
    }

    fn companions(&self) -> [PathBuf; 3] {
        COMPANIONS.map(|suffix| companion(&self.path, suffix))
    }
}

async fn is_sound(file: &Path) -> sqlx::Result<bool> {
    let url = SqliteConnectOptions::new().filename(file).immutable(true);
    let mut connection = AnyConnection::connect(url.to_url_lossy().as_str()).await?;
    let holds_jobs = sqlite_contents(&mut connection).await? == Contents::Jobs;
    let check = query_scalar("PRAGMA integrity_check(1)");
    let verdict: String = check.fetch_one(&mut connection).await?;
    let page_bytes: i64 = query_scalar("SELECT page_size FROM pragma_page_size")
        .fetch_one(&mut connection)
        .await?;
    connection.close().await?;
    // SQLite would fill a last page that was cut short with zeros.
    let has_whole_pages = fs::metadata(file)?.len().is_multiple_of(page_bytes as u64);
    Ok(holds_jobs && has_whole_pages && verdict == "ok")
}

/// It is removed when dropped.
fn scratch_file(folder: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::with_prefix_in(".puzzled-", folder)
        .map_err(|error| complaint(folder, &format!("cannot be written to: {}", error.kind())))
}

fn put_in_place(copy: NamedTempFile, target: &Path) -> io::Result<()> {
    copy.as_file().sync_all()?;
    copy.persist(target)?;
    // The new name must outlast a power cut too. Not every system can do this for a folder.
    let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn complaint(file: &Path, why: &str) -> io::Error {
    io::Error::other(format!("{} {why}", file.display()))
}
