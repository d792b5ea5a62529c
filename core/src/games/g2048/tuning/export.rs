//! Compresses a checkpoint into the network's file.
//!
//! A weight that is seldom used may be far off at little cost. So each is rounded to a step that
//! shrinks with its uses, which leaves most of them at their narrower table's value.

use std::path::PathBuf;
use std::{fs, io};

use super::checkpoint::Checkpoint;
use super::frames::{Frame, write_frames};
use super::learner::Entry;
use super::size::Size;
use crate::games::g2048::solve::network::file::{HEADER, MOST_DROPPED, WEIGHT_UNIT};
use crate::games::g2048::solve::network::layout::Tuple;

/// The coarseness is found by bisecting its logarithm this many times, between 1 and the largest.
const BISECTIONS: usize = 7;
const LARGEST_COARSENESS: f32 = 4096.0;
/// A weight's tolerance shrinks by this power of its uses.
const USES_POWER: f32 = 0.4;
/// In a narrower entry's mean, no refinement counts for more uses than this. One that is heavily
/// used gets its own correction anyway.
const MOST_COUNTED_USES: f32 = 100.0;
/// Gives a mean to an entry whose refinements were never used.
const LEAST_SHARE: f32 = 0.01;
/// In the file's units. It leaves room for rounding within 16 bits.
const LARGEST_WEIGHT: f32 = 16_000.0;

/// Writes the network in a checkpoint as the file that the service embeds.
#[derive(clap::Args)]
pub struct Export {
    /// The board that it plays on.
    #[arg(long, default_value = "4x4")]
    size: Size,
    /// A run that has reached whole tuples.
    #[arg(long)]
    checkpoint: PathBuf,
    /// The file to write.
    #[arg(long)]
    output: PathBuf,
    /// The most bytes that it may have. By default, as for the shipped network.
    #[arg(long)]
    bytes: Option<usize>,
}

/// A weight in the file's units, and how often it was used in training.
#[derive(Clone, Copy)]
pub struct TrainedWeight {
    pub weight: f32,
    pub uses: f32,
}

/// A tuple's tables, narrowest first.
type Tables = [Vec<TrainedWeight>; MOST_DROPPED + 1];

/// Finds the finest rounding that fits, and writes the file.
pub fn export(options: &Export) -> io::Result<()> {
    let recipe = options.size.recipe();
    let checkpoint = Checkpoint::load(recipe.layout, &options.checkpoint)?;
    if checkpoint.dropped != 0 {
        return Err(io::Error::other("the run has not reached whole tuples"));
    }
    let tuples = tables(&checkpoint);
    let mut too_fine = 1.0;
    let mut fitting = LARGEST_COARSENESS;
    let mut best = None;
    for _ in 0..BISECTIONS {
        let coarseness = (too_fine * fitting).sqrt();
        let file = pack(&tuples, coarseness)?;
        eprintln!("coarseness {coarseness:.0}: {} bytes", file.len());
        if file.len() <= options.bytes.unwrap_or(recipe.bytes) {
            fitting = coarseness;
            best = Some(file);
        } else {
            too_fine = coarseness;
        }
    }
    let file = best.ok_or_else(|| io::Error::other("no file is that small"))?;
    fs::write(&options.output, file)
}

pub fn tables(checkpoint: &Checkpoint) -> Vec<Tables> {
    let trained = |entry: &Entry| TrainedWeight {
        weight: entry.weight / WEIGHT_UNIT,
        uses: entry.updates as f32,
    };
    let of_tuple = |(tuple, start): (Tuple, usize)| {
        let entries = &checkpoint.entries[start..][..tuple.table_len(0)];
        let widest = Vec::from_iter(entries.iter().map(trained));
        let middle = narrowed(&widest, tuple.table_len(1));
        [narrowed(&middle, tuple.table_len(2)), middle, widest]
    };
    checkpoint.layout.tables().map(of_tuple).collect()
}

/// The table for one cell less. Each entry is the mean of those that refine it.
fn narrowed(table: &[TrainedWeight], length: usize) -> Vec<TrainedWeight> {
    let mean = |index: usize| {
        let mut sum = 0.0;
        let mut shares = 0.0;
        let mut uses = 0.0;
        for refinement in table[index..].iter().step_by(length) {
            let counted_uses = refinement.uses.min(MOST_COUNTED_USES);
            let share = counted_uses + LEAST_SHARE;
            sum += share * refinement.weight;
            shares += share;
            uses += counted_uses;
        }
        TrainedWeight {
            weight: sum / shares,
            uses,
        }
    };
    (0..length).map(mean).collect()
}

/// A weight that was used once is rounded to a step of about `coarseness`.
pub fn pack(tuples: &[Tables], coarseness: f32) -> io::Result<Vec<u8>> {
    let mut distances = Frame::default();
    let mut corrections = Frame::default();
    for tables in tuples {
        let mut weights = vec![0];
        for table in tables {
            weights = weights.repeat(table.len() / weights.len());
            let mut end = 0;
            for (index, (weight, trained)) in weights.iter_mut().zip(table).enumerate() {
                if trained.uses == 0.0 {
                    continue;
                }
                let error = trained.weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT) - *weight as f32;
                let tolerance = (coarseness / trained.uses.powf(USES_POWER)).max(1.0);
                // Steps are powers of two, so that the same few corrections recur.
                let step = tolerance.log2().round().exp2();
                if error.abs() > tolerance {
                    let correction = ((error / step).round() * step) as i32;
                    *weight += correction;
                    distances.push((index + 1 - end) as u32);
                    corrections.push_signed(correction);
                    end = index + 1;
                }
            }
            distances.push(0);
        }
    }
    write_frames(HEADER, &distances, &corrections)
}
