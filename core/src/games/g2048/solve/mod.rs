//! The searches, and the choice among them.

mod expectimax;
pub(super) mod memory;
mod minimax;
mod network;
pub(super) mod network_file;
pub(super) mod packed;
pub(super) mod position;
mod search;
mod strategy;
mod terms;
#[cfg(test)]
mod tests;
mod transposition;
pub(super) mod tuples;

use arrayvec::ArrayVec;

use self::expectimax::{Evaluation, Expectimax};
use self::minimax::Minimax;
use self::network::Network;
use self::packed::Packed;
pub(super) use self::search::{MAX_DEPTH, best_move};
use self::search::{NodeCounter, Values};
use self::strategy::cut_off;
pub(super) use self::strategy::{MINIMAX_WEIGHTS, Strategy, default_depth};
use self::terms::{HasTerms, Heuristic};
use self::transposition::TranspositionTable;
use super::algorithm::Algorithm;
use super::board::{Board, Move};
use crate::budget::{Budget, Spent};
use crate::games::exact::Stop;
use crate::simd::{Simd, with_best_simd};

/// A move in a whole game gets this many, whatever its depth, so that a job can take turns.
const NODES_PER_MOVE: usize = 4_000_000;

/// It keeps its tables from one move to the next, but nothing that is in them.
pub(super) struct Solver<'a> {
    strategy: Strategy,
    budget: &'a Budget,
    searcher: Searcher<'a>,
    packed_table: TranspositionTable<Packed>,
    board_table: TranspositionTable<Board>,
}

impl<'a> Solver<'a> {
    pub fn new(strategy: Strategy, budget: &'a Budget) -> Self {
        let four_chance = strategy.four_chance as f32;
        let spawns = [(1, 1.0 - four_chance), (2, four_chance)]
            .into_iter()
            .filter(|&(_, chance)| chance > 0.0)
            .collect();
        let searcher = Searcher {
            strategy,
            spawns,
            nodes: NodeCounter::new(budget),
            only_best: false,
        };
        Self {
            strategy,
            budget,
            searcher,
            packed_table: TranspositionTable::new(),
            board_table: TranspositionTable::new(),
        }
    }

    /// The values of the deepest search that the budget and `node_limit` allow, and its depth.
    pub fn deepen(&mut self, board: &Board, node_limit: usize) -> (Values, usize) {
        self.searcher.nodes.remaining = node_limit;
        let finished = (1..=self.strategy.depth)
            .map_while(|depth| Some((self.search(board, depth).ok()?, depth)));
        finished.last().expect("depth 1 needs no budget")
    }

    /// The move that a solve would give, unless that takes very many nodes.
    pub fn choose(&mut self, board: &Board) -> Result<Option<Move>, Spent> {
        self.searcher.nodes.remaining = NODES_PER_MOVE;
        self.searcher.only_best = true;
        let values = match self.search(board, self.strategy.depth) {
            Ok(values) => values,
            Err(Stop::Spent) => return Err(Spent),
            Err(_) => {
                let (values, _) = self.deepen(board, NODES_PER_MOVE);
                self.budget.poll()?;
                values
            }
        };
        Ok(best_move(&values))
    }

    fn search(&mut self, board: &Board, depth: usize) -> Result<Values, Stop> {
        let is_ntuple = self.strategy.algorithm == Algorithm::Ntuple;
        let network = is_ntuple.then(|| Network::for_search_from(board));
        let network = network.as_ref();
        let searcher = &mut self.searcher;
        with_best_simd!(|simd| match Packed::for_search(board, depth) {
            Some(packed) => searcher.values(simd, packed, depth, network, &mut self.packed_table),
            None => searcher.values(simd, *board, depth, network, &mut self.board_table),
        })
    }
}

/// What a search needs on either form of board.
struct Searcher<'a> {
    strategy: Strategy,
    spawns: ArrayVec<(u8, f32), 2>,
    nodes: NodeCounter<'a>,
    only_best: bool,
}

impl Searcher<'_> {
    #[inline(always)]
    fn values<P: HasTerms>(
        &mut self,
        simd: impl Simd,
        board: P,
        depth: usize,
        network: Option<&Network>,
        table: &mut TranspositionTable<P>,
    ) -> Result<Values, Stop>
    where
        Network: Evaluation<P>,
    {
        let Self {
            strategy,
            spawns,
            nodes,
            only_best,
        } = self;
        if strategy.algorithm == Algorithm::Minimax {
            let search = Minimax {
                weights: &strategy.weights,
                nodes,
                spawns,
                killers: [(0, 0); MAX_DEPTH],
            };
            return search.values(board, depth, *only_best);
        }
        let cut_off = cut_off(strategy.algorithm, depth);
        if let Some(evaluation) = network {
            let search = Expectimax {
                evaluation,
                table,
                nodes,
                spawns,
                cut_off,
                simd,
            };
            return search.values(board, depth);
        }
        let search = Expectimax {
            evaluation: &Heuristic(strategy.weights),
            table,
            nodes,
            spawns,
            cut_off,
            simd,
        };
        search.values(board, depth)
    }
}
