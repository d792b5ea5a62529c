//! Every way that a beam can be, and where it goes next. The tables are the same for all levels.

use std::sync::LazyLock;

use super::cells::Cells;
use crate::games::lazor::board::{LONGEST_SIDE, Laser, Point};

/// A point with a direction. The rays along one directed diagonal, which is called a line, have
/// consecutive numbers, so a beam that passes a cell goes on as the next ray.
pub type Ray = u16;

/// The directions in which a beam can leave a point, as `(dx, dy)`.
pub const DIRECTIONS: [(i64, i64); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
/// The most points on a line, which is also the number of lines in each direction.
pub const LINE_LENGTH: usize = 2 * LONGEST_SIDE;
pub const LINES: usize = DIRECTIONS.len() * LINE_LENGTH;
pub const RAYS: usize = LINES * LINE_LENGTH;
/// The ways into a cell: through each of four sides, in two directions.
pub const ENTRIES: usize = 8;
/// The number of the cell that stands for everything outside the square.
pub const OUTSIDE: usize = LONGEST_SIDE * LONGEST_SIDE;

/// The tables for grids of up to 8 by 8, whose sets of cells fit in one word.
pub static NARROW: LazyLock<RayTable<1>> = LazyLock::new(RayTable::new);
/// The tables for any grid.
pub static WIDE: LazyLock<RayTable<4>> = LazyLock::new(RayTable::new);

#[inline]
pub fn ray_of(Laser { x, y, dx, dy }: Laser) -> Ray {
    let across = mirrored(x, dx) as usize;
    let down = mirrored(y, dy) as usize;
    let direction = usize::from(dx > 0) + 2 * usize::from(dy > 0);
    let line = direction * LINE_LENGTH + (LINE_LENGTH + across - down) / 2;
    (line * LINE_LENGTH + across.min(down)) as Ray
}

/// The point that a ray leaves.
#[inline]
pub fn point_of(ray: Ray) -> Point {
    let (dx, dy) = DIRECTIONS[line_of(ray) / LINE_LENGTH];
    // How much further across than down the line runs, which is odd.
    let lead = (2 * (line_of(ray) % LINE_LENGTH) + 1) as i64 - LINE_LENGTH as i64;
    let across = place_of(ray) as i64 + lead.max(0);
    Point::new(mirrored(across, dx), mirrored(across - lead, dy))
}

/// A coordinate in the mirror in which a beam with this step goes right or down.
#[inline]
fn mirrored(at: i64, step: i64) -> i64 {
    if step > 0 {
        at
    } else {
        LINE_LENGTH as i64 - at
    }
}

#[inline(always)]
pub fn line_of(ray: Ray) -> usize {
    usize::from(ray) / LINE_LENGTH % LINES
}

/// How far along its line a ray is.
#[inline(always)]
pub fn place_of(ray: Ray) -> usize {
    usize::from(ray) % LINE_LENGTH
}

/// The beams that can leave a point.
pub fn leaving(Point { x, y }: Point) -> [Laser; 4] {
    DIRECTIONS.map(|(dx, dy)| Laser { x, y, dx, dy })
}

/// What lies ahead of a ray.
#[derive(Clone, Copy)]
pub struct Step {
    /// The cell that it is about to enter.
    pub cell: u16,
    /// Which of that cell's entries it takes.
    pub entry: u16,
    /// Where a reflection sends it.
    pub turned: Ray,
    /// Where a crystal sends it.
    pub crossed: Ray,
}

pub struct RayTable<const WORDS: usize> {
    steps: Box<[Step; RAYS]>,
    /// By ray: the cells from there to the end of its line.
    ahead: Box<[Cells<WORDS>; RAYS]>,
    /// By cell: the rays that are about to enter it.
    pub entries: Vec<[Ray; ENTRIES]>,
}

impl<const WORDS: usize> RayTable<WORDS> {
    fn new() -> Self {
        let outside = Step {
            cell: OUTSIDE as u16,
            entry: 0,
            turned: 0,
            crossed: 0,
        };
        let mut table = Self {
            steps: by_ray(outside),
            ahead: by_ray(Cells::EMPTY),
            entries: vec![[0; ENTRIES]; Cells::<WORDS>::AREA],
        };
        for cell in 0..Cells::<WORDS>::AREA {
            table.add_steps_into(cell);
        }
        // The last ray of a line points outside, so no line takes cells from the next.
        for ray in (0..RAYS).rev() {
            let cell = usize::from(table.steps[ray].cell);
            if cell != OUTSIDE {
                table.ahead[ray] = table.ahead[ray + 1];
                table.ahead[ray].insert(cell);
            }
        }
        table
    }

    fn add_steps_into(&mut self, cell: usize) {
        let Point { x, y } = Point::centre_of(Cells::<WORDS>::cell(cell));
        // Each is the beam that enters, the same turned back, and the same carried across.
        let through_upright_side = |(dx, dy): (i64, i64)| {
            [
                (x - dx, y, dx, dy),
                (x - dx, y, -dx, dy),
                (x + dx, y, dx, dy),
            ]
        };
        let through_level_side = |(dx, dy): (i64, i64)| {
            [
                (x, y - dy, dx, dy),
                (x, y - dy, dx, -dy),
                (x, y + dy, dx, dy),
            ]
        };
        let ways = [
            DIRECTIONS.map(through_upright_side),
            DIRECTIONS.map(through_level_side),
        ];
        for (entry, beams) in ways.into_iter().flatten().enumerate() {
            let [ray, turned, crossed] = beams.map(|(x, y, dx, dy)| ray_of(Laser { x, y, dx, dy }));
            self.entries[cell][entry] = ray;
            self.steps[usize::from(ray)] = Step {
                cell: cell as u16,
                entry: entry as u16,
                turned,
                crossed,
            };
        }
    }

    #[inline(always)]
    pub fn step(&self, ray: Ray) -> Step {
        self.steps[usize::from(ray) % RAYS]
    }

    /// Where a step comes out if its cell and `exit` are the portals.
    pub fn out_of(&self, exit: usize, step: Step) -> Ray {
        self.step(self.entries[exit][usize::from(step.entry)])
            .crossed
    }

    /// The cells that a beam passes from one ray to a later one on the same line.
    #[inline(always)]
    pub fn between(&self, from: Ray, to: Ray) -> Cells<WORDS> {
        self.ahead[usize::from(from) % RAYS] - self.ahead[usize::from(to) % RAYS]
    }
}

/// An array on the heap with `value` for each ray.
pub fn by_ray<T: Clone>(value: T) -> Box<[T; RAYS]> {
    let Ok(array) = vec![value; RAYS].try_into() else {
        unreachable!("the lengths agree")
    };
    array
}
