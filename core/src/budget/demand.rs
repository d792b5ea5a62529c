//! What a search asks of the machine before it starts.

/// What a search may take of the machine, known before it starts.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
#[non_exhaustive]
pub struct Demand {
    /// The most that it can need, in bytes.
    pub memory: usize,
    /// Whether it is sure to run long. Any other search may still turn out to.
    pub is_long: bool,
    pub uses_threads: bool,
    /// Whether setting the search up takes only microseconds, and often all of it does.
    pub at_a_glance: bool,
    pub trial: Option<Trial>,
}

/// The beginning of a search whose memory grows with its work. Most such searches end within it.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Trial {
    pub nodes: usize,
    /// The most that it needs for so many nodes.
    pub memory: usize,
}

impl Demand {
    pub const fn quick(memory: usize) -> Self {
        Self {
            memory,
            is_long: false,
            uses_threads: false,
            at_a_glance: false,
            trial: None,
        }
    }

    pub const fn long(memory: usize) -> Self {
        Self {
            is_long: true,
            ..Self::quick(memory)
        }
    }

    pub const fn on_threads(self) -> Self {
        Self {
            uses_threads: true,
            ..self
        }
    }

    pub const fn after_trial(self, nodes: usize, memory: usize) -> Self {
        Self {
            trial: Some(Trial { nodes, memory }),
            ..self
        }
    }

    pub const fn at_a_glance(self, at_a_glance: bool) -> Self {
        Self {
            at_a_glance,
            ..self
        }
    }

    /// This demand with `bytes` more from start to end.
    pub fn beside(mut self, bytes: usize) -> Self {
        self.memory += bytes;
        if let Some(trial) = &mut self.trial {
            trial.memory += bytes;
        }
        self
    }

    /// The memory that it needs at first.
    pub fn first_memory(&self) -> usize {
        self.trial.map_or(self.memory, |trial| trial.memory)
    }
}
