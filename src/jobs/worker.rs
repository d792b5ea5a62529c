//! The worker: it claims a job, runs it a turn at a time on all threads, and saves after each.
//!
//! It holds one job at a time, so a job that kills its process takes the blame alone. When the
//! database fails it just drops the job in hand: attempts are deterministic, so the next claim
//! redoes the lost turn exactly.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio::time::sleep;
use tracing::Instrument;

use super::job::JobStatus;
use super::kinds::{self, Kind};
use super::overflow::keep_what_fits;
use super::producers::{Producers, Unreadable};
use super::setbacks::Setbacks;
use super::store::{Claim, Progress, Unavailable, Worker};
use super::{POLL, Queue};
use crate::compute::{CancelOnDrop, Priority};
use puzzled_core::budget::Budget;
use puzzled_core::production::{Cause, Producer, Run, Shortfall, Turn};

const TURN: Duration = Duration::from_millis(250);
/// A turn that takes this long renews its lease while it runs.
const OVERDUE: Duration = Duration::from_millis(312);
/// After the database has failed.
const REST: Duration = Duration::from_secs(2);
const MOST_LOST_WORKERS: i64 = 10;

/// Works until the queue stops.
pub async fn work(queue: Arc<Queue>) {
    let worker = Worker::new(&kinds::names(), queue.limits.lease);
    let mut producers = Producers::default();
    let mut setbacks = Setbacks::default();
    let mut interrupted = None;
    while !queue.is_stopping() {
        let next_job = async {
            if let Some((claim, wasted)) = &interrupted {
                queue.store.abandon(claim, *wasted).await?;
                interrupted = None;
            }
            let Some(mut claim) = queue.store.claim(&worker).await? else {
                return Ok(false);
            };
            let span = tracing::error_span!("job", id = claim.job.id, kind = claim.job.kind);
            let outcome = hold(&queue, &worker, &mut claim, &mut producers)
                .instrument(span)
                .await;
            if outcome.is_err() {
                let wasted = setbacks.note(&claim.job, claim.unsaved_since.elapsed());
                interrupted = Some((claim, wasted));
            }
            outcome.map(|()| true)
        };
        match next_job.await {
            Ok(true) => {}
            Ok(false) => {
                producers.clear();
                tokio::select! {
                    () = sleep(POLL) => {}
                    () = queue.submitted.notified() => {}
                    () = queue.stopping() => {}
                }
            }
            Err(Unavailable) => {
                tokio::select! { () = sleep(REST) => {}, () = queue.stopping() => {} }
            }
        }
    }
}

/// Runs the job until it ends, is taken away, or has to make way.
async fn hold(
    queue: &Queue,
    worker: &Worker,
    claim: &mut Claim,
    producers: &mut Producers,
) -> Result<(), Unavailable> {
    let fingerprints = queue.store.fingerprints(claim).await?;
    let (kind, producer, mut run) = match open(claim, fingerprints, producers).await {
        Ok(opened) => opened,
        Err(error) => return fail(queue, claim, error).await,
    };
    loop {
        let order = producer.order();
        let began = Instant::now();
        let time_left = order.time_limit.saturating_sub(claim.running_time);
        let budget = Budget::new(began, time_left);
        let Some((same_run, turn)) = take_turn(queue, claim, &producer, run, budget).await? else {
            let detail = "a fault in the service; please report it with this job's request";
            return fail(queue, claim, Shortfall::new(Cause::Internal, detail)).await;
        };
        run = same_run;
        let running_time = began.elapsed();
        let mut items = turn.items;
        let verdict = run.verdict(order, turn.end, running_time >= time_left);
        let overflow = keep_what_fits(queue, claim, kind, &mut items).await?;
        let progress = Progress {
            items: turn.ranks.into_iter().zip(items).collect(),
            checkpoint: run.checkpoint(),
            running_time,
            end: overflow.map(Err).or(verdict),
        };
        // Asked together, the two cost a distant database one wait.
        let (goes_on, is_wanted) =
            tokio::join!(save(queue, claim, progress), queue.store.is_wanted(worker));
        if !goes_on? {
            return Ok(());
        } else if queue.is_stopping() {
            return queue.store.hand_back(claim, JobStatus::Queued).await;
        } else if is_wanted? {
            return queue.store.hand_back(claim, JobStatus::Running).await;
        }
    }
}

async fn fail(queue: &Queue, claim: &mut Claim, error: Shortfall) -> Result<(), Unavailable> {
    let progress = Progress {
        end: Some(Err(error)),
        ..Progress::default()
    };
    save(queue, claim, progress).await.map(drop)
}

async fn open(
    claim: &Claim,
    fingerprints: Vec<u64>,
    producers: &mut Producers,
) -> Result<(&'static Kind, Arc<dyn Producer>, Run), Shortfall> {
    if claim.lost_workers >= MOST_LOST_WORKERS {
        let detail = format!(
            "the job was given up after {MOST_LOST_WORKERS} workers in a row died while they ran it"
        );
        return Err(Shortfall::new(Cause::WorkersLost, detail));
    }
    let read = async {
        let kind = kinds::named(&claim.job.kind).ok_or("its kind is unknown")?;
        let producer = producers.open(kind, claim).await?;
        let run = Run::resume(claim.job.seed, &claim.checkpoint, fingerprints)?;
        Ok((kind, producer, run))
    };
    read.await.map_err(|error: Unreadable| {
        Shortfall::new(
            Cause::Internal,
            format!("the stored job cannot be read: {error}"),
        )
    })
}

/// Keeps the lease meanwhile. `None` if the turn panicked.
async fn take_turn(
    queue: &Queue,
    claim: &Claim,
    producer: &Arc<dyn Producer>,
    mut run: Run,
    budget: Budget,
) -> Result<Option<(Run, Turn)>, Unavailable> {
    let canceler = CancelOnDrop(budget.clone());
    let (sender, mut outcome) = oneshot::channel();
    let producer = Arc::clone(producer);
    let threads = queue.limits.threads;
    // A thread of its own, since a priority once lowered cannot be raised again.
    let spawned = std::thread::Builder::new()
        .name("job".into())
        .spawn(move || {
            Priority::Job.apply();
            let turn = run.take_turn(&*producer, threads, Instant::now() + TURN, &budget);
            drop(sender.send((run, turn)));
        });
    spawned
        .map_err(|error| tracing::error!(%error, "cannot start a job's thread"))
        .map_err(|()| Unavailable)?;
    let mut stopping = pin!(queue.stopping());
    loop {
        tokio::select! {
            outcome = &mut outcome => return Ok(outcome.ok()),
            () = &mut stopping => break,
            () = sleep(OVERDUE) => if !queue.store.heartbeat(claim).await? {
                break;
            },
        }
    }
    drop(canceler);
    Ok(outcome.await.ok())
}

/// Says whether the job goes on in this worker's hands.
async fn save(queue: &Queue, claim: &mut Claim, progress: Progress) -> Result<bool, Unavailable> {
    let is_held = queue.store.save(claim, &progress).await?;
    queue.announce(&claim.job.id);
    if let Some(end) = progress.end.as_ref().filter(|_| is_held) {
        let cause = end
            .as_ref()
            .err()
            .map(|error| tracing::field::debug(error.cause));
        tracing::info!(
            done = claim.job.done,
            running_ms = claim.running_time.as_millis() as u64,
            cause,
            "job finished"
        );
    }
    Ok(is_held && progress.end.is_none())
}
