//! The widths of a search's passes. They depend on the request and on what was found, never on
//! the clock, so the same request gets the same answer on any machine.

use super::plan::Plan;
use crate::games::pad::Puzzle;
use crate::games::pad::profile::Rank;

/// The first pass, which takes a fraction of a millisecond.
const NARROWEST: usize = 64;
/// Without a `beam_size`, the width that is always tried, and the most that it widens to.
const USUAL: usize = 1600;
const WIDEST_UNASKED: usize = 64_000;
/// The work that widening may do, in children of a plain search: about half a second.
const WIDENING_EFFORT: usize = 8_000_000;
/// Beams above this run on several threads and count as long work.
const WIDEST_QUICK: usize = 5000;

pub struct Rung {
    pub width: usize,
    /// How many of the best plans to run.
    pub plans: usize,
}

pub struct Ladder {
    /// The widths that are always run, the widest first.
    widths: Vec<usize>,
    widens: bool,
    last_width: usize,
    /// The most children that a pass makes for each place in its beam.
    children_per_place: usize,
    effort_left: usize,
}

impl Ladder {
    pub fn new(puzzle: &Puzzle) -> Self {
        let is_plain = puzzle.profiles.count_combos_only() && puzzle.matching.min_erase == 3;
        // With a choice of plans, small steps let the worse ones drop out before they cost much.
        let growth = if is_plain { 16 } else { 4 };
        let widest = puzzle
            .beam_size
            .unwrap_or(if is_plain { USUAL } else { USUAL / 2 });
        let narrower =
            |&width: &usize| (width > 2 * NARROWEST).then(|| (width / growth).max(NARROWEST));
        Self {
            widths: std::iter::successors(Some(widest), narrower).collect(),
            widens: puzzle.beam_size.is_none(),
            last_width: 0,
            children_per_place: puzzle.movement.max_steps * (puzzle.movement.branching() * 5 / 8),
            effort_left: WIDENING_EFFORT,
        }
    }

    pub fn widest(&self) -> usize {
        if self.widens {
            WIDEST_UNASKED.min(WIDENING_EFFORT / self.children_per_place)
        } else {
            self.widths[0]
        }
    }

    pub fn is_long(&self) -> bool {
        !self.widens && self.widths[0] > WIDEST_QUICK
    }

    /// The next round for the plans in `field`, given the rank `reached` so far.
    pub fn next(&mut self, reached: Option<Rank>, goal: Rank, field: &[&Plan]) -> Option<Rung> {
        let plans = match self.last_width {
            0 => field.len(),
            width if width < USUAL / 4 => field.len().div_ceil(2).max(2),
            _ => 2,
        };
        let width = match self.widths.pop() {
            Some(width) => width,
            None if self.widens && reached < Some(goal) => {
                self.widen(&field[..plans.min(field.len())])?
            }
            None => return None,
        };
        self.last_width = width;
        Some(Rung { width, plans })
    }

    fn widen(&mut self, plans: &[&Plan]) -> Option<usize> {
        let effort_per_place =
            self.children_per_place * plans.iter().map(|plan| plan.effort()).sum::<usize>();
        let width = (4 * self.last_width)
            .min(WIDEST_UNASKED)
            .min(self.effort_left.checked_div(effort_per_place)?);
        self.effort_left -= width * effort_per_place;
        (width >= self.last_width * 3 / 2).then_some(width)
    }
}
