//! What is the same in reading either game.

use std::sync::LazyLock;

use super::detection::Detection;
use super::lattice::places;
use super::network::Network;
use super::pyramid::{Pyramid, Xy};
use super::{extent, marble, orb, pad, sigmar};
use crate::budget::{Budget, Spent};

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

impl Game {
    /// The letter of each class.
    pub(super) fn letters(self) -> &'static [u8] {
        match self {
            Game::Pad => orb::LETTERS,
            Game::Sigmar => marble::LETTERS,
        }
    }

    /// A class for each letter, and a last one for whatever is no cell of the game.
    pub(super) fn class_count(self) -> usize {
        self.letters().len() + 1
    }

    pub(super) fn class_of(self, letter: u8) -> Option<usize> {
        self.letters().iter().position(|&known| known == letter)
    }

    /// The rows of the game's board that has `cell_count` cells.
    pub(super) fn row_lengths(self, cell_count: usize) -> Option<Vec<usize>> {
        let boards = match self {
            Game::Pad => Vec::from(extent::SIZES.map(|[columns, rows]| vec![columns; rows])),
            Game::Sigmar => vec![sigmar::ROW_LENGTHS.to_vec()],
        };
        boards
            .into_iter()
            .find(|rows| rows.iter().sum::<usize>() == cell_count)
    }

    pub(super) fn places(self, row_lengths: &[usize]) -> Vec<Xy> {
        let row_pitch = match self {
            Game::Pad => 1.0,
            Game::Sigmar => sigmar::ROW_PITCH,
        };
        places(row_lengths, row_pitch)
    }

    pub(super) fn network(self) -> &'static Network {
        static PAD: LazyLock<Network> =
            LazyLock::new(|| Game::Pad.network_from(include_bytes!("weights/pad.bin")));
        static SIGMAR: LazyLock<Network> =
            LazyLock::new(|| Game::Sigmar.network_from(include_bytes!("weights/sigmar.bin")));
        match self {
            Game::Pad => &PAD,
            Game::Sigmar => &SIGMAR,
        }
    }

    pub(super) fn network_from(self, weights: &[u8]) -> Network {
        Network::from_bytes(weights, self.class_count())
    }

    pub(super) fn detect(
        self,
        pyramid: &Pyramid,
        network: &Network,
        budget: &Budget,
    ) -> Result<Option<Detection>, Spent> {
        match self {
            Game::Pad => pad::detect(pyramid, network, budget),
            Game::Sigmar => sigmar::detect(pyramid, network, budget),
        }
    }
}
