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

use super::job::JobStatus;
use super::kinds::{self, Kind};
use super::store::{Claim, Progress, Unavailable, Worker};
use super::{POLL, Queue};
use crate::compute::{CancelOnDrop, Priority};
use puzzled_core::budget::Budget;
use puzzled_core::production::{Cause, Item, Producer, Run, Shortfall, Turn};

const TURN: Duration = Duration::from_millis(250);
/// After the database has failed.
const REST: Duration = Duration::from_secs(2);
const KEPT_OPEN: usize = 8;
const MOST_LOST_WORKERS: i64 = 10;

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
            let Some(claim) = &mut in_hand else {
                return Ok(false);
            };
            let span = tracing::error_span!("job", id = claim.job.id, kind = claim.job.kind);
            hold(&queue, &worker, claim, &mut opened)
                .instrument(span)
                .await?;
            Ok(in_hand.take().is_some())
        };
        match next_job.await {
            Ok(true) => {}
            Ok(false) => {
                opened.clear();
                tokio::select! { () = sleep(POLL) => {}, () = queue.submitted.notified() => {}, () = queue.stopping() => {} }
            }
            Err(Unavailable) => {
                tokio::select! { () = sleep(REST) => {}, () = queue.stopping() => {} }
            }
        }
    }
}

/// The last few jobs' producers, by id, since a producer may have worked things out that hold for every turn.
type Opened = VecDeque<(String, Arc<dyn Producer>)>;

/// Runs the job until it ends, is taken away, or has to make way.
async fn hold(
    queue: &Queue,
    worker: &Worker,
    claim: &mut Claim,
    opened: &mut Opened,
) -> Result<(), Unavailable> {
    let (kind, producer, mut run) =
        match open(claim, queue.store.fingerprints(claim).await?, opened) {
            Ok(opened) => opened,
            Err(error) => {
                return save(
                    queue,
                    claim,
                    Progress {
                        end: Some(Err(error)),
                        ..Progress::default()
                    },
                )
                .await
                .map(drop);
            }
        };
    loop {
        let (began, time_left) = (
            Instant::now(),
            producer
                .order()
                .time_limit
                .saturating_sub(claim.running_time),
        );
        let Some((same_run, turn)) =
            take_turn(queue, claim, &producer, run, Budget::new(began, time_left)).await?
        else {
            let error = Shortfall::new(
                Cause::Internal,
                "a fault in the service; please report it with this job's request",
            );
            return save(
                queue,
                claim,
                Progress {
                    end: Some(Err(error)),
                    ..Progress::default()
                },
            )
            .await
            .map(drop);
        };
        run = same_run;
        let (running_time, mut items) = (began.elapsed(), turn.items);
        let end = run.verdict(producer.order(), turn.end, running_time >= time_left);
        let end = keep_within(queue.limits.result_bytes, claim, kind, &mut items)
            .map(Err)
            .or(end);
        if !save(
            queue,
            claim,
            Progress {
                items,
                checkpoint: run.checkpoint(),
                running_time,
                end,
            },
        )
        .await?
        {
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
) -> Result<(&'static Kind, Arc<dyn Producer>, Run), Shortfall> {
    if claim.lost_workers >= MOST_LOST_WORKERS {
        let detail = format!(
            "the job was given up after {MOST_LOST_WORKERS} workers died while they ran it"
        );
        return Err(Shortfall::new(Cause::WorkersLost, detail));
    }
    let read = || -> Result<_, Box<dyn std::error::Error>> {
        let kind = kinds::named(&claim.job.kind).ok_or("its kind is unknown")?;
        let known = opened
            .iter()
            .position(|(id, _)| *id == claim.job.id)
            .and_then(|index| opened.remove(index));
        let producer = match known {
            Some((_, producer)) => producer,
            None => (kind.open)(serde_json::from_str(&claim.request)?)?.into(),
        };
        opened.push_front((claim.job.id.clone(), Arc::clone(&producer)));
        opened.truncate(KEPT_OPEN);
        Ok((
            kind,
            producer,
            Run::resume(claim.job.seed, &claim.checkpoint, fingerprints)?,
        ))
    };
    read().map_err(|error| {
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
    let (canceler, (sender, mut outcome)) = (CancelOnDrop(budget.clone()), oneshot::channel());
    let (producer, threads) = (Arc::clone(producer), queue.limits.threads);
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

/// Drops the items that would take the result past `most_bytes`, and then says so.
fn keep_within(
    most_bytes: usize,
    claim: &Claim,
    kind: &Kind,
    items: &mut Vec<Item>,
) -> Option<Shortfall> {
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
    Some(Shortfall::new(Cause::ResultTooLarge, detail))
}
