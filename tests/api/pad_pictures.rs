//! The pictures of a Puzzle & Dragons path.

use serde_json::{Value, json};

use crate::client::{BOARD, post};

const SMALL: &str = "RBGLD/HRBGL/DHRBG/LDHRB";
const LARGE: &str = "RBGLDHJ/BGLDHJP/GLDHJPM/LDHJPMX/DHJPMX?/HJPMX?R";

async fn draw(format: &str, board: &str, path: &Value) -> String {
    let request = json!({"board": board, "path": path, "diagonal": true, "max_steps": 200});
    let reply = post(&format!("/pad/check?format={format}"), &request).await;
    assert_eq!(reply.status, 200, "{}", reply.text);
    assert_eq!(reply.header("content-type"), "image/svg+xml");
    reply.text
}

/// The words of each `<text>`, in the order of drawing.
fn texts(picture: &str) -> Vec<&str> {
    let mut texts = Vec::new();
    for element in picture.split("<text").skip(1) {
        let (_, content) = element.split_once('>').unwrap();
        let (words, _) = content.split_once('<').unwrap();
        texts.push(words.trim());
    }
    texts
}

/// Five runs, of which the first is two steps long.
fn stairs() -> Value {
    json!([[0, 0], [0, 1], [0, 2], [1, 2], [1, 3], [2, 3], [2, 4]])
}

#[tokio::test]
async fn the_picture_names_every_corner_and_moves_every_orb_on_the_path() {
    let picture = draw("svg", BOARD, &stairs()).await;
    let texts = texts(&picture);
    for name in ["S", "1", "2", "3", "4", "E"] {
        assert!(texts.contains(&name), "{name} is not among {texts:?}");
    }
    assert!(!texts.contains(&"5"));
    assert!(picture.contains("4 turns"));
    assert_eq!(picture.matches("<animateTransform").count(), 7);
    assert!(!picture.contains("<script"));
}

#[tokio::test]
async fn the_strip_is_still_and_each_panel_starts_where_the_last_ends() {
    let strip = draw("strip", BOARD, &stairs()).await;
    let mut headings = texts(&strip);
    headings.retain(|text| text.starts_with("From") || text.starts_with("After"));
    assert_eq!(headings, ["From S to 4", "From 4 to E", "After the drag"]);
    assert!(!strip.contains("<animate"));
}

#[tokio::test]
async fn a_solve_has_a_route_for_its_strip() {
    let reply = post("/pad/solve.strip.svg", &json!({"board": BOARD})).await;
    assert_eq!(reply.header("content-type"), "image/svg+xml");
    assert!(reply.text.contains("From S to "), "{}", reply.text);
}

#[tokio::test]
async fn every_path_on_every_board_fits_a_phones_width() {
    let repeated = |cells: &[[u8; 2]]| -> Value {
        let longest: Vec<_> = cells.iter().cycle().take(201).collect();
        json!(longest)
    };
    let paths = [
        (json!([[0, 0]]), "in 0 steps"),
        (repeated(&[[0, 0], [0, 1]]), "in 200 steps"),
        (repeated(&[[0, 0], [1, 1], [0, 1], [1, 0]]), "in 200 steps"),
    ];
    for board in [SMALL, BOARD, LARGE] {
        for (path, title) in &paths {
            for format in ["svg", "strip"] {
                let picture = draw(format, board, path).await;
                assert!(picture.contains(title), "{format} of {board}: {path}");
                assert!(picture.contains(r#"viewBox="0 0 390 "#));
                assert!(!picture.contains("NaN"), "{format} of {board}: {path}");
            }
        }
    }
}
