//! Keeps the C library's allocator from hoarding memory.
//!
//! glibc spreads threads over eight arenas for each core, and what is freed in one arena cannot be
//! used in another. Under heavy load that more than doubles the memory that the service has admitted.

use std::env;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

const ARENAS: &str = "MALLOC_ARENA_MAX";
/// Fewer would have the threads that serve HTTP wait for a search's allocations.
const FEWEST_ARENAS: usize = 2;
const THREADS_PER_ARENA: usize = 2;

/// Starts the program afresh in the same process, with fewer arenas, since glibc reads its setting
/// only at the start. It returns if the setting is already made, or cannot be.
pub fn limit_arenas(threads: usize) -> io::Result<()> {
    if env::var_os(ARENAS).is_some() {
        return Ok(());
    }
    let arenas = (threads / THREADS_PER_ARENA).max(FEWEST_ARENAS);
    let mut arguments = env::args_os();
    Err(Command::new(env::current_exe()?)
        .arg0(arguments.next().unwrap_or_default())
        .args(arguments)
        .env(ARENAS, arenas.to_string())
        .exec())
}
