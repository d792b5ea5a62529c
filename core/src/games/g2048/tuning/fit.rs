//! Fits the five weights of the hand-made evaluation, by the cross-entropy method: each round plays
//! the same games with many weights drawn round the current ones, and moves to the best of them.

use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::budget::Budget;
use crate::games::g2048::solve::Strategy;
use crate::games::g2048::{Algorithm, Board, Game, Match};
use crate::production::{Order, Random, make_all};

const CANDIDATES: usize = 24;
const ELITE: usize = 6;
/// Only the weights' ratios matter, so this one stays 1.
const MONOTONICITY: usize = 1;
/// The first round draws each weight's logarithm within this spread of this mean.
const FIRST_SPREAD: f64 = 2.5;
const FIRST_MEAN: f64 = 1.0;

/// The logarithms of the five weights.
type LogWeights = [f64; 5];

/// Prints weights for `solve/strategy.rs`, after each round.
#[derive(clap::Args)]
pub struct Fitting {
    /// Fit `expectimax`, not `minimax`.
    #[arg(long)]
    expectimax: bool,
    /// The search's depth in the games.
    #[arg(long, default_value_t = 3)]
    depth: usize,
    /// Games for each candidate in each round.
    #[arg(long, default_value_t = 30)]
    games: usize,
    /// Rounds of 24 candidates.
    #[arg(long, default_value_t = 8)]
    rounds: u64,
    /// Seeds the candidates and the games.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Runs the rounds.
pub fn fit(options: &Fitting) {
    let algorithm = if options.expectimax {
        Algorithm::Expectimax
    } else {
        Algorithm::Minimax
    };
    let strategy = Strategy::new(algorithm, options.depth);
    let mut random = Random::seed_from_u64(options.seed);
    let mut means: LogWeights = [FIRST_MEAN; 5];
    let mut spreads = [FIRST_SPREAD; 5];
    means[MONOTONICITY] = 0.0;
    spreads[MONOTONICITY] = 0.0;
    for round in 1..=options.rounds {
        let order = Order {
            count: options.games,
            seed: Some(random.random()),
            time_limit: Duration::MAX,
            items: "games",
        };
        let mut draw = |term: usize| means[term] + spreads[term] * random.random_range(-1.0..1.0);
        let candidates: Vec<LogWeights> = (0..CANDIDATES)
            .map(|_| std::array::from_fn(&mut draw))
            .collect();
        let mut ranked: Vec<_> = candidates
            .into_par_iter()
            .map(|candidate| (fitness(candidate, strategy, order), candidate))
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (scores, elite): (Vec<f64>, Vec<LogWeights>) = ranked.into_iter().take(ELITE).unzip();
        for term in 0..means.len() {
            means[term] = mean(elite.iter().map(|best| best[term]));
            let deviation = mean(elite.iter().map(|best| (best[term] - means[term]).abs()));
            // A uniform draw's spread is twice its mean deviation.
            spreads[term] = spreads[term].midpoint(2.0 * deviation);
        }
        let score = mean(scores.into_iter()).exp();
        let weights = means.map(f64::exp);
        println!("round {round}: typical score {score:.0} round {weights:.2?}");
    }
}

/// The mean logarithm of the games' scores, since it is early losses that matter.
fn fitness(candidate: LogWeights, mut strategy: Strategy, order: Order) -> f64 {
    strategy.weights = candidate.map(f64::exp);
    let games = Match {
        order,
        strategy,
        start: Board::empty(4, 4),
        max_moves: usize::MAX,
        target_tile: None,
        record: false,
    };
    let (games, _) = make_all::<Game>(&games, &Budget::unlimited());
    mean(games.iter().map(|game| (game.score as f64).ln()))
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
