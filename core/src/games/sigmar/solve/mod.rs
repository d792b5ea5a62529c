//! The fast search: backtracking with sound pruning, a transposition table, and restarts.

mod bits;
mod deal;
mod moves;
mod playout;
mod refuted;
#[cfg(test)]
mod tests;
mod transposition;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use self::bits::{Set, cells_of, neighbours_of_ends};
use self::deal::{Deal, Position};
pub(super) use self::playout::random_wins;
use self::refuted::RefutedPairs;
use self::transposition::TranspositionTable;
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

const FULL_MEMORY: usize = TranspositionTable::memory(usize::MAX) + MOVES_MEMORY;
const QUICK_MEMORY: usize = TranspositionTable::memory(QUICK_NODES) + MOVES_MEMORY;

pub(super) const DEMAND: Demand = Demand::quick(FULL_MEMORY).after_trial(QUICK_NODES, QUICK_MEMORY);

/// Nodes that the first attempt may expand.
const FIRST_ATTEMPT_NODES: usize = 60;
/// Each later attempt may expand more, by one part in this many.
const ATTEMPT_GROWTH: usize = 4;
/// Listing this many moves costs about as much as one node.
const MOVES_PER_NODE: usize = 16;

// Move ordering. Only the ratios of these matter.
/// For each hemmed-in marble beside those that a move takes.
const CROWDING_BONUS: i32 = 16;
/// A metal holds up all the higher ones.
const METAL_BONUS: i32 = 30;
/// Salt suits any element, so it is worth keeping.
const SALT_PENALTY: i32 = 50;
/// Taking an idle marble frees nothing.
const IDLE_PENALTY: i32 = 24;
/// The most that chance adds to a move's score.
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
    Verdict::new(found, || match deal.stuck(deal.position(deal.all)) {
        0 => reason::every_line_fails(),
        _ if !reason::has_match(board) => reason::no_free_pair(board),
        stuck => reason::deadlock(board, &cells_of(stuck).collect::<Vec<_>>()),
    })
}

struct Search<'a> {
    deal: &'a Deal,
    meter: Meter<'a>,
    lost: TranspositionTable,
    /// The pairs found to lose at the positions of the line.
    refuted: RefutedPairs,
    /// The moves that led here.
    line: Vec<Set>,
    /// The moves still to try at each position of the line, with their scores.
    untried: Vec<(i32, Set)>,
    /// Nodes that this attempt may still expand.
    nodes_left: usize,
    /// Whether any position has been found lost yet.
    has_lost: bool,
    random: Xoshiro256PlusPlus,
}

/// Why an attempt ended without proving its position lost.
enum Exit {
    Solved,
    Restart,
    Spent,
}

impl<'a> Search<'a> {
    fn new(deal: &'a Deal, budget: &'a Budget) -> Self {
        Self {
            deal,
            meter: Meter::new(budget),
            lost: TranspositionTable::new(),
            refuted: RefutedPairs::new(),
            line: Vec::with_capacity(32),
            untried: Vec::with_capacity(256),
            nodes_left: 0,
            has_lost: false,
            random: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }

    /// A bad early move can hide a solution behind a vast lost subtree, so the search starts over
    /// often, in a slightly different order. What it proved lost stays known, so a proof that
    /// there is no solution is hardly slowed.
    fn run(mut self) -> Result<Option<Vec<Set>>, Spent> {
        let mut node_limit = FIRST_ATTEMPT_NODES;
        loop {
            self.line.clear();
            self.untried.clear();
            self.refuted.truncate(0);
            self.nodes_left = node_limit;
            match self.explore(self.deal.all) {
                Ok(()) => return Ok(None),
                Err(Exit::Solved) => return Ok(Some(self.line)),
                Err(Exit::Spent) => return Err(Spent),
                Err(Exit::Restart) => {
                    node_limit = node_limit.saturating_add(node_limit / ATTEMPT_GROWTH)
                }
            }
        }
    }

    /// Returns `Ok` if the position is lost.
    fn explore(&mut self, left: Set) -> Result<(), Exit> {
        let depth = self.line.len();
        let first_untried = self.untried.len();
        if let Some(position) = with_best_simd!(|_simd| self.expand(left))? {
            let after_safe_moves = self.line.len();
            let refuted = self.refuted.len();
            while let Some(taken) = self.next_move(first_untried) {
                self.line.truncate(after_safe_moves);
                self.line.push(taken);
                self.explore(position.left ^ taken)?;
                self.refuted.insert(taken);
            }
            self.refuted.truncate(refuted);
            let key = with_best_simd!(|_simd| self.deal.key(position));
            self.lost.insert(key);
            self.has_lost = true;
        }
        self.line.truncate(depth);
        Ok(())
    }

    /// Takes the best move out of `untried[first..]`. Most positions need only one, so nothing is
    /// sorted.
    fn next_move(&mut self, first: usize) -> Option<Set> {
        let best = (first..self.untried.len()).max_by_key(|&index| self.untried[index].0)?;
        Some(self.untried.swap_remove(best).1)
    }

    /// Plays the safe moves and lists the others, unless the position is plainly lost.
    #[inline(always)]
    fn expand(&mut self, mut left: Set) -> Result<Option<Position>, Exit> {
        let deal = self.deal;
        self.meter.tick(1).map_err(|Spent| Exit::Spent)?;
        let mut position = deal.position(left);
        while let Some(taken) = deal.safe_move(position) {
            if self.refuted.contains(taken) {
                return Ok(None);
            }
            self.line.push(taken);
            left ^= taken;
            position = deal.position(left);
        }
        if left == 0 {
            return Err(Exit::Solved);
        }
        // Most deals fall to the first line tried, which is quicker without these tests.
        if self.has_lost && (self.lost.contains(&deal.key(position)) || deal.stuck(position) != 0) {
            return Ok(None);
        }
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Exit::Restart)?;
        let first = self.untried.len();
        deal.each_move(
            position,
            #[inline(always)]
            |taken| {
                if !self.refuted.contains(taken) {
                    let noise = (self.random.next_u32() % NOISE) as i32;
                    let score = move_score(deal, position, taken) + noise;
                    self.untried.push((score, taken));
                }
            },
        );
        // A heap of quintessence makes thousands of moves, which must count toward the budget.
        let nodes = (self.untried.len() - first) / MOVES_PER_NODE;
        self.meter.tick(nodes).map_err(|Spent| Exit::Spent)?;
        Ok(Some(position))
    }
}

/// Marbles that crowd others go first, and so do metals. Salt, which suits any element, goes last.
#[inline(always)]
fn move_score(deal: &Deal, position: Position, taken: Set) -> i32 {
    let takes = |kind: Set| i32::from(taken & kind != 0);
    let crowded = (neighbours_of_ends(taken) & position.hemmed_in).count_ones() as i32;
    let bonus = CROWDING_BONUS * crowded + METAL_BONUS * takes(deal.all_metals);
    let penalty = SALT_PENALTY * takes(deal.salt) + IDLE_PENALTY * takes(position.idle);
    bonus - penalty
}
