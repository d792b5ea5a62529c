//! The blocks that are not placed yet, and the cells that are left for them.

use super::cells::Cells;
use crate::games::lazor::block::{BlockKind, Stock, each_block, turning_blocks};
use crate::games::lazor::board::{Grid, Level, Tile};

const OPAQUE: usize = BlockKind::Opaque as usize;

#[derive(Clone, Copy)]
pub struct Spare<const WORDS: usize> {
    pub stock: Stock,
    /// The cells that may take an opaque block.
    pub for_opaque: Cells<WORDS>,
    /// Those of them that may take any other block too.
    pub for_turning: Cells<WORDS>,
}

impl<const WORDS: usize> Spare<WORDS> {
    pub fn new(level: &Level) -> Self {
        let mut open = Cells::EMPTY;
        for cell in level.grid.cells() {
            if level.grid[cell] == Tile::Open {
                open.insert(Cells::<WORDS>::number(cell));
            }
        }
        Self {
            stock: level.blocks,
            for_opaque: open,
            for_turning: open,
        }
    }

    /// How many of the blocks can turn a beam.
    #[inline(always)]
    pub fn turns(&self) -> usize {
        turning_blocks(self.stock)
    }

    /// Whether the cells are enough for the blocks.
    #[inline(always)]
    pub fn fits(&self) -> bool {
        let turns = self.turns();
        turns <= self.for_turning.len() && turns + self.stock[OPAQUE] <= self.for_opaque.len()
    }

    #[inline(always)]
    pub fn allows(&self, cell: usize, block: BlockKind) -> bool {
        let cells = match block {
            BlockKind::Opaque => self.for_opaque,
            _ => self.for_turning,
        };
        self.stock[block as usize] > 0 && cells.contains(cell)
    }

    /// What is left once `block` is on `cell`.
    #[inline(always)]
    pub fn after(mut self, cell: usize, block: BlockKind) -> Self {
        self.stock[block as usize] -= 1;
        self.close(cell);
        self
    }

    /// Lets no block go on `cell`.
    #[inline(always)]
    pub fn close(&mut self, cell: usize) {
        self.for_opaque.remove(cell);
        self.for_turning.remove(cell);
    }

    /// Lets any block go on `cell`.
    pub fn release(&mut self, cell: usize) {
        self.for_opaque.insert(cell);
        self.for_turning.insert(cell);
    }

    /// What is left if `cells` stay empty.
    #[inline(always)]
    pub fn avoiding(mut self, cells: Cells<WORDS>) -> Self {
        self.for_opaque -= cells;
        self.for_turning -= cells;
        self
    }

    /// The ways to place the blocks, which fit, or `u64::MAX` if there are more.
    pub fn ways(&self) -> u64 {
        let mut turning = self.stock;
        let opaque = std::mem::take(&mut turning[OPAQUE]);
        let opaque_ways = binomial(self.for_opaque.len() - self.turns(), opaque);
        arrangements(self.for_turning.len(), turning).saturating_mul(opaque_ways)
    }

    /// Puts the blocks, which fit, on the first cells that take them.
    pub fn fill(mut self, grid: &mut Grid) {
        let mut blocks = each_block(self.stock);
        blocks.sort_by_key(|&block| block == BlockKind::Opaque);
        for block in blocks {
            let cell = self
                .for_opaque
                .iter()
                .find(|&cell| self.allows(cell, block));
            let cell = cell.expect("the blocks fit");
            grid[Cells::<WORDS>::cell(cell)] = Tile::Block(block);
            self = self.after(cell, block);
        }
    }
}

/// The ways to put `stock` on `cells` cells, or `u64::MAX` if there are more.
pub fn arrangements(mut cells: usize, stock: Stock) -> u64 {
    let mut ways = 1u64;
    for count in stock {
        ways = ways.saturating_mul(binomial(cells, count));
        cells -= count;
    }
    ways
}

/// The ways to choose `count` of `cells`, or `u64::MAX` if there are more.
fn binomial(cells: usize, count: usize) -> u64 {
    let mut ways = 1u64;
    // Each partial product is a whole number of ways, and none is less than the one before.
    for chosen in 0..count.min(cells - count) {
        let more = u128::from(ways) * (cells - chosen) as u128 / (chosen + 1) as u128;
        let Ok(more) = more.try_into() else {
            return u64::MAX;
        };
        ways = more;
    }
    ways
}
