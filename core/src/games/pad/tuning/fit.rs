//! Fits the weights of the terms beside the network, by coordinate search over mixed profiles.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::boards::{Random, draw};
use crate::budget::Budget;
use crate::games::pad::profile::{Outcome, PROGRESS_PER_COMBO};
use crate::games::pad::solve::moves::usual_step_cost;
use crate::games::pad::solve::weights::Weights;
use crate::games::pad::{Puzzle, SolveRequest, rules};

/// What a combo's worth of the profiles is worth, in steps.
const PROGRESS_WORTH: f64 = 60.0;
/// What a combo is worth, in steps.
const COMBO_WORTH: f64 = 15.0;
/// What each sweep over the weights multiplies or divides them by, from coarse to fine.
const FACTORS: [f64; 4] = [2.0, 1.4, 1.4, 1.2];
/// The weights are fitted on boards of 6×5, and serve every size.
const CELLS: usize = 30;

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
    let mut best = Weights::TUNED;
    let mut best_worth = mean_worth(&puzzles, &best);
    println!("{best_worth:.2}: {best:?}");
    for factor in FACTORS {
        for term in 0..best.terms().len() {
            for factor in [factor, 1.0 / factor] {
                let before = best_worth;
                loop {
                    let mut trial = best;
                    let weight = &mut trial.terms()[term];
                    **weight = (f64::from(**weight) * factor).round() as i32;
                    let trial_worth = mean_worth(&puzzles, &trial);
                    if trial_worth <= best_worth {
                        break;
                    }
                    best = trial;
                    best_worth = trial_worth;
                    println!("{best_worth:.2}: {best:?}");
                }
                if best_worth > before {
                    break;
                }
            }
        }
    }
}

fn mean_worth(puzzles: &[Puzzle], weights: &Weights) -> f64 {
    let worth = |puzzle: &Puzzle| {
        let best = puzzle.solve_with(weights, &Budget::unlimited()).best;
        let outcome = Outcome::new(&rules::clear(&best.dragged_board, puzzle.matching));
        let progress =
            f64::from(puzzle.profiles.progress(&outcome)) / f64::from(PROGRESS_PER_COMBO);
        let steps = f64::from(best.cost) / f64::from(usual_step_cost(&puzzle.movement));
        PROGRESS_WORTH * progress + COMBO_WORTH * best.combo_count as f64 - steps
    };
    // Summed in order, so that the threads cannot change the rounding.
    let worths: Vec<f64> = puzzles.par_iter().map(worth).collect();
    worths.iter().sum::<f64>() / puzzles.len() as f64
}

fn puzzles(fitting: &Fitting) -> Vec<Puzzle> {
    let one = |kind: &str| json!({"profiles": [{"kind": kind, "orbs": "R", "count": 1}]});
    // Each with the number of fire orbs on its boards.
    let requests = [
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
        (5, json!({"hand": {}})),
        (
            6,
            json!({"hand": {}, "profiles": [{"kind": "plus", "orbs": "R", "count": 1}]}),
        ),
    ];
    let mut random = Random::seed_from_u64(fitting.seed);
    let puzzle = |(fire_orbs, request): &(usize, Value)| {
        let others = draw(&mut random, CELLS - fire_orbs, "BGLDH");
        let mut orbs: Vec<char> = others.chars().collect();
        orbs.resize(CELLS, 'R');
        orbs.shuffle(&mut random);
        let mut request = request.clone();
        request["board"] = String::from_iter(orbs).into();
        request["beam_size"] = fitting.beam_size.into();
        let request: SolveRequest = serde_json::from_value(request).expect("it is well formed");
        request.validate().expect("it is valid")
    };
    requests
        .iter()
        .cycle()
        .take(requests.len() * fitting.boards)
        .map(puzzle)
        .collect()
}
