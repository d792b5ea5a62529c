//! Backtracking along the beams. A cell is decided only when a beam is about to enter it, and
//! once every target is lit, the ways to place the other blocks are counted without being tried.

use super::lattice::{Fill, Lattice, Ray};
use super::reach::{Cells, Lookout};
use crate::budget::{Budget, Meter};
use crate::games::exact::Stop;
use crate::games::lazor::board::Block::{Opaque, Reflect, Refract};
use crate::games::lazor::board::Level;

/// A lookout's steps that cost as much as one position.
const LOOKS_PER_NODE: usize = 32;

pub struct Search<'a> {
    lattice: Lattice,
    lookout: Lookout,
    meter: Meter<'a>,
    /// By point: a bit for each direction in which light leaves it.
    shining: Vec<u8>,
    /// The rays in the order in which they were lit, to undo them by.
    lit: Vec<Ray>,
    dark_targets: usize,
    /// For each depth in turn, the rays that wait at undecided cells.
    waiting: Vec<Ray>,
    /// Rays turned by refract blocks and not yet followed.
    branches: Vec<Ray>,
    /// The blocks still to place, by kind.
    stock: [usize; 3],
    undecided: usize,
    /// Reflect and refract blocks that are to be kept for cells that no beam needs.
    held_back: usize,
    /// Positions that may still be visited.
    pub patience: usize,
    limit: u64,
    pub count: u64,
    /// Each cell's fill in the first solution.
    pub first: Option<Vec<Fill>>,
}

impl<'a> Search<'a> {
    /// The level has no more blocks than open cells.
    pub fn new(level: &Level, lattice: Lattice, limit: u64, budget: &'a Budget) -> Self {
        let mut search = Self {
            lookout: Lookout::new(level, &lattice),
            meter: Meter::new(budget),
            shining: vec![0; lattice.is_target.len()],
            lit: Vec::with_capacity(64),
            dark_targets: level.targets.len(),
            waiting: Vec::with_capacity(64),
            branches: Vec::new(),
            stock: level.blocks,
            undecided: lattice
                .fills
                .iter()
                .filter(|&&fill| fill == Fill::Undecided)
                .count(),
            held_back: 0,
            patience: usize::MAX,
            limit,
            count: 0,
            first: None,
            lattice,
        };
        for &laser in &level.lasers {
            let ray = search.lattice.ray(laser);
            if search.light(ray) {
                search.follow(ray);
            }
        }
        search
    }

    /// Finds only solutions that need no more than `turns` of the reflect and refract blocks.
    pub fn with_turns(mut self, turns: usize) -> Self {
        self.held_back = self.turners().saturating_sub(turns);
        self
    }

    fn turners(&self) -> usize {
        self.stock[Reflect as usize] + self.stock[Refract as usize] - self.held_back
    }

    pub fn run(&mut self) -> Result<(), Stop> {
        self.explore(0, None)
    }

    /// The beams wait from `first_waiting` on. `wanted` is the last survey, unless a block has been
    /// placed since.
    fn explore(&mut self, first_waiting: usize, wanted: Option<Cells>) -> Result<(), Stop> {
        self.meter
            .tick(1 + std::mem::take(&mut self.lookout.effort) / LOOKS_PER_NODE)?;
        self.patience = self.patience.checked_sub(1).ok_or(Stop::Patience)?;
        if self.dark_targets == 0 {
            return self.record();
        }
        let (waiting, turners) = (first_waiting..self.waiting.len(), self.turners());
        let Some(&ray) = self.waiting[first_waiting..].first() else {
            return Ok(());
        };
        let Some(wanted) =
            wanted.or_else(|| self.lookout.survey(&self.lattice, &self.shining, turners))
        else {
            return Ok(());
        };

        let cell = usize::from(self.lattice.steps[usize::from(ray)].cell);
        let choices = match wanted.contains(cell) {
            true => [Some(Refract), Some(Reflect), None, Some(Opaque)],
            false => [None, Some(Refract), Some(Reflect), Some(Opaque)],
        };
        self.undecided -= 1;
        for block in choices {
            let is_possible = match block {
                None => self.stock.iter().sum::<usize>() <= self.undecided,
                Some(kind) => self.stock[kind as usize] > 0 && (kind == Opaque || turners > 0),
            };
            if !is_possible {
                continue;
            }
            let (stock, lit) = (self.stock, self.lit.len());
            block.inspect(|&kind| self.stock[kind as usize] -= 1);
            self.lattice.fills[cell] =
                block.map_or(Fill::Clear, |kind| Fill::BLOCKS[kind as usize]);
            for index in waiting.clone() {
                self.follow(self.waiting[index]);
            }
            self.explore(waiting.end, block.is_none().then_some(wanted))?;
            self.waiting.truncate(waiting.end);
            self.darken_from(lit);
            self.stock = stock;
        }
        self.lattice.fills[cell] = Fill::Undecided;
        self.undecided += 1;
        Ok(())
    }

    /// Carries a lit ray on until it ends, or has to wait at an undecided cell.
    fn follow(&mut self, mut ray: Ray) {
        loop {
            let step = self.lattice.steps[usize::from(ray)];
            let next = match self.lattice.fills[usize::from(step.cell)] {
                Fill::Undecided if self.stock != [0; 3] => {
                    self.waiting.push(ray);
                    None
                }
                Fill::Undecided | Fill::Clear => Some(step.passed),
                Fill::Reflect => Some(step.turned),
                Fill::Opaque => None,
                Fill::Refract => {
                    if self.light(step.turned) {
                        self.branches.push(step.turned);
                    }
                    Some(step.passed)
                }
            };
            match next
                .filter(|&next| self.light(next))
                .or_else(|| self.branches.pop())
            {
                Some(next) => ray = next,
                None => return,
            }
        }
    }

    /// Whether the ray was dark until now.
    fn light(&mut self, ray: Ray) -> bool {
        let (point, direction) = (usize::from(ray / 4), 1 << (ray % 4));
        let before = self.shining[point];
        if before & direction != 0 {
            return false;
        }
        self.shining[point] = before | direction;
        self.dark_targets -= usize::from((before == 0) & self.lattice.is_target[point]);
        self.lit.push(ray);
        true
    }

    fn darken_from(&mut self, first: usize) {
        for ray in self.lit.drain(first..) {
            let point = usize::from(ray / 4);
            self.shining[point] ^= 1 << (ray % 4);
            self.dark_targets +=
                usize::from((self.shining[point] == 0) & self.lattice.is_target[point]);
        }
    }

    /// Every target is lit by decided cells alone, so the other blocks may go anywhere.
    fn record(&mut self) -> Result<(), Stop> {
        if self.first.is_none() {
            self.first = Some(self.completed());
        }
        self.count = self
            .count
            .saturating_add(arrangements(self.undecided, self.stock))
            .min(self.limit);
        if self.count == self.limit {
            Err(Stop::Limit)
        } else {
            Ok(())
        }
    }

    fn completed(&self) -> Vec<Fill> {
        let mut blocks = Fill::BLOCKS
            .into_iter()
            .zip(self.stock)
            .flat_map(|(block, count)| std::iter::repeat_n(block, count));
        let fill = |&fill: &Fill| {
            if fill == Fill::Undecided {
                blocks.next().unwrap_or(Fill::Clear)
            } else {
                fill
            }
        };
        self.lattice.fills.iter().map(fill).collect()
    }
}

/// The ways to put `stock` on `cells` cells, or `u64::MAX` if there are more.
pub fn arrangements(mut cells: usize, stock: [usize; 3]) -> u64 {
    let mut ways = 1u64;
    for count in stock {
        // Each partial product is a whole number of ways, and none is less than the one before.
        for chosen in 0..count.min(cells - count) {
            let more = u128::from(ways) * (cells - chosen) as u128 / (chosen + 1) as u128;
            let Ok(more) = more.try_into() else {
                return u64::MAX;
            };
            ways = more;
        }
        cells -= count;
    }
    ways
}
