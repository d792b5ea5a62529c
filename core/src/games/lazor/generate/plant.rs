//! Planting a solution: random lasers, then the blocks one by one on their beams.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::games::Cell;
use crate::games::lazor::board::{Block, Grid, Laser, Level, Point, Tile};
use crate::games::lazor::rules;
use crate::production::Random;

/// The tightest level there is, with every other cell barred and every lit point a target; and its
/// solution on the `empty` grid.
pub fn plant(empty: &Grid, blocks: [usize; 3], random: &mut Random) -> (Level, Grid) {
    let (mut grid, turners) = (
        empty.clone(),
        blocks[Block::Reflect as usize] + blocks[Block::Refract as usize],
    );
    let cells: Vec<Cell> = grid.cells().collect();
    let lasers: Vec<Laser> = (0..random.random_range(1..=1 + turners / 3) + turners / 8)
        .map(|_| laser_into(*cells.choose(random).expect("there is a cell"), random))
        .collect();
    let mut order: Vec<Block> = Block::ALL
        .into_iter()
        .zip(blocks)
        .flat_map(|(block, count)| vec![block; count])
        .collect();
    order.shuffle(random);
    order.sort_by_key(|&block| block == Block::Opaque);
    for block in order {
        let lit = lit_points(&grid, &lasers);
        let is_touched = |cell: &Cell| {
            sides(*cell)
                .iter()
                .any(|side| lit.binary_search(side).is_ok())
        };
        let mut open: Vec<Cell> = cells
            .iter()
            .copied()
            .filter(|&cell| grid[cell] == Tile::Open)
            .collect();
        open.shuffle(random);
        open.sort_by_key(|cell| !is_touched(cell));
        // Of a few places on the beams, the one that leaves the most light.
        let light_with = |&&cell: &&Cell| {
            let mut tried = grid.clone();
            tried[cell] = Tile::Block(block);
            (is_touched(&cell), lit_points(&tried, &lasers).len())
        };
        let cell = *open
            .iter()
            .take(5)
            .max_by_key(light_with)
            .expect("there are more cells than blocks");
        grid[cell] = Tile::Block(block);
    }
    let mut targets = lit_points(&grid, &lasers);
    targets.retain(|&point| lasers.iter().all(|laser| laser.point() != point));
    let tiles = grid
        .tiles
        .iter()
        .map(|&tile| {
            if tile == Tile::Open {
                Tile::Barred
            } else {
                Tile::Open
            }
        })
        .collect();
    (
        Level::new(Grid { tiles, ..grid }, blocks, lasers, targets),
        grid,
    )
}

/// The middles of a cell's left, right, top and bottom.
fn sides(Cell { row, column }: Cell) -> [Point; 4] {
    [(0, 1), (2, 1), (1, 0), (1, 2)].map(|(x, y)| Point {
        x: 2 * column as i64 + x,
        y: 2 * row as i64 + y,
    })
}

fn laser_into(cell: Cell, random: &mut Random) -> Laser {
    let (side, slant) = (
        random.random_range(0..4),
        if random.random() { 1 } else { -1 },
    );
    let (Point { x, y }, (dx, dy)) = (
        sides(cell)[side],
        [(1, slant), (-1, slant), (slant, 1), (slant, -1)][side],
    );
    Laser { x, y, dx, dy }
}

/// Sorted.
fn lit_points(grid: &Grid, lasers: &[Laser]) -> Vec<Point> {
    let mut points = rules::trace(grid, lasers).concat();
    points.sort_unstable();
    points.dedup();
    points
}
