//! The routes that solve many requests at once.

use std::time::{Duration, Instant};

use axum::http::Request;
use http_body_util::BodyExt;
use puzzled_core::operations;
use serde_json::{Value, json};

use crate::client::{Client, endless_solve, json_lines, without_stats};

const HINT: &str = r#"{"board": [[2, 2, 0], [0, 4, 0], [0, 0, 0]], "depth": 1}"#;

#[tokio::test]
async fn each_line_is_what_the_single_route_answers() {
    let client = Client::new(&[]);
    for (game, operation) in operations::all().filter(|(_, op)| op.has_batch_route()) {
        let examples = operation.examples.iter();
        let mut requests: Vec<Value> = examples.map(|(_, json)| json.parse().unwrap()).collect();
        // An answer that is cut short depends on how busy the machine is.
        for request in &mut requests {
            request["time_limit_ms"] = json!(60_000);
        }
        requests.insert(1, json!({"bord": 1}));

        let path = format!("/{}/solve", game.name);
        let mut expected = Vec::new();
        for request in &requests {
            let reply = client.post(&path, request.to_string()).await;
            expected.push(without_stats(reply.json()));
        }
        let lines: Vec<String> = requests.iter().map(Value::to_string).collect();
        let saved_on_windows = format!("\u{feff}{}\r\n", lines.join("\r\n\r\n"));
        let array = format!("{:#}", json!(requests));
        for body in [lines.join("\n"), saved_on_windows, array] {
            let reply = client.post(&format!("{path}/batch"), body).await;
            assert_eq!(reply.header("content-type"), "application/x-ndjson");
            assert_eq!(json_lines(&reply.text), expected, "{path}");
        }
    }
}

#[tokio::test]
async fn a_batch_past_a_limit_is_refused_whole() {
    let client = Client::new(&[]);
    let post = |body: String| client.post("/2048/solve/batch", body);
    let reply = post("{}\n".repeat(10_000)).await;
    assert_eq!(json_lines(&reply.text).len(), 10_000);
    let reply = post("{}\n".repeat(10_001)).await;
    reply.assert_problem(413, "body_too_large", None, "10000 requests");
    let reply = post(" ".repeat((16 << 20) + 1)).await;
    reply.assert_problem(413, "body_too_large", None, "16777216");
}

#[tokio::test]
async fn a_body_that_is_no_batch_is_told_why() {
    let client = Client::new(&[]);
    let pretty = format!("{:#}", HINT.parse::<Value>().unwrap());
    for (body, cause) in [
        (HINT.repeat(2), "--data-binary"),
        (format!("# hints{HINT}"), "--data-binary"),
        (pretty, "spans several lines"),
        (format!("[{HINT}"), "closing ]"),
    ] {
        let reply = client.post("/2048/solve/batch", body).await;
        reply.assert_problem(400, "unreadable_body", None, cause);
    }
    let reply = client.post("/2048/solve/batch?format=svg", HINT).await;
    reply.assert_problem(422, "invalid_value", Some("format"), "one line of JSON");
}

#[tokio::test]
async fn answers_stream_and_a_hang_up_stops_the_rest() {
    let client = Client::new(&["--threads=1"]);
    let endless = format!("{}\n", endless_solve(60_000));
    let body = format!("{{}}\n{}", endless.repeat(1000));
    let mut answer = client.open(Request::post("/pad/solve/batch"), body).await;
    let first = answer.frame().await.unwrap().unwrap().into_data().unwrap();
    assert!(String::from_utf8_lossy(&first).contains("missing_field"));

    let is_running = async || {
        let metrics = client.get("/metrics").await.text;
        metrics.contains(r#"{lane="batch",state="running"} 1"#)
    };
    assert!(is_running().await);
    drop(answer);
    // Left alone, the batch would run for hours.
    while is_running().await {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

#[tokio::test]
async fn a_rate_limit_paces_a_batch_and_refuses_none_of_it() {
    let client = Client::new(&["--rate-limit=600", "--rate-burst=2"]);
    let started = Instant::now();
    let body = [HINT; 6].join("\n");
    let answers = json_lines(&client.post("/2048/solve/batch", body).await.text);
    // Four requests are beyond the burst, and each waits for a tenth of a second.
    assert!(started.elapsed() >= Duration::from_millis(390));
    assert_eq!(answers.len(), 6);
    assert!(answers.iter().all(|answer| answer["move"].is_string()));
}
