//! The bridge from async handlers to searches: admission, `spawn_blocking`, then rayon.
//!
//! Quick and long searches wait in separate lanes, so a quick one never queues behind a long one.
//! A quick search stays on its blocking thread, and borrows others only while no search wants them.
//! A long one gets a rayon pool of its own, at a lower priority, since searches in a shared pool
//! would steal each other's work and delay each other. It uses as many of that pool's threads as
//! are its share at the moment.
//!
//! An exact search cannot tell beforehand which kind it is. It gets a trial in the quick lane, and
//! if that is not enough it starts over in the long one. One that mostly takes microseconds gets
//! a glance on the handler's own thread before that.

mod admission;
mod priority;
mod shared_pool;

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;

use self::admission::Lane;
pub use self::admission::{Failure, Permit};
pub use self::priority::Priority;
pub use self::shared_pool::start_shared_pool;
use puzzled_core::budget::{Budget, Demand, Trial};

/// The longest wait for a turn. Beyond it, a refusal serves the client better.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// A result is in memory as stored items and as text, which may be longer.
const RESULT_COPIES: u32 = 3;

/// An upload is in memory as it arrived and in one piece.
const UPLOAD_COPIES: usize = 2;

/// Some tens of microseconds, which is what handing work to another thread costs.
const GLANCE_NODES: usize = 512;

/// The most batches in hand. They take turns on the threads, a request at a time.
const MOST_BATCHES: usize = 32;
/// The most results or uploads in hand. Memory is their real bound.
const MOST_TRANSFERS: usize = 256;
/// For each thread, the searches that may wait.
const QUICK_QUEUE: usize = 64;
const LONG_QUEUE: usize = 4;
/// Room for small results beside one of the largest.
const SPARE_RESULT_MB: u32 = 16;

pub struct Compute {
    threads: usize,
    quick: Arc<Lane>,
    long: Arc<Lane>,
    results: Lane,
    uploads: Lane,
    batches: Arc<Lane>,
    /// One for each thread. A request in a batch holds one while it runs.
    batch_turns: Semaphore,
}

impl Compute {
    pub fn new(threads: usize, memory_mb: u32, result_mb: u32) -> Self {
        let quarter_mb = memory_mb / 4;
        let results_mb = RESULT_COPIES * result_mb + SPARE_RESULT_MB;
        let long = Lane::new(threads.max(2), LONG_QUEUE * threads, memory_mb - quarter_mb);
        Self {
            threads,
            // Twice as many slots as threads, so that one hard board does not hold up the rest.
            quick: Arc::new(Lane::new(2 * threads, QUICK_QUEUE * threads, quarter_mb)),
            long: Arc::new(long),
            results: Lane::new(MOST_TRANSFERS, 4 * MOST_TRANSFERS, results_mb),
            uploads: Lane::new(MOST_TRANSFERS, MOST_TRANSFERS, quarter_mb),
            batches: Arc::new(Lane::new(MOST_BATCHES, MOST_BATCHES, quarter_mb)),
            batch_turns: Semaphore::new(threads),
        }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Each lane's name, and the searches or batches that run and wait in it.
    pub fn occupancy(&self) -> [(&'static str, usize, usize); 3] {
        let lanes = [
            ("quick", &*self.quick),
            ("long", &*self.long),
            ("batch", &*self.batches),
        ];
        lanes.map(|(name, lane)| (name, lane.running(), lane.waiting()))
    }

    /// Waits for room to hold a batch of `bytes` until it is answered.
    pub async fn admit_batch(&self, bytes: usize) -> Result<Permit, Failure> {
        let held = UPLOAD_COPIES * bytes;
        self.batches.admit(held, LONGEST_WAIT).await
    }

    /// Waits, however long, until one request of a batch may run on the caller's thread. Its
    /// memory comes from the long lane. Both are freed when the result is dropped.
    pub async fn admit_from_batch(&self, memory: usize) -> Result<impl Sized, Failure> {
        let turn = self.batch_turns.acquire().await;
        let turn = turn.map_err(|_| Failure::Overloaded)?;
        Ok((turn, self.long.reserve(memory).await?))
    }

    /// Waits for room to write a job's result of `bytes`. One that was made under a higher limit
    /// goes alone.
    pub async fn admit_result(&self, bytes: usize) -> Result<Permit, Failure> {
        let held = (RESULT_COPIES as usize * bytes).min(self.results.capacity());
        self.results.admit(held, LONGEST_WAIT).await
    }

    /// Waits for room to receive a file of `bytes`.
    pub async fn admit_upload(&self, bytes: usize) -> Result<Permit, Failure> {
        self.uploads
            .admit(UPLOAD_COPIES * bytes, LONGEST_WAIT)
            .await
    }

    /// Runs `work` once there is room for `demand`. Dropping the future cancels the budget.
    /// It also gives the time spent waiting for a thread.
    pub async fn run<T: Send + 'static>(
        &self,
        demand: Demand,
        budget: Budget,
        work: impl Fn(&Budget) -> T + Send + Sync + 'static,
    ) -> Result<(T, Duration), Failure> {
        let Some(Trial {
            nodes,
            memory,
            at_a_glance,
            ..
        }) = demand.trial
        else {
            return self.run_once(demand, budget, work).await;
        };
        if at_a_glance {
            let glance = budget.for_trial(GLANCE_NODES);
            let outcome = work(&glance);
            if !glance.is_out_of_nodes() {
                return Ok((outcome, Duration::ZERO));
            }
        }
        let work = Arc::new(work);
        let attempt = |demand, budget: &Budget| {
            let work = Arc::clone(&work);
            self.run_once(demand, budget.clone(), move |budget| work(budget))
        };
        let trial = budget.for_trial(nodes);
        let (first, waited) = attempt(Demand::quick(memory), &trial).await?;
        if !trial.is_out_of_nodes() {
            return Ok((first, waited));
        }
        let (second, waited_again) = attempt(demand, &budget).await?;
        // The deadline may stop the second attempt before it has caught up with the first.
        let stats = budget.stats();
        let is_behind = stats.timed_out && stats.nodes < trial.stats().nodes;
        let outcome = if is_behind { first } else { second };
        Ok((outcome, waited + waited_again))
    }

    /// For a quick search. A long search or a batch leaves no thread idle. A job does not count,
    /// since it has the lowest priority and gives way.
    fn own_and_idle_threads(&self) -> impl Fn() -> usize + use<> {
        let threads = self.threads;
        let [quick, long, batches] = [&self.quick, &self.long, &self.batches].map(Arc::clone);
        move || {
            let share = threads / quick.running().max(1);
            let has_idle = share > 1 && long.running() + batches.running() == 0;
            if has_idle && start_shared_pool(threads) {
                share
            } else {
                1
            }
        }
    }

    async fn run_once<T: Send + 'static>(
        &self,
        demand: Demand,
        mut budget: Budget,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<(T, Duration), Failure> {
        let asked = Instant::now();
        let work = move |budget: &Budget| {
            let waited = asked.elapsed();
            (work(budget), waited)
        };
        // At least half of the time that is left goes to the search itself.
        let half_left = budget
            .deadline()
            .map(|deadline| deadline.saturating_duration_since(Instant::now()) / 2);
        let lane = if demand.is_long {
            &self.long
        } else {
            &self.quick
        };
        let patience = half_left.unwrap_or(Duration::MAX).min(LONGEST_WAIT);
        let permit = lane.admit(demand.memory, patience).await?;

        let threads = if demand.uses_threads { self.threads } else { 1 };
        if threads > 1 && demand.is_long {
            let long = Arc::clone(&self.long);
            budget = budget.with_threads(move || threads.div_ceil(long.running().max(1)));
        } else if threads > 1 {
            budget = budget.with_threads(self.own_and_idle_threads());
        }
        let _cancel_on_hang_up = CancelOnDrop(budget.clone());
        let task = tokio::task::spawn_blocking(move || {
            // The permit goes with the work, which outlives a client that hangs up.
            let _permit = permit;
            if !demand.is_long {
                return Ok(work(&budget));
            }
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .start_handler(|_| Priority::LongSearch.apply())
                .build();
            pool.map(|pool| pool.install(|| work(&budget)))
                .map_err(|error| Failure::Crashed(error.to_string()))
        });
        task.await?
    }
}

pub struct CancelOnDrop(pub Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    const QUICK: Demand = Demand::quick(0);
    const LONG: Demand = Demand::long(0).on_threads();

    #[tokio::test]
    async fn a_panic_on_any_thread_fails_only_its_own_work() {
        let compute = Compute::new(2, 256, 1);
        for demand in [QUICK, LONG].repeat(5) {
            let work = |budget: &Budget| {
                budget.share_out(0..100, &mut Vec::<()>::new(), |(), task| {
                    assert_ne!(task, 50)
                })
            };
            assert!(matches!(
                compute.run(demand, Budget::unlimited(), work).await,
                Err(Failure::Crashed(_))
            ));
            assert_eq!(
                compute
                    .run(demand, Budget::unlimited(), |_| 7)
                    .await
                    .unwrap()
                    .0,
                7
            );
        }
    }

    #[tokio::test]
    async fn a_quick_search_borrows_only_idle_threads() {
        let compute = Compute::new(4, 256, 1);
        let threads = async || {
            let work = |budget: &Budget| {
                let mut scratch = Vec::<()>::new();
                budget.share_out(0..100, &mut scratch, |(), _| {}).unwrap();
                scratch.len()
            };
            let run = compute.run(QUICK.on_threads(), Budget::unlimited(), work);
            run.await.unwrap().0
        };
        assert_eq!(threads().await, 4);
        let _other = compute.quick.admit(0, LONGEST_WAIT).await.unwrap();
        assert_eq!(threads().await, 2);
        let long = compute.long.admit(0, LONGEST_WAIT).await.unwrap();
        assert_eq!(threads().await, 1);
        drop(long);
        let _batch = compute.admit_batch(0).await.unwrap();
        assert_eq!(threads().await, 1);
    }

    #[tokio::test]
    async fn work_that_outgrows_its_trial_starts_over_in_the_long_lane() {
        let compute = Compute::new(1, 256, 1);
        for (nodes, long_searches) in [(99, 0), (100, 1)] {
            let long = Arc::clone(&compute.long);
            let work = move |budget: &Budget| {
                budget.advance(nodes);
                (budget.is_spent(), budget.stats().nodes, long.running())
            };
            let result = compute
                .run(
                    Demand::long(0).after_trial(100, 0),
                    Budget::unlimited(),
                    work,
                )
                .await;
            assert_eq!(result.unwrap().0, (false, nodes as u64, long_searches));
        }
    }

    #[tokio::test]
    async fn a_hang_up_cancels_the_work_which_keeps_its_slot_until_it_ends() {
        let compute = Compute::new(2, 256, 1);
        let (started, has_started) = oneshot::channel();
        let (canceled, was_canceled) = oneshot::channel();
        let (release, released) = std::sync::mpsc::channel();
        let work = move |budget: &Budget| {
            started.send(()).unwrap();
            while !budget.is_spent() {
                std::thread::yield_now();
            }
            canceled.send(()).unwrap();
            released.recv().unwrap()
        };
        let running = compute.run_once(LONG, Budget::unlimited(), work);
        tokio::select! {
            _ = running => panic!("the work ended by itself"),
            _ = has_started => {}
        }
        was_canceled.await.unwrap();
        assert_eq!(compute.long.running(), 1);
        assert_eq!(
            compute
                .run(QUICK, Budget::unlimited(), |_| 7)
                .await
                .unwrap()
                .0,
            7
        );
        release.send(()).unwrap();
    }
}
