//! Wishes that provably conflict.

use super::draft::Shape;
use super::pool::without;
use super::{Generator, Source};
use crate::games::Cell;
use crate::games::bits::bits;
use crate::games::cards::{Card, Layout};
use crate::games::wording::counted;
use crate::production::Blame;

/// Drops the sizes that cannot work. If none is left, or the cards themselves conflict, says why.
pub fn reconcile(generator: &mut Generator, stock: &[Card]) -> Result<(), Blame> {
    let pool = &generator.pool;
    if generator.source == Source::Cards {
        for (field, cards) in [
            ("level_layout", pool.locks),
            ("starter_cards", pool.cards.len()),
        ] {
            if let Some(card) = without(&pool.cards[..cards], stock).first() {
                let detail = format!(
                    "{field} holds {card} more often than cards does; add it to cards, or give a deck"
                );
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
        last_fault = [last_fault.take(), fault]
            .into_iter()
            .flatten()
            .max_by_key(|(size_fits, _)| *size_fits);
        is_sound
    });
    // A level of one slot is no puzzle.
    if layouts.len() > 1 {
        layouts.retain(|layout| layout.slots().nth(1).is_some());
    }
    generator.layouts = layouts;
    last_fault
        .filter(|_| generator.layouts.is_empty())
        .map_or(Ok(()), |(_, blame)| Err(blame))
}

fn size_fault(generator: &Generator, layout: &Layout) -> Option<Blame> {
    let (pool, slots) = (&generator.pool, layout.slots().count());
    let field = if generator.has_layout {
        "level_layout"
    } else {
        "level_size"
    };
    let has = format!("the level has {}", counted(slots, "slot"));
    let (field, detail) = if generator.source == Source::Cards && pool.cards.len() != slots {
        (
            field,
            format!(
                "{has}, but cards has {}, locked ones included; to draw from them, give a deck",
                pool.cards.len()
            ),
        )
    } else if pool.required > slots {
        (
            "starter_cards",
            format!(
                "{has}, but must hold {} starter and locked cards; it needs as many slots",
                pool.required
            ),
        )
    } else if pool.cards.len() < slots {
        (
            "deck",
            format!(
                "{has}, but the deck and the starter cards can fill only {}",
                pool.cards.len()
            ),
        )
    } else if let Some(most) = generator.max_locked.filter(|&most| most < pool.locks) {
        (
            "max_locked",
            format!(
                "max_locked is {most}, but level_layout already locks {}; raise it to that",
                pool.locks
            ),
        )
    } else {
        return None;
    };
    Some(Blame::new(field, detail))
}

fn level_fault(generator: &Generator, layout: &Layout) -> Option<Blame> {
    let (Generator { pool, band, .. }, shape) =
        (generator, Shape::new(layout, generator.max_locked));
    let open = shape.cells.len() - pool.locks;
    let orders = (1..=open as u64).fold(1, u64::saturating_mul);
    if orders < band.least {
        let (slots, most) = (
            counted(open, "open slot"),
            counted(orders as usize, "solution"),
        );
        let detail =
            format!("{slots} cannot give {band}, but {most} at most; make the level larger");
        return Some(Blame::new(band.field, detail));
    }
    let is_odd = band.most == Some(band.least) && band.least % 2 == 1;
    if is_odd && shape.max_locked == 0 && is_symmetric(&shape) && !pool.has_copies {
        let detail = "with no locked card every solution has a mirror image, so their number is even; raise max_locked";
        return Some(Blame::new("max_locked", detail));
    }
    misfit(generator, &shape, shape.max_locked - pool.locks)
}

/// Whether a mirror or a half turn moves some slots, and each onto another.
fn is_symmetric(Shape { layout, cells, .. }: &Shape) -> bool {
    let (height, width) = layout.size();
    [(true, false), (false, true), (true, true)]
        .into_iter()
        .any(|(flips_rows, flips_columns)| {
            let flipped =
                |flips: bool, at: usize, length: usize| if flips { length - 1 - at } else { at };
            let image = |cell: &Cell| {
                Cell::new(
                    flipped(flips_rows, cell.row, height),
                    flipped(flips_columns, cell.column, width),
                )
            };
            cells.iter().all(|cell| cells.contains(&image(cell)))
                && cells.iter().any(|cell| image(cell) != *cell)
        })
}

/// A card or a slot that nothing matches, and that locks cannot shield: two locked neighbours are
/// not compared. With `spare_locks` 0, that is any such card or slot.
fn misfit(
    Generator {
        pool, rule, source, ..
    }: &Generator,
    shape: &Shape,
    spare_locks: usize,
) -> Option<Blame> {
    let can_shield = |slot: usize| {
        shape.neighbours[slot] == 0
            || ((shape.neighbours[slot] | 1 << slot) & !shape.fixed).count_ones() as usize
                <= spare_locks
    };
    let (open, has_shelter) = (
        shape.all & !shape.fixed,
        bits(shape.all & !shape.fixed).any(can_shield),
    );
    let has_place = |card: usize| {
        bits(shape.fixed).nth(card).map_or(has_shelter, can_shield) || !pool.matches_nothing(card)
    };
    if let Some(card) = (0..pool.required).find(|&card| !has_place(card)) {
        let named_in = if *source == Source::Cards {
            "cards"
        } else {
            "starter_cards"
        };
        let detail = format!(
            "{} matches no other card under {rule}; give it those attributes, or change the rule",
            pool.cards[card]
        );
        return Some(Blame::new(
            if card < pool.locks {
                "level_layout"
            } else {
                named_in
            },
            detail,
        ));
    }
    let fitting: Vec<_> = bits(shape.fixed)
        .enumerate()
        .map(|(card, slot)| (slot, pool.matching(card)))
        .collect();
    let fits = |card: usize, slot: usize| {
        fitting
            .iter()
            .all(|(lock, cards)| shape.neighbours[slot] >> lock & 1 == 0 || cards.contains(&card))
    };
    if let Some(slot) = bits(open).find(|&slot| {
        spare_locks == 0 && !(pool.locks..pool.cards.len()).any(|card| fits(card, slot))
    }) {
        return Some(Blame::new(
            "level_layout",
            format!(
                "no card matches all the locked ones beside {} under {rule}",
                shape.cells[slot]
            ),
        ));
    }
    let is_short = (0..pool.cards.len())
        .filter(|&card| has_place(card))
        .nth(shape.cells.len() - 1)
        .is_none();
    is_short.then(|| {
        Blame::new(
            "rule",
            format!("too few of the cards match any other under {rule} to fill the level"),
        )
    })
}

/// The likeliest reason why no layout `exists`, or `was found`, in which all neighbours match.
pub fn no_layout(generator: &Generator, shape: &Shape, verdict: &str) -> Blame {
    let Generator {
        pool, source, rule, ..
    } = generator;
    let (field, mend) = match source {
        Source::Cards => ("cards", "change a card, or the shape"),
        _ if 2 * (pool.required - pool.locks) > shape.cells.len() - pool.locks => {
            ("starter_cards", "leave more slots to link the starters")
        }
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
    misfit(generator, shape, 0).unwrap_or_else(general)
}
