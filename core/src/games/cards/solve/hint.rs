//! Hints: the solution that keeps the most of a player's cards where they are.
//!
//! The search is iterative deepening on the number of cards that are taken back. For each card
//! that is down in turn, it tries to keep it, and then to do without it there.

use super::constraints::{NumberedLevel, Placement, Position, Sets, sets};
use super::search::Search;
use super::twins::twins;
use crate::budget::{Budget, Spent};
use crate::games::Cell;
use crate::games::bits::{bits, set_where};
use crate::games::cards::board::{Layout, Level};
use crate::games::cards::card::Card;
use crate::games::exact::Stop;

/// With more wrong cards than this, listing the solutions may be quicker than deepening.
const FEW_WRONG: u32 = 2;
/// Nodes for that listing.
const LISTING_NODES: usize = 100_000;

/// What a player can do next.
#[derive(Debug, PartialEq)]
pub enum Hint {
    /// The cards that are down can stay. Unless they are all, this one may follow.
    GoOn(Option<(Card, Cell)>),
    /// They cannot. These are the fewest cells to clear, unless time ran out before that was known.
    TakeBack(Option<Vec<Cell>>),
    /// The level has no solution at all.
    Unsolvable,
}

/// `filled` has the level's slots. A lock that it leaves out is taken to be in its place.
pub fn hint(level: &Level, filled: &Layout, budget: &Budget) -> Result<Hint, Spent> {
    let numbered = NumberedLevel::new(level);
    let mut table = Table::new(&numbered, filled, budget);
    let start = numbered.constraints.start();
    let over_locks = table.over_locks;
    let kept_whole = table.keep(start, table.down, 0)?;
    if let Some(solution) = kept_whole.filter(|_| over_locks == 0) {
        return Ok(Hint::GoOn(table.next_move(&solution)));
    }
    let nearest = match kept_whole {
        Some(solution) => Ok(Some(solution)),
        None => table.nearest_solution(start),
    };
    Ok(match nearest {
        Ok(Some(solution)) => {
            let wrong = bits(table.wrong_in(&solution) | over_locks);
            Hint::TakeBack(Some(wrong.map(|slot| numbered.cells[slot]).collect()))
        }
        Ok(None) => Hint::Unsolvable,
        Err(Spent) => Hint::TakeBack(None),
    })
}

/// A level with a player's cards on it.
struct Table<'a> {
    numbered: &'a NumberedLevel<'a>,
    search: Search<'a>,
    /// The open slots that the player has filled.
    down: u64,
    /// For each of those, the free cards that equal the player's. There may be none.
    played: Sets,
    /// The locked slots in which the player has another card.
    over_locks: u64,
}

impl<'a> Table<'a> {
    fn new(numbered: &'a NumberedLevel<'a>, filled: &Layout, budget: &'a Budget) -> Self {
        let NumberedLevel {
            constraints,
            cells,
            cards,
            ..
        } = numbered;
        let held = |slot: usize| filled[cells[slot]].card();
        let taken = set_where(cells.len(), |slot| held(slot).is_some());
        let down = taken & constraints.open;
        let played = sets(cells.len(), |slot, card| held(slot) == Some(cards[card]))
            .map(|cards| cards & constraints.open);
        let differs = set_where(cells.len(), |slot| held(slot) != Some(cards[slot]));

        // A card that is down is no longer like its twins.
        let on_table = bits(down).fold(0, |cards, slot| cards | played[slot]);
        let mut twins = twins(constraints);
        for card in bits(constraints.open) {
            twins[card] &= if on_table >> card & 1 != 0 {
                constraints.copies[card]
            } else {
                !on_table
            };
        }
        Self {
            numbered,
            search: Search::with_twins(constraints, twins, 1, usize::MAX, budget),
            down,
            played,
            over_locks: taken & differs & !constraints.open,
        }
    }

    /// The solution that differs from the player's cards in the fewest slots, which are not none.
    fn nearest_solution(&mut self, start: Position) -> Result<Option<Placement>, Spent> {
        if self.down == 0 || self.finish(start)?.is_none() {
            return Ok(None);
        }
        for wrong in 1..=self.down.count_ones() {
            if wrong == FEW_WRONG + 1
                && let Some(nearest) = self.nearest_by_listing()?
            {
                return Ok(Some(nearest));
            }
            if let Some(nearest) = self.keep(start, self.down, wrong)? {
                return Ok(Some(nearest));
            }
        }
        unreachable!("with every card taken back, the level has a solution")
    }

    /// `None` if there are too many solutions to list.
    fn nearest_by_listing(&mut self) -> Result<Option<Placement>, Spent> {
        let mut nearest = None;
        let mut fewest = u32::MAX;
        let mut compare = |solution: &Placement| {
            let wrong = wrong_slots(self.down, &self.played, solution).count_ones();
            if wrong < fewest {
                fewest = wrong;
                nearest = Some(*solution);
            }
        };
        self.search.nodes_left = LISTING_NODES;
        let is_complete = self.search.list(LISTING_NODES as u64, &mut compare)?;
        self.search.nodes_left = usize::MAX;
        Ok(nearest.filter(|_| is_complete))
    }

    /// A solution that keeps the player's cards in all but `spare` of the slots `undecided`.
    fn keep(
        &mut self,
        position: Position,
        undecided: u64,
        spare: u32,
    ) -> Result<Option<Placement>, Spent> {
        let Some(mut position) = self.search.narrowed(position)? else {
            return Ok(None);
        };
        let mut lost = 0u32;
        let mut doubtful = 0u64;
        for slot in bits(undecided) {
            let options = position.options[slot];
            if options & self.played[slot] == 0 {
                lost += 1;
            } else if options & !self.played[slot] != 0 {
                doubtful |= 1 << slot;
            }
        }
        let Some(spare) = spare.checked_sub(lost) else {
            return Ok(None);
        };
        let Some(slot) = bits(doubtful).next() else {
            return self.finish(position);
        };

        let mut kept = position;
        kept.options[slot] &= self.played[slot];
        let solution = self.keep(kept, doubtful, spare)?;
        if solution.is_some() || spare == 0 {
            return Ok(solution);
        }
        position.options[slot] &= !self.played[slot];
        self.keep(position, doubtful, spare)
    }

    fn finish(&mut self, position: Position) -> Result<Option<Placement>, Spent> {
        // The search has no limit on its nodes, so only the budget can stop it.
        self.search.finish(position).map_err(|_: Stop| Spent)
    }

    fn wrong_in(&self, solution: &Placement) -> u64 {
        wrong_slots(self.down, &self.played, solution)
    }

    /// The card of the slot that the fewest cards fit, since that gives away the least.
    fn next_move(&self, solution: &Placement) -> Option<(Card, Cell)> {
        let constraints = &self.numbered.constraints;
        let mut position = constraints.start();
        for slot in bits(self.down) {
            position.place(constraints, slot, solution[slot].into());
        }
        let slot = position.tightest_slot()?;
        let card = self.numbered.cards[usize::from(solution[slot])];
        Some((card.clone(), self.numbered.cells[slot]))
    }
}

/// Those of the slots `down` in which `solution` has none of the cards `played`.
fn wrong_slots(down: u64, played: &Sets, solution: &Placement) -> u64 {
    let is_wrong = |&slot: &usize| played[slot] >> solution[slot] & 1 == 0;
    bits(down)
        .filter(is_wrong)
        .fold(0, |slots, slot| slots | 1 << slot)
}
