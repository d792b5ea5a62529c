//! A designer's way from a deck to a campaign, and a player's way through it by hints.

use serde_json::{Value, json};

use crate::client::{Client, post, with};

const CAMPAIGN: &str = include_str!("../../examples/campaign.py");

async fn made(client: &Client, format: &str) -> String {
    let path = format!("/cards/generate?wait=300&format={format}");
    let reply = client.post(&path, CAMPAIGN).await;
    assert_eq!(reply.status, 200, "{}", reply.text);
    reply.text
}

async fn levels(client: &Client) -> Vec<Value> {
    let result: Value = made(client, "json").await.parse().unwrap();
    result["levels"].as_array().unwrap().clone()
}

#[tokio::test]
async fn the_example_campaign_gets_harder_and_its_file_can_be_sent_back() {
    let client = Client::new(&[]);
    let levels = levels(&client).await;
    let rates = Vec::from_iter(
        levels
            .iter()
            .map(|level| level["win_rate"].as_f64().unwrap()),
    );
    assert_eq!(rates.len(), 30);
    assert!(
        rates.is_sorted_by(|earlier, later| earlier >= later),
        "{rates:?}"
    );
    assert!(rates[0] > 0.7 && rates[29] < 0.02, "{rates:?}");

    let file = made(&client, "text").await;
    for (level, number) in levels.iter().zip(1..) {
        let path = format!("/cards/solve?level={number}&rate=true&time_limit_ms=60000");
        let answer = client.post(&path, file.clone()).await.answer();
        for field in ["solution", "win_rate", "win_rate_error", "effort"] {
            assert_eq!(answer[field], level[field], "{field} of level {number}");
        }
    }
    let whole = client.post("/cards/solve", file).await;
    whole.assert_problem(422, "invalid_value", Some("level"), "holds 30 levels");
}

#[tokio::test]
async fn hints_lead_from_any_start_to_a_solution() {
    let mut level = levels(&Client::new(&[])).await.pop().unwrap();
    let mut table = level["level_layout"].clone();
    let mut hand = level["free_cards"].as_array().unwrap().clone();
    let rows = table.as_array_mut().unwrap().iter_mut();
    for slot in rows.flat_map(|row| row.as_array_mut().unwrap()) {
        if slot.is_null() {
            *slot = hand.pop().unwrap();
        }
    }
    let put = |table: &mut Value, cell: &Value, card: Value| {
        let [row, column] = [0, 1].map(|part| cell[part].as_u64().unwrap() as usize);
        table[row][column] = card;
    };

    level["solution"] = table.clone();
    let stuck = post("/cards/check", &level).await.json();
    assert_eq!(stuck["still_solvable"], false);
    let wrong = stuck["take_back"].as_array().unwrap();
    wrong
        .iter()
        .for_each(|cell| put(&mut table, cell, Value::Null));
    for _ in wrong {
        level["solution"] = table.clone();
        let hint = post("/cards/check", &level).await.json();
        assert_eq!(hint["still_solvable"], true);
        put(
            &mut table,
            &hint["next_move"]["cell"],
            hint["next_move"]["card"].clone(),
        );
    }
    level["solution"] = table;
    let end = post("/cards/check", &level).await.json();
    assert_eq!(
        end,
        json!({"solved": true, "conflicts": [], "still_solvable": true})
    );
}

#[tokio::test]
async fn a_check_needs_no_solution_and_tells_a_hopeless_level() {
    let level = json!({
        "rule": "color,number", "free_cards": ["B3", "R3"], "level_layout": ["R1", null, null, "B7"]
    });
    let hint = post("/cards/check", &level).await.json();
    let first = json!({"card": {"color": "red", "number": 3}, "cell": [0, 1]});
    assert_eq!(hint["next_move"], first);

    let hopeless = with(level, json!({"free_cards": ["B3", "G9"]}));
    let judgement = post("/cards/check", &hopeless).await.json();
    assert_eq!(judgement["still_solvable"], false);
    assert!(judgement.get("take_back").is_none());
    assert!(
        judgement["reason"]
            .as_str()
            .unwrap()
            .contains("no solution at all")
    );
    assert_eq!(
        post("/cards/solve?rate", &hopeless).await.json()["win_rate"],
        0.0
    );
}

#[tokio::test]
async fn a_file_that_lost_its_line_breaks_is_told_so() {
    let client = Client::new(&[]);
    for route in ["/cards/generate", "/cards/solve"] {
        let reply = client.post(route, CAMPAIGN.replace('\n', "")).await;
        reply.assert_problem(400, "unreadable_body", None, "--data-binary");
    }
}
