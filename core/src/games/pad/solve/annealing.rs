//! Looks for layouts with many combos by swapping orbs at random, with no regard to paths.
//!
//! Where one kind crowds the board, the best layouts are few and rest on long cascades, so no
//! estimate leads to them. Annealing shows what can be had, and gives the search somewhere to go.

use std::cmp::Reverse;

use bytemuck::Zeroable;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::bits::each;
use super::boards::LANES;
use super::position::Planes;

/// The chance of keeping a swap, in 256ths: for each combo that it loses, and for each further
/// cell in which the layout then differs from the board.
const CHANCE_PER_COMBO_LOST: u32 = 5;
const CHANCE_PER_CELL_CHANGED: u32 = 215;

#[derive(Clone, Copy, Zeroable)]
pub struct Annealed {
    pub planes: Planes,
    pub combos: usize,
    /// The cells in which it differs from the board.
    pub changed: u32,
}

impl Annealed {
    /// Higher is better.
    #[inline(always)]
    pub fn merit(&self) -> (usize, Reverse<u32>) {
        (self.combos, Reverse(self.changed))
    }
}

/// One chain of swaps in each lane, at a fixed temperature and from a fixed seed.
pub struct Annealer {
    board: Planes,
    movable: Vec<u8>,
    /// More combos than this earn nothing.
    wanted: usize,
    chains: [Annealed; LANES],
    /// The best that each chain has been.
    pub best: [Annealed; LANES],
    random: Xoshiro256PlusPlus,
}

impl Annealer {
    /// `movable` has at least one cell.
    pub fn new(board: Planes, movable: u64, wanted: usize) -> Self {
        let start = Annealed {
            planes: board,
            ..Annealed::zeroed()
        };
        Self {
            board,
            movable: each(movable).collect(),
            wanted,
            chains: [start; LANES],
            best: [start; LANES],
            random: Xoshiro256PlusPlus::seed_from_u64(1),
        }
    }

    /// Tries one swap in each chain. `count` gives the combos of several boards.
    #[inline(always)]
    pub fn step(&mut self, count: impl Fn([Planes; LANES]) -> [u8; LANES]) {
        let mut trials = [self.board; LANES];
        let mut lucks = [0; LANES];
        for lane in 0..LANES {
            let [first, second, luck, _]: [u16; 4] = std::array::from_fn({
                let bits = self.random.next_u64();
                move |part| (bits >> (part as u32 * u16::BITS)) as u16
            });
            let cell =
                |pick: u16| self.movable[(usize::from(pick) * self.movable.len()) >> u16::BITS];
            trials[lane] = self.chains[lane].planes.swapped(cell(first), cell(second));
            lucks[lane] = u32::from(luck);
        }
        let counts = count(trials);
        for lane in 0..LANES {
            let trial = Annealed {
                planes: trials[lane],
                combos: self.wanted.min(counts[lane].into()),
                changed: trials[lane].differences(self.board).count_ones(),
            };
            if lucks[lane] < chance(&self.chains[lane], &trial) {
                self.chains[lane] = trial;
            }
            if trial.merit() > self.best[lane].merit() {
                self.best[lane] = trial;
            }
        }
    }
}

/// Of going on from `trial` in place of `current`, in 65,536ths.
#[inline(always)]
fn chance(current: &Annealed, trial: &Annealed) -> u32 {
    let mut chance = 1 << u16::BITS;
    for _ in trial.combos..current.combos {
        chance = (chance * CHANCE_PER_COMBO_LOST) >> u8::BITS;
    }
    if trial.combos <= current.combos {
        for _ in current.changed..trial.changed {
            chance = (chance * CHANCE_PER_CELL_CHANGED) >> u8::BITS;
        }
    }
    chance
}
