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
    let request = json!({
        "rule": "color,number",
        "level_size": [7, 7],
        "difficulty": "expert",
        "count": 10_000,
    });
    Request::new("POST /cards/generate", request)
}

fn largest_lazor_level() -> Value {
    let points = (0..=32).flat_map(|x| (0..=32).map(move |y| (x, y)));
    let sides = points.filter(|(x, y)| (x + y) % 2 == 1);
    let laser = |(x, y)| json!({"x": x, "y": y, "dx": 1, "dy": -1});
    let target = |(x, y)| json!({"x": x, "y": y});
    json!({
        "grid": vec!["o".repeat(16); 16],
        "blocks": {"reflect": 30, "refract": 30},
        "lasers": sides.clone().step_by(23).map(laser).collect::<Value>(),
        "targets": sides.step_by(5).map(target).collect::<Value>(),
    })
}

/// It has a long list of values, of which only the last matches another card's.
fn costly_card(index: usize) -> Value {
    let own_values = (1..=280).map(|value| 1000 * value + index);
    let colors: Value = own_values.chain([index % 3]).collect();
    json!({"color": colors, "number": index % 4})
}

/// For each route that searches, the largest request of its kind, with a name.
pub fn largest(time_limit_ms: u64) -> Vec<(&'static str, Request)> {
    let pad = json!({
        "board": "RBGLDHRRBGGLDDHRBBGLLDHHRGBLRDHBGRLDRBHGLR",
        "max_steps": 200,
        "diagonal": true,
        "alternatives": 20,
        "skyfall": true,
    });
    let kinds = "square plus row l t two_way orb colour".split(' ');
    let profiles: Value = kinds.map(|kind| json!({"kind": kind})).collect();
    let widest = json!({"beam_size": 1_000_000});
    let widest_with_profiles = json!({"beam_size": 1_000_000, "profiles": profiles});
    let path: Value = (0..=200).map(|step| json!([0, step % 2])).collect();
    let longest_path = json!({"path": path, "profiles": profiles});

    let mut tiles = vec![vec![0; 8]; 8];
    tiles[3][3] = 2;
    let g2048 = json!({"board": tiles, "depth": 12});
    let sigmar = json!({
        "board": "eQswfaaefwsmvq1aaeeffwwssQmvq2aefwaefwmvq3aaee\
                  ffwwmvq4aefwaefwq5mv6aaeeffwwssaefwaefwmvaaee",
    });
    let lazor = largest_lazor_level();
    let all_glass = json!({"solution": vec!["C".repeat(16); 16]});

    let free_cards: Vec<Value> = (0..64).map(costly_card).collect();
    let cards = json!({
        "rule": "color,number",
        "free_cards": free_cards,
        "level_layout": vec![vec![Value::Null; 8]; 8],
    });
    let all_placed = json!({"solution": free_cards.chunks(8).collect::<Vec<_>>()});
    let generator = json!({
        "rule": "color,number",
        "level_size": ["<=64", "<=64"],
        "deck": (0..2000).map(|index| format!("R{index}")).collect::<Value>(),
    });
    let count_all = json!({"count_limit": (1u64 << 53) - 1});

    let requests = [
        ("POST /pad/solve", &pad, widest),
        ("POST /pad/solve?format=svg", &pad, widest_with_profiles),
        ("POST /pad/check", &pad, longest_path),
        ("POST /2048/solve", &g2048, json!({"algorithm": "minimax"})),
        ("POST /2048/check", &g2048, json!({"move": "up"})),
        ("POST /sigmar/solve", &sigmar, json!({})),
        ("POST /sigmar/check", &sigmar, json!({})),
        ("POST /lazor/solve?format=svg", &lazor, count_all.clone()),
        ("POST /lazor/check", &lazor, all_glass),
        ("POST /cards/solve?format=svg", &cards, count_all),
        ("POST /cards/check", &cards, all_placed),
        ("POST /cards/generate", &generator, json!({})),
        ("POST /pad/read", &pad, json!({})),
        ("POST /2048/read", &g2048, json!({})),
        ("POST /sigmar/read", &sigmar, json!({})),
        ("POST /lazor/read", &lazor, json!({})),
        ("POST /cards/read", &cards, json!({})),
    ];
    let complete = |(line, base, more): (&'static str, &Value, Value)| {
        let mut request = base.clone();
        request["time_limit_ms"] = json!(time_limit_ms);
        for (name, value) in more.as_object().into_iter().flatten() {
            request[name] = value.clone();
        }
        (line, Request::new(line, request))
    };
    requests.map(complete).into()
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
            json!({
                "rule": "color,number",
                "free_cards": ["B3", "R3"],
                "level_layout": ["R1", null, null, "B7"],
            }),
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
