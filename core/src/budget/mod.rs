//! What a search may spend: time, threads, and the patience of whoever asked.

mod demand;
mod supervisor;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;
use utoipa::ToSchema;

pub use self::demand::{Demand, Trial};
pub use self::supervisor::Supervisor;
use self::supervisor::Threads;

/// Waking a thread costs about as much as one task.
const MIN_TASKS_PER_THREAD: usize = 4;
/// Reading the clock costs more than a node does, so a search polls only this often.
const NODES_PER_POLL: usize = 512;

/// Deadline, cancellation and progress of one search. Clones share all three.
///
/// Every phase of a search polls [`Budget::is_spent`] about once a millisecond or more often.
#[derive(Clone)]
pub struct Budget {
    started: Instant,
    deadline: Option<Instant>,
    most_nodes: u64,
    most_threads: usize,
    supervisor: Arc<dyn Supervisor>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    canceled: AtomicBool,
    cut_short: AtomicBool,
    nodes: AtomicU64,
}

/// Counts a search's nodes, and polls its budget after every few hundred.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    unreported: usize,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            unreported: 0,
        }
    }

    #[inline(always)]
    pub fn tick(&mut self, nodes: usize) -> Result<(), Spent> {
        self.unreported += nodes;
        if self.unreported < NODES_PER_POLL {
            return Ok(());
        }
        self.budget.advance(std::mem::take(&mut self.unreported));
        self.budget.poll()
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.advance(self.unreported);
    }
}

/// The budget ran out before the work was done.
#[derive(Debug)]
pub struct Spent;

/// What a search cost. The only part of an answer that may differ between runs.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Stats {
    /// Milliseconds from the request's arrival to its answer.
    #[schema(example = 4.2)]
    pub elapsed_ms: f64,
    /// Positions looked at.
    #[schema(example = 81234)]
    pub nodes: u64,
    /// Whether the time limit ended the search, so that the answer is the best so far.
    #[schema(example = false)]
    pub timed_out: bool,
}

impl Budget {
    /// One thread, for as long as it takes.
    pub fn unlimited() -> Self {
        Self {
            started: Instant::now(),
            deadline: None,
            most_nodes: u64::MAX,
            most_threads: usize::MAX,
            supervisor: Arc::new(Threads(|| 1)),
            shared: Arc::default(),
        }
    }

    /// One thread, until `limit` after `started`.
    pub fn new(started: Instant, limit: Duration) -> Self {
        Self {
            started,
            deadline: started.checked_add(limit),
            ..Self::unlimited()
        }
    }

    /// One thread, for `limit` from now.
    pub fn within(limit: Duration) -> Self {
        Self::new(Instant::now(), limit)
    }

    /// Lets the search use up to `threads()` threads of the current rayon pool. The function is
    /// asked again for each batch of work, so a share can shrink and grow while the search runs.
    #[must_use]
    pub fn with_threads(self, threads: impl Fn() -> usize + Send + Sync + 'static) -> Self {
        self.under(Arc::new(Threads(threads)))
    }

    /// This budget with its threads and its pauses decided by `supervisor`.
    #[doc(hidden)]
    pub fn under(self, supervisor: Arc<dyn Supervisor>) -> Self {
        Self { supervisor, ..self }
    }

    /// A clone that uses no other thread. Its supervisor stays, and can still pause it.
    pub(crate) fn on_own_thread(&self) -> Self {
        Self {
            most_threads: 1,
            ..self.clone()
        }
    }

    /// This budget with at least `grace` left, for work without which there is no answer at all.
    pub(crate) fn with_grace(&self, grace: Duration) -> Self {
        Self {
            deadline: self
                .deadline
                .map(|deadline| deadline.max(Instant::now() + grace)),
            ..self.clone()
        }
    }

    /// A clone whose deadline is after the first of so many equal `parts` of the time that is left.
    pub(crate) fn first_part(&self, parts: u32) -> Self {
        let now = Instant::now();
        let sooner = |deadline: Instant| now + deadline.saturating_duration_since(now) / parts;
        Self {
            deadline: self.deadline.map(sooner),
            ..self.clone()
        }
    }

    /// A separate budget with the same deadline, for a search that starts over.
    #[doc(hidden)]
    pub fn anew(&self) -> Self {
        Self {
            shared: Arc::default(),
            ..self.clone()
        }
    }

    /// [`Budget::anew`], and also spent after `nodes` positions.
    #[doc(hidden)]
    pub fn for_glance(&self, nodes: usize) -> Self {
        Self {
            most_nodes: nodes as u64,
            ..self.anew()
        }
    }

    #[doc(hidden)]
    pub fn is_out_of_nodes(&self) -> bool {
        self.shared.nodes.load(Relaxed) >= self.most_nodes
    }

    /// When time runs out, if ever.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// Asks the search to stop.
    pub fn cancel(&self) {
        self.shared.canceled.store(true, Relaxed);
    }

    /// Whether the search must stop. Ask only when there is work left: a yes marks the answer as
    /// timed out.
    pub fn is_spent(&self) -> bool {
        let spent = self.shared.canceled.load(Relaxed)
            || self.is_out_of_nodes()
            || self.deadline.is_some_and(|end| Instant::now() >= end)
            || !self.supervisor.lets_go_on(self.shared.nodes.load(Relaxed));
        if spent {
            self.shared.cut_short.store(true, Relaxed);
        }
        spent
    }

    /// [`Budget::is_spent`] for use with `?`.
    pub(crate) fn poll(&self) -> Result<(), Spent> {
        if self.is_spent() { Err(Spent) } else { Ok(()) }
    }

    /// Records progress: `nodes` more positions were looked at.
    pub fn advance(&self, nodes: usize) {
        self.shared.nodes.fetch_add(nodes as u64, Relaxed);
    }

    /// The progress so far. Any clone may ask while the search runs.
    pub fn stats(&self) -> Stats {
        Stats {
            elapsed_ms: self.started.elapsed().as_micros() as f64 / 1000.0,
            nodes: self.shared.nodes.load(Relaxed),
            timed_out: self.shared.cut_short.load(Relaxed),
        }
    }

    /// The threads that so many tasks are worth, of those that the search may use now.
    pub(crate) fn threads_for(&self, tasks: usize) -> usize {
        match (tasks / MIN_TASKS_PER_THREAD).min(self.most_threads) {
            // Asking the supervisor may start its threads.
            0 | 1 => 1,
            worth => self.supervisor.threads().clamp(1, worth),
        }
    }

    /// Runs `work`, whose parallel iterators then use the search's own threads.
    pub(crate) fn on_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.supervisor.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Does every task on the budget's threads, in no fixed order. Each thread works with one
    /// element of `scratch`, which grows to the number of threads.
    #[doc(hidden)]
    pub fn share_out<Task: Send, Scratch: Default + Send>(
        &self,
        tasks: impl ExactSizeIterator<Item = Task> + Send,
        scratch: &mut Vec<Scratch>,
        work: impl Fn(&mut Scratch, Task) + Sync,
    ) -> Result<(), Spent> {
        let threads = self.threads_for(tasks.len());
        if scratch.len() < threads {
            scratch.resize_with(threads, Scratch::default);
        }
        let tasks = Mutex::new(tasks);
        let skipped = AtomicBool::new(false);
        let next_task = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = |scratch: &mut Scratch| {
            while let Some(task) = next_task() {
                if self.is_spent() {
                    return skipped.store(true, Relaxed);
                }
                work(scratch, task);
            }
        };
        let (own, others) = scratch[..threads]
            .split_first_mut()
            .expect("there is at least one thread");
        if others.is_empty() {
            drain(own);
        } else if let Some(pool) = self.supervisor.pool() {
            pool.in_place_scope(|scope| drain_together(scope, own, others, &drain));
        } else {
            rayon::in_place_scope(|scope| drain_together(scope, own, others, &drain));
        }
        if skipped.into_inner() {
            Err(Spent)
        } else {
            Ok(())
        }
    }
}

/// Calls `drain` on this thread, and on one more thread for each of `others`.
fn drain_together<'scope, Scratch: Send>(
    scope: &rayon::Scope<'scope>,
    own: &mut Scratch,
    others: &'scope mut [Scratch],
    drain: &'scope (impl Fn(&mut Scratch) + Sync),
) {
    for scratch in others {
        scope.spawn(|_| drain(scratch));
    }
    drain(own);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancel_reaches_every_clone_and_marks_the_answer() {
        let budget = Budget::unlimited();
        assert!(!budget.is_spent());
        budget.clone().cancel();
        assert!(!budget.stats().timed_out, "nothing was cut short yet");
        assert!(budget.is_spent());
        assert!(budget.stats().timed_out);
    }

    #[test]
    fn the_deadline_counts_from_the_given_start() {
        let arrival = Instant::now() - Duration::from_secs(2);
        assert!(Budget::new(arrival, Duration::from_secs(1)).is_spent());
        assert!(!Budget::new(arrival, Duration::from_secs(3600)).is_spent());
    }

    #[test]
    fn grace_lets_work_finish_after_the_deadline() {
        let budget = Budget::new(Instant::now(), Duration::ZERO);
        assert!(budget.is_spent());
        let extended = budget.with_grace(Duration::from_secs(3600));
        assert!(extended.share_out(0..9, &mut vec![()], |(), _| {}).is_ok());
    }

    #[test]
    fn shared_work_is_done_exactly_once() {
        let mut sums: Vec<u64> = Vec::new();
        let budget = Budget::unlimited().with_threads(|| 3);
        budget
            .share_out(0..1000u32, &mut sums, |sum, task| *sum += u64::from(task))
            .unwrap();
        assert_eq!((sums.len(), sums.iter().sum()), (3, 499_500));
    }

    #[test]
    fn shared_work_stops_at_a_cancel() {
        let budget = Budget::unlimited();
        let mut done = Vec::<u32>::new();
        let outcome = budget.share_out(0..1000u32, &mut done, |done, task| {
            *done += 1;
            if task == 9 {
                budget.cancel();
            }
        });
        assert!(outcome.is_err());
        assert_eq!(done, [10]);
    }
}
