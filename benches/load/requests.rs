//! What the load is made of.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use crate::service::Request;

/// A hundred random boards of 6×5.
pub fn pad_boards() -> Vec<String> {
    const ORBS: &[u8] = b"RBGLDH";
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2026);
    let mut orb = || char::from(ORBS[random.random_range(0..ORBS.len())]);
    (0..100).map(|_| (0..30).map(|_| orb()).collect()).collect()
}

pub fn default_pad_solves() -> Vec<Request> {
    pad_boards()
        .iter()
        .map(|board| Request::new("POST /pad/solve", json!({"board": board})))
        .collect()
}

pub fn small_lazor_solve() -> Request {
    Request::new(
        "POST /lazor/solve",
        "GRID START\no o o\no o o\no o x\nGRID STOP\nA 2\nC 1\nL 0 1 1 1\nP 6 1\nP 1 0\n",
    )
}

pub fn huge_job() -> Request {
    Request::new(
        "POST /cards/generate",
        json!({"rule": "color,number", "level_size": [7, 7], "difficulty": "expert", "count": 10_000}),
    )
}

/// For each route that searches, the largest request of its kind, with a name.
pub fn largest(time_limit_ms: u64) -> Vec<(&'static str, Request)> {
    let mut board = vec![vec![0; 8]; 8];
    board[3][3] = 2;
    let sides = (0..=32)
        .flat_map(|x| (0..=32).map(move |y| (x, y)))
        .filter(|(x, y)| (x + y) % 2 == 1);
    let lasers: Vec<Value> = sides
        .clone()
        .step_by(23)
        .map(|(x, y)| json!({"x": x, "y": y, "dx": 1, "dy": -1}))
        .collect();
    let targets: Vec<Value> = sides
        .step_by(5)
        .map(|(x, y)| json!({"x": x, "y": y}))
        .collect();
    let lazor = json!({"grid": vec!["o".repeat(16); 16], "blocks": {"reflect": 30, "refract": 30}, "lasers": lasers, "targets": targets});
    // Long lists of values, of which only the last ones match.
    let card = |index: usize| json!({"color": Vec::from_iter((0..280).map(|value| 1000 * (value + 1) + index).chain([index % 3])), "number": index % 4});
    let cards = json!({"rule": "color,number", "free_cards": Vec::from_iter((0..64).map(card)), "level_layout": vec![vec![Value::Null; 8]; 8]});
    let marbles = "eQswfaaefwsmvq1aaeeffwwssQmvq2aefwaefwmvq3aaeeffwwmvq4aefwaefwq5mv6aaeeffwwssaefwaefwmvaaee";
    let profiles = [
        "square", "plus", "row", "l", "t", "two_way", "orb", "colour",
    ]
    .map(|kind| json!({"kind": kind}));
    let pad = json!({"board": "RBGLDHRRBGGLDDHRBBGLLDHHRGBLRDHBGRLDRBHGLR", "max_steps": 200, "diagonal": true, "alternatives": 20, "skyfall": true});
    let with = |request: &Value, more: Value| {
        let mut request = request.clone();
        request["time_limit_ms"] = json!(time_limit_ms);
        more.as_object()
            .into_iter()
            .flatten()
            .for_each(|(name, value)| request[name] = value.clone());
        request
    };
    let all = json!({"count_limit": (1u64 << 53) - 1});
    let path = Vec::from_iter((0..=200).map(|step| [0, step % 2]));
    [
        ("POST /pad/solve", with(&pad, json!({"beam_size": 1_000_000}))),
        ("POST /pad/solve?format=svg", with(&pad, json!({"beam_size": 1_000_000, "profiles": profiles}))),
        ("POST /pad/check", with(&pad, json!({"path": path, "profiles": profiles}))),
        ("POST /2048/solve", with(&json!({"board": board}), json!({"depth": 12, "algorithm": "minimax"}))),
        ("POST /2048/check", with(&json!({"board": board}), json!({"depth": 12, "move": "up"}))),
        ("POST /sigmar/solve", with(&json!({"board": marbles}), Value::Null)),
        ("POST /sigmar/check", with(&json!({"board": marbles}), Value::Null)),
        ("POST /lazor/solve?format=svg", with(&lazor, all.clone())),
        ("POST /lazor/check", with(&lazor, json!({"solution": vec!["C".repeat(16); 16]}))),
        ("POST /cards/solve?format=svg", with(&cards, all)),
        (
            "POST /cards/check",
            with(
                &cards,
                json!({"solution": Vec::from_iter((0..8).map(|row| Vec::from_iter((8 * row..8 * row + 8).map(card))))}),
            ),
        ),
        (
            "POST /cards/generate",
            with(
                &json!({"rule": "color,number", "level_size": ["<=64", "<=64"]}),
                json!({"deck": Vec::from_iter((0..2000).map(|index| format!("R{index}")))}),
            ),
        ),
    ]
    .map(|(line, body)| (line, Request::new(line, body)))
    .into()
}

/// Mostly quick solves of every game, some long ones, some jobs, and some mistakes.
pub fn mixed() -> Vec<Request> {
    let quick = [
        small_lazor_solve(),
        Request::new(
            "POST /2048/solve",
            json!({"board": [[0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]]}),
        ),
        Request::new(
            "POST /cards/solve",
            json!({"rule": "color,number", "free_cards": ["B3", "R3"], "level_layout": ["R1", null, null, "B7"]}),
        ),
        Request::new(
            "POST /sigmar/solve",
            json!({"board": format!("vm{}", ".".repeat(89))}),
        ),
        Request::new("POST /pad/solve", "{\"board\": \"short\"}"),
        Request::new("GET /jobs", ""),
        Request::new("GET /metrics", ""),
    ];
    let jobs = [
        Request::new(
            "POST /cards/generate?wait=10",
            json!({"rule": "color,number", "level_size": [5, 5], "count": 20}),
        ),
        Request::new(
            "POST /lazor/generate?wait=10&format=svg",
            json!({"count": 10}),
        ),
        Request::new("POST /sigmar/generate?wait=10&format=text", "{}"),
        Request::new(
            "POST /2048/play?wait=10",
            json!({"depth": 1, "record": true}),
        ),
    ];
    let long = largest(300).into_iter().map(|(_, request)| request);
    quick
        .iter()
        .cycle()
        .take(280)
        .cloned()
        .chain(default_pad_solves())
        .chain(jobs)
        .chain(long)
        .collect()
}
