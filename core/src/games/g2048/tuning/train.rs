//! A training run: phases, threads, and checkpoints.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::thread;

use indicatif::{ProgressBar, ProgressStyle};
use rand::SeedableRng;

use super::checkpoint::Checkpoint;
use super::learner::Learner;
use super::starts::{Focus, StartPool};
use crate::games::g2048::solve::packed::Packed;
use crate::hash::mix;
use crate::production::Random;
use crate::simd::with_best_simd;

/// Millions of moves from one checkpoint to the next.
const CHECKPOINT_INTERVAL: u64 = 250;
const SHIPPED_PHASES: &str = "4:20:0.5:broad,5:40:0.5:broad,6:2500:0.5:broad,6:1750:0.5:broad,\
    6:250:0.5:guided,6:2000:0.5:crowded,6:1000:0.25:crowded,6:1440:0.1:crowded";
const TEST_GAMES: usize = 200;

/// Trains the n-tuple network, or goes on from its checkpoint.
#[derive(clap::Args)]
pub struct Training {
    /// Each as CELLS:MILLIONS:RATE:STYLE: the cells of each tuple in use (4 to 6), the moves to
    /// learn from, the highest learning rate, and `broad`, `crowded` (mostly just before large
    /// merges) or `guided` (the same, playing as if the board were downgraded).
    #[arg(long, value_delimiter = ',', default_value = SHIPPED_PHASES)]
    phases: Vec<Phase>,
    /// Where the run is saved as it goes. It takes 730 MB.
    #[arg(long)]
    checkpoint: PathBuf,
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
    width: usize,
    millions: u64,
    rate: f32,
    focus: Focus,
    is_guided: bool,
}

impl Phase {
    fn parse(text: &str) -> Option<Self> {
        let [width, millions, rate, style] = text.split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let focus = match style {
            "broad" => Focus::BROAD,
            "crowded" | "guided" => Focus::CROWDED,
            _ => return None,
        };
        let phase = Self {
            width: width.parse().ok()?,
            millions: millions.parse().ok()?,
            rate: rate.parse().ok()?,
            focus,
            is_guided: style == "guided",
        };
        let is_sound = (4..=6).contains(&phase.width) && (0.0..=1.0).contains(&phase.rate);
        is_sound.then_some(phase)
    }
}

impl FromStr for Phase {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text).ok_or(
            "give 4 to 6 cells, millions of moves, a rate from 0 to 1 and a style, as in \
             6:500:0.5:broad",
        )
    }
}

/// Runs the phases that the checkpoint has not been through.
pub fn train(training: &Training) -> io::Result<()> {
    let path = &training.checkpoint;
    let mut state = if path.exists() {
        Checkpoint::load(path)?
    } else {
        Checkpoint::new()
    };
    let threads = training
        .threads
        .map_or_else(thread::available_parallelism, Ok)?
        .get();
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} million moves, {eta} left");
    let bar = ProgressBar::new(training.phases.iter().map(|phase| phase.millions).sum())
        .with_style(style.map_err(io::Error::other)?)
        .with_position(state.millions_done);
    let mut phase_end = 0;
    for phase in &training.phases {
        if state.millions_done == phase_end {
            state.begin_phase(phase.width);
        }
        phase_end += phase.millions;
        while state.millions_done < phase_end {
            let millions = CHECKPOINT_INTERVAL.min(phase_end - state.millions_done);
            let learner =
                Learner::new(&mut state.entries, state.width, phase.rate, phase.is_guided);
            let seed = mix(training.seed, state.millions_done);
            thread::scope(|scope| {
                for thread in 0..threads as u64 {
                    let learner = &learner;
                    let bar = &bar;
                    let share = (millions + thread) / threads as u64;
                    scope.spawn(move || learn(learner, phase.focus, mix(seed, thread), share, bar));
                }
            });
            let moves = mean_game_length(&learner, seed);
            state.millions_done += millions;
            state.save(path)?;
            let done = state.millions_done;
            bar.suspend(|| eprintln!("{done} million: a game at depth 1 lasts {moves} moves"));
        }
    }
    Ok(())
}

fn learn(learner: &Learner, focus: Focus, seed: u64, millions: u64, bar: &ProgressBar) {
    let mut random = Random::seed_from_u64(seed);
    let mut starts = StartPool::new(focus);
    let mut steps = Vec::new();
    for _ in 0..millions {
        let mut moves = 0;
        while moves < 1_000_000 {
            steps.clear();
            let start = starts.pick(&mut random);
            with_best_simd!(|simd| {
                let has_ended =
                    learner.play(simd, start, focus.episode_moves, &mut random, &mut steps);
                learner.learn(&steps, has_ended);
            });
            starts.remember(&steps, &mut random);
            moves += steps.len();
        }
        bar.inc(1);
    }
}

fn mean_game_length(learner: &Learner, seed: u64) -> usize {
    let mut random = Random::seed_from_u64(seed);
    let mut steps = Vec::new();
    let length = |_| {
        steps.clear();
        with_best_simd!(|simd| learner.play(simd, Packed(1), usize::MAX, &mut random, &mut steps));
        steps.len()
    };
    (0..TEST_GAMES).map(length).sum::<usize>() / TEST_GAMES
}
