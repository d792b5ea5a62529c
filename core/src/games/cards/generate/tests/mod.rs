//! Every way to ask gives what was asked for, or names the wish to blame.

mod campaigns;
mod names;

use serde_json::{Value, json};

use super::miss::Miss;
use super::{GenerateRequest, GeneratedLevel};
use crate::budget::Budget;
use crate::games::cards::board::{Level, Slot};
use crate::games::cards::{Card, SolveRequest, rules};
use crate::input::from_value;
use crate::production::{Attempt, Blame, End, Producer, make_all};

fn generate(mut request: Value) -> (Vec<GeneratedLevel>, End) {
    request
        .as_object_mut()
        .unwrap()
        .entry("rule")
        .or_insert(json!("color,number"));
    let request: GenerateRequest = from_value(request).unwrap();
    let (levels, end) = make_all(&request.validate().unwrap(), &Budget::unlimited());
    (levels, end.unwrap())
}

fn card(code: &str) -> Card {
    Card::read(json!(code)).unwrap()
}

fn solutions(level: &GeneratedLevel) -> u64 {
    let mut request: SolveRequest = from_value(json!(level)).unwrap();
    request.count_limit = Some(1000);
    request
        .validate()
        .unwrap()
        .solve(&Budget::unlimited())
        .solution_count
}

#[test]
fn every_difficulty_is_made_in_every_shape() {
    let shapes = [
        (json!({"level_size": [9]}), 9, 2),
        (json!({"level_size": [4, 4], "max_locked": 5}), 16, 5),
        (
            json!({"level_layout": [
                ["R1", null, null, null],
                [null, "#", null],
                [null, null, null, null],
            ]}),
            10,
            2,
        ),
    ];
    for (wish, range) in [
        (json!("expert"), 1..=1),
        (json!("hard"), 2..=3),
        (json!("medium"), 4..=15),
        (json!("easy"), 16..=1000),
        (json!({"min": 20, "max": 25}), 20..=25),
    ] {
        for (mut request, slots, locks) in shapes.clone() {
            let field = if wish.is_string() {
                "difficulty"
            } else {
                "solutions"
            };
            request[field] = wish.clone();
            request["count"] = json!(3);
            request["starter_cards"] = json!(["G7", "G7", "R1"]);
            let (levels, end) = generate(request.clone());
            assert_eq!((levels.len(), end), (3, End::Complete), "{request}");
            for made in levels {
                let level = Level {
                    rule: made.rule.clone(),
                    free_cards: made.free_cards.clone(),
                    layout: made.level_layout.clone(),
                };
                let count = solutions(&made);
                let held = |code| {
                    made.solution
                        .cards()
                        .filter(|&held| *held == card(code))
                        .count()
                };
                assert!(
                    range.contains(&count) && rules::is_solution(&level, &made.solution),
                    "{request}"
                );
                assert_eq!(
                    made.solution_count,
                    if made.count_exact { count } else { 16 }
                );
                assert_eq!(
                    (made.solution.cards().count(), held("G7"), held("R1")),
                    (slots, 2, 1)
                );
                assert!(made.level_layout.cards().count() <= locks);
                assert!(
                    request["level_layout"].is_null()
                        || made.level_layout.rows()[0][0] == Slot::Card(card("R1"))
                );
            }
        }
    }
}

#[test]
fn a_large_sparse_deck_and_a_long_list_of_exact_cards_are_laid_out() {
    let deck: Vec<Value> = (0..2000)
        .map(|index| json!({"color": index % 50, "number": index / 50}))
        .collect();
    let cards: Vec<String> = (0..24)
        .map(|index| format!("{}{}", ["R", "G", "B", "Y"][index % 4], index / 4))
        .collect();
    for mut request in [
        json!({"deck": deck, "level_size": [4, 4]}),
        json!({"cards": cards, "level_size": [4, 6]}),
    ] {
        request["difficulty"] = json!("expert");
        assert_eq!(solutions(&generate(request).0[0]), 1);
    }
}

#[test]
fn a_bound_on_the_size_gives_several_sizes_up_to_it() {
    let (levels, _) = generate(json!({"level_size": ["<4"], "difficulty": "expert", "count": 60}));
    let sizes: std::collections::BTreeSet<_> =
        levels.iter().map(|level| level.solution.size()).collect();
    assert_eq!(Vec::from_iter(sizes), [(1, 2), (1, 3), (1, 4)]);
}

#[test]
fn a_high_max_locked_is_no_target() {
    let (levels, _) = generate(
        json!({"level_size": [5, 5], "difficulty": "expert", "max_locked": 22, "count": 5}),
    );
    assert!(levels.iter().all(|level| level.free_cards.len() >= 15));
}

#[test]
fn cards_that_differ_only_outside_the_rule_make_no_new_level() {
    let deck = Vec::from_iter((0..5).map(|art| json!({"color": "red", "art": art})));
    assert_eq!(
        generate(json!({"deck": deck, "level_size": [2], "difficulty": "expert", "count": 2}))
            .0
            .len(),
        1
    );
}

#[test]
fn a_mirror_image_is_not_a_new_level() {
    // The chain has one order, so a level with one lock is just a choice of the card.
    let request = json!({
        "cards": ["R1", "R3", "B3", "B7"], "difficulty": "expert", "max_locked": 1, "count": 9
    });
    let (levels, End::Infeasible(blame)) = generate(request) else {
        panic!("nine levels were made")
    };
    assert_eq!((levels.len(), blame.field.as_str()), (4, "count"));
}

#[test]
fn a_narrow_range_of_solutions_is_hit_on_a_large_level() {
    for (min, max) in [(7, 7), (50, 55)] {
        let request = json!({"level_size": [5, 5], "solutions": {"min": min, "max": max}});
        let count = solutions(&generate(request).0[0]);
        assert!((min..=max).contains(&count), "{count}");
    }
}

#[test]
fn a_card_that_matches_nothing_is_locked_among_locks() {
    let pink = json!({"color": "pink"});
    let teal = json!({"color": "teal"});
    for (mut request, locks) in [
        (json!({"level_size": [4, 4], "starter_cards": [pink]}), 4),
        (
            json!({"level_size": [12], "starter_cards": [pink, teal]}),
            3,
        ),
        (
            json!({"level_layout": [[pink, null, null, null], [null, null, null, null]]}),
            3,
        ),
    ] {
        request["max_locked"] = json!(locks);
        request["count"] = json!(3);
        let (levels, end) = generate(request.clone());
        assert_eq!(end, End::Complete, "{request}");
        for level in levels {
            assert!(level.level_layout.cards().any(|lock| json!(lock) == pink));
            assert!(level.level_layout.cards().count() <= locks && solutions(&level) > 0);
        }
    }
}

#[test]
fn a_search_that_misses_by_many_locks_gives_up_early() {
    let request = json!({"rule": "color,number", "level_size": [64], "difficulty": "expert"});
    let generator = from_value::<GenerateRequest>(request)
        .unwrap()
        .validate()
        .unwrap();
    let patience = |miss: Miss| match miss.blaming(Blame::new("", "")) {
        Attempt::Missed(distance, _) => generator.patience(0, distance),
        other => panic!("{other:?}"),
    };
    assert_eq!([1, 2, 9].map(Miss::Locks).map(patience), [20_000, 2500, 5]);
    assert_eq!(patience(Miss::Unplanted), 20_000);
}

#[test]
fn a_conflict_is_proved_and_names_its_wish() {
    let chain = json!(["R1", "R3", "B3", "B7"]);
    let cases = [
        (
            json!({"cards": chain, "difficulty": "easy"}),
            "difficulty",
            "between 1 and 2 (hard and expert)",
        ),
        (
            json!({"cards": chain, "level_size": [2, 2], "max_locked": 1}),
            "cards",
            "no layout exists",
        ),
        (
            json!({"cards": chain, "level_size": [5]}),
            "level_size",
            "5 slots, but cards has 4",
        ),
        (
            json!({"cards": chain, "starter_cards": ["G2"]}),
            "starter_cards",
            "green 2",
        ),
        (
            json!({"cards": chain, "level_layout": ["G2", null, null, null]}),
            "level_layout",
            "green 2",
        ),
        (json!({"deck": chain, "level_size": [5]}), "deck", "only 4"),
        (
            json!({"starter_cards": chain, "level_size": ["<=3"]}),
            "starter_cards",
            "3 slots",
        ),
        (
            json!({"level_size": [3], "solutions": {"min": 7}}),
            "solutions",
            "6 solutions at most",
        ),
        (
            json!({"level_size": [5, 5], "difficulty": "expert", "max_locked": 0}),
            "max_locked",
            "mirror image",
        ),
        (
            json!({"level_layout": ["R1", null, "R2"], "max_locked": 1}),
            "max_locked",
            "already locks 2",
        ),
        (
            json!({"level_size": [3, 3], "starter_cards": [{"color": "pink"}]}),
            "starter_cards",
            "pink matches no other",
        ),
        (
            json!({"level_size": [3, 3], "rule": "name"}),
            "rule",
            "too few of the cards",
        ),
        (
            json!({"level_size": [3], "starter_cards": ["R1", "G2", "B3"], "max_locked": 1}),
            "starter_cards",
            "link the starters",
        ),
        (
            json!({"level_layout": ["R21", null, "G22"], "deck": ["R1", "G1"]}),
            "level_layout",
            "beside [0, 1]",
        ),
        (
            json!({"level_size": [5], "solutions": {"min": 7, "max": 7}, "max_locked": 0}),
            "max_locked",
            "even",
        ),
        (
            json!({"level_size": [4], "win_rate": {"max": 0.04}}),
            "win_rate",
            "one game in 24;",
        ),
        (
            json!({"difficulty": "expert", "win_rate": {"min": 0.6, "max": 0.9}}),
            "win_rate",
            "1, 1/2, 1/3",
        ),
        (
            json!({"cards": chain, "win_rate": {"min": 0.6, "max": 0.9}}),
            "win_rate",
            "the nearest have 0.5 and 1",
        ),
        (
            json!({"rule": "color,origin", "deck": chain, "level_size": [2], "must_use": "origin"}),
            "must_use",
            "by origin alone",
        ),
        (
            json!({"level_size": [2], "must_use": "color,number"}),
            "must_use",
            "1 pair of neighbours",
        ),
        (
            json!({
                "cards": ["R1", "R2", "B1", "B2"], "must_use": "number", "max_locked": 0,
                "level_layout": [null, null, "#", null, null],
            }),
            "must_use",
            "locks needs number",
        ),
        (
            json!({"level_size": [9], "starter_cards": [{"color": "pink"}, {"color": "teal"}]}),
            "starter_cards",
            "raise max_locked",
        ),
        (
            json!({"stages": [{"level_size": [5]}, {"level_size": [2], "difficulty": "easy"}]}),
            "stages[1].difficulty",
            "in stage 2, 2 open slots",
        ),
        (
            json!({"difficulty": "easy", "stages": [{"level_size": [2]}]}),
            "difficulty",
            "in stage 1,",
        ),
    ];
    for (request, field, cause) in cases {
        let (_, End::Infeasible(blame)) = generate(request.clone()) else {
            panic!("{request} is feasible")
        };
        assert!(
            blame.field == field && blame.detail.contains(cause),
            "{request}: {blame:?}"
        );
    }
}
