//! Several boards side by side, and their cascades.
//!
//! The loops over lanes have no branches, so the compiler turns them into SIMD instructions.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::bits::{Fall, each};
use super::matches::{Corners, Matched};
use super::position::{CodeSet, PLANES, Planes};
use crate::games::pad::profile::MOST_COMBOS;
use crate::games::pad::rules::TRIPLE;
use crate::hash::absorb;

/// The boards that fill one AVX-512 register, or two of AVX2.
pub const LANES: usize = 8;
/// A word for each board.
pub type Words = [u64; LANES];

/// Enough bits for the number of a kind's orbs.
const COUNT_BITS: u32 = 6;

/// By plane, and then by lane.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub struct Boards([Words; PLANES]);

impl Boards {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Planes {
        let [a, b, c, d] = &self.0;
        Planes([a[lane], b[lane], c[lane], d[lane]])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, planes: Planes) {
        let [a, b, c, d] = &mut self.0;
        Planes([a[lane], b[lane], c[lane], d[lane]]) = planes;
    }
}

/// What becomes of [`Boards`] where three orbs erase and bombs are like other orbs.
#[derive(Default)]
pub struct Cascades {
    pub combos: [u8; LANES],
    /// The orbs that stay, where they come to rest.
    rest: [Words; PLANES],
    /// What each wave moved, as [`Fall`] has it.
    falls: ArrayVec<[Words; Fall::ROUNDS], MOST_COMBOS>,
    /// A hash of the cells and kinds of the combos that are not triples, if shapes were watched.
    pub odd_combos: Words,
}

impl Cascades {
    /// The Euler number counts a wave's groups unless one is a ring, and such a board is counted
    /// again. `WATCHES_SHAPES` asks for the odd combos.
    #[inline(always)]
    pub fn run<const WATCHES_SHAPES: bool>(&mut self, start: &Boards) {
        let mut boards = *start;
        let mut combos = [0i64; LANES];
        let mut corners = [[0; LANES]; 4];
        let mut odd_combos = [0u64; LANES];
        let mut cells = [0; LANES];
        let mut joined_right = [0; LANES];
        let mut joined_up = [0; LANES];
        self.falls.clear();
        loop {
            let mut any_match = 0;
            for lane in 0..LANES {
                let matched = Matched::find(boards.get(lane));
                cells[lane] = matched.cells;
                joined_right[lane] = matched.joined_right;
                joined_up[lane] = matched.joined_up;
                any_match |= matched.cells;
            }
            if any_match == 0 {
                break;
            }
            let mut landings = [[0; LANES]; Fall::ROUNDS];
            for lane in 0..LANES {
                let planes = boards.get(lane);
                let matched = Matched {
                    cells: cells[lane],
                    joined_right: joined_right[lane],
                    joined_up: joined_up[lane],
                };
                combos[lane] += matched.euler_number();
                for (seen, found) in corners.iter_mut().zip(matched.corners().0) {
                    seen[lane] |= found;
                }
                if WATCHES_SHAPES {
                    let odd = matched.cells & !matched.straight_triples();
                    let [a, b, c, d] = planes.map(|plane| plane & odd).0;
                    let hash = absorb(absorb(absorb(absorb(0, a), b), c), d);
                    odd_combos[lane] = odd_combos[lane].wrapping_add(hash);
                }
                let fall = Fall::into_holes(matched.cells);
                boards.set(lane, planes.map(|plane| fall.apply(plane)));
                for (landings, landing) in landings.iter_mut().zip(fall.landings) {
                    landings[lane] = landing;
                }
            }
            self.falls.push(landings);
        }
        self.rest = boards.0;
        self.odd_combos = odd_combos;

        let [a, b, c, d] = &corners;
        let may_have_ring = |lane: usize| Corners([a[lane], b[lane], c[lane], d[lane]]).close();
        let mut any_ring = false;
        for (lane, combos) in combos.into_iter().enumerate() {
            self.combos[lane] = combos as u8;
            any_ring |= may_have_ring(lane);
        }
        if any_ring {
            for lane in (0..LANES).filter(|&lane| may_have_ring(lane)) {
                self.combos[lane] = count_by_flooding(start.get(lane));
            }
        }
    }

    /// The orbs with work left to do: those that stay, of the kinds in `codes` that still have
    /// enough for a triple. They are given where they lay before anything fell.
    #[inline(always)]
    pub fn pending(&self, codes: CodeSet) -> Words {
        let rest = Boards(self.rest);
        let mut pending = [0; LANES];
        for code in each(codes).map(usize::from) {
            for (lane, pending) in pending.iter_mut().enumerate() {
                let cells = rest.get(lane).cells_of(code);
                *pending |= if has_triple(cells) { cells } else { 0 };
            }
        }
        for [first, second, third] in self.falls.iter().rev() {
            for (lane, pending) in pending.iter_mut().enumerate() {
                *pending = Fall::undo([first[lane], second[lane], third[lane]], *pending);
            }
        }
        pending
    }

    /// How many orbs stay of each of `codes`, in one word.
    #[inline(always)]
    pub fn orbs_left(&self, codes: CodeSet) -> Words {
        let rest = Boards(self.rest);
        let mut counts = [1; LANES];
        for code in each(codes).map(usize::from) {
            for (lane, counts) in counts.iter_mut().enumerate() {
                let count = rest.get(lane).cells_of(code).count_ones();
                *counts = *counts << COUNT_BITS | u64::from(count);
            }
        }
        counts
    }
}

/// AVX2 cannot count the bits in a lane, but it can take the lowest ones away.
#[inline(always)]
fn has_triple(cells: u64) -> bool {
    let without_lowest = |cells: u64, _| cells & cells.wrapping_sub(1);
    (1..TRIPLE).fold(cells, without_lowest) != 0
}

/// The combos on each of several boards without bombs, where three orbs erase.
#[inline(always)]
pub fn count_combos(all: [Planes; LANES]) -> [u8; LANES] {
    let mut boards = Boards::zeroed();
    for (lane, planes) in all.into_iter().enumerate() {
        boards.set(lane, planes);
    }
    let mut cascades = Cascades::default();
    cascades.run::<false>(&boards);
    cascades.combos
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
