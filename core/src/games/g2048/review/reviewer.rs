//! Checking a game's turns, a stretch at a time.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::findings::{Mistake, ReviewedTurn, keep_worst};
use super::record::Record;
use crate::budget::{Budget, Spent};
use crate::games::g2048::solve::{Solver, Strategy};
use crate::games::g2048::valuation::Valuation;
use crate::games::g2048::{Algorithm, Board, Move};
use crate::input::Invalid;
use crate::production::{Attempt, Item, Order, Producer, Task, read_item};

/// A stored job counts its stretches, so this is part of the stored format.
pub const TURNS_PER_STRETCH: usize = 100;
/// A search stops deepening here, so that a job can take turns with others.
const NODES_PER_TURN: usize = 20_000_000;

/// A validated request for a review. It is a [`Producer`], whose items are stretches of turns.
#[derive(Debug)]
pub struct Reviewer {
    record: Record,
    strategy: Strategy,
    order: Order,
}

/// Reviewed turns in a row. It is stored with its job, so a later release must still read it.
#[derive(Default, Serialize, Deserialize)]
pub struct Stretch {
    /// The one that judged them.
    pub algorithm: Option<Algorithm>,
    pub turns: Vec<ReviewedTurn>,
    /// The best move's value at each of them.
    pub values: Vec<f64>,
    /// The worst of them.
    pub mistakes: Vec<Mistake>,
}

impl Stretch {
    fn add(&mut self, index: usize, board: Board, played: Move, valuation: &Valuation) {
        let (best_move, loss) = valuation
            .best_move
            .zip(valuation.loss(played))
            .expect("a record's moves are legal");
        self.turns.push(ReviewedTurn { best_move, loss });
        self.values.push(valuation.values[&best_move]);
        if loss > 0.0 {
            self.mistakes.push(Mistake {
                index,
                board,
                r#move: played,
                best_move,
                loss,
            });
            keep_worst(&mut self.mistakes);
        }
    }
}

impl Reviewer {
    pub(super) fn new(
        record: Record,
        strategy: Strategy,
        time_limit_ms: Option<i64>,
    ) -> Result<Self, Invalid> {
        // Nothing in a review is random.
        let mut order = Order::new(("count", None), Some(0), time_limit_ms)?;
        order.count = record.turn_count().div_ceil(TURNS_PER_STRETCH);
        order.items = "stretches of 100 turns";
        Ok(Self {
            record,
            strategy,
            order,
        })
    }
}

impl Producer for Reviewer {
    fn order(&self) -> Order {
        self.order
    }

    fn entry_count(&self) -> usize {
        self.record.turn_count()
    }

    fn attempt(&self, task: Task, budget: &Budget) -> Result<Attempt, Spent> {
        let mut stretch: Stretch = task.draft.as_deref().map(read_item).unwrap_or_default();
        stretch.algorithm = Some(self.strategy.algorithm);
        let first = task.number as usize * TURNS_PER_STRETCH;
        let next = first + stretch.turns.len();
        let end = self.record.turn_count().min(first + TURNS_PER_STRETCH);
        let mut solver = Solver::new(self.strategy, budget);
        for (index, (board, played)) in (next..end).zip(self.record.moves_from(next)) {
            if index > next && Instant::now() >= task.pause_at {
                let draft = serde_json::to_string(&stretch).expect("a stretch is plain data");
                return Ok(Attempt::Paused(draft));
            }
            let found = solver.deepen(&board, NODES_PER_TURN);
            // A search that the budget cut short would make the result depend on the clock.
            budget.poll()?;
            let valuation = Valuation::new(&board, &found);
            stretch.add(index, board, played, &valuation);
        }
        Ok(Attempt::Made(Item::new(&stretch, task.number)))
    }
}
