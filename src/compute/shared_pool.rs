//! The threads that quick searches borrow. They are rayon's global pool, started on first use, since
//! most processes never need them.

use std::error::Error;
use std::sync::OnceLock;

/// Starts a pool of `threads` unless there is one, and tells whether a search may use it. If the
/// system has no threads to give, a search does without.
pub fn start_shared_pool(threads: usize) -> bool {
    static IS_RUNNING: OnceLock<bool> = OnceLock::new();
    *IS_RUNNING.get_or_init(|| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        // An error without a cause says only that the pool was already there.
        pool.build_global()
            .err()
            .is_none_or(|error| error.source().is_none())
    })
}
