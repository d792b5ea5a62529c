//! The card routes.

use serde_json::{Value, json};

use crate::client::{post, with};

fn level() -> Value {
    json!({
        "rule": "color,number",
        "free_cards": ["B3", "R3"],
        "level_layout": ["R1", null, null, "B7"],
    })
}

#[tokio::test]
async fn cards_are_compared_as_text_and_come_back_as_they_came() {
    let odd = json!({"Number": "3 ", "Colour": " RED", "art": null, "id": u64::MAX, "weight": 0.1});
    let request = json!({
        "rule": [" Colour | number"],
        "free_cards": [odd, {"color": ["green", "blue"], "number": 3.0}],
        "level_layout": [["r1", null, null, " B7"], ["#"]], "count_limit": 9,
    });
    let answer = post("/cards/solve", &request).await.answer();
    assert_eq!(
        answer["solution"][0][0],
        json!({"color": "red", "number": 1})
    );
    assert_eq!(answer["solution"][0][1].to_string(), odd.to_string());
    assert_eq!(answer["solution"][1], json!(["#"]));
    assert_eq!(answer["solution_count"], 1);
    assert_eq!(answer["count_exact"], true);
}

#[tokio::test]
async fn an_accent_matches_however_it_is_encoded() {
    let request = json!({
        "rule": "color",
        "free_cards": [{"color": "CAF\u{c9}"}],
        "level_layout": [{"color": "cafe\u{301}"}, null],
    });
    assert_eq!(
        post("/cards/solve", &request).await.json()["status"],
        "solved"
    );
}

#[tokio::test]
async fn an_unsolvable_level_says_why() {
    for (free_cards, cause) in [
        (["G5", "B3"], "no free card fits at [0, 1]"),
        (["R2", "B3"], "fits no slot"),
    ] {
        let answer = post(
            "/cards/solve",
            &with(level(), json!({"free_cards": free_cards})),
        )
        .await
        .answer();
        assert_eq!(answer["status"], "unsolvable");
        assert_eq!(answer["solution"], Value::Null);
        assert_eq!(answer["count_exact"], true);
        assert!(
            answer["reason"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
}

#[tokio::test]
async fn a_check_lists_conflicts_and_faults() {
    let cases = [
        (json!(["R1", "R3", "B3", "B7"]), json!([]), None),
        (
            json!(["R1", "B3", "R3", "B7"]),
            json!([[[0, 0], [0, 1]], [[0, 2], [0, 3]]]),
            Some("2 pairs"),
        ),
        (
            json!(["R1", "R3", null, "B7"]),
            json!([]),
            Some("1 slot open"),
        ),
        (
            json!(["R1", "R7", "R7", "B7"]),
            json!([]),
            Some("not one of the free cards"),
        ),
        (
            json!(["R2", "R3", "B3", "B7"]),
            json!([]),
            Some("red 1 is locked at [0, 0]"),
        ),
    ];
    for (solution, conflicts, cause) in cases {
        let judgement = post(
            "/cards/check",
            &with(level(), json!({"solution": solution})),
        )
        .await
        .json();
        assert_eq!(
            (&judgement["solved"], &judgement["conflicts"]),
            (&json!(cause.is_none()), &conflicts)
        );
        assert!(
            cause.is_none_or(|cause| judgement["reason"].as_str().unwrap().contains(cause)),
            "{judgement}"
        );
    }
}

#[tokio::test]
async fn bad_requests_name_their_field() {
    let wishes = || json!({"rule": "color"});
    let nested = (0..20).fold(json!(1), |inner, _| json!([inner]));
    let cases = [
        (
            "solve",
            with(level(), json!({"rule": "colr"})),
            "rule",
            "nearest is color",
        ),
        (
            "solve",
            with(level(), json!({"rule": " , "})),
            "rule",
            "no attribute",
        ),
        (
            "solve",
            with(level(), json!({"free_cards": ["R3"]})),
            "free_cards",
            "1 card, but level_layout has 2 open slots",
        ),
        (
            "solve",
            with(level(), json!({"free_cards": ["R3", "é3"]})),
            "free_cards[1]",
            "not a card's code",
        ),
        (
            "solve",
            with(
                level(),
                json!({"free_cards": ["R3", {"color": 1, "Colour": 2}]}),
            ),
            "free_cards[1]",
            "twice",
        ),
        (
            "solve",
            with(level(), json!({"level_layout": [[null, 7]]})),
            "level_layout",
            "at [0, 1]",
        ),
        (
            "solve",
            with(level(), json!({"level_layout": [[null], null]})),
            "level_layout",
            "rows only",
        ),
        (
            "solve",
            with(level(), json!({"level_layout": vec![Value::Null; 65]})),
            "level_layout",
            "65 slots",
        ),
        (
            "solve",
            with(level(), json!({"free_cards": ["R3", {"id": 1e30}]})),
            "free_cards[1]",
            "in quotes",
        ),
        (
            "solve",
            with(level(), json!({"free_cards": ["R3", {"id": nested}]})),
            "free_cards[1]",
            "nested",
        ),
        (
            "check",
            with(level(), json!({"solution": ["R1", "R3", "B3"]})),
            "solution",
            "[0, 3]",
        ),
        (
            "generate",
            with(wishes(), json!({"level_size": [9, 9]})),
            "level_size",
            "81 slots",
        ),
        (
            "generate",
            with(wishes(), json!({"level_size": [">4"]})),
            "level_size",
            ">4",
        ),
        (
            "generate",
            with(wishes(), json!({"level_size": [4], "level_layout": [null]})),
            "level_layout",
            "not both",
        ),
        (
            "generate",
            with(wishes(), json!({"cards": ["R1"], "deck": ["R1"]})),
            "deck",
            "not both",
        ),
        (
            "generate",
            with(wishes(), json!({"solutions": {"min": 5, "max": 2}})),
            "solutions.max",
            "from 5",
        ),
        (
            "generate",
            with(wishes(), json!({"solutions": {}, "difficulty": "easy"})),
            "solutions",
            "not both",
        ),
    ];
    for (verb, request, field, cause) in cases {
        post(&format!("/cards/{verb}"), &request)
            .await
            .assert_problem(422, "invalid_value", Some(field), cause);
    }
}

#[tokio::test]
async fn card_text_stays_text_in_the_level_file_and_the_picture() {
    let sly = json!({
        "name": "a\"]\n<script>\u{2028}\\\0", "color": "<b>&", "rare": true, "tags": [null]
    });
    let request =
        json!({"rule": "color", "cards": [sly, sly], "level_layout": [sly, null, "#"], "seed": 5});
    let name = r#""a\"]\u000a<script>\u2028\\\u0000""#;
    let card = format!(r#"{{"name": {name}, "color": "<b>&", "rare": True, "tags": [None]}}"#);
    let wanted = format!(
        "# Made by puzzled from the seed 5\n\n\
         # Level 1: win rate 100%, expert, 1 solution, effort 0\nrule = \"color\"\n\
         free_cards = [\n    {card},\n]\n\
         level_layout = [\n    [\n        {card},  # locked card\n        \
         None,\n        \"#\",\n    ],\n]\n"
    );
    assert_eq!(
        post("/cards/generate?wait=300&format=text", &request)
            .await
            .text,
        wanted
    );
    let picture = post("/cards/generate?wait=300&format=svg", &request)
        .await
        .text;
    assert!(
        picture.contains("&lt;b&gt;&amp;")
            && !picture.contains("<script")
            && !picture.contains('\0'),
        "{picture}"
    );
}
