//! Fits the networks to labelled screenshots, and measures them on others.

mod check;
mod dataset;
mod descent;
mod distort;
mod example;
mod labelled;
mod marbles;
mod orbs;
mod sprites;
#[cfg(test)]
mod tests;

use std::io;
use std::path::PathBuf;

use rand::SeedableRng;

pub use self::check::{Checking, check};
use self::labelled::Folders;
use self::sprites::Sprites;

use crate::production::Random;
use crate::vision::Game;

/// Fits a game's network.
#[derive(clap::Args)]
pub struct Fitting {
    #[command(flatten)]
    folders: Folders,
    /// For Puzzle & Dragons: a folder of sprites, from which more boards are composed.
    #[arg(long)]
    sprites: Option<PathBuf>,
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
    let sprites = fitting.sprites.as_deref().filter(|_| game == Game::Pad);
    let sprites = sprites.map(Sprites::load).transpose()?;
    let pictures = fitting.folders.load()?;
    let examples = dataset::build(game, &pictures, sprites.as_ref(), &mut random);
    let network = descent::fit(examples, game.class_count(), &mut random);
    let weights = network.inputs.iter().chain(&network.outputs).flatten();
    let bytes = Vec::from_iter(weights.flat_map(|weight| weight.to_le_bytes()));
    std::fs::write(&fitting.output, bytes)
}
