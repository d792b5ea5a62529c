//! Trains one board size's network by rounds of self-play.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::boards::{Random, draw, lesson};
use super::model::{Model, Optimiser, add, learn_from};
use super::self_play::{Contest, Game, play};
use crate::games::pad::SolveRequest;
use crate::games::pad::board::Size;
use crate::games::pad::solve::network::{Network, UNITS, weights_in};
use crate::simd::with_best_simd;

const BOARDS_PER_ROUND: usize = 2000;
/// Contests kept from earlier rounds.
const MEMORY: usize = 1_500_000;
const BATCH: usize = 512;
/// A batch is split this many ways whatever the number of threads, so that a seed gives one result.
const SHARDS: usize = 2;
/// How many times each contest is learned from, on average.
const REUSE: usize = 3;

/// Trains the network for one board size.
#[derive(clap::Args)]
pub struct Training {
    /// Cells on the board: 20, 30 or 42.
    #[arg(long)]
    cells: usize,
    /// Where to write the weights, after every round.
    #[arg(long)]
    output: PathBuf,
    /// Weights to go on from, in place of random ones.
    #[arg(long)]
    resume: Option<PathBuf>,
    /// Rounds of 2000 boards.
    #[arg(long, default_value_t = 100)]
    rounds: usize,
    /// The beam's width in self-play.
    #[arg(long, default_value_t = 300)]
    beam_size: usize,
    /// The learning rate in the first round. It falls to 0 by the last.
    #[arg(long, default_value_t = 0.01)]
    rate: f32,
    /// Seeds the boards and the first weights.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Runs the training and reports its progress on standard output.
pub fn train(training: &Training) -> io::Result<()> {
    let size = Size::with_cells(training.cells)
        .ok_or_else(|| io::Error::other("--cells must be 20, 30 or 42"))?;
    let mut random = Random::seed_from_u64(training.seed);
    let mut model = match &training.resume {
        Some(path) => Model::from_weights(size, &weights_in(&std::fs::read(path)?))
            .ok_or_else(|| io::Error::other("--resume is not for this board size"))?,
        None => Model::random(size, &mut random),
    };
    let (mut optimiser, mut contests, started) = (
        Optimiser::new(model.layout),
        VecDeque::new(),
        Instant::now(),
    );
    for round in 1..=training.rounds {
        let network = Network::new(size, &model.weights());
        let games = play_all(
            &network,
            training.beam_size,
            BOARDS_PER_ROUND,
            &mut random,
            |random| lesson(random, size),
        );
        let before = contests.len();
        contests.extend(games.into_iter().flat_map(|game| game.contests));
        let batches = REUSE * (contests.len() - before) / BATCH;
        // Early rounds are forgotten soon: they show the mistakes of a far worse network.
        contests.drain(
            ..contests
                .len()
                .saturating_sub(MEMORY)
                .max(before / (4 + round / 2)),
        );

        let rate = training.rate * (1.0 - (round - 1) as f32 / training.rounds as f32);
        let loss: f32 = (0..batches)
            .map(|_| learn_batch(&mut model, &mut optimiser, &contests, rate, &mut random))
            .sum();
        let weights = model.weights();
        std::fs::write(
            &training.output,
            weights
                .iter()
                .flat_map(|weight| weight.to_le_bytes())
                .collect::<Vec<_>>(),
        )?;
        if round % 10 == 0 || round == training.rounds {
            let (seconds, loss) = (started.elapsed().as_secs(), loss / batches as f32);
            println!(
                "round {round}, {seconds} s: loss {loss:.3}; {}",
                examine(&Network::new(size, &weights), size)
            );
        }
    }
    Ok(())
}

fn play_all(
    network: &Network,
    width: usize,
    count: usize,
    random: &mut Random,
    request: impl Fn(&mut Random) -> SolveRequest + Sync,
) -> Vec<Game> {
    let seeds: Vec<u64> = (0..count).map(|_| random.random()).collect();
    let game = |seed| {
        let mut random = Random::seed_from_u64(seed);
        play(
            &request(&mut random).validate().expect("lessons are valid"),
            network,
            width,
            &mut random,
        )
    };
    seeds.into_par_iter().map(game).collect()
}

fn learn_batch(
    model: &mut Model,
    optimiser: &mut Optimiser,
    contests: &VecDeque<Contest>,
    rate: f32,
    random: &mut Random,
) -> f32 {
    let picks: Vec<(usize, bool)> = (0..BATCH)
        .map(|_| (random.random_range(0..contests.len()), random.random()))
        .collect();
    let learn_shard = |picks: &[(usize, bool)]| {
        let mut gradient = vec![[0.0; UNITS]; model.rows.len()];
        let losses = picks.iter().map(|&(index, mirrored)| {
            with_best_simd!(|_simd| learn_from(model, &contests[index], mirrored, &mut gradient))
        });
        (losses.sum::<f32>(), gradient)
    };
    let mut shards: Vec<_> = picks.par_chunks(BATCH / SHARDS).map(learn_shard).collect();
    let (mut loss, mut gradient) = shards.remove(0);
    for (shard_loss, shard_gradient) in shards {
        loss += shard_loss;
        gradient
            .iter_mut()
            .zip(&shard_gradient)
            .for_each(|(sum, row)| add(sum, row));
    }
    optimiser.step(model, &gradient, rate);
    loss / BATCH as f32
}

/// How the network does on a fixed set of usual boards that it never learns from.
fn examine(network: &Network, size: Size) -> String {
    let usual = |random: &mut Random| {
        let mut request = SolveRequest::new(&draw(random, size.cell_count(), "RBGLDH"));
        request.max_steps = Some(100);
        request
    };
    let games = play_all(
        network,
        300,
        1000,
        &mut Random::seed_from_u64(u64::MAX),
        usual,
    );
    let steps = games.iter().map(|game| game.steps).sum::<usize>() as f64 / games.len() as f64;
    let reached = games.iter().filter(|game| game.reached_goal).count();
    format!(
        "at beam 300, {reached} of {} boards reach max_combos, in {steps:.2} steps",
        games.len()
    )
}
