//! Solutions that differ only in blocks which no target depends on.

use super::cells::Cells;
use super::spare::Spare;
use super::tracer::Tracer;
use crate::games::lazor::board::{Grid, Level, Move, Tile};

/// The blocks in `tracer` light every target. The `spare` ones fit, and may go on any of the cells
/// that are left for them.
pub struct Family<'a, const WORDS: usize> {
    pub tracer: &'a Tracer<WORDS>,
    pub spare: Spare<WORDS>,
}

impl<const WORDS: usize> Family<'_, WORDS> {
    /// One of the solutions.
    pub fn example(&self, level: &Level) -> Grid {
        let mut grid = level.grid.clone();
        for cell in level.grid.cells() {
            if let Some(block) = self.tracer.block(Cells::<WORDS>::number(cell)) {
                grid[cell] = Tile::Block(block);
            }
        }
        self.spare.fill(&mut grid);
        grid
    }

    /// As many of `moves` as one of the solutions can have. Taking them as they come is best,
    /// since a move that is kept shuts out at most one other.
    pub fn shared(&self, moves: &[Move]) -> Vec<Move> {
        let mut spare = self.spare;
        let mut shared = moves.to_vec();
        shared.retain(|&Move { block, cell }| {
            let cell = Cells::<WORDS>::number(cell);
            let is_spare = spare.allows(cell, block) && spare.after(cell, block).fits();
            if is_spare {
                spare = spare.after(cell, block);
            }
            is_spare || self.tracer.block(cell) == Some(block)
        });
        shared
    }
}
