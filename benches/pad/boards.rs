//! Boards to measure on, and one timed solve.

use cpu_time::ProcessTime;
use puzzled::budget::Budget;
use puzzled::games::pad::{Answer, SolveRequest};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

/// The cells of the usual board, 6×5.
pub const USUAL_CELLS: usize = 30;
pub const USUAL_ORBS: &str = "RBGLDH";

/// `count` boards that each hold the orbs in `given`, with the rest drawn from `letters`.
pub fn random(seed: u64, count: usize, cells: usize, given: &str, letters: &str) -> Vec<String> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let letters = letters.as_bytes();
    let board = |_| {
        let mut orbs = given.as_bytes().to_vec();
        let draw = || *letters.choose(&mut random).expect("there are letters");
        orbs.resize_with(cells, draw);
        orbs.shuffle(&mut random);
        String::from_utf8(orbs).expect("letters are ASCII")
    };
    (0..count).map(board).collect()
}

/// The answer, and the CPU milliseconds that it took.
pub fn solve(board: &str, options: &Value, budget: &Budget) -> (Answer, f64) {
    let mut request = options.clone();
    request["board"] = board.into();
    let request: SolveRequest = serde_json::from_value(request).expect("the options are valid");
    let started = ProcessTime::now();
    let puzzle = request.validate().expect("the request is valid");
    let answer = puzzle.solve(budget);
    (answer, started.elapsed().as_secs_f64() * 1000.0)
}

pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

/// Starts a Markdown table.
pub fn print_header(columns: &[&str]) {
    println!("| {} |", columns.join(" | "));
    println!("|{}", " --- |".repeat(columns.len()));
}
