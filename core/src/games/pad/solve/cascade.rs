//! The fast rules in full: blasts, matches, shapes and falls on bit planes.

use super::bits::{Fall, columns_touched, in_every_column, rows_touched, set_of};
use super::matches::Matched;
use super::position::{Planes, code_of, orb_of};
use super::shape_index::ShapeIndex;
use crate::games::pad::Puzzle;
use crate::games::pad::board::{Orb, OrbSet};
use crate::games::pad::profile::{Outcome, Piece};
use crate::games::pad::rules::TRIPLE;

/// The rules for one puzzle, applied to one board at a time.
pub struct Cascade {
    shape_index: &'static ShapeIndex,
    all_cells: u64,
    min_erase: u32,
    has_bombs: bool,
    bombs_match: bool,
    /// The kinds whose orbs are counted at the end.
    watched: OrbSet,
    /// Those of them that cannot match. Other such kinds are inert.
    unmatchable: OrbSet,
}

impl Cascade {
    pub fn new(puzzle: &Puzzle) -> Self {
        let Puzzle {
            board, matching, ..
        } = puzzle;
        let watched = puzzle.profiles.watched_kinds();
        Self {
            shape_index: ShapeIndex::of(board.size),
            all_cells: set_of(board.size.cells(), board.size),
            min_erase: matching.min_erase as u32,
            has_bombs: board.count(Orb::Bomb) > 0,
            bombs_match: matching.can_match(Orb::Bomb),
            watched,
            unmatchable: watched
                .iter()
                .filter(|&orb| !matching.can_match(orb))
                .collect(),
        }
    }

    /// Whether [`super::boards`] follows this puzzle's rules.
    pub fn is_plain(&self) -> bool {
        let all_can_match = self.unmatchable.iter().next().is_none();
        self.min_erase == TRIPLE as u32 && !self.has_bombs && all_can_match
    }

    /// What erases from a full board.
    #[inline(always)]
    pub fn clear(&self, mut planes: Planes, outcome: &mut Outcome) {
        outcome.combos.clear();
        outcome.orbs_left = self.all_cells.count_ones() as usize;
        let mut holes = 0;
        if self.has_bombs {
            holes = self.blast(planes);
            outcome.exploded = (holes & planes.cells_of(code_of(Orb::Bomb))).count_ones() as u8;
        }
        loop {
            // The blast leaves only bombs that match, so from here on they are like any kind.
            let unblasted = planes.map(|plane| plane & !holes);
            let cells_of = |orb| unblasted.cells_of(code_of(orb));
            let matchable = self
                .unmatchable
                .iter()
                .fold(!0, |cells, orb| cells & !cells_of(orb));
            for group in Matched::find_among(unblasted, matchable).groups() {
                let size = group.count_ones();
                if size >= self.min_erase {
                    let orb = orb_of(planes.code_at(group.trailing_zeros() as u8));
                    outcome.combos.push(Piece {
                        orb,
                        size: size as u8,
                        shapes: self.shape_index.shapes(group),
                    });
                    holes |= group;
                }
            }
            if holes == 0 {
                for orb in self.watched.iter() {
                    outcome.left[orb as usize] = cells_of(orb).count_ones() as u8;
                }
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
        let matchable = if self.bombs_match { bombs } else { 0 };
        let matched = Matched::find_among(planes, matchable)
            .groups()
            .filter(|group| group.count_ones() >= self.min_erase)
            .fold(0, |all, group| all | group);
        let exploding = bombs ^ matched;
        let rows = in_every_column(rows_touched(exploding));
        let columns = columns_touched(exploding);
        (rows | columns) & self.all_cells & !matched
    }
}
