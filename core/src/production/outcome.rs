//! What a whole run comes to: its items, and why there are fewer than were asked for.

use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::producer::{Blame, Item, Order, Producer, read_item};
use super::run::{End, Run};
use crate::budget::Budget;

/// How often a run that nobody stores reports its progress.
const TURN: Duration = Duration::from_millis(250);
/// When time runs out after this many misses in a row, their wish is to blame and not the limit.
const TELLING_MISSES: u64 = 20;
/// Fewer misses tell as much when a run had this long, and made nothing.
const TELLING_TIME: Duration = Duration::from_millis(100);

/// The levels that a generator made, or the games that the solver played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Production<Item> {
    /// The request's seed, or the random one that was used. It makes the same items again.
    pub seed: u64,
    /// The items, in order.
    pub items: Vec<Item>,
    /// Why there are fewer than were asked for, if so.
    pub shortfall: Option<Shortfall>,
}

// The job database stores this as JSON, so a later release must still read it.
/// Why fewer items were made than were asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{detail}")]
#[non_exhaustive]
pub struct Shortfall {
    /// The kind of reason.
    pub cause: Cause,
    /// The field whose wish could not be met.
    pub field: Option<String>,
    /// The reason, and what is reachable.
    pub detail: String,
}

/// The kinds of [`Shortfall`]. The last three arise only in the service's jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The wishes provably conflict.
    Infeasible,
    /// Time or attempts ran out.
    NotFound,
    /// The result outgrew the service's limit.
    ResultTooLarge,
    /// Too many workers died while they ran the job.
    WorkersLost,
    /// A fault in the program.
    Internal,
}

impl Shortfall {
    #[doc(hidden)]
    pub fn new(cause: Cause, detail: impl Into<String>) -> Self {
        Self {
            cause,
            field: None,
            detail: detail.into(),
        }
    }

    fn blaming(cause: Cause, Blame { field, detail }: Blame) -> Self {
        Self {
            cause,
            field: Some(field),
            detail,
        }
    }
}

impl Run {
    /// How the run stands after a turn that ended with `end`: `None` if it goes on.
    pub fn verdict(
        &self,
        order: Order,
        end: Option<End>,
        is_out_of_time: bool,
    ) -> Option<Result<(), Shortfall>> {
        match end {
            Some(End::Complete) => Some(Ok(())),
            Some(End::Infeasible(blame)) => Some(Err(Shortfall::blaming(Cause::Infeasible, blame))),
            None if !is_out_of_time => None,
            Some(End::Fruitless) | None => Some(Err(self.not_found(order))),
        }
    }

    fn not_found(&self, order: Order) -> Shortfall {
        let made = format!("{} made: {} of {}", order.items, self.done(), order.count);
        let had_its_chance = self.done() == 0 && order.time_limit >= TELLING_TIME;
        let blame = match self.misses() {
            (misses, Some(nearest)) if misses >= TELLING_MISSES || had_its_chance => {
                let detail = format!(
                    "{} ({made}; attempts that failed in a row: {misses})",
                    nearest.detail
                );
                Blame::new(&nearest.field, detail)
            }
            _ => {
                let detail = format!("time ran out ({made}); raise time_limit_ms, or ask for less");
                Blame::new("time_limit_ms", detail)
            }
        };
        Shortfall::blaming(Cause::NotFound, blame)
    }
}

impl Production<String> {
    /// Makes every item as JSON, until `budget` is spent. `report` sees the run after each turn.
    #[doc(hidden)]
    pub fn make(
        producer: &dyn Producer,
        threads: usize,
        budget: &Budget,
        mut report: impl FnMut(&Run),
    ) -> Self {
        let order = producer.order();
        let seed = order.seed_or_random();
        let mut run = Run::new(seed);
        let mut ranked = Vec::new();
        loop {
            let turn = run.take_turn(producer, threads, Instant::now() + TURN, budget);
            ranked.extend(turn.ranks.into_iter().zip(turn.items));
            report(&run);
            if let Some(verdict) = run.verdict(order, turn.end, budget.is_spent()) {
                return Self {
                    seed,
                    items: sorted(ranked).collect(),
                    shortfall: verdict.err(),
                };
            }
        }
    }
}

/// The items as JSON, in the order of their ranks.
fn sorted(mut ranked: Vec<(u64, Item)>) -> impl Iterator<Item = String> {
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, item)| item.json)
}

/// Makes every item on this thread, within the request's own time limit.
pub fn produce<Item: DeserializeOwned>(producer: &dyn Producer) -> Production<Item> {
    let budget = Budget::within(producer.order().time_limit);
    let made = Production::make(producer, 1, &budget, |_| {});
    Production {
        seed: made.seed,
        items: made.items.iter().map(|json| read_item(json)).collect(),
        shortfall: made.shortfall,
    }
}

/// Makes every item on this thread, for a caller that needs no job. Without a seed it uses 0.
///
/// It gives the items as their own type, and how the run ended, unless `budget` ran out first.
pub fn make_all<T: DeserializeOwned>(
    producer: &dyn Producer,
    budget: &Budget,
) -> (Vec<T>, Option<End>) {
    let mut run = Run::new(producer.order().seed.unwrap_or(0));
    let mut ranked = Vec::new();
    loop {
        let pause_at = Instant::now() + Duration::from_secs(1);
        let turn = run.take_turn(producer, 1, pause_at, budget);
        ranked.extend(turn.ranks.into_iter().zip(turn.items));
        if turn.end.is_some() || budget.is_spent() {
            let items = sorted(ranked).map(|json| read_item(&json));
            return (items.collect(), turn.end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_in_a_moment_does_not_take_the_blame_from_the_time_limit() {
        for (misses, millis, field) in [
            (1, 1, "time_limit_ms"),
            (1, 60_000, "rule"),
            (20, 1, "rule"),
        ] {
            let nearest = serde_json::json!([1, {"field": "rule", "detail": ""}]);
            let checkpoint = serde_json::json!({"fruitless": misses, "nearest": nearest});
            let run = Run::resume(1, &checkpoint.to_string(), Vec::new()).unwrap();
            let order = Order::new(("count", None), None, Some(millis)).unwrap();
            assert_eq!(run.not_found(order).field.as_deref(), Some(field));
        }
    }
}
