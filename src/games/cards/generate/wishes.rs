//! Wishes that provably conflict.

use super::Generator;
use super::draft::Shape;
use super::pool::without;
use crate::games::Cell;
use crate::games::batch::Blame;
use crate::games::bits::bits;
use crate::games::cards::{Card, Layout};
use crate::games::wording::counted;

/// Drops the sizes that cannot work. If none is left, or the cards themselves conflict, says why.
pub fn reconcile(generator: &mut Generator, stock: &[Card]) -> Result<(), Blame> {
    let pool = &generator.pool;
    if generator.source == "cards" {
        for (field, cards) in [("level_layout", pool.locks), ("starter_cards", pool.cards.len())] {
            if let Some(card) = without(&pool.cards[..cards], stock).first() {
                let detail =
                    format!("{field} holds {card} more often than cards does; add it to cards, or give a deck");
                return Err(Blame::new(field, detail));
            }
        }
    }
    // Sizes come smallest first, and the largest is the likeliest to have been meant.
    let mut last_fault = None;
    let mut layouts = std::mem::take(&mut generator.layouts);
    layouts.retain(|layout| {
        let fault = size_fault(generator, layout).map(|blame| (false, blame));
        let fault = fault.or_else(|| level_fault(generator, layout).map(|blame| (true, blame)));
        let is_sound = fault.is_none();
        last_fault = [last_fault.take(), fault].into_iter().flatten().max_by_key(|(size_fits, _)| *size_fits);
        is_sound
    });
    // A level of one slot is no puzzle.
    if layouts.len() > 1 {
        layouts.retain(|layout| layout.slots().nth(1).is_some());
    }
    generator.layouts = layouts;
    last_fault.filter(|_| generator.layouts.is_empty()).map_or(Ok(()), |(_, blame)| Err(blame))
}

fn size_fault(generator: &Generator, layout: &Layout) -> Option<Blame> {
    let (pool, slots) = (&generator.pool, layout.slots().count());
    let field = if generator.has_layout { "level_layout" } else { "level_size" };
    let has = format!("the level has {}", counted(slots, "slot"));
    let (field, detail) = if generator.source == "cards" && pool.cards.len() != slots {
        (
            field,
            format!("{has}, but cards has {}, locked ones included; to draw from them, give a deck", pool.cards.len()),
        )
    } else if pool.required > slots {
        (
            "starter_cards",
            format!("{has}, but must hold {} starter and locked cards; it needs as many slots", pool.required),
        )
    } else if pool.cards.len() < slots {
        ("deck", format!("{has}, but the deck and the starter cards can fill only {}", pool.cards.len()))
    } else if let Some(most) = generator.max_locked.filter(|&most| most < pool.locks) {
        ("max_locked", format!("max_locked is {most}, but level_layout already locks {}; raise it to that", pool.locks))
    } else {
        return None;
    };
    Some(Blame::new(field, detail))
}

fn level_fault(generator: &Generator, layout: &Layout) -> Option<Blame> {
    let (Generator { pool, band, .. }, shape) = (generator, Shape::new(layout, generator.max_locked));
    let open = shape.cells.len() - pool.locks;
    let orders = (1..=open as u64).fold(1, u64::saturating_mul);
    if orders < band.least {
        let (slots, most) = (counted(open, "open slot"), counted(orders as usize, "solution"));
        let detail = format!("{slots} cannot give {band}, but {most} at most; make the level larger");
        return Some(Blame::new(band.field, detail));
    }
    if band.most == Some(1) && shape.max_locked == 0 && is_symmetric(&shape) && !pool.has_copies {
        let detail = "with no locked card every solution has a mirror image, so the fewest is 2; raise max_locked";
        return Some(Blame::new("max_locked", detail));
    }
    unmatched_card(generator, &shape)
}

/// Whether a mirror or a half turn moves some slots, and each onto another.
fn is_symmetric(Shape { layout, cells, .. }: &Shape) -> bool {
    let (height, width) = layout.size();
    [(true, false), (false, true), (true, true)].into_iter().any(|(flips_rows, flips_columns)| {
        let flipped = |flips: bool, at: usize, length: usize| if flips { length - 1 - at } else { at };
        let image =
            |cell: &Cell| Cell::new(flipped(flips_rows, cell.row, height), flipped(flips_columns, cell.column, width));
        cells.iter().all(|cell| cells.contains(&image(cell))) && cells.iter().any(|cell| image(cell) != *cell)
    })
}

/// A card that matches nothing needs a slot with no neighbours, or a lock on itself and on each of them.
fn unmatched_card(Generator { pool, rule, source, .. }: &Generator, shape: &Shape) -> Option<Blame> {
    let can_shield = |slot: usize| {
        shape.neighbours[slot] == 0
            || (shape.fixed | shape.neighbours[slot] | 1 << slot).count_ones() as usize <= shape.max_locked
    };
    let has_shelter = bits(shape.all & !shape.fixed).any(can_shield);
    let has_place =
        |card: usize| bits(shape.fixed).nth(card).map_or(has_shelter, can_shield) || !pool.matches_nothing(card);
    if let Some(card) = (0..pool.required).find(|&card| !has_place(card)) {
        let named_in = if *source == "cards" { "cards" } else { "starter_cards" };
        let detail = format!("{} matches no other card under {rule}; change it, or the rule", pool.cards[card]);
        return Some(Blame::new(if card < pool.locks { "level_layout" } else { named_in }, detail));
    }
    let usable = (0..pool.cards.len()).filter(|&card| has_place(card)).take(shape.cells.len()).count();
    let detail = format!("only {usable} of the cards match any other under {rule}, too few to fill the level");
    (usable < shape.cells.len()).then(|| Blame::new("rule", detail))
}
