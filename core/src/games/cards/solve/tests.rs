//! Seeded property tests that hold the search to trying every placement under the plain rules.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::{NumberedLevel, decide, effort};
use crate::budget::Budget;
use crate::games::cards::board::{Layout, Level, Slot};
use crate::games::cards::{Card, SolveRequest, rules};
use crate::games::exact::{Count, Verdict};
use crate::games::seeded;
use crate::input::from_value;

fn level(rule: &str, free_cards: Value, layout: Value) -> Level {
    let request = json!({"rule": rule, "free_cards": free_cards, "level_layout": layout});
    from_value::<SolveRequest>(request)
        .unwrap()
        .validate()
        .unwrap()
        .level
}

/// Small levels with holes, short rows, wild and blank cards, twins and copies.
fn levels() -> impl Strategy<Value = Level> {
    let colours = vec![
        json!("r"),
        json!("r"),
        json!("g"),
        json!("g"),
        json!("b"),
        json!(["r", "b"]),
        json!(null),
    ];
    let card = (select(colours), 0..3, 0..2)
        .prop_map(|(color, number, art)| json!({"color": color, "number": number, "art": art}));
    let rows = prop::collection::vec(prop::collection::vec((0..8, any::<Index>()), 2..=4), 1..=3);
    let deck = prop::collection::vec(card, 3..12);
    let rule = select(&["color", "color,number"][..]);
    (deck, rows, rule).prop_map(|(deck, rows, rule)| {
        let mut free = Vec::new();
        let mut slot = |&(kind, card): &(i32, Index)| match kind {
            0 if !free.is_empty() => json!("#"),
            2.. if free.len() < 7 => {
                free.push(card.get(&deck).clone());
                Value::Null
            }
            _ => card.get(&deck).clone(),
        };
        let layout: Vec<Vec<Value>> = rows
            .iter()
            .map(|row| row.iter().map(&mut slot).collect())
            .collect();
        level(rule, free.into(), json!(layout))
    })
}

fn brute_count(level: &Level, filled: &mut Layout, hand: &[Card]) -> u64 {
    let Some(cell) = filled.open_slots().next() else {
        return rules::is_solution(level, filled).into();
    };
    let mut count = 0;
    for (index, card) in hand.iter().enumerate() {
        if hand[..index].contains(card) {
            continue;
        }
        filled[cell] = Slot::Card(card.clone());
        if rules::conflicts(level, filled).is_empty() {
            let rest = [&hand[..index], &hand[index + 1..]].concat();
            count += brute_count(level, filled, &rest);
        }
    }
    filled[cell] = Slot::Open;
    count
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_count_is_that_of_trying_every_placement(level in levels(), limit in 1..6u64) {
        let wanted = brute_count(&level, &mut level.layout.clone(), &level.free_cards);
        let (verdict, count) = decide(&level, u64::MAX, &Budget::unlimited());
        prop_assert_eq!(count, Count { found: wanted, is_exact: true });
        let (limited, count) = decide(&level, limit, &Budget::unlimited());
        prop_assert_eq!(count, Count { found: wanted.min(limit), is_exact: wanted < limit });
        match (verdict, limited) {
            (Verdict::Solved(filled), Verdict::Solved(same)) => {
                prop_assert!(filled == same && rules::is_solution(&level, &filled));
            }
            (Verdict::Unsolvable(_), Verdict::Unsolvable(_)) => prop_assert_eq!(wanted, 0),
            _ => prop_assert!(false, "the limit changed the verdict"),
        }
    }
}

#[test]
fn twins_are_counted_without_being_tried() {
    let count = |cards: Vec<String>| {
        let level = level("color", json!(cards), json!(vec![Value::Null; cards.len()]));
        decide(&level, u64::MAX, &Budget::unlimited()).1.found
    };
    assert_eq!(
        count((0..18).map(|number| format!("R{number}")).collect()),
        6_402_373_705_728_000
    );
    assert_eq!(
        count((0..64).map(|number| format!("R{}", number % 2)).collect()),
        1_832_624_140_942_590_534
    );
    assert_eq!(
        count((0..64).map(|number| format!("R{number}")).collect()),
        u64::MAX
    );
}

#[test]
fn effort_is_zero_only_when_every_placement_is_forced() {
    let effort_of = |free, layout| {
        effort(
            &NumberedLevel::new(&level("color,number", free, layout)).constraints,
            &Budget::unlimited(),
        )
    };
    assert_eq!(
        effort_of(json!(["B3", "R3"]), json!(["R1", null, null, "B7"])).unwrap(),
        0.0
    );
    // Either R3 or G1 fits beside the lock, so one guess is needed, and it settles the rest.
    assert_eq!(
        effort_of(json!(["R3", "G1", "G3"]), json!(["R1", null, null, null])).unwrap(),
        1.0
    );
}
