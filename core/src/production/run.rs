//! Making a producer's attempts on several threads, a turn at a time.

use std::collections::{BTreeMap, HashSet};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::producer::{ATTEMPTS_PER_STAGE, Attempt, Blame, Item, MOST_FRUITLESS, Producer, Task};
use crate::budget::Budget;

/// A turn ends early with this many items, so that saving them is quick.
const ITEMS_PER_TURN: usize = 500;
/// The same in bytes, which also bounds the items that wait behind a slow attempt.
const BYTES_PER_TURN: usize = 4 << 20;
/// For each thread, the items that may wait behind a slow attempt.
const LOOKAHEAD: usize = 8;
/// After this many repeats without a new item, the count is to blame, and not the nearest miss.
const TELLING_REPEATS: u64 = 5;

static ONLY_REPEATS: LazyLock<Blame> = LazyLock::new(|| {
    let detail = "every further level that was found repeats an earlier one";
    Blame::new("count", detail)
});

/// A producer at work.
pub struct Run {
    seed: u64,
    fingerprints: HashSet<u64>,
    checkpoint: Checkpoint,
}

/// Stored with a job, so a later release must still read it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Checkpoint {
    /// It comes first, for [`Run::moves_in`].
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<u64>,
    /// The first attempt that is not settled.
    next: u64,
    /// Attempts that are paused, or wait for an earlier one.
    pending: BTreeMap<u64, Attempt>,
    /// Attempts since the last new item, those of them that repeated an item, and the nearest miss
    /// among the others.
    fruitless: u64,
    repeats: u64,
    nearest: Option<(u64, Blame)>,
}

/// What a turn came to.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Turn {
    /// The new items, in the order in which they were made.
    pub items: Vec<Item>,
    /// For each of them, what a result sorts it by: its stage, and then its rank there.
    pub ranks: Vec<u64>,
    /// How the run ended, if it did.
    pub end: Option<End>,
}

/// How a run ended.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum End {
    /// Every item is made.
    Complete,
    /// No more can be, and that is proved.
    Infeasible(Blame),
    /// No more were found in a great many attempts.
    Fruitless,
}

impl Run {
    /// A run from its start.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            fingerprints: HashSet::new(),
            checkpoint: Checkpoint::default(),
        }
    }

    /// A run that goes on from a [`Run::checkpoint`], and the items that it had made by then.
    pub fn resume(seed: u64, checkpoint: &str, fingerprints: Vec<u64>) -> serde_json::Result<Self> {
        Ok(Self {
            seed,
            fingerprints: fingerprints.into_iter().collect(),
            checkpoint: serde_json::from_str(checkpoint)?,
        })
    }

    /// What [`Run::resume`] needs.
    pub fn checkpoint(&self) -> String {
        serde_json::to_string(&self.checkpoint).expect("a checkpoint is plain data")
    }

    /// The items made so far.
    pub fn done(&self) -> usize {
        self.fingerprints.len()
    }

    /// The moves played so far, in finished games and in paused ones. `None` if there are none.
    pub fn moves(&self) -> Option<u64> {
        self.checkpoint.moves
    }

    /// [`Run::moves`] from the first 40 characters of a checkpoint, whose rest may be megabytes.
    pub fn moves_in(checkpoint: &str) -> Option<u64> {
        let (moves, _) = checkpoint.strip_prefix("{\"moves\":")?.split_once(',')?;
        moves.parse().ok()
    }

    /// The attempts since the last new item, and what the best of them lacked.
    pub fn misses(&self) -> (u64, Option<&Blame>) {
        let Checkpoint {
            repeats, nearest, ..
        } = &self.checkpoint;
        let blame = match nearest {
            Some((_, blame)) if *repeats < TELLING_REPEATS => Some(blame),
            _ => (*repeats > 0).then(|| &*ONLY_REPEATS),
        };
        (self.checkpoint.fruitless, blame)
    }

    /// Starts attempts until `pause_at`, and finishes those. When `budget` is spent it stops at
    /// once, and the attempts in hand are left for the next turn.
    pub fn take_turn(
        &mut self,
        producer: &dyn Producer,
        threads: usize,
        pause_at: Instant,
        budget: &Budget,
    ) -> Turn {
        let wanted = producer.order().count;
        let stage_ends = producer.stages().into_iter().scan(0, |end, count| {
            *end += count;
            Some(*end)
        });
        let scheduler = Mutex::new(Scheduler {
            run: self,
            producer,
            stage_ends: stage_ends.collect(),
            threads,
            pause_at,
            last_started: None,
            in_hand: 0,
            new_bytes: 0,
            turn: Turn::default(),
        });
        let lock = || scheduler.lock().unwrap_or_else(PoisonError::into_inner);
        let next_task = || lock().next_task();
        let work = || {
            while let Some(task) = next_task() {
                let number = task.number;
                let Ok(attempt) = budget.poll().and_then(|()| producer.attempt(task, budget))
                else {
                    return;
                };
                lock().hand_in(number, attempt);
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads.min(wanted) {
                scope.spawn(work);
            }
            work();
        });
        let scheduler = scheduler.into_inner();
        scheduler.unwrap_or_else(PoisonError::into_inner).turn
    }
}

/// Where the threads of a turn fetch tasks and hand in attempts.
struct Scheduler<'a> {
    run: &'a mut Run,
    producer: &'a dyn Producer,
    /// For each stage, the items that it and the earlier ones want.
    stage_ends: Vec<usize>,
    threads: usize,
    pause_at: Instant,
    /// A turn starts attempts in rising order.
    last_started: Option<u64>,
    in_hand: usize,
    /// Of the items that this turn has made.
    new_bytes: usize,
    turn: Turn,
}

impl Scheduler<'_> {
    /// The stage that is being made.
    fn stage(&self) -> usize {
        (self.run.checkpoint.next / ATTEMPTS_PER_STAGE) as usize
    }

    /// The first attempt that is not finished or started, unless the others may be enough.
    fn next_task(&mut self) -> Option<Task> {
        let Checkpoint { next, pending, .. } = &self.run.checkpoint;
        let sizes = pending.values().filter_map(Attempt::item_bytes);
        let waiting = sizes.clone().count();
        let is_enough = self.run.done() + waiting + self.in_hand >= self.stage_ends[self.stage()]
            || waiting >= LOOKAHEAD * self.threads
            || sizes.sum::<usize>() >= BYTES_PER_TURN;
        let is_late = self.turn.items.len() >= ITEMS_PER_TURN
            || self.new_bytes >= BYTES_PER_TURN
            || Instant::now() >= self.pause_at;
        let after_started = self.last_started.map_or(0, |last| last + 1).max(*next);
        let (number, draft) = (after_started..).find_map(|number| match pending.get(&number) {
            None => Some((number, None)),
            Some(Attempt::Paused(draft)) => Some((number, Some(draft))),
            Some(_) => None,
        })?;
        // Every turn starts an attempt, and nothing settles without the first one.
        let is_over = self.turn.end.is_some() || (is_late && self.last_started.is_some());
        let is_needless = is_enough && number != *next;
        if is_over || is_needless {
            return None;
        }
        self.last_started = Some(number);
        self.in_hand += 1;
        Some(Task {
            seed: self.run.seed,
            number,
            draft: draft.cloned(),
            pause_at: self.pause_at,
        })
    }

    fn hand_in(&mut self, number: u64, attempt: Attempt) {
        self.in_hand -= 1;
        // Its stage was completed without it.
        if number < self.run.checkpoint.next {
            return;
        }
        self.new_bytes += attempt.item_bytes().unwrap_or(0);
        self.count_moves(number, &attempt);
        self.run.checkpoint.pending.insert(number, attempt);
        while self.turn.end.is_none()
            && let Some(first) = self.run.checkpoint.pending.first_entry()
            && *first.key() == self.run.checkpoint.next
            && !matches!(first.get(), Attempt::Paused(_))
        {
            let attempt = first.remove();
            self.run.checkpoint.next += 1;
            self.turn.end = self.settle(attempt);
        }
    }

    /// Adds what `attempt` has played since it last paused.
    fn count_moves(&mut self, number: u64, attempt: &Attempt) {
        let Checkpoint { moves, pending, .. } = &mut self.run.checkpoint;
        let paused = pending.get(&number);
        let counted = paused.map_or(0, |paused| self.producer.moves(paused));
        let played = self.producer.moves(attempt).saturating_sub(counted);
        if played > 0 {
            *moves.get_or_insert(0) += played;
        }
    }

    fn settle(&mut self, attempt: Attempt) -> Option<End> {
        let stage = self.stage();
        let Run {
            checkpoint,
            fingerprints,
            ..
        } = self.run;
        match attempt {
            Attempt::Made(item) if fingerprints.insert(item.fingerprint) => {
                return self.accept(item);
            }
            Attempt::Made(_) => checkpoint.repeats += 1,
            Attempt::Missed(distance, blame) => {
                let nearest = checkpoint.nearest.as_ref();
                if nearest.is_none_or(|&(earlier, _)| distance < earlier) {
                    checkpoint.nearest = Some((distance, blame));
                }
            }
            Attempt::Infeasible(blame) => return Some(End::Infeasible(blame)),
            Attempt::Paused(_) => unreachable!("a paused attempt is not settled"),
        }
        checkpoint.fruitless += 1;
        let misses = checkpoint.fruitless - checkpoint.repeats;
        let nearest = checkpoint.nearest.as_ref();
        let is_out_of_patience =
            nearest.is_some_and(|&(least, _)| misses >= self.producer.patience(stage, least));
        (is_out_of_patience || checkpoint.fruitless >= MOST_FRUITLESS).then_some(End::Fruitless)
    }

    /// Takes a new item, and goes on to the next stage if it was the last of its own.
    fn accept(&mut self, item: Item) -> Option<End> {
        let stage = self.stage();
        let rank = self.producer.rank(stage, &item);
        self.turn
            .ranks
            .push((stage as u64) << u32::BITS | u64::from(rank));
        self.turn.items.push(item);
        self.run.checkpoint.fruitless = 0;
        self.run.checkpoint.repeats = 0;
        self.run.checkpoint.nearest = None;
        if self.run.done() < self.stage_ends[stage] {
            return None;
        }
        if stage + 1 == self.stage_ends.len() {
            return Some(End::Complete);
        }
        self.run.checkpoint = Checkpoint {
            moves: self.run.checkpoint.moves,
            next: (stage as u64 + 1) * ATTEMPTS_PER_STAGE,
            ..Checkpoint::default()
        };
        None
    }
}
