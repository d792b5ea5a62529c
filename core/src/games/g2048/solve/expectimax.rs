//! Expectimax: the player takes the best move, and the spawn is averaged over.

use arrayvec::ArrayVec;

use super::position::Position;
use super::{Nodes, Values};
use crate::games::bits::bits;
use crate::games::exact::Stop;
use crate::simd::Simd;

/// What a board is worth just after a move, before the spawn.
pub trait Evaluation<P> {
    /// The worth of a board on which no move is legal.
    const LOST: f32;
    /// What each move that is made adds.
    const MOVE: f32;

    fn value(&self, simd: impl Simd, board: P) -> f32;
}

/// The values of boards that this search has met, each with the depth that it was searched to.
pub struct Table<P> {
    entries: Vec<Entry<P>>,
    /// Counts searches, so that a new one need not clear the table.
    search: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Entry<P> {
    board: P,
    value: f32,
    search: u32,
    depth: u8,
}

impl<P: Position> Table<P> {
    pub const fn new() -> Self {
        Self {
            entries: Vec::new(),
            search: 0,
        }
    }

    pub const fn len_for(depth: usize) -> usize {
        1 << if depth < 3 {
            0
        } else if depth < 8 {
            2 * depth + 3
        } else {
            18
        }
    }

    fn begin(&mut self, depth: usize) {
        self.entries.resize(Self::len_for(depth), Entry::default());
        self.search += 1;
    }

    fn entry(&mut self, board: P) -> &mut Entry<P> {
        let index = board.hash() as usize & (self.entries.len() - 1);
        &mut self.entries[index]
    }
}

pub struct Expectimax<'a, 'b, P, E, S> {
    pub evaluation: &'a E,
    pub table: &'a mut Table<P>,
    pub nodes: &'a mut Nodes<'b>,
    /// Each exponent that can spawn, with its chance.
    pub spawns: &'a [(u8, f32)],
    /// A line that is less likely than this is evaluated, and not followed.
    pub cut_off: f32,
    pub simd: S,
}

impl<P: Position, E: Evaluation<P>, S: Simd> Expectimax<'_, '_, P, E, S> {
    #[inline(always)]
    pub fn values(mut self, board: P, depth: usize) -> Result<Values, Stop> {
        self.table.begin(depth);
        let mut values = [None; 4];
        for (value, slid) in values
            .iter_mut()
            .zip(board.slides())
            .filter(|(_, slid)| *slid != board)
        {
            *value = Some(f64::from(if depth > 1 {
                self.remembered(slid, depth as u8 - 1, 1.0)?
            } else {
                self.evaluation.value(self.simd, slid)
            }));
        }
        Ok(values)
    }

    /// The value of a board that awaits its spawn, with `depth` more moves to search.
    fn remembered(&mut self, board: P, depth: u8, chance: f32) -> Result<f32, Stop> {
        self.simd.run(
            #[inline(always)]
            || {
                let (search, entry) = (self.table.search, *self.table.entry(board));
                if entry.search == search && entry.board == board && entry.depth >= depth {
                    return Ok(entry.value);
                }
                let value = self.searched(board, depth, chance)?;
                *self.table.entry(board) = Entry {
                    board,
                    value,
                    search,
                    depth,
                };
                Ok(value)
            },
        )
    }

    #[inline(always)]
    fn searched(&mut self, board: P, depth: u8, chance: f32) -> Result<f32, Stop> {
        let (empty, mut total) = (board.empty_cells(), 0.0);
        let cells = empty.count_ones() as f32;
        for &(exponent, share) in self.spawns {
            let chance = chance * share / cells;
            let spawned = bits(empty).map(|bit| board.with_tile(bit, exponent));
            total += share
                * if depth == 1 || chance < self.cut_off {
                    self.evaluated(spawned)?
                } else {
                    self.followed(spawned, depth - 1, chance)?
                };
        }
        Ok(total / cells)
    }

    /// The sum of the boards' best moves.
    #[inline(always)]
    fn followed(
        &mut self,
        boards: impl Iterator<Item = P>,
        depth: u8,
        chance: f32,
    ) -> Result<f32, Stop> {
        let mut total = 0.0;
        for board in boards {
            let mut best = E::LOST;
            for slid in board.slides().into_iter().filter(|&slid| slid != board) {
                best = best.max(E::MOVE + self.remembered(slid, depth, chance)?);
            }
            total += best;
        }
        Ok(total)
    }

    /// Likewise, by the evaluation. The moves are listed first, so that no branch stands between
    /// the evaluations, and their reads from memory overlap.
    #[inline(always)]
    fn evaluated(&mut self, boards: impl Iterator<Item = P>) -> Result<f32, Stop> {
        let (mut moves, mut best) = (ArrayVec::<(P, u8), 256>::new(), ArrayVec::<f32, 64>::new());
        for board in boards {
            for slid in board.slides() {
                moves.push((slid, best.len() as u8));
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
