//! One search, on the quickest form of board that will do.

use arrayvec::ArrayVec;

use super::Found;
use super::doubt::{resolve, room_for};
use super::expectimax::{Evaluation, Expectimax, FULL_WIDTH_DEPTH};
use super::graph::Graph;
use super::minimax::Minimax;
use super::network::Network;
use super::network::book::{Book, WithBook};
use super::packed::{Packed, fits_packed};
use super::position::Position;
use super::search::{MAX_DEPTH, NodeCounter, Values};
use super::strategy::{DEFAULT_FOUR_CHANCE, Strategy, cut_off, spawn_chances};
use super::terms::{HasTerms, Heuristic};
use super::transposition::{TranspositionTable, len_for};
use crate::budget::Budget;
use crate::games::exact::Stop;
use crate::games::g2048::algorithm::Algorithm;
use crate::games::g2048::board::Board;
use crate::simd::with_best_simd;

/// It keeps its tables from one search to the next, but nothing that is in them.
pub struct Searcher<'a> {
    pub context: Context<'a>,
    packed_table: TranspositionTable<u64>,
    board_table: TranspositionTable<Board>,
}

/// What a search needs on any form of board.
pub struct Context<'a> {
    strategy: Strategy,
    spawns: ArrayVec<(u8, f32), 2>,
    pub nodes: NodeCounter<'a>,
    /// Whether the values of the other moves may be mere bounds.
    pub only_best: bool,
    /// See [`Expectimax::likeliest_cut`].
    likeliest_cut: f32,
}

impl<'a> Searcher<'a> {
    pub fn new(strategy: Strategy, budget: &'a Budget) -> Self {
        let spawns = spawn_chances(strategy.four_chance)
            .map(|(exponent, chance)| (exponent, chance as f32))
            .collect();
        Self {
            context: Context {
                strategy,
                spawns,
                nodes: NodeCounter::new(budget),
                only_best: false,
                likeliest_cut: 1.0,
            },
            packed_table: TranspositionTable::new(),
            board_table: TranspositionTable::new(),
        }
    }

    /// Whether a search of this depth would give just what the one before it gave.
    pub fn would_repeat(&self, depth: usize) -> bool {
        let follows_more =
            self.context.likeliest_cut >= cut_off(self.context.strategy.algorithm, depth);
        // Where lines are cut off, what the table happens to keep can change a value.
        let has_new_table = depth > FULL_WIDTH_DEPTH + 1 && len_for(depth) > len_for(depth - 1);
        !follows_more && !has_new_table
    }

    /// With the hand-made evaluation.
    pub fn by_terms(&mut self, board: &Board, depth: usize) -> Result<Values, Stop> {
        let context = &mut self.context;
        match Packed::<4, 4>::for_search(board, depth) {
            Some(packed) => context.by_terms(packed, depth, &mut self.packed_table),
            None => context.by_terms(*board, depth, &mut self.board_table),
        }
    }

    /// `board` has the network's size.
    pub fn by_network(
        &mut self,
        network: &Network,
        board: &Board,
        depth: usize,
    ) -> Result<Found, Stop> {
        let context = &mut self.context;
        // The book's values are true only of the usual game.
        let is_usual = context.strategy.four_chance == DEFAULT_FOUR_CHANCE;
        let book = if is_usual {
            &network.book
        } else {
            &Book::default()
        };
        let estimator = &network.for_search_from(board);
        if !fits_packed(board, depth) {
            return context.by_network(estimator, *board, depth, &mut self.board_table);
        }
        let word = Packed::<4, 4>::new(board, |exponent| exponent).0;
        let table = &mut self.packed_table;
        match board.size() {
            (3, 3) => context.by_network(
                &WithBook { book, estimator },
                Packed::<3, 3>(word),
                depth,
                table,
            ),
            (3, 4) => context.by_network(estimator, Packed::<3, 4>(word), depth, table),
            _ => context.by_network(estimator, Packed::<4, 4>(word), depth, table),
        }
    }
}

impl Context<'_> {
    fn by_terms<P: HasTerms>(
        &mut self,
        board: P,
        depth: usize,
        table: &mut TranspositionTable<P::Key>,
    ) -> Result<Values, Stop> {
        if self.strategy.algorithm != Algorithm::Minimax {
            return self.expectimax(&Heuristic(self.strategy.weights), board, depth, table);
        }
        let search = Minimax {
            weights: &self.strategy.weights,
            nodes: &mut self.nodes,
            spawns: &self.spawns,
            killers: [(0, 0); MAX_DEPTH],
        };
        search.values(board, depth, self.only_best)
    }

    fn by_network<P: Position>(
        &mut self,
        evaluation: &impl Evaluation<P>,
        board: P,
        depth: usize,
        table: &mut TranspositionTable<P::Key>,
    ) -> Result<Found, Stop> {
        let (values, depth) = match self.strategy.effort {
            Some(effort) => self.thrifty(evaluation, board, depth, effort),
            None => (self.expectimax(evaluation, board, depth, table)?, depth),
        };
        Ok(Found {
            values,
            algorithm: Algorithm::Ntuple,
            depth,
        })
    }

    fn expectimax<P: Position>(
        &mut self,
        evaluation: &impl Evaluation<P>,
        board: P,
        depth: usize,
        table: &mut TranspositionTable<P::Key>,
    ) -> Result<Values, Stop> {
        self.likeliest_cut = 0.0;
        with_best_simd!(|simd| {
            let search = Expectimax {
                evaluation,
                table,
                nodes: &mut self.nodes,
                spawns: &self.spawns,
                depth,
                cut_off: cut_off(self.strategy.algorithm, depth),
                likeliest_cut: &mut self.likeliest_cut,
                simd,
            };
            search.values(board)
        })
    }

    /// The values of the last pass that it finishes, and how far that looked.
    fn thrifty<P: Position>(
        &mut self,
        evaluation: &impl Evaluation<P>,
        board: P,
        horizon: usize,
        effort: usize,
    ) -> (Values, usize) {
        with_best_simd!(|simd| {
            let room = room_for(effort);
            let mut graph = Graph::new(evaluation, simd, &self.spawns, board, horizon, room);
            resolve(&mut graph, effort, &mut self.nodes);
            (graph.values(), graph.depth)
        })
    }
}
