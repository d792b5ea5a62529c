//! Random layouts, and random changes to them.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::games::Cell;
use crate::games::lazor::block::{BlockKind, each_block};
use crate::games::lazor::board::{Grid, Laser, Point, Tile};
use crate::games::lazor::generate::layout::{Layout, Planted};
use crate::games::lazor::generate::light::Light;
use crate::games::lazor::generate::plan::Plan;
use crate::games::lazor::generate::request::Wishes;
use crate::production::Random;

/// About this share of the game's lasers stand on the edge of the grid.
const EDGE_CHANCE: f64 = 0.7;
/// A block is moved this many times as often as a laser is aimed anew.
const BLOCK_MOVES_PER_LASER_MOVE: usize = 2;
/// The share of a block's moves that swap it with another.
const SWAP_MOVES: f64 = 0.1;
/// A block changes nothing on an idle cell, so a move draws up to this many to find another.
const CELL_DRAWS: usize = 4;

pub struct Mover {
    /// The cells where a block may go.
    open: Vec<Cell>,
    /// Every laser that points into a cell from the edge of the grid, and from within it.
    edge_lasers: Vec<Laser>,
    inner_lasers: Vec<Laser>,
}

impl Mover {
    pub fn new(grid: &Grid) -> Self {
        let open = grid.cells().filter(|&cell| grid[cell] == Tile::Open);
        let (edge_lasers, inner_lasers) = grid
            .cells()
            .flat_map(lasers_into)
            .partition(|&laser| is_on_edge(grid, laser));
        Self {
            open: open.collect(),
            edge_lasers,
            inner_lasers,
        }
    }

    pub fn random_layout(&self, wishes: &Wishes, plan: &Plan, random: &mut Random) -> Layout {
        let mut cells = self.open.clone();
        cells.shuffle(random);
        let movable = each_block(wishes.blocks)
            .into_iter()
            .map(|kind| (kind, false));
        let fixed = plan.fixed_turns.iter().map(|&kind| (kind, true));
        let mut solution = wishes.grid.clone();
        let mut blocks = Vec::new();
        for (cell, (kind, is_fixed)) in cells.into_iter().zip(movable.chain(fixed)) {
            solution[cell] = Tile::Block(kind);
            blocks.push(Planted { cell, is_fixed });
        }
        let laser = |_| self.random_laser(random.random_bool(EDGE_CHANCE), random);
        Layout {
            solution,
            blocks,
            lasers: (0..plan.lasers).map(laser).collect(),
        }
    }

    fn random_laser(&self, on_edge: bool, random: &mut Random) -> Laser {
        let lasers = if on_edge {
            &self.edge_lasers
        } else {
            &self.inner_lasers
        };
        *lasers
            .choose(random)
            .expect("a grid with a choice of cells has an inner side")
    }

    /// The layout after one random move.
    pub fn moved(&self, layout: &Layout, light: &Light, random: &mut Random) -> Layout {
        let mut moved = layout.clone();
        let block_moves = BLOCK_MOVES_PER_LASER_MOVE * layout.blocks.len();
        let index = random.random_range(0..layout.lasers.len() + block_moves);
        if index < layout.lasers.len() {
            // The edge gives longer beams, so every laser would end up there if it could.
            let on_edge = is_on_edge(&layout.solution, layout.lasers[index]);
            moved.lasers[index] = self.random_laser(on_edge, random);
            return moved;
        }
        let index = random.random_range(0..moved.blocks.len());
        let from = moved.blocks[index].cell;
        let to = if random.random_bool(SWAP_MOVES) {
            moved.blocks[random.random_range(0..moved.blocks.len())].cell
        } else {
            self.cell_for(layout.solution[from], light, random)
        };
        if let Some(other) = moved.blocks.iter_mut().find(|other| other.cell == to) {
            other.cell = from;
        }
        moved.blocks[index].cell = to;
        moved.solution[from] = layout.solution[to];
        moved.solution[to] = layout.solution[from];
        moved
    }

    /// An open cell that is likely to be on a beam, or for an opaque block to be off the beams.
    fn cell_for(&self, block: Tile, light: &Light, random: &mut Random) -> Cell {
        let mut draw = || self.open[random.random_range(0..self.open.len())];
        let mut cell = draw();
        for _ in 1..CELL_DRAWS {
            if light.crosses(cell) == (block == Tile::Block(BlockKind::Opaque)) {
                cell = draw();
            }
        }
        cell
    }
}

/// The two lasers on each side of a cell that point into it.
fn lasers_into(cell: Cell) -> impl Iterator<Item = Laser> {
    let Point { x, y } = Point::centre_of(cell);
    let directions = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
    directions
        .into_iter()
        .flat_map(move |(dx, dy)| [Laser::new(x - dx, y, dx, dy), Laser::new(x, y - dy, dx, dy)])
}

fn is_on_edge(grid: &Grid, laser: Laser) -> bool {
    let right = 2 * grid.width as i64;
    let bottom = 2 * grid.height as i64;
    laser.x == 0 || laser.y == 0 || laser.x == right || laser.y == bottom
}
