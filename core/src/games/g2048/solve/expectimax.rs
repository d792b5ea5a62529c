//! Expectimax: the player takes the best move, and the spawn is averaged over.
//!
//! Every line is followed for the first few moves. Beyond them a line is followed only while it is
//! likely enough. Its likelihood is the product of its spawns' chances and its moves' plausibility.

use arrayvec::ArrayVec;

use super::position::Position;
use super::search::{NodeCounter, Values};
use super::transposition::{Reach, TranspositionTable};
use crate::games::bits::bits;
use crate::games::exact::Stop;
use crate::simd::Simd;

/// Every line is followed for this many moves.
pub const FULL_WIDTH_DEPTH: usize = 3;
/// The cells of the largest board. A tile may spawn on any of them.
const MOST_CELLS: usize = 64;
const MOST_MOVES: usize = 4 * MOST_CELLS;

/// What a board is worth just after a move, before the spawn.
pub trait Evaluation<P> {
    /// The worth of a board on which no move is legal.
    const LOST: f32;

    fn value(&self, simd: impl Simd, board: P) -> f32;

    /// The value, if it is known so well that no search could improve on it.
    fn true_value(&self, _board: P) -> Option<f32> {
        None
    }

    /// The worth of a board whose best move has this value.
    fn before_move(value: f32) -> f32 {
        value
    }

    /// From 0 to 1, how likely a move is to be played that seems to have this value.
    fn plausibility(_value: f32, _best: f32) -> f32 {
        1.0
    }
}

pub struct Expectimax<'a, 'b, P: Position, E, S> {
    pub evaluation: &'a E,
    pub table: &'a mut TranspositionTable<P::Key>,
    pub nodes: &'a mut NodeCounter<'b>,
    /// Each exponent that can spawn, with its chance.
    pub spawns: &'a [(u8, f32)],
    pub depth: usize,
    /// A line that is less likely than this is evaluated, and not followed.
    pub cut_off: f32,
    /// Gets the highest likelihood of a line that was cut off. Any deeper search whose cut-off is
    /// above it would only repeat this one.
    pub likeliest_cut: &'a mut f32,
    pub simd: S,
}

impl<P: Position, E: Evaluation<P>, S: Simd> Expectimax<'_, '_, P, E, S> {
    #[inline(always)]
    pub fn values(mut self, board: P) -> Result<Values, Stop> {
        self.table.begin_search(self.depth, self.cut_off > 0.0);
        let root = Reach {
            depth: self.depth as u8,
            likelihood: 1.0,
        };
        let values = if self.depth == 1 {
            *self.likeliest_cut = 1.0;
            self.glance(board)
        } else {
            self.max_node(board, root)?
        };
        Ok(values.map(|value| value.map(f64::from)))
    }

    /// The evaluation of each legal move.
    #[inline(always)]
    fn glance(&self, board: P) -> [Option<f32>; 4] {
        let mut values = [None; 4];
        for (value, slid) in values.iter_mut().zip(board.slides()) {
            if slid != board {
                *value = Some(self.evaluation.value(self.simd, slid));
            }
        }
        values
    }

    /// The value of each legal move. The one that looks best is searched first, and the others are
    /// held against what it turns out to be worth.
    #[inline(always)]
    fn max_node(&mut self, board: P, reach: Reach) -> Result<[Option<f32>; 4], Stop> {
        let slides = board.slides();
        let mut values = self.glance(board);
        let mut order = ArrayVec::<(usize, f32), 4>::new();
        order.extend((0..4).filter_map(|way| Some((way, values[way]?))));
        order.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.nodes.visit(order.len())?;
        let mut best = E::LOST;
        for (way, mut value) in order {
            let next = Reach {
                depth: reach.depth - 1,
                likelihood: reach.likelihood * E::plausibility(value, best),
            };
            if self.follows(next) {
                value = self.chance_node(slides[way], next)?;
            }
            values[way] = Some(value);
            best = best.max(value);
        }
        Ok(values)
    }

    /// Whether to search on from a board that awaits its spawn.
    #[inline(always)]
    fn follows(&mut self, reach: Reach) -> bool {
        let moves_made = self.depth - usize::from(reach.depth);
        let is_likely = moves_made < FULL_WIDTH_DEPTH || reach.likelihood >= self.cut_off;
        let follows = is_likely && reach.depth > 0;
        if !follows {
            *self.likeliest_cut = self.likeliest_cut.max(reach.likelihood);
        }
        follows
    }

    /// The value of a board that awaits its spawn.
    fn chance_node(&mut self, board: P, reach: Reach) -> Result<f32, Stop> {
        self.simd.run(
            #[inline(always)]
            || {
                let known = self.table.probe(board, reach);
                if let Some(value) = known.or_else(|| self.evaluation.true_value(board)) {
                    return Ok(value);
                }
                let value = self.mean_over_spawns(board, reach)?;
                self.table.store(board, reach, value);
                Ok(value)
            },
        )
    }

    #[inline(always)]
    fn mean_over_spawns(&mut self, board: P, reach: Reach) -> Result<f32, Stop> {
        let empty = board.empty_cells();
        let cells = empty.count_ones() as f32;
        let mut total = 0.0;
        for &(exponent, chance) in self.spawns {
            let after_spawn = Reach {
                likelihood: reach.likelihood * chance / cells,
                ..reach
            };
            let after_best_move = Reach {
                depth: reach.depth - 1,
                ..after_spawn
            };
            let spawned = bits(empty).map(|bit| board.with_tile(bit, exponent));
            let sum = if self.follows(after_best_move) {
                self.sum_of_max_nodes(spawned, after_spawn)?
            } else {
                self.sum_of_leaves(spawned)?
            };
            total += chance * sum;
        }
        Ok(total / cells)
    }

    /// The sum of the boards' best moves, each searched further.
    #[inline(always)]
    fn sum_of_max_nodes(
        &mut self,
        boards: impl Iterator<Item = P>,
        reach: Reach,
    ) -> Result<f32, Stop> {
        let mut total = 0.0;
        for board in boards {
            let values = self.max_node(board, reach)?.into_iter().flatten();
            total += values.map(E::before_move).fold(E::LOST, f32::max);
        }
        Ok(total)
    }

    /// The sum of the boards' best moves, each just evaluated. The moves are listed first, so that
    /// no branch stands between the evaluations, and their reads from memory overlap.
    #[inline(always)]
    fn sum_of_leaves(&mut self, boards: impl Iterator<Item = P>) -> Result<f32, Stop> {
        let mut moves = ArrayVec::<(P, u8), MOST_MOVES>::new();
        let mut best = ArrayVec::<f32, MOST_CELLS>::new();
        for board in boards {
            for slid in board.slides() {
                moves.push((slid, best.len() as u8));
                // This takes an illegal move back without a branch.
                moves.truncate(moves.len() - usize::from(slid == board));
            }
            best.push(E::LOST);
        }
        self.nodes.visit(moves.len())?;
        for &(slid, index) in &moves {
            let best = &mut best[usize::from(index)];
            *best = best.max(E::before_move(self.evaluation.value(self.simd, slid)));
        }
        Ok(best.iter().sum())
    }
}
