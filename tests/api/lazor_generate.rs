//! The wishes that Lazor's generator takes.

use serde_json::{Value, json};

use crate::client::{Client, Reply, post};

async fn generate(wishes: Value) -> Reply {
    post("/lazor/generate?wait=300", &wishes).await
}

#[tokio::test]
async fn a_level_is_as_wished_and_solves_as_it_says() {
    let job = generate(json!({
        "grid": ["oooo", "oBoo", "oooo", "ooox"],
        "lasers": 2,
        "targets": 3,
        "difficulty": "expert",
        "seed": 1,
    }))
    .await
    .json();
    let level = &job["result"]["levels"][0];
    let bff = level["bff"].as_str().unwrap();
    assert!(
        bff.contains("o o o o\no B o o\no o o o\no o o x\n"),
        "{bff}"
    );
    assert_eq!(bff.matches("\nL ").count(), 2, "{bff}");
    assert_eq!(bff.matches("\nP ").count(), 3, "{bff}");

    let request = json!({"bff": bff, "count_limit": 2});
    let answer = post("/lazor/solve", &request).await.answer();
    assert_eq!(answer["solution_count"], 1);
    assert_eq!(answer["grid"], level["solution"]);
}

#[tokio::test]
async fn a_bad_wish_is_refused_at_its_field() {
    let cases = [
        (json!({"max_barred": 15}), "max_barred", "from 0 to 1"),
        (json!({"lasers": [{"x": 1}]}), "lasers", "a whole number"),
        (json!({"grid": ["ooo", "oo"]}), "grid[1]", "has 2 cells"),
        (
            json!({"grid": ["ooo", "ooo"], "level_size": [3, 3]}),
            "level_size",
            "leave out level_size",
        ),
    ];
    for (wishes, field, cause) in cases {
        let reply = generate(wishes).await;
        reply.assert_problem(422, "invalid_value", Some(field), cause);
    }
}

#[tokio::test]
async fn wishes_that_conflict_fail_the_job() {
    let wishes = json!({"lasers": 3, "targets": 2}).to_string();
    let path = "/lazor/generate?wait=300&format=text";
    let reply = Client::new(&[]).post(path, wishes).await;
    reply.assert_problem(422, "infeasible", Some("lasers"), "a target of its own");
}
