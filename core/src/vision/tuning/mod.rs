//! Fits the networks to labelled screenshots, and measures them on others.

mod check;
mod dataset;
mod descent;
mod distort;
mod example;
mod labelled;
mod marbles;
mod orbs;
#[cfg(test)]
mod tests;

use std::io;
use std::path::PathBuf;

use rand::SeedableRng;

pub use self::check::{Checking, check};
use self::labelled::Folders;

use crate::production::Random;

/// Fits a game's network.
#[derive(clap::Args)]
pub struct Fitting {
    #[command(flatten)]
    folders: Folders,
    /// Where the weights go.
    #[arg(long)]
    output: PathBuf,
    /// The same seed and pictures give the same weights.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Runs the fit.
pub fn fit(fitting: &Fitting) -> io::Result<()> {
    let game = fitting.folders.game;
    let mut random = Random::seed_from_u64(fitting.seed);
    let examples = dataset::build(game, &fitting.folders.load()?, &mut random);
    let network = descent::fit(examples, game.class_count(), &mut random);
    let weights = network.inputs.iter().chain(&network.outputs).flatten();
    let bytes = Vec::from_iter(weights.flat_map(|weight| weight.to_le_bytes()));
    std::fs::write(&fitting.output, bytes)
}
