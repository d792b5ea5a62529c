//! Teams and hands: the default search beside a far wider one, and beside the most combos.

use puzzled::budget::Budget;
use puzzled::games::pad::Solution;
use serde_json::{Value, json};

use crate::Options;
use crate::boards::{self, USUAL_CELLS, USUAL_ORBS, mean, print_header, solve};

/// The beam that stands for the best that can be had.
const WIDE_BEAM: usize = 20_000;

/// A name, the orbs that each board holds, and the team with its enemy.
fn teams() -> Vec<(&'static str, &'static str, Value)> {
    let member =
        |colours: &str, shapes| json!({"attack": 3000, "colours": colours, "shapes": shapes});
    let plain = |colours| member(colours, json!({}));
    let bonus = |when: Value, multiplier: f64| json!({"when": [when], "multiplier": multiplier});
    let many_combos = bonus(json!({"kind": "combo", "target": 6}), 3.0);
    let fours = json!({"team": {
        "members": [member("GG", json!({"two_way": 4.84})), member("GB", json!({"two_way": 2.2}))],
        "bonuses": [bonus(json!({"kind": "combo", "orbs": "G", "target": 2}), 5.0), many_combos],
    }});
    let colours = json!({"enemy": {"colour": "D", "combo_shield": 5}, "team": {
        "members": [plain("LR"), plain("BG"), member("DL", json!({"l": 2.2}))],
        "bonuses": [bonus(json!({"kind": "colour", "count": 4}), 12.0)],
    }});
    let crosses = json!({"team": {
        "members": [member("RD", json!({"plus": 2.5})), plain("DR")],
        "bonuses": [{"when": [{"kind": "plus", "orbs": "RD"}], "multiplier": 3, "repeats": true}],
    }});
    let rows = json!({"enemy": {"absorbs": "L"}, "team": {
        "members": [plain("BB"), plain("BL")],
        "bonuses": [bonus(json!({"kind": "connected", "orbs": "B", "size": 7}), 6.0)],
        "row_bonus": {"B": 1.2},
    }});
    let square = json!({"enemy": {"void_from": 30_000}, "team": {
        "members": [member("RR", json!({"square": 6.25})), plain("GR")],
        "bonuses": [many_combos],
    }});
    vec![
        ("combos of four", "GGGG", fours),
        ("four colours", "", colours),
        ("crosses", "RRRRR", crosses),
        ("rows", "BBBB", rows),
        ("a square against a void", "RRRRRRRRR", square),
    ]
}

fn run(boards: &[String], request: &Value) -> (Vec<Solution>, f64) {
    let solve_one = |board: &String| solve(board, request, &Budget::unlimited());
    let runs: Vec<_> = boards.iter().map(solve_one).collect();
    let cpu_ms = mean(runs.iter().map(|&(_, cpu_ms)| cpu_ms));
    (
        runs.into_iter().map(|(answer, _)| answer.best).collect(),
        cpu_ms,
    )
}

fn mean_of(solutions: &[Solution], figure: fn(&Solution) -> usize) -> f64 {
    mean(solutions.iter().map(|best| figure(best) as f64))
}

fn with(request: &Value, field: &str, value: Value) -> Value {
    let mut request = request.clone();
    request[field] = value;
    request
}

pub fn damage(options: &Options) {
    println!("\n{} boards for each team\n", options.count);
    print_header(&["team", "the most combos", "`damage`", "steps", "CPU ms"]);
    for (name, given, request) in teams() {
        let boards = boards::random(options.seed, options.count, USUAL_CELLS, given, USUAL_ORBS);
        let (ours, cpu_ms) = run(&boards, &request);
        let (wide, _) = run(&boards, &with(&request, "beam_size", WIDE_BEAM.into()));
        let (by_combos, _) = run(
            &boards,
            &with(&request, "profiles", json!([{"kind": "combo"}])),
        );
        let percent = |solutions: &[Solution]| {
            let share = |board: usize| {
                let damage = |of: &[Solution]| of[board].damage.unwrap_or(0.0).max(0.0);
                damage(solutions) / damage(&wide).max(damage(&ours)).max(1.0)
            };
            100.0 * mean((0..boards.len()).map(share))
        };
        let steps = mean_of(&ours, |best| best.steps);
        let by_combos = percent(&by_combos);
        let ours = percent(&ours);
        println!("| {name} | {by_combos:.0}% | {ours:.1}% | {steps:.1} | {cpu_ms:.0} |");
    }
}

pub fn hands(options: &Options) {
    println!("\n{} boards for each row\n", options.count);
    print_header(&["request", "combos", "steps", "turns", "`drag_ms`", "CPU ms"]);
    let boards = boards::random(options.seed, options.count, USUAL_CELLS, "", USUAL_ORBS);
    for request in [
        json!({}),
        json!({"hand": {}}),
        json!({"hand": {}, "beam_size": WIDE_BEAM}),
        json!({"hand": {}, "tradeoffs": true}),
        json!({"max_turns": 8}),
        json!({"move_time_ms": 3000}),
    ] {
        let (solutions, cpu_ms) = run(&boards, &request);
        let combos = mean_of(&solutions, |best| best.combo_count);
        let steps = mean_of(&solutions, |best| best.steps);
        let turns = mean_of(&solutions, |best| best.turns);
        let drag_ms = mean_of(&solutions, |best| best.drag_ms as usize);
        println!(
            "| `{request}` | {combos:.2} | {steps:.1} | {turns:.1} | {drag_ms:.0} | {cpu_ms:.1} |"
        );
    }
}

/// Boards that skills make, beside the usual ones.
pub fn crowded(options: &Options) {
    println!("\n{} boards for each row\n", options.count);
    print_header(&[
        "cells",
        "drawn from",
        "met",
        "combos",
        "`possible_combos`",
        "CPU ms",
    ]);
    for cells in [USUAL_CELLS, 42] {
        for letters in [USUAL_ORBS, "RB", "RRRB", "RRRRBG"] {
            let boards = boards::random(options.seed, options.count, cells, "", letters);
            let (solutions, cpu_ms) = run(&boards, &json!({}));
            let met = 100.0 * mean_of(&solutions, |best| best.profiles[0].met.into());
            let combos = mean_of(&solutions, |best| best.combo_count);
            let possible = mean_of(&solutions, |best| best.possible_combos);
            println!(
                "| {cells} | `{letters}` | {met:.0}% | {combos:.2} | {possible:.2} | {cpu_ms:.1} |"
            );
        }
    }
}
