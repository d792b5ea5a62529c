//! The worker: it claims a job, runs it a turn at a time on all threads, and saves after each.
//!
//! It holds one job at a time, so a job that kills its process takes the blame alone. When the
//! database fails it just drops the job in hand: attempts are deterministic, so the next claim
//! redoes the lost turn exactly.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio::time::sleep;
use tracing::Instrument;

use super::job::{Cause, JobError, JobStatus};
use super::kinds::{self, Kind};
use super::store::{Claim, Progress, Unavailable, Worker};
use super::{POLL, Queue};
use crate::budget::Budget;
use crate::compute::{CancelOnDrop, Priority};
use crate::games::batch::{Batch, Blame, End, Item, Order, Run, Turn};

const TURN: Duration = Duration::from_millis(250);
/// After the database has failed.
const REST: Duration = Duration::from_secs(2);
const KEPT_OPEN: usize = 8;
const MOST_LOST_WORKERS: i64 = 10;
/// When time runs out after this many misses in a row, their wish is to blame and not the limit.
const TELLING_MISSES: u64 = 20;
/// Fewer misses tell as much when a job had this long, and made nothing.
const TELLING_TIME: Duration = Duration::from_millis(100);

/// Works until the queue stops.
pub async fn work(queue: Arc<Queue>) {
    let worker = Worker::new(&kinds::ALL.map(|kind| kind.name), queue.limits.lease);
    let (mut opened, mut in_hand) = (Opened::new(), None);
    while !queue.is_stopping() {
        let next_job = async {
            if let Some(interrupted) = &in_hand {
                queue.store.abandon(interrupted).await?;
                in_hand = None;
            }
            in_hand = queue.store.claim(&worker).await?;
            let Some(claim) = &mut in_hand else { return Ok(false) };
            let span = tracing::error_span!("job", id = claim.job.id, kind = claim.job.kind);
            hold(&queue, &worker, claim, &mut opened).instrument(span).await?;
            Ok(in_hand.take().is_some())
        };
        match next_job.await {
            Ok(true) => {}
            Ok(false) => {
                opened.clear();
                tokio::select! { () = sleep(POLL) => {}, () = queue.submitted.notified() => {}, () = queue.stopping() => {} }
            }
            Err(Unavailable) => tokio::select! { () = sleep(REST) => {}, () = queue.stopping() => {} },
        }
    }
}

/// The last few jobs' batches, by id, since a batch may have worked things out that hold for every turn.
type Opened = VecDeque<(String, Arc<dyn Batch>)>;

/// Runs the job until it ends, is taken away, or has to make way.
async fn hold(queue: &Queue, worker: &Worker, claim: &mut Claim, opened: &mut Opened) -> Result<(), Unavailable> {
    let (kind, batch, mut run) = match open(claim, queue.store.fingerprints(claim).await?, opened) {
        Ok(opened) => opened,
        Err(error) => {
            return save(queue, claim, Progress { end: Some(Err(error)), ..Progress::default() }).await.map(drop);
        }
    };
    loop {
        let (began, time_left) = (Instant::now(), batch.order().time_limit.saturating_sub(claim.running_time));
        let Some((same_run, turn)) = take_turn(queue, claim, &batch, run, Budget::new(began, time_left)).await? else {
            let error =
                JobError::new(Cause::Internal, "a fault in the service; please report it with this job's request");
            return save(queue, claim, Progress { end: Some(Err(error)), ..Progress::default() }).await.map(drop);
        };
        run = same_run;
        let (running_time, mut items) = (began.elapsed(), turn.items);
        let end = match turn.end {
            Some(End::Complete) => Some(Ok(())),
            Some(End::Infeasible(blame)) => Some(Err(JobError::blaming(Cause::Infeasible, blame))),
            Some(End::Fruitless) => Some(Err(not_found(kind, &run, batch.order()))),
            None => (running_time >= time_left).then(|| Err(not_found(kind, &run, batch.order()))),
        };
        let end = keep_within(queue.limits.result_bytes, claim, kind, &mut items).map(Err).or(end);
        if !save(queue, claim, Progress { items, checkpoint: run.checkpoint(), running_time, end }).await? {
            return Ok(());
        } else if queue.is_stopping() {
            return queue.store.hand_back(claim, JobStatus::Queued).await;
        } else if queue.store.is_wanted(worker).await? {
            return queue.store.hand_back(claim, JobStatus::Running).await;
        }
    }
}

fn open(
    claim: &Claim,
    fingerprints: Vec<u64>,
    opened: &mut Opened,
) -> Result<(&'static Kind, Arc<dyn Batch>, Run), JobError> {
    if claim.lost_workers >= MOST_LOST_WORKERS {
        let detail = format!("the job was given up after {MOST_LOST_WORKERS} workers died while they ran it");
        return Err(JobError::new(Cause::WorkersLost, detail));
    }
    let read = || -> Result<_, Box<dyn std::error::Error>> {
        let kind = kinds::named(&claim.job.kind).ok_or("its kind is unknown")?;
        let known = opened.iter().position(|(id, _)| *id == claim.job.id).and_then(|index| opened.remove(index));
        let batch = match known {
            Some((_, batch)) => batch,
            None => (kind.open)(serde_json::from_str(&claim.request)?)?.into(),
        };
        opened.push_front((claim.job.id.clone(), Arc::clone(&batch)));
        opened.truncate(KEPT_OPEN);
        Ok((kind, batch, Run::resume(claim.job.seed, &claim.checkpoint, fingerprints)?))
    };
    read().map_err(|error| JobError::new(Cause::Internal, format!("the stored job cannot be read: {error}")))
}

/// Keeps the lease meanwhile. `None` if the turn panicked.
async fn take_turn(
    queue: &Queue,
    claim: &Claim,
    batch: &Arc<dyn Batch>,
    mut run: Run,
    budget: Budget,
) -> Result<Option<(Run, Turn)>, Unavailable> {
    let (canceler, (sender, mut outcome)) = (CancelOnDrop(budget.clone()), oneshot::channel());
    let (batch, threads) = (Arc::clone(batch), queue.limits.threads);
    // A thread of its own, since a priority once lowered cannot be raised again.
    let spawned = std::thread::Builder::new().name("job".into()).spawn(move || {
        Priority::Job.apply();
        let turn = run.take_turn(&*batch, threads, Instant::now() + TURN, &budget);
        drop(sender.send((run, turn)));
    });
    spawned.map_err(|error| tracing::error!(%error, "cannot start a job's thread")).map_err(|()| Unavailable)?;
    let mut stopping = pin!(queue.stopping());
    loop {
        tokio::select! {
            outcome = &mut outcome => return Ok(outcome.ok()),
            () = &mut stopping => break,
            () = sleep(TURN + TURN / 4) => if !queue.store.heartbeat(claim).await? {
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
        let cause = end.as_ref().err().map(|error| tracing::field::debug(error.cause));
        tracing::info!(
            done = claim.job.done,
            running_ms = claim.running_time.as_millis() as u64,
            cause,
            "job finished"
        );
    }
    Ok(is_held && progress.end.is_none())
}

fn not_found(kind: &Kind, run: &Run, order: Order) -> JobError {
    let made = format!("{} made: {} of {}", kind.items, run.done(), order.count);
    let had_its_chance = run.done() == 0 && order.time_limit >= TELLING_TIME;
    let blame = match run.misses() {
        (misses, Some(nearest)) if misses >= TELLING_MISSES || had_its_chance => Blame {
            detail: format!("{} ({made}; attempts that failed in a row: {misses})", nearest.detail),
            ..nearest.clone()
        },
        _ => Blame {
            field: "time_limit_ms".into(),
            detail: format!("time ran out ({made}); raise time_limit_ms, or ask for less"),
        },
    };
    JobError::blaming(Cause::NotFound, blame)
}

/// Drops the items that would take the result past `most_bytes`, and then says so.
fn keep_within(most_bytes: usize, claim: &Claim, kind: &Kind, items: &mut Vec<Item>) -> Option<JobError> {
    let mut bytes = claim.job.result_bytes;
    let fitting = items.iter().position(|item| {
        bytes += item.json.len();
        bytes > most_bytes
    })?;
    items.truncate(fitting);
    let (done, most) = (claim.job.done + fitting, most_bytes >> 20);
    let detail = format!(
        "a result may take {most} MB, which held {done} {}; ask for fewer, or raise --job-result-mb",
        kind.items
    );
    Some(JobError::new(Cause::ResultTooLarge, detail))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_in_a_moment_does_not_take_the_blame_from_the_time_limit() {
        for (misses, millis, field) in [(1, 1, "time_limit_ms"), (1, 60_000, "rule"), (20, 1, "rule")] {
            let checkpoint = serde_json::json!({"fruitless": misses, "nearest": [1, {"field": "rule", "detail": ""}]});
            let run = Run::resume(1, &checkpoint.to_string(), Vec::new()).unwrap();
            let order = Order { count: 1, seed: None, time_limit: Duration::from_millis(millis) };
            assert_eq!(not_found(kinds::ALL[0], &run, order).field.as_deref(), Some(field));
        }
    }
}
