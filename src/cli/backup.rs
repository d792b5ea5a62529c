//! `puzzled backup` and `puzzled restore`.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

use crate::config::DEFAULT_DATABASE;
use crate::jobs::DatabaseFile;

#[derive(Args)]
pub struct Backup {
    /// The backup, or - for standard output or input.
    file: PathBuf,
    /// The service's job database, as sqlite://FILE.
    #[arg(long, env = "PUZZLED_DATABASE", value_name = "URL")]
    #[arg(default_value = DEFAULT_DATABASE, hide_env_values = true)]
    database: String,
}

impl Backup {
    #[tokio::main(flavor = "current_thread")]
    pub async fn make(&self) -> io::Result<()> {
        let database = DatabaseFile::at(&self.database)?;
        if !self.is_piped() {
            database.back_up_to_file(&self.file).await
        } else if io::stdout().is_terminal() {
            Err(io::Error::other(
                "a terminal would garble the backup; redirect it, and give docker compose exec -T",
            ))
        } else {
            database.back_up_to_stream(io::stdout().lock()).await
        }
    }

    #[tokio::main(flavor = "current_thread")]
    pub async fn restore(&self) -> io::Result<()> {
        let database = DatabaseFile::at(&self.database)?;
        if self.is_piped() {
            return database.restore(io::stdin().lock()).await;
        }
        let file = File::open(&self.file).map_err(|error| {
            io::Error::other(format!("cannot read {}: {error}", self.file.display()))
        })?;
        database.restore(file).await
    }

    fn is_piped(&self) -> bool {
        self.file == Path::new("-")
    }
}
