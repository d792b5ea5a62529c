//! The routes that read screenshots.

use std::io::Cursor;

use axum::http::Request;
use puzzled_core::vision::{Game, mock};
use serde_json::{Value, json};

use crate::client::{BOARD, Client, post};

const DEAL: &str =
    "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s.";

/// A PNG file, for the game whose route is `path`.
pub fn screenshot(path: &str) -> Vec<u8> {
    let (game, board) = if path.starts_with("/pad") {
        (Game::Pad, BOARD)
    } else {
        (Game::Sigmar, DEAL)
    };
    let mut file = Cursor::new(Vec::new());
    mock::paint(game, board, 48.0, 0)
        .unwrap()
        .picture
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

#[tokio::test]
async fn a_multipart_form_holds_one_file() {
    let part = |content: &[u8]| {
        [
            b"--edge\r\nContent-Disposition: form-data; name=\"any\"\r\n\r\n",
            content,
            b"\r\n",
        ]
        .concat()
    };
    let send = async |parts: &[&[u8]]| {
        let request = Request::post("/pad/detect")
            .header("content-type", "multipart/form-data; boundary=edge");
        Client::new(&[]).send(request, parts.concat()).await
    };
    let file = part(&screenshot("/pad"));
    let end = b"--edge--\r\n";
    assert_eq!(send(&[&file, end]).await.json()["board"], BOARD);
    send(&[&file, &part(b"true"), end]).await.assert_problem(
        400,
        "unreadable_body",
        None,
        "more than one part",
    );
    send(&[&file[..2000]])
        .await
        .assert_problem(400, "unreadable_body", None, "cannot be read");
    send(&[end])
        .await
        .assert_problem(400, "unreadable_body", None, "is empty");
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
        (b"GIF89a".to_vec(), 400, "unreadable_body", "GIF"),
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
