//! Trains one board size's network by rounds of self-play.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io};

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::boards::{Random, USUAL_ORBS, draw, shape_request, training_request};
use super::model::{Model, add};
use super::optimiser::Adam;
use super::self_play::{Episode, Example, play};
use crate::games::pad::board::Size;
use crate::games::pad::solve::network::{Layout, Network, Style, UNITS, weights_in};
use crate::games::pad::{HandRequest, SolveRequest};
use crate::simd::with_best_simd;

const BOARDS_PER_ROUND: usize = 2000;
/// The most examples that the replay buffer holds.
const REPLAY_CAPACITY: usize = 1_500_000;
/// Each round drops one in this many of the older examples, and ever fewer as rounds go by.
const FORGETTING_DIVISOR: usize = 4;
const MINIBATCH: usize = 512;
/// A minibatch is split this many ways on any number of threads, so that a seed gives one result.
const SHARDS: usize = 2;
/// How many times each example is learned from, on average.
const REUSE: usize = 3;

const ROUNDS_PER_REPORT: usize = 5;
const VALIDATION_BOARDS: usize = 1000;
const VALIDATION_WIDTH: usize = 300;
const VALIDATION_STEPS: i64 = 100;
const VALIDATION_SEED: u64 = u64::MAX;

/// Trains the network for one board size.
#[derive(clap::Args)]
pub struct Training {
    /// Cells on the board: 20, 30 or 42.
    #[arg(long)]
    cells: usize,
    /// The kind of search that the network is for.
    #[arg(long, value_enum, default_value_t = Style::Steps)]
    style: Style,
    /// Where to write the weights, after every round.
    #[arg(long)]
    output: PathBuf,
    /// Weights to go on from, in place of random ones. Those for steps serve for any style.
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
    let layout = Layout::new(size, training.style);
    let mut random = Random::seed_from_u64(training.seed);
    let mut model = match &training.resume {
        Some(path) => load(path, layout)?,
        None => Model::random(layout, &mut random),
    };
    let mut adam = Adam::new(model.layout);
    let mut replay = VecDeque::new();
    let started = Instant::now();
    for round in 1..=training.rounds {
        let network = Network::new(layout, &model.weights());
        let request = |random: &mut Random| match layout.style {
            Style::Shapes => shape_request(random, size),
            Style::Steps | Style::Runs => training_request(random, size),
        };
        let width = training.beam_size;
        let episodes = play_all(&network, width, BOARDS_PER_ROUND, &mut random, request);
        let older = replay.len();
        replay.extend(episodes.into_iter().flat_map(|episode| episode.examples));
        let minibatches = REUSE * (replay.len() - older) / MINIBATCH;
        // Early rounds are forgotten soon: they show the mistakes of a far worse network.
        let stale = older / (FORGETTING_DIVISOR + round / 2);
        let overflow = replay.len().saturating_sub(REPLAY_CAPACITY);
        replay.drain(..stale.max(overflow));

        let share_done = (round - 1) as f32 / training.rounds as f32;
        let rate = training.rate * (1.0 - share_done);
        let mut total_loss = 0.0;
        for _ in 0..minibatches {
            total_loss += learn_minibatch(&mut model, &mut adam, &replay, rate, &mut random);
        }
        let weights = model.weights();
        save(&training.output, &weights)?;
        if round % ROUNDS_PER_REPORT == 0 || round == training.rounds {
            let seconds = started.elapsed().as_secs();
            let loss = total_loss / minibatches as f32;
            let report = validation_report(&Network::new(layout, &weights));
            println!("round {round}, {seconds} s: loss {loss:.3}; {report}");
        }
    }
    Ok(())
}

fn load(path: &Path, layout: Layout) -> io::Result<Model> {
    let weights = weights_in(&fs::read(path)?);
    Model::from_weights(layout, &weights)
        .ok_or_else(|| io::Error::other("--resume is for another network"))
}

fn save(path: &Path, weights: &[i16]) -> io::Result<()> {
    let bytes = weights.iter().flat_map(|weight| weight.to_le_bytes());
    fs::write(path, Vec::from_iter(bytes))
}

fn play_all(
    network: &Network,
    width: usize,
    count: usize,
    random: &mut Random,
    request: impl Fn(&mut Random) -> SolveRequest + Sync,
) -> Vec<Episode> {
    let seeds: Vec<u64> = (0..count).map(|_| random.random()).collect();
    let episode = |seed| {
        let mut random = Random::seed_from_u64(seed);
        let mut request = request(&mut random);
        request.hand = (network.layout.style == Style::Runs).then(HandRequest::default);
        let puzzle = request.validate().expect("it is valid");
        play(&puzzle, network, width, &mut random)
    };
    seeds.into_par_iter().map(episode).collect()
}

/// Takes one step of the optimiser, and returns the mean loss.
fn learn_minibatch(
    model: &mut Model,
    adam: &mut Adam,
    replay: &VecDeque<Example>,
    rate: f32,
    random: &mut Random,
) -> f32 {
    let pick = |_| {
        let example = &replay[random.random_range(0..replay.len())];
        let mirrored: bool = random.random();
        (example, mirrored)
    };
    let picks: Vec<_> = (0..MINIBATCH).map(pick).collect();
    let learn_shard = |picks: &[(&Example, bool)]| {
        let mut gradient = vec![[0.0; UNITS]; model.rows.len()];
        let mut loss = 0.0;
        for &(example, mirrored) in picks {
            loss += with_best_simd!(|_simd| model.add_gradient(example, mirrored, &mut gradient));
        }
        (loss, gradient)
    };
    let mut shards: Vec<_> = picks
        .par_chunks(MINIBATCH / SHARDS)
        .map(learn_shard)
        .collect();
    let (mut loss, mut gradient) = shards.remove(0);
    for (shard_loss, shard_gradient) in shards {
        loss += shard_loss;
        for (sum, row) in gradient.iter_mut().zip(&shard_gradient) {
            add(sum, row);
        }
    }
    adam.step(model, &gradient, rate);
    loss / MINIBATCH as f32
}

/// How the network does on a fixed set of usual boards that it never learns from.
fn validation_report(network: &Network) -> String {
    let size = network.layout.size;
    let usual = |random: &mut Random| {
        let mut request = match network.layout.style {
            Style::Shapes => shape_request(random, size),
            _ => SolveRequest::new(&draw(random, size.cell_count(), USUAL_ORBS)),
        };
        request.max_steps = Some(VALIDATION_STEPS);
        request
    };
    let mut random = Random::seed_from_u64(VALIDATION_SEED);
    let episodes = play_all(
        network,
        VALIDATION_WIDTH,
        VALIDATION_BOARDS,
        &mut random,
        usual,
    );
    let costs = episodes.iter().map(|episode| f64::from(episode.cost));
    let cost = costs.sum::<f64>() / VALIDATION_BOARDS as f64;
    let unit = if network.layout.style == Style::Runs {
        "ms"
    } else {
        "steps"
    };
    let reached = episodes
        .iter()
        .filter(|episode| episode.reached_goal)
        .count();
    format!(
        "at beam {VALIDATION_WIDTH}, {reached} of {VALIDATION_BOARDS} boards reach their goal, \
         in {cost:.2} {unit}"
    )
}
