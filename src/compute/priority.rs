//! Which threads give way to which. The system's scheduler does the rest, at no cost to a search.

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
        // If it is refused, the work is merely less polite.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(self as i32);
    }
}
