//! The routes that read screenshots.

use std::io::Cursor;

use axum::http::Request;
use puzzled_core::operations::LARGEST_REQUEST;
use puzzled_core::vision::Game;
use puzzled_core::vision::mock::{self, Mock};
use serde_json::{Value, json};

use crate::client::{BOARD, Client, Reply, post, without_stats};

const DEAL: &str =
    "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s.";

/// A PNG file, for the game whose route is `path`.
pub fn screenshot(path: &str) -> Vec<u8> {
    let (game, board) = if path.starts_with("/pad") {
        (Game::Pad, BOARD)
    } else {
        (Game::Sigmar, DEAL)
    };
    png(mock::paint(game, board, 48.0, 0).unwrap())
}

/// A PNG file of [`BOARD`], in which the orbs of these `kinds` are crossed out.
pub fn crossed_screenshot(kinds: &str) -> Vec<u8> {
    let is_crossed = |index: usize| kinds.contains(&BOARD[index..=index]);
    png(mock::paint_crossed(BOARD, 48.0, 0, 0.5, is_crossed).unwrap())
}

fn png(mock: Mock) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    mock.picture
        .write_to(&mut file, image::ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

#[tokio::test]
async fn the_gestures_are_the_centres_of_the_solutions_cells() {
    for (game, board, row_lengths) in [
        ("pad", BOARD, &[6; 5][..]),
        ("sigmar", DEAL, &[6, 7, 8, 9, 10, 11, 10, 9, 8, 7, 6]),
    ] {
        let path = format!("/{game}/detect");
        let plain = Client::new(&[]).post(&path, screenshot(&path)).await.json();
        assert_eq!(
            (&plain["board"], &plain["uncertain"], plain.get("solution")),
            (&json!(board), &json!([]), None)
        );
        let none_crossed = (game == "pad").then(|| json!(""));
        assert_eq!(plain.get("unmatchable"), none_crossed.as_ref());

        let mut answer = Client::new(&[])
            .post(&format!("{path}?solve=true"), screenshot(&path))
            .await
            .json();
        let solved = post(&format!("/{game}/solve"), &json!({"board": board}))
            .await
            .answer();
        answer["solution"]
            .as_object_mut()
            .unwrap()
            .remove("stats")
            .unwrap();
        assert_eq!(answer["solution"], solved);
        let clicked = || {
            solved["moves"]
                .as_array()
                .unwrap()
                .iter()
                .flat_map(|step| step["cells"].as_array().unwrap().clone())
                .collect()
        };
        let centre = |cell: Value| {
            let [row, column] = [0, 1].map(|axis| cell[axis].as_u64().unwrap() as usize);
            let seen = &answer["cells"][row_lengths[..row].iter().sum::<usize>() + column];
            json!({"x": seen["x"], "y": seen["y"]})
        };
        let touched: Vec<Value> = solved["path"].as_array().cloned().unwrap_or_else(clicked);
        assert!(touched.len() > 10);
        assert_eq!(
            answer["gestures"],
            Value::from_iter(touched.into_iter().map(centre))
        );
    }
}

fn part(name: &str, content: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!("--edge\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n");
    [head.as_bytes(), content.as_ref(), b"\r\n"].concat()
}

const END: &[u8] = b"--edge--\r\n";

async fn send_form(url: &str, parts: &[&[u8]]) -> Reply {
    let request = Request::post(url).header("content-type", "multipart/form-data; boundary=edge");
    Client::new(&[]).send(request, parts.concat()).await
}

async fn send_with_request(url: &str, picture: &[u8], request: &str) -> Reply {
    let file = part("file", picture);
    send_form(url, &[&file, &part("request", request), END]).await
}

#[tokio::test]
async fn a_multipart_form_holds_one_file_of_any_name() {
    let picture = screenshot("/pad");
    for name in ["any", "request"] {
        let reply = send_form("/pad/detect", &[&part(name, &picture), END]).await;
        assert_eq!(reply.json()["board"], BOARD, "{name}");
    }
    let file = part("any", &picture);
    let request = part("request", "{}");
    let option = part("solve", "true");
    let forms: [(&[&[u8]], &str); 5] = [
        (&[&file, &option, END], "more than one part"),
        (&[&request, &file, &request, END], "one part named request"),
        (&[&request, END], "has no picture"),
        (&[&file[..2000]], "cannot be read"),
        (&[END], "is empty"),
    ];
    for (parts, cause) in forms {
        let reply = send_form("/pad/detect", parts).await;
        reply.assert_problem(400, "unreadable_body", None, cause);
    }
}

#[tokio::test]
async fn a_request_part_gives_the_solves_fields_before_or_after_the_file() {
    for (game, board, mut fields) in [
        ("pad", BOARD, json!({"Max-Steps": 6, "start": [2, 3]})),
        ("sigmar", DEAL, json!({"time_limit_ms": 60_000})),
    ] {
        let path = format!("/{game}/detect");
        let file = part("file", screenshot(&path));
        let request = part("request", fields.to_string());
        fields["board"] = json!(board);
        let solved = post(&format!("/{game}/solve"), &fields).await.answer();
        for (query, first, second) in [
            ("", &file, &request),
            ("?solve=true&time_limit_ms=60000", &request, &file),
        ] {
            let reply = send_form(&format!("{path}{query}"), &[first, second, END]).await;
            let solution = without_stats(reply.json()["solution"].take());
            assert_eq!(solution, solved, "{path}{query}");
        }
    }
}

#[tokio::test]
async fn the_requests_own_time_limit_ends_the_solve() {
    let request = r#"{"time_limit_ms": 1}"#;
    let reply = send_with_request("/pad/detect", &screenshot("/pad"), request).await;
    assert_eq!(reply.json()["solution"]["stats"]["timed_out"], true);
}

#[tokio::test]
async fn the_time_limit_ends_the_reading_of_a_large_picture() {
    let picture = image::RgbImage::new(4000, 2500);
    let centres = Vec::new();
    let file = png(Mock { picture, centres });
    let reply = Client::new(&[])
        .post("/pad/detect?time_limit_ms=1", file)
        .await;
    reply.assert_problem(
        422,
        "timed_out",
        Some("time_limit_ms"),
        "before the picture was read",
    );
}

#[tokio::test]
async fn a_fault_in_the_request_is_refused_as_the_solve_route_refuses_it() {
    let picture = screenshot("/pad");
    for mut fields in [
        json!({"max_stepz": 6}),
        json!({"start": [5, 0]}),
        json!({"time_limit_ms": 0}),
        json!({"profiles": [{"kind": "pluss"}]}),
    ] {
        let reply = send_with_request("/pad/detect", &picture, &fields.to_string()).await;
        fields["board"] = json!(BOARD);
        let expected = post("/pad/solve", &fields).await.json();
        for key in ["status", "code", "field", "detail"] {
            assert!(!expected[key].is_null(), "{fields}");
            assert_eq!(reply.json()[key], expected[key], "{fields}");
        }
    }
}

#[tokio::test]
async fn a_request_is_refused_before_the_picture_is_read() {
    let send = async |query: &str, request: &str| {
        send_with_request(&format!("/pad/detect?{query}"), b"no picture", request).await
    };
    for (query, request, field, cause) in [
        ("", r#"{"Board": "RGB"}"#, "board", "leave out board"),
        ("", r#"{"diagonal": []}"#, "diagonal", "true or false"),
        ("solve=false", "{}", "solve", "solve is false"),
        (
            "time_limit_ms=9",
            r#"{"time_limit_ms": 8}"#,
            "time_limit_ms",
            "twice",
        ),
    ] {
        let reply = send(query, request).await;
        reply.assert_problem(422, "invalid_value", Some(field), cause);
    }
    let reply = send("", r#"{"bord": 1}"#).await;
    reply.assert_problem(422, "unknown_field", Some("bord"), "no field bord");
    let reply = send("", "max_steps=6").await;
    reply.assert_problem(400, "unreadable_body", None, "not JSON");
    let reply = send("", &" ".repeat(LARGEST_REQUEST + 1)).await;
    reply.assert_problem(413, "body_too_large", None, "part named request");
}

#[tokio::test]
async fn crossed_kinds_are_unmatchable_unless_the_request_says_which_are() {
    let picture = crossed_screenshot("RB");
    for (request, unmatchable) in [
        ("{}", "RB"),
        (r#"{"unmatchable": null}"#, "RB"),
        (r#"{"Unmatchable": "G"}"#, "G"),
        (r#"{"unmatchable": ""}"#, ""),
    ] {
        let reply = send_with_request("/pad/detect", &picture, request).await;
        let mut answer = reply.json();
        let fields = json!({"board": BOARD, "unmatchable": unmatchable});
        let solved = post("/pad/solve", &fields).await.answer();
        assert_eq!(answer["unmatchable"], "RB");
        assert_eq!(
            without_stats(answer["solution"].take()),
            solved,
            "{request}"
        );
    }
}

#[tokio::test]
async fn the_svg_holds_the_picture_and_what_was_read() {
    let reply = Client::new(&[])
        .post("/pad/detect?format=svg&solve=true", screenshot("/pad"))
        .await;
    assert_eq!(reply.header("content-type"), "image/svg+xml");
    assert!(
        ["data:image/jpeg;base64,/9j/", BOARD, "<polyline"]
            .iter()
            .all(|part| reply.text.contains(part))
    );
}

#[tokio::test]
async fn solve_is_asked_for_in_any_case_or_by_its_name_alone() {
    for (query, is_solved) in [
        ("solve", true),
        ("solve=True", true),
        ("solve=FALSE", false),
        ("solve=", false),
    ] {
        let answer = Client::new(&[])
            .post(&format!("/pad/detect?{query}"), screenshot("/pad"))
            .await
            .json();
        assert_eq!(
            (&answer["board"], answer["gestures"].is_array()),
            (&json!(BOARD), is_solved),
            "{query}"
        );
    }
}

#[tokio::test]
async fn refusals_name_the_cause() {
    let client = Client::new(&[]);
    for (body, status, code, cause) in [
        (vec![], 400, "unreadable_body", "the file is empty"),
        (
            br#"{"board": "RGB"}"#.to_vec(),
            400,
            "unreadable_body",
            "not a picture",
        ),
        (b"GIF89a".to_vec(), 400, "unreadable_body", "GIF is cut off"),
        (
            b"II*\0".to_vec(),
            400,
            "unreadable_body",
            "TIFF; give a PNG, JPEG, WebP, GIF or BMP",
        ),
        (
            b"GIF89a\xff\xff\xff\xff".to_vec(),
            413,
            "body_too_large",
            "65535×65535",
        ),
        (
            screenshot("/pad")[..2000].to_vec(),
            400,
            "unreadable_body",
            "cut off",
        ),
        (
            screenshot("/sigmar"),
            422,
            "no_board",
            "no Puzzle & Dragons board",
        ),
        (vec![0; 21 << 20], 413, "body_too_large", "22020096 bytes"),
    ] {
        client
            .post("/pad/detect", body)
            .await
            .assert_problem(status, code, None, cause);
    }
    let reply = client
        .post("/pad/detect?slove=true", screenshot("/pad"))
        .await;
    reply.assert_problem(422, "unknown_field", Some("slove"), "the nearest is solve");
}
