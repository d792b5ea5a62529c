//! Measures the level generators. `docs/figures.md` has the commands and the results.

mod common;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Parser;
use common::percentile;
use cpu_time::ProcessTime;
use puzzled::budget::Budget;
use puzzled::games::{cards, lazor, sigmar};
use puzzled::input::{from_json, parse_literals};
use puzzled_core::production::{Producer, make_all};
use serde_json::{Value, json};

#[derive(Parser)]
struct Options {
    /// Run only the rows whose names hold one of these.
    filters: Vec<String>,
    /// How many levels to make for each row, each from a seed of its own.
    #[arg(long, default_value_t = 50)]
    count: u64,
    /// The time limit for each level.
    #[arg(long, default_value_t = 30)]
    time_limit_secs: u64,
    /// A JSON file of cards for the campaign, in place of its own deck.
    #[arg(long)]
    deck: Option<PathBuf>,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

/// A number that describes a level, with its name.
type Grade = (&'static str, fn(&Value) -> f64);

const WIN_RATE: Grade = ("win rate", |level| {
    level["win_rate"].as_f64().expect("it is rated")
});
const BARRED: Grade = ("barred", |level| {
    let rows = level["solution"].as_array().expect("it has a grid");
    let cells: String = rows.iter().filter_map(Value::as_str).collect();
    cells.matches('x').count() as f64 / cells.len() as f64
});

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    println!("| level | mean CPU ms | worst | not found | mean grade |");
    println!("| --- | --- | --- | --- | --- |");
    let cards = |size: Value, difficulty| {
        json!({
            "rule": "color,number", "level_size": size, "difficulty": difficulty
        })
    };
    let rows = [
        ("cards, row of 8, expert", cards(json!([8]), "expert")),
        ("cards, row of 20, expert", cards(json!([20]), "expert")),
        ("cards, row of 40, expert", cards(json!([40]), "expert")),
        ("cards, 4×4, expert", cards(json!([4, 4]), "expert")),
        ("cards, 5×5, expert", cards(json!([5, 5]), "expert")),
        ("cards, 6×6, expert", cards(json!([6, 6]), "expert")),
        ("cards, 7×7, expert", cards(json!([7, 7]), "expert")),
        ("cards, 8×8, expert", cards(json!([8, 8]), "expert")),
        ("cards, 6×6, medium", cards(json!([6, 6]), "medium")),
        ("cards, 8×8, easy", cards(json!([8, 8]), "easy")),
        (
            "cards, 6×6, exactly 7 solutions",
            solutions(json!([6, 6]), 7, 7),
        ),
        (
            "cards, 8×8, 50 to 55 solutions",
            solutions(json!([8, 8]), 50, 55),
        ),
        (
            "cards, row of 30, 5000 to 5010 solutions",
            solutions(json!([30]), 5000, 5010),
        ),
        ("cards, row of 64, expert", cards(json!([64]), "expert")),
        (
            "cards, 3×4, win rate 1% to 2%",
            win_rate(json!([3, 4]), 0.01, 0.02),
        ),
        (
            "cards, 6×6, win rate 50% to 60%",
            win_rate(json!([6, 6]), 0.5, 0.6),
        ),
        ("cards, a campaign of 30", campaign(options.deck.as_deref())),
    ];
    for (name, request) in rows {
        report(name, request, WIN_RATE, &options, |json| {
            from_json::<cards::GenerateRequest>(json)?.validate()
        });
    }
    for difficulty in [
        None,
        Some("easy"),
        Some("medium"),
        Some("hard"),
        Some("expert"),
    ] {
        let name = format!("Sigmar, {}", difficulty.unwrap_or("any"));
        report(
            &name,
            json!({"difficulty": difficulty}),
            WIN_RATE,
            &options,
            |json| from_json::<sigmar::GenerateRequest>(json)?.validate(),
        );
    }
    let rows = [
        (
            "Lazor, 4×4, 3 blocks, expert",
            lazor(4, json!({"A": 2, "C": 1}), "expert"),
        ),
        (
            "Lazor, 6×6, 6 blocks, expert",
            lazor(6, json!({"A": 5, "C": 1}), "expert"),
        ),
        (
            "Lazor, 6×6, 6 blocks, easy",
            lazor(6, json!({"A": 5, "C": 1}), "easy"),
        ),
        (
            "Lazor, 6×6, 7 blocks, one opaque, expert",
            lazor(6, json!({"A": 5, "B": 1, "C": 1}), "expert"),
        ),
        (
            "Lazor, 6×6, 4 blocks and portals, expert",
            lazor(6, json!({"A": 4, "W": 2}), "expert"),
        ),
        (
            "Lazor, 8×8, 8 blocks, expert",
            lazor(8, json!({"A": 7, "C": 1}), "expert"),
        ),
        (
            "Lazor, 10×10, 10 blocks, expert",
            lazor(10, json!({"A": 9, "C": 1}), "expert"),
        ),
        (
            "Lazor, 16×16, 16 blocks, expert",
            lazor(16, json!({"A": 15, "C": 1}), "expert"),
        ),
    ];
    for (name, request) in rows {
        report(name, request, BARRED, &options, |json| {
            from_json::<lazor::GenerateRequest>(json)?.validate()
        });
    }
}

fn solutions(size: Value, min: u32, max: u32) -> Value {
    json!({"rule": "color,number", "level_size": size, "solutions": {"min": min, "max": max}})
}

fn win_rate(size: Value, min: f64, max: f64) -> Value {
    json!({"rule": "color,number", "level_size": size, "win_rate": {"min": min, "max": max}})
}

fn lazor(side: usize, blocks: Value, difficulty: &str) -> Value {
    json!({"level_size": [side, side], "blocks": blocks, "difficulty": difficulty})
}

/// The campaign of the manual.
fn campaign(deck: Option<&Path>) -> Value {
    let mut wishes = parse_literals(include_str!("../examples/campaign.py")).expect("it is valid");
    if let Some(path) = deck {
        let text = std::fs::read_to_string(path).expect("the deck can be read");
        wishes["deck"] = parse_literals(&text).expect("the deck is JSON");
        wishes["stages"][2]["starter_cards"] = json!([wishes["deck"][0]]);
    }
    wishes
}

fn report<Generator: Producer>(
    name: &str,
    mut request: Value,
    (grade_name, grade): Grade,
    options: &Options,
    validate: fn(&[u8]) -> Result<Generator, puzzled::input::Invalid>,
) {
    if !options.filters.is_empty() && !options.filters.iter().any(|filter| name.contains(filter)) {
        return;
    }
    let mut millis = Vec::new();
    let mut grades = Vec::new();
    for seed in 0..options.count {
        request["seed"] = json!(seed);
        let started = ProcessTime::now();
        let budget = Budget::within(Duration::from_secs(options.time_limit_secs));
        let generator = validate(request.to_string().as_bytes()).expect("the request is valid");
        let (levels, _) = make_all::<Value>(&generator, &budget);
        millis.push(started.elapsed().as_secs_f64() * 1000.0);
        let is_complete = levels.len() == generator.order().count;
        grades.extend(is_complete.then(|| grade(&levels[0])));
    }
    let mean = millis.iter().sum::<f64>() / millis.len() as f64;
    let missing = millis.len() - grades.len();
    println!(
        "| {name} | {mean:.1} | {:.0} | {missing} | {grade_name} {:.3} |",
        percentile(&millis, 100),
        grades.iter().sum::<f64>() / grades.len() as f64
    );
}
