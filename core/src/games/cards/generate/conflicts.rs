//! Wishes that provably conflict.

use super::candidate::Shape;
use super::pool::{Pool, without};
use super::wishes::{Source, Wishes};
use crate::games::Cell;
use crate::games::bits::bits;
use crate::games::cards::{Card, Layout};
use crate::games::wording::counted;
use crate::production::Blame;

/// Drops the sizes that cannot work. If none is left, or the cards themselves conflict, says why.
pub fn reconcile(wishes: &mut Wishes, stock: &[Card]) -> Result<(), Blame> {
    let pool = &wishes.pool;
    if wishes.source == Source::Cards {
        for (field, cards) in [
            ("level_layout", pool.locks),
            ("starter_cards", pool.cards.len()),
        ] {
            if let Some(card) = without(&pool.cards[..cards], stock).first() {
                let detail = format!(
                    "{field} holds {card} more often than cards does; add it to cards, or give a \
                     deck"
                );
                return Err(Blame::new(field, detail));
            }
        }
    }
    // Sizes come smallest first, and the largest is the likeliest to have been meant.
    let mut last_size_fault = None;
    let mut last_level_fault = None;
    let mut layouts = Vec::new();
    for layout in std::mem::take(&mut wishes.layouts) {
        if let Some(blame) = size_fault(wishes, &layout) {
            last_size_fault = Some(blame);
        } else if let Some(blame) = level_fault(wishes, &layout) {
            last_level_fault = Some(blame);
        } else {
            layouts.push(layout);
        }
    }
    // A level of one slot is no puzzle.
    if layouts.len() > 1 {
        layouts.retain(|layout| layout.slots().nth(1).is_some());
    }
    wishes.layouts = layouts;
    match last_level_fault.or(last_size_fault) {
        Some(blame) if wishes.layouts.is_empty() => Err(blame),
        _ => Ok(()),
    }
}

fn size_fault(wishes: &Wishes, layout: &Layout) -> Option<Blame> {
    let pool = &wishes.pool;
    let slots = layout.slots().count();
    let field = if wishes.has_layout {
        "level_layout"
    } else {
        "level_size"
    };
    let has = format!("the level has {}", counted(slots, "slot"));
    let cards = pool.cards.len();
    if wishes.source == Source::Cards && cards != slots {
        let detail = format!(
            "{has}, but cards has {cards}, locked ones included; to draw from them, give a deck"
        );
        return Some(Blame::new(field, detail));
    }
    if pool.required > slots {
        let detail = format!(
            "{has}, but must hold {} starter and locked cards; it needs as many slots",
            pool.required
        );
        return Some(Blame::new("starter_cards", detail));
    }
    if cards < slots {
        let detail = format!("{has}, but the deck and the starter cards can fill only {cards}");
        return Some(Blame::new("deck", detail));
    }
    let most = wishes.max_locked.filter(|&most| most < pool.locks)?;
    let detail = format!(
        "max_locked is {most}, but level_layout already locks {}; raise it to that",
        pool.locks
    );
    Some(Blame::new("max_locked", detail))
}

fn level_fault(wishes: &Wishes, layout: &Layout) -> Option<Blame> {
    let Wishes { pool, range, .. } = wishes;
    let shape = wishes.shape(layout);
    let open = shape.cells.len() - pool.locks;
    let orders = (1..=open as u64).fold(1, u64::saturating_mul);
    if orders < range.least {
        let slots = counted(open, "open slot");
        let most = counted(orders as usize, "solution");
        let detail =
            format!("{slots} cannot give {range}, but {most} at most; make the level larger");
        return Some(Blame::new(range.field, detail));
    }
    let is_odd = range.most == Some(range.least) && range.least % 2 == 1;
    if is_odd && shape.max_locked == 0 && is_symmetric(&shape) && !pool.has_copies {
        let detail = "with no locked card every solution has a mirror image, so their number is \
            even; raise max_locked";
        return Some(Blame::new("max_locked", detail));
    }
    misfit(wishes, &shape, shape.max_locked - pool.locks)
}

/// Whether a mirror or a half turn moves some slots, and each onto another.
fn is_symmetric(Shape { layout, cells, .. }: &Shape) -> bool {
    let (height, width) = layout.size();
    let flipped = |flips: bool, at: usize, length: usize| if flips { length - 1 - at } else { at };
    let maps_to_itself = |(flips_rows, flips_columns)| {
        let image = |cell: &Cell| {
            let row = flipped(flips_rows, cell.row, height);
            let column = flipped(flips_columns, cell.column, width);
            Cell::new(row, column)
        };
        let moves_a_slot = cells.iter().any(|cell| image(cell) != *cell);
        moves_a_slot && cells.iter().all(|cell| cells.contains(&image(cell)))
    };
    let symmetries = [(true, false), (false, true), (true, true)];
    symmetries.into_iter().any(maps_to_itself)
}

/// A card or a slot that nothing matches, and that locks cannot shield: two locked neighbours are
/// not compared. With `spare_locks` 0, that is any such card or slot.
fn misfit(wishes: &Wishes, shape: &Shape, spare_locks: usize) -> Option<Blame> {
    let Wishes { pool, rule, .. } = wishes;
    let can_shield = |slot: usize| {
        let to_lock = (shape.neighbours[slot] | 1 << slot) & !shape.fixed;
        shape.neighbours[slot] == 0 || to_lock.count_ones() as usize <= spare_locks
    };
    let has_shelter = bits(shape.movable()).any(can_shield);
    let has_place = |card: usize| {
        let own_slot = bits(shape.fixed).nth(card);
        own_slot.map_or(has_shelter, can_shield) || !pool.matches_nothing(card)
    };

    if let Some(card) = (0..pool.required).find(|&card| !has_place(card)) {
        let field = match wishes.source {
            _ if card < pool.locks => "level_layout",
            Source::Cards => "cards",
            Source::Deck | Source::BuiltIn => "starter_cards",
        };
        let detail = format!(
            "{} matches no other card under {rule}; give it those attributes, or change the rule",
            pool.cards[card]
        );
        return Some(Blame::new(field, detail));
    }
    if spare_locks == 0
        && let Some(cell) = unfillable_slot(pool, shape)
    {
        let detail = format!("no card matches all the locked ones beside {cell} under {rule}");
        return Some(Blame::new("level_layout", detail));
    }
    let mut placeable = (0..pool.cards.len()).filter(|&card| has_place(card));
    if placeable.nth(shape.cells.len() - 1).is_none() {
        let detail = format!("too few of the cards match any other under {rule} to fill the level");
        return Some(Blame::new("rule", detail));
    }
    None
}

/// An open slot where no card matches all the locks beside it.
fn unfillable_slot(pool: &Pool, shape: &Shape) -> Option<Cell> {
    let locks: Vec<_> = bits(shape.fixed)
        .enumerate()
        .map(|(card, slot)| (slot, pool.matching(card)))
        .collect();
    let fits = |card: usize, slot: usize| {
        let is_beside = |lock: usize| shape.neighbours[slot] >> lock & 1 != 0;
        locks
            .iter()
            .all(|(lock, matching)| !is_beside(*lock) || matching.contains(&card))
    };
    let can_fill = |slot: usize| (pool.locks..pool.cards.len()).any(|card| fits(card, slot));
    let slot = bits(shape.movable()).find(|&slot| !can_fill(slot))?;
    Some(shape.cells[slot])
}

/// The likeliest reason why no layout `exists`, or `was found`, in which all neighbours match.
pub fn no_layout(wishes: &Wishes, shape: &Shape, verdict: &str) -> Blame {
    let Wishes {
        pool, source, rule, ..
    } = wishes;
    let starters = pool.required - pool.locks;
    let open = shape.cells.len() - pool.locks;
    let (field, mend) = match source {
        Source::Cards => ("cards", "change a card, or the shape"),
        _ if 2 * starters > open => ("starter_cards", "leave more slots to link the starters"),
        _ if pool.locks > 1 => ("level_layout", "change or move a lock"),
        Source::Deck => ("deck", "add cards, or make the level smaller"),
        Source::BuiltIn => (
            "rule",
            "add an attribute to the rule, or make the level smaller",
        ),
    };
    let general = || {
        Blame::new(
            field,
            format!("no layout {verdict} in which all neighbours match under {rule}; {mend}"),
        )
    };
    misfit(wishes, shape, 0).unwrap_or_else(general)
}
