//! How well each profile and option is served at the default beam.

use puzzled::budget::Budget;
use puzzled::games::pad::Answer;
use serde_json::{Value, json};

use crate::Options;
use crate::boards::{self, mean, solve};

/// A name, the fire orbs that the board must hold, and the request.
fn cases() -> Vec<(&'static str, usize, Value)> {
    let one = |kind: &str| json!({"profiles": [{"kind": kind, "orbs": "R", "count": 1}]});
    let many = |kind: &str| json!({"profiles": [{"kind": kind}]});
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
    println!("\n{} boards of 30 orbs for each row\n", options.count);
    println!(
        "| request | all met | achieved | combos | steps | CPU ms |\n| --- | --- | --- | --- | --- | --- |"
    );
    for (name, fire_orbs, request) in cases() {
        let boards = boards::random(
            options.seed,
            options.count,
            30,
            &"R".repeat(fire_orbs),
            "BGLDH",
        );
        let runs: Vec<_> = boards
            .iter()
            .map(|board| solve(board, &request, &Budget::unlimited()))
            .collect();
        let mean_of = |figure: fn(&Answer) -> usize| {
            mean(runs.iter().map(|(answer, _)| figure(answer) as f64))
        };
        println!(
            "| {name} | {:.0}% | {:.2} | {:.2} | {:.1} | {:.1} |",
            100.0
                * mean_of(|answer| answer
                    .best
                    .profiles
                    .iter()
                    .all(|profile| profile.met)
                    .into()),
            mean_of(|answer| answer.best.profiles[0].achieved),
            mean_of(|answer| answer.best.combo_count),
            mean_of(|answer| answer.best.steps),
            mean(runs.iter().map(|&(_, cpu_ms)| cpu_ms)),
        );
    }
}
