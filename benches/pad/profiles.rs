//! How well each profile and option is served at the default beam.

use puzzled::budget::Budget;
use puzzled::games::pad::Solution;
use serde_json::{Value, json};

use crate::Options;
use crate::boards::{self, USUAL_CELLS, mean, print_header, solve};

/// A name, the fire orbs that the board must hold, and the request.
fn cases() -> Vec<(&'static str, usize, Value)> {
    let one = |kind: &str| json!({"profiles": [{"kind": kind, "orbs": "R", "count": 1}]});
    let many = |kind: &str| json!({"profiles": [{"kind": kind}]});
    let only = |profile: Value| json!({"profiles": [profile]});
    vec![
        ("one fire `two_way`", 5, one("two_way")),
        ("one fire `l`", 6, one("l")),
        ("one fire `t`", 6, one("t")),
        ("one fire `plus`", 6, one("plus")),
        ("one fire `column`", 6, one("column")),
        ("one fire `row`", 7, one("row")),
        ("one fire `square`", 10, one("square")),
        ("one fire `soybean`", 11, one("soybean")),
        (
            "one fire `size` 7",
            8,
            json!({"profiles": [{"kind": "size", "size": 7, "orbs": "R", "count": 1}]}),
        ),
        ("every `two_way`", 5, many("two_way")),
        ("every `plus`", 5, many("plus")),
        ("every `row`", 6, many("row")),
        ("`colour`", 5, many("colour")),
        (
            "`colour` in 12 steps",
            5,
            json!({"max_steps": 12, "profiles": [{"kind": "colour"}]}),
        ),
        (
            "fire `plus`, then `colour`",
            6,
            json!({"profiles": [{"kind": "plus", "orbs": "R"}, {"kind": "colour"}]}),
        ),
        ("`orb`", 5, many("orb")),
        (
            "`orb`, 3 remaining",
            5,
            json!({"profiles": [{"kind": "orb", "remaining": 3}]}),
        ),
        (
            "6 fire `connected`",
            7,
            only(json!({"kind": "connected", "orbs": "R", "size": 6})),
        ),
        (
            "2 fire combos",
            6,
            only(json!({"kind": "combo", "orbs": "R", "target": 2})),
        ),
        (
            "`avoid` fire",
            5,
            only(json!({"kind": "avoid", "orbs": "R"})),
        ),
        (
            "`keep` 4 fire",
            7,
            only(json!({"kind": "keep", "orbs": "R", "count": 4})),
        ),
        ("two spinners", 5, json!({"spinners": [[1, 1], [3, 4]]})),
        ("the most combos in 15 steps", 5, json!({"max_steps": 15})),
        (
            "7 combos",
            5,
            json!({"profiles": [{"kind": "combo", "target": 7}]}),
        ),
        (
            "exactly 5 combos",
            5,
            json!({"profiles": [{"kind": "combo", "target": 5, "exact": true}]}),
        ),
        ("`min_erase` 4", 5, json!({"min_erase": 4})),
        ("`min_erase` 5", 5, json!({"min_erase": 5})),
        ("`diagonal`", 5, json!({"diagonal": true})),
        ("two cells sealed", 5, json!({"sealed": [[1, 1], [3, 4]]})),
        ("half of the orbs fire", 15, json!({})),
    ]
}

pub fn report(options: &Options) {
    let count = options.count;
    println!("\n{count} boards of {USUAL_CELLS} orbs for each row\n");
    print_header(&[
        "request", "all met", "achieved", "combos", "steps", "CPU ms",
    ]);
    for (name, fire_orbs, request) in cases() {
        let fire = "R".repeat(fire_orbs);
        let boards = boards::random(options.seed, count, USUAL_CELLS, &fire, "BGLDH");
        let run = |board: &String| solve(board, &request, &Budget::unlimited());
        let runs: Vec<_> = boards.iter().map(run).collect();
        let mean_of = |figure: fn(&Solution) -> usize| {
            mean(runs.iter().map(|(answer, _)| figure(&answer.best) as f64))
        };
        let met = 100.0 * mean_of(|best| best.profiles.iter().all(|profile| profile.met).into());
        let achieved = mean_of(|best| best.profiles[0].achieved);
        let combos = mean_of(|best| best.combo_count);
        let steps = mean_of(|best| best.steps);
        let cpu_ms = mean(runs.iter().map(|&(_, cpu_ms)| cpu_ms));
        println!("| {name} | {met:.0}% | {achieved:.2} | {combos:.2} | {steps:.1} | {cpu_ms:.1} |");
    }
}
