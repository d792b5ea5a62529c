//! A chunk's children, with an array for each thing that is known of them.
//!
//! A loop that reads a few of these arrays becomes SIMD instructions. They have a fixed length, so
//! a loop over [`Children::all`] needs no bounds checks.

use std::ops::Range;

use bytemuck::Zeroable;

use super::back_pointers::Link;
use super::boards::{Boards, LANES};
use super::kind_cache::Ticket;
use super::moves::MOST_BRANCHING;
use super::position::{PLANES, Planes, Position};
use crate::games::pad::hand::Tally;

/// Positions in a chunk: few enough for their children to stay in cache. Its room also holds the
/// children of every start, which have more moves than later positions.
pub const CHUNK_LEN: usize = 256;
/// The spare lanes keep the arrays from starting on the same sets of the processor's cache.
const ROOM: usize = CHUNK_LEN * MOST_BRANCHING + 9 * LANES;

#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Children {
    planes: [[u64; ROOM]; PLANES],
    /// Each stage has it in turn, and is done with it before the next begins. It holds the displaced
    /// kind's state, the odd combos, the stray orbs, and last the hash.
    pub words: [u64; ROOM],
    /// The [pending](super::boards::Cascades::pending) orbs.
    pub pending: [u64; ROOM],
    /// The [orbs left](super::boards::Cascades::orbs_left), where the judge needs them.
    pub orbs_left: [u64; ROOM],
    pub scores: [i32; ROOM],
    /// A hash of the triple costs.
    pub summaries: [u32; ROOM],
    /// For the displaced kind's estimate.
    pub tickets: [Ticket; ROOM],
    pub links: [Link; ROOM],
    pub fingers: [u8; ROOM],
    pub came_from: [u8; ROOM],
    /// The code of the orb that the last step moved.
    pub displaced: [u8; ROOM],
    pub combos: [u8; ROOM],
    /// Whether it is one step on from the child before it, and not from its parent.
    pub continues: [bool; ROOM],
    steps: [u8; ROOM],
    turns: [u8; ROOM],
    diagonals: [u8; ROOM],
    pub len: usize,
}

impl Children {
    #[inline(always)]
    pub fn all(&self) -> Range<usize> {
        0..self.len.min(ROOM)
    }

    /// The first child of each set of lanes. The last set may reach beyond the children.
    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.len.div_ceil(LANES).min(ROOM / LANES)).map(|group| group * LANES)
    }

    #[inline(always)]
    pub fn planes(&self, child: usize) -> Planes {
        let [a, b, c, d] = &self.planes;
        Planes([a[child], b[child], c[child], d[child]])
    }

    #[inline(always)]
    pub fn set_planes(&mut self, child: usize, planes: Planes) {
        let [a, b, c, d] = &mut self.planes;
        Planes([a[child], b[child], c[child], d[child]]) = planes;
    }

    #[inline(always)]
    pub fn fill_planes(&mut self, children: Range<usize>, Planes(planes): Planes) {
        for (words, plane) in self.planes.iter_mut().zip(planes) {
            words[children.clone()].fill(plane);
        }
    }

    #[inline(always)]
    pub fn boards(&self, first: usize) -> Boards {
        let mut boards = Boards::zeroed();
        for lane in 0..LANES {
            boards.set(lane, self.planes(first + lane));
        }
        boards
    }

    #[inline(always)]
    pub fn tally(&self, child: usize) -> Tally {
        Tally {
            steps: self.steps[child],
            turns: self.turns[child],
            diagonals: self.diagonals[child],
        }
    }

    #[inline(always)]
    pub fn set_tally(&mut self, child: usize, tally: Tally) {
        self.steps[child] = tally.steps;
        self.turns[child] = tally.turns;
        self.diagonals[child] = tally.diagonals;
    }

    #[inline(always)]
    pub fn set_position(&mut self, child: usize, position: &Position) {
        self.set_planes(child, position.planes);
        self.set_tally(child, position.tally);
        self.fingers[child] = position.finger;
        self.came_from[child] = position.came_from;
    }

    /// What the last step added to the finger's bit.
    #[inline(always)]
    pub fn heading(&self, child: usize) -> i8 {
        self.fingers[child].wrapping_sub(self.came_from[child]) as i8
    }
}
