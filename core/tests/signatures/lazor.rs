use puzzled_core::budget::Budget;
use puzzled_core::games::lazor::{GenerateRequest, SolveRequest};
use serde_json::json;

use crate::{Signature, read};

#[test]
fn solving_and_counting() {
    let levels = [
        "GRID START\nooo\nooo\nooo\nGRID STOP\n\
         A 2\nB 0\nC 1\nL 0 1 1 1\nL 5 0 -1 1\nP 1 4\nP 5 2\n",
        "GRID START\noooo\noooo\noooo\noooo\nGRID STOP\n\
         A 3\nB 0\nC 1\nL 0 1 1 1\nL 7 0 -1 1\nP 5 2\nP 7 6\nP 2 3\n",
        "GRID START\noooo\noooo\noooo\noooo\nGRID STOP\n\
         A 2\nB 1\nC 0\nL 0 1 1 1\nL 7 0 -1 1\nP 1 2\nP 2 3\nP 4 5\nP 7 4\nP 5 6\n",
        "GRID START\nooooo\nooooo\nooooo\nooooo\nooooo\nGRID STOP\n\
         A 4\nB 1\nC 1\nL 0 1 1 1\nL 9 0 -1 1\nP 4 9\nP 5 8\nP 5 6\nP 2 9\n",
        "GRID START\nooooo\nooooo\nooooo\nooooo\nooooo\nGRID STOP\n\
         A 3\nB 0\nC 2\nL 0 1 1 1\nL 9 0 -1 1\nP 1 4\nP 6 1\nP 6 9\nP 4 1\nP 7 8\nP 9 2\n",
        "GRID START\noooooo\noooooo\noooooo\noooooo\noooooo\noooooo\nGRID STOP\n\
         A 4\nB 0\nC 1\nL 0 1 1 1\nL 11 0 -1 1\n\
         P 1 2\nP 2 1\nP 3 6\nP 10 9\nP 6 7\nP 11 8\nP 4 5\n",
        "GRID START\nooooooo\nooooooo\nooooooo\nooooooo\nooooooo\nooooooo\nooooooo\nGRID STOP\n\
         A 5\nB 1\nC 1\nL 0 1 1 1\nL 13 0 -1 1\n\
         P 13 6\nP 10 11\nP 7 4\nP 4 5\nP 5 8\nP 10 9\nP 10 7\n",
    ];
    let mut signature = Signature::default();
    for level in levels {
        for count_limit in [1, 1000] {
            let request = json!({"bff": level, "count_limit": count_limit});
            let puzzle = read::<SolveRequest>(&request).validate().unwrap();
            let fields = ["/status", "/solution_count", "/stats/nodes", "/grid"];
            signature.add(&request, puzzle.solve(&Budget::unlimited()), &fields);
        }
    }
    signature.assert_is("lazor-solve");
}

#[test]
fn generated_levels() {
    let requests = [
        json!({"count": 3, "seed": 1}),
        json!({
            "level_size": [5, 5], "blocks": {"reflect": 3, "opaque": 1, "refract": 1},
            "difficulty": "expert", "seed": 2,
        }),
        json!({"solutions": {"min": 4, "max": 8}, "seed": 9007199254740991_u64}),
    ];
    let mut signature = Signature::default();
    for request in requests {
        let generator = read::<GenerateRequest>(&request).validate().unwrap();
        signature.add_job(&request, &generator, &["/solution_count", "/bff"]);
    }
    signature.assert_is("lazor-generate");
}
