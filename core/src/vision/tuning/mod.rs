//! Fits the networks to labelled screenshots, and measures them on others.

mod check;
mod descent;
mod distort;
mod labelled;
mod lessons;
mod marbles;
mod orbs;
#[cfg(test)]
mod tests;

use std::io;
use std::path::PathBuf;

use rand::SeedableRng;

pub use self::check::{Checking, check};
use self::labelled::Folders;
use super::Game;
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
    let (game, mut random) = (fitting.folders.game, Random::seed_from_u64(fitting.seed));
    let lessons = lessons::prepare(game, &fitting.folders.load()?, &mut random);
    let network = descent::fit(lessons, game.letters().len() + 1, &mut random);
    let weights = network.inputs.iter().chain(&network.outputs).flatten();
    std::fs::write(
        &fitting.output,
        Vec::from_iter(weights.flat_map(|weight| weight.to_le_bytes())),
    )
}

fn class_of(game: Game, letter: u8) -> Option<usize> {
    game.letters().iter().position(|&known| known == letter)
}
