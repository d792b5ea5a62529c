//! The threads that searches run on.
//!
//! They are kept from one search to the next, as tokio's blocking threads are. Those cannot serve
//! here: a search that runs long lowers its thread's priority for good, so that thread must end.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;

use tokio::sync::oneshot;

use super::{Failure, Priority};

type Task = Box<dyn FnOnce() + Send>;
/// Where each idle thread waits for its next task.
type Idle = Mutex<Vec<SyncSender<Task>>>;

/// It has no limit of its own, since all work is admitted first.
#[derive(Default)]
pub struct Workers(Arc<Idle>);

impl Workers {
    /// The work runs to its end even if the future is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (sender, outcome) = oneshot::channel();
        let task: Task = Box::new(move || drop(sender.send(work())));
        // The thread that rested last has the warmest caches.
        let idle = lock(&self.0).pop();
        match idle {
            Some(worker) => drop(worker.send(task)),
            None => {
                let idle = Arc::downgrade(&self.0);
                let worker = thread::Builder::new().name("search".into());
                let started = worker.spawn(move || serve(task, &idle));
                started.map_err(|error| Failure::Crashed(error.to_string()))?;
            }
        }
        let panicked = |_| Failure::Crashed("a search panicked".to_owned());
        outcome.await.map_err(panicked)
    }
}

fn serve(first: Task, idle: &Weak<Idle>) {
    let mut next = Some(first);
    while let Some(task) = next {
        // The panic's hook has logged it, and the task's caller sees its channel close.
        drop(catch_unwind(AssertUnwindSafe(task)));
        next = (!Priority::is_lowered()).then(|| rest(idle)).flatten();
    }
}

/// Waits for a task. `None` once the workers are dropped.
fn rest(idle: &Weak<Idle>) -> Option<Task> {
    let (sender, tasks) = sync_channel(1);
    lock(&*idle.upgrade()?).push(sender);
    tasks.recv().ok()
}

fn lock(idle: &Idle) -> MutexGuard<'_, Vec<SyncSender<Task>>> {
    idle.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn no_work_inherits_a_lowered_priority() {
        let workers = Workers::default();
        for _ in 0..100 {
            let work = || {
                let was_lowered = Priority::is_lowered();
                Priority::LongSearch.apply();
                was_lowered
            };
            assert!(!workers.run(work).await.unwrap());
        }
    }
}
