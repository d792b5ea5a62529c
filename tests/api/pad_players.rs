//! Puzzle & Dragons for a team, a hand and a dungeon.

use serde_json::{Value, json};

use crate::client::{BOARD, post, with};

const MANUAL: &str = include_str!("../../docs/pad.md");

async fn solve(board: &str, options: Value) -> Value {
    let request = with(json!({"board": board, "time_limit_ms": 60_000}), options);
    post("/pad/solve", &request).await.answer()
}

/// The answer for leaving `board` as it stands.
async fn judge(board: &str, options: Value) -> Value {
    let request = with(json!({"board": board, "path": [[0, 0]]}), options);
    post("/pad/check", &request).await.answer()
}

fn number(object: &Value, field: &str) -> f64 {
    object[field].as_f64().unwrap()
}

fn met(answer: &Value) -> Vec<bool> {
    let results = answer["profiles"].as_array().unwrap();
    results.iter().map(|result| result["met"] == true).collect()
}

fn team() -> Value {
    let when = json!([{"kind": "connected", "orbs": "D", "size": 4}]);
    json!({
        "members": [{"attack": 3000, "colours": "DR", "shapes": {"two_way": 2}}],
        "bonuses": [{"when": when, "multiplier": 4, "adds_combos": 2}],
    })
}

#[tokio::test]
async fn every_recipe_in_the_manual_meets_its_goals() {
    let (_, recipes) = MANUAL.split_once("## Recipes").unwrap();
    let (recipes, _) = recipes.split_once("\n## ").unwrap();
    let blocks: Vec<&str> = recipes.split("```json").skip(1).collect();
    assert!(blocks.len() >= 8);
    for block in blocks {
        let (text, _) = block.split_once("```").unwrap();
        let request: Value = text.parse().unwrap();
        let answer = solve(BOARD, request.clone()).await;
        assert!(met(&answer).iter().all(|&met| met), "{text}");

        let replay = with(request, json!({"path": answer["path"]}));
        let checked = post("/pad/check", &replay).await.answer();
        assert_eq!(checked["profiles"], answer["profiles"], "{text}");
    }
}

#[tokio::test]
async fn damage_follows_the_formula() {
    let board = "DDDD? RRR?? BBB?? ?????";
    // Three combos and two added make 2 times, and the leader 4 times.
    let dark = 3000.0 * (1.25 * 2.0) * 2.0 * 4.0;
    let fire = 1000.0 * 2.0 * 4.0;
    let cases = [
        (json!({}), dark + fire),
        (json!({"colour": "L"}), 2.0 * dark + fire),
        (json!({"colour": "B"}), dark + fire / 2.0),
        (json!({"defence": 10_000}), dark - 10_000.0 + 1.0),
        (json!({"absorbs": "R"}), dark - fire),
        (json!({"combo_shield": 4}), dark + fire),
        (json!({"combo_shield": 5}), -dark - fire),
        (json!({"void_from": 60_000}), fire),
    ];
    for (enemy, damage) in cases {
        let answer = judge(board, json!({"team": team(), "enemy": enemy})).await;
        assert_eq!(number(&answer, "damage"), damage, "{enemy}");
        assert_eq!(answer["total_combos"], 5);
        assert_eq!(answer["bonuses"], json!([1]));
        assert_eq!(answer["members"][0]["hits"][1]["colour"], "R");
    }
}

#[tokio::test]
async fn rows_squares_and_repeats_count() {
    let cross = json!({"when": [{"kind": "plus"}], "multiplier": 3, "repeats": true});
    let member = json!({"attack": 1000, "colours": "RR", "shapes": {"square": 2}});
    let team = json!({"members": [member], "bonuses": [cross], "row_bonus": {"R": 0.5}});
    let cases = [
        ("RRRRR ????? ????? ?????", json!({}), 1100.0 * 1.5 * 1.5),
        ("RRR?? RRR?? RRR?? ?????", json!({"void_from": 1}), 5500.0),
        (
            "?R??B? RRRBBB ?R??B? ?????? ??????",
            json!({}),
            1650.0 * 1.25 * 9.0,
        ),
    ];
    for (board, enemy, damage) in cases {
        let answer = judge(board, json!({"team": team, "enemy": enemy})).await;
        assert!(
            (number(&answer, "damage") - damage).abs() < 1e-6,
            "{answer}"
        );
    }
}

#[tokio::test]
async fn a_team_gets_more_damage_than_the_most_combos_do() {
    let most = solve(BOARD, json!({"team": team()})).await;
    let combos = json!({"team": team(), "profiles": [{"kind": "combo"}]});
    let by_combos = solve(BOARD, combos).await;
    assert_eq!(most["profiles"][0]["kind"], "damage");
    assert!(number(&most, "damage") > 2.0 * number(&by_combos, "damage"));

    let target = (number(&most, "damage") / 2.0) as u64;
    let enough = json!({"team": team(), "profiles": [{"kind": "damage", "target": target}]});
    let enough = solve(BOARD, enough).await;
    assert_eq!(met(&enough), [true]);
    assert!(number(&enough, "steps") < number(&most, "steps") / 2.0);
}

#[tokio::test]
async fn a_leader_that_needs_two_shapes_together_gets_both() {
    let when = json!([{"kind": "l", "orbs": "B"}, {"kind": "plus", "orbs": "G"}]);
    let team = json!({
        "members": [{"attack": 1000, "colours": "R"}],
        "bonuses": [{"when": when, "multiplier": 10}],
    });
    let answer = solve(BOARD, json!({"team": team})).await;
    assert_eq!(answer["bonuses"], json!([1]));
}

#[tokio::test]
async fn poison_is_reported_and_can_be_avoided() {
    let board = "RGDDBRBMMLDMDRDRHBGHGMLLBRLMGM";
    assert_eq!(solve(board, json!({})).await["hp_loss_percent"], 100.0);
    let safe = solve(board, json!({"profiles": [{"kind": "safe"}]})).await;
    assert_eq!(safe["hp_loss_percent"], 0.0);
    assert_eq!(safe["combo_count"], 5);
}

#[tokio::test]
async fn each_profile_counts_what_it_says() {
    let board = "RRRR?P BBB??P RRR??P HH???? ????X?";
    let cases = [
        (json!({"kind": "connected", "size": 4}), 1, true),
        (
            json!({"kind": "connected", "size": 3, "orbs": "RB", "each": true, "count": 2}),
            1,
            false,
        ),
        (json!({"kind": "combo", "orbs": "R", "target": 2}), 2, true),
        (json!({"kind": "avoid", "orbs": "BP"}), 2, false),
        (json!({"kind": "keep", "orbs": "H"}), 2, true),
        (json!({"kind": "safe", "percent": 39.5}), 40, false),
    ];
    for (profile, achieved, met) in cases {
        let answer = judge(board, json!({"profiles": [profile]})).await;
        assert_eq!(answer["profiles"][0]["achieved"], achieved, "{profile}");
        assert_eq!(answer["profiles"][0]["met"], met, "{profile}");
        assert_eq!(answer["exploded"], json!([[4, 4]]));
    }
}

#[tokio::test]
async fn an_unmet_profile_says_why() {
    let profiles = json!([
        {"kind": "square"}, {"kind": "plus", "orbs": "R"}, {"kind": "combo", "orbs": "P"},
    ]);
    let answer = solve(BOARD, json!({"max_steps": 2, "profiles": profiles})).await;
    assert_eq!(answer["profiles"][0]["reason"], "too_few_orbs");
    assert_eq!(answer["profiles"][1]["reason"], "not_found");
    assert_eq!(answer["profiles"][2]["reason"], "too_few_orbs");
}

#[tokio::test]
async fn a_hand_gets_the_same_combos_in_less_time() {
    let by_steps = solve(BOARD, json!({})).await;
    let by_time = solve(BOARD, json!({"hand": {}})).await;
    assert_eq!(by_time["combo_count"], by_steps["combo_count"]);
    assert!(number(&by_time, "drag_ms") < number(&by_steps, "drag_ms"));
    let millis = 50.0 * number(&by_time, "steps") + 200.0 * number(&by_time, "turns");
    assert_eq!(number(&by_time, "drag_ms"), millis);
}

#[tokio::test]
async fn the_limits_of_a_hand_bind_a_solve_and_a_check() {
    let free = solve(BOARD, json!({})).await;
    for (limit, most, field) in [("max_turns", 4, "turns"), ("move_time_ms", 1500, "drag_ms")] {
        let answer = solve(BOARD, json!({limit: most, "diagonal": true})).await;
        assert!(number(&answer, field) <= f64::from(most));
        assert!(number(&answer, "combo_count") >= 3.0);

        let request = json!({"board": BOARD, limit: most, "path": free["path"]});
        let reply = post("/pad/check", &request).await;
        reply.assert_problem(422, "invalid_value", Some("path"), limit);
    }
}

#[tokio::test]
async fn tradeoffs_offer_each_lower_count_for_less() {
    let answer = solve(BOARD, json!({"tradeoffs": true, "hand": {}})).await;
    let menu = answer["tradeoffs"].as_array().unwrap();
    assert!(menu.len() >= 4);
    let all: Vec<&Value> = menu.iter().chain([&answer]).collect();
    for [cheaper, dearer] in all.array_windows() {
        assert!(number(cheaper, "combo_count") < number(dearer, "combo_count"));
        assert!(number(cheaper, "drag_ms") < number(dearer, "drag_ms"));
    }
}

#[tokio::test]
async fn an_orb_on_a_spinner_is_saved_by_picking_it_up() {
    let answer = solve("RR??? ????? ???R? ?????", json!({"spinners": [[2, 3]]})).await;
    assert_eq!(answer["path"][0], json!([2, 3]));
    assert_eq!(answer["combo_count"], 1);
}

#[tokio::test]
async fn a_spinner_is_used_to_be_rid_of_bombs() {
    let options = json!({"spinners": [[2, 2]], "profiles": [{"kind": "safe"}]});
    let answer = solve("RGRBLXDRHRBRGLRDRHBRGRLDBHGLDB", options.clone()).await;
    assert_eq!(met(&answer), [true]);
    assert!(number(&answer, "combo_count") >= 6.0);
    let two_bombs = solve("RGRBLXDRHRBRGLRDRHBRGRLDXHGLDB", options).await;
    assert_eq!(met(&two_bombs), [true]);
}

#[tokio::test]
async fn a_target_finds_the_short_path_that_a_time_limit_does() {
    let timed = solve(BOARD, json!({"move_time_ms": 1400})).await;
    let profiles = json!([{"kind": "combo", "target": timed["combo_count"]}]);
    let aimed = solve(BOARD, json!({"hand": {}, "profiles": profiles})).await;
    assert!(number(&aimed, "drag_ms") <= number(&timed, "drag_ms"));
}

#[tokio::test]
async fn two_kinds_are_met_at_their_true_best() {
    let board = "BBBBBBBRRBBRBBBBRBBRBRBBBBBRBR";
    let answer = solve(board, json!({})).await;
    assert_eq!(answer["max_combos"], 9);
    assert_eq!(answer["possible_combos"], 7);
    assert_eq!(met(&answer), [true]);
    let target = solve(board, json!({"profiles": [{"kind": "combo", "target": 7}]})).await;
    assert!(number(&target, "steps") <= number(&answer, "steps"));
}

#[tokio::test]
async fn a_path_is_found_within_the_steps_that_it_takes() {
    let free = solve(BOARD, json!({"max_steps": 100})).await;
    let tight = solve(BOARD, json!({"max_steps": free["steps"]})).await;
    assert_eq!(tight["combo_count"], free["combo_count"]);
}

#[tokio::test]
async fn a_refusal_names_its_place() {
    let member = |more: Value| {
        let sound = json!({"attack": 1, "colours": "R"});
        json!({"team": {"members": [sound, sound, with(sound.clone(), more)]}})
    };
    let bonus = json!({"when": vec![json!({"kind": "l"}); 8]});
    let wordy = json!({"attack": 1, "colours": "R", "bonuses": vec![bonus; 9]});
    let endless = json!({"when": [{"kind": "combo"}], "multiplier": 1e6, "repeats": true});
    let cases = [
        (
            member(json!({"shapes": {"star": 2}})),
            "team.members[2].shapes",
            "star",
        ),
        (
            member(json!({"colours": "H"})),
            "team.members[2].colours",
            "no colour",
        ),
        (
            member(json!({"attack": -1})),
            "team.members[2].attack",
            "from 0",
        ),
        (
            member(json!({"bonuses": [{"adds_combos": 1}]})),
            "team.members[2].bonuses[0].adds_combos",
            "leaders",
        ),
        (
            member(json!({"bonuses": [{"when": [{"kind": "damage"}]}]})),
            "team.members[2].bonuses[0].when[0].kind",
            "cannot depend",
        ),
        (
            member(json!({"bonuses": vec![endless; 4]})),
            "team.members[2].bonuses",
            "lower",
        ),
        (
            json!({"team": {"members": [wordy, wordy]}}),
            "team.bonuses",
            "128 at most",
        ),
        (json!({"enemy": {}}), "enemy", "add team"),
        (
            json!({"profiles": [{"kind": "damage"}]}),
            "profiles[0].kind",
            "add team",
        ),
        (json!({"hand": {"turn_ms": -1}}), "hand.turn_ms", "from 0"),
        (json!({"spinners": [[5, 0]]}), "spinners[0]", "off the"),
    ];
    for (options, field, cause) in cases {
        let reply = post("/pad/solve", &with(json!({"board": BOARD}), options)).await;
        reply.assert_problem(422, "invalid_value", Some(field), cause);
    }
}
