//! Fits the weights of the terms beside the network, by coordinate search over mixed profiles.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::boards::{Random, draw};
use crate::budget::Budget;
use crate::games::pad::profile::Profiles;
use crate::games::pad::solve::weights::Weights;
use crate::games::pad::{Puzzle, SolveRequest};

/// What an answer is worth, in steps: for each combo's worth of its profiles, and for each combo.
const WORTH: (f64, f64) = (60.0, 15.0);

/// Fits the weights that steer toward shapes, and prints them for `solve/weights.rs`.
#[derive(clap::Args)]
pub struct Fitting {
    /// Boards for each kind of request.
    #[arg(long, default_value_t = 30)]
    boards: usize,
    /// The beam's width.
    #[arg(long, default_value_t = 250)]
    beam_size: usize,
    /// Seeds the boards.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Runs the search and reports each gain on standard output.
pub fn fit(fitting: &Fitting) {
    let puzzles = puzzles(fitting);
    let (mut best, mut best_worth) = (Weights::TUNED, worth(&puzzles, &Weights::TUNED));
    println!("{best_worth:.2}: {best:?}");
    for factor in [2.0, 1.4, 1.4, 1.2] {
        for term in 0..best.terms().len() {
            for factor in [factor, 1.0 / factor] {
                let before = best_worth;
                loop {
                    let mut trial = best;
                    let weight = &mut trial.terms()[term];
                    **weight = (f64::from(**weight) * factor).round() as i32;
                    let trial_worth = worth(&puzzles, &trial);
                    if trial_worth <= best_worth {
                        break;
                    }
                    (best, best_worth) = (trial, trial_worth);
                    println!("{best_worth:.2}: {best:?}");
                }
                if best_worth > before {
                    break;
                }
            }
        }
    }
}

fn worth(puzzles: &[Puzzle], weights: &Weights) -> f64 {
    let worth = |puzzle: &Puzzle| {
        let best = puzzle.solve_with(weights, &Budget::unlimited()).best;
        let progress = f64::from(puzzle.profiles.progress(&best.rank))
            / f64::from(Profiles::PROGRESS_PER_COMBO);
        WORTH.0 * progress + WORTH.1 * best.combo_count as f64 - best.steps as f64
    };
    puzzles
        .par_iter()
        .map(worth)
        .collect::<Vec<f64>>()
        .iter()
        .sum::<f64>()
        / puzzles.len() as f64
}

fn puzzles(fitting: &Fitting) -> Vec<Puzzle> {
    let one = |kind: &str| json!({"profiles": [{"kind": kind, "orbs": "R", "count": 1}]});
    let requests: [(usize, Value); 11] = [
        (9, one("square")),
        (11, one("square")),
        (6, one("row")),
        (5, one("column")),
        (5, one("l")),
        (6, one("plus")),
        (10, one("soybean")),
        (5, json!({"profiles": [{"kind": "two_way"}]})),
        (5, json!({"profiles": [{"kind": "orb", "remaining": 2}]})),
        (5, json!({"min_erase": 4})),
        (5, json!({"max_steps": 15})),
    ];
    let mut random = Random::seed_from_u64(fitting.seed);
    let puzzle = |(fire_orbs, request): &(usize, Value)| {
        let mut orbs: Vec<char> = draw(&mut random, 30 - fire_orbs, "BGLDH").chars().collect();
        orbs.resize(30, 'R');
        orbs.shuffle(&mut random);
        let mut request = request.clone();
        (request["board"], request["beam_size"]) =
            (String::from_iter(orbs).into(), fitting.beam_size.into());
        serde_json::from_value::<SolveRequest>(request)
            .expect("it is well formed")
            .validate()
            .expect("it is valid")
    };
    requests
        .iter()
        .cycle()
        .take(requests.len() * fitting.boards)
        .map(puzzle)
        .collect()
}
