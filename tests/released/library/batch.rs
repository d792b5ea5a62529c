//! `puzzled::games::batch`

use std::fmt::Debug;
use std::time::{Duration, Instant};

use puzzled::budget::{Budget, Spent};
use puzzled::games::batch::{Attempt, Batch, Blame, End, Item, Order, Run, Task, Turn, make_all};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

implements! { End: Debug, PartialEq }
has_variants! { End { Complete, Infeasible(Blame), Fruitless } }

implements! { Run: }
const _: fn(u64) -> Run = Run::new;
const _: fn(u64, &str, Vec<u64>) -> serde_json::Result<Run> = Run::resume;
const _: fn(&Run) -> String = Run::checkpoint;
const _: fn(&Run) -> usize = Run::done;
const _: fn(&Run) -> (u64, Option<&Blame>) = Run::misses;
const _: fn(&mut Run, &dyn Batch, usize, Instant, &Budget) -> Turn = Run::take_turn;

implements! { Turn: Debug, Default }
has_fields! { Turn { items: Vec<Item>, end: Option<End> } }

implements! { Order: Copy, Debug }
has_fields! { Order { count: usize, seed: Option<u64>, time_limit: Duration } }

implements! { Task: Clone, Debug }
has_fields! { Task { seed: u64, number: u64, draft: Option<String>, pause_at: Instant } }

implements! { Attempt: Clone, Debug, PartialEq, Serialize, DeserializeOwned }
has_variants! { Attempt { Made(Item), Missed(u64, Blame), Paused(String), Infeasible(Blame) } }

implements! { Item: Clone, Debug, PartialEq, Serialize, DeserializeOwned }
has_only_fields! { Item { json: String, fingerprint: u64 } }

implements! { Blame: Clone, Debug, PartialEq, Serialize, DeserializeOwned }
has_only_fields! { Blame { field: String, detail: String } }

const _: fn(&dyn Batch, &Budget) -> (Vec<Value>, Option<End>) = make_all;

/// A user's own type can be a batch with just these two methods.
struct Impatient(Order);

impl Batch for Impatient {
    fn order(&self) -> Order {
        self.0
    }

    fn attempt(&self, _: Task, _: &Budget) -> Result<Attempt, Spent> {
        Err(Spent)
    }
}

const _: fn(Order) -> Box<dyn Batch> = |order| Box::new(Impatient(order));
