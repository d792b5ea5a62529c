//! A training run: phases, threads, and checkpoints.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::{fs, io, thread};

use indicatif::{ProgressBar, ProgressStyle};

use super::checkpoint::Checkpoint;
use super::learner::Learner;
use super::player::Player;
use super::size::Size;
use crate::games::g2048::solve::network::file::MOST_DROPPED;
use crate::hash::mix;

/// Millions of moves from one checkpoint to the next.
const CHECKPOINT_INTERVAL: u64 = 100;

/// Trains an n-tuple network, or goes on from its checkpoint.
#[derive(clap::Args)]
pub struct Training {
    /// The board that it plays on.
    #[arg(long, default_value = "4x4")]
    size: Size,
    /// Each as DROPPED:MILLIONS:RATE:LAST_RATE: the cells of each tuple that are not yet in use (2
    /// to 0), the moves to learn from, and the highest learning rate at the phase's start and at
    /// its end. Each size has its own default.
    #[arg(long, value_delimiter = ',')]
    phases: Vec<Phase>,
    /// Where the run is saved as it goes. For 4×4 it takes 900 MB.
    #[arg(long)]
    checkpoint: PathBuf,
    /// A network's file to begin from, such as a shipped one, if there is no checkpoint yet.
    #[arg(long)]
    from: Option<PathBuf>,
    /// With one thread, the same seed gives the same network.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// By default, every core.
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

/// A phase forgets the weights' past errors, which lets their rates rise again.
#[derive(Clone, Copy)]
struct Phase {
    dropped: usize,
    millions: u64,
    first_rate: f32,
    last_rate: f32,
}

impl Phase {
    fn parse(text: &str) -> Option<Self> {
        let [dropped, millions, first, last] = text.split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let rate = |text: &str| text.parse().ok().filter(|rate| (0.0..=2.0).contains(rate));
        Some(Self {
            dropped: dropped.parse().ok().filter(|&it| it <= MOST_DROPPED)?,
            millions: millions.parse().ok()?,
            first_rate: rate(first)?,
            last_rate: rate(last)?,
        })
    }

    fn rate_after(&self, millions: u64) -> f32 {
        let progress = millions as f32 / self.millions as f32;
        self.first_rate + progress * (self.last_rate - self.first_rate)
    }
}

impl FromStr for Phase {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text).ok_or(
            "give 0 to 2 dropped cells, millions of moves and two rates from 0 to 2, as in \
             0:500:1:0.1",
        )
    }
}

/// Runs the phases that the checkpoint has not been through.
pub fn train(training: &Training) -> io::Result<()> {
    let recipe = training.size.recipe();
    let phases = match &training.phases[..] {
        [] => Vec::from_iter(recipe.phases.split(',').filter_map(Phase::parse)),
        given => given.to_vec(),
    };
    let path = &training.checkpoint;
    let mut state = if path.exists() {
        Checkpoint::load(recipe.layout, path)?
    } else if let Some(file) = &training.from {
        Checkpoint::of_network(recipe.layout, &fs::read(file)?)?
    } else {
        Checkpoint::new(recipe.layout)
    };
    let threads = training
        .threads
        .map_or_else(thread::available_parallelism, Ok)?
        .get();
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} million moves, {eta} left");
    let bar = ProgressBar::new(phases.iter().map(|phase| phase.millions).sum())
        .with_style(style.map_err(io::Error::other)?)
        .with_position(state.millions_done);
    let mut phase_start = 0;
    for phase in &phases {
        if state.millions_done == phase_start {
            state.begin_phase(phase.dropped);
        }
        while state.millions_done < phase_start + phase.millions {
            let first = state.millions_done - phase_start;
            let end = phase.millions.min(first + CHECKPOINT_INTERVAL);
            let seed = mix(training.seed, state.millions_done);
            let player = Player {
                size: training.size,
                learner: Learner::new(&mut state, recipe.risk_per_break),
            };
            thread::scope(|scope| {
                for thread in 0..threads as u64 {
                    let millions = (first + thread..end).step_by(threads);
                    let rates = millions.map(|million| phase.rate_after(million));
                    let player = &player;
                    let bar = &bar;
                    scope.spawn(move || player.practise(rates, mix(seed, thread), bar));
                }
            });
            let moves = player.mean_game_length(seed);
            state.millions_done = phase_start + end;
            state.save(path)?;
            let done = state.millions_done;
            bar.suspend(|| eprintln!("{done} million: a game at depth 1 lasts {moves} moves"));
        }
        phase_start += phase.millions;
    }
    Ok(())
}
