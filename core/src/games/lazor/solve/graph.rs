//! The level as tables: every way that a beam can be, and where it goes next.

use crate::games::lazor::board::{Laser, Level, Point, Tile};

/// A point with a direction: [`DIRECTIONS`] times the point's number, plus the direction's bits.
pub type Ray = u16;

/// The diagonal directions in which a beam can leave a point.
pub const DIRECTIONS: usize = 4;
// The bits of a direction.
const RIGHT: Ray = 1;
const DOWN: Ray = 2;

#[inline(always)]
pub fn point_of(ray: Ray) -> usize {
    usize::from(ray) / DIRECTIONS
}

/// The ray's direction, as one bit of a set of directions.
#[inline(always)]
pub fn direction_bit(ray: Ray) -> u8 {
    1 << (usize::from(ray) % DIRECTIONS)
}

/// The ray that leaves the same point the opposite way.
#[inline(always)]
pub fn reversed(ray: Ray) -> Ray {
    ray ^ (RIGHT | DOWN)
}

/// What a cell does to a beam.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    Undecided,
    Clear,
    Reflect,
    Opaque,
    Refract,
}

impl Fill {
    pub const BLOCKS: [Fill; 3] = [Fill::Reflect, Fill::Opaque, Fill::Refract];
}

#[derive(Clone, Copy, Default)]
pub struct Step {
    /// The cell ahead, in row order. Outside the grid is one more cell, which is opaque.
    pub cell: u16,
    pub passed: Ray,
    pub turned: Ray,
}

#[derive(Clone)]
pub struct RayGraph {
    width: usize,
    /// By ray.
    pub steps: Vec<Step>,
    /// By cell.
    pub fills: Vec<Fill>,
    /// By point: whether it is a target.
    pub is_target: Vec<bool>,
}

impl RayGraph {
    pub fn new(level: &Level) -> Self {
        let width = level.grid.width;
        let height = level.grid.height;
        let fill = |tile: &Tile| match *tile {
            Tile::Open => Fill::Undecided,
            Tile::Barred => Fill::Clear,
            Tile::Block(block) => Fill::BLOCKS[block as usize],
        };
        let fills = level
            .grid
            .tiles
            .iter()
            .map(fill)
            .chain([Fill::Opaque])
            .collect();
        let points = (2 * width + 1) * (2 * height + 1) / 2;
        let outside = Step {
            cell: (width * height) as u16,
            ..Step::default()
        };
        let mut graph = Self {
            width,
            steps: vec![outside; DIRECTIONS * points],
            fills,
            is_target: vec![false; points],
        };
        for (index, cell) in level.grid.cells().enumerate() {
            let Point { x, y } = Point::centre_of(cell);
            for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                // A beam enters through an upright side and leaves through a level one, or the
                // reverse.
                let ray = |x, y| graph.ray(Laser { x, y, dx, dy });
                let upright_in = ray(x - dx, y);
                let level_out = ray(x, y + dy);
                let level_in = ray(x, y - dy);
                let upright_out = ray(x + dx, y);
                graph.steps[usize::from(upright_in)] = Step {
                    cell: index as u16,
                    passed: level_out,
                    turned: upright_in ^ RIGHT,
                };
                graph.steps[usize::from(level_in)] = Step {
                    cell: index as u16,
                    passed: upright_out,
                    turned: level_in ^ DOWN,
                };
            }
        }
        for &target in &level.targets {
            let point = graph.point(target);
            graph.is_target[point] = true;
        }
        graph
    }

    /// Every second place in row order is the middle of a side.
    pub fn point(&self, Point { x, y }: Point) -> usize {
        (y as usize * (2 * self.width + 1) + x as usize) / 2
    }

    pub fn ray(&self, laser: Laser) -> Ray {
        let right = RIGHT * Ray::from(laser.dx > 0);
        let down = DOWN * Ray::from(laser.dy > 0);
        (DIRECTIONS * self.point(laser.point())) as Ray + right + down
    }
}
