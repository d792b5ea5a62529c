//! The fast search, and the effort that a person would need.

mod constraints;
mod effort;
mod search;
#[cfg(test)]
mod tests;

pub(super) use self::constraints::{Constraints, NumberedLevel, Sets, neighbours};
pub(super) use self::effort::effort;
pub(super) use self::search::Search;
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
