//! A board that was found in a picture, with what each cell was taken for.

use super::lattice::Lattice;

/// A cell with less confidence than this is uncertain.
pub const SURE: f32 = 0.9;
/// The most confidence that a cell gets when there is a reason to doubt the network.
const DOUBTED: f32 = 0.5;

pub struct Detection {
    pub lattice: Lattice,
    pub row_lengths: Vec<usize>,
    /// In board order.
    pub cells: Vec<Prediction>,
    /// The classes whose cells are crossed out, in a game that does that.
    pub unmatchable: Option<Vec<usize>>,
}

/// What a cell was taken for.
#[derive(Clone, Copy)]
pub struct Prediction {
    /// An index into the game's letters.
    pub class: usize,
    pub confidence: f32,
}

impl Prediction {
    pub fn is_sure(&self) -> bool {
        self.confidence >= SURE
    }

    /// Makes the cell uncertain, whatever the network said.
    pub fn doubt(&mut self) {
        self.confidence = self.confidence.min(DOUBTED);
    }
}
