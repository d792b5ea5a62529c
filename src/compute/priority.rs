//! Which threads give way to which. The system's scheduler does the rest, at no cost to a search.

use std::cell::Cell;

thread_local! {
    static IS_LOWERED: Cell<bool> = const { Cell::new(false) };
}

/// Below that of quick searches, and of the threads that serve HTTP.
#[derive(Clone, Copy)]
pub enum Priority {
    /// Someone waits for it, but for seconds.
    LongSearch = 8,
    Job = 12,
}

impl Priority {
    /// For this thread and any that it starts, for good. Only Linux has priorities for threads.
    pub fn apply(self) {
        if IS_LOWERED.replace(true) {
            return;
        }
        // If it is refused, the work is merely less polite.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(self as i32);
    }

    /// Whether a priority was applied to this very thread.
    pub fn is_lowered() -> bool {
        IS_LOWERED.get()
    }
}
