//! The rules of the game, written plainly. Every answer is replayed here, and the fast search is
//! tested against it.
//!
//! ```
//! use puzzled_core::games::Cell;
//! use puzzled_core::games::cards::{Card, Level, Rule, rules};
//!
//! let rule: Rule = "color,number".parse()?;
//! let wild: Card = r#"{"color": ["red", "blue"]}"#.parse()?;
//! assert!(rules::is_match(&rule, &wild, &"B7".parse()?));
//!
//! let level = Level::new(rule, vec!["B3".parse()?, "R3".parse()?], "R1 . . B7".parse()?)?;
//! let conflicts = rules::conflicts(&level, &"R1 B3 . B7".parse()?);
//! assert_eq!(conflicts, [[Cell::new(0, 0), Cell::new(0, 1)]]);
//! assert!(rules::is_solution(&level, &"R1 R3 B3 B7".parse()?));
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

use super::board::{Layout, Level, Slot, are_neighbours};
use super::card::Card;
use super::rule::Rule;
use crate::games::Cell;
use crate::games::wording::counted;

/// Whether the two cards share a value in an attribute that `rule` names.
pub fn is_match(rule: &Rule, one: &Card, other: &Card) -> bool {
    rule.attributes()
        .iter()
        .any(|name| !one.values(name).is_disjoint(other.values(name)))
}

/// The neighbours in `filled` that do not match. Two locked ones are not compared.
pub fn conflicts(level: &Level, filled: &Layout) -> Vec<[Cell; 2]> {
    let pairs = filled
        .slots()
        .flat_map(|one| filled.slots().map(move |other| [one, other]));
    let is_conflict = |&[one, other]: &[Cell; 2]| {
        let is_compared = level.layout[one] == Slot::Open || level.layout[other] == Slot::Open;
        let cards = filled[one].card().zip(filled[other].card());
        let is_mismatch = |(one, other)| !is_match(&level.rule, one, other);
        one < other && are_neighbours(one, other) && is_compared && cards.is_some_and(is_mismatch)
    };
    pairs.filter(is_conflict).collect()
}

pub(super) fn shape_fault(level: &Level, filled: &Layout) -> Option<String> {
    let differs = |&cell: &Cell| (level.layout[cell] == Slot::Hole) != (filled[cell] == Slot::Hole);
    let cell = level.layout.slots().chain(filled.slots()).find(differs)?;
    Some(format!(
        "only one of solution and level_layout has a slot at {cell}; give both the same shape"
    ))
}

/// What is wrong with the cards in `filled`, if anything: it must have the level's slots, the locks
/// must stay, and the free cards must fill the other slots.
pub fn placement_fault(level: &Level, filled: &Layout) -> Option<String> {
    if let Some(fault) = shape_fault(level, filled) {
        return Some(fault);
    }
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

/// Whether `filled` places every free card by the rules, and each matches its neighbours.
pub fn is_solution(level: &Level, filled: &Layout) -> bool {
    placement_fault(level, filled).is_none() && conflicts(level, filled).is_empty()
}
