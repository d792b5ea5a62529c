//! Traces beams from block to block. Each line has a bit for every ray at which a beam stops, so a
//! straight run of any length takes one count of trailing zeros.

use arrayvec::ArrayVec;

use super::cells::Cells;
use super::rays::{LINES, OUTSIDE, RAYS, Ray, RayTable, by_ray, line_of, place_of};
use crate::games::lazor::block::{BlockKind, PORTAL_PAIR};
use crate::games::lazor::board::{Grid, Tile};

/// Tracing this many runs counts as one more node, so that nodes take about equally long.
const RUNS_PER_NODE: usize = 8;

/// A straight run of a beam, up to a block or the edge. Both ends are lit.
#[derive(Clone, Copy)]
pub struct Run {
    pub from: Ray,
    pub to: Ray,
    /// How many runs the trace had before the one that led to this, unless this is a first run.
    pub parent: Option<u16>,
}

/// A grid's blocks, kept for tracing. Every other cell passes beams.
pub struct Tracer<const WORDS: usize> {
    pub table: &'static RayTable<WORDS>,
    /// By cell. Everything outside the grid is opaque.
    blocks: [Option<BlockKind>; OUTSIDE + 1],
    /// The cells that hold a portal.
    pub portals: ArrayVec<usize, PORTAL_PAIR>,
    /// By line: a bit for each ray that is about to enter a block.
    stops: [u32; LINES],
    /// By ray: the number of the last trace that had a run end there.
    stamps: Box<[u16; RAYS]>,
    trace_number: u16,
    /// Beams that are still to be followed, each with the place of the run that led to it.
    pending: Vec<(Ray, u16)>,
    /// The runs that were traced since the work was last counted.
    runs: usize,
}

impl<const WORDS: usize> Tracer<WORDS> {
    /// The grid has at most two portals.
    pub fn new(table: &'static RayTable<WORDS>, grid: &Grid) -> Self {
        let mut tracer = Self {
            table,
            blocks: [Some(BlockKind::Opaque); OUTSIDE + 1],
            portals: ArrayVec::new(),
            stops: [u32::MAX; LINES],
            stamps: by_ray(0),
            trace_number: 0,
            pending: Vec::new(),
            runs: 0,
        };
        for cell in grid.cells() {
            let number = Cells::<WORDS>::number(cell);
            tracer.remove(number);
            if let Tile::Block(block) = grid[cell] {
                tracer.place(number, block);
            }
        }
        tracer
    }

    pub fn block(&self, cell: usize) -> Option<BlockKind> {
        self.blocks[cell]
    }

    /// Puts a block on an empty cell.
    #[inline]
    pub fn place(&mut self, cell: usize, block: BlockKind) {
        self.blocks[cell] = Some(block);
        self.flip_stops(cell);
        if block == BlockKind::Portal {
            self.portals.push(cell);
        }
    }

    /// Takes the block off a cell that has one.
    #[inline]
    pub fn remove(&mut self, cell: usize) -> BlockKind {
        let block = self.blocks[cell].take().expect("the cell has a block");
        if block == BlockKind::Portal {
            self.portals.retain(|portal| *portal != cell);
        }
        self.flip_stops(cell);
        block
    }

    /// Moves a block to an empty cell.
    pub fn shift(&mut self, from: usize, to: usize) {
        let block = self.remove(from);
        self.place(to, block);
    }

    /// The work since the last call, as nodes. It is at least one.
    #[inline(always)]
    pub fn take_nodes(&mut self) -> usize {
        1 + std::mem::take(&mut self.runs) / RUNS_PER_NODE
    }

    #[inline(always)]
    fn flip_stops(&mut self, cell: usize) {
        for ray in self.table.entries[cell] {
            self.stops[line_of(ray)] ^= 1 << place_of(ray);
        }
    }

    /// The empty cells that beams from `starts` pass.
    #[inline(always)]
    pub fn cells_passed(&mut self, starts: &[Ray]) -> Cells<WORDS> {
        let table = self.table;
        let mut cells = Cells::EMPTY;
        self.trace(starts, |run| cells |= table.between(run.from, run.to));
        cells
    }

    /// Visits each run of the beams from `starts`, after the run that leads to it.
    #[inline(always)]
    pub fn trace(&mut self, starts: &[Ray], mut visit: impl FnMut(Run)) {
        if self.trace_number == u16::MAX {
            self.stamps.fill(0);
            self.trace_number = 0;
        }
        self.trace_number += 1;
        let mut runs = 0;
        for &start in starts {
            let mut from = start;
            let mut parent = None;
            loop {
                let length = (self.stops[line_of(from)] >> place_of(from)).trailing_zeros();
                let to = from + length as Ray;
                visit(Run { from, to, parent });
                let onward = self.onward(to, runs).map(|next| (next, runs));
                runs += 1;
                let Some((next, run)) = onward.or_else(|| self.pending.pop()) else {
                    break;
                };
                from = next;
                parent = Some(run);
            }
        }
        self.runs += usize::from(runs);
    }

    /// Where a beam goes from the end of a run, unless this trace has been there before.
    #[inline(always)]
    fn onward(&mut self, ray: Ray, run: u16) -> Option<Ray> {
        let step = self.table.step(ray);
        let block = self.blocks[usize::from(step.cell)]?;
        let stamp = &mut self.stamps[usize::from(ray) % RAYS];
        if block == BlockKind::Opaque || *stamp == self.trace_number {
            return None;
        }
        *stamp = self.trace_number;
        if block == BlockKind::Reflect {
            return Some(step.turned);
        }
        match (block, self.portals.as_slice()) {
            (BlockKind::Refract, _) => {
                self.pending.push((step.turned, run));
                Some(ray + 1)
            }
            (BlockKind::Crystal, _) => Some(step.crossed),
            (BlockKind::Portal, &[first, second]) => {
                let exit = first + second - usize::from(step.cell);
                Some(self.table.out_of(exit, step))
            }
            _ => None,
        }
    }
}
