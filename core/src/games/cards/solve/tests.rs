//! Seeded property tests that hold the search to trying every placement under the plain rules.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::effort::effort;
use super::{Hint, NumberedLevel, WinRate, decide, hint, share_won};
use crate::budget::Budget;
use crate::games::cards::board::{Layout, Level, Slot, are_neighbours};
use crate::games::cards::{Card, SolveRequest, rules};
use crate::games::exact::{Count, Verdict};
use crate::games::{Cell, seeded};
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

fn brute_solutions(level: &Level, filled: &mut Layout, hand: &[Card]) -> Vec<Layout> {
    let Some(cell) = filled.open_slots().next() else {
        return Vec::from_iter(rules::is_solution(level, filled).then(|| filled.clone()));
    };
    let mut solutions = Vec::new();
    for (index, card) in hand.iter().enumerate() {
        if hand[..index].contains(card) {
            continue;
        }
        filled[cell] = Slot::Card(card.clone());
        if rules::conflicts(level, filled).is_empty() {
            let rest = [&hand[..index], &hand[index + 1..]].concat();
            solutions.extend(brute_solutions(level, filled, &rest));
        }
    }
    filled[cell] = Slot::Open;
    solutions
}

fn all_solutions(level: &Level) -> Vec<Layout> {
    brute_solutions(level, &mut level.layout.clone(), &level.free_cards)
}

/// Plays out every game of the player who never takes a card back.
fn plain_win_rate(level: &Level, filled: &Layout, hand: &[Card]) -> f64 {
    let fitting = |cell| {
        let beside = filled.slots().filter(|&other| are_neighbours(cell, other));
        let down = Vec::from_iter(beside.filter_map(|other| filled[other].card()));
        let fits = |card| {
            down.iter()
                .all(|other| rules::is_match(&level.rule, card, other))
        };
        (
            cell,
            Vec::from_iter((0..hand.len()).filter(|&index| fits(&hand[index]))),
        )
    };
    let tightest = filled
        .open_slots()
        .map(fitting)
        .min_by_key(|(_, cards)| cards.len());
    let Some((cell, cards)) = tightest else {
        return 1.0;
    };
    let chance = |&index: &usize| {
        let mut after = filled.clone();
        after[cell] = Slot::Card(hand[index].clone());
        let rest = [&hand[..index], &hand[index + 1..]].concat();
        plain_win_rate(level, &after, &rest) / cards.len() as f64
    };
    cards.iter().map(chance).sum()
}

/// The cells in which the player has a card that `solution` does not.
fn differences(filled: &Layout, solution: &Layout) -> Vec<Cell> {
    let differs = |&cell: &Cell| filled[cell] != Slot::Open && filled[cell] != solution[cell];
    filled.slots().filter(differs).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_count_is_that_of_trying_every_placement(level in levels(), limit in 1..6u64) {
        let wanted = all_solutions(&level).len() as u64;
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

    #[test]
    fn the_win_rate_is_that_of_playing_every_game(level in levels()) {
        let wanted = plain_win_rate(&level, &level.layout, &level.free_cards);
        let constraints = NumberedLevel::new(&level).constraints;
        let budget = Budget::unlimited();
        let told = WinRate::new(&constraints, &budget).unwrap();
        prop_assert!(told.error == 0.0 && (told.rate - wanted).abs() <= wanted / 1000.0);
        let won = share_won(&constraints, 1000, &budget).unwrap();
        prop_assert!((won - wanted).abs() < 0.07, "{won} of the games, not {wanted}");
    }

    #[test]
    fn a_hint_is_that_of_comparing_every_solution(
        level in levels(),
        plays in prop::collection::vec((any::<Index>(), any::<Index>()), 0..10),
    ) {
        // Any card may go anywhere: over a lock, twice, or from outside the level.
        let stranger = "Y9".parse().unwrap();
        let cards = Vec::from_iter(level.free_cards.iter().chain([&stranger]));
        let cells = Vec::from_iter(level.layout.slots());
        let mut filled = level.layout.clone();
        for (cell, card) in plays {
            filled[*cell.get(&cells)] = Slot::Card((*card.get(&cards)).clone());
        }
        let solutions = all_solutions(&level);
        let wrong = Vec::from_iter(solutions.iter().map(|one| differences(&filled, one)));
        let fewest = wrong.iter().map(Vec::len).min();
        match hint(&level, &filled, &Budget::unlimited()).unwrap() {
            Hint::Unsolvable => prop_assert_eq!(fewest, None),
            Hint::TakeBack(cells) => {
                let cells = cells.unwrap();
                prop_assert!(!cells.is_empty() && wrong.contains(&cells));
                prop_assert_eq!(fewest, Some(cells.len()));
            }
            Hint::GoOn(None) => prop_assert!(rules::is_solution(&level, &filled)),
            Hint::GoOn(Some((card, cell))) => {
                prop_assert_eq!(&filled[cell], &Slot::Open);
                filled[cell] = Slot::Card(card);
                prop_assert!(solutions.iter().any(|one| differences(&filled, one).is_empty()));
            }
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
fn effort_counts_only_the_guesses_that_can_be_wrong() {
    let effort_of = |free: &str, layout: &str| {
        let layout: Layout = layout.parse().unwrap();
        let free = Vec::from_iter(free.split(' '));
        let level = level("color,number", json!(free), json!(layout));
        effort(
            &NumberedLevel::new(&level).constraints,
            &Budget::unlimited(),
        )
        .unwrap()
    };
    assert_eq!(effort_of("B3 R3", "R1 . . B7"), 0.0);
    assert_eq!(effort_of("R1 R2 R3 R4", ". . . ."), 0.0);
    // R3 and G1 both fit beside the lock, and either wins.
    assert_eq!(effort_of("R3 G1 G3", "R1 . . ."), 0.0);
    // R2 and R3 both fit there, and R3 loses.
    assert!(effort_of("R2 R3 G3 G4", "R1 . . . .") >= 1.0);
}

#[test]
fn a_win_rate_with_too_many_solutions_to_list_states_its_error() {
    let codes = (0..16).map(|index| format!("{}{}", ["R", "G", "B", "Y"][index % 4], index / 4));
    let level = level("color,number", codes.collect(), json!(vec![(); 16]));
    let constraints = NumberedLevel::new(&level).constraints;
    let budget = Budget::unlimited();
    let told = WinRate::new(&constraints, &budget).unwrap();
    let closer = share_won(&constraints, 200_000, &budget).unwrap();
    assert!(0.0 < told.error && told.error < 0.01, "{told:?}");
    assert!(
        (told.rate - closer).abs() <= told.error,
        "{told:?}, {closer}"
    );
}
