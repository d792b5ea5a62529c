//! The widths of a search's passes. They depend on the request and on what was found, never on
//! the clock, so the same request gets the same answer on any machine.

use super::plan::Plan;
use crate::games::pad::Puzzle;
use crate::games::pad::profile::Rank;
use crate::games::pad::rules::TRIPLE;

/// The first pass, which takes a fraction of a millisecond.
const NARROWEST: usize = 64;
/// Without a `beam_size`, the width that a plain search, for combos alone, always tries.
const USUAL: usize = 1600;
/// The same for other searches, which run two plans at their last width.
const USUAL_WITH_PLANS: usize = USUAL / 2;
/// Without a `beam_size`, the most that the beam widens to.
const WIDEST_UNASKED: usize = 64_000;
/// The work that widening may do, in children of a plain search: about half a second.
const WIDENING_EFFORT: usize = 8_000_000;
/// Beams above this run on several threads and count as long work.
const WIDEST_QUICK: usize = 5000;

/// The ratio of one width to the last. With a choice of plans, small steps let the worse ones drop
/// out before they cost much.
const GROWTH: usize = 4;
/// A plain search has one plan, and its narrow passes serve only to have an answer early.
const PLAIN_GROWTH: usize = 16;
/// A pass that is not this many percent of the last one's width would mostly repeat it.
const LEAST_GROWTH_PERCENT: usize = 150;

/// After a pass this wide, only the best [`FEWEST_PLANS`] go on. After narrower ones, half do.
const DECISIVE_WIDTH: usize = USUAL / 4;
const FEWEST_PLANS: usize = 2;

/// About this many eighths of a cell's steps make a child. The others leave the board or step back.
const EIGHTHS_OF_STEPS_TAKEN: usize = 5;

/// The passes at one width.
pub struct Round {
    pub width: usize,
    /// How many of the best plans to run.
    pub plans: usize,
}

pub struct Schedule {
    /// The widths that are always run, the widest first.
    widths: Vec<usize>,
    widens: bool,
    /// It is 0 before the first round.
    last_width: usize,
    /// About how many children a whole pass makes for each unit of its width.
    children_per_width: usize,
    effort_left: usize,
}

impl Schedule {
    pub fn new(puzzle: &Puzzle) -> Self {
        let is_plain = puzzle.profiles.count_combos_only() && puzzle.matching.min_erase == TRIPLE;
        let growth = if is_plain { PLAIN_GROWTH } else { GROWTH };
        let usual = if is_plain { USUAL } else { USUAL_WITH_PLANS };
        let widest = puzzle.beam_size.unwrap_or(usual);
        let narrower = |&width: &usize| {
            let is_narrow_enough = width <= 2 * NARROWEST;
            (!is_narrow_enough).then(|| NARROWEST.max(width / growth))
        };
        let children_per_position = puzzle.movement.branching() * EIGHTHS_OF_STEPS_TAKEN / 8;
        Self {
            widths: std::iter::successors(Some(widest), narrower).collect(),
            widens: puzzle.beam_size.is_none(),
            last_width: 0,
            children_per_width: puzzle.movement.max_steps * children_per_position,
            effort_left: WIDENING_EFFORT,
        }
    }

    pub fn widest(&self) -> usize {
        if self.widens {
            WIDEST_UNASKED.min(WIDENING_EFFORT / self.children_per_width)
        } else {
            self.widths[0]
        }
    }

    pub fn is_long(&self) -> bool {
        !self.widens && self.widths[0] > WIDEST_QUICK
    }

    /// The next round for the plans that remain, best first, given the rank `reached` so far.
    pub fn next(
        &mut self,
        reached: Option<Rank>,
        goal: Rank,
        remaining: &[&Plan],
    ) -> Option<Round> {
        let plans = match self.last_width {
            0 => remaining.len(),
            1..DECISIVE_WIDTH => remaining.len().div_ceil(2).max(FEWEST_PLANS),
            _ => FEWEST_PLANS,
        };
        let plans = plans.min(remaining.len());
        let width = match self.widths.pop() {
            Some(width) => width,
            None if self.widens && reached < Some(goal) => self.widen(&remaining[..plans])?,
            None => return None,
        };
        self.last_width = width;
        Some(Round { width, plans })
    }

    fn widen(&mut self, plans: &[&Plan]) -> Option<usize> {
        let effort_per_child: usize = plans.iter().map(|plan| plan.effort()).sum();
        let effort_per_width = self.children_per_width * effort_per_child;
        let affordable = self.effort_left.checked_div(effort_per_width)?;
        let width = affordable.min(GROWTH * self.last_width).min(WIDEST_UNASKED);
        self.effort_left -= width * effort_per_width;
        let least = self.last_width * LEAST_GROWTH_PERCENT / 100;
        (width >= least).then_some(width)
    }
}
