//! Minimax with alpha-beta pruning: the spawn is an adversary, who may put any new tile anywhere.

use arrayvec::ArrayVec;

use super::search::{MAX_DEPTH, NodeCounter, Values};
use super::terms::{HasTerms, TermWeights};
use crate::games::bits::bits;
use crate::games::exact::Stop;

/// Below any evaluation. A game that is lost sooner is worth one less for each move.
pub const LOST: f64 = -1e9;

pub struct Minimax<'a, 'b> {
    pub weights: &'a TermWeights,
    pub nodes: &'a mut NodeCounter<'b>,
    pub spawns: &'a [(u8, f32)],
    /// By depth, the cell and tile of the spawn that last hurt most. It is tried first.
    pub killers: [(usize, u8); MAX_DEPTH],
}

impl Minimax<'_, '_> {
    /// With `only_best`, a move that is no better than an earlier one gets just a bound.
    pub fn values<P: HasTerms>(
        mut self,
        board: P,
        depth: usize,
        only_best: bool,
    ) -> Result<Values, Stop> {
        let mut values = [None; 4];
        let mut best = f64::NEG_INFINITY;
        for (value, slid) in values.iter_mut().zip(board.slides()) {
            if slid == board {
                continue;
            }
            let found = match depth {
                1 => slid.terms().weighted_sum(self.weights),
                _ => self.min_node(slid, depth - 1, best, f64::INFINITY)?,
            };
            *value = Some(found);
            if only_best {
                best = best.max(found);
            }
        }
        Ok(values)
    }

    /// The value after the worst spawn. It is exact if it lies between `alpha` and `beta`, and
    /// otherwise a bound on that side.
    fn min_node<P: HasTerms>(
        &mut self,
        board: P,
        depth: usize,
        alpha: f64,
        beta: f64,
    ) -> Result<f64, Stop> {
        let empty = board.empty_cells();
        let killer @ (killer_bit, killer_exponent) = self.killers[depth];
        let killer_fits = killer_exponent != 0 && empty >> killer_bit & 1 != 0;
        let others = self
            .spawns
            .iter()
            .flat_map(|&(exponent, _)| bits(empty).map(move |bit| (bit, exponent)))
            .filter(|&spawn| spawn != killer);
        let mut worst = f64::INFINITY;
        for (bit, exponent) in killer_fits.then_some(killer).into_iter().chain(others) {
            let spawned = board.with_tile(bit, exponent);
            let value = self.max_node(spawned, depth, alpha, beta.min(worst))?;
            if value < worst {
                worst = value;
                self.killers[depth] = (bit, exponent);
            }
            if worst <= alpha {
                break;
            }
        }
        Ok(worst)
    }

    /// The value after the player's best move, within the same bounds.
    fn max_node<P: HasTerms>(
        &mut self,
        board: P,
        depth: usize,
        alpha: f64,
        beta: f64,
    ) -> Result<f64, Stop> {
        let mut moves = ArrayVec::<(f64, P), 4>::new();
        for slid in board.slides().into_iter().filter(|&slid| slid != board) {
            moves.push((slid.terms().weighted_sum(self.weights), slid));
        }
        self.nodes.visit(moves.len())?;
        let mut best = LOST - depth as f64;
        if depth == 1 {
            return Ok(moves.iter().fold(best, |best, &(value, _)| best.max(value)));
        }
        moves.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        for (_, slid) in moves {
            best = best.max(self.min_node(slid, depth - 1, alpha.max(best), beta)?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }
}
