//! Steers one running search, from inside its own polls of its budget.
//!
//! A search that has used its allowance moves to the long lane as it stands. There it gives up its
//! turn whenever others wait, and blocks until the turn comes round again.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use puzzled_core::budget::{Budget, Demand, Supervisor};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::runtime::Handle;
use tokio::sync::watch;

use super::lanes::{Lane, Lanes, Seat};
use super::{Priority, start_shared_pool};

/// The processor time that a search may use on its own thread and still be quick. The clock on
/// the wall would blame a search for the load around it.
const ALLOWANCE: Duration = Duration::from_millis(50);
/// How long a long search runs before it lets the next one have its turn.
const TIME_SLICE: Duration = Duration::from_millis(50);

/// It closes when the client hangs up. Nothing is ever sent on it.
pub type Presence = watch::Receiver<()>;

/// A search that is admitted and has not started.
pub struct Admitted {
    pub lanes: Arc<Lanes>,
    pub seat: Seat,
    pub demand: Demand,
    pub presence: Presence,
    pub runtime: Handle,
}

/// How a search ended.
pub struct Ended<T> {
    pub outcome: T,
    /// Whether it was stopped because the long lane had no memory for it.
    pub was_evicted: bool,
}

struct Supervision {
    lanes: Arc<Lanes>,
    demand: Demand,
    deadline: Option<Instant>,
    presence: Presence,
    runtime: Handle,
    /// Only this thread moves or pauses the search. The others soon run out of work without it.
    own_thread: ThreadId,
    cpu_at_start: Duration,
    state: Mutex<State>,
    is_evicted: AtomicBool,
    /// The threads of a search that has moved, started when it first asks for them.
    pool: OnceLock<Option<ThreadPool>>,
}

struct State {
    seat: Seat,
    /// Before this, neither the allowance nor the time slice can have run out.
    next_look: Instant,
    /// In the long lane.
    turns_taken: u32,
}

impl Admitted {
    /// Runs the search on this thread, and frees its seat.
    pub fn run<T>(self, budget: Budget, search: impl FnOnce(&Budget) -> T) -> Ended<T> {
        let is_long = self.seat.lane == Lane::Long;
        let state = State {
            seat: self.seat,
            next_look: Instant::now() + ALLOWANCE,
            turns_taken: 0,
        };
        let supervision = Arc::new(Supervision {
            lanes: self.lanes,
            demand: self.demand,
            deadline: budget.deadline(),
            presence: self.presence,
            runtime: self.runtime,
            own_thread: thread::current().id(),
            cpu_at_start: ThreadTime::now().as_duration(),
            state: Mutex::new(state),
            is_evicted: false.into(),
            pool: OnceLock::new(),
        });
        if is_long {
            supervision.wait_for_turn(&mut supervision.state());
        }
        let outcome = search(&budget.under(supervision.clone()));
        Ended {
            outcome,
            was_evicted: supervision.is_evicted.load(Relaxed),
        }
    }
}

/// Threads at a long search's priority. In a pool that they shared, searches would steal each
/// other's work and delay each other.
pub fn long_pool(threads: usize) -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .start_handler(|_| Priority::LongSearch.apply())
        .build()
}

impl Supervision {
    fn state(&self) -> impl std::ops::DerefMut<Target = State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has_hung_up(&self) -> bool {
        self.presence.has_changed().is_err()
    }

    fn look_at_quick_search(&self, state: &mut State, nodes: u64) {
        let is_past_trial = self.demand.trial.is_some_and(|it| nodes >= it.nodes as u64);
        if !is_past_trial && !self.has_used_allowance(state) {
            return;
        }
        if !self.lanes.move_to_long_lane(&mut state.seat, self.demand) {
            return self.is_evicted.store(true, Relaxed);
        }
        Priority::LongSearch.apply();
        self.wait_for_turn(state);
    }

    fn has_used_allowance(&self, state: &mut State) -> bool {
        let now = Instant::now();
        if now < state.next_look {
            return false;
        }
        let used = ThreadTime::now().as_duration() - self.cpu_at_start;
        state.next_look = now + ALLOWANCE.saturating_sub(used);
        used >= ALLOWANCE
    }

    fn look_at_long_search(&self, state: &mut State) {
        // One that has no turn is past its deadline, and is only writing its answer.
        if state.seat.turn.is_some() && Instant::now() >= state.next_look {
            self.wait_for_turn(state);
        }
    }

    /// Queues again, which costs nothing if nobody waits. A caller's searches that have had the
    /// fewest turns go first, since they are the likeliest to end soon. The deadline or a hang-up
    /// ends the wait without a turn.
    fn wait_for_turn(&self, state: &mut State) {
        state.seat.turn = None;
        let mut presence = self.presence.clone();
        let deadline = async {
            match self.deadline {
                Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
                None => std::future::pending().await,
            }
        };
        let turns = &self.lanes.long_turns;
        let turn = turns.take_at_age(state.seat.party, 1, state.turns_taken);
        state.seat.turn = self.runtime.block_on(async {
            tokio::select! {
                biased;
                _ = presence.changed() => None,
                turn = turn => turn.ok(),
                () = deadline => None,
            }
        });
        state.turns_taken += 1;
        state.next_look = Instant::now() + TIME_SLICE;
    }

    /// A long search or a batch leaves no thread idle. A job does not count, since it has the
    /// lowest priority and gives way.
    fn own_and_idle_threads(&self) -> usize {
        let lanes = &self.lanes;
        let share = lanes.threads / lanes.quick_turns.used().max(1);
        if share > 1 && lanes.long_turns.used() + lanes.batch_turns.used() == 0 {
            start_shared_pool(lanes.threads).min(share)
        } else {
            1
        }
    }

    fn share_of_long_threads(&self) -> usize {
        let lanes = &self.lanes;
        let share = lanes.threads.div_ceil(lanes.long_turns.used().max(1));
        let is_in_pool = rayon::current_thread_index().is_some();
        if share == 1 || is_in_pool {
            return share;
        }
        let pool = self.pool.get_or_init(|| long_pool(lanes.threads).ok());
        if pool.is_some() { share } else { 1 }
    }
}

impl Supervisor for Supervision {
    fn threads(&self) -> usize {
        if !self.demand.uses_threads {
            return 1;
        }
        let lane = self.state().seat.lane;
        match lane {
            Lane::Quick => self.own_and_idle_threads(),
            Lane::Long => self.share_of_long_threads(),
        }
    }

    fn pool(&self) -> Option<&ThreadPool> {
        self.pool.get()?.as_ref()
    }

    fn lets_go_on(&self, nodes: u64) -> bool {
        let must_stop = || self.is_evicted.load(Relaxed) || self.has_hung_up();
        if !must_stop() && thread::current().id() == self.own_thread {
            let state = &mut *self.state();
            match state.seat.lane {
                Lane::Quick => self.look_at_quick_search(state, nodes),
                Lane::Long => self.look_at_long_search(state),
            }
        }
        !must_stop()
    }
}
