//! The job queue. All of its state is in the database, so any replica can answer for any job.

mod job;
pub mod kinds;
mod overflow;
mod producers;
mod request;
mod setbacks;
mod store;
mod worker;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, broadcast, watch};
use tokio::task::JoinHandle;
use tokio::time::sleep;

pub use self::job::{Job, JobStatus, Owner};
pub use self::request::Validated;
pub use self::store::{Backlog, Cap, DatabaseFile, Filter, Store, Unavailable, inspect};
use self::store::{Caps, NewJob, Submitted};
use crate::config::Settings;

/// How often the database is asked for what other replicas may have done.
const POLL: Duration = Duration::from_millis(250);
const SWEEP_EVERY: Duration = Duration::from_secs(600);
const SWEEP_AGAIN_AFTER_FAILURE: Duration = Duration::from_secs(5);
const SECS_PER_DAY: u64 = 24 * 3600;
/// A waiter that falls further behind than this asks the database.
const CHANGES_KEPT: usize = 256;

pub struct Queue {
    pub store: Store,
    limits: Limits,
    submitted: Notify,
    /// The ids of jobs that this process has changed, which spares its waiters a poll.
    changes: broadcast::Sender<Arc<str>>,
    stopping: watch::Sender<bool>,
}

struct Limits {
    threads: usize,
    lease: Duration,
    caps: Caps,
    result_bytes: usize,
    retention: Duration,
}

/// Why a job was not accepted.
#[derive(Debug)]
pub enum Rejection {
    /// Its idempotency key belongs to this job, whose request differs.
    KeyReused(String),
    Full(Cap),
    Unavailable,
}

impl Queue {
    /// The queue and its worker, which ends soon after [`Queue::stop`].
    pub fn start(settings: &Settings) -> io::Result<(Arc<Self>, JoinHandle<()>)> {
        let queue = Arc::new(Self {
            store: Store::new(&settings.database)?,
            limits: Limits {
                threads: settings.thread_count(),
                lease: Duration::from_secs(settings.job_lease_secs.into()),
                caps: Caps {
                    unfinished_jobs: settings.max_queued_jobs,
                    unfinished_jobs_per_key: settings.max_queued_jobs_per_key,
                    stored_mb: settings.max_stored_mb,
                    stored_mb_per_key: settings.max_stored_mb_per_key,
                },
                result_bytes: (settings.job_result_mb as usize) << 20,
                retention: Duration::from_secs(
                    u64::from(settings.job_retention_days) * SECS_PER_DAY,
                ),
            },
            submitted: Notify::new(),
            changes: broadcast::Sender::new(CHANGES_KEPT),
            stopping: watch::Sender::new(false),
        });
        tokio::spawn(Arc::clone(&queue).sweep());
        Ok((Arc::clone(&queue), tokio::spawn(worker::work(queue))))
    }

    /// Returns once the job is on disk.
    pub async fn submit(
        &self,
        owner: &Owner,
        idempotency_key: Option<&str>,
        request: Validated,
    ) -> Result<Job, Rejection> {
        let job = NewJob {
            owner,
            idempotency_key,
            kind: &request.kind.name,
            request: &request.text,
            seed: request.seed,
            total: request.total,
        };
        let submitted = self.store.submit(job, &self.limits.caps).await;
        match submitted.map_err(|Unavailable| Rejection::Unavailable)? {
            Submitted::New(job) => {
                self.submitted.notify_one();
                Ok(job)
            }
            Submitted::Known(job, first) => {
                if job.kind == request.kind.name && request.repeats(first).await {
                    Ok(job)
                } else {
                    Err(Rejection::KeyReused(job.id))
                }
            }
            Submitted::Full(cap) => Err(Rejection::Full(cap)),
        }
    }

    /// Waits until the job differs from `known`. `None` once it is deleted, or the queue stops. It
    /// waits through any time that the database is away.
    pub async fn next_state(&self, owner: &Owner, known: &Job) -> Option<Job> {
        let mut changes = self.changes.subscribe();
        let watch = async {
            loop {
                match self.store.get(owner, &known.id).await {
                    Ok(job) if job.as_ref() != Some(known) => return job,
                    _ => {}
                }
                let is_announced =
                    async { while changes.recv().await.is_ok_and(|id| *id != known.id) {} };
                let _ = tokio::time::timeout(POLL, is_announced).await;
            }
        };
        tokio::select! { job = watch => job, () = self.stopping() => None }
    }

    /// Wakes those who wait for this job.
    pub fn announce(&self, id: &str) {
        // It fails only when nobody waits.
        let _ = self.changes.send(id.into());
    }

    /// Ends all waits, and has the worker hand its job back.
    pub fn stop(&self) {
        self.stopping.send_replace(true);
    }

    pub fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    async fn stopping(&self) {
        let _ = self
            .stopping
            .subscribe()
            .wait_for(|&is_stopping| is_stopping)
            .await;
    }

    async fn sweep(self: Arc<Self>) {
        let forever = async {
            loop {
                let rest = match self.store.sweep(self.limits.retention).await {
                    Ok(()) => SWEEP_EVERY,
                    Err(Unavailable) => SWEEP_AGAIN_AFTER_FAILURE,
                };
                tokio::select! { () = sleep(rest) => {}, () = self.store.needs_sweep() => {} }
            }
        };
        tokio::select! { () = forever => {}, () = self.stopping() => {} }
    }
}
