//! Measures how well screenshots are read, as they are and distorted.

use std::io;
use std::path::PathBuf;

use rand::{RngExt, SeedableRng};

use super::distort::distort;
use super::labelled::{Folders, Labelled};
use crate::production::Random;
use crate::vision::Game;
use crate::vision::game::SURE;
use crate::vision::network::Network;
use crate::vision::pyramid::Pyramid;

/// Counts a network's mistakes.
#[derive(clap::Args)]
pub struct Checking {
    #[command(flatten)]
    folders: Folders,
    /// By default, the shipped ones.
    #[arg(long)]
    weights: Option<PathBuf>,
    /// Distorted copies of each picture.
    #[arg(long, default_value_t = 10)]
    copies: usize,
    /// The copies' cells are from this many pixels wide to three times as many.
    #[arg(long, default_value_t = 33.0)]
    smallest_pitch: f32,
}

/// Pictures, boards missed or imagined, cells, and of those the wrong, the uncertain, and the wrong but sure.
type Tally = [usize; 6];

/// Prints a table, and each mistake.
pub fn check(checking: &Checking) -> io::Result<()> {
    let game = checking.folders.game;
    let network = match &checking.weights {
        Some(path) => Network::from_bytes(&std::fs::read(path)?, game.letters().len() + 1),
        None => game.network().clone(),
    };
    let mut random = Random::seed_from_u64(u64::MAX);
    let mut tallies = [Tally::default(); 2];
    for original in checking.folders.load()? {
        for copy in 0..=checking.copies {
            let pitch = checking.smallest_pitch * 3f32.powf(random.random::<f32>());
            let labelled = if copy == 0 {
                original.clone()
            } else {
                distort(&original, pitch, &mut random)
            };
            let tally = judge(game, &network, labelled, copy);
            tallies[copy.min(1)]
                .iter_mut()
                .zip(tally)
                .for_each(|(sum, count)| *sum += count);
        }
    }
    println!(
        "| | pictures | boards missed or imagined | cells | wrong | uncertain | wrong but sure |\n|{}",
        " --- |".repeat(7)
    );
    for (name, tally) in ["as they are", "distorted"].into_iter().zip(tallies) {
        println!(
            "| {name} | {} |",
            tally.map(|count| count.to_string()).join(" | ")
        );
    }
    Ok(())
}

fn judge(
    game: Game,
    network: &Network,
    Labelled {
        name,
        picture,
        board,
    }: Labelled,
    copy: usize,
) -> Tally {
    let (board, sighting) = match (board, game.sight(&Pyramid::new(picture), network)) {
        (None, None) => return [1, 0, 0, 0, 0, 0],
        (Some(board), Some(sighting)) if sighting.cells.len() == board.classes.len() => {
            (board, sighting)
        }
        (board, sighting) => {
            let (truth, seen) = (
                board.map(|board| board.lattice),
                sighting.map(|sighting| sighting.lattice),
            );
            eprintln!("{name}, copy {copy}: {truth:?} was seen as {seen:?}");
            return [1, 1, 0, 0, 0, 0];
        }
    };
    let mut tally = [1, 0, board.classes.len(), 0, 0, 0];
    for (index, (&truth, &(class, confidence))) in
        board.classes.iter().zip(&sighting.cells).enumerate()
    {
        let (is_wrong, is_sure) = (class != truth, confidence >= SURE);
        if is_wrong || !is_sure {
            let ([truth, seen], pitch) = (
                [truth, class].map(|class| char::from(game.letters()[class])),
                board.lattice.pitch[0],
            );
            eprintln!(
                "{name}, copy {copy}, pitch {pitch:.0}: cell {index} is {truth}, read as {seen} at {confidence:.2}"
            );
        }
        tally[3..]
            .iter_mut()
            .zip([is_wrong, !is_sure, is_wrong && is_sure])
            .for_each(|(sum, is)| *sum += usize::from(is));
    }
    tally
}
