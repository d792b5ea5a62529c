//! What is the same in reading either game.

use std::sync::LazyLock;

use super::lattice::{Lattice, places};
use super::network::Network;
use super::pyramid::{Pyramid, Xy};
use super::{pad, sigmar};

/// A cell with less confidence than this is uncertain.
pub const SURE: f32 = 0.9;
/// The most confidence that a cell gets when there is a reason to doubt the network.
pub const DOUBTED: f32 = 0.5;

/// A game whose screenshots can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Game {
    /// Puzzle & Dragons.
    Pad,
    /// Sigmar's Garden.
    Sigmar,
}

/// A board, as it was seen.
pub struct Sighting {
    pub lattice: Lattice,
    pub row_lengths: Vec<usize>,
    /// In board order: the class, and the confidence in it.
    pub cells: Vec<(usize, f32)>,
}

impl Game {
    /// The letter of each class. One more class, the last, is for whatever is no cell of the game.
    pub(super) fn letters(self) -> &'static [u8] {
        match self {
            Game::Pad => pad::LETTERS,
            Game::Sigmar => sigmar::LETTERS,
        }
    }

    /// The rows of the game's board that has `cell_count` cells.
    pub(super) fn row_lengths(self, cell_count: usize) -> Option<Vec<usize>> {
        match self {
            Game::Pad => pad::SIZES
                .iter()
                .find(|[columns, rows]| columns * rows == cell_count)
                .map(|&[columns, rows]| vec![columns; rows]),
            Game::Sigmar => (cell_count == sigmar::ROW_LENGTHS.iter().sum::<usize>())
                .then(|| sigmar::ROW_LENGTHS.to_vec()),
        }
    }

    pub(super) fn places(self, row_lengths: &[usize]) -> Vec<Xy> {
        places(
            row_lengths,
            if self == Game::Sigmar {
                sigmar::ROW_PITCH
            } else {
                1.0
            },
        )
    }

    pub(super) fn network(self) -> &'static Network {
        static PAD: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("weights/pad.bin"), pad::LETTERS.len() + 1)
        });
        static SIGMAR: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(
                include_bytes!("weights/sigmar.bin"),
                sigmar::LETTERS.len() + 1,
            )
        });
        match self {
            Game::Pad => &PAD,
            Game::Sigmar => &SIGMAR,
        }
    }

    pub(super) fn sight(self, pyramid: &Pyramid, network: &Network) -> Option<Sighting> {
        match self {
            Game::Pad => pad::sight(pyramid, network),
            Game::Sigmar => sigmar::sight(pyramid, network),
        }
    }
}
