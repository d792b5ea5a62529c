//! The producer of levels: it hands each attempt to the maker of its stage.

use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;

use super::maker::Maker;
use super::miss::patience;
use super::plan::Plan;
use super::stage::LevelOrder;
use crate::budget::{Budget, Spent};
use crate::production::{Attempt, Item, MOST_FRUITLESS, Order, Producer, Task, read_item};

/// The attempts in a row that may fail where each is a long search of its own.
const ANNEALING_PATIENCE: u64 = 40;
/// The bits of a win rate below those that rank it, which leaves it six digits.
const UNRANKED_BITS: u32 = 30;

/// Validated wishes. It is a [`Producer`] of [`GeneratedLevel`](super::GeneratedLevel)s.
pub struct Generator {
    order: Order,
    /// One for each stage.
    plans: Vec<Plan>,
    /// The maker of one stage at a time, since each may hold megabytes.
    current: Mutex<Option<(usize, Arc<Maker>)>>,
}

impl Generator {
    pub(super) fn new(order: Order, plans: Vec<Plan>) -> Self {
        Self {
            order,
            plans,
            current: Mutex::default(),
        }
    }

    fn maker(&self, stage: usize) -> Arc<Maker> {
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        current.take_if(|(held, _)| *held != stage);
        let new = || (stage, Arc::new(Maker::new(self.plans[stage].clone())));
        Arc::clone(&current.get_or_insert_with(new).1)
    }
}

impl Producer for Generator {
    fn order(&self) -> Order {
        self.order
    }

    fn attempt(&self, task: Task, budget: &Budget) -> Result<Attempt, Spent> {
        // A conflict in a late stage is told before any work is spent on the early ones.
        if task.number == 0 && self.plans.len() > 1 {
            for plan in &self.plans {
                budget.poll()?;
                if let Some(blame) = Maker::new(plan.clone()).conflict {
                    return Ok(Attempt::Infeasible(plan.locate(blame)));
                }
            }
        }
        let plan = &self.plans[task.stage()];
        Ok(match self.maker(task.stage()).attempt(&task, budget)? {
            Attempt::Missed(distance, blame) => Attempt::Missed(distance, plan.locate(blame)),
            Attempt::Infeasible(blame) => Attempt::Infeasible(plan.locate(blame)),
            other => other,
        })
    }

    fn stages(&self) -> Vec<usize> {
        self.plans.iter().map(|plan| plan.count).collect()
    }

    fn rank(&self, stage: usize, item: &Item) -> u32 {
        #[derive(Deserialize)]
        struct Rated {
            win_rate: f64,
        }

        if self.plans[stage].order != LevelOrder::Rising {
            return 0;
        }
        // The bits of positive floats sort as the floats do.
        let Rated { win_rate } = read_item(&item.json);
        !((win_rate.to_bits() >> UNRANKED_BITS) as u32)
    }

    fn patience(&self, stage: usize, nearest_miss: u64) -> u64 {
        let usual = if self.plans[stage].needs_annealing() {
            ANNEALING_PATIENCE
        } else {
            MOST_FRUITLESS
        };
        patience(nearest_miss, usual)
    }
}
