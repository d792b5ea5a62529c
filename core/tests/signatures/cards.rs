use puzzled_core::budget::Budget;
use puzzled_core::games::cards::{GenerateRequest, SolveRequest};
use serde_json::{Value, json};

use crate::{Signature, read};

#[test]
fn solving_and_counting() {
    let hands_and_widths = [
        ("B5 B3 B5 B1 B1 Y5 R2 G2", 8),
        ("B8 G4 R9 Y7 R5 Y7 Y1 B7 R5 R5 Y4 G8 G9 B9", 14),
        ("R3 G1 B1 G4 R1 B1 G4 B1", 4),
        ("R2 B2 G4 Y1 R4 G4 G1 B1 B2", 3),
        ("R3 B1 G4 B5 G3 B1 B4 G3 R1 B4 G3 R5", 4),
        ("R1 R3 Y4 Y1 Y1 Y1 G2 G4 Y3 R4 B2 R2 B2 B1 Y3 Y3", 4),
        (
            "R4 R4 B1 R2 G4 R2 B2 R3 R3 B2 B1 G4 B2 B4 R4 B3 G3 B1 R4 R1",
            5,
        ),
    ];
    let mut signature = Signature::default();
    for (hand, width) in hands_and_widths {
        let cards: Vec<&str> = hand.split(' ').collect();
        let layout = vec![vec![Value::Null; width]; cards.len() / width];
        for count_limit in [1, 1000] {
            let request = json!({
                "rule": "color,number", "free_cards": cards, "level_layout": layout,
                "count_limit": count_limit,
            });
            let puzzle = read::<SolveRequest>(&request).validate().unwrap();
            let fields = ["/status", "/solution_count", "/stats/nodes"];
            signature.add(
                &json!([hand, width, count_limit]),
                puzzle.solve(&Budget::unlimited()),
                &fields,
            );
        }
    }
    signature.assert_is("cards-solve");
}

#[test]
fn generated_levels() {
    let requests = [
        json!({"rule": "color,number", "count": 3, "seed": 1}),
        json!({"rule": "color,number", "level_size": [4, 4], "difficulty": "expert", "seed": 2}),
        json!({
            "rule": "color,number", "cards": ["R3", "B3", "R1", "B7", "B1"], "count": 2, "seed": 3
        }),
        json!({
            "rule": "color,number", "level_size": ["<=6"], "difficulty": "hard",
            "seed": 9007199254740991_u64,
        }),
    ];
    let mut signature = Signature::default();
    for request in requests {
        let generator = read::<GenerateRequest>(&request).validate().unwrap();
        signature.add_job(
            &request,
            &generator,
            &["/solution_count", "/effort", "/level_layout", "/free_cards"],
        );
    }
    signature.assert_is("cards-generate");
}
