//! The job routes, on one service.

use axum::http::Request;
use serde_json::{Value, json};

use crate::client::{Client, Reply, post, with};

pub fn small(seed: u64) -> Value {
    json!({"rule": "color,number", "level_size": [6], "difficulty": "expert", "seed": seed})
}

/// It runs for minutes.
pub fn huge() -> Value {
    json!({"rule": "color,number", "level_size": [7, 7], "difficulty": "expert", "count": 10_000, "seed": 1})
}

async fn submit(client: &Client, request: &Value) -> String {
    let reply = client.post("/cards/generate", request.to_string()).await;
    assert_eq!(reply.status, 202, "{}", reply.text);
    format!("/jobs/{}", reply.json()["id"].as_str().unwrap())
}

#[tokio::test]
async fn a_job_is_followed_from_submission_to_deletion() {
    let client = Client::new(&["--base-path", "/puzzles"]);
    let accepted = client
        .post(
            "/cards/generate",
            with(small(1), json!({"count": 50})).to_string(),
        )
        .await;
    let (job, path) = (
        accepted.json(),
        accepted
            .header("location")
            .strip_prefix("/puzzles")
            .unwrap(),
    );
    assert_eq!(
        (accepted.status, &job["status"], &job["progress"]),
        (202, &json!("queued"), &json!({"done": 0, "total": 50}))
    );
    assert!(
        ["result", "error", "started_at", "finished_at"]
            .iter()
            .all(|field| job.get(field) == Some(&Value::Null))
    );

    let events = client.get(&format!("{path}/events")).await.text;
    let (before, finished) = events.split_once("event: finished\ndata: ").unwrap();
    assert!(
        before
            .split_terminator("\n\n")
            .all(|event| event.starts_with("event: progress\ndata: {")),
        "{before}"
    );
    let job = client.get(path).await.json();
    assert_eq!(
        (&job, &job["status"]),
        (&finished.parse().unwrap(), &json!("succeeded"))
    );
    assert_eq!(
        client.get(&format!("{path}/result")).await.json(),
        job["result"]
    );
    assert_eq!(client.post(&format!("{path}/cancel"), ()).await.json(), job);
    assert_eq!(
        post("/cards/solve", &job["result"]["levels"][0])
            .await
            .json()["solution"],
        job["result"]["levels"][0]["solution"]
    );
    let second_page = client
        .get(&format!("{path}/result?format=svg&page=2"))
        .await
        .text;
    assert!(
        second_page.contains("page 2 of 2")
            && second_page.contains("50: expert")
            && !second_page.contains("48: expert")
    );

    assert_eq!(client.send(Request::delete(path), ()).await.status, 204);
    for gone in [path, "/jobs/%00", "/jobs/%ff/result"] {
        client
            .get(gone)
            .await
            .assert_problem(404, "not_found", None, "no job");
    }
}

#[tokio::test]
async fn every_generator_gives_the_same_result_on_any_number_of_threads() {
    for (game, request) in [
        ("cards", small(0)),
        ("lazor", json!({})),
        ("sigmar", json!({"difficulty": "medium"})),
    ] {
        let path = format!("/{game}/generate?wait=300&format=");
        let unseeded = with(request, json!({"count": 20, "seed": null}));
        let first = Client::new(&["--threads", "1"])
            .post(&format!("{path}json"), unseeded.to_string())
            .await
            .json();
        let (client, seeded) = (
            Client::new(&["--threads", "5"]),
            with(unseeded, json!({"seed": first["seed"]})).to_string(),
        );
        assert_eq!(
            client
                .post(&format!("{path}json"), seeded.clone())
                .await
                .json(),
            first
        );
        assert!(
            client
                .post(&format!("{path}text"), seeded.clone())
                .await
                .text
                .contains("# Level 20: ")
        );
        assert!(
            client
                .post(&format!("{path}svg"), seeded)
                .await
                .text
                .contains("20: ")
        );
    }
}

#[tokio::test]
async fn a_failed_job_names_its_wish_and_keeps_its_levels() {
    let client = Client::new(&["--job-result-mb", "1"]);
    let chain = json!({"rule": "color,number", "cards": ["R1", "R3", "B3", "B7"], "difficulty": "expert", "max_locked": 1, "count": 9});
    let cases = [
        (
            chain,
            "infeasible",
            Some("count"),
            "only 4 distinct levels",
            true,
        ),
        (
            with(huge(), json!({"time_limit_ms": 1})),
            "not_found",
            Some("time_limit_ms"),
            "time ran out",
            false,
        ),
        (
            with(small(1), json!({"count": 10_000})),
            "result_too_large",
            None,
            "1 MB",
            true,
        ),
    ];
    for (request, code, field, cause, has_levels) in cases {
        let path = submit(&client, &request).await;
        let job = client.get(&format!("{path}?wait=300")).await.json();
        assert_eq!(
            (&job["status"], &job["error"]["code"]),
            (&json!("failed"), &json!(code))
        );
        assert!(!has_levels || job["result"]["levels"][0].is_object());
        client
            .get(&format!("{path}/result?format=text"))
            .await
            .assert_problem(422, code, field, cause);
        assert_eq!(
            client
                .get(&format!("{path}/result?partial=true"))
                .await
                .json(),
            job["result"]
        );
    }
}

#[tokio::test]
async fn a_small_job_passes_a_huge_one_and_a_full_queue_can_be_emptied() {
    let client = Client::new(&["--max-queued-jobs", "2"]);
    let first = submit(&client, &huge()).await;
    assert_eq!(
        client
            .post("/cards/generate?wait=300", small(1).to_string())
            .await
            .json()["status"],
        "succeeded"
    );
    assert_eq!(client.get(&format!("{first}/result")).await.status, 202);
    let second = submit(&client, &huge()).await;
    let refusal = client.post("/cards/generate", small(1).to_string()).await;
    refusal.assert_problem(503, "queue_full", None, "2 unfinished jobs");
    assert_eq!(refusal.header("retry-after"), "5");
    assert!(
        client
            .get("/metrics")
            .await
            .text
            .lines()
            .any(|line| line.starts_with("puzzled_jobs{kind=\"cards") && !line.ends_with(" 0"))
    );

    let (events_path, cancel_path) = (format!("{first}/events"), format!("{first}/cancel"));
    let (events, canceled) = tokio::join!(client.get(&events_path), client.post(&cancel_path, ()));
    assert!(canceled.json()["status"] == "canceled" && events.text.contains("event: finished"));
    assert!(
        client
            .get(&format!("{first}/result?format=text"))
            .await
            .text
            .contains("of 10000: the job's status is canceled")
    );
    assert_eq!(client.send(Request::delete(second), ()).await.status, 204);
    assert_eq!(
        client
            .post("/cards/generate?wait=300", small(1).to_string())
            .await
            .status,
        200
    );
}

#[tokio::test]
async fn jobs_and_idempotency_keys_belong_to_their_api_key() {
    let client = Client::new(&["--api-key", "mine,theirs"]);
    let send = async |key: &str, method: &str, path: &str, body: String| -> Reply {
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header("idempotency-key", "once");
        client
            .send(
                request.header("authorization", format!("Bearer {key}")),
                body,
            )
            .await
    };
    let submit = async |key, body| send(key, "POST", "/cards/generate", body).await;
    let id = submit("mine", small(1).to_string()).await.json()["id"].clone();
    assert_eq!(
        submit("mine", format!("{:#}", small(1))).await.json()["id"],
        id
    );
    submit("mine", small(2).to_string()).await.assert_problem(
        422,
        "idempotency_key_reused",
        Some("Idempotency-Key"),
        "new key",
    );
    assert_eq!(
        send("theirs", "GET", "/jobs", String::new()).await.json()["jobs"],
        json!([])
    );
    for (method, tail) in [
        ("GET", ""),
        ("GET", "/result"),
        ("GET", "/events"),
        ("POST", "/cancel"),
        ("DELETE", ""),
    ] {
        assert_eq!(
            send(
                "theirs",
                method,
                &format!("/jobs/{}{tail}", id.as_str().unwrap()),
                String::new()
            )
            .await
            .status,
            404
        );
    }
    assert_eq!(submit("theirs", small(2).to_string()).await.status, 202);
    assert_eq!(client.get("/jobs").await.status, 401);
}

#[tokio::test]
async fn the_list_is_paged_newest_first() {
    let client = Client::new(&[]);
    let paths = [
        submit(&client, &small(1)).await,
        submit(&client, &small(2)).await,
    ];
    let page = client.get("/jobs?limit=1&kind=Cards.Generate").await.json();
    let last = client
        .get(&format!(
            "/jobs?limit=1&after={}",
            page["next"].as_str().unwrap()
        ))
        .await
        .json();
    assert!(
        paths[1].ends_with(page["jobs"][0]["id"].as_str().unwrap())
            && paths[0].ends_with(last["jobs"][0]["id"].as_str().unwrap())
    );
    assert!(last["next"].is_null() && last["jobs"][0].get("result").is_none());
    for (query, field) in [
        ("after=7x", "after"),
        ("kind=cards", "kind"),
        ("status=done", "status"),
        ("limit=0", "limit"),
    ] {
        client.get(&format!("/jobs?{query}")).await.assert_problem(
            422,
            "invalid_value",
            Some(field),
            field,
        );
    }
    client
        .get(&format!("{}?wait=301", paths[0]))
        .await
        .assert_problem(422, "invalid_value", Some("wait"), "from 0 to 300");
}
