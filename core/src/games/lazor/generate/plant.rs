//! Planting a solution: random lasers, then the blocks one by one on their beams.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::games::Cell;
use crate::games::lazor::board::{
    Block, Grid, Laser, Level, Point, Tile, each_block, turning_blocks,
};
use crate::games::lazor::rules;
use crate::production::Random;

/// A level may have one more laser for each this many blocks that turn a beam.
const TURNS_PER_OPTIONAL_LASER: usize = 3;
/// It has one more in any case for each this many, so that there are beams for all of them.
const TURNS_PER_EXTRA_LASER: usize = 8;
/// The cells that are compared for each block.
const CELLS_TRIED: usize = 5;

/// The tightest level there is, with every other cell barred and every lit point a target; and its
/// solution on the `empty` grid.
pub fn plant(empty: &Grid, blocks: [usize; 3], random: &mut Random) -> (Level, Grid) {
    let lasers = random_lasers(empty, turning_blocks(blocks), random);
    let mut order = each_block(blocks);
    order.shuffle(random);
    order.sort_by_key(|&block| block == Block::Opaque);
    let mut solution = empty.clone();
    for block in order {
        let cell = cell_for(block, &solution, &lasers, random);
        solution[cell] = Tile::Block(block);
    }

    let mut targets = lit_points(&solution, &lasers);
    targets.retain(|&point| lasers.iter().all(|laser| laser.point() != point));
    let mut grid = empty.clone();
    for cell in empty.cells().filter(|&cell| solution[cell] == Tile::Open) {
        grid[cell] = Tile::Barred;
    }
    (Level::new(grid, blocks, lasers, targets), solution)
}

fn random_lasers(grid: &Grid, turns: usize, random: &mut Random) -> Vec<Laser> {
    let cells: Vec<Cell> = grid.cells().collect();
    let count = random.random_range(1..=1 + turns / TURNS_PER_OPTIONAL_LASER);
    (0..count + turns / TURNS_PER_EXTRA_LASER)
        .map(|_| laser_into(*cells.choose(random).expect("there is a cell"), random))
        .collect()
}

/// Of a few open cells, on the beams if possible, the one where `block` leaves the most light.
fn cell_for(block: Block, grid: &Grid, lasers: &[Laser], random: &mut Random) -> Cell {
    let lit = lit_points(grid, lasers);
    let is_lit = |side: &Point| lit.binary_search(side).is_ok();
    let is_touched = |cell: Cell| sides(cell).iter().any(is_lit);
    let mut open: Vec<Cell> = grid
        .cells()
        .filter(|&cell| grid[cell] == Tile::Open)
        .collect();
    open.shuffle(random);
    open.sort_by_key(|&cell| !is_touched(cell));
    let light_with = |&cell: &Cell| {
        let mut tried = grid.clone();
        tried[cell] = Tile::Block(block);
        (is_touched(cell), lit_points(&tried, lasers).len())
    };
    let best = open.into_iter().take(CELLS_TRIED).max_by_key(light_with);
    best.expect("there are more cells than blocks")
}

/// The middles of a cell's left, right, top and bottom.
fn sides(cell: Cell) -> [Point; 4] {
    let Point { x, y } = Point::centre_of(cell);
    [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| Point::new(x + dx, y + dy))
}

fn laser_into(cell: Cell, random: &mut Random) -> Laser {
    let side = random.random_range(0..4);
    let slant = if random.random() { 1 } else { -1 };
    let Point { x, y } = sides(cell)[side];
    let (dx, dy) = [(1, slant), (-1, slant), (slant, 1), (slant, -1)][side];
    Laser { x, y, dx, dy }
}

/// Sorted.
fn lit_points(grid: &Grid, lasers: &[Laser]) -> Vec<Point> {
    let mut points = rules::trace(grid, lasers).concat();
    points.sort_unstable();
    points.dedup();
    points
}
