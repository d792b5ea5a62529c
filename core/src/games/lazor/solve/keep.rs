//! The most of a player's moves that one solution has.

use super::family::Family;
use super::rays::RayTable;
use super::search::{Visitor, search};
use super::tally;
use crate::budget::{Budget, Spent};
use crate::games::exact::Stop;
use crate::games::lazor::block::{Stock, without_one};
use crate::games::lazor::board::{Level, Move};

/// The nodes to spend on comparing the moves with every solution. That is enough for a level with
/// few solutions, and its cost does not grow with the number of wrong moves.
pub const COMPARING_NODES: usize = 50_000;

/// A largest part of `moves` that can be finished, or `None` if the level has no solution. The
/// moves are on distinct open cells, and cannot all be kept.
///
/// It compares the moves with every solution. If that takes more than `node_limit` nodes, it tries
/// to finish ever smaller parts of them, which is quick while few blocks are left to place.
pub fn most_kept<const WORDS: usize>(
    table: &'static RayTable<WORDS>,
    level: &Level,
    moves: &[Move],
    node_limit: usize,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Spent> {
    let mut nearest = Nearest { moves, kept: None };
    match search(table, level, node_limit, budget, &mut nearest) {
        Ok(()) | Err(Stop::CountLimit) => return Ok(nearest.kept),
        Err(Stop::Spent) => return Err(Spent),
        Err(Stop::NodeLimit) => {}
    }
    let least_better = nearest.kept.as_ref().map_or(0, |kept| kept.len() + 1);
    let mut subsets = Subsets {
        table,
        level,
        budget,
        kept: Vec::new(),
    };
    for size in (least_better..moves.len()).rev() {
        if subsets.extend(moves, size, level.blocks)? {
            return Ok(Some(subsets.kept));
        }
    }
    Ok(nearest.kept)
}

struct Nearest<'a> {
    moves: &'a [Move],
    /// The most moves that a solution has had so far.
    kept: Option<Vec<Move>>,
}

impl<const WORDS: usize> Visitor<WORDS> for Nearest<'_> {
    fn visit(&mut self, family: Family<WORDS>) -> Result<(), Stop> {
        let shared = family.shared(self.moves);
        let size = shared.len();
        if self.kept.as_ref().is_none_or(|kept| kept.len() < size) {
            self.kept = Some(shared);
        }
        // One move must go, so no solution can be nearer than this.
        if size + 1 == self.moves.len() {
            return Err(Stop::CountLimit);
        }
        Ok(())
    }
}

/// Tries parts of the moves in turn.
struct Subsets<'a, const WORDS: usize> {
    table: &'static RayTable<WORDS>,
    level: &'a Level,
    budget: &'a Budget,
    kept: Vec<Move>,
}

impl<const WORDS: usize> Subsets<'_, WORDS> {
    /// Keeps `size` more of `moves`, with blocks from `stock`, if the level can then be finished.
    fn extend(&mut self, moves: &[Move], size: usize, stock: Stock) -> Result<bool, Spent> {
        self.budget.poll()?;
        if size == 0 {
            return self.can_be_finished();
        }
        for (index, &first) in moves.iter().enumerate() {
            if most_in_stock(stock, &moves[index..]) < size {
                break;
            }
            let Some(rest) = without_one(stock, first.block) else {
                continue;
            };
            self.kept.push(first);
            if self.extend(&moves[index + 1..], size - 1, rest)? {
                return Ok(true);
            }
            self.kept.pop();
        }
        Ok(false)
    }

    fn can_be_finished(&self) -> Result<bool, Spent> {
        let rest = self
            .level
            .after(&self.kept)
            .expect("the blocks are in stock");
        match tally::solve(self.table, &rest, 1, self.budget) {
            (None, count) if !count.is_exact => Err(Spent),
            (solution, _) => Ok(solution.is_some()),
        }
    }
}

/// How many of the moves there are blocks for.
fn most_in_stock(mut stock: Stock, moves: &[Move]) -> usize {
    let mut count = 0;
    for next in moves {
        if let Some(rest) = without_one(stock, next.block) {
            stock = rest;
            count += 1;
        }
    }
    count
}
