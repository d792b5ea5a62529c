//! Squeezes a checkpoint into the network's file.
//!
//! A weight that is seldom used may be far off at little cost. So each is rounded to a step that
//! shrinks with its uses, which leaves most of them at their narrower table's value.

use std::path::PathBuf;
use std::{fs, io};

use super::learner::Entry;
use super::train::Checkpoint;
use crate::games::g2048::solve::network_file::{HEADER, UNIT, WIDTHS};
use crate::games::g2048::solve::tuples::{BASE, TABLE_STRIDE, table_len};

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
pub struct Wanted {
    pub weight: f32,
    pub uses: f32,
}

/// Finds the finest rounding that fits, and writes the file.
pub fn export(options: &Export) -> io::Result<()> {
    let checkpoint = Checkpoint::load(&options.checkpoint)?;
    if checkpoint.width != 6 {
        return Err(io::Error::other(
            "the run has not reached tuples of 6 cells",
        ));
    }
    let tuples: Vec<_> = checkpoint
        .entries
        .chunks(TABLE_STRIDE)
        .map(tables)
        .collect();
    let (mut too_fine, mut fitting, mut best) = (1.0f32, 65536.0, None);
    for _ in 0..9 {
        let coarseness = (too_fine * fitting).sqrt();
        let file = pack(&tuples, coarseness)?;
        eprintln!("coarseness {coarseness:.0}: {} bytes", file.len());
        if file.len() <= options.bytes {
            (fitting, best) = (coarseness, Some(file));
        } else {
            too_fine = coarseness;
        }
    }
    fs::write(
        &options.output,
        best.ok_or_else(|| io::Error::other("no file is that small"))?,
    )
}

/// A tuple's tables, narrowest first. A narrower entry is the mean of those that refine it.
pub fn tables(entries: &[Entry]) -> [Vec<Wanted>; WIDTHS.len()] {
    let wanted = |entry: &Entry| Wanted {
        weight: entry.weight / UNIT,
        uses: entry.updates as f32,
    };
    let widest: Vec<Wanted> = entries[..table_len(6)].iter().map(wanted).collect();
    let narrowed = |table: &[Wanted]| {
        let length = table.len() / BASE;
        let mean = |index: usize| {
            let refinements = table[index..].iter().step_by(length);
            // A heavily used refinement gets its own correction anyway.
            let (sum, shares) = refinements
                .clone()
                .fold((0.0, 0.0), |(sum, shares), wanted| {
                    let share = wanted.uses.min(100.0) + 0.01;
                    (sum + share * wanted.weight, shares + share)
                });
            Wanted {
                weight: sum / shares,
                uses: refinements.map(|wanted| wanted.uses.min(100.0)).sum(),
            }
        };
        (0..length).map(mean).collect::<Vec<_>>()
    };
    let middle = narrowed(&widest);
    [narrowed(&middle), middle, widest]
}

/// A weight that was used once is rounded to a step of about `coarseness`.
pub fn pack(tuples: &[[Vec<Wanted>; WIDTHS.len()]], coarseness: f32) -> io::Result<Vec<u8>> {
    let (mut distances, mut corrections) = (Vec::new(), Vec::new());
    for tables in tuples {
        let mut weights = vec![0; table_len(WIDTHS[0] - 1)];
        for table in tables {
            weights = weights.repeat(BASE);
            let mut end = 0;
            for (index, (weight, wanted)) in weights
                .iter_mut()
                .zip(table)
                .enumerate()
                .filter(|(_, (_, wanted))| wanted.uses > 0.0)
            {
                let error = wanted.weight.clamp(-16_000.0, 16_000.0) - *weight as f32;
                let tolerance = (coarseness / wanted.uses.powf(0.4)).max(1.0);
                // Steps are powers of two, so that the same few corrections recur.
                let step = tolerance.log2().round().exp2();
                if error.abs() > tolerance {
                    let correction = ((error / step).round() * step) as i32;
                    *weight += correction;
                    push_varint(&mut distances, (index + 1 - end) as u32);
                    push_varint(
                        &mut corrections,
                        (correction << 1 ^ correction >> 31) as u32,
                    );
                    end = index + 1;
                }
            }
            distances.push(0);
        }
    }
    let (distances, corrections) = (squeezed(&distances)?, squeezed(&corrections)?);
    Ok([
        HEADER,
        &(distances.len() as u32).to_le_bytes(),
        &distances,
        &corrections,
    ]
    .concat())
}

/// The gain is nearly all from entropy coding, so a small window will do, and it spares memory.
fn squeezed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    use zstd::zstd_safe::CParameter::{ChecksumFlag, MinMatch, WindowLog};
    let mut compressor = zstd::bulk::Compressor::new(3)?;
    [WindowLog(17), MinMatch(7), ChecksumFlag(true)]
        .into_iter()
        .try_for_each(|setting| compressor.set_parameter(setting))?;
    compressor.compress(bytes)
}

fn push_varint(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
