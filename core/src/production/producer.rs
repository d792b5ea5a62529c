//! What a producer is asked, and what each of its attempts gives back.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::budget::{Budget, Spent};
use crate::hash::mix;
use crate::input::{Invalid, LARGEST_WHOLE, within, within_u64};

pub(crate) const MOST_ITEMS: usize = 10_000;
/// Ten minutes.
const USUAL_MILLIS: usize = 600_000;
/// A day.
const MOST_MILLIS: usize = 86_400_000;

/// After this many attempts in a row without a new item, more time would hardly help.
pub(crate) const MOST_FRUITLESS: u64 = 20_000;
/// Each stage numbers its attempts from a multiple of this. So they do not depend on how many
/// attempts an earlier stage took, or started in vain.
pub(super) const ATTEMPTS_PER_STAGE: u64 = 1 << 32;

pub(crate) type Random = Xoshiro256PlusPlus;

/// A validated request for many items.
pub trait Producer: Send + Sync {
    /// What every producer is asked.
    fn order(&self) -> Order;

    /// Makes one attempt. It may take a second or two, or longer if it heeds [`Task::pause_at`].
    fn attempt(&self, task: Task, budget: &Budget) -> Result<Attempt, Spent>;

    /// The levels, games or turns that it is asked for. They are more than the order's count if an
    /// item holds several.
    fn entry_count(&self) -> usize {
        self.order().count
    }

    /// The moves that an attempt has played so far, if it plays a game. They show progress before
    /// an item is made.
    fn moves(&self, _attempt: &Attempt) -> u64 {
        0
    }

    /// How many items each stage wants. They add up to the order's count.
    fn stages(&self) -> Vec<usize> {
        vec![self.order().count]
    }

    /// Within a stage, items of a lower rank come first, and equals stay as they were made.
    fn rank(&self, _stage: usize, _item: &Item) -> u32 {
        0
    }

    /// The attempts that may miss before a new item, when the nearest of them missed by this much.
    /// Those that repeat an item do not count.
    fn patience(&self, _stage: usize, _nearest_miss: u64) -> u64 {
        MOST_FRUITLESS
    }
}

/// What every producer is asked.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Order {
    /// The distinct items wanted.
    pub count: usize,
    /// The request's seed, if it has one.
    pub seed: Option<u64>,
    /// The running time that it may take.
    pub time_limit: Duration,
    /// What the items are, in the plural.
    pub items: &'static str,
}

impl Order {
    /// The request's seed, or else a random one that is short enough to copy by hand.
    pub fn seed_or_random(&self) -> u64 {
        const RANDOM_SEEDS: u64 = 1_000_000_000;
        // The standard library keys each hasher at random, so the core needs no system call.
        self.seed
            .unwrap_or_else(|| RandomState::new().hash_one(()) % RANDOM_SEEDS)
    }

    pub(crate) fn new(
        (count_field, count): (&str, Option<i64>),
        seed: Option<i64>,
        time_limit_ms: Option<i64>,
    ) -> Result<Self, Invalid> {
        let millis =
            within("time_limit_ms", time_limit_ms, 1..=MOST_MILLIS)?.unwrap_or(USUAL_MILLIS);
        Ok(Self {
            count: within(count_field, count, 1..=MOST_ITEMS)?.unwrap_or(1),
            seed: within_u64("seed", seed, 0..=LARGEST_WHOLE)?,
            time_limit: Duration::from_millis(millis as u64),
            items: if count_field == "games" {
                "games"
            } else {
                "levels"
            },
        })
    }
}

/// Which attempt to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Task {
    /// The run's seed.
    pub seed: u64,
    /// Attempts count from 0.
    pub number: u64,
    /// What this attempt left when it paused.
    pub draft: Option<String>,
    /// When a long attempt should pause.
    pub pause_at: Instant,
}

impl Task {
    /// The stage that it is for, from 0.
    pub(crate) fn stage(&self) -> usize {
        (self.number / ATTEMPTS_PER_STAGE) as usize
    }

    /// Its number among the attempts of its stage, from 0.
    pub(crate) fn number_in_stage(&self) -> u64 {
        self.number % ATTEMPTS_PER_STAGE
    }

    pub(crate) fn random(&self) -> Random {
        Random::seed_from_u64(mix(self.seed, self.number))
    }
}

/// How an attempt ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Attempt {
    /// It made an item.
    Made(Item),
    /// It made none, and missed by this much. The blame of the nearest miss is reported.
    Missed(u64, Blame),
    /// It will go on from this draft.
    Paused(String),
    /// No attempt from this one on can make an item, and that is proved.
    Infeasible(Blame),
}

impl Attempt {
    /// The size of the item, if it made one.
    pub(super) fn item_bytes(&self) -> Option<usize> {
        match self {
            Self::Made(item) => Some(item.json.len()),
            _ => None,
        }
    }
}

/// A level, or a played game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// As it stands in the result.
    pub json: String,
    /// Equal for items that do not really differ.
    pub fingerprint: u64,
}

impl Item {
    pub(crate) fn new(item: &impl Serialize, fingerprint: u64) -> Self {
        Self {
            json: serde_json::to_string(item).expect("an item is plain data"),
            fingerprint,
        }
    }
}

/// A wish that could not be met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blame {
    /// The field that holds it.
    pub field: String,
    /// Why, and what is reachable.
    pub detail: String,
}

impl Blame {
    pub(crate) fn new(field: &str, detail: impl Into<String>) -> Self {
        Self {
            field: field.to_owned(),
            detail: detail.into(),
        }
    }
}

/// An [`Item`] as its own type.
pub fn read_item<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).expect("every release reads the items that any release made")
}
