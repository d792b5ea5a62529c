//! The 2048 routes.

use serde_json::{Value, json};

use crate::client::{post, with};

#[tokio::test]
async fn large_tiles_merge_in_every_algorithm() {
    for algorithm in ["ntuple", "expectimax", "minimax"] {
        for tile in [16384, 32768, 65536, 1 << 20] {
            // Only the merge makes room.
            let board = json!([
                [tile, tile, 4, 2],
                [2, 4, 8, 16],
                [4, 8, 16, 32],
                [2, 4, 8, 16]
            ]);
            let answer = post(
                "/2048/solve",
                &json!({"board": board, "algorithm": algorithm}),
            )
            .await
            .answer();
            assert_eq!(
                Vec::from_iter(answer["values"].as_object().unwrap().keys()),
                ["left", "right"]
            );
            assert!(
                answer["points"] == 2 * tile
                    && answer["board_after"][0]
                        .as_array()
                        .unwrap()
                        .contains(&json!(2 * tile))
            );
        }
    }
}

#[tokio::test]
async fn a_dead_board_has_no_move() {
    let board = json!([[2, 4, 2], [4, 2, 4], [2, 4, 2]]);
    let answer = post("/2048/solve", &json!({"board": board})).await.answer();
    assert_eq!(
        (&answer["move"], &answer["game_over"], &answer["values"]),
        (&Value::Null, &json!(true), &json!({}))
    );
    assert_eq!(
        (&answer["board_after"], &answer["algorithm"]),
        (&board, &json!("expectimax"))
    );
}

#[tokio::test]
async fn a_check_gives_the_value_that_is_given_up() {
    let request = json!({"board": [[64, 32, 8, null], [4, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]});
    let answer = post("/2048/solve", &request).await.answer();
    let check = async |way: &str| {
        post("/2048/check", &with(request.clone(), json!({"move": way})))
            .await
            .answer()
    };
    let (best, down, up) = (
        check(answer["move"].as_str().unwrap()).await,
        check(" Down").await,
        check("up").await,
    );
    assert_eq!(
        (&best["loss"], &up["legal"], &up["loss"], &up["best_move"]),
        (&json!(0.0), &json!(false), &Value::Null, &answer["move"])
    );
    let value = |way: &Value| answer["values"][way.as_str().unwrap()].as_f64().unwrap();
    assert!(
        (down["loss"].as_f64().unwrap() - (value(&answer["move"]) - value(&json!("down")))).abs()
            < 1e-5
    );
}

#[tokio::test]
async fn a_mirrored_move_loses_nothing() {
    for way in ["up", "down", "left", "right"] {
        let judgement = post(
            "/2048/check",
            &json!({"board": [[0, 0, 0], [0, 2, 0], [0, 0, 0]], "move": way}),
        )
        .await;
        assert_eq!(judgement.answer()["loss"], 0.0, "{way}");
    }
}

#[tokio::test]
async fn the_callers_weights_decide_for_minimax() {
    let only = |term: &str| {
        with(
            json!({"empty": 0, "monotonicity": 0, "identicity": 0, "corner": 0, "penalty": 0}),
            json!({term: 1}),
        )
    };
    // Left makes the top row 8 8 2 0.
    for (term, left) in [
        ("empty", 9.0),
        ("monotonicity", 0.0),
        ("identicity", 1.0),
        ("corner", 3.0),
        ("penalty", -2.0),
    ] {
        let request = json!({"board": [[4, 4, 8, 2], [0, 0, 0, 0], [0, 0, 0, 0]], "algorithm": "minimax", "depth": 1, "weights": only(term)});
        assert_eq!(
            post("/2048/solve", &request).await.answer()["values"]["left"].as_f64(),
            Some(left),
            "{term}"
        );
    }
}

#[tokio::test]
async fn a_search_that_is_cut_short_answers_with_a_shallower_one() {
    let mut board = vec![vec![0; 8]; 8];
    board[3][3] = 2;
    let request = json!({"board": board, "algorithm": "minimax", "depth": 12, "time_limit_ms": 30});
    let answer = post("/2048/solve", &request).await.json();
    let shallow = post(
        "/2048/solve",
        &with(
            request,
            json!({"depth": answer["depth"], "time_limit_ms": 60_000}),
        ),
    )
    .await
    .json();
    assert_eq!(
        (&answer["stats"]["timed_out"], &answer["values"]),
        (&json!(true), &shallow["values"])
    );
}

#[tokio::test]
async fn recorded_games_replay_and_are_the_unrecorded_ones() {
    let request = json!({"size": 3, "depth": 1, "seed": 3, "four_chance": 1});
    let play = async |more| {
        post(
            "/2048/play?wait=300&format=json",
            &with(request.clone(), more),
        )
        .await
        .json()
    };
    let (recorded, plain) = (
        play(json!({"record": true})).await,
        play(json!({"games": 3})).await,
    );
    let game = &recorded["games"][0];
    let (mut board, mut score) = (game["start"].clone(), 0);
    for turn in game["turns"].as_array().unwrap() {
        let answer = post("/2048/solve", &json!({"board": board, "depth": 1}))
            .await
            .json();
        assert_eq!((&answer["move"], &turn["tile"]), (&turn["move"], &json!(4)));
        (board, score) = (
            answer["board_after"].clone(),
            score + answer["points"].as_u64().unwrap(),
        );
        assert_eq!(
            board
                .pointer_mut(&format!("/{}/{}", turn["cell"][0], turn["cell"][1]))
                .map(|cell| std::mem::replace(cell, json!(4))),
            Some(json!(0))
        );
    }
    let first = &plain["games"][0];
    assert_eq!(
        (&first["final_board"], &first["score"], &first["game_over"]),
        (&board, &json!(score), &json!(true))
    );
    assert_eq!(
        (
            recorded["mean_score"].as_f64(),
            plain["tile_rates"]["4"].as_f64()
        ),
        (Some(score as f64), Some(1.0))
    );
}

#[tokio::test]
async fn the_shipped_network_plays_well() {
    let result = post(
        "/2048/play?wait=300&format=json",
        &json!({"games": 30, "depth": 1, "seed": 1}),
    )
    .await
    .json();
    assert!(
        result["mean_score"].as_f64() > Some(100_000.0),
        "{}",
        result["mean_score"]
    );
}

#[tokio::test]
async fn bad_requests_name_their_field() {
    let row = || json!([2, 0, 0]);
    let cases = [
        (
            json!({"board": [[2, 3, 0], row(), row()]}),
            "board",
            "3 at [0, 1] is not a tile",
        ),
        (
            json!({"board": [[1, 0, 0], row(), row()]}),
            "board",
            "1 at [0, 0]",
        ),
        (
            json!({"board": [[1 << 21, 0, 0], row(), row()]}),
            "board",
            "to 1048576",
        ),
        (json!({"board": [row(), [2, 0], row()]}), "board", "row 1"),
        (json!({"board": [row(), row()]}), "board", "2 rows"),
        (json!({"board": vec![[0; 3]; 3]}), "board", "no tile"),
        (json!({"algorithm": "ntuple"}), "algorithm", "only on 4×4"),
        (
            json!({"weights": {"empty": 1}}),
            "weights",
            "only for minimax",
        ),
        (
            json!({"algorithm": "minimax", "weights": {"empty": 1e300}}),
            "weights.empty",
            "to 1000",
        ),
    ];
    for (fields, field, cause) in cases {
        post(
            "/2048/solve",
            &with(json!({"board": [row(), row(), row()]}), fields),
        )
        .await
        .assert_problem(422, "invalid_value", Some(field), cause);
    }
}
