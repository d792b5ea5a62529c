//! Minimax with alpha-beta pruning: the spawn is an adversary, who may put any new tile anywhere.

use arrayvec::ArrayVec;

use super::position::Position;
use super::{DEEPEST, Nodes, Values};
use crate::games::bits::bits;
use crate::games::exact::Stop;

/// Below any evaluation. A game that is lost sooner is worth one less for each move.
pub const LOST: f64 = -1e9;

pub struct Minimax<'a, 'b> {
    pub weights: &'a [f64; 5],
    pub nodes: &'a mut Nodes<'b>,
    pub spawns: &'a [(u8, f32)],
    /// By depth, the cell and tile of the spawn that last hurt most. It is tried first.
    pub killers: [(usize, u8); DEEPEST],
}

impl Minimax<'_, '_> {
    /// With `only_best`, a move that is no better than an earlier one gets just a bound.
    pub fn values<P: Position>(
        mut self,
        board: P,
        depth: usize,
        only_best: bool,
    ) -> Result<Values, Stop> {
        let (mut values, mut best) = ([None; 4], f64::NEG_INFINITY);
        for (value, slid) in values
            .iter_mut()
            .zip(board.slides())
            .filter(|(_, slid)| *slid != board)
        {
            let found = match depth {
                1 => slid.terms().weighed(self.weights),
                _ => self.worst_spawn(slid, depth - 1, best, f64::INFINITY)?,
            };
            *value = Some(found);
            best = if only_best { best.max(found) } else { best };
        }
        Ok(values)
    }

    /// Exact if it lies between `floor` and `ceiling`, and otherwise a bound on that side.
    fn worst_spawn<P: Position>(
        &mut self,
        board: P,
        depth: usize,
        floor: f64,
        ceiling: f64,
    ) -> Result<f64, Stop> {
        let (empty, killer, spawns) = (board.empty_cells(), self.killers[depth], self.spawns);
        let all = spawns
            .iter()
            .flat_map(|&(exponent, _)| bits(empty).map(move |bit| (bit, exponent)));
        let first = (killer.1 != 0 && empty >> killer.0 & 1 != 0).then_some(killer);
        let mut worst = f64::INFINITY;
        for (bit, exponent) in first
            .into_iter()
            .chain(all.filter(|&spawn| spawn != killer))
        {
            let value = self.best_move(
                board.with_tile(bit, exponent),
                depth,
                floor,
                ceiling.min(worst),
            )?;
            if value < worst {
                (worst, self.killers[depth]) = (value, (bit, exponent));
            }
            if worst <= floor {
                break;
            }
        }
        Ok(worst)
    }

    fn best_move<P: Position>(
        &mut self,
        board: P,
        depth: usize,
        floor: f64,
        ceiling: f64,
    ) -> Result<f64, Stop> {
        let mut moves = ArrayVec::<(f64, P), 4>::new();
        for slid in board.slides().into_iter().filter(|&slid| slid != board) {
            moves.push((slid.terms().weighed(self.weights), slid));
        }
        self.nodes.visit(moves.len())?;
        let mut best = LOST - depth as f64;
        if depth == 1 {
            return Ok(moves.iter().fold(best, |best, &(value, _)| best.max(value)));
        }
        moves.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        for (_, slid) in moves {
            best = best.max(self.worst_spawn(slid, depth - 1, floor.max(best), ceiling)?);
            if best >= ceiling {
                break;
            }
        }
        Ok(best)
    }
}
