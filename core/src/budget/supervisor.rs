//! How a program that runs many searches steers each of them.

use rayon::ThreadPool;

/// Decides a search's threads and pauses while it runs.
#[doc(hidden)]
pub trait Supervisor: Send + Sync {
    /// The threads that the search may use for its next batch of work.
    fn threads(&self) -> usize;

    /// Where those threads come from, if not from the current rayon pool.
    fn pool(&self) -> Option<&ThreadPool> {
        None
    }

    /// Asked at every poll, on any of the search's threads, with the positions looked at so far.
    /// It may block to pause the search. A no stops the search as its time limit would.
    fn lets_go_on(&self, _nodes: u64) -> bool {
        true
    }
}

/// Decides only the number of threads.
pub(super) struct Threads<F>(pub F);

impl<F: Fn() -> usize + Send + Sync> Supervisor for Threads<F> {
    fn threads(&self) -> usize {
        self.0()
    }
}
