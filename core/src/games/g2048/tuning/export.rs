//! Compresses a checkpoint into the network's file.
//!
//! A weight that is seldom used may be far off at little cost. So each is rounded to a step that
//! shrinks with its uses, which leaves most of them at their narrower table's value.

use std::path::PathBuf;
use std::{fs, io};

use super::checkpoint::Checkpoint;
use super::learner::Entry;
use crate::games::g2048::solve::network_file::{HEADER, UNIT, WIDTHS};
use crate::games::g2048::solve::tuples::{BASE, TABLE_STRIDE, TUPLE_CELLS, table_len};

/// The coarseness is found by bisecting its logarithm this many times, between 1 and the largest.
const BISECTIONS: usize = 9;
const LARGEST_COARSENESS: f32 = 65536.0;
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
    /// A run that has reached tuples of 6 cells.
    #[arg(long)]
    checkpoint: PathBuf,
    /// The file to write.
    #[arg(long)]
    output: PathBuf,
    /// The most bytes that it may have.
    #[arg(long, default_value_t = 5_000_000)]
    bytes: usize,
}

/// A weight in the file's units, and how often it was used in training.
#[derive(Clone, Copy)]
pub struct TrainedWeight {
    pub weight: f32,
    pub uses: f32,
}

/// Finds the finest rounding that fits, and writes the file.
pub fn export(options: &Export) -> io::Result<()> {
    let checkpoint = Checkpoint::load(&options.checkpoint)?;
    if checkpoint.width != TUPLE_CELLS {
        return Err(io::Error::other(
            "the run has not reached tuples of 6 cells",
        ));
    }
    let tuples: Vec<_> = checkpoint
        .entries
        .chunks(TABLE_STRIDE)
        .map(tables)
        .collect();
    let mut too_fine = 1.0;
    let mut fitting = LARGEST_COARSENESS;
    let mut best = None;
    for _ in 0..BISECTIONS {
        let coarseness = (too_fine * fitting).sqrt();
        let file = pack(&tuples, coarseness)?;
        eprintln!("coarseness {coarseness:.0}: {} bytes", file.len());
        if file.len() <= options.bytes {
            fitting = coarseness;
            best = Some(file);
        } else {
            too_fine = coarseness;
        }
    }
    let file = best.ok_or_else(|| io::Error::other("no file is that small"))?;
    fs::write(&options.output, file)
}

/// A tuple's tables, narrowest first.
pub fn tables(entries: &[Entry]) -> [Vec<TrainedWeight>; WIDTHS.len()] {
    let trained = |entry: &Entry| TrainedWeight {
        weight: entry.weight / UNIT,
        uses: entry.updates as f32,
    };
    let widest = Vec::from_iter(entries[..table_len(TUPLE_CELLS)].iter().map(trained));
    let middle = narrowed(&widest);
    [narrowed(&middle), middle, widest]
}

/// The table for one cell less. Each entry is the mean of those that refine it.
fn narrowed(table: &[TrainedWeight]) -> Vec<TrainedWeight> {
    let length = table.len() / BASE;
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
pub fn pack(tuples: &[[Vec<TrainedWeight>; WIDTHS.len()]], coarseness: f32) -> io::Result<Vec<u8>> {
    let mut distances = Vec::new();
    let mut corrections = Vec::new();
    for tables in tuples {
        let mut weights = vec![0; table_len(WIDTHS[0] - 1)];
        for table in tables {
            weights = weights.repeat(BASE);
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
                    push_varint(&mut distances, (index + 1 - end) as u32);
                    push_varint(&mut corrections, to_zigzag(correction));
                    end = index + 1;
                }
            }
            distances.push(0);
        }
    }
    let distances = compressed(&distances)?;
    let corrections = compressed(&corrections)?;
    let length = (distances.len() as u32).to_le_bytes();
    Ok([HEADER, &length, &distances, &corrections].concat())
}

/// The gain is nearly all from entropy coding, so a small window will do, and it spares memory.
fn compressed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    use zstd::zstd_safe::CParameter::{ChecksumFlag, MinMatch, WindowLog};
    let mut compressor = zstd::bulk::Compressor::new(3)?;
    for setting in [WindowLog(17), MinMatch(7), ChecksumFlag(true)] {
        compressor.set_parameter(setting)?;
    }
    compressor.compress(bytes)
}

fn to_zigzag(number: i32) -> u32 {
    (number << 1 ^ number >> 31) as u32
}

fn push_varint(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
