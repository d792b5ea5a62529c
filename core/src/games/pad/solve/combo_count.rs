//! Counts the combos on several boards at once, for puzzles in which nothing else matters.

use super::bits::Fall;
use super::matches::Matched;
use super::position::{PLANES, Planes};

/// Boards that [`count_combos`] takes at once: two AVX2 registers, to hide their latency.
pub const LANES: usize = 8;

/// The combos on each of several boards without bombs, where three orbs erase.
///
/// The loops over lanes have no branches, so the compiler turns them into SIMD instructions. The
/// Euler number counts a wave's groups unless one is a ring, and such a board is counted again.
#[inline(always)]
pub fn count_combos(boards: [Planes; LANES]) -> [u8; LANES] {
    let mut planes = [[0; LANES]; PLANES];
    for (lane, board) in boards.iter().enumerate() {
        planes[0][lane] = board.0[0];
        planes[1][lane] = board.0[1];
        planes[2][lane] = board.0[2];
        planes[3][lane] = board.0[3];
    }
    let mut combos = [0i64; LANES];
    let mut rings = [0u64; LANES];
    let mut cells = [0; LANES];
    let mut joined_right = [0; LANES];
    let mut joined_up = [0; LANES];
    loop {
        let mut any_match = 0;
        for lane in 0..LANES {
            let board = Planes([
                planes[0][lane],
                planes[1][lane],
                planes[2][lane],
                planes[3][lane],
            ]);
            let matched = Matched::find(board);
            cells[lane] = matched.cells;
            joined_right[lane] = matched.joined_right;
            joined_up[lane] = matched.joined_up;
            any_match |= matched.cells;
        }
        if any_match == 0 {
            break;
        }
        for lane in 0..LANES {
            let matched = Matched {
                cells: cells[lane],
                joined_right: joined_right[lane],
                joined_up: joined_up[lane],
            };
            combos[lane] += matched.euler_number();
            rings[lane] |= u64::from(matched.may_have_ring());
            let fall = Fall::into_holes(matched.cells);
            for plane in &mut planes {
                plane[lane] = fall.apply(plane[lane]);
            }
        }
    }
    let mut counts = [0; LANES];
    for lane in 0..LANES {
        counts[lane] = if rings[lane] == 0 {
            combos[lane] as u8
        } else {
            count_by_flooding(boards[lane])
        };
    }
    counts
}

#[cold]
fn count_by_flooding(mut planes: Planes) -> u8 {
    let mut combos = 0;
    loop {
        let matched = Matched::find(planes);
        if matched.cells == 0 {
            return combos;
        }
        combos += matched.groups().count() as u8;
        let fall = Fall::into_holes(matched.cells);
        planes = planes.map(|plane| fall.apply(plane));
    }
}
