//! Wishes that provably conflict.

use rand::SeedableRng;

use super::candidate::Shape;
use super::plan::Source;
use super::pool::without;
use super::rates::RateRange;
use super::shelter::{Shelter, shelter, unfillable_slots};
use super::wishes::Wishes;
use crate::games::Cell;
use crate::games::bits::bits;
use crate::games::cards::{Layout, Rule};
use crate::games::wording::{counted, listed};
use crate::production::{Blame, Random};

/// Drops the sizes that cannot work. If none is left, or the cards themselves conflict, says why.
pub fn reconcile(wishes: &mut Wishes) -> Result<(), Blame> {
    let Wishes { plan, pool, .. } = &*wishes;
    if let Some(index) = pool.idle_attribute() {
        let detail = format!(
            "no two cards match by {} alone, so no level can need it",
            plan.must_use.names()[index]
        );
        return Err(Blame::new("must_use", detail));
    }
    if plan.source == Source::Cards {
        for (field, cards) in [
            ("level_layout", pool.locks),
            ("starter_cards", pool.cards.len()),
        ] {
            if let Some(card) = without(&pool.cards[..cards], &plan.stock).first() {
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
    let Wishes { plan, pool, .. } = wishes;
    let slots = layout.slots().count();
    let field = if plan.has_layout() {
        "level_layout"
    } else {
        "level_size"
    };
    let has = format!("the level has {}", counted(slots, "slot"));
    let cards = pool.cards.len();
    if plan.source == Source::Cards && cards != slots {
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
    let most = plan.max_locked.filter(|&most| most < pool.locks)?;
    let detail = format!(
        "max_locked is {most}, but level_layout already locks {}; raise it to that",
        pool.locks
    );
    Some(Blame::new("max_locked", detail))
}

fn level_fault(wishes: &Wishes, layout: &Layout) -> Option<Blame> {
    let Wishes { plan, pool, .. } = wishes;
    let range = plan.range;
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
    misfit(wishes, &shape, shape.spare_locks())
        .or_else(|| rate_fault(plan.rates?, open))
        .or_else(|| single_solution_fault(wishes))
        .or_else(|| attributes_fault(&plan.must_use, &shape))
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

/// A card or a slot that nothing matches, and that `spare_locks` cannot shelter. With none, that is
/// any such card or slot.
fn misfit(Wishes { plan, pool, .. }: &Wishes, shape: &Shape, spare_locks: usize) -> Option<Blame> {
    let rule = &plan.rule;
    let mut random = Random::seed_from_u64(0);
    let Shelter::Impossible = shelter(pool, shape, spare_locks, &mut random) else {
        return None;
    };
    let unfillable = unfillable_slots(pool, shape);
    let is_in_the_way = |card: usize| match bits(shape.fixed).nth(card) {
        Some(own_slot) => shape.neighbours[own_slot] & shape.movable() != 0,
        None => unfillable.count_ones() as usize <= spare_locks,
    };
    let loner = (0..pool.required).find(|&card| pool.matches_nothing(card) && is_in_the_way(card));
    if let Some(card) = loner {
        let field = match plan.source {
            _ if card < pool.locks => "level_layout",
            Source::Cards => "cards",
            Source::Deck | Source::BuiltIn => "starter_cards",
        };
        let detail = format!(
            "{} matches no other card under {rule}; give it those attributes, change the rule, or \
             raise max_locked so that it can lie among locked cards",
            pool.cards[card]
        );
        return Some(Blame::new(field, detail));
    }
    if let Some(slot) = bits(unfillable).next() {
        let cell = shape.cells[slot];
        let detail = format!("no card matches all the locked ones beside {cell} under {rule}");
        return Some(Blame::new("level_layout", detail));
    }
    let detail = format!("too few of the cards match any other under {rule} to fill the level");
    Some(Blame::new("rule", detail))
}

/// A win rate that no level with so many open slots has.
fn rate_fault(rates: RateRange, open: usize) -> Option<Blame> {
    // At worst, every card in hand fits each slot and only one is right.
    let orders: f64 = (1..=open).map(|cards| cards as f64).product();
    let detail = format!(
        "{} cannot give {rates}, since a player wins at least one game in {orders}; make the \
         level larger, or raise max",
        counted(open, "open slot")
    );
    (rates.most * orders < 1.0).then(|| Blame::new("win_rate", detail))
}

/// A level with one solution and no identical cards is won by choosing the one right card of a few
/// at every step. So its win rate is 1 over a whole number.
fn single_solution_fault(Wishes { plan, pool, .. }: &Wishes) -> Option<Blame> {
    /// It allows for the rounding of a rate.
    const SLACK: f64 = 1.001;
    let rates = plan
        .rates
        .filter(|_| plan.range.most == Some(1) && !pool.has_copies)?;
    let highest_allowed = 1.0 / (1.0 / (rates.most * SLACK)).ceil();
    let detail = format!(
        "no level with exactly 1 solution has {rates}, since such a level is won with a chance of \
         1, 1/2, 1/3 and so on; widen the range, or leave out {}",
        plan.range.field
    );
    (highest_allowed * SLACK < rates.least).then(|| Blame::new("win_rate", detail))
}

/// Too few pairs of neighbours for the attributes that a level must use: each needs a pair that
/// matches by it alone.
fn attributes_fault(must_use: &Rule, shape: &Shape) -> Option<Blame> {
    let earlier_or_fixed = |slot: usize| shape.neighbours[slot] & (shape.fixed | ((1 << slot) - 1));
    let pairs = bits(shape.movable()).map(|slot| earlier_or_fixed(slot).count_ones() as usize);
    let pairs: usize = pairs.sum();
    let detail = format!(
        "the level compares {} of neighbours, too few to need {}; make it larger",
        counted(pairs, "pair"),
        listed(must_use.names())
    );
    (pairs < must_use.names().len()).then(|| Blame::new("must_use", detail))
}

/// The likeliest reason why no layout `exists`, or `was found`, in which all neighbours match.
pub fn no_layout(wishes: &Wishes, shape: &Shape, verdict: &str) -> Blame {
    let Wishes { plan, pool, .. } = wishes;
    let rule = &plan.rule;
    let starters = pool.required - pool.locks;
    let open = shape.cells.len() - pool.locks;
    let (field, mend) = match plan.source {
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
