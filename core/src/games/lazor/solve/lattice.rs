//! The level as tables: every way that a beam can be, and where it goes next.

use crate::games::lazor::board::{Laser, Level, Point, Tile};

/// A point with a direction: four times the point's number, plus 1 for right and 2 for down.
pub type Ray = u16;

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
pub struct Lattice {
    width: usize,
    /// By ray.
    pub steps: Vec<Step>,
    /// By cell.
    pub fills: Vec<Fill>,
    /// By point: whether it is a target.
    pub is_target: Vec<bool>,
}

impl Lattice {
    pub fn new(level: &Level) -> Self {
        let (width, height) = (level.grid.width, level.grid.height);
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
        let mut lattice = Self {
            width,
            steps: vec![outside; 4 * points],
            fills,
            is_target: vec![false; points],
        };
        for (index, cell) in level.grid.cells().enumerate() {
            let (x, y) = (2 * cell.column as i64 + 1, 2 * cell.row as i64 + 1);
            for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                // A beam enters through an upright side and leaves through a level one, or the reverse.
                let ray = |x, y| lattice.ray(Laser { x, y, dx, dy });
                let [upright_in, level_out, level_in, upright_out] = [
                    ray(x - dx, y),
                    ray(x, y + dy),
                    ray(x, y - dy),
                    ray(x + dx, y),
                ];
                lattice.steps[usize::from(upright_in)] = Step {
                    cell: index as u16,
                    passed: level_out,
                    turned: upright_in ^ 1,
                };
                lattice.steps[usize::from(level_in)] = Step {
                    cell: index as u16,
                    passed: upright_out,
                    turned: level_in ^ 2,
                };
            }
        }
        for &target in &level.targets {
            let point = lattice.point(target);
            lattice.is_target[point] = true;
        }
        lattice
    }

    /// Every second place in row order is the middle of a side.
    pub fn point(&self, Point { x, y }: Point) -> usize {
        (y as usize * (2 * self.width + 1) + x as usize) / 2
    }

    pub fn ray(&self, laser: Laser) -> Ray {
        (4 * self.point(laser.point())) as Ray
            + Ray::from(laser.dx > 0)
            + 2 * Ray::from(laser.dy > 0)
    }
}
