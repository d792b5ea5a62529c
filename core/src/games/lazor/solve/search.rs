//! Backtracking along the beams. A cell is decided only when a beam is about to enter it, and
//! once every target is lit, the ways to place the other blocks are counted without being tried.

use super::graph::{Fill, Ray, RayGraph, direction_bit, point_of};
use super::reach::{BackTracer, CellSet};
use crate::budget::{Budget, Meter};
use crate::games::exact::Stop;
use crate::games::lazor::board::Block::{Opaque, Reflect, Refract};
use crate::games::lazor::board::{Level, turning_blocks};

/// Steps of backward tracing that cost as much as one node.
const STEPS_PER_NODE: usize = 32;

pub struct Search<'a> {
    graph: RayGraph,
    tracer: BackTracer,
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
    /// Nodes that may still be visited.
    pub nodes_left: usize,
    limit: u64,
    pub count: u64,
    /// Each cell's fill in the first solution.
    pub first: Option<Vec<Fill>>,
}

impl<'a> Search<'a> {
    /// The level has no more blocks than open cells.
    pub fn new(level: &Level, graph: RayGraph, limit: u64, budget: &'a Budget) -> Self {
        let mut search = Self {
            tracer: BackTracer::new(level, &graph),
            meter: Meter::new(budget),
            shining: vec![0; graph.is_target.len()],
            lit: Vec::with_capacity(64),
            dark_targets: level.targets.len(),
            waiting: Vec::with_capacity(64),
            branches: Vec::new(),
            stock: level.blocks,
            undecided: graph
                .fills
                .iter()
                .filter(|&&fill| fill == Fill::Undecided)
                .count(),
            held_back: 0,
            nodes_left: usize::MAX,
            limit,
            count: 0,
            first: None,
            graph,
        };
        for &laser in &level.lasers {
            let ray = search.graph.ray(laser);
            if search.light(ray) {
                search.follow(ray);
            }
        }
        search
    }

    /// Finds only solutions that need no more than `turns` of the reflect and refract blocks.
    pub fn with_turns(mut self, turns: usize) -> Self {
        self.held_back = self.turns_left().saturating_sub(turns);
        self
    }

    fn turns_left(&self) -> usize {
        turning_blocks(self.stock) - self.held_back
    }

    pub fn run(&mut self) -> Result<(), Stop> {
        self.explore(0, None)
    }

    /// The beams wait from `first_waiting` on. `wanted` holds the cells where a turn is needed,
    /// unless
    /// a block has been placed since they were found.
    fn explore(&mut self, first_waiting: usize, wanted: Option<CellSet>) -> Result<(), Stop> {
        let steps = std::mem::take(&mut self.tracer.steps_taken);
        self.meter.tick(1 + steps / STEPS_PER_NODE)?;
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Stop::NodeLimit)?;
        if self.dark_targets == 0 {
            return self.record();
        }
        let waiting = first_waiting..self.waiting.len();
        let turns_left = self.turns_left();
        let Some(&ray) = self.waiting[first_waiting..].first() else {
            return Ok(());
        };
        let trace_back = || {
            self.tracer
                .wanted_cells(&self.graph, &self.shining, turns_left)
        };
        let Some(wanted) = wanted.or_else(trace_back) else {
            return Ok(());
        };

        let cell = usize::from(self.graph.steps[usize::from(ray)].cell);
        let choices = match wanted.contains(cell) {
            true => [Some(Refract), Some(Reflect), None, Some(Opaque)],
            false => [None, Some(Refract), Some(Reflect), Some(Opaque)],
        };
        self.undecided -= 1;
        for block in choices {
            let is_possible = match block {
                None => self.stock.iter().sum::<usize>() <= self.undecided,
                Some(kind) => self.stock[kind as usize] > 0 && (kind == Opaque || turns_left > 0),
            };
            if !is_possible {
                continue;
            }
            let stock = self.stock;
            let lit = self.lit.len();
            self.graph.fills[cell] = match block {
                None => Fill::Clear,
                Some(kind) => {
                    self.stock[kind as usize] -= 1;
                    Fill::BLOCKS[kind as usize]
                }
            };
            for index in waiting.clone() {
                self.follow(self.waiting[index]);
            }
            self.explore(waiting.end, block.is_none().then_some(wanted))?;
            self.waiting.truncate(waiting.end);
            self.darken_from(lit);
            self.stock = stock;
        }
        self.graph.fills[cell] = Fill::Undecided;
        self.undecided += 1;
        Ok(())
    }

    /// Carries a lit ray on until it ends, or has to wait at an undecided cell.
    fn follow(&mut self, mut ray: Ray) {
        loop {
            let step = self.graph.steps[usize::from(ray)];
            let next = match self.graph.fills[usize::from(step.cell)] {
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
            let newly_lit = next.filter(|&next| self.light(next));
            match newly_lit.or_else(|| self.branches.pop()) {
                Some(next) => ray = next,
                None => return,
            }
        }
    }

    /// Whether the ray was dark until now.
    fn light(&mut self, ray: Ray) -> bool {
        let point = point_of(ray);
        let direction = direction_bit(ray);
        let before = self.shining[point];
        if before & direction != 0 {
            return false;
        }
        self.shining[point] = before | direction;
        self.dark_targets -= usize::from((before == 0) & self.graph.is_target[point]);
        self.lit.push(ray);
        true
    }

    fn darken_from(&mut self, first: usize) {
        for ray in self.lit.drain(first..) {
            let point = point_of(ray);
            self.shining[point] ^= direction_bit(ray);
            let is_dark = self.shining[point] == 0;
            self.dark_targets += usize::from(is_dark & self.graph.is_target[point]);
        }
    }

    /// Every target is lit by decided cells alone, so the other blocks may go anywhere.
    fn record(&mut self) -> Result<(), Stop> {
        if self.first.is_none() {
            self.first = Some(self.completed());
        }
        let ways = arrangements(self.undecided, self.stock);
        self.count = self.count.saturating_add(ways).min(self.limit);
        if self.count == self.limit {
            Err(Stop::CountLimit)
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
        self.graph.fills.iter().map(fill).collect()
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
