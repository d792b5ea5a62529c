use puzzled_core::budget::Budget;
use puzzled_core::games::g2048::{PlayRequest, SolveRequest};
use serde_json::json;

use crate::{Signature, read};

#[test]
fn single_moves() {
    let open = json!([[0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]]);
    let crowded = json!([
        [2, 0, 4, 2],
        [8, 16, 4, 0],
        [256, 128, 64, 32],
        [512, 1024, 2048, 8192]
    ]);
    let small = json!([[2, 0, 0], [4, 2, 0], [16, 8, 8]]);
    let wide = json!([[0, 2, 0, 0, 4], [0, 0, 8, 2, 2], [128, 64, 32, 8, 4]]);
    let requests = [
        json!({"board": open}),
        json!({"board": open, "depth": 5}),
        json!({"board": open, "algorithm": "expectimax"}),
        json!({"board": open, "algorithm": "minimax"}),
        json!({"board": crowded}),
        json!({"board": crowded, "depth": 5}),
        json!({"board": crowded, "algorithm": "expectimax"}),
        json!({"board": crowded, "algorithm": "minimax", "weights": {"corner": 20}}),
        json!({"board": small}),
        json!({"board": small, "algorithm": "minimax"}),
        json!({"board": small, "algorithm": "expectimax"}),
        json!({"board": [[2, 0, 4], [16, 8, 0], [64, 32, 4], [512, 256, 128]]}),
        // No other test solves this size, so its table begins empty.
        json!({"board": [[2, 0], [16, 4]]}),
        json!({"board": wide, "four_chance": 0.5}),
    ];
    let mut signature = Signature::default();
    for request in requests {
        let puzzle = read::<SolveRequest>(&request).validate().unwrap();
        let fields = ["/move", "/depth", "/stats/nodes", "/values"];
        signature.add(&request, puzzle.solve(&Budget::unlimited()), &fields);
    }
    signature.assert_is("2048-solve");
}

#[test]
fn whole_games() {
    let requests = [
        json!({"games": 4, "depth": 1, "seed": 1}),
        json!({"games": 2, "depth": 2, "seed": 2}),
        json!({"max_moves": 2000, "seed": 3}),
        json!({"games": 2, "algorithm": "expectimax", "depth": 2, "seed": 4}),
        json!({"games": 2, "algorithm": "minimax", "depth": 2, "seed": 5}),
        json!({"games": 2, "size": [3, 4], "depth": 2, "seed": 6}),
        json!({"games": 2, "size": [3, 2], "seed": 7}),
        json!({"games": 2, "size": 3, "seed": 9007199254740991_u64}),
    ];
    let mut signature = Signature::default();
    for request in requests {
        let games = read::<PlayRequest>(&request).validate().unwrap();
        signature.add_job(&request, &games, &["/score", "/max_tile", "/move_count"]);
    }
    signature.assert_is("2048-play");
}
