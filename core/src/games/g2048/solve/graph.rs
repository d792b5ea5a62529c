//! Expectimax over a graph of boards, which grows where play is likely to go.
//!
//! Good lines of play keep running into each other. Each one soon becomes too unlikely to follow,
//! but the boards on which they meet do not. So the search adds up the chances of all the lines that
//! reach a board, which is its *flow*, and follows the boards that have enough.
//!
//! A spawn raises the sum of the tiles by 2 or 4, so the boards fall into layers by that sum. A pass
//! sends the flow forward through the layers, and then the values back. The next pass steers by
//! those values, and asks for less flow.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::expectimax::Evaluation;
use super::position::Position;
use super::search::{NodeCounter, Values};
use crate::games::bits::bits;
use crate::games::exact::Stop;
use crate::simd::Simd;

/// The share of its flow that a board passes on. An error far ahead is less likely to sway the choice.
const FADING: f32 = 0.95;
/// The first moves share their flow as if their values lay this much closer. A value tends to rise
/// as it is searched, so a move that got all the flow would stay ahead for that reason alone.
const LENIENCE: f32 = 10.0;
/// A board that has been expanded is passed through with this share of the least flow.
const REVISITING: f32 = 0.3;
/// A line that carries less than this share of the least flow is dropped.
const TRICKLE: f32 = 0.02;
/// Most searches need no more nodes.
const USUAL_NODES: usize = 2048;
/// The node that every illegal move leads to. Its value makes it implausible, without a branch.
const ILLEGAL: u32 = 0;
const ILLEGAL_VALUE: f32 = -1e6;

/// The node that each move leads to.
type Moves = [u32; 4];

/// A board that awaits its spawn.
#[derive(Clone, Copy)]
struct Node<P> {
    board: P,
    value: f32,
    /// What has reached it in this pass, and has not yet gone on.
    flow: f32,
    /// Once it is expanded, where its spawns begin in [`Graph::spawned`].
    first_spawn: Option<u32>,
}

pub struct Graph<'a, P: Position, E, S> {
    evaluation: &'a E,
    simd: S,
    /// Each exponent that can spawn, with its chance.
    spawns: &'a [(u8, f32)],
    /// It stops growing with this many nodes and spawns together.
    room: usize,
    first_moves: Moves,
    nodes: Vec<Node<P>>,
    ids: FxHashMap<P::Key, u32>,
    /// The moves after each spawn on each expanded board.
    spawned: Vec<Moves>,
    /// The nodes that have flow, by half of what has spawned. Those of the horizon are left out.
    layers: Vec<Vec<u32>>,
    /// The most moves that it has looked ahead, where a 4 counts as a move more.
    pub depth: usize,
}

/// The most bytes that a graph needs. A vector or a table that doubles is there three times over.
pub fn memory_for<P: Position>(room: usize) -> usize {
    3 * room * (size_of::<Node<P>>() + size_of::<(P::Key, u32)>() + size_of::<u32>())
}

impl<'a, P: Position, E: Evaluation<P>, S: Simd> Graph<'a, P, E, S> {
    /// With the moves on `board` evaluated. It will look at most `horizon` moves ahead.
    #[inline(always)]
    pub fn new(
        evaluation: &'a E,
        simd: S,
        spawns: &'a [(u8, f32)],
        board: P,
        horizon: usize,
        room: usize,
    ) -> Self {
        let mut graph = Self {
            evaluation,
            simd,
            spawns,
            room,
            first_moves: [ILLEGAL; 4],
            nodes: Vec::with_capacity(USUAL_NODES),
            ids: FxHashMap::with_capacity_and_hasher(USUAL_NODES, FxBuildHasher),
            spawned: Vec::with_capacity(USUAL_NODES),
            layers: vec![Vec::new(); horizon - 1],
            depth: 1,
        };
        graph.add(P::default());
        graph.first_moves = graph.moves_on(board);
        graph.evaluate_from(1);
        graph
    }

    pub fn values(&self) -> Values {
        let value = |id: u32| f64::from(self.nodes[id as usize].value);
        self.first_moves
            .map(|id| (id != ILLEGAL).then(|| value(id)))
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() + self.spawned.len() >= self.room
    }

    /// Follows every first move, and then the boards with at least this flow. If it is stopped, the
    /// values are still those of the pass before, and no other pass may follow.
    #[inline(always)]
    pub fn pass(&mut self, least_flow: f32, counter: &mut NodeCounter) -> Result<(), Stop> {
        let values = self.values_of(self.first_moves);
        let best = highest(values);
        let closer = values.map(|value| best - (best - value) / LENIENCE);
        self.send(1.0, self.first_moves, closer, 0, 0.0);

        let mut followed = Vec::new();
        let mut depth = self.depth;
        for layer in 0..self.layers.len() {
            for index in 0..self.layers[layer].len() {
                let id = self.layers[layer][index] as usize;
                let flow = std::mem::take(&mut self.nodes[id].flow);
                let has = |needed: f32| layer == 0 || flow >= needed;
                let follows = match self.nodes[id].first_spawn {
                    Some(_) => has(REVISITING * least_flow),
                    None => has(least_flow) && self.expand(id, counter)?,
                };
                if follows {
                    self.send_on(id, FADING * flow, layer, TRICKLE * least_flow);
                    followed.push(id);
                    depth = depth.max(layer + 2);
                }
            }
            self.layers[layer].clear();
        }
        for id in followed.into_iter().rev() {
            self.nodes[id].value = self.mean_over_spawns(id);
        }
        self.depth = depth;
        Ok(())
    }

    /// Adds the boards after each spawn and move, unless there is no need or no room.
    #[inline(always)]
    fn expand(&mut self, id: usize, counter: &mut NodeCounter) -> Result<bool, Stop> {
        let board = self.nodes[id].board;
        if self.is_full() || self.evaluation.true_value(board).is_some() {
            return Ok(false);
        }
        let known = self.nodes.len();
        self.nodes[id].first_spawn = Some(self.spawned.len() as u32);
        for &(exponent, _) in self.spawns {
            for bit in bits(board.empty_cells()) {
                let moves = self.moves_on(board.with_tile(bit, exponent));
                self.spawned.push(moves);
            }
        }
        self.evaluate_from(known);
        counter.visit(self.nodes.len() - known)?;
        Ok(true)
    }

    #[inline(always)]
    fn moves_on(&mut self, board: P) -> Moves {
        let mut moves = [ILLEGAL; 4];
        for (id, slid) in moves.iter_mut().zip(board.slides()) {
            if slid != board {
                let next = self.nodes.len() as u32;
                *id = *self.ids.entry(slid.key()).or_insert(next);
                if *id == next {
                    self.add(slid);
                }
            }
        }
        moves
    }

    #[inline(always)]
    fn add(&mut self, board: P) {
        self.nodes.push(Node {
            board,
            value: ILLEGAL_VALUE,
            flow: 0.0,
            first_spawn: None,
        });
    }

    /// New nodes are evaluated in a row, so that their reads from memory overlap.
    #[inline(always)]
    fn evaluate_from(&mut self, first: usize) {
        for node in &mut self.nodes[first..] {
            node.value = self.evaluation.value(self.simd, node.board);
        }
    }

    /// Each spawn on an expanded board: its place in `spawned`, its exponent and its chance.
    #[inline(always)]
    fn spawns_on(&self, id: usize) -> impl Iterator<Item = (usize, u8, f32)> + use<'a, P, E, S> {
        let node = &self.nodes[id];
        let first = node.first_spawn.expect("the node is expanded") as usize;
        let cells = node.board.empty_cells().count_ones() as usize;
        let kinds = self.spawns.iter().enumerate();
        kinds.flat_map(move |(kind, &(exponent, chance))| {
            let share = chance / cells as f32;
            (0..cells).map(move |cell| (first + kind * cells + cell, exponent, share))
        })
    }

    #[inline(always)]
    fn send_on(&mut self, id: usize, flow: f32, layer: usize, least: f32) {
        for (place, exponent, chance) in self.spawns_on(id) {
            let moves = self.spawned[place];
            let next_layer = layer + usize::from(exponent);
            self.send(
                flow * chance,
                moves,
                self.values_of(moves),
                next_layer,
                least,
            );
        }
    }

    /// Shares `flow` among the moves, each as far as it is plausible.
    #[inline(always)]
    fn send(&mut self, flow: f32, moves: Moves, values: [f32; 4], layer: usize, least: f32) {
        let Some(waiting) = self.layers.get_mut(layer).filter(|_| flow > least) else {
            return;
        };
        let best = highest(values);
        let weights = values.map(|value| E::plausibility(value, best));
        let unit = flow / weights.iter().sum::<f32>();
        for (id, weight) in moves.into_iter().zip(weights) {
            let share = weight * unit;
            if share > least && id != ILLEGAL {
                let node = &mut self.nodes[id as usize];
                if node.flow == 0.0 {
                    waiting.push(id);
                }
                node.flow += share;
            }
        }
    }

    #[inline(always)]
    fn mean_over_spawns(&self, id: usize) -> f32 {
        let mut total = 0.0;
        for (place, _, chance) in self.spawns_on(id) {
            let best = highest(self.values_of(self.spawned[place]));
            total += chance * E::before_move(best).max(E::LOST);
        }
        total
    }

    #[inline(always)]
    fn values_of(&self, moves: Moves) -> [f32; 4] {
        moves.map(|id| self.nodes[id as usize].value)
    }
}

#[inline(always)]
fn highest([up, down, left, right]: [f32; 4]) -> f32 {
    up.max(down).max(left.max(right))
}
