//! Measures hints and ratings for cards. `docs/figures.md` has the commands and the results.

mod common;

use std::path::PathBuf;

use clap::Parser;
use common::{percentile, timed};
use puzzled::games::cards::{CheckRequest, GenerateRequest, Level, Slot, SolveRequest};
use puzzled::input::from_json;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

/// The states of play in which each level is asked for a hint.
const STATES: usize = 40;

#[derive(Parser)]
struct Options {
    /// A JSON file with a list of levels.
    #[arg(long)]
    levels: Option<PathBuf>,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    println!("| levels | hint: median ms | worst | undecided | rating: median ms | worst |");
    println!("| --- | --- | --- | --- | --- | --- |");
    if let Some(path) = options.levels {
        let bytes = std::fs::read(path).expect("the file can be read");
        let requests: Vec<SolveRequest> = from_json(&bytes).expect("it holds a list of levels");
        let level =
            |request: &SolveRequest| request.validate().expect("it is valid").level().clone();
        report("from the file", &Vec::from_iter(requests.iter().map(level)));
    }
    for (side, difficulty) in [(4, "expert"), (4, "easy"), (6, "expert"), (6, "easy")] {
        report(
            &format!("{side}×{side}, {difficulty}"),
            &generated(side, difficulty),
        );
    }
}

fn generated(side: usize, difficulty: &str) -> Vec<Level> {
    let wishes = json!({
        "rule": "color,number", "level_size": [side, side], "difficulty": difficulty,
        "count": 10, "seed": 1,
    });
    let request: GenerateRequest = from_json(wishes.to_string().as_bytes()).expect("it is valid");
    let made = request.generate().expect("it is valid").items.into_iter();
    made.map(|level| Level::new(level.rule, level.free_cards, level.level_layout))
        .collect::<Result<_, _>>()
        .expect("generated levels are valid")
}

fn report(name: &str, levels: &[Level]) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut hints = Vec::new();
    let mut undecided = 0;
    let mut ratings = Vec::new();
    for level in levels {
        for _ in 0..STATES {
            let request = played_at_random(level, &mut random);
            let (judgement, millis) = timed(|| request.check().expect("it is valid"));
            let has_hint = judgement.still_solvable == Some(true) || judgement.take_back.is_some();
            undecided += usize::from(!has_hint);
            hints.push(millis);
        }
        let mut request = SolveRequest::new(level.clone());
        request.rate = Some(true);
        ratings.push(timed(|| request.solve()).1);
    }
    println!(
        "| {name} | {:.3} | {:.2} | {undecided} of {} | {:.2} | {:.1} |",
        percentile(&hints, 50),
        percentile(&hints, 100),
        hints.len(),
        percentile(&ratings, 50),
        percentile(&ratings, 100),
    );
}

/// With any number of its cards down, in any slots.
fn played_at_random(level: &Level, random: &mut Xoshiro256PlusPlus) -> CheckRequest {
    let mut cards = level.free_cards().to_vec();
    let mut cells = Vec::from_iter(level.layout().open_slots());
    cards.shuffle(random);
    cells.shuffle(random);
    cells.truncate(random.random_range(0..=cells.len()));
    let mut filled = level.layout().clone();
    for (cell, card) in cells.into_iter().zip(cards) {
        filled[cell] = Slot::Card(card);
    }
    CheckRequest::new(level.clone(), filled)
}
