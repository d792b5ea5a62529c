//! The bridge from async handlers to searches: admission, then a thread under supervision.
//!
//! Quick and long searches have separate lanes, so a quick one never queues behind a long one.
//! A search starts in the quick lane unless it is sure to be long. It stays on its own thread, and
//! borrows others only while no search wants them. If it outlasts its allowance it moves to the long
//! lane, where searches take turns at a lower priority. Only if that lane has no memory for it does
//! it stop, wait, and start over.
//!
//! A search that mostly takes microseconds gets a glance on the handler's own thread first.

mod lanes;
mod priority;
mod resource;
mod shared_pool;
mod supervision;
#[cfg(test)]
mod tests;
mod transfers;
mod workers;

use std::sync::Arc;
use std::time::{Duration, Instant};

use puzzled_core::budget::{Budget, Demand};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::task::JoinError;

use self::lanes::{Lane, Lanes, Seat};
pub use self::priority::Priority;
pub use self::resource::{Party, Permit, Resource};
pub use self::shared_pool::start_shared_pool;
pub use self::supervision::{Admitted, Presence};
use self::supervision::{Ended, long_pool};
pub use self::transfers::RESULT_COPIES;
use self::transfers::Transfers;
use self::workers::Workers;

/// The longest wait for admission. Beyond it, a refusal serves the client better.
pub const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// Some tens of microseconds, which is what handing work to another thread costs.
const GLANCE_NODES: usize = 512;

/// Why work gave no result.
#[derive(Debug)]
pub enum Failure {
    Overloaded,
    TooLarge {
        needed_mb: usize,
        allowed_mb: usize,
    },
    /// It panicked, or its threads could not be started.
    Crashed(String),
}

impl From<JoinError> for Failure {
    fn from(error: JoinError) -> Self {
        Self::Crashed(error.to_string())
    }
}

pub struct Compute {
    lanes: Arc<Lanes>,
    workers: Workers,
    pub transfers: Transfers,
}

impl Compute {
    pub fn new(threads: usize, memory_mb: u32, result_mb: u32) -> Self {
        let memory = (memory_mb as usize) << 20;
        let quarter = memory / 4;
        Self {
            lanes: Arc::new(Lanes::new(threads, quarter, memory - quarter)),
            workers: Workers::default(),
            transfers: Transfers::new(threads, quarter, (result_mb as usize) << 20),
        }
    }

    pub fn threads(&self) -> usize {
        self.lanes.threads
    }

    /// Each lane's name, and the searches or batches that run and wait in it.
    pub fn occupancy(&self) -> [(&'static str, usize, usize); 3] {
        let [quick, long] = self.lanes.occupancy();
        let batches = &self.transfers.batch_places;
        [
            ("quick", quick.0, quick.1),
            ("long", long.0, long.1),
            ("batch", batches.used(), batches.waiting()),
        ]
    }

    /// Waits, however long, until one request of a batch may run, on one thread of the caller's.
    pub async fn admit_from_batch(
        &self,
        party: Party,
        mut demand: Demand,
        presence: Presence,
    ) -> Result<Admitted, Failure> {
        demand.uses_threads = false;
        let seat = self.lanes.batch_seat(party, demand).await?;
        Ok(self.admitted(seat, demand, presence))
    }

    /// Runs `work` once there is room for `demand`. Dropping the future stops it. It also gives
    /// the time spent waiting to start.
    pub async fn run<T: Send + 'static>(
        &self,
        party: Party,
        demand: Demand,
        budget: Budget,
        work: impl Fn(&Budget) -> T + Send + Sync + 'static,
    ) -> Result<(T, Duration), Failure> {
        if demand.at_a_glance {
            let glance = budget.for_glance(GLANCE_NODES);
            let outcome = work(&glance);
            if !glance.is_out_of_nodes() {
                return Ok((outcome, Duration::ZERO));
            }
        }
        let work = Arc::new(work);
        let seat = self.lanes.seat(party, demand);
        let (first, waited) = self.attempt(seat, demand, &budget, &work).await?;
        if !first.was_evicted {
            return Ok((first.outcome, waited));
        }
        let again = budget.anew();
        let seat = self.lanes.long_seat(party, demand);
        let (second, waited_again) = self.attempt(seat, demand, &again, &work).await?;
        // The deadline may stop the second attempt before it has caught up with the first.
        let stats = again.stats();
        let is_behind = stats.timed_out && stats.nodes < budget.stats().nodes;
        let ended = if is_behind { first } else { second };
        Ok((ended.outcome, waited + waited_again))
    }

    async fn attempt<T: Send + 'static>(
        &self,
        seat: impl Future<Output = Result<Seat, Failure>>,
        demand: Demand,
        budget: &Budget,
        work: &Arc<impl Fn(&Budget) -> T + Send + Sync + 'static>,
    ) -> Result<(Ended<T>, Duration), Failure> {
        let asked = Instant::now();
        // At least half of the time that is left goes to the search itself.
        let half_left = budget
            .deadline()
            .map(|deadline| deadline.saturating_duration_since(asked) / 2);
        let patience = half_left.unwrap_or(Duration::MAX).min(LONGEST_WAIT);
        let seat = within(patience, seat).await?;

        let is_long = seat.lane == Lane::Long;
        let threads = if demand.uses_threads {
            self.threads()
        } else {
            1
        };
        let (_client, presence) = watch::channel(());
        // The seat goes with the work, which outlives a client that hangs up.
        let admitted = self.admitted(seat, demand, presence);
        let budget = budget.clone();
        let work = Arc::clone(work);
        let search = move || {
            let mut waited = Duration::ZERO;
            let ended = admitted.run(budget, |budget| {
                waited = asked.elapsed();
                work(budget)
            });
            (ended, waited)
        };
        if !is_long {
            return self.workers.run(search).await;
        }
        let in_pool = move || long_pool(threads).map(|pool| pool.install(search));
        let ended = self.workers.run(in_pool).await?;
        ended.map_err(|error| Failure::Crashed(error.to_string()))
    }

    fn admitted(&self, seat: Seat, demand: Demand, presence: Presence) -> Admitted {
        Admitted {
            lanes: Arc::clone(&self.lanes),
            seat,
            demand,
            presence,
            runtime: Handle::current(),
        }
    }
}

/// Gives up on an admission after `patience`.
pub async fn within<T>(
    patience: Duration,
    admission: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    let outcome = tokio::time::timeout(patience, admission).await;
    outcome.unwrap_or(Err(Failure::Overloaded))
}

/// Memory that can be held for long, so one party leaves a quarter of it to the others.
fn shared_memory(bytes: usize) -> Arc<Resource> {
    Arc::new(Resource::new(bytes).at_most_each(bytes - bytes / 4))
}

pub struct CancelOnDrop(pub Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
