//! SQLite's file, and the room around it.
//!
//! Even a deletion has to write to the log. So results are refused before they fill the disk, and
//! a reserve file holds room in case another program fills it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use fs4::FileExt;

const RESERVE_BYTES: u64 = 8 << 20;
/// For the log and its checkpoints, beside the reserve.
const WORKING_BYTES: u64 = 2 << 20;
/// On a tiny disk, neither of the two takes more than one part in so many.
const PARTS_OF_DISK: u64 = 8;
/// What is stored is written to the log first, and to the file later.
const COPIES: u64 = 2;

pub struct Disk {
    file: PathBuf,
    reserve: PathBuf,
    /// What tells the file that was opened from another of its name.
    opened: OnceLock<u64>,
}

impl Disk {
    pub fn new(file: PathBuf) -> Self {
        Self {
            reserve: companion(&file, "-reserve"),
            file,
            opened: OnceLock::new(),
        }
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.file)
    }

    /// Fails unless the file is the one that was there at the first call. SQLite would go on
    /// writing to a removed file, and those jobs would be lost.
    pub fn check_file(&self) -> io::Result<()> {
        match identity(&self.file) {
            Ok(found) if found == *self.opened.get_or_init(|| found) => Ok(()),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Err(io::Error::other(format!(
                "{} was removed or replaced; put it back, or restart the service",
                self.file.display()
            ))),
        }
    }

    /// Whether `bytes` can be stored with the reserve in place. It puts the reserve back if it can.
    pub fn has_room(&self, bytes: u64) -> bool {
        // Where the room cannot be measured, the write itself will tell.
        let Ok(space) = fs4::statvfs(self.folder()) else {
            return true;
        };
        let part = space.total_space() / PARTS_OF_DISK;
        let needed = COPIES * bytes + WORKING_BYTES.min(part);
        let reserve = RESERVE_BYTES.min(part);
        let held = fs::metadata(&self.reserve).map_or(0, |file| file.len());
        let lacking = reserve.saturating_sub(held);
        let has_room = space.available_space() >= needed + lacking;
        if has_room && lacking > 0 {
            self.make_reserve(reserve);
        }
        has_room || part == 0
    }

    /// Gives the reserve's room to the database.
    pub fn release_reserve(&self) {
        // It fails only if there is no reserve to give.
        let _ = fs::remove_file(&self.reserve);
    }

    fn make_reserve(&self, bytes: u64) {
        let made = File::create(&self.reserve).and_then(|file| file.allocate(bytes));
        if let Err(error) = made {
            tracing::debug!(%error, "cannot set room aside on the disk");
            self.release_reserve();
        }
    }
}

/// The file whose name is that of `file` and then `suffix`, as SQLite names its log.
pub fn companion(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// `file` is an absolute path.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// It does not open the file, since closing it again would drop SQLite's locks.
#[cfg(unix)]
fn identity(file: &Path) -> io::Result<u64> {
    use std::os::unix::fs::MetadataExt;
    Ok(fs::metadata(file)?.ino())
}

/// Elsewhere an open file cannot be replaced.
#[cfg(not(unix))]
fn identity(file: &Path) -> io::Result<u64> {
    fs::metadata(file).map(|_| 0)
}
