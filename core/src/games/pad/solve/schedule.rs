//! The widths of a search's passes. They depend on the request and on what was found, never on
//! the clock, so the same request gets the same answer on any machine.

use super::moves::{branching, goes_by_runs, usual_layers};
use super::planner::is_plain;
use crate::games::pad::Puzzle;
use crate::games::pad::board::Size;

/// Without a `beam_size`, the width that a plain search, for combos alone, always tries. It is by
/// the board's size: the larger the board, the more steps a wider beam saves.
const USUAL: [usize; Size::ALL.len()] = [1200, 1200, 2000];
/// The same for other searches, which run two plans at their last width.
const USUAL_WITH_PLANS: usize = 500;
/// The most that a [`narrow`] pass has, and the share of a width that it has.
const WIDEST_NARROW: usize = 1600;
const NARROW_DIVISOR: usize = 4;
/// A search by runs has half as many layers, and more to choose from in each.
const WIDER_BY_RUNS_PERCENT: usize = 400;
/// The early layers of a plain search matter least, so its usual pass starts at a part of its
/// width, and gains some with each step.
const OPENING_PERCENT: usize = 20;
const OPENING_PERCENT_PER_STEP: usize = 5;
/// Without a `beam_size`, the most that the beam widens to.
const WIDEST_UNASKED: usize = 64_000;
/// Passes above this width run on several threads. A `beam_size` above it counts as long work.
pub const WIDEST_QUICK: usize = 5000;

/// How the widths of a search's passes grow.
#[derive(Clone, Copy)]
struct Growth {
    /// The first pass, which takes a fraction of a millisecond.
    narrowest: usize,
    /// The ratio of one width to the last, up to the usual one.
    to_usual: usize,
    /// The same beyond it, where each pass costs more than all before it.
    beyond: usize,
    /// The most that the beam widens to, as a multiple of the usual width.
    furthest: usize,
}

/// With a choice of plans, small steps let the worse ones drop out before they cost much.
const GROWTH_WITH_PLANS: Growth = Growth {
    narrowest: 64,
    to_usual: 4,
    beyond: 3,
    furthest: 128,
};
/// A plain search has little choice, and its narrow passes serve only to have an answer early.
const PLAIN_GROWTH: Growth = Growth {
    narrowest: 16,
    to_usual: 48,
    beyond: 4,
    furthest: 14,
};
/// By runs, the effort for a limit on the hand lasts for only one wider pass.
const PLAIN_GROWTH_BY_RUNS: Growth = Growth {
    beyond: 5,
    ..PLAIN_GROWTH
};
/// A pass that is not this many percent of the last one's width would mostly repeat it.
const LEAST_GROWTH_PERCENT: usize = 150;

/// About this many eighths of a position's moves make a child. Others would leave the board.
const EIGHTHS_OF_MOVES_TAKEN: usize = 5;

/// What [`Effort::for_shortfall`] gives for one unit of progress, which is about 4% of the damage.
const EFFORT_FOR_LEAST_SHORTFALL: usize = 600_000;

/// The work that widening may do, in children of a plain search.
#[derive(Clone, Copy)]
pub struct Effort(usize);

impl Effort {
    /// For a goal that is likely to be out of reach.
    pub const SLIGHT: Self = Self(1_000_000);
    /// For the combos beside a goal that is met.
    pub const MODERATE: Self = Self(1_500_000);
    /// For more of what a profile has enough of to be met.
    pub const AMPLE: Self = Self(2_500_000);
    /// For a goal that is unmet: about half a second.
    pub const FULL: Self = Self(8_000_000);

    /// For an amount such as damage that is short of its ideal by this much progress. A small
    /// shortfall is often all that the orbs allow, while a large one means a lost multiplier.
    pub fn for_shortfall(progress: i32) -> Self {
        let squared = (progress.max(0) as usize).pow(2);
        Self((squared * EFFORT_FOR_LEAST_SHORTFALL).min(Self::FULL.0))
    }
}

/// The width of the many short passes that go with one of `width`.
pub fn narrow(width: usize) -> usize {
    width.div_ceil(NARROW_DIVISOR).min(WIDEST_NARROW)
}

#[derive(Clone, Copy)]
pub struct Schedule {
    /// The widest pass that is always run.
    pub usual: usize,
    growth: Growth,
    widens: bool,
    opens_gradually: bool,
    /// About how many children a whole pass makes for each unit of its width.
    children_per_width: usize,
}

impl Schedule {
    pub fn new(puzzle: &Puzzle) -> Self {
        let movement = &puzzle.movement;
        let by_runs = goes_by_runs(movement);
        let plain_usual = USUAL[movement.size.ordinal()];
        let (mut usual, growth) = match (is_plain(puzzle), by_runs) {
            (true, false) => (plain_usual, PLAIN_GROWTH),
            (true, true) => (plain_usual, PLAIN_GROWTH_BY_RUNS),
            (false, _) => (USUAL_WITH_PLANS, GROWTH_WITH_PLANS),
        };
        if by_runs {
            usual = usual * WIDER_BY_RUNS_PERCENT / 100;
        }
        let widens = puzzle.beam_size.is_none();
        let children_per_position = branching(movement) * EIGHTHS_OF_MOVES_TAKEN / 8;
        Self {
            usual: puzzle.beam_size.unwrap_or(usual),
            growth,
            widens,
            opens_gradually: widens && is_plain(puzzle) && !by_runs,
            children_per_width: usual_layers(movement) * children_per_position,
        }
    }

    /// The widths that are always run, the narrowest first.
    pub fn usual_widths(self) -> Vec<usize> {
        let narrower = |&width: &usize| {
            let is_narrow_enough = width <= 2 * self.growth.narrowest;
            (!is_narrow_enough).then(|| self.growth.narrowest.max(width / self.growth.to_usual))
        };
        let mut widths = Vec::from_iter(std::iter::successors(Some(self.usual), narrower));
        widths.reverse();
        widths
    }

    /// What a pass of `width` keeps of the layer after `depth`.
    pub fn width_at(self, width: usize, depth: usize) -> usize {
        if !self.opens_gradually || width != self.usual {
            return width;
        }
        let percent = OPENING_PERCENT + OPENING_PERCENT_PER_STEP * depth;
        width.min(width * percent / 100)
    }

    /// The same schedule, up to a [`narrow`] width only.
    pub fn narrowed(self) -> Self {
        Self {
            usual: narrow(self.usual),
            ..self
        }
    }

    /// About how many positions the widest usual pass looks at, unless it ends early.
    pub fn usual_nodes(self) -> usize {
        self.usual * self.children_per_width
    }

    pub fn widest(self) -> usize {
        if self.widens {
            let affordable = Effort::FULL.0 / self.children_per_width;
            let last = self.usual * self.growth.furthest;
            affordable.min(last).clamp(self.usual, WIDEST_UNASKED)
        } else {
            self.usual
        }
    }

    pub fn is_long(self) -> bool {
        !self.widens && self.usual > WIDEST_QUICK
    }

    pub fn widening(self) -> Widening {
        Widening {
            schedule: self,
            last_width: self.usual,
            spent: 0,
        }
    }
}

/// The widths beyond the usual ones.
pub struct Widening {
    schedule: Schedule,
    last_width: usize,
    spent: usize,
}

impl Widening {
    /// The next width for plans whose efforts sum to `per_child`, unless `effort` is used up.
    pub fn next(&mut self, per_child: usize, effort: Effort) -> Option<usize> {
        let per_width = self.schedule.children_per_width * per_child;
        let affordable = effort.0.checked_sub(self.spent)?.checked_div(per_width)?;
        let width = affordable
            .min(self.schedule.growth.beyond * self.last_width)
            .min(self.schedule.widest());
        if 100 * width < LEAST_GROWTH_PERCENT * self.last_width {
            return None;
        }
        self.spent += width * per_width;
        self.last_width = width;
        Some(width)
    }
}
