//! The fast search: backtracking with sound pruning, a set of lost positions, and restarts.

mod bits;
mod dead;
mod deal;
mod moves;
mod playout;
mod refuted;
#[cfg(test)]
mod tests;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use self::bits::{Set, cells_of, neighbours_of_ends};
use self::dead::DeadSet;
use self::deal::{Deal, Survey};
pub(super) use self::playout::random_wins;
use self::refuted::Refuted;
use super::board::Board;
use super::reason;
use crate::budget::{Budget, Demand, Meter, Spent};
use crate::games::Cell;
use crate::games::exact::Verdict;
use crate::simd::with_best_simd;

/// Nearly every board is decided within this many positions.
const QUICK_NODES: usize = 100_000;
/// Room for the moves along one line, which only a heap of quintessence makes many.
const MOVES_MEMORY: usize = 16 << 20;

pub(super) const DEMAND: Demand = Demand::long(DeadSet::memory(usize::MAX) + MOVES_MEMORY)
    .after_trial(QUICK_NODES, DeadSet::memory(QUICK_NODES) + MOVES_MEMORY);

/// Positions that the first attempt may open. Each later one may open a quarter more.
const FIRST_ATTEMPT: usize = 60;

/// The most that chance adds to a move's merit.
const NOISE: u32 = 32;

/// The cells of each move of a solution, or why there is none.
pub(super) fn decide(board: &Board, budget: &Budget) -> Verdict<Vec<Vec<Cell>>> {
    // Everything below relies on counts that pair off, and keeps them so.
    if let Some(fault) = reason::wrong_counts(board) {
        return Verdict::Unsolvable(reason::misread(board, &fault));
    }
    let deal = Deal::new(board);
    let cells = |taken: Set| {
        let mut cells = Vec::with_capacity(taken.count_ones() as usize);
        cells.extend(cells_of(taken & deal.quintessence));
        cells.extend(cells_of(taken & !deal.quintessence));
        cells
    };
    let found = Search::new(&deal, budget)
        .run()
        .map(|line| Some(line?.into_iter().map(cells).collect()));
    Verdict::new(found, || match deal.stuck(deal.survey(deal.all)) {
        0 => reason::every_line_fails(),
        _ if !reason::has_match(board) => reason::no_free_pair(board),
        stuck => reason::deadlock(board, &cells_of(stuck).collect::<Vec<_>>()),
    })
}

struct Search<'a> {
    deal: &'a Deal,
    meter: Meter<'a>,
    dead: DeadSet,
    /// The pairs found to lose at the positions of the line.
    refuted: Refuted,
    /// The moves that led here.
    line: Vec<Set>,
    /// The moves still to try at each position of the line, with their merits.
    untried: Vec<(i32, Set)>,
    /// Positions that this attempt may still open.
    patience: usize,
    /// Whether any position has been found lost yet.
    has_lost: bool,
    random: Xoshiro256PlusPlus,
}

enum Stop {
    Solved,
    Restart,
    Spent,
}

impl<'a> Search<'a> {
    fn new(deal: &'a Deal, budget: &'a Budget) -> Self {
        let (line, untried, random) = (
            Vec::with_capacity(32),
            Vec::with_capacity(256),
            Xoshiro256PlusPlus::seed_from_u64(0),
        );
        Self {
            deal,
            meter: Meter::new(budget),
            dead: DeadSet::new(),
            refuted: Refuted::new(),
            line,
            untried,
            patience: 0,
            has_lost: false,
            random,
        }
    }

    /// A bad early move can hide a solution behind a vast lost subtree, so the search starts over
    /// often, in a slightly different order. What it proved lost stays known, so a proof that
    /// there is no solution is hardly slowed.
    fn run(mut self) -> Result<Option<Vec<Set>>, Spent> {
        let mut patience = FIRST_ATTEMPT;
        loop {
            self.line.clear();
            self.untried.clear();
            self.refuted.truncate(0);
            self.patience = patience;
            match self.explore(self.deal.all) {
                Ok(()) => return Ok(None),
                Err(Stop::Solved) => return Ok(Some(self.line)),
                Err(Stop::Spent) => return Err(Spent),
                Err(Stop::Restart) => patience = patience.saturating_add(patience / 4),
            }
        }
    }

    /// Returns `Ok` if the position is lost.
    fn explore(&mut self, left: Set) -> Result<(), Stop> {
        let (depth, first_untried) = (self.line.len(), self.untried.len());
        if let Some(survey) = with_best_simd!(|_simd| self.open(left))? {
            let (after_safe_moves, refuted) = (self.line.len(), self.refuted.len());
            while let Some(taken) = self.next_move(first_untried) {
                self.line.truncate(after_safe_moves);
                self.line.push(taken);
                self.explore(survey.left ^ taken)?;
                self.refuted.insert(taken);
            }
            self.refuted.truncate(refuted);
            self.dead
                .insert(with_best_simd!(|_simd| self.deal.key(survey)));
            self.has_lost = true;
        }
        self.line.truncate(depth);
        Ok(())
    }

    /// Takes the best move out of `untried[first..]`. Most positions need only one, so nothing is sorted.
    fn next_move(&mut self, first: usize) -> Option<Set> {
        let best = (first..self.untried.len()).max_by_key(|&index| self.untried[index].0)?;
        Some(self.untried.swap_remove(best).1)
    }

    /// Plays the safe moves and lists the others, unless the position is plainly lost.
    #[inline(always)]
    fn open(&mut self, mut left: Set) -> Result<Option<Survey>, Stop> {
        let deal = self.deal;
        self.meter.tick(1).map_err(|Spent| Stop::Spent)?;
        let mut survey = deal.survey(left);
        while let Some(taken) = deal.safe_move(survey) {
            if self.refuted.contains(taken) {
                return Ok(None);
            }
            self.line.push(taken);
            left ^= taken;
            survey = deal.survey(left);
        }
        if left == 0 {
            return Err(Stop::Solved);
        }
        // Most deals fall to the first line tried, which is quicker without these tests.
        if self.has_lost && (self.dead.contains(&deal.key(survey)) || deal.stuck(survey) != 0) {
            return Ok(None);
        }
        self.patience = self.patience.checked_sub(1).ok_or(Stop::Restart)?;
        let first = self.untried.len();
        deal.each_move(
            survey,
            #[inline(always)]
            |taken| {
                if !self.refuted.contains(taken) {
                    let noise = (self.random.next_u32() % NOISE) as i32;
                    self.untried
                        .push((merit(deal, survey, taken) + noise, taken));
                }
            },
        );
        // A heap of quintessence makes thousands of moves, which must count toward the budget.
        self.meter
            .tick((self.untried.len() - first) / 16)
            .map_err(|Spent| Stop::Spent)?;
        Ok(Some(survey))
    }
}

/// Marbles that crowd others go first, and so do metals. Salt, which suits any element, goes last.
#[inline(always)]
fn merit(deal: &Deal, survey: Survey, taken: Set) -> i32 {
    let takes = |kind: Set| i32::from(taken & kind != 0);
    let crowded = (neighbours_of_ends(taken) & survey.hemmed_in).count_ones() as i32;
    16 * crowded + 30 * takes(deal.all_metals) - 50 * takes(deal.salt) - 24 * takes(survey.idle)
}
