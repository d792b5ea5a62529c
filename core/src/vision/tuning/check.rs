//! Measures how well screenshots are read, as they are and distorted.

use std::io;
use std::path::PathBuf;

use rand::{RngExt, SeedableRng};

use super::distort::distort;
use super::labelled::{Folders, Labelled};
use crate::budget::Budget;
use crate::production::Random;
use crate::vision::Game;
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

#[derive(Default)]
struct Tally {
    pictures: usize,
    /// Boards that were missed, imagined, or given the wrong size.
    wrong_boards: usize,
    cells: usize,
    wrong: usize,
    uncertain: usize,
    wrong_but_sure: usize,
}

/// Prints a table, and each mistake.
pub fn check(checking: &Checking) -> io::Result<()> {
    let game = checking.folders.game;
    let network = match &checking.weights {
        Some(path) => game.network_from(&std::fs::read(path)?),
        None => game.network().clone(),
    };
    let mut random = Random::seed_from_u64(u64::MAX);
    let mut originals = Tally::default();
    let mut copies = Tally::default();
    for original in checking.folders.load()? {
        for copy in 0..=checking.copies {
            let pitch = checking.smallest_pitch * 3f32.powf(random.random::<f32>());
            if copy == 0 {
                originals.add(game, &network, original.clone(), copy);
            } else {
                copies.add(game, &network, distort(&original, pitch, &mut random), copy);
            }
        }
    }
    println!(
        "| | pictures | boards missed or imagined | cells | wrong | uncertain | wrong but sure |"
    );
    println!("|{}", " --- |".repeat(7));
    originals.print_row("as they are");
    copies.print_row("distorted");
    Ok(())
}

impl Tally {
    /// Reads one picture, and prints each mistake and doubt.
    fn add(&mut self, game: Game, network: &Network, labelled: Labelled, copy: usize) {
        let name = labelled.name;
        let pyramid = Pyramid::new(labelled.picture);
        let detection = game.detect(&pyramid, network, &Budget::unlimited());
        let detection = detection.expect("it has no limit");
        self.pictures += 1;
        let (board, detection) = match (labelled.board, detection) {
            (None, None) => return,
            (Some(board), Some(found)) if found.cells.len() == board.classes.len() => {
                (board, found)
            }
            (board, detection) => {
                let truth = board.map(|board| board.lattice);
                let seen = detection.map(|detection| detection.lattice);
                eprintln!("{name}, copy {copy}: {truth:?} was seen as {seen:?}");
                self.wrong_boards += 1;
                return;
            }
        };
        let pitch = board.lattice.pitch[0];
        let letter = |class: usize| char::from(game.letters()[class]);
        for (index, (&truth, cell)) in board.classes.iter().zip(&detection.cells).enumerate() {
            let is_wrong = cell.class != truth;
            if is_wrong || !cell.is_sure() {
                let truth = letter(truth);
                let seen = letter(cell.class);
                let confidence = cell.confidence;
                eprintln!(
                    "{name}, copy {copy}, pitch {pitch:.0}: cell {index} is {truth}, read as \
                     {seen} at {confidence:.2}"
                );
            }
            self.cells += 1;
            self.wrong += usize::from(is_wrong);
            self.uncertain += usize::from(!cell.is_sure());
            self.wrong_but_sure += usize::from(is_wrong && cell.is_sure());
        }
    }

    fn print_row(&self, name: &str) {
        let counts = [
            self.pictures,
            self.wrong_boards,
            self.cells,
            self.wrong,
            self.uncertain,
            self.wrong_but_sure,
        ];
        let columns = counts.map(|count| count.to_string()).join(" | ");
        println!("| {name} | {columns} |");
    }
}
