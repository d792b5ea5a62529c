//! Puzzle & Dragons.

use serde_json::{Value, json};

use crate::client::{BOARD, post, with};

/// 11 fire, 5 water, 4 each of wood and light, 3 each of dark and heal.
const FIERY: &str = "RBGRLD HRBRGL RDBHRG LRBRDR GHRLRB";

async fn solve(board: &str, options: Value) -> Value {
    let request = with(json!({"board": board}), options);
    post("/pad/solve", &request).await.answer()
}

async fn solve_for(board: &str, profiles: Value) -> Value {
    solve(board, json!({"profiles": profiles})).await
}

fn list<'a>(object: &'a Value, field: &str) -> &'a [Value] {
    object[field].as_array().unwrap()
}

fn combos(answer: &Value) -> &[Value] {
    list(answer, "combos")
}

fn steps(solution: &Value) -> u64 {
    solution["steps"].as_u64().unwrap()
}

fn has_shape(answer: &Value, orb: &str, shape: &str) -> bool {
    let mut of_kind = combos(answer).iter().filter(|combo| combo["orb"] == orb);
    of_kind.any(|combo| list(combo, "shapes").contains(&json!(shape)))
}

#[tokio::test]
async fn a_check_reports_everything_about_a_path() {
    let request = json!({"board": ["B????", "R????", "?R???", "RBB??"], "path": [[2, 1], [2, 0]]});
    let wanted = json!({
        "board": "B????R?????R???RBB??", "path": [[2, 1], [2, 0]], "moves": ["left"], "steps": 1,
        "turns": 0, "drag_ms": 50, "hp_loss_percent": 0.0, "exploded": [],
        "combo_count": 2, "max_combos": 2, "possible_combos": 2, "multiplier": 1.25,
        "combos": [
            {"orb": "R", "cells": [[1, 0], [2, 0], [3, 0]], "wave": 0, "shapes": []},
            {"orb": "B", "cells": [[3, 0], [3, 1], [3, 2]], "wave": 1, "shapes": []},
        ],
        "dragged_board": "B????R????R????RBB??", "final_board": "...??.????.????.????",
        "profiles": [{"kind": "combo", "achieved": 2, "met": true}], "alternatives": [],
        "replay_url": "https://pad.dawnglare.com/?height=4&width=5\
            &patt=BJJJJRJJJJJRJJJRBBJJ&replay=11|10\
            &board=B%3F%3F%3F%3FR%3F%3F%3F%3F%3FR%3F%3F%3FRBB%3F%3F",
    });
    assert_eq!(post("/pad/check", &request).await.answer(), wanted);
}

#[tokio::test]
async fn every_size_reaches_its_bound_and_checks_the_same() {
    for (board, most) in [
        (&BOARD[..20], 6),
        (BOARD, 7),
        (&format!("{BOARD}{}", &BOARD[3..15]), 12),
    ] {
        let answer = solve(board, json!({"skyfall": true, "max_steps": 100})).await;
        assert_eq!(answer["combo_count"], most);
        assert_eq!(answer["max_combos"], most);
        assert!(answer["expected_combos"].as_f64().unwrap() > f64::from(most));
        let request = json!({"board": board, "skyfall": true, "path": answer["path"]});
        assert_eq!(post("/pad/check", &request).await.answer(), answer);
    }
}

/// The path that `docs/figures.md` gives for a board whose public record is 50 steps.
#[tokio::test]
async fn the_path_that_beats_a_public_record_makes_its_combos() {
    let mut path = vec![[1, 4]];
    for letter in "LDRRDLLDLULLURURRDRRULULDRDDRULDLDLULURRDLLLURRDL".chars() {
        let [row, column] = path[path.len() - 1];
        path.push(match letter {
            'U' => [row - 1, column],
            'D' => [row + 1, column],
            'L' => [row, column - 1],
            _ => [row, column + 1],
        });
    }
    let request = json!({"board": "RDJPLGGHGRJBLJRGPDBPGRHLRDHBGR", "path": path});
    let answer = post("/pad/check", &request).await.answer();
    assert_eq!(answer["combo_count"], 10);
    assert_eq!(answer["steps"], 49);
}

#[tokio::test]
async fn every_shape_is_made_beside_other_combos() {
    for kind in [
        "two_way", "l", "t", "plus", "square", "row", "column", "soybean",
    ] {
        let answer = solve_for(FIERY, json!([{"kind": kind, "orbs": "R", "count": 1}])).await;
        assert!(has_shape(&answer, "R", kind), "{answer}");
        assert!(combos(&answer).len() >= 5, "{answer}");
    }
    let answer = solve_for(FIERY, json!([{"kind": "size", "size": 7}])).await;
    let has_seven_orbs = |combo| list(combo, "cells").len() == 7;
    assert!(combos(&answer).iter().any(has_seven_orbs), "{answer}");
}

#[tokio::test]
async fn aliases_are_reported_under_their_main_names() {
    let profiles = ["void_pen", "one_row", "cross", "color"].map(|kind| json!({"kind": kind}));
    let answer = solve(BOARD, json!({"max_steps": 2, "profiles": profiles})).await;
    let results = list(&answer, "profiles");
    let kinds: Vec<&Value> = results.iter().map(|result| &result["kind"]).collect();
    assert_eq!(kinds, ["square", "row", "plus", "colour"]);
}

#[tokio::test]
async fn mixed_profiles_are_all_met_or_else_served_in_order() {
    let row = json!({"kind": "row", "orbs": "R"});
    let profiles = json!([row, {"kind": "l", "orbs": "B"}, {"kind": "colour"}]);
    let all = solve_for(FIERY, profiles).await;
    let results = list(&all, "profiles");
    assert!(results.iter().all(|result| result["met"] == true), "{all}");

    // One combo has to serve both: there are too few orbs for two.
    let merged = solve_for(FIERY, json!([row, {"kind": "soybean"}])).await;
    assert!(has_shape(&merged, "R", "row"), "{merged}");
    assert!(has_shape(&merged, "R", "soybean"), "{merged}");

    for [first, second] in [["plus", "l"], ["l", "plus"]] {
        let profiles = json!([{"kind": first, "orbs": "B"}, {"kind": second, "orbs": "B"}]);
        let answer = solve_for(FIERY, profiles).await;
        assert!(has_shape(&answer, "B", first), "{answer}");
        assert_eq!(answer["profiles"][1]["met"], false, "{answer}");
    }
}

#[tokio::test]
async fn weights_choose_the_colour_when_only_one_can_be_had() {
    for orb in ["R", "B"] {
        let options =
            json!({"max_steps": 1, "profiles": [{"kind": "colour", "weights": {orb: 2}}]});
        let answer = solve("RR?R? ????? ????? BB?B?", options).await;
        assert_eq!(combos(&answer)[0]["orb"], orb);
    }
}

#[tokio::test]
async fn a_met_target_earns_nothing_more() {
    let most = solve(BOARD, json!({})).await;
    let four = solve_for(BOARD, json!([{"kind": "combo", "target": 4}])).await;
    assert!(combos(&four).len() >= 4);
    assert!(steps(&four) + 5 < steps(&most));

    let ten_combos = "RRRBBB GGGLLL RRRBBB GGGLLL RRRBBB";
    let exactly_three = json!([{"kind": "combo", "target": 3, "exact": true}]);
    let fewer = solve_for(ten_combos, exactly_three).await;
    assert_eq!(combos(&fewer).len(), 3);
}

#[tokio::test]
async fn the_orb_profile_erases_the_spare_orbs_too() {
    let options = json!({"max_steps": 80, "profiles": [{"kind": "orb", "remaining": 1}]});
    let answer = solve(FIERY, options).await;
    let empty_cells = answer["final_board"].as_str().unwrap().matches('.').count();
    assert!(empty_cells >= 29, "{answer}");
}

#[tokio::test]
async fn a_blast_may_do_better_than_any_plan() {
    let answer = solve_for("XPGBBPMXHXH?DBXR?PGL", json!([{"kind": "orb"}])).await;
    let orbs_left = answer["profiles"][0]["achieved"].as_u64().unwrap();
    assert!(orbs_left < 2, "{answer}");
}

#[tokio::test]
async fn a_path_keeps_to_its_limits() {
    let sealed = [json!([1, 1]), json!([1, 2]), json!([2, 1])];
    let options = json!({"start": [4, 0], "sealed": sealed, "max_steps": 12, "unmatchable": "RH"});
    let answer = solve(BOARD, options).await;
    let path = list(&answer, "path");
    assert_eq!(path[0], json!([4, 0]));
    assert!((2..=13).contains(&path.len()));
    assert!(sealed.iter().all(|cell| !path.contains(cell)));
    for combo in combos(&answer) {
        assert!(combo["orb"] != "R" && combo["orb"] != "H", "{combo}");
    }

    let walled_in = solve(BOARD, json!({"start": [0, 0], "sealed": [[0, 1], [1, 0]]})).await;
    assert_eq!(walled_in["path"], json!([[0, 0]]));
}

#[tokio::test]
async fn alternatives_follow_the_best_in_order() {
    let alone = solve(BOARD, json!({})).await;
    let answer = solve(BOARD, json!({"alternatives": 20})).await;
    assert_eq!(answer["path"], alone["path"]);

    let others = list(&answer, "alternatives");
    assert_eq!(others.len(), 20);
    for other in others {
        assert_eq!(other["combo_count"], answer["combo_count"]);
    }
    assert!([&answer].into_iter().chain(others).map(steps).is_sorted());
}

#[tokio::test]
async fn a_time_limit_leaves_an_answer() {
    let request = json!({"board": BOARD, "beam_size": 1_000_000, "time_limit_ms": 1});
    let answer = post("/pad/solve", &request).await.json();
    assert_eq!(answer["stats"]["timed_out"], true);
    assert!(answer["path"].is_array());
}

#[tokio::test]
async fn a_request_at_odds_with_itself_is_refused() {
    let profile = |profile: Value| json!({"profiles": [{"kind": "combo"}, profile]});
    let every_cell: Vec<_> = (0..30).map(|index| [index / 6, index % 6]).collect();
    let cases = [
        (json!({"start": [5, 0]}), "start", "[4, 5]"),
        (
            json!({"start": [0, 0], "sealed": [[0, 0]]}),
            "start",
            "sealed",
        ),
        (
            json!({"sealed": [[0, 0], [0, 6]]}),
            "sealed[1]",
            "off the 6×5 board",
        ),
        (json!({"sealed": every_cell}), "sealed", "every cell"),
        (json!({"unmatchable": "Z"}), "unmatchable", "'Z'"),
        (
            json!({"profiles": vec![json!({"kind": "l"}); 9]}),
            "profiles",
            "8 at most",
        ),
        (
            profile(json!({"kind": "row", "target": 2})),
            "profiles[1].target",
            "takes orbs, count",
        ),
        (
            profile(json!({"kind": "row", "orbs": ""})),
            "profiles[1].orbs",
            "empty",
        ),
        (
            profile(json!({"kind": "colour", "weights": {"H": 2}})),
            "profiles[1].weights.H",
            "not among orbs",
        ),
        (
            profile(json!({"kind": "colour", "weights": {"R": -1}})),
            "profiles[1].weights.R",
            "from 0 to 1000",
        ),
    ];
    for (options, field, cause) in cases {
        let request = with(json!({"board": BOARD}), options);
        post("/pad/solve", &request)
            .await
            .assert_problem(422, "invalid_value", Some(field), cause);
    }
}

#[tokio::test]
async fn an_illegal_path_is_refused_at_its_first_fault() {
    let cases = [
        (json!({"path": []}), "path", "empty"),
        (
            json!({"path": [[0, 0], [0, 1], [2, 1]]}),
            "path[2]",
            "not a step",
        ),
        (json!({"path": [[0, 0], [0, 0]]}), "path[1]", "not a step"),
        (json!({"path": [[0, 0], [1, 1]]}), "path[1]", "diagonal"),
        (json!({"path": [[0, 5], [0, 6]]}), "path[1]", "off the"),
        (
            json!({"path": [[0, 0], [0, 1]], "sealed": [[0, 1]]}),
            "path[1]",
            "sealed",
        ),
        (
            json!({"path": [[0, 0]], "start": [1, 1]}),
            "path[0]",
            "start is [1, 1]",
        ),
        (
            json!({"path": [[0, 0], [0, 1], [0, 2]], "max_steps": 1}),
            "path",
            "2 steps",
        ),
    ];
    for (options, field, cause) in cases {
        let request = with(json!({"board": BOARD}), options);
        post("/pad/check", &request)
            .await
            .assert_problem(422, "invalid_value", Some(field), cause);
    }
}

#[tokio::test]
async fn any_path_can_be_drawn() {
    let doubling_back = json!([[0, 0], [0, 1], [0, 0], [1, 1], [0, 0], [1, 0], [0, 1]]);
    for (path, title) in [
        (json!([[0, 0]]), "0 combos in 0 steps"),
        (doubling_back, "in 6 steps"),
    ] {
        let request = json!({"board": BOARD, "diagonal": true, "path": path});
        let reply = post("/pad/check?format=svg", &request).await;
        assert_eq!(reply.header("content-type"), "image/svg+xml");
        assert!(reply.text.contains(title), "{}", reply.text);
        assert!(!reply.text.contains("NaN"), "{}", reply.text);
    }
}
