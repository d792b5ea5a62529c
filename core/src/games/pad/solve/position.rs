//! A board as the search holds it: a 4-bit code for each cell, sliced into four bit planes.

use bytemuck::Zeroable;

use super::bits::{SPARE_BYTE, bit_of, cell_of, set_of};
use crate::games::Cell;
use crate::games::pad::Puzzle;
use crate::games::pad::board::{Board, Orb, Size};
use crate::games::pad::hand::Tally;
use crate::hash::absorb;

/// Inert, and one for each kind but the unseen.
pub const CODES: usize = Orb::ALL.len();
/// The bits in a code.
pub const PLANES: usize = 4;
/// Empty cells, and orbs that never erase and that no goal counts. No outcome tells those apart.
pub const INERT: usize = 0;

/// A bit for each code.
pub type CodeSet = u64;

pub fn code_set(codes: impl IntoIterator<Item = usize>) -> CodeSet {
    codes.into_iter().fold(0, |set, code| set | 1 << code)
}

pub fn code_of(orb: Orb) -> usize {
    orb as usize + 1
}

pub fn orb_of(code: usize) -> Orb {
    Orb::ALL[code - 1]
}

impl Puzzle {
    /// The spinners, as a set of [bits](super::bits).
    pub(super) fn spinner_cells(&self) -> u64 {
        set_of(self.spinners.iter().copied(), self.board.size)
    }
}

/// A kind of orb, with how many of it the board has.
#[derive(Clone, Copy)]
pub struct KindCount {
    pub code: usize,
    pub orbs: usize,
}

impl KindCount {
    pub fn on(board: &Board, orb: Orb) -> Self {
        Self {
            code: code_of(orb),
            orbs: board.count(orb),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub struct Planes(pub [u64; PLANES]);

impl Planes {
    /// `board` is the puzzle's, or one that its spinners leave.
    pub fn new(board: &Board, puzzle: &Puzzle) -> Self {
        let watched = puzzle.profiles.watched_kinds();
        let matters = |orb: Orb| {
            let can_erase = puzzle.matching.most_combos_of(orb, board) > 0;
            can_erase || orb == Orb::Bomb || watched.contains(orb)
        };
        let codes = Orb::ALL.map(|orb| if matters(orb) { code_of(orb) } else { INERT });
        Self::from_codes(board, |orb| codes[orb as usize])
    }

    pub fn from_codes(board: &Board, code: impl Fn(Orb) -> usize) -> Self {
        let mut planes = Self::zeroed();
        for cell in board.size.cells() {
            planes.put(board[cell].map_or(INERT, &code), bit_of(cell, board.size));
        }
        planes
    }

    /// Fills an empty cell.
    pub fn put(&mut self, code: usize, bit: u8) {
        for (index, plane) in self.0.iter_mut().enumerate() {
            *plane |= (code as u64 >> index & 1) << bit;
        }
    }

    #[inline(always)]
    pub fn code_at(self, bit: u8) -> usize {
        let [a, b, c, d] = self.0;
        (a >> bit & 1 | (b >> bit & 1) << 1 | (c >> bit & 1) << 2 | (d >> bit & 1) << 3) as usize
    }

    /// The cells that hold `code`, which is not [`INERT`].
    #[inline(always)]
    pub fn cells_of(self, code: usize) -> u64 {
        self.agreeing(Self::inverters(code))
    }

    /// For each plane, every bit if `code` has a 0 there, and otherwise none.
    #[inline(always)]
    pub const fn inverters(code: usize) -> Self {
        const fn inverter(code: usize, plane: usize) -> u64 {
            (code as u64 >> plane & 1).wrapping_sub(1)
        }
        Self([
            inverter(code, 0),
            inverter(code, 1),
            inverter(code, 2),
            inverter(code, 3),
        ])
    }

    /// The cells of the code that has these [`Self::inverters`].
    #[inline(always)]
    pub fn agreeing(self, inverters: Self) -> u64 {
        let agreeing = |plane: usize| self.0[plane] ^ inverters.0[plane];
        agreeing(0) & agreeing(1) & agreeing(2) & agreeing(3)
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(u64) -> u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([change(a), change(b), change(c), change(d)])
    }

    #[inline(always)]
    pub fn swapped(self, one: u8, other: u8) -> Self {
        let both = 1 << one | 1 << other;
        self.map(|plane| {
            let differ = (plane >> one ^ plane >> other) & 1;
            plane ^ (both & differ.wrapping_neg())
        })
    }

    /// The cells whose codes differ.
    #[inline(always)]
    pub fn differences(self, other: Self) -> u64 {
        (0..PLANES).fold(0, |cells, plane| cells | self.0[plane] ^ other.0[plane])
    }

    /// With the finger, and what its last step added to its bit.
    #[inline(always)]
    pub fn hash(self, finger: u8, heading: i8) -> u64 {
        let [a, b, c, d] = self.0;
        // The spare bytes are the top ones, which a multiplication spreads least.
        let with_finger = a.rotate_left(u8::BITS) ^ u64::from(finger);
        let with_heading = b.rotate_left(u8::BITS) ^ u64::from(heading as u8);
        let planes = absorb(absorb(absorb(absorb(0, with_finger), with_heading), c), d);
        absorb(planes, 0)
    }

    /// The union of the planes, each changed first.
    #[inline(always)]
    pub fn union(self, change: impl Fn(u64) -> u64) -> u64 {
        let [a, b, c, d] = self.map(change).0;
        a | b | c | d
    }
}

/// One kind's orbs: the cells of those that lie, its code, and whether one of them is held.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
pub struct KindState(pub u64);

impl KindState {
    const HELD_SHIFT: u32 = SPARE_BYTE + PLANES as u32;

    #[inline(always)]
    pub fn new(planes: Planes, finger: u8, code: usize) -> Self {
        let cells = planes.cells_of(code) & !(u64::MAX << SPARE_BYTE);
        let held = cells >> finger & 1;
        Self(cells & !(1 << finger) | (code as u64) << SPARE_BYTE | held << Self::HELD_SHIFT)
    }

    #[inline(always)]
    pub fn lying(self) -> u64 {
        self.0 & !(u64::MAX << SPARE_BYTE)
    }

    #[inline(always)]
    pub fn code(self) -> usize {
        (self.0 >> SPARE_BYTE) as usize % (1 << PLANES)
    }

    #[inline(always)]
    pub fn is_held(self) -> bool {
        self.0 >> Self::HELD_SHIFT == 1
    }
}

/// A board in mid-drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub struct Position {
    pub planes: Planes,
    pub finger: u8,
    /// Where the finger was one step ago, or at the start where it is.
    pub came_from: u8,
    pub tally: Tally,
    /// By code. A step leaves them for [`super::expand`] to update.
    pub triple_costs: [u8; CODES],
}

impl Position {
    /// The moment that the orb in `cell` is picked up.
    pub fn start(planes: Planes, cell: Cell, size: Size) -> Self {
        let finger = bit_of(cell, size);
        Self {
            planes,
            finger,
            came_from: finger,
            ..Self::zeroed()
        }
    }

    /// Where the finger is.
    pub fn cell(&self, size: Size) -> Cell {
        cell_of(self.finger, size)
    }

    /// What the last step added to the finger's bit.
    #[inline(always)]
    pub fn heading(&self) -> i8 {
        self.finger.wrapping_sub(self.came_from) as i8
    }

    /// Swaps the held orb with the one at `bit`. [`super::moves`] does the rest of a step.
    #[inline(always)]
    pub fn step_to(self, bit: u8) -> Self {
        Self {
            planes: self.planes.swapped(self.finger, bit),
            finger: bit,
            came_from: self.finger,
            ..self
        }
    }

    #[inline(always)]
    pub fn state_of(&self, code: usize) -> KindState {
        KindState::new(self.planes, self.finger, code)
    }
}
