//! The review of a game of 2048.

use axum::http::Request;
use puzzled_core::games::g2048::{Board, Move, Turn, rules};
use serde_json::{Value, json};

use crate::client::{Client, post, with};

const REVIEW: &str = "/2048/review?wait=300&format=json";

/// A game that takes the moves in turn. On 8×8 that lasts as long as it is wanted to.
pub fn cyclic_game(length: usize) -> Value {
    let mut tiles = [0; 64];
    tiles[9] = 2;
    let mut board: Board = json!(tiles[..]).to_string().parse().unwrap();
    let start = board;
    let mut ways = [Move::Left, Move::Down, Move::Right, Move::Up]
        .into_iter()
        .cycle();
    let mut turns = Vec::new();
    while turns.len() < length {
        assert!(!rules::is_over(&board));
        let way = ways.next().unwrap();
        let Some(slid) = board.after(way) else {
            continue;
        };
        let cell = rules::empty_cells(&slid).next().unwrap();
        board = rules::spawn(&slid, cell, 2).unwrap();
        turns.push(Turn::new(way, cell, 2));
    }
    json!({"start": start, "turns": turns, "depth": 1})
}

#[tokio::test]
async fn the_solver_finds_no_mistake_in_its_own_game() {
    let request = json!({"record": true, "max_moves": 230, "seed": 1});
    let played = post("/2048/play?wait=300&format=json", &request).await;
    let game = &played.json()["games"][0];
    let job = post("/2048/review?wait=300", game).await.json();
    assert_eq!(job["progress"], json!({"done": 230, "total": 230}));
    let best = |turn: &Value| json!({"best_move": turn["move"], "loss": 0.0});
    let turns = Vec::from_iter(game["turns"].as_array().unwrap().iter().map(best));
    let review = json!({
        "seed": 0, "turns": turns, "accuracy": 1.0, "mistakes": [], "algorithm": "ntuple",
    });
    assert_eq!(job["result"], review);

    let whole_result = post(REVIEW, &played.json()).await;
    whole_result.assert_problem(422, "unknown_field", Some("games"), "one of its games");
}

#[tokio::test]
async fn every_format_shows_the_same_mistakes() {
    let client = Client::new(&[]);
    // More stretches than a contact sheet has items.
    let reply = client.post(REVIEW, cyclic_game(5000).to_string()).await;
    let worst = &reply.json()["mistakes"][0];
    let check = json!({"board": worst["board"], "move": worst["move"], "depth": 1});
    let judgement = post("/2048/check", &check).await.answer();
    assert_eq!(worst["loss"], judgement["loss"]);
    assert_eq!(worst["best_move"], judgement["best_move"]);

    let job = reply.header("location");
    let number = worst["index"].as_u64().unwrap() + 1;
    for (suffix, mistake) in [
        ("txt", format!("Mistake 1, in turn {number}:")),
        ("svg", format!("Turn {number}")),
    ] {
        let shown = client.get(&format!("{job}/result.{suffix}")).await.text;
        assert!(shown.contains("of 5000 turns"), "{shown}");
        assert!(shown.contains(&mistake), "{shown}");
    }
    let second_page = client.get(&format!("{job}/result.svg?page=2")).await;
    second_page.assert_problem(422, "invalid_value", Some("page"), "from 1 to 1");
}

#[tokio::test]
async fn the_longest_game_is_taken_pretty_printed_and_known_again() {
    let client = Client::new(&[]);
    let submit = async |body: String| {
        let request = Request::post("/2048/review").header("idempotency-key", "game");
        client.send(request, body).await
    };
    let mut game = cyclic_game(200_000);
    let first = submit(format!("{game:#}")).await;
    assert_eq!(first.status, 202, "{}", first.text);
    assert_eq!(first.json()["progress"]["total"], 200_000);
    let job = first.header("location");
    assert_eq!(submit(game.to_string()).await.header("location"), job);

    let result = client.get(&format!("{job}/result?wait=300")).await.json();
    assert_eq!(result["turns"].as_array().unwrap().len(), 200_000);

    game["turns"][199_999]["tile"] = json!(4);
    assert_eq!(submit(game.to_string()).await.status, 422);
}

#[tokio::test]
async fn only_a_review_may_have_a_long_body() {
    let client = Client::new(&[]);
    for (route, largest) in [("/2048/play", 256 << 10), ("/2048/review", 20 << 20)] {
        let reply = client.post(route, " ".repeat(largest + 1)).await;
        reply.assert_problem(413, "body_too_large", None, &format!("{largest} at most"));
    }
}

#[tokio::test]
async fn a_review_that_runs_out_of_time_says_that_it_is_partial() {
    let client = Client::new(&[]);
    let request = with(cyclic_game(500), json!({"depth": 12, "time_limit_ms": 1}));
    let reply = client.post(REVIEW, request.to_string()).await;
    assert_eq!(reply.json()["field"], "time_limit_ms");
    let partial = format!("{}/result?partial=true", reply.header("location"));
    assert_eq!(client.get(&partial).await.json()["turns"], json!([]));
    for format in ["text", "svg"] {
        let shown = client.get(&format!("{partial}&format={format}")).await.text;
        assert!(shown.contains("only 0 of 500"), "{shown}");
    }
}

#[tokio::test]
async fn bad_games_are_refused_at_once() {
    for (start, turns, field, cause) in [
        (
            "2 0 / 0 0",
            "R002 L012 U002",
            "turns[2].move",
            "up is illegal",
        ),
        ("2 0 / 0 3", "R002", "start", "3 at [1, 1]"),
        ("2 0 0", "R002", "start", "give it as rows"),
    ] {
        let reply = post(REVIEW, &json!({"start": start, "turns": turns})).await;
        reply.assert_problem(422, "invalid_value", Some(field), cause);
    }
}
