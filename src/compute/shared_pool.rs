//! The threads that quick searches borrow. They are rayon's global pool, started on first use, since
//! most processes never need them.

use std::error::Error;
use std::sync::OnceLock;

/// Starts a pool of `threads` unless there is one, and tells how many a search may then use. If
/// the system has no threads to give, that is only the search's own.
pub fn start_shared_pool(threads: usize) -> usize {
    static IS_RUNNING: OnceLock<bool> = OnceLock::new();
    let is_running = *IS_RUNNING.get_or_init(|| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        // An error without a cause says only that the pool was already there.
        pool.build_global()
            .err()
            .is_none_or(|error| error.source().is_none())
    });
    if is_running { threads } else { 1 }
}
