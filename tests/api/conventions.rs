//! What holds on every route.

use axum::body::Body;
use axum::http::Request;
use serde_json::json;

use crate::client::{BOARD, Client, post};

#[tokio::test]
async fn a_body_is_read_however_it_was_typed_or_saved() {
    let client = Client::new(&[]);
    let clean = json!({"board": BOARD, "max_steps": 9, "profiles": [{"kind": "colour"}]});
    let wanted = client.post("/pad/solve", clean.to_string()).await.answer();
    let pretty = serde_json::to_string_pretty(&clean).unwrap();
    let loose = json!({
        " Board": BOARD,
        "Max-Steps": 9.0,
        "start": null,
        "PROFILES": [{"Kind": " Color ", "orbs": null}],
    });
    let bodies: [Vec<u8>; 3] = [
        format!("\u{feff}{}", pretty.replace('\n', "\r\n")).into(),
        format!("\u{feff}{pretty}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        loose.to_string().into(),
    ];
    for body in bodies {
        let request = Request::post("/pad/solve?Format=JSON")
            .header("content-type", "application/x-www-form-urlencoded");
        assert_eq!(client.send(request, body).await.answer(), wanted);
    }
}

#[tokio::test]
async fn an_unreadable_body_is_a_400() {
    let cases = [
        (String::new(), "empty"),
        ("{\"board\": ".into(), "line 1 column 10"),
        ("[".repeat(100_000), "recursion"),
        ("@board.json".into(), "--data-binary"),
        (
            "{\"board\": \"RRR\nBBB\"}".into(),
            "cannot hold a line break",
        ),
    ];
    for (body, cause) in cases {
        Client::new(&[])
            .post("/pad/solve", body)
            .await
            .assert_problem(400, "unreadable_body", None, cause);
    }
}

#[tokio::test]
async fn a_wrong_field_is_named_with_its_cause() {
    let cases = [
        (json!({}), "missing_field", Some("board"), "required"),
        (
            json!({"board": null}),
            "missing_field",
            Some("board"),
            "required",
        ),
        (json!([BOARD]), "invalid_value", None, "an object"),
        (
            json!({"board": BOARD, "max_step": 9}),
            "unknown_field",
            Some("max_step"),
            "nearest is max_steps",
        ),
        (
            json!({"board": BOARD, "Board": BOARD}),
            "invalid_value",
            Some("board"),
            "twice",
        ),
        (
            json!({"board": BOARD, "max_steps": 2.5}),
            "invalid_value",
            Some("max_steps"),
            "2.5",
        ),
        (
            json!({"board": BOARD, "max_steps": "9"}),
            "invalid_value",
            Some("max_steps"),
            "without quotes",
        ),
        (
            json!({"board": BOARD, "max_steps": u64::MAX}),
            "invalid_value",
            Some("max_steps"),
            "smaller",
        ),
        (
            json!({"board": BOARD, "diagonal": 1}),
            "invalid_value",
            Some("diagonal"),
            "true or false",
        ),
        (
            json!({"board": BOARD, "start": [1, 2, 3]}),
            "invalid_value",
            Some("start"),
            "exactly two",
        ),
        (
            json!({"board": BOARD, "sealed": [1, 2]}),
            "invalid_value",
            Some("sealed[0]"),
            "[row, column]",
        ),
        (
            json!({"board": ["RRR", 7]}),
            "invalid_value",
            Some("board[1]"),
            "a string",
        ),
        (
            json!({"board": BOARD, "profiles": [{"kind": "star"}]}),
            "invalid_value",
            Some("profiles[0].kind"),
            "star",
        ),
    ];
    for (body, code, field, cause) in cases {
        post("/pad/solve", &body)
            .await
            .assert_problem(422, code, field, cause);
    }
    let twice = Client::new(&[])
        .post("/pad/solve", r#"{"board": "R", "board": "B"}"#)
        .await;
    twice.assert_problem(422, "invalid_value", Some("board"), "twice");
    let body = json!({"board": BOARD});
    post("/pad/solve?format=png", &body).await.assert_problem(
        422,
        "invalid_value",
        Some("format"),
        "svg",
    );
    post("/pad/solve?max_steps=9", &body).await.assert_problem(
        422,
        "unknown_field",
        Some("max_steps"),
        "query",
    );
}

#[tokio::test]
async fn a_large_body_is_a_413_whether_or_not_its_size_is_announced() {
    let client = Client::new(&[]);
    let body = " ".repeat(256 * 1024 + 1);
    client
        .post("/pad/solve", body.clone())
        .await
        .assert_problem(413, "body_too_large", None, "262145 bytes");
    let unannounced = Body::from_stream(Body::from(body).into_data_stream());
    client.post("/pad/solve", unannounced).await.assert_problem(
        413,
        "body_too_large",
        None,
        "262144 at most",
    );
}

#[tokio::test]
async fn wrong_routes_and_methods_get_problem_documents() {
    let client = Client::new(&[]);
    client
        .get("/pad/solver")
        .await
        .assert_problem(404, "not_found", None, "nearest is /pad/solve");
    client
        .get("/docs/none.js")
        .await
        .assert_problem(404, "not_found", None, "/docs/none.js");
    let reply = client.get("/pad/solve").await;
    reply.assert_problem(405, "method_not_allowed", None, "POST");
    assert_eq!(reply.header("allow"), "POST");
}

#[tokio::test]
async fn a_request_keeps_its_own_id_if_that_is_fit_for_a_log() {
    let client = Client::new(&[]);
    let id_for = async |id| {
        client
            .send(Request::get("/healthz").header("x-request-id", id), ())
            .await
    };
    assert_eq!(id_for("app-17").await.header("x-request-id"), "app-17");
    assert_eq!(id_for("two words").await.header("x-request-id").len(), 32);
}

#[tokio::test]
async fn keys_guard_the_games_but_not_the_health_checks() {
    let client = Client::new(&["--api-key", "first", "--api-key", "second"]);
    let body = json!({"board": BOARD, "max_steps": 3}).to_string();
    let solve = async |key| {
        client
            .send(
                Request::post("/pad/solve").header("authorization", key),
                body.clone(),
            )
            .await
    };
    assert_eq!(solve("bearer second").await.status, 200);
    solve("Bearer firs")
        .await
        .assert_problem(401, "unauthorized", None, "not one of");
    client
        .post("/pad/solve", body.clone())
        .await
        .assert_problem(401, "unauthorized", None, "Bearer KEY");
    assert_eq!(client.get("/readyz").await.status, 200);
}

#[tokio::test]
async fn a_search_that_can_never_fit_in_memory_is_refused_outright() {
    let body = json!({"board": BOARD, "beam_size": 1_000_000, "max_steps": 200}).to_string();
    let reply = Client::new(&["--memory-mb", "256"])
        .post("/pad/solve", body)
        .await;
    reply.assert_problem(422, "search_too_large", None, "allows one 192 MB");
}

#[tokio::test]
async fn docs_need_no_network_and_keep_the_base_path() {
    let client = Client::new(&["--base-path", "/puzzles"]);
    assert_eq!(
        client.get("/docs").await.header("location"),
        "/puzzles/docs/"
    );
    assert_eq!(
        client.get("/openapi.json").await.json()["servers"][0]["url"],
        "/puzzles"
    );
    let page = client.get("/docs/").await.text;
    let links: Vec<&str> = page
        .split('"')
        .filter(|text| text.ends_with(".js") || text.ends_with(".css"))
        .collect();
    assert!(links.len() >= 3, "{page}");
    for link in links {
        assert_eq!(
            client
                .get(&format!("/docs/{}", link.trim_start_matches("./")))
                .await
                .status,
            200,
            "{link}"
        );
    }
    let script = client.get("/docs/swagger-initializer.js").await.text;
    assert!(
        script.contains("../openapi.json") && !script.contains("https://"),
        "{script}"
    );
}

#[tokio::test]
async fn metrics_are_labelled_by_route() {
    let client = Client::new(&[]);
    client.post("/pad/solve", "{}").await;
    client.get("/made-up").await;
    let metrics = client.get("/metrics").await.text;
    assert!(
        metrics
            .contains("puzzled_requests_total{route=\"/pad/solve\",game=\"pad\",status=\"422\"} 1"),
        "{metrics}"
    );
    assert!(metrics.contains("route=\"unmatched\"") && !metrics.contains("made-up"));
}
