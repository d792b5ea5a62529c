//! The fast search, and what is built on it: hints, and how hard a level is for a person.

mod constraints;
mod effort;
mod hint;
mod search;
#[cfg(test)]
mod tests;
mod twins;
mod win_rate;

pub(super) use self::constraints::{Constraints, NumberedLevel, Sets, neighbours, sets};
pub(super) use self::hint::{Hint, hint};
pub(super) use self::search::Search;
pub(super) use self::win_rate::{WinRate, listed_rate, share_won};
use super::board::{Layout, Level};
use crate::budget::{Budget, Demand, Spent};
use crate::games::bits::bits;
use crate::games::exact::{Count, Verdict};
use crate::games::wording::{counted, listed};

const MEMORY: usize = 1 << 20;

pub(super) const DEMAND: Demand = Demand::quick(MEMORY);

/// The first solution or why there is none, and the number of solutions up to `limit`.
pub(super) fn decide(level: &Level, limit: u64, budget: &Budget) -> (Verdict<Layout>, Count) {
    let numbered = NumberedLevel::new(level);
    if let Some(reason) = plain_obstacle(&numbered) {
        return (Verdict::Unsolvable(reason), Count::NONE);
    }
    let mut search = Search::new(&numbered.constraints, limit, usize::MAX, budget);
    let end = search.run();
    let found = match (search.first, &end) {
        (None, Err(_)) => Err(Spent),
        (placement, _) => Ok(placement.map(|placement| numbered.filled(&placement))),
    };
    let reason = || {
        let cards = counted(level.free_cards.len(), "free card");
        format!(
            "every placement of the {cards} leaves two neighbours that do not match under {}",
            level.rule
        )
    };
    let count = Count {
        found: search.count,
        is_exact: end.is_ok(),
    };
    (Verdict::new(found, reason), count)
}

/// How hard a level is for a person.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    pub win_rate: WinRate,
    pub effort: f64,
}

impl Rating {
    pub fn new(constraints: &Constraints, budget: &Budget) -> Result<Self, Spent> {
        let win_rate = WinRate::new(constraints, budget)?;
        // The two simulated players fill the slots in different orders. If the simpler one cannot
        // lose, nobody needs to guess.
        let effort = if win_rate == WinRate::CERTAIN {
            0.0
        } else {
            effort::effort(constraints, budget)?
        };
        Ok(Self { win_rate, effort })
    }
}

/// A reason for there being no solution that takes no search.
fn plain_obstacle(numbered: &NumberedLevel) -> Option<String> {
    let NumberedLevel {
        constraints,
        cells,
        cards,
        ..
    } = numbered;
    if let Some(slot) = bits(constraints.open).find(|&slot| constraints.options(slot) == 0) {
        let locks =
            listed(bits(constraints.neighbours[slot] & !constraints.open).map(|lock| cards[lock]));
        return Some(format!(
            "no free card fits at {}, where it would have to match {locks}",
            cells[slot]
        ));
    }
    let fits = |card: usize, slot: usize| {
        let partners = (constraints.matches[card] & constraints.open).count_ones();
        constraints.options(slot) >> card & 1 != 0
            && partners >= (constraints.neighbours[slot] & constraints.open).count_ones()
    };
    let misfit = bits(constraints.open)
        .find(|&card| !bits(constraints.open).any(|slot| fits(card, slot)))?;
    Some(format!(
        "{} fits no slot: it matches too few of the other cards",
        cards[misfit]
    ))
}
