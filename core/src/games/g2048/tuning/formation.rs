//! How well a board's large tiles are lined up for the merges to come.
//!
//! A tile that is out of line does no harm for thousands of moves, which is beyond what a network
//! looks ahead. Left to itself the network would never learn to keep them in line, so training
//! charges each move a small risk for every break in the line.

use crate::games::g2048::solve::network::layout::Layout;

/// The exponent of 512.
const SMALLEST_LARGE: u8 = 9;
/// The lowest bit of each cell of a packed board.
const CELLS: u64 = 0x1111_1111_1111_1111;
const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;
const LAST_COLUMN: u64 = FIRST_COLUMN << 12;

/// The large tiles that do not touch the next larger one. The largest belongs in a corner.
#[inline(always)]
pub fn breaks(layout: &Layout, board: u64) -> u32 {
    let top_corners = 1 | 1 << (4 * (layout.width - 1));
    let mut in_line: u64 = top_corners | top_corners << (16 * (layout.height - 1));
    let mut breaks = 0;
    for exponent in (SMALLEST_LARGE..16).rev() {
        let tiles = cells_with(board, exponent);
        if tiles != 0 {
            breaks += u32::from(tiles & in_line == 0);
            in_line = neighbours(tiles);
        }
    }
    breaks
}

#[inline(always)]
fn cells_with(board: u64, exponent: u8) -> u64 {
    let difference = board ^ (CELLS * u64::from(exponent));
    let pairs = difference | difference >> 1;
    !(pairs | pairs >> 2) & CELLS
}

#[inline(always)]
fn neighbours(cells: u64) -> u64 {
    (cells & !FIRST_COLUMN) >> 4 | (cells & !LAST_COLUMN) << 4 | cells >> 16 | cells << 16
}
