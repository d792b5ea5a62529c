//! Expectimax: the player takes the best move, and the spawn is averaged over.

use arrayvec::ArrayVec;

use super::position::Position;
use super::search::{NodeCounter, Values};
use super::transposition::TranspositionTable;
use crate::games::bits::bits;
use crate::games::exact::Stop;
use crate::simd::Simd;

/// The cells of the largest board. A tile may spawn on any of them.
const MOST_CELLS: usize = 64;
const MOST_MOVES: usize = 4 * MOST_CELLS;

/// What a board is worth just after a move, before the spawn.
pub trait Evaluation<P> {
    /// The worth of a board on which no move is legal.
    const LOST: f32;
    /// What each move that is made adds.
    const MOVE: f32;

    fn value(&self, simd: impl Simd, board: P) -> f32;
}

pub struct Expectimax<'a, 'b, P, E, S> {
    pub evaluation: &'a E,
    pub table: &'a mut TranspositionTable<P>,
    pub nodes: &'a mut NodeCounter<'b>,
    /// Each exponent that can spawn, with its chance.
    pub spawns: &'a [(u8, f32)],
    /// A line that is less likely than this is evaluated, and not followed.
    pub cut_off: f32,
    pub simd: S,
}

impl<P: Position, E: Evaluation<P>, S: Simd> Expectimax<'_, '_, P, E, S> {
    #[inline(always)]
    pub fn values(mut self, board: P, depth: usize) -> Result<Values, Stop> {
        self.table.begin_search(depth);
        let mut values = [None; 4];
        for (value, slid) in values.iter_mut().zip(board.slides()) {
            if slid == board {
                continue;
            }
            let found = if depth > 1 {
                self.chance_node(slid, depth as u8 - 1, 1.0)?
            } else {
                self.evaluation.value(self.simd, slid)
            };
            *value = Some(f64::from(found));
        }
        Ok(values)
    }

    /// The value of a board that awaits its spawn, with `depth` more moves to search.
    fn chance_node(&mut self, board: P, depth: u8, chance: f32) -> Result<f32, Stop> {
        self.simd.run(
            #[inline(always)]
            || {
                if let Some(value) = self.table.probe(board, depth) {
                    return Ok(value);
                }
                let value = self.mean_over_spawns(board, depth, chance)?;
                self.table.store(board, depth, value);
                Ok(value)
            },
        )
    }

    #[inline(always)]
    fn mean_over_spawns(&mut self, board: P, depth: u8, chance: f32) -> Result<f32, Stop> {
        let empty = board.empty_cells();
        let mut total = 0.0;
        let cells = empty.count_ones() as f32;
        for &(exponent, share) in self.spawns {
            let chance = chance * share / cells;
            let spawned = bits(empty).map(|bit| board.with_tile(bit, exponent));
            let sum = if depth == 1 || chance < self.cut_off {
                self.sum_of_leaves(spawned)?
            } else {
                self.sum_of_max_nodes(spawned, depth - 1, chance)?
            };
            total += share * sum;
        }
        Ok(total / cells)
    }

    /// The sum of the boards' best moves, each searched further.
    #[inline(always)]
    fn sum_of_max_nodes(
        &mut self,
        boards: impl Iterator<Item = P>,
        depth: u8,
        chance: f32,
    ) -> Result<f32, Stop> {
        let mut total = 0.0;
        for board in boards {
            let mut best = E::LOST;
            for slid in board.slides().into_iter().filter(|&slid| slid != board) {
                best = best.max(E::MOVE + self.chance_node(slid, depth, chance)?);
            }
            total += best;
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
            *best = best.max(E::MOVE + self.evaluation.value(self.simd, slid));
        }
        Ok(best.iter().sum())
    }
}
