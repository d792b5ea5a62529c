//! The job routes, on one service.

use axum::http::Request;
use serde_json::{Value, json};

use crate::client::{Client, post, with};

pub fn small(seed: u64) -> Value {
    json!({"rule": "color,number", "level_size": [6], "difficulty": "expert", "seed": seed})
}

/// It runs for minutes.
pub fn huge() -> Value {
    with(small(1), json!({"level_size": [7, 7], "count": 10_000}))
}

/// Gives the new job's path.
async fn submit(client: &Client, request: &Value) -> String {
    let reply = client.post("/cards/generate", request.to_string()).await;
    assert_eq!(reply.status, 202, "{}", reply.text);
    path_of(&reply.json())
}

fn path_of(job: &Value) -> String {
    format!("/jobs/{}", job["id"].as_str().unwrap())
}

async fn assert_runs_a_small_job(client: &Client) {
    let request = small(1).to_string();
    let reply = client.post("/cards/generate?wait=300", request).await;
    assert_eq!(reply.status, 200);
    assert_eq!(reply.json()["status"], "succeeded");
}

#[tokio::test]
async fn a_job_is_followed_from_submission_to_deletion() {
    let client = Client::new(&["--base-path", "/puzzles"]);
    let request = with(small(1), json!({"count": 50}));
    let accepted = client.post("/cards/generate", request.to_string()).await;
    let location = accepted.header("location");
    let path = location.strip_prefix("/puzzles").unwrap();
    let job = accepted.json();
    assert_eq!(accepted.status, 202);
    assert_eq!(job["status"], "queued");
    assert_eq!(job["progress"], json!({"done": 0, "total": 50}));
    for field in ["result", "error", "started_at", "finished_at"] {
        assert_eq!(job.get(field), Some(&Value::Null), "{field}");
    }

    let events = client.get(&format!("{path}/events")).await.text;
    let last_head = "id: finished\nevent: finished\ndata: ";
    let (earlier_events, last_data) = events.split_once(last_head).unwrap();
    for event in earlier_events.split_terminator("\n\n") {
        assert!(event.starts_with("event: progress\ndata: {"), "{event}");
    }
    let job = client.get(path).await.json();
    assert_eq!(job, last_data.parse::<Value>().unwrap());
    assert_eq!(job["status"], "succeeded");
    let result = client.get(&format!("{path}/result")).await.json();
    assert_eq!(result, job["result"]);
    assert_eq!(client.post(&format!("{path}/cancel"), ()).await.json(), job);

    let level = &result["levels"][0];
    let solved = post("/cards/solve", level).await.json();
    assert_eq!(solved["solution"], level["solution"]);
    let second_page = format!("{path}/result?format=svg&page=2");
    let sheet = client.get(&second_page).await.text;
    assert!(sheet.contains("page 2 of 2"));
    assert!(sheet.contains("50: win rate"));
    assert!(!sheet.contains("48: win rate"));

    assert_eq!(client.send(Request::delete(path), ()).await.status, 204);
    for gone in [path, "/jobs/%00", "/jobs/%ff/result"] {
        let reply = client.get(gone).await;
        reply.assert_problem(404, "not_found", None, "no job");
    }
}

#[tokio::test]
async fn every_generator_gives_the_same_result_on_any_number_of_threads() {
    for (game, request) in [
        ("cards", small(0)),
        ("lazor", json!({})),
        ("sigmar", json!({"difficulty": "medium"})),
    ] {
        let generate = async |client: &Client, request: &Value, format: &str| {
            let path = format!("/{game}/generate?wait=300&format={format}");
            client.post(&path, request.to_string()).await
        };
        let one_thread = Client::new(&["--threads", "1"]);
        let unseeded = with(request, json!({"count": 20, "seed": null}));
        let first = generate(&one_thread, &unseeded, "json").await.json();

        let five_threads = Client::new(&["--threads", "5"]);
        let seeded = with(unseeded, json!({"seed": first["seed"]}));
        assert_eq!(generate(&five_threads, &seeded, "json").await.json(), first);
        let level_file = generate(&five_threads, &seeded, "text").await.text;
        assert!(level_file.contains("# Level 20: "));
        let sheet = generate(&five_threads, &seeded, "svg").await.text;
        assert!(sheet.contains("20: "));
    }
}

#[tokio::test]
async fn a_failed_job_names_its_wish_and_keeps_its_levels() {
    let client = Client::new(&["--job-result-mb", "1"]);
    // Gives what the job had made.
    let assert_fails = async |request: Value, code: &str, field: Option<&str>, cause: &str| {
        let path = submit(&client, &request).await;
        let job = client.get(&format!("{path}?wait=300")).await.json();
        assert_eq!(job["status"], "failed");
        assert_eq!(job["error"]["code"], code);
        let refusal = client.get(&format!("{path}/result?format=text")).await;
        refusal.assert_problem(422, code, field, cause);
        let partial = client.get(&format!("{path}/result?partial=true")).await;
        assert_eq!(partial.json(), job["result"]);
        partial.json()
    };

    let chain = json!({
        "rule": "color,number",
        "cards": ["R1", "R3", "B3", "B7"],
        "difficulty": "expert",
        "max_locked": 1,
        "count": 9,
    });
    let made = assert_fails(chain, "infeasible", Some("count"), "only 4 distinct levels").await;
    assert!(made["levels"][0].is_object());

    let hurried = with(huge(), json!({"time_limit_ms": 1}));
    assert_fails(hurried, "not_found", Some("time_limit_ms"), "time ran out").await;

    let bulky = with(small(1), json!({"count": 10_000}));
    let made = assert_fails(bulky, "result_too_large", None, "1 MB").await;
    assert!(made["levels"][0].is_object());
}

#[tokio::test]
async fn a_small_job_passes_a_huge_one_and_a_full_queue_can_be_emptied() {
    let client = Client::new(&["--max-queued-jobs", "2"]);
    let first = submit(&client, &huge()).await;
    assert_runs_a_small_job(&client).await;
    assert_eq!(client.get(&format!("{first}/result")).await.status, 202);

    let second = submit(&client, &huge()).await;
    let refusal = client.post("/cards/generate", small(1).to_string()).await;
    refusal.assert_problem(503, "queue_full", None, "2 unfinished jobs");
    assert_eq!(refusal.header("retry-after"), "5");
    let metrics = client.get("/metrics").await.text;
    let mut gauges = metrics
        .lines()
        .filter(|line| line.starts_with("puzzled_jobs{kind=\"cards"));
    assert!(gauges.any(|line| !line.ends_with(" 0")));

    let events_path = format!("{first}/events");
    let cancel_path = format!("{first}/cancel");
    let (events, canceled) = tokio::join!(client.get(&events_path), client.post(&cancel_path, ()));
    assert_eq!(canceled.json()["status"], "canceled");
    assert!(events.text.contains("event: finished"));
    let level_file_path = format!("{first}/result?format=text");
    let level_file = client.get(&level_file_path).await.text;
    assert!(level_file.contains("of 10000: the job's status is canceled"));
    assert_eq!(client.send(Request::delete(second), ()).await.status, 204);
    assert_runs_a_small_job(&client).await;
}

#[tokio::test]
async fn jobs_and_idempotency_keys_belong_to_their_api_key() {
    let client = Client::new(&["--api-key", "mine,theirs"]);
    let send = async |key: &str, method: &str, path: &str, body: String| {
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header("idempotency-key", "once")
            .header("authorization", format!("Bearer {key}"));
        client.send(request, body).await
    };
    let submit = async |key, body| send(key, "POST", "/cards/generate", body).await;

    let job = submit("mine", small(1).to_string()).await.json();
    let indented = format!("{:#}", small(1));
    assert_eq!(submit("mine", indented).await.json()["id"], job["id"]);
    let refusal = submit("mine", small(2).to_string()).await;
    let field = Some("Idempotency-Key");
    refusal.assert_problem(422, "idempotency_key_reused", field, "new key");

    let their_list = send("theirs", "GET", "/jobs", String::new()).await.json();
    assert_eq!(their_list["jobs"], json!([]));
    for (method, tail) in [
        ("GET", ""),
        ("GET", "/result"),
        ("GET", "/events"),
        ("POST", "/cancel"),
        ("DELETE", ""),
    ] {
        let path = path_of(&job) + tail;
        let reply = send("theirs", method, &path, String::new()).await;
        assert_eq!(reply.status, 404, "{method} {path}");
    }
    assert_eq!(submit("theirs", small(2).to_string()).await.status, 202);
    assert_eq!(client.get("/jobs").await.status, 401);
}

#[tokio::test]
async fn the_list_is_paged_newest_first() {
    let client = Client::new(&[]);
    let older = submit(&client, &small(1)).await;
    let newer = submit(&client, &small(2)).await;
    let first_page = client.get("/jobs?limit=1&kind=Cards.Generate").await.json();
    assert_eq!(path_of(&first_page["jobs"][0]), newer);

    let cursor = first_page["next"].as_str().unwrap();
    let next = format!("/jobs?limit=1&after={cursor}");
    let last_page = client.get(&next).await.json();
    assert_eq!(path_of(&last_page["jobs"][0]), older);
    assert!(last_page["next"].is_null());
    assert!(last_page["jobs"][0].get("result").is_none());

    for (query, field) in [
        ("after=7x", "after"),
        ("kind=cards", "kind"),
        ("status=done", "status"),
        ("limit=0", "limit"),
    ] {
        let reply = client.get(&format!("/jobs?{query}")).await;
        reply.assert_problem(422, "invalid_value", Some(field), field);
    }
    let reply = client.get(&format!("{older}?wait=301")).await;
    reply.assert_problem(422, "invalid_value", Some("wait"), "from 0 to 300");
}
