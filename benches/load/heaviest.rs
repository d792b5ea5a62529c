//! For each route, the requests that take the most memory.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};
use puzzled_core::operations::{self, LARGEST_REQUEST, LARGEST_UPLOAD};
use serde_json::{Value, json};

use crate::requests;
use crate::service::{Request, Service};

const TIME_LIMIT_MS: u64 = 2000;
const LARGEST_BATCH: usize = 16 << 20;

/// It first has `service` make the results that some of them fetch.
pub fn all(service: &Service) -> Vec<Request> {
    let largest = requests::largest(TIME_LIMIT_MS).into_iter();
    let largest = Vec::from_iter(largest.map(|(_, request)| request));
    let downloads = downloads(service);
    let all = [
        jobs(),
        vec![longest_review(service)],
        downloads,
        largest,
        swelling(),
        batches(),
        screenshots(),
    ]
    .concat();
    for (game, operation) in operations::all() {
        let route = format!("POST /{}/{}", game.name, operation.verb);
        let is_covered = all.iter().any(|it| it.line().starts_with(&route));
        assert!(is_covered, "{route} needs a heaviest request");
    }
    all
}

/// Objects that hold only another object take the most memory for their bytes.
fn nested_objects(bytes: usize) -> Value {
    let one = (0..14).fold(json!(0), |inner, _| json!({"": inner}));
    vec![one.clone(); bytes / (one.to_string().len() + 1)].into()
}

fn heavy_cards() -> Vec<Value> {
    let art = nested_objects(3950);
    let card = |index| json!({"color": index % 4, "number": index % 9, "art": art});
    (0..64).map(card).collect()
}

fn heavy_level() -> Value {
    json!({
        "rule": "color,number", "free_cards": heavy_cards(), "level_layout": vec![(); 64],
        "count_limit": 1u64 << 52, "time_limit_ms": TIME_LIMIT_MS,
    })
}

fn heavy_levels(count: usize) -> Value {
    json!({"rule": "color,number", "cards": heavy_cards(), "count": count, "seed": 1})
}

fn recorded_games(games: usize) -> Value {
    json!({
        "size": 8, "depth": 1, "algorithm": "expectimax", "record": true, "max_moves": 200_000,
        "games": games, "seed": 1,
    })
}

/// As long a game as a review takes, in the most bytes.
fn longest_review(service: &Service) -> Request {
    let play = Request::new("POST /2048/play?wait=300&format=json", recorded_games(1));
    let result: Value =
        serde_json::from_slice(&service.client().call(&play).body).expect("the game is played");
    let mut game = result["games"][0].clone();
    game["depth"] = json!(1);
    Request::new("POST /2048/review", format!("{game:#}"))
}

/// Searches that just fit, and requests that swell the most when they are read.
fn swelling() -> Vec<Request> {
    let widest = json!({
        "board": "RBGLDHRRBGGLDDHRBBGLLDHHRGBLRDHBGRLDRBHGLR", "beam_size": 380_000,
        "max_steps": 200, "time_limit_ms": 3 * TIME_LIMIT_MS,
    });
    let mut tiles = [[0; 4]; 4];
    tiles[0][0] = 2;
    let with_network = json!({"board": tiles, "depth": 12, "time_limit_ms": TIME_LIMIT_MS});
    let junk = json!({"junk": nested_objects(LARGEST_REQUEST - 100)});
    vec![
        Request::new("POST /pad/solve", widest),
        Request::new("POST /2048/solve", with_network),
        Request::new("POST /cards/solve", heavy_level()),
        // A comment makes it Python, whose syntax tree is held beside the cards.
        Request::new("POST /cards/check", format!("# A level\n{}", heavy_level())),
        Request::new("POST /pad/check", junk),
    ]
}

fn jobs() -> Vec<Request> {
    let many = json!({"count": 10_000});
    vec![
        Request::new("POST /cards/generate", heavy_levels(10_000)),
        Request::new("POST /2048/play", recorded_games(10_000)),
        Request::new("POST /2048/play", json!({"games": 10_000})),
        Request::new("POST /lazor/generate", &many),
        Request::new("POST /sigmar/generate", &many),
    ]
}

fn downloads(service: &Service) -> Vec<Request> {
    let mut downloads = Vec::new();
    for (route, request) in [
        ("/cards/generate", heavy_levels(48)),
        ("/2048/play", recorded_games(4)),
    ] {
        let submission = Request::new(&format!("POST {route}"), request);
        let job: Value = serde_json::from_slice(&service.client().call(&submission).body)
            .expect("the job is taken");
        let job = format!("GET /jobs/{}", job["id"].as_str().expect("it has an id"));
        let end = Request::new(&format!("{job}/result.txt?wait=300"), "");
        assert_eq!(service.client().call(&end).status, 200);
        let endings = ["/events", "/result.txt", "/result.svg"];
        downloads.extend(endings.map(|ending| Request::new(&format!("{job}{ending}"), "")));
    }
    downloads
}

fn batches() -> Vec<Request> {
    let batch = |route: &str, request: Value| {
        let line = format!("{request}\n");
        let lines = line.repeat((LARGEST_BATCH / line.len()).min(10_000));
        Request::new(&format!("POST /{route}/solve/batch"), lines)
    };
    let board = &requests::pad_boards()[0];
    let long_answers = json!({"board": board, "beam_size": 30, "alternatives": 20});
    vec![batch("cards", heavy_level()), batch("pad", long_answers)]
}

/// The most pixels, in the most bytes.
fn screenshots() -> Vec<Request> {
    let mut file = Cursor::new(Vec::new());
    let written = RgbaImage::new(5000, 5000).write_to(&mut file, ImageFormat::Png);
    written.expect("the picture is written");
    let mut file = file.into_inner();
    file.resize(LARGEST_UPLOAD, 0);
    let routes = ["POST /pad/detect?solve=true", "POST /sigmar/detect"];
    routes.map(|line| Request::of_bytes(line, &file)).into()
}
