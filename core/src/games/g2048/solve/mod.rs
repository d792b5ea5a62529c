//! The searches, and the choice among them.

mod expectimax;
pub(super) mod memory;
mod minimax;
mod network;
pub(super) mod network_file;
pub(super) mod packed;
pub(super) mod position;
mod terms;
#[cfg(test)]
mod tests;
pub(super) mod tuples;

use arrayvec::ArrayVec;

use self::expectimax::{Entry, Evaluation, Expectimax, Table};
use self::minimax::Minimax;
use self::network::Network;
use self::packed::Packed;
use self::position::Position;
use super::{Algorithm, Board, Move};
use crate::budget::{Budget, Demand, Meter, Spent};
use crate::games::exact::Stop;
use crate::simd::{Simd, with_best_simd};

pub(super) const DEEPEST: usize = 12;
/// For empty, monotonicity, identicity, corner and penalty, from `tune-2048 weights`.
pub(super) const MINIMAX_WEIGHTS: [f64; 5] = [5.11, 1.0, 12.63, 0.9, 1.85];
const EXPECTIMAX_WEIGHTS: [f64; 5] = [3.03, 1.0, 1.66, 1.81, 1.21];
/// Enough for any search of the default depth, and some milliseconds.
const QUICK_NODES: usize = 1_000_000;
/// A move in a whole game gets this many, whatever its depth, so that a job can take turns.
const NODES_PER_MOVE: usize = 4_000_000;

/// By move, if it is legal.
pub(super) type Values = [Option<f64>; 4];

/// How to choose a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strategy {
    pub algorithm: Algorithm,
    pub depth: usize,
    pub four_chance: f64,
    pub weights: [f64; 5],
}

impl Strategy {
    pub fn new(algorithm: Algorithm, depth: usize) -> Self {
        let weights = if algorithm == Algorithm::Minimax {
            MINIMAX_WEIGHTS
        } else {
            EXPECTIMAX_WEIGHTS
        };
        Self {
            algorithm,
            depth,
            four_chance: 0.1,
            weights,
        }
    }

    pub fn demand(&self) -> Demand {
        // A table that grows is in memory twice for a moment.
        let memory = 2 * Table::<Board>::len_for(self.depth) * size_of::<Entry<Board>>();
        Demand::long(memory).after_trial(QUICK_NODES, memory)
    }
}

/// A search of this depth takes about a millisecond, or less.
pub(super) fn usual_depth(algorithm: Algorithm, board: &Board) -> usize {
    match (algorithm, board.height * board.width) {
        (Algorithm::Ntuple, _) => 3,
        (_, 9) => 5,
        (_, 12 | 16) => 4,
        (_, ..=20) => 3,
        _ => 2,
    }
}

/// Deeper searches follow less likely lines. The network already weighs the risk in a board, so its
/// time is better spent on following the likely lines further.
fn cut_off(algorithm: Algorithm, depth: usize) -> f32 {
    let (chance, up_to_depth) = if algorithm == Algorithm::Ntuple {
        (0.02, 6)
    } else {
        (0.005, 4)
    };
    if depth <= 3 {
        0.0
    } else {
        (up_to_depth..depth).fold(chance, |chance, _| chance / 4.0)
    }
}

/// The first of the moves with the highest value.
pub(super) fn best(values: &Values) -> Option<Move> {
    let legal = Move::ALL
        .into_iter()
        .zip(values)
        .filter_map(|(way, &value)| Some((way, value?)));
    legal
        .reduce(|best, other| if other.1 > best.1 { other } else { best })
        .map(|(way, _)| way)
}

/// Counts the boards that are evaluated.
struct Nodes<'a> {
    meter: Meter<'a>,
    patience: usize,
}

impl Nodes<'_> {
    #[inline(always)]
    fn visit(&mut self, count: usize) -> Result<(), Stop> {
        self.patience = self.patience.checked_sub(count).ok_or(Stop::Patience)?;
        Ok(self.meter.tick(count)?)
    }
}

/// It keeps its tables from one move to the next, but nothing that is in them.
pub(super) struct Solver<'a> {
    strategy: Strategy,
    budget: &'a Budget,
    searcher: Searcher<'a>,
    tables: (Table<Packed>, Table<Board>),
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
            nodes: Nodes {
                meter: Meter::new(budget),
                patience: 0,
            },
            only_best: false,
        };
        Self {
            strategy,
            budget,
            searcher,
            tables: (Table::new(), Table::new()),
        }
    }

    /// The values of the deepest search that the budget and `patience` allow, and its depth.
    pub fn deepen(&mut self, board: &Board, patience: usize) -> (Values, usize) {
        self.searcher.nodes.patience = patience;
        let finished = (1..=self.strategy.depth)
            .map_while(|depth| Some((self.search(board, depth).ok()?, depth)));
        finished.last().expect("depth 1 needs no budget")
    }

    /// The move that a solve would give, unless that takes very many nodes.
    pub fn choose(&mut self, board: &Board) -> Result<Option<Move>, Spent> {
        (self.searcher.nodes.patience, self.searcher.only_best) = (NODES_PER_MOVE, true);
        let values = match self.search(board, self.strategy.depth) {
            Ok(values) => values,
            Err(Stop::Spent) => return Err(Spent),
            Err(_) => {
                let (values, _) = self.deepen(board, NODES_PER_MOVE);
                self.budget.poll().map(|()| values)?
            }
        };
        Ok(best(&values))
    }

    fn search(&mut self, board: &Board, depth: usize) -> Result<Values, Stop> {
        let network =
            (self.strategy.algorithm == Algorithm::Ntuple).then(|| Network::for_search_from(board));
        let cut_off = cut_off(self.strategy.algorithm, depth);
        with_best_simd!(|simd| match Packed::for_search(board, depth) {
            Some(packed) => self.searcher.values(
                simd,
                packed,
                depth,
                cut_off,
                network.as_ref(),
                &mut self.tables.0
            ),
            None => self.searcher.values(
                simd,
                *board,
                depth,
                cut_off,
                network.as_ref(),
                &mut self.tables.1
            ),
        })
    }
}

/// What a search needs on either form of board.
struct Searcher<'a> {
    strategy: Strategy,
    spawns: ArrayVec<(u8, f32), 2>,
    nodes: Nodes<'a>,
    only_best: bool,
}

impl Searcher<'_> {
    #[inline(always)]
    fn values<P: Position>(
        &mut self,
        simd: impl Simd,
        board: P,
        depth: usize,
        cut_off: f32,
        network: Option<&Network>,
        table: &mut Table<P>,
    ) -> Result<Values, Stop>
    where
        Network: Evaluation<P>,
    {
        let Self {
            strategy: Strategy {
                algorithm, weights, ..
            },
            spawns,
            nodes,
            only_best,
        } = self;
        match (network, algorithm) {
            (_, Algorithm::Minimax) => Minimax {
                weights,
                nodes,
                spawns,
                killers: [(0, 0); DEEPEST],
            }
            .values(board, depth, *only_best),
            (Some(evaluation), _) => Expectimax {
                evaluation,
                table,
                nodes,
                spawns,
                cut_off,
                simd,
            }
            .values(board, depth),
            (None, _) => Expectimax {
                evaluation: &HandMade(*weights),
                table,
                nodes,
                spawns,
                cut_off,
                simd,
            }
            .values(board, depth),
        }
    }
}

/// The five terms, weighed.
struct HandMade([f64; 5]);

impl<P: Position> Evaluation<P> for HandMade {
    const LOST: f32 = -100_000.0;
    const MOVE: f32 = 0.0;

    #[inline(always)]
    fn value(&self, _: impl Simd, board: P) -> f32 {
        board.terms().weighed(&self.0) as f32
    }
}
