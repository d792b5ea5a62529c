//! A planted solution.

use crate::games::Cell;
use crate::games::lazor::board::{Grid, Laser, Tile};

/// A block of the planted solution.
#[derive(Clone, Copy)]
pub struct Planted {
    pub cell: Cell,
    /// Whether it is to be part of the level, and not the player's to place.
    pub is_fixed: bool,
}

/// Lasers and blocks, with no targets yet.
#[derive(Clone)]
pub struct Layout {
    /// The wished grid with all the blocks on it.
    pub solution: Grid,
    pub blocks: Vec<Planted>,
    pub lasers: Vec<Laser>,
}

impl Layout {
    /// The grid before the player has placed a block.
    pub fn unsolved(&self) -> Grid {
        let mut grid = self.solution.clone();
        for block in self.blocks.iter().filter(|block| !block.is_fixed) {
            grid[block.cell] = Tile::Open;
        }
        grid
    }
}
