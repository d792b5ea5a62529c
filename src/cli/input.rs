//! Where a command's requests come from.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use puzzled_core::operations::{Code, Refusal};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Nothing is read, since the flags make a whole request.
    Flags,
    Standard,
    File(PathBuf),
}

impl Input {
    pub fn named(path: &Path) -> Self {
        if path == Path::new("-") {
            Self::Standard
        } else {
            Self::File(path.to_owned())
        }
    }

    pub fn is_terminal(&self) -> bool {
        *self == Self::Standard && io::stdin().is_terminal()
    }

    /// What stands before a message about it.
    pub fn label(&self) -> String {
        match self {
            Self::File(path) => format!("{}: ", path.display()),
            Self::Flags | Self::Standard => String::new(),
        }
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>, Refusal> {
        Ok(match self {
            Self::Flags => Box::new(io::empty()),
            Self::Standard => Box::new(io::stdin()),
            Self::File(path) => {
                Box::new(File::open(path).map_err(|error| self.unreadable(&error))?)
            }
        })
    }

    /// All its bytes, unless they are more than `largest`.
    pub fn read(&self, largest: usize) -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        let mut limited = self.open()?.take(largest as u64 + 1);
        limited
            .read_to_end(&mut bytes)
            .map_err(|error| self.unreadable(&error))?;
        if bytes.len() > largest {
            return Err(Refusal::too_large("the input", largest));
        }
        Ok(bytes)
    }

    fn unreadable(&self, error: &io::Error) -> Refusal {
        let advice = match self {
            Self::File(path) if matches!(path.to_str(), Some("true" | "false")) => {
                "; a switch takes its value after =, as in --FLAG=false"
            }
            Self::File(path) if path.to_string_lossy().trim_start().starts_with('{') => {
                "; an INPUT is a file's name, so pipe JSON in"
            }
            _ if error.kind() == io::ErrorKind::NotFound => {
                "; an INPUT is a file's name, and --help lists the flag for each field"
            }
            _ => "",
        };
        let detail = format!("it cannot be read: {error}{advice}");
        Refusal::new(Code::UnreadableBody, detail)
    }
}

/// Whether bytes wait on standard input that may have been meant for this command. A file that is
/// partly read belongs to the loop that runs the command.
#[cfg(target_os = "linux")]
pub fn is_standard_input_waiting() -> bool {
    let input = io::stdin();
    let has_bytes = rustix::io::ioctl_fionread(&input).is_ok_and(|bytes| bytes > 0);
    let is_partly_read = rustix::fs::tell(&input).is_ok_and(|position| position > 0);
    has_bytes && !is_partly_read && !input.is_terminal()
}

#[cfg(not(target_os = "linux"))]
pub fn is_standard_input_waiting() -> bool {
    false
}
