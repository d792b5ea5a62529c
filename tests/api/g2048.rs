//! The 2048 routes.

use serde_json::{Value, json};

use crate::client::{Client, post, with};

async fn solve(request: &Value) -> Value {
    post("/2048/solve", request).await.answer()
}

async fn check(request: &Value, way: &str) -> Value {
    let request = with(request.clone(), json!({"move": way}));
    post("/2048/check", &request).await.answer()
}

async fn play(request: &Value) -> Value {
    post("/2048/play?wait=300&format=json", request)
        .await
        .json()
}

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
            let answer = solve(&json!({"board": board, "algorithm": algorithm})).await;
            let moves = Vec::from_iter(answer["values"].as_object().unwrap().keys());
            assert_eq!(moves, ["left", "right"]);
            assert_eq!(answer["points"], 2 * tile);
            let top_row = answer["board_after"][0].as_array().unwrap();
            assert!(top_row.contains(&json!(2 * tile)));
        }
    }
}

#[tokio::test]
async fn every_form_of_a_board_gets_the_same_answer() {
    let expected = solve(&json!({"board": [[2, 0, 4], [0, 8, 0], [16, 0, 0]]})).await;
    for board in [
        json!([2, 0, 4, 0, 8, null, 16, 0, 0]),
        json!(["2 . 4", "0, 8, 0", "16 0 0"]),
        json!("2,,4/0,8,0/16,0,0"),
        json!("\u{feff}2\t.\t4\r\n.\t8\t.\r\n16\t.\t.\r\n"),
    ] {
        let request = json!({"board": board});
        assert_eq!(solve(&request).await, expected, "{board}");
        assert_eq!(check(&request, "up").await["values"], expected["values"]);
        let played = play(&with(request, json!({"record": true, "max_moves": 1}))).await;
        assert_eq!(played["games"][0]["start"][2], json!([16, 0, 0]));
    }
}

#[tokio::test]
async fn games_are_played_to_their_end_on_rectangles() {
    for [rows, columns] in [[2, 2], [2, 5], [4, 3]] {
        let result = play(&json!({"size": [rows, columns], "depth": 1})).await;
        let game = &result["games"][0];
        let board = game["final_board"].as_array().unwrap();
        assert_eq!(board.len(), rows);
        assert_eq!(board[0].as_array().unwrap().len(), columns);
        assert_eq!(game["game_over"], true);
    }
}

#[tokio::test]
async fn a_game_stops_with_the_move_that_makes_its_target() {
    let request = json!({"depth": 1, "seed": 1, "target_tile": 128});
    let game = play(&request).await["games"][0].take();
    assert_eq!(game["max_tile"], 128);
    assert_eq!(game["game_over"], false);
    let one_less = json!({"max_moves": game["move_count"].as_u64().unwrap() - 1});
    let earlier = play(&with(request, one_less)).await;
    assert_eq!(earlier["games"][0]["max_tile"], 64);
}

#[tokio::test]
async fn one_long_game_shows_its_moves() {
    let client = Client::new(&[]);
    let request = json!({"size": 8, "depth": 2, "max_moves": 10_000_000});
    let reply = client.post("/2048/play", request.to_string()).await;
    let path = format!("{}?wait=0.1", reply.header("location"));
    let mut counts = Vec::new();
    while counts.len() < 2 {
        let job = client.get(&path).await.json();
        assert_eq!(job["finished_at"], Value::Null, "{job}");
        assert_eq!(job["progress"]["done"], 0);
        counts.extend(job["progress"]["moves"].as_u64());
        counts.dedup();
    }
    assert!(counts.is_sorted(), "{counts:?}");
}

#[tokio::test]
async fn bad_games_name_their_field() {
    for (request, field, cause) in [
        (json!({"size": 1}), "size", "from 2 to 8"),
        (json!({"size": [3, 9]}), "size[1]", "from 2 to 8"),
        (json!({"size": [3]}), "size", "[rows, columns]"),
        (json!({"size": "3x4"}), "size", "[rows, columns]"),
        (
            json!({"size": [3, 2], "board": "2 0 0/0 0 0"}),
            "size",
            "not that of board",
        ),
        (json!({"target_tile": 1000}), "target_tile", "a power of 2"),
        (json!({"effort": 101}), "effort", "from 1 to 100"),
        (json!({"effort": 5, "depth": 3}), "effort", "only one"),
        (json!({"effort": 5, "size": 5}), "effort", "only for ntuple"),
    ] {
        let reply = post("/2048/play", &request).await;
        reply.assert_problem(422, "invalid_value", Some(field), cause);
    }
}

#[tokio::test]
async fn more_effort_searches_more_on_a_crowded_board() {
    let board = "2 4 0 2/16 32 8 4/512 128 64 2/1024 2048 4096 8192";
    let with_stats = async |request: Value| post("/2048/solve", &request).await.json();
    let nodes = |answer: &Value| answer["stats"]["nodes"].as_u64().unwrap();
    let usual = with_stats(json!({"board": board})).await;
    let least = with_stats(json!({"board": board, "effort": 1})).await;
    let most = with_stats(json!({"board": board, "effort": 100})).await;
    assert_eq!(least["values"], usual["values"]);
    assert_eq!(nodes(&least), nodes(&usual));
    assert!(nodes(&most) > nodes(&usual));
}

#[tokio::test]
async fn a_dead_board_has_no_move() {
    let board = json!([[2, 4, 2], [4, 2, 4], [2, 4, 2]]);
    let answer = solve(&json!({"board": board})).await;
    assert_eq!(answer["move"], Value::Null);
    assert_eq!(answer["game_over"], true);
    assert_eq!(answer["values"], json!({}));
    assert_eq!(answer["board_after"], board);
    assert_eq!(answer["algorithm"], "ntuple");
}

#[tokio::test]
async fn a_check_gives_the_value_that_is_given_up() {
    let request = json!({"board": [[64, 32, 8, null], [4, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]});
    let answer = solve(&request).await;
    let best = answer["move"].as_str().unwrap();
    assert_eq!(check(&request, best).await["loss"], json!(0.0));

    let up = check(&request, "up").await;
    assert_eq!(up["legal"], false);
    assert_eq!(up["loss"], Value::Null);
    assert_eq!(up["best_move"], best);

    let value = |way: &str| answer["values"][way].as_f64().unwrap();
    let loss = check(&request, " Down").await["loss"].as_f64().unwrap();
    assert!((loss - (value(best) - value("down"))).abs() < 1e-5);
}

#[tokio::test]
async fn a_mirrored_move_loses_nothing() {
    let request = json!({"board": [[0, 0, 0], [0, 2, 0], [0, 0, 0]]});
    for way in ["up", "down", "left", "right"] {
        assert_eq!(check(&request, way).await["loss"], 0.0, "{way}");
    }
}

#[tokio::test]
async fn the_callers_weights_decide_for_minimax() {
    let zeros = json!({"empty": 0, "monotonicity": 0, "identicity": 0, "corner": 0, "penalty": 0});
    // Left makes the top row 8 8 2 0.
    for (term, left) in [
        ("empty", 9.0),
        ("monotonicity", 0.0),
        ("identicity", 1.0),
        ("corner", 3.0),
        ("penalty", -2.0),
    ] {
        let request = json!({
            "board": [[4, 4, 8, 2], [0, 0, 0, 0], [0, 0, 0, 0]],
            "algorithm": "minimax",
            "depth": 1,
            "weights": with(zeros.clone(), json!({term: 1})),
        });
        assert_eq!(solve(&request).await["values"]["left"], left, "{term}");
    }
}

#[tokio::test]
async fn a_search_that_is_cut_short_answers_with_a_shallower_one() {
    let mut board = vec![vec![0; 8]; 8];
    board[3][3] = 2;
    let request = json!({"board": board, "algorithm": "minimax", "depth": 12, "time_limit_ms": 30});
    let answer = post("/2048/solve", &request).await.json();
    assert_eq!(answer["stats"]["timed_out"], true);

    let unhurried = json!({"depth": answer["depth"], "time_limit_ms": 60_000});
    let shallow = solve(&with(request, unhurried)).await;
    assert_eq!(answer["values"], shallow["values"]);
}

#[tokio::test]
async fn recorded_games_replay_and_are_the_unrecorded_ones() {
    let request = json!({"size": 3, "depth": 1, "seed": 3, "four_chance": 1});
    let recorded = play(&with(request.clone(), json!({"record": true}))).await;
    let game = &recorded["games"][0];
    let mut board = game["start"].clone();
    let mut score = 0;
    for turn in game["turns"].as_array().unwrap() {
        let answer = solve(&json!({"board": board, "depth": 1, "four_chance": 1})).await;
        assert_eq!(answer["move"], turn["move"]);
        assert_eq!(turn["tile"], 4);
        board = answer["board_after"].clone();
        score += answer["points"].as_u64().unwrap();
        let pointer = format!("/{}/{}", turn["cell"][0], turn["cell"][1]);
        let cell = board.pointer_mut(&pointer).unwrap();
        assert_eq!(*cell, 0);
        *cell = json!(4);
    }
    assert_eq!(recorded["mean_score"], score as f64);

    let plain = play(&with(request, json!({"games": 3}))).await;
    let first = &plain["games"][0];
    assert_eq!(first["final_board"], board);
    assert_eq!(first["score"], score);
    assert_eq!(first["game_over"], true);
    assert_eq!(plain["tile_rates"]["4"], 1.0);
}

#[tokio::test]
async fn the_shipped_networks_play_well() {
    for (size, least) in [([4, 4], 180_000.0), ([4, 3], 28_000.0), ([3, 3], 4500.0)] {
        let result = play(&json!({"size": size, "games": 30, "depth": 1, "seed": 1})).await;
        let mean_score = result["mean_score"].as_f64().unwrap();
        assert!(mean_score > least, "{size:?}: {mean_score}");
    }
}

#[tokio::test]
async fn a_small_board_is_valued_by_its_true_expected_score() {
    // Either merge scores 4. The new 4 merges with it for 8, and the next one ends the game.
    let answer = solve(&json!({"board": [[2, 2], [32, 64]], "four_chance": 1})).await;
    assert_eq!(answer["algorithm"], "exact");
    assert_eq!(answer["values"], json!({"left": 12.0, "right": 12.0}));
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
        (json!({"board": [row()]}), "board", "1 row"),
        (json!({"board": vec![2; 12]}), "board", "give it as rows"),
        (
            json!({"board": [row(), [2, "4", 0]]}),
            "board[1][1]",
            "without quotes",
        ),
        (
            json!({"board": [2, 0.5, 0, 0]}),
            "board[1]",
            "a whole number",
        ),
        (json!({"board": true}), "board", "a list of rows"),
        (json!({"board": vec![[0; 3]; 3]}), "board", "no tile"),
        (
            json!({"algorithm": "ntuple", "board": [[2, 0], [0, 0]]}),
            "algorithm",
            "not on 2×2; use exact",
        ),
        (json!({"algorithm": "exact"}), "algorithm", "up to 8 cells"),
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
        let request = with(json!({"board": [row(), row(), row()]}), fields);
        let reply = post("/2048/solve", &request).await;
        reply.assert_problem(422, "invalid_value", Some(field), cause);
    }
}
