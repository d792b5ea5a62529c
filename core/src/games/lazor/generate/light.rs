//! Where the beams go on a grid, as sets that are quick to compare.

use crate::games::Cell;
use crate::games::lazor::board::{Grid, LONGEST_SIDE, Laser, Point};
use crate::games::lazor::rules;

/// Points along a side of the largest grid.
const SPAN: usize = 2 * LONGEST_SIDE + 1;

/// A set of points, with a bit for each x in a word for each y.
#[derive(Clone, Copy)]
pub struct PointSet([u64; SPAN]);

impl PointSet {
    const EMPTY: Self = Self([0; SPAN]);

    fn insert(&mut self, point: Point) {
        self.0[point.y as usize] |= 1 << point.x;
    }

    pub fn contains(&self, point: Point) -> bool {
        self.0[point.y as usize] >> point.x & 1 == 1
    }

    pub fn without(mut self, other: &Self) -> Self {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            *ours &= !theirs;
        }
        self
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.without(other).0 == Self::EMPTY.0
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<Points: IntoIterator<Item = Point>>(points: Points) -> Self {
        let mut set = Self::EMPTY;
        for point in points {
            set.insert(point);
        }
        set
    }
}

/// The beams on a grid, by the plain rules.
pub struct Light {
    pub lit: PointSet,
    /// The centres of the cells that a beam passes through diagonally.
    crossed: PointSet,
    beams: Vec<Vec<Point>>,
}

impl Light {
    pub fn of(grid: &Grid, lasers: &[Laser]) -> Self {
        let beams = rules::trace(grid, lasers);
        let steps = beams.iter().flat_map(|beam| beam.windows(2));
        let diagonal = steps.filter(|step| step[0].x.abs_diff(step[1].x) == 1);
        // A cell's centre has an odd x and an odd y. One end of the step has each.
        let odd = |one: i64, other: i64| if one % 2 == 1 { one } else { other };
        let centre =
            |step: &[Point]| Point::new(odd(step[0].x, step[1].x), odd(step[0].y, step[1].y));
        Self {
            lit: beams.iter().flatten().copied().collect(),
            crossed: diagonal.map(centre).collect(),
            beams,
        }
    }

    pub fn crosses(&self, cell: Cell) -> bool {
        self.crossed.contains(Point::centre_of(cell))
    }

    /// The lit points along each beam in turn. A point may come more than once.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.beams.iter().flatten().copied()
    }

    /// The number of [`Light::points`].
    pub fn length(&self) -> usize {
        self.beams.iter().map(Vec::len).sum()
    }
}
