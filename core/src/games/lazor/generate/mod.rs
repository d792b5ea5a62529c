//! Makes levels whose number of solutions is proved.
//!
//! An attempt is a search of several rounds. Each round draws a plan, plants a solution by
//! annealing, and then loosens the level around it for as long as it stays fair.

mod candidate;
mod conflict;
mod effort;
mod fair;
mod fingerprint;
mod layout;
mod light;
mod loosen;
mod miss;
mod plan;
mod plant;
mod request;
mod rivals;
mod search;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::candidate::Candidate;
use self::conflict::conflict;
use self::effort::Effort;
use self::fingerprint::fingerprint;
pub use self::request::GenerateRequest;
use self::request::Wishes;
use self::search::search;
use super::rules;
use crate::budget::{Budget, Spent};
use crate::games::Difficulty;
use crate::production::{Attempt, Item, Order, Producer, Task};

/// The attempts in a row that may miss. Each is about a second's search.
const PATIENCE: u64 = 30;

/// A level with its proof. Without any one of its targets it would have more solutions, and
/// without any one of its lasers its solution would fail.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = LazorLevel)]
#[non_exhaustive]
pub struct GeneratedLevel {
    /// The unsolved level, as a `.bff` file.
    #[schema(example = "GRID START\no o\no o\nGRID STOP\nA 1\nL 1 0 1 1\nP 1 2\n")]
    pub bff: String,
    /// Its grid, with the blocks filled in.
    #[schema(example = json!(["oA", "oo"]))]
    pub solution: Vec<String>,
    /// The exact number of solutions, proved by counting.
    #[schema(example = 1)]
    pub solution_count: u64,
    /// By `solution_count`.
    pub difficulty: Difficulty,
}

/// Validated wishes. It is a [`Producer`] of [`GeneratedLevel`]s.
#[derive(Debug)]
pub struct Generator {
    order: Order,
    wishes: Wishes,
}

impl Producer for Generator {
    fn order(&self) -> Order {
        self.order
    }

    fn attempt(&self, task: Task, budget: &Budget) -> Result<Attempt, Spent> {
        if let Some(blame) = conflict(&self.wishes) {
            return Ok(Attempt::Infeasible(blame));
        }
        let found = search(&self.wishes, &mut task.random(), &mut Effort::new(budget))?;
        Ok(match found {
            Ok(candidate) => Attempt::Made(item(&candidate)),
            Err(miss) => Attempt::Missed(miss.distance(), miss.blame(&self.wishes)),
        })
    }

    fn patience(&self, _: usize, _: u64) -> u64 {
        PATIENCE
    }
}

fn item(candidate: &Candidate) -> Item {
    let solution = candidate.solution();
    assert!(
        rules::is_solution(&candidate.level, &solution),
        "a solution keeps the rules"
    );
    let made = GeneratedLevel {
        bff: candidate.level.to_string(),
        solution: solution.rows(),
        solution_count: candidate.count,
        difficulty: Difficulty::of(candidate.count),
    };
    Item::new(&made, fingerprint(&candidate.level))
}
