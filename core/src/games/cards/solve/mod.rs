//! The fast search, and the effort that a person would need.

mod effort;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub(super) use self::effort::effort;
pub(super) use self::search::Search;
pub(super) use self::table::{Deal, Sets, Table, neighbours};
use super::board::{Layout, Level};
use crate::budget::{Budget, Demand, Spent};
use crate::games::bits::bits;
use crate::games::exact::{Count, Verdict};
use crate::games::wording::{counted, listed};

const MEMORY: usize = 1 << 20;
const QUICK_NODES: usize = 200_000;

pub(super) const DEMAND: Demand = Demand::long(MEMORY).after_trial(QUICK_NODES, MEMORY);

/// The first solution or why there is none, and the number of solutions up to `limit`.
pub(super) fn decide(level: &Level, limit: u64, budget: &Budget) -> (Verdict<Layout>, Count) {
    let deal = Deal::new(level);
    if let Some(reason) = plain_obstacle(&deal) {
        return (
            Verdict::Unsolvable(reason),
            Count {
                found: 0,
                is_exact: true,
            },
        );
    }
    let mut search = Search::new(&deal.table, limit, usize::MAX, budget);
    let end = search.run();
    let found = match (search.first, &end) {
        (None, Err(_)) => Err(Spent),
        (placement, _) => Ok(placement.map(|placement| deal.filled(&placement))),
    };
    let reason = || {
        let cards = counted(level.free_cards.len(), "free card");
        format!(
            "every placement of the {cards} leaves two neighbours that do not match under {}",
            level.rule
        )
    };
    (
        Verdict::new(found, reason),
        Count {
            found: search.count,
            is_exact: end.is_ok(),
        },
    )
}

/// A reason for there being no solution that takes no search.
fn plain_obstacle(
    Deal {
        table,
        cells,
        cards,
        ..
    }: &Deal,
) -> Option<String> {
    if let Some(slot) = bits(table.open).find(|&slot| table.options(slot) == 0) {
        let locks = listed(bits(table.neighbours[slot] & !table.open).map(|lock| cards[lock]));
        return Some(format!(
            "no free card fits at {}, where it would have to match {locks}",
            cells[slot]
        ));
    }
    let fits = |card: usize, slot: usize| {
        let partners = (table.matches[card] & table.open).count_ones();
        table.options(slot) >> card & 1 != 0
            && partners >= (table.neighbours[slot] & table.open).count_ones()
    };
    let misfit = bits(table.open).find(|&card| !bits(table.open).any(|slot| fits(card, slot)))?;
    Some(format!(
        "{} fits no slot: it matches too few of the other cards",
        cards[misfit]
    ))
}
