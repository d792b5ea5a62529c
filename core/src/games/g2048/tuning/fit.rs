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

/// Prints weights for `solve/mod.rs`, after each round.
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
    let strategy = Strategy::new(
        if options.expectimax {
            Algorithm::Expectimax
        } else {
            Algorithm::Minimax
        },
        options.depth,
    );
    let (mut random, mut logs, mut spreads) =
        (Random::seed_from_u64(options.seed), [1.0; 5], [2.5; 5]);
    (logs[MONOTONICITY], spreads[MONOTONICITY]) = (0.0, 0.0);
    for round in 1..=options.rounds {
        let order = Order {
            count: options.games,
            seed: Some(random.random()),
            time_limit: Duration::MAX,
            items: "games",
        };
        let mut draw = || {
            std::array::from_fn(|term| logs[term] + spreads[term] * random.random_range(-1.0..1.0))
        };
        let candidates: Vec<[f64; 5]> = (0..CANDIDATES).map(|_| draw()).collect();
        let play = |logs: [f64; 5]| {
            let strategy = Strategy {
                weights: logs.map(f64::exp),
                ..strategy
            };
            let games = Match {
                order,
                strategy,
                start: Board::empty(4, 4),
                max_moves: usize::MAX,
                record: false,
            };
            // The mean of the logarithm, since it is early losses that matter.
            let (games, _) = make_all::<Game>(&games, &Budget::unlimited());
            (
                mean(games.iter().map(|game| (game.score as f64).ln())),
                logs,
            )
        };
        let mut ranked: Vec<(f64, [f64; 5])> = candidates.into_par_iter().map(play).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (scores, elite): (Vec<f64>, Vec<[f64; 5]>) = ranked.into_iter().take(ELITE).unzip();
        logs = std::array::from_fn(|term| mean(elite.iter().map(|best| best[term])));
        spreads = std::array::from_fn(|term| {
            spreads[term]
                .midpoint(2.0 * mean(elite.iter().map(|best| (best[term] - logs[term]).abs())))
        });
        println!(
            "round {round}: typical score {:.0} round {:.2?}",
            mean(scores.into_iter()).exp(),
            logs.map(f64::exp)
        );
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
