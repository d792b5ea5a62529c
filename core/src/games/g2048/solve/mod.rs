//! The searches, and the choice among them.

mod doubt;
pub(super) mod exact;
mod expectimax;
mod graph;
mod minimax;
pub(super) mod network;
pub(super) mod packed;
pub(super) mod position;
mod search;
mod searcher;
mod strategy;
mod terms;
#[cfg(test)]
mod tests;
mod transposition;

use self::exact::Table;
use self::expectimax::FULL_WIDTH_DEPTH;
use self::network::Shipped;
use self::search::Values;
pub(super) use self::search::{MAX_DEPTH, best_move};
use self::searcher::Searcher;
#[cfg(feature = "tuning")]
pub(super) use self::strategy::{DEFAULT_FOUR_CHANCE, spawn_chances};
pub(super) use self::strategy::{
    MINIMAX_WEIGHTS, MOST_EFFORT, Strategy, default_algorithm, plays_on,
};
use super::algorithm::Algorithm;
use super::board::{Board, Move};
use crate::budget::{Budget, Meter, Spent};
use crate::games::exact::Stop;

/// A move in a whole game gets this many, whatever its depth, so that a job can take turns.
const NODES_PER_MOVE: usize = 4_000_000;

/// What a solver found, and how.
pub(super) struct Found {
    pub values: Values,
    pub algorithm: Algorithm,
    pub depth: usize,
}

/// Values the moves on one board after another.
pub(super) struct Solver<'a> {
    strategy: Strategy,
    budget: &'a Budget,
    searcher: Searcher<'a>,
}

impl<'a> Solver<'a> {
    pub fn new(strategy: Strategy, budget: &'a Budget) -> Self {
        Self {
            strategy,
            budget,
            searcher: Searcher::new(strategy, budget),
        }
    }

    /// The values of the deepest search that the budget and `node_limit` allow.
    pub fn deepen(&mut self, board: &Board, node_limit: usize) -> Found {
        self.searcher.context.nodes.remaining = node_limit;
        let algorithm = self.strategy.algorithm;
        // These two need no deepening from here.
        let is_single = algorithm == Algorithm::Exact || self.strategy.effort.is_some();
        let mut depth = if is_single { self.strategy.depth } else { 1 };
        let Ok(mut values) = self.search(board, depth) else {
            return self.stand_in(board);
        };
        while depth < self.strategy.depth {
            if !self.searcher.would_repeat(depth + 1) {
                let Ok(deeper) = self.search(board, depth + 1) else {
                    break;
                };
                values = deeper;
            }
            depth += 1;
        }
        if self.strategy.effort.is_some() {
            depth = self.searcher.context.depth_reached;
        }
        Found {
            values,
            algorithm,
            depth,
        }
    }

    /// The move that a solve would give, unless that takes very many nodes.
    pub fn choose(&mut self, board: &Board) -> Result<Option<Move>, Spent> {
        self.searcher.context.nodes.remaining = NODES_PER_MOVE;
        self.searcher.context.only_best = true;
        if self.strategy.effort.is_none() {
            match self.search(board, self.strategy.depth) {
                Ok(values) => return Ok(best_move(&values)),
                Err(Stop::Spent) => return Err(Spent),
                Err(_) => {}
            }
        }
        let found = self.deepen(board, NODES_PER_MOVE);
        self.budget.poll()?;
        Ok(best_move(&found.values))
    }

    /// The answer when time ran out before the network was unpacked, or the board was solved. On
    /// such small boards it takes a fraction of a millisecond.
    fn stand_in(&self, board: &Board) -> Found {
        let strategy = Strategy {
            four_chance: self.strategy.four_chance,
            ..Strategy::new(
                Algorithm::Expectimax,
                self.strategy.depth.min(FULL_WIDTH_DEPTH),
            )
        };
        Solver::new(strategy, &Budget::unlimited()).deepen(board, usize::MAX)
    }

    fn search(&mut self, board: &Board, depth: usize) -> Result<Values, Stop> {
        match self.strategy.algorithm {
            Algorithm::Exact => lying_flat(board, |board| {
                let table = Table::shared(board, self.strategy.four_chance);
                Ok(table.values(board, &mut Meter::new(self.budget))?)
            }),
            Algorithm::Ntuple => lying_flat(board, |board| {
                let shipped = Shipped::for_size(board.size()).expect("the request is validated");
                let network = shipped.network(self.budget)?;
                self.searcher.by_network(network, board, depth)
            }),
            Algorithm::Expectimax | Algorithm::Minimax => self.searcher.by_terms(board, depth),
        }
    }
}

impl Drop for Solver<'_> {
    fn drop(&mut self) {
        if self.strategy.algorithm == Algorithm::Exact {
            Table::trim_shared();
        }
    }
}

/// Has `search` value the board, or its transpose if it is higher than wide.
fn lying_flat(
    board: &Board,
    search: impl FnOnce(&Board) -> Result<Values, Stop>,
) -> Result<Values, Stop> {
    if board.height <= board.width {
        return search(board);
    }
    let [left, right, up, down] = search(&board.transposed())?;
    Ok([up, down, left, right])
}
