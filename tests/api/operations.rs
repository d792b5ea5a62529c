//! The operator's settings.

use axum::http::Request;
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
        client
            .send(
                Request::get("/jobs")
                    .header("authorization", format!("Bearer {key}"))
                    .header("x-forwarded-for", address),
                (),
            )
            .await
    };
    assert_eq!(
        (
            list("one", "192.0.2.1").await.status,
            list("two", "192.0.2.1").await.status
        ),
        (200, 200)
    );
    let refusal = list("one", "192.0.2.2").await;
    refusal.assert_problem(429, "rate_limited", None, "to 1 a minute");
    assert!((1..=60).contains(&refusal.header("retry-after").parse::<u32>().unwrap()));
    for (address, status) in [("192.0.2.1", 401), ("192.0.2.1", 429), ("192.0.2.2", 401)] {
        assert_eq!(list("guess", address).await.status, status);
    }
    assert_eq!(client.get("/healthz").await.status, 200);
}

#[tokio::test]
async fn only_the_configured_origins_may_call() {
    let client = Client::new(&["--cors-origin=https://app.example.com/", "--api-key=key"]);
    let from = |origin: &str, method: &str| {
        Request::builder()
            .method(method)
            .uri("/pad/solve")
            .header("origin", origin)
    };
    let asking =
        from("https://app.example.com", "OPTIONS").header("access-control-request-method", "POST");
    let preflight = client
        .send(
            asking.header("access-control-request-headers", "authorization"),
            (),
        )
        .await;
    assert_eq!(
        (
            preflight.status,
            preflight.header("access-control-allow-headers")
        ),
        (200, "authorization")
    );
    for (origin, allowed) in [
        ("https://app.example.com", "https://app.example.com"),
        ("https://example.com", ""),
    ] {
        assert_eq!(
            client
                .send(from(origin, "POST"), ())
                .await
                .header("access-control-allow-origin"),
            allowed
        );
    }
    assert_eq!(
        Client::new(&[])
            .send(from("https://example.com", "POST"), ())
            .await
            .header("access-control-allow-origin"),
        ""
    );
}

#[tokio::test]
async fn large_answers_are_compressed_but_not_event_streams() {
    let client = Client::new(&[]);
    let job = client
        .post("/sigmar/generate?wait=300", "{\"count\": 3}")
        .await;
    let (path, events) = (
        job.header("location"),
        format!("{}/events", job.header("location")),
    );
    for (path, encoding) in [(path, "gzip"), (&events, ""), ("/healthz", "")] {
        assert_eq!(
            client
                .send(Request::get(path).header("accept-encoding", "gzip"), ())
                .await
                .header("content-encoding"),
            encoding
        );
    }
}

#[tokio::test]
async fn metrics_count_refusals_waits_and_time_outs() {
    let client = Client::new(&[]);
    client.post("/lazor/solve", "{}").await;
    client
        .post(
            "/pad/solve",
            json!({"board": BOARD, "beam_size": 1_000_000, "time_limit_ms": 1}).to_string(),
        )
        .await;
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
    for flag in <puzzled::config::Settings as clap::CommandFactory>::command()
        .get_arguments()
        .filter_map(clap::Arg::get_long)
    {
        assert!(
            include_str!("../../docs/operations.md").contains(&format!("| `--{flag}` |")),
            "{flag}"
        );
    }
}
