//! Measures the level generators. `docs/figures.md` has the commands and the results.

mod common;

use std::time::Duration;

use clap::Parser;
use common::percentile;
use cpu_time::ProcessTime;
use puzzled::budget::Budget;
use puzzled::games::{cards, lazor, sigmar};
use puzzled::input::from_json;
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
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    println!("| level | mean CPU ms | worst | not found | median grade |");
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
    ];
    for (name, request) in rows {
        report(name, request, "effort", &options, |json| {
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
            "win_rate",
            &options,
            |json| from_json::<sigmar::GenerateRequest>(json)?.validate(),
        );
    }
    for (side, reflect, difficulty) in [
        (4, 2, "expert"),
        (6, 5, "expert"),
        (6, 5, "easy"),
        (10, 9, "expert"),
        (16, 15, "expert"),
    ] {
        let name = format!("Lazor, {side}×{side}, {} blocks, {difficulty}", reflect + 1);
        let blocks = json!({"reflect": reflect, "refract": 1});
        let request =
            json!({"level_size": [side, side], "blocks": blocks, "difficulty": difficulty});
        report(&name, request, "solution_count", &options, |json| {
            from_json::<lazor::GenerateRequest>(json)?.validate()
        });
    }
}

/// `grade` names a number in each level.
fn report<Generator: Producer>(
    name: &str,
    mut request: Value,
    grade: &str,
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
        grades.extend(levels.first().and_then(|level| level[grade].as_f64()));
    }
    let mean = millis.iter().sum::<f64>() / millis.len() as f64;
    let missing = millis.len() - grades.len();
    println!(
        "| {name} | {mean:.1} | {:.0} | {missing} | {grade} {} |",
        percentile(&millis, 100),
        percentile(&grades, 50)
    );
}
