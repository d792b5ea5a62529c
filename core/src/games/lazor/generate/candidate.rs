//! A level in the making, with its planted solution.

use crate::games::Cell;
use crate::games::lazor::board::{Grid, Level, Tile};

/// A level that the planted blocks solve.
pub struct Candidate {
    pub level: Level,
    /// The exact number of solutions.
    pub count: u64,
    /// The player's blocks in the planted solution.
    pub placed: Vec<(Cell, Tile)>,
}

impl Candidate {
    pub fn solution(&self) -> Grid {
        let mut solution = self.level.grid.clone();
        for &(cell, block) in &self.placed {
            solution[cell] = block;
        }
        solution
    }

    pub fn barred(&self) -> usize {
        self.level.grid.count(Tile::Barred)
    }
}
