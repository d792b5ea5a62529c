//! Finds the matched orbs on bit planes, for all kinds of orb at once.

use super::bits::{RIGHT, UP};
use super::position::Planes;

/// The matched orbs of one wave.
#[derive(Clone, Copy)]
pub struct Matched {
    pub cells: u64,
    /// Matched cells whose right neighbour is matched and of the same kind.
    pub joined_right: u64,
    /// The same for the neighbour above.
    pub joined_up: u64,
}

impl Matched {
    #[inline(always)]
    pub fn find(planes: Planes) -> Self {
        Self::find_among(planes, !0)
    }

    /// Cells outside `matchable` match nothing.
    #[inline(always)]
    pub fn find_among(planes: Planes, matchable: u64) -> Self {
        let live = planes.union(|plane| plane) & matchable;
        let same_right = live & !planes.union(|plane| plane ^ plane >> RIGHT);
        let same_up = live & !planes.union(|plane| plane ^ plane >> UP);
        // The first cell of each line of three.
        let across = same_right & same_right >> RIGHT;
        let upright = same_up & same_up >> UP;
        let in_rows = across | across << RIGHT | across << (2 * RIGHT);
        let in_columns = upright | upright << UP | upright << (2 * UP);
        let cells = in_rows | in_columns;
        Self {
            cells,
            joined_right: same_right & cells & cells >> RIGHT,
            joined_up: same_up & cells & cells >> UP,
        }
    }

    /// The touching groups, each found by flooding from one of its cells.
    #[inline(always)]
    pub fn groups(self) -> impl Iterator<Item = u64> {
        let right = self.joined_right;
        let up = self.joined_up;
        let mut remaining = self.cells;
        std::iter::from_fn(move || {
            let lowest_cell = remaining & remaining.wrapping_neg();
            let mut group = lowest_cell;
            let mut before = 0;
            while group != before {
                before = group;
                // Twice toward the upper right, where the rest lies, so a triple takes one round.
                group |= (group & right) << RIGHT | (group & up) << UP;
                let forward = (group & right) << RIGHT | (group & up) << UP;
                let backward = (group >> RIGHT) & right | (group >> UP) & up;
                group |= forward | backward;
            }
            remaining ^= group;
            (group != 0).then_some(group)
        })
    }

    /// Groups less enclosed holes, by Euler's formula: cells − joins + 2×2 blocks.
    #[inline(always)]
    pub fn euler_number(self) -> i64 {
        let blocks = self.joined_right & self.joined_up & self.joined_right >> UP;
        let upright_runs = self.cells ^ self.joined_up;
        let joins_across = self.joined_right ^ blocks;
        i64::from(upright_runs.count_ones()) - i64::from(joins_across.count_ones())
    }

    /// The cells of the groups that are three in a line and no more.
    #[inline(always)]
    pub fn straight_triples(self) -> u64 {
        let along = |joined: u64, step: u32, crossed: u64| {
            let whole_lines = joined & joined >> step & !(joined << step | joined >> (2 * step));
            let first = whole_lines & !(crossed | crossed >> step | crossed >> (2 * step));
            first | first << step | first << (2 * step)
        };
        let joined_across = self.joined_right | self.joined_right << RIGHT;
        let joined_upright = self.joined_up | self.joined_up << UP;
        along(self.joined_right, RIGHT, joined_upright) | along(self.joined_up, UP, joined_across)
    }

    /// The bends that have a line of three across as one arm.
    #[inline(always)]
    pub fn corners(self) -> Corners {
        // The sides of the block, three wide and two high, that has each cell at its lower left.
        let bottom_left = self.joined_right;
        let bottom_right = bottom_left >> RIGHT;
        let top_left = bottom_left >> UP;
        let top_right = bottom_right >> UP;
        let left = self.joined_up;
        let right = left >> (2 * RIGHT);
        let bottom = bottom_left & bottom_right;
        let top = top_left & top_right;
        Corners([
            bottom & left & !top_left,
            bottom & right & !top_right,
            top & left & !bottom_left,
            top & right & !bottom_right,
        ])
    }
}

/// Where groups bend, for each of the four ways that a bend can face.
pub struct Corners(pub [u64; 4]);

impl Corners {
    /// False only if no group encloses a hole, since a hole has such a corner at each end of its
    /// lowest row and of its highest.
    #[inline(always)]
    pub fn close(self) -> bool {
        let [a, b, c, d] = self.0;
        (a != 0) & (b != 0) & (c != 0) & (d != 0)
    }
}
