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
        let wanted = self.strategy.depth;
        // `exact` has no shallower answer, and a thrifty search keeps its own.
        if self.strategy.algorithm == Algorithm::Exact || self.strategy.effort.is_some() {
            let found = self.search(board, wanted);
            return found.unwrap_or_else(|_| self.stand_in(board));
        }
        let Ok(mut found) = self.search(board, 1) else {
            return self.stand_in(board);
        };
        for depth in 2..=wanted {
            if self.searcher.would_repeat(depth) {
                found.depth = depth;
            } else if let Ok(deeper) = self.search(board, depth) {
                found = deeper;
            } else {
                break;
            }
        }
        found
    }

    /// The move that a solve would give, unless that takes very many nodes.
    pub fn choose(&mut self, board: &Board) -> Result<Option<Move>, Spent> {
        self.searcher.context.nodes.remaining = NODES_PER_MOVE;
        self.searcher.context.only_best = true;
        if self.strategy.effort.is_none() {
            match self.search(board, self.strategy.depth) {
                Ok(found) => return Ok(best_move(&found.values)),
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

    fn search(&mut self, board: &Board, depth: usize) -> Result<Found, Stop> {
        let algorithm = self.strategy.algorithm;
        let found = |values| Found {
            values,
            algorithm,
            depth,
        };
        match algorithm {
            Algorithm::Exact => lying_flat(board, |board| {
                let table = Table::shared(board, self.strategy.four_chance);
                Ok(found(table.values(board, &mut Meter::new(self.budget))?))
            }),
            Algorithm::Ntuple => lying_flat(board, |board| {
                let shipped = Shipped::for_size(board.size()).expect("the request is validated");
                let network = shipped.network(self.budget)?;
                self.searcher.by_network(network, board, depth)
            }),
            Algorithm::Expectimax | Algorithm::Minimax => {
                self.searcher.by_terms(board, depth).map(found)
            }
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
    search: impl FnOnce(&Board) -> Result<Found, Stop>,
) -> Result<Found, Stop> {
    if board.height <= board.width {
        return search(board);
    }
    let mut found = search(&board.transposed())?;
    let [left, right, up, down] = found.values;
    found.values = [up, down, left, right];
    Ok(found)
}
