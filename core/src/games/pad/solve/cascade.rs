//! The fast rules: matching and falling on bit planes, for all kinds of orb at once.

use super::bits::{Fall, RIGHT, UP, columns_touched, in_every_column, rows_touched, set_of};
use super::forms::Forms;
use super::position::{Planes, code_of, orb_of};
use crate::games::pad::board::{Board, Orb};
use crate::games::pad::profile::{Outcome, Piece};
use crate::games::pad::rules::Matching;

/// Boards that [`count_combos`] takes at once: two AVX2 registers, to hide their latency.
pub const LANES: usize = 8;

/// The matched orbs of one wave.
#[derive(Clone, Copy)]
pub struct Matched {
    pub cells: u64,
    /// Matched cells whose right neighbour is matched and of the same kind.
    joined_right: u64,
    /// The same for the neighbour above.
    joined_up: u64,
}

impl Matched {
    /// Cells outside `matchable` match nothing.
    #[inline(always)]
    pub fn find(planes: Planes, matchable: u64) -> Self {
        let live = planes.union(|plane| plane) & matchable;
        let same_right = live & !planes.union(|plane| plane ^ plane >> RIGHT);
        let same_up = live & !planes.union(|plane| plane ^ plane >> UP);
        let (across, upright) = (same_right & same_right >> RIGHT, same_up & same_up >> UP);
        let cells = across
            | across << RIGHT
            | across << (2 * RIGHT)
            | upright
            | upright << UP
            | upright << (2 * UP);
        Self {
            cells,
            joined_right: same_right & cells & cells >> RIGHT,
            joined_up: same_up & cells & cells >> UP,
        }
    }

    /// The touching groups, each found by flooding from one of its cells.
    #[inline(always)]
    pub fn groups(self) -> impl Iterator<Item = u64> {
        let (mut left, right, up) = (self.cells, self.joined_right, self.joined_up);
        std::iter::from_fn(move || {
            let (mut group, mut before) = (left & left.wrapping_neg(), 0);
            while group != before {
                before = group;
                // Twice toward the upper right, where the rest lies, so a triple takes one round.
                group |= (group & right) << RIGHT | (group & up) << UP;
                group |= (group & right) << RIGHT
                    | (group & up) << UP
                    | (group >> RIGHT) & right
                    | (group >> UP) & up;
            }
            left ^= group;
            (group != 0).then_some(group)
        })
    }

    /// Groups less enclosed holes, by Euler's formula: cells − joins + 2×2 blocks.
    #[inline(always)]
    fn euler_number(self) -> i64 {
        let blocks = self.joined_right & self.joined_up & self.joined_right >> UP;
        let (upright_runs, joins_across) =
            (self.cells ^ self.joined_up, self.joined_right ^ blocks);
        i64::from(upright_runs.count_ones()) - i64::from(joins_across.count_ones())
    }

    /// False only if no group encloses a hole. A ring has an inside corner facing each way.
    #[inline(always)]
    fn may_have_ring(self) -> bool {
        let (bottom, left, top, right) = (
            self.joined_right,
            self.joined_up,
            self.joined_right >> UP,
            self.joined_up >> RIGHT,
        );
        let corners = [
            bottom & left & !top,
            bottom & right & !top,
            top & left & !bottom,
            top & right & !bottom,
        ];
        (corners[0] != 0) & (corners[1] != 0) & (corners[2] != 0) & (corners[3] != 0)
    }
}

/// The combos on each of several boards without bombs, where three orbs erase.
///
/// The loops over lanes have no branches, so the compiler turns them into SIMD instructions.
#[inline(always)]
pub fn count_combos(boards: [Planes; LANES]) -> [u8; LANES] {
    let mut planes = [[0; LANES]; 4];
    for (lane, board) in boards.iter().enumerate() {
        [
            planes[0][lane],
            planes[1][lane],
            planes[2][lane],
            planes[3][lane],
        ] = board.0;
    }
    let (mut combos, mut rings) = ([0i64; LANES], [0u64; LANES]);
    let mut waves = [[0; LANES]; 3];
    loop {
        let mut any_match = 0;
        for lane in 0..LANES {
            let matched = Matched::find(
                Planes([
                    planes[0][lane],
                    planes[1][lane],
                    planes[2][lane],
                    planes[3][lane],
                ]),
                !0,
            );
            [waves[0][lane], waves[1][lane], waves[2][lane]] =
                [matched.cells, matched.joined_right, matched.joined_up];
            any_match |= matched.cells;
        }
        if any_match == 0 {
            break;
        }
        for lane in 0..LANES {
            let matched = Matched {
                cells: waves[0][lane],
                joined_right: waves[1][lane],
                joined_up: waves[2][lane],
            };
            combos[lane] += matched.euler_number();
            rings[lane] |= u64::from(matched.may_have_ring());
            let fall = Fall::into_holes(matched.cells);
            for plane in &mut planes {
                plane[lane] = fall.apply(plane[lane]);
            }
        }
    }
    let mut counts = [0; LANES];
    for lane in 0..LANES {
        counts[lane] = if rings[lane] == 0 {
            combos[lane] as u8
        } else {
            count_by_flooding(boards[lane])
        };
    }
    counts
}

#[cold]
fn count_by_flooding(mut planes: Planes) -> u8 {
    let mut combos = 0;
    loop {
        let matched = Matched::find(planes, !0);
        if matched.cells == 0 {
            return combos;
        }
        combos += matched.groups().count() as u8;
        let fall = Fall::into_holes(matched.cells);
        planes = planes.map(|plane| fall.apply(plane));
    }
}

/// The full rules for one puzzle, one board at a time.
pub struct Cascade {
    forms: &'static Forms,
    all_cells: u64,
    min_erase: u32,
    has_bombs: bool,
    bombs_match: bool,
}

impl Cascade {
    pub fn new(board: &Board, matching: Matching) -> Self {
        Self {
            forms: Forms::of(board.size),
            all_cells: set_of(board.size.cells(), board.size),
            min_erase: matching.min_erase as u32,
            has_bombs: board.count(Orb::Bomb) > 0,
            bombs_match: matching.can_match(Orb::Bomb),
        }
    }

    /// Whether [`count_combos`] gives this puzzle's combos.
    pub fn is_plain(&self) -> bool {
        self.min_erase == 3 && !self.has_bombs
    }

    /// What erases from a full board.
    #[inline(always)]
    pub fn clear(&self, mut planes: Planes, outcome: &mut Outcome) {
        outcome.combos.clear();
        outcome.orbs_left = self.all_cells.count_ones() as usize;
        let mut holes = if self.has_bombs {
            self.blast(planes)
        } else {
            0
        };
        loop {
            // The blast leaves only bombs that match, so from here on they are like any kind.
            for group in Matched::find(planes.map(|plane| plane & !holes), !0).groups() {
                let size = group.count_ones();
                if size >= self.min_erase {
                    let orb = orb_of(planes.code_at(group.trailing_zeros() as u8));
                    outcome.combos.push(Piece {
                        orb,
                        size: size as u8,
                        shapes: self.forms.shapes(group),
                    });
                    holes |= group;
                }
            }
            if holes == 0 {
                return;
            }
            outcome.orbs_left -= holes.count_ones() as usize;
            let fall = Fall::into_holes(std::mem::take(&mut holes));
            planes = planes.map(|plane| fall.apply(plane));
        }
    }

    #[inline(always)]
    fn blast(&self, planes: Planes) -> u64 {
        let bombs = planes.cells_of(code_of(Orb::Bomb));
        let groups = Matched::find(planes, if self.bombs_match { bombs } else { 0 }).groups();
        let matched = groups
            .filter(|group| group.count_ones() >= self.min_erase)
            .fold(0, |all, group| all | group);
        let exploding = bombs ^ matched;
        (in_every_column(rows_touched(exploding)) | columns_touched(exploding))
            & self.all_cells
            & !matched
    }
}
