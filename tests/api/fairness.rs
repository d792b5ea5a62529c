//! No client takes the turns or the memory of the others.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::{Request, Response};
use futures_util::future::join_all;
use futures_util::{FutureExt, StreamExt, stream};
use http_body_util::BodyExt;
use serde_json::{Value, json};

use crate::client::{BOARD, Client, endless_solve, with};
use crate::process::Service;

const MB: usize = 1 << 20;

/// The value of a metric's line that begins with `name`.
async fn metric(client: &Client, name: &str) -> usize {
    let metrics = client.get("/metrics").await.text;
    let value = metrics.lines().find_map(|line| line.strip_prefix(name));
    value.unwrap().trim().parse().unwrap()
}

async fn long_searches(client: &Client) -> usize {
    metric(client, r#"puzzled_searches{lane="long",state="running"}"#).await
        + metric(client, r#"puzzled_searches{lane="long",state="waiting"}"#).await
}

fn card_of(bytes: usize) -> Value {
    let bare = json!({"color": "red", "number": 1, "art": ""});
    let art = "x".repeat(bytes - bare.to_string().len());
    with(bare, json!({"art": art}))
}

/// A job of a few megabytes, most of them in one card that every level repeats.
async fn large_job(client: &Client, count: usize) -> String {
    let starters = json!([card_of(4000)]);
    let request = json!({
        "rule": "color,number", "starter_cards": starters, "level_size": [6],
        "count": count, "seed": 1,
    });
    let path = "/cards/generate?wait=300";
    let job = client.post(path, request.to_string()).await;
    assert_eq!(job.json()["status"], "succeeded");
    job.header("location").to_owned()
}

async fn open_get(client: &Client, path: &str) -> Response<Body> {
    client.open(Request::get(path), ()).await
}

/// Opens downloads and reads none of them, until there is no room for another.
async fn stalled_downloads(client: &Client, path: &str, key: &str) -> Vec<Response<Body>> {
    let mut stalled = Vec::new();
    loop {
        let request = Request::get(path).header("x-forwarded-for", key);
        match client.open(request, ()).await {
            refusal if refusal.status() == 503 => return stalled,
            download => stalled.push(download),
        }
    }
}

#[tokio::test]
async fn heavy_searches_of_any_game_leave_the_quick_lane() {
    let cards = (0..40).map(|index| json!({"color": index % 4, "number": index % 9}));
    let heavy = [
        (
            "/pad/solve",
            json!({
                "board": "RGBRGBRGBRGBRGBRGBRGBBRGBRGBRGBRGBRGBRGBRG",
                "beam_size": 5000, "max_steps": 200, "diagonal": true,
                "profiles": [{"kind": "two_way"}, {"kind": "l"}, {"kind": "t"}, {"kind": "plus"}],
            }),
        ),
        (
            "/2048/solve",
            json!({
                "board": [[2, 0, 0, 4, 0], [0, 8, 0, 0, 0], [0, 0, 0, 16, 0], [0, 0, 0, 0, 0]],
                "depth": 12, "algorithm": "minimax",
            }),
        ),
        (
            "/cards/solve",
            json!({
                "rule": "color,number", "free_cards": cards.collect::<Vec<_>>(),
                "level_layout": vec![Value::Null; 40], "count_limit": 1u64 << 52,
            }),
        ),
    ];
    for (path, request) in heavy {
        let client = Client::new(&["--threads=1"]);
        let body = with(request, json!({"time_limit_ms": 60_000})).to_string();
        // As many as the quick lane runs at once.
        let both = [(); 2].map(|()| client.post(path, body.clone()).boxed());
        let quick = async {
            while long_searches(&client).await < 2 {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
            let request = json!({"board": BOARD, "beam_size": 10});
            client.post("/pad/solve", request.to_string()).await
        };
        tokio::select! {
            (reply, ..) = futures_util::future::select_all(both) => panic!("{}", reply.text),
            reply = quick => assert_eq!(reply.status, 200, "{}", reply.text),
        }
    }
}

#[tokio::test]
async fn one_key_cannot_fill_the_long_lane_for_another() {
    let client = Client::new(&["--threads=1", "--api-key=greedy,modest"]);
    let solve = |key: &str, body: Value| {
        let request = Request::post("/pad/solve").header("authorization", format!("Bearer {key}"));
        client.send(request, body.to_string())
    };
    let endless = with(endless_solve(60_000), json!({"beam_size": 100_000}));
    let greedy = join_all([(); 8].map(|()| solve("greedy", endless.clone())));
    let modest = async {
        while long_searches(&client).await < 2 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        let wide = json!({"board": BOARD, "beam_size": 6000, "max_steps": 8});
        solve("modest", with(wide, json!({"time_limit_ms": 60_000}))).await
    };
    tokio::select! {
        _ = greedy => panic!("the endless searches ended"),
        reply = modest => assert_eq!(reply.json()["stats"]["timed_out"], false, "{}", reply.text),
    }
}

#[tokio::test]
async fn a_card_has_a_size_limit_wherever_it_stands() {
    let client = Client::new(&[]);
    let level = json!({"rule": "color", "free_cards": ["R2"], "level_layout": ["R1", null]});
    let wishes = json!({"rule": "color"});
    let large = card_of(4097);
    let cases = [
        ("solve", &level, "free_cards", json!([large]), "[0]"),
        ("solve", &level, "level_layout", json!([large, null]), ""),
        ("check", &level, "solution", json!(["R1", large]), ""),
        ("generate", &wishes, "deck", json!(["R1", large]), "[1]"),
        ("generate", &wishes, "cards", json!([large]), "[0]"),
        ("generate", &wishes, "starter_cards", json!([large]), "[0]"),
        ("generate", &wishes, "level_layout", json!([large]), ""),
    ];
    for (verb, request, field, value, index) in cases {
        let body = with(request.clone(), json!({field: value})).to_string();
        let refusal = client.post(&format!("/cards/{verb}"), body).await;
        let cause = "has 4097 bytes, but may have 4096";
        refusal.assert_problem(
            422,
            "invalid_value",
            Some(&(field.to_owned() + index)),
            cause,
        );
    }
    let largest = with(level, json!({"free_cards": [card_of(4096)]}));
    let answer = client.post("/cards/solve", largest.to_string()).await;
    assert_eq!(answer.json()["solution"][0][1], card_of(4096));
}

#[tokio::test]
async fn a_result_in_many_pieces_is_whole_in_every_format() {
    let client = Client::new(&[]);
    let job = large_job(&client, 400).await;
    let result = client.get(&format!("{job}/result")).await;
    assert!(result.text.len() > 3 * MB);
    let result = result.json();
    assert_eq!(result["levels"].as_array().unwrap().len(), 400);
    assert_eq!(client.get(&job).await.json()["result"], result);
    let file = client.get(&format!("{job}/result.txt")).await.text;
    assert_eq!(file.matches("free_cards = [").count(), 400);
    let sheet = client.get(&format!("{job}/result.svg?page=9")).await.text;
    assert_eq!(sheet.matches(", effort ").count(), 16);
    assert!(sheet.contains("400: "), "{sheet}");
}

#[tokio::test]
async fn a_download_whose_job_is_deleted_never_looks_whole() {
    let client = Client::new(&[]);
    let job = large_job(&client, 200).await;
    let download = open_get(&client, &format!("{job}/result.txt")).await;
    assert_eq!(client.send(Request::delete(&job), ()).await.status, 204);
    assert!(download.into_body().collect().await.is_err());
}

#[tokio::test]
async fn stalled_downloads_block_no_other_client_and_lose_no_event() {
    let client = Client::new(&["--job-result-mb=4", "--trusted-proxy=127.0.0.1"]);
    let job = large_job(&client, 400).await;
    let stalled = stalled_downloads(&client, &job, "127.0.0.1").await;
    assert!(stalled.len() > 10, "{}", stalled.len());

    let other = Request::get(&job).header("x-forwarded-for", "192.0.2.1");
    assert_eq!(client.send(other, ()).await.json()["status"], "succeeded");

    let mut events = open_get(&client, &format!("{job}/events")).await;
    let waiting = events.frame().await.unwrap().unwrap();
    assert_eq!(waiting.into_data().unwrap(), ":\n\n");
    drop(stalled);
    let rest = events.collect().await.unwrap().to_bytes();
    let (_, data) = str::from_utf8(&rest).unwrap().split_once("data: ").unwrap();
    let finished: Value = data.parse().unwrap();
    assert_eq!(finished["result"]["levels"].as_array().unwrap().len(), 400);
}

#[tokio::test]
async fn a_browser_that_has_seen_the_end_is_told_not_to_come_back() {
    let client = Client::new(&[]);
    let events = large_job(&client, 1).await + "/events";
    let first = client.get(&events).await.text;
    assert!(first.starts_with("id: finished\nevent: finished\n"));
    for (last_seen, status) in [("finished", 204), ("other", 200)] {
        let request = Request::get(&events).header("last-event-id", last_seen);
        assert_eq!(client.send(request, ()).await.status, status);
    }
}

#[tokio::test]
async fn uploads_hold_room_only_for_what_they_have_sent() {
    let client = Client::new(&["--memory-mb=256", "--trusted-proxy=127.0.0.1"]);
    let stalling_after = |bytes: usize| {
        let start = stream::iter([io::Result::Ok(Bytes::from(vec![b' '; bytes]))]);
        Body::from_stream(start.chain(stream::pending()))
    };
    for (path, status) in [("/pad/detect", 400), ("/pad/solve/batch", 200)] {
        let begin = |bytes| client.post(path, stalling_after(bytes)).boxed();
        let upload_from = async |address: &str| {
            let request = Request::post(path).header("x-forwarded-for", address);
            client.send(request, vec![b'\n'; 5 * MB]).await.status
        };
        let mut silent = join_all([1; 100].map(begin));
        assert!((&mut silent).now_or_never().is_none());
        assert_eq!(upload_from("127.0.0.1").await, status);

        let mut stalled = join_all([MB; 100].map(begin));
        assert!((&mut stalled).now_or_never().is_none());
        assert_eq!(upload_from("192.0.2.1").await, status);
    }
}

#[tokio::test]
async fn a_batch_that_is_not_read_stops_being_answered() {
    let client = Client::new(&[]);
    let level = json!({"rule": "color", "free_cards": [card_of(4000)], "level_layout": [null]});
    let requests = format!("{level}\n").repeat(1000);
    let path = "/cards/solve/batch";
    let answers = client.open(Request::post(path), requests).await;
    let name = r#"puzzled_thread_wait_seconds_count{route="/cards/solve/batch",game="cards"}"#;
    let mut answers = answers.into_body();
    let first = answers.frame().await.unwrap().unwrap().into_data().unwrap();
    tokio::time::sleep(Duration::from_secs(2)).await;
    assert!(metric(&client, name).await < 400);
    let rest = answers.collect().await.unwrap().to_bytes();
    let lines = [first, rest].concat();
    assert_eq!(lines.iter().filter(|&&byte| byte == b'\n').count(), 1000);
}

#[test]
fn a_key_that_holds_every_connection_leaves_room_for_another() {
    let service = Service::start(&[
        ("PUZZLED_MAX_CONNECTIONS", "4"),
        ("PUZZLED_API_KEY", "greedy,modest"),
    ]);
    let status_line = |key: &str, rest: &str| {
        let mut link = TcpStream::connect(&service.address).unwrap();
        let start = "POST /pad/solve HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer";
        write!(link, "{start} {key}\r\n{rest}\r\n\r\n").unwrap();
        let mut line = [0; "HTTP/1.1 100".len()];
        link.read_exact(&mut line).unwrap();
        (String::from_utf8(line.into()).unwrap(), link)
    };
    let begin = |key| status_line(key, "Expect: 100-continue\r\nContent-Length: 9");
    let held = ["greedy"; 4].map(begin);
    assert!(held.iter().all(|(line, _)| line == "HTTP/1.1 100"));
    assert_eq!(begin("greedy").0, "HTTP/1.1 503");
    assert_eq!(begin("modest").0, "HTTP/1.1 100");
}

#[test]
fn idle_connections_leave_room_for_requests() {
    let service = Service::start(&[("PUZZLED_MAX_CONNECTIONS", "4")]);
    let _idle = [(); 8].map(|()| TcpStream::connect(&service.address).unwrap());
    assert_eq!(service.get("/jobs").0, 200);
}
