//! Boards to measure on, and one timed solve.

use cpu_time::ProcessTime;
use puzzled::budget::Budget;
use puzzled::games::pad::{Answer, SolveRequest};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

/// `count` boards that each hold the orbs in `given`, with the rest drawn from `letters`.
pub fn random(seed: u64, count: usize, cells: usize, given: &str, letters: &str) -> Vec<String> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let board = |_| {
        let mut orbs = given.as_bytes().to_vec();
        orbs.resize_with(cells, || {
            *letters
                .as_bytes()
                .choose(&mut random)
                .expect("there are letters")
        });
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
    let answer = request
        .validate()
        .expect("the request is valid")
        .solve(budget);
    (answer, started.elapsed().as_secs_f64() * 1000.0)
}

pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
