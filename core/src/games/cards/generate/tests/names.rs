//! Names and codes beside a deck.

use serde_json::{Value, json};

use super::generate;
use crate::games::cards::GenerateRequest;
use crate::input::from_value;

fn deck() -> Value {
    let card = |name, color, number| json!({"name": name, "color": color, "number": number});
    json!([
        card("ruby", json!("red"), 3),
        card("garnet", json!("red"), 5),
        card("coral", json!("red"), 5),
        card("sky", json!("blue"), 3),
        card("sea", json!("blue"), 5),
        card("opal", json!(["red", "blue"]), 3),
    ])
}

/// The names on the first level, sorted. A card with none shows its attributes.
fn names(mut request: Value) -> Vec<String> {
    request["deck"] = deck();
    let level = generate(request).0.remove(0);
    let mut names = Vec::from_iter(level.solution.cards().map(ToString::to_string));
    names.sort();
    names
}

#[test]
fn a_name_or_a_code_means_the_decks_own_card() {
    for request in [
        json!({"starter_cards": ["R3", " Garnet", "B3"], "level_size": [3]}),
        json!({"starter_cards": ["garnet"], "level_layout": [null, "r3", "SKY"]}),
        json!({"cards": ["garnet", "R3", "sky"], "starter_cards": ["R5"]}),
        json!({"stages": [{"deck": ["garnet", "R3", "sky"], "level_size": [3]}]}),
    ] {
        assert_eq!(names(request), ["garnet", "ruby", "sky"]);
    }
}

#[test]
fn a_stage_with_its_own_deck_still_knows_the_requests() {
    let stage = json!({"deck": ["garnet", "sea"], "level_size": [4]});
    let request = json!({"starter_cards": ["R3", "sky"], "stages": [stage]});
    assert_eq!(names(request), ["garnet", "ruby", "sea", "sky"]);
}

#[test]
fn a_code_adds_a_card_to_a_deck_without_names() {
    let request = json!({"deck": ["R3"], "starter_cards": ["G3"], "level_size": [2]});
    let level = generate(request).0.remove(0);
    assert!(
        level
            .solution
            .cards()
            .any(|card| card.to_string() == "green 3")
    );
}

#[test]
fn the_built_in_deck_has_names_too() {
    let request = json!({"starter_cards": ["uno_green_7", "G7"], "level_size": [2]});
    let level = generate(request).0.remove(0);
    let names = Vec::from_iter(level.solution.cards().map(ToString::to_string));
    assert!(names.contains(&"uno_green_7".to_owned()) && names.contains(&"green 7".to_owned()));
}

#[test]
fn a_text_that_picks_no_one_card_is_refused() {
    for (wishes, field, cause) in [
        (
            json!({"starter_cards": ["R5"]}),
            "starter_cards[0]",
            "garnet and coral",
        ),
        (
            json!({"starter_cards": ["R3", "rubby"]}),
            "starter_cards[1]",
            "the nearest is ruby",
        ),
        (
            json!({"level_layout": [null, "x"]}),
            "level_layout",
            "at [0, 1], \"x\" is not",
        ),
        (
            json!({"starter_cards": ["G3"]}),
            "starter_cards[0]",
            "the deck has no green 3",
        ),
        (json!({"cards": deck()}), "deck", "not both"),
    ] {
        let mut request = wishes;
        request["rule"] = json!("color");
        request["deck"] = deck();
        let refusal = from_value::<GenerateRequest>(request)
            .unwrap()
            .validate()
            .err()
            .unwrap();
        assert_eq!(refusal.field.as_deref(), Some(field), "{refusal}");
        assert!(refusal.detail.contains(cause), "{refusal}");
    }
}

#[test]
fn a_stored_job_with_an_ambiguous_code_still_opens() {
    let request = json!({"rule": "color", "deck": deck(), "starter_cards": ["R5"]});
    assert!(
        from_value::<GenerateRequest>(request)
            .unwrap()
            .validate_stored()
            .is_ok()
    );
}
