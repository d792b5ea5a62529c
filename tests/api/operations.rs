//! The operator's settings.

use axum::http::Request;
use clap::{Arg, CommandFactory};
use puzzled::config::Settings;
use serde_json::json;

use crate::client::{BOARD, Client};

#[tokio::test]
async fn the_rate_limit_counts_for_each_key_and_else_for_each_client() {
    let flags = [
        "--rate-limit=1",
        "--rate-burst=1",
        "--trusted-proxy=127.0.0.1",
        "--api-key=one,two",
    ];
    let client = Client::new(&flags);
    let list = async |key: &str, address: &str| {
        let request = Request::get("/jobs")
            .header("authorization", format!("Bearer {key}"))
            .header("x-forwarded-for", address);
        client.send(request, ()).await
    };
    assert_eq!(list("one", "192.0.2.1").await.status, 200);
    assert_eq!(list("two", "192.0.2.1").await.status, 200);
    let refusal = list("one", "192.0.2.2").await;
    refusal.assert_problem(429, "rate_limited", None, "to 1 a minute");
    let retry_secs: u32 = refusal.header("retry-after").parse().unwrap();
    assert!((1..=60).contains(&retry_secs));
    for (address, status) in [("192.0.2.1", 401), ("192.0.2.1", 429), ("192.0.2.2", 401)] {
        assert_eq!(list("guess", address).await.status, status);
    }
    assert_eq!(client.get("/healthz").await.status, 200);
}

#[tokio::test]
async fn only_the_configured_origins_may_call() {
    const APP: &str = "https://app.example.com";
    const STRANGER: &str = "https://example.com";
    let client = Client::new(&["--cors-origin=https://app.example.com/", "--api-key=key"]);
    let request = Request::options("/pad/solve")
        .header("origin", APP)
        .header("access-control-request-method", "POST")
        .header("access-control-request-headers", "authorization");
    let preflight = client.send(request, ()).await;
    assert_eq!(preflight.status, 200);
    let allowed_headers = preflight.header("access-control-allow-headers");
    assert_eq!(allowed_headers, "authorization");

    let allowed_origin = async |client: &Client, origin: &str| {
        let request = Request::post("/pad/solve").header("origin", origin);
        let reply = client.send(request, ()).await;
        reply.header("access-control-allow-origin").to_owned()
    };
    assert_eq!(allowed_origin(&client, APP).await, APP);
    assert_eq!(allowed_origin(&client, STRANGER).await, "");
    assert_eq!(allowed_origin(&Client::new(&[]), STRANGER).await, "");
}

#[tokio::test]
async fn large_answers_are_compressed_but_not_event_streams() {
    let client = Client::new(&[]);
    let request = json!({"count": 3}).to_string();
    let finished = client.post("/sigmar/generate?wait=300", request).await;
    let job = finished.header("location");
    let events = format!("{job}/events");
    for (path, encoding) in [(job, "gzip"), (&events, ""), ("/healthz", "")] {
        let request = Request::get(path).header("accept-encoding", "gzip");
        let reply = client.send(request, ()).await;
        assert_eq!(reply.header("content-encoding"), encoding, "{path}");
    }
}

#[tokio::test]
async fn metrics_count_refusals_waits_and_time_outs() {
    let client = Client::new(&[]);
    client.post("/lazor/solve", "{}").await;
    let hurried = json!({"board": BOARD, "beam_size": 1_000_000, "time_limit_ms": 1});
    client.post("/pad/solve", hurried.to_string()).await;
    let metrics = client.get("/metrics").await.text;
    for line in [
        r#"puzzled_refusals_total{route="/lazor/solve",game="lazor",code="missing_field"} 1"#,
        r#"puzzled_timeouts_total{route="/pad/solve",game="pad"} 1"#,
        r#"puzzled_thread_wait_seconds_count{route="/pad/solve",game="pad"} 1"#,
        r#"puzzled_searches{lane="quick",state="waiting"} 0"#,
        r#"puzzled_jobs{kind="2048.play",status="queued"} 0"#,
        "puzzled_database_up 1",
    ] {
        assert!(metrics.contains(line), "{line} is not in {metrics}");
    }
}

#[test]
fn the_operators_page_lists_every_flag() {
    let page = include_str!("../../docs/operations.md");
    let command = Settings::command();
    for flag in command.get_arguments().filter_map(Arg::get_long) {
        assert!(page.contains(&format!("| `--{flag}` |")), "{flag}");
    }
}
