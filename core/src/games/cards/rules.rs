//! The rules of the game, written plainly. Every answer is replayed here, and the fast search is
//! tested against it.

use super::board::{Layout, Level, Slot, are_neighbours};
use super::card::{Card, Rule};
use crate::games::Cell;
use crate::games::wording::counted;

pub(super) fn is_match(rule: &Rule, one: &Card, other: &Card) -> bool {
    rule.attributes()
        .iter()
        .any(|name| !one.values(name).is_disjoint(other.values(name)))
}

/// The neighbours in `filled` that do not match. Two locked ones are not compared.
pub(super) fn conflicts(level: &Level, filled: &Layout) -> Vec<[Cell; 2]> {
    let pairs = filled
        .slots()
        .flat_map(|one| filled.slots().map(move |other| [one, other]));
    let is_conflict = |&[one, other]: &[Cell; 2]| {
        one < other
            && are_neighbours(one, other)
            && (level.layout[one] == Slot::Open || level.layout[other] == Slot::Open)
            && filled[one]
                .card()
                .zip(filled[other].card())
                .is_some_and(|(one, other)| !is_match(&level.rule, one, other))
    };
    pairs.filter(is_conflict).collect()
}

/// What is wrong with the cards in `filled`, which has the level's slots: the locks must stay, and
/// the free cards must fill the other slots.
pub(super) fn placement_fault(level: &Level, filled: &Layout) -> Option<String> {
    let mut hand: Vec<&Card> = level.free_cards.iter().collect();
    for cell in filled.slots() {
        match (&level.layout[cell], &filled[cell]) {
            (Slot::Card(lock), given) if given.card() != Some(lock) => {
                return Some(format!("{lock} is locked at {cell}, and must stay there"));
            }
            (Slot::Open, Slot::Card(card)) => match hand.iter().position(|&free| free == card) {
                Some(index) => drop(hand.swap_remove(index)),
                None if level.free_cards.contains(card) => {
                    return Some(format!("{card} at {cell} is used too often"));
                }
                None => return Some(format!("{card} at {cell} is not one of the free cards")),
            },
            _ => {}
        }
    }
    (!hand.is_empty()).then(|| format!("the solution leaves {} open", counted(hand.len(), "slot")))
}

pub(super) fn is_solution(level: &Level, filled: &Layout) -> bool {
    placement_fault(level, filled).is_none() && conflicts(level, filled).is_empty()
}
