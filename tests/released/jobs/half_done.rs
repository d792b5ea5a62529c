//! Jobs that were killed or handed back half way finish, and keep the items that they had saved.
//!
//! Their other items are today's generators' own affair, so no test here says what they must be.

use std::collections::HashSet;

use puzzled::games::g2048::{Game, rules};
use serde_json::{Value, json};

use super::database::{Database, ReleasedJob, items};
use super::service::Service;

on_both_databases!(
    they_finish_and_keep_their_items,
    they_do_so_after_the_generators_have_changed,
    a_card_from_before_the_size_limit_is_kept,
);

/// Under another seed, the saved items and checkpoints are not what today's generators would have
/// made, just as if those had changed.
const CHANGE_GENERATORS: &str = "UPDATE jobs SET seed = seed + 1
    WHERE finished_at IS NULL AND idempotency_key <> 'census-half-done'";

async fn they_finish_and_keep_their_items(database: Database) {
    assert_all_finish(&database).await;
}

async fn they_do_so_after_the_generators_have_changed(database: Database) {
    database.execute(CHANGE_GENERATORS).await;
    assert_all_finish(&database).await;
}

async fn a_card_from_before_the_size_limit_is_kept(database: Database) {
    let card = json!({"color": "red", "art": "x".repeat(100_000)});
    let request = json!({"rule": "color", "cards": [card, "R1"], "seed": 1});
    let insert = format!(
        "INSERT INTO jobs (id, owner, kind, request, seed, total, created_at, waiting_since)
         SELECT 'ca4d', max(owner), 'cards.generate', '{request}', 1, 1, 0, 0 FROM jobs"
    );
    database.execute(insert.leak()).await;
    let finished = Service::start(&database).get("/jobs/ca4d?wait=300").await;
    assert_eq!(finished["status"], "succeeded", "{}", finished["error"]);
    let row = &items(&finished["result"])[0]["solution"][0];
    assert!(row.as_array().unwrap().contains(&card));
}

async fn assert_all_finish(database: &Database) {
    let service = Service::start(database);
    for job in database.half_done_jobs() {
        let finished = service.get(&format!("{}?wait=300", job.path())).await;
        let error = &finished["error"];
        assert_eq!(finished["status"], "succeeded", "{}: {error}", job.name);
        let made = items(&finished["result"]);
        assert_completes(job, made);
        if job.kind() == "2048.play" {
            made.iter().for_each(assert_replays);
        }
    }
}

fn assert_completes(job: &ReleasedJob, made: &[Value]) {
    let name = &job.name;
    let saved = items(&job.result);
    assert!((1..made.len()).contains(&saved.len()), "{name}");
    assert_eq!(made[..saved.len()], *saved, "{name}");
    let distinct: HashSet<String> = made.iter().map(Value::to_string).collect();
    assert_eq!(distinct.len(), made.len(), "{name}");
    assert_eq!(made.len(), job.entry["progress"]["total"], "{name}");
}

/// A game that one release began and another finished must still be one legal game.
fn assert_replays(game: &Value) {
    let game: Game = serde_json::from_value(game.clone()).unwrap();
    let mut board = game.start.unwrap();
    let mut score = 0;
    for turn in game.turns.unwrap() {
        let slide = rules::slide(&board, turn.r#move).unwrap();
        score += slide.points;
        board = rules::spawn(&slide.board, turn.cell, turn.tile).unwrap();
    }
    assert_eq!(board, game.final_board);
    assert_eq!(score, game.score);
}
