//! Lazor.

use serde_json::{Value, json};

use crate::client::{Client, post, with};

const FILE: &str = "# café\nGRID START\no o\no o\nGRID STOP\nA 1\nL 1 0 1 1\nP 1 2\n";

fn level() -> Value {
    json!({
        "grid": ["oo", "oo"],
        "blocks": {"reflect": 1},
        "lasers": [{"x": 1, "y": 0, "dx": 1, "dy": 1}],
        "targets": [{"x": 1, "y": 2}],
    })
}

async fn solve(changes: Value) -> Value {
    post("/lazor/solve", &with(level(), changes)).await.answer()
}

#[tokio::test]
async fn every_form_of_a_level_gives_the_same_answer() {
    let wanted = json!({
        "status": "solved", "grid": ["oA", "oo"],
        "placements": [{"block": "reflect", "cell": [0, 1]}],
        "beams": [[{"x": 1, "y": 0}, {"x": 2, "y": 1}, {"x": 1, "y": 2}, {"x": 0, "y": 3}]],
        "solution_count": 1, "count_exact": true,
    });
    let bodies: [Vec<u8>; 5] = [
        level().to_string().into(),
        json!({"bff": FILE}).to_string().into(),
        format!("\u{feff}{}", FILE.replace('\n', "\r\n")).into(),
        format!("\u{feff}{FILE}")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect(),
        FILE.chars().map(|letter| letter as u8).collect(),
    ];
    for body in bodies {
        assert_eq!(
            Client::new(&[])
                .post("/lazor/solve?count_limit=2", body)
                .await
                .answer(),
            wanted
        );
    }
}

#[tokio::test]
async fn a_written_solution_solves_as_it_stands() {
    let client = Client::new(&[]);
    let written = client.post("/lazor/solve?format=bff", FILE).await.text;
    assert_eq!(
        written,
        "GRID START\no A\no o\nGRID STOP\nL 1 0 1 1\nP 1 2\n"
    );
    assert_eq!(
        client.post("/lazor/solve", written).await.answer()["grid"],
        json!(["oA", "oo"])
    );
    let unsolvable = client
        .post("/lazor/solve?format=bff", FILE.replace("A 1", "B 1"))
        .await;
    unsolvable.assert_problem(
        422,
        "no_solution",
        None,
        "no beam can reach the target at (1, 2)",
    );
}

#[tokio::test]
async fn counts_stop_at_the_limit_and_never_overflow() {
    let count = |answer: Value| {
        (
            answer["solution_count"].as_u64().unwrap(),
            answer["count_exact"] == true,
        )
    };
    let anywhere = json!({
        "grid": vec!["o".repeat(16); 16],
        "targets": [{"x": 1, "y": 0}],
        "count_limit": (1u64 << 53) - 1,
    });
    assert_eq!(
        count(solve(with(anywhere.clone(), json!({"blocks": {"opaque": 2}}))).await),
        (32_640, true)
    );
    let vast = with(
        anywhere,
        json!({"blocks": {"reflect": 80, "opaque": 80, "refract": 80}}),
    );
    assert_eq!(count(solve(vast).await), ((1 << 53) - 1, false));
    assert_eq!(count(solve(json!({})).await), (1, false));
    assert_eq!(
        count(solve(json!({"blocks": {"reflect": 4}})).await),
        (0, true)
    );
}

#[tokio::test]
async fn a_few_targets_on_the_largest_grid_take_few_positions() {
    let file = format!(
        "GRID START\n{}GRID STOP\nA 20\nC 2\nL 0 1 1 1\nP 14 9\nP 29 32\nP 3 30",
        "oooooooooooooooo\n".repeat(16)
    );
    let answer = Client::new(&[])
        .post("/lazor/solve?time_limit_ms=60000", file)
        .await
        .json();
    assert!(
        answer["status"] == "solved" && answer["stats"]["nodes"].as_u64().unwrap() < 200_000,
        "{answer}"
    );
}

#[tokio::test]
async fn an_unsolvable_level_gets_a_reason() {
    let cases = [
        (
            json!({"blocks": {"reflect": 5}}),
            "5 blocks to place, but only 4 open cells",
        ),
        (
            json!({"grid": ["Bo", "oo"]}),
            "no beam can reach the target at (1, 2)",
        ),
        (
            json!({"blocks": {"reflect": 4}}),
            "no placement of the 4 blocks",
        ),
    ];
    for (changes, cause) in cases {
        let answer = solve(changes).await;
        assert!(
            answer["status"] == "unsolvable" && answer["reason"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
}

#[tokio::test]
async fn a_check_says_what_is_missed_or_misplaced() {
    let cases = [
        (["oA", "ox"], None, 0),
        (["oo", "Ax"], Some("the beams miss 1 target"), 1),
        (
            ["oA", "Bx"],
            Some("the level has 0 opaque blocks to place, but the grid places 1"),
            0,
        ),
        (["oo", "oA"], Some("no block may go on [1, 1]"), 1),
        (
            ["oA", "oo"],
            Some("[1, 1] is x in the level, and cannot become o"),
            0,
        ),
    ];
    for (solution, reason, missed) in cases {
        let judged = post(
            "/lazor/check",
            &with(level(), json!({"grid": ["oo", "ox"], "solution": solution})),
        )
        .await
        .json();
        let found = (
            judged["solved"] == true,
            judged["reason"].as_str(),
            judged["missed"].as_array().unwrap().len(),
        );
        assert_eq!(found, (reason.is_none(), reason, missed));
    }
    let too_small = post("/lazor/check", &with(level(), json!({"solution": ["oA"]}))).await;
    too_small.assert_problem(422, "invalid_value", Some("solution"), "1 row of 2 cells");
}

#[tokio::test]
async fn a_bad_level_is_refused_at_its_fault() {
    let cases = [
        (json!({"grid": ["oo", "o"]}), "grid[1]", "has 1 cells"),
        (json!({"grid": ["o".repeat(17)]}), "grid[0]", "from 1 to 16"),
        (
            json!({"blocks": {"opaque": -1}}),
            "blocks.opaque",
            "from 0 to 256",
        ),
        (
            json!({"lasers": [{"x": 1, "y": 0, "dx": 0, "dy": 1}]}),
            "lasers[0]",
            "1 or -1",
        ),
        (
            json!({"targets": [{"x": 2, "y": 2}]}),
            "targets[0]",
            "corner",
        ),
        (json!({"targets": []}), "targets", "at least one"),
        (json!({"bff": FILE}), "grid", "leave out grid"),
    ];
    for (changes, field, cause) in cases {
        post("/lazor/solve", &with(level(), changes))
            .await
            .assert_problem(422, "invalid_value", Some(field), cause);
    }
    let stripped = Client::new(&[])
        .post("/lazor/solve", FILE.replace('\n', ""))
        .await;
    stripped.assert_problem(422, "invalid_value", Some("bff"), "--data-binary");
    let twice = post(
        "/lazor/solve?count_limit=2",
        &with(level(), json!({"count_limit": 3})),
    )
    .await;
    twice.assert_problem(422, "invalid_value", Some("count_limit"), "twice");
}

#[tokio::test]
async fn the_picture_shows_a_missed_target_apart() {
    let picture = async |solution| {
        post(
            "/lazor/check?format=svg",
            &with(level(), json!({"solution": solution})),
        )
        .await
        .text
    };
    let dashed = "stroke-dasharray=\"4 3\"";
    assert!(picture(["oo", "Ao"]).await.contains(dashed));
    assert!(!picture(["oA", "oo"]).await.contains(dashed));
}

/// Its only solution has a crystal on [0, 0] and the second portal on [0, 2].
fn level_with_portals() -> Value {
    json!({
        "grid": ["oxo", "xWx"],
        "blocks": {"crystal": 1, "portal": 1},
        "lasers": [{"x": 1, "y": 0, "dx": 1, "dy": 1}],
        "targets": [{"x": 6, "y": 1}],
    })
}

#[tokio::test]
async fn crystals_and_portals_are_placed_and_a_portal_starts_a_new_beam() {
    let request = with(level_with_portals(), json!({"count_limit": 2}));
    let wanted = json!({
        "status": "solved", "grid": ["DxW", "xWx"],
        "placements": [{"block": "crystal", "cell": [0, 0]}, {"block": "portal", "cell": [0, 2]}],
        "beams": [[{"x": 1, "y": 0}, {"x": 1, "y": 2}, {"x": 2, "y": 3}], [{"x": 6, "y": 1}]],
        "solution_count": 1, "count_exact": true,
    });
    assert_eq!(post("/lazor/solve", &request).await.answer(), wanted);
    assert_eq!(
        post("/lazor/solve?format=bff", &request).await.text,
        "GRID START\nD x W\nx W x\nGRID STOP\nL 1 0 1 1\nP 6 1\n"
    );
}

#[tokio::test]
async fn portals_that_make_no_pair_are_refused() {
    let cases = [
        (json!({"blocks": {"portal": 1}}), "blocks.portal"),
        (
            json!({"blocks": {"portal": 2}, "grid": ["oW", "oo"]}),
            "blocks.portal",
        ),
        (json!({"grid": ["oW", "oo"]}), "grid"),
    ];
    for (changes, field) in cases {
        let reply = post("/lazor/solve", &with(level(), changes)).await;
        reply.assert_problem(422, "invalid_value", Some(field), "two portals or none");
    }
}

#[tokio::test]
async fn a_file_with_a_title_gets_the_first_hint() {
    let file = format!("First steps\n{FILE}");
    let client = Client::new(&[]);
    let judged = client
        .post("/lazor/check?time_limit_ms=60000", file)
        .await
        .json();
    assert_eq!(judged["still_solvable"], true);
    assert_eq!(
        judged["next_move"],
        json!({"block": "reflect", "cell": [0, 1]})
    );
    assert_eq!(judged.get("take_back"), None);
}

#[tokio::test]
async fn a_check_gives_a_next_move_or_the_cells_to_clear() {
    let next = |block: &str, cell: [u8; 2]| json!({"next_move": {"block": block, "cell": cell}});
    let back = |cells: &[[u8; 2]]| json!({"take_back": cells});
    let cases = [
        (["DxW", "xWx"], true, json!({})),
        (["oxW", "xWx"], true, next("crystal", [0, 0])),
        (["Dxo", "xWx"], true, next("portal", [0, 2])),
        (["WxD", "xWx"], false, back(&[[0, 0], [0, 2]])),
        // One crystal too many, one on a barred cell, and one over the fixed portal.
        (["DxD", "xWx"], false, back(&[[0, 2]])),
        (["DDW", "xWx"], false, back(&[[0, 1]])),
        (["oxW", "xDx"], false, back(&[[1, 1]])),
    ];
    for (solution, still_solvable, hint) in cases {
        let request = with(level_with_portals(), json!({"solution": solution}));
        let judged = post("/lazor/check", &request).await.json();
        assert_eq!(judged["still_solvable"], still_solvable, "{solution:?}");
        for field in ["next_move", "take_back"] {
            assert_eq!(judged.get(field), hint.get(field), "{solution:?}");
        }
    }
}

#[tokio::test]
async fn a_level_with_no_solution_has_nothing_to_take_back() {
    let changes = json!({"blocks": {"reflect": 4}, "solution": ["Ao", "oo"]});
    let judged = post("/lazor/check", &with(level(), changes)).await.json();
    assert_eq!(judged["still_solvable"], false);
    assert_eq!(judged.get("take_back"), None);
    let reason = judged["reason"].as_str().unwrap();
    assert!(reason.contains("the level has no solution"), "{reason}");
}
