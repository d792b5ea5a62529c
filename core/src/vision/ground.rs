//! The ground that Puzzle & Dragons orbs lie on. An orb may be lighter or darker than it.

use super::extent::BLOCK;
use super::lattice::{Lattice, grid};
use super::pyramid::{Colour, Pyramid};

/// A corner between four orbs shows this many pitches of ground.
const DETAIL: f32 = 0.1;
/// Brings the sum of a colour's tones to about the range of a channel.
const TONE_SCALE: f32 = 5.0;

/// The channels on a scale by which a black orb stands out from a brown ground as a bright one
/// does.
pub fn tones(colour: Colour) -> [f32; 3] {
    colour.map(|channel| TONE_SCALE * channel.sqrt())
}

pub fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

/// Its tones.
#[derive(Clone, Copy)]
pub struct Ground([f32; 3]);

impl Ground {
    /// As it shows between the orbs of `block`.
    pub fn of(pyramid: &Pyramid, block: Lattice) -> Self {
        let level = pyramid.level(DETAIL * block.pitch[0]);
        let corners = grid(BLOCK.map(|cells| cells - 1)).into_iter();
        let seen = Vec::from_iter(corners.map(|place| tones(level.colour(block.pixel(place)))));
        Self([0, 1, 2].map(|channel| median(seen.iter().map(|tones| tones[channel]))))
    }

    /// How unlike the ground `colour` is.
    pub fn distance(self, colour: Colour) -> f32 {
        let pairs = tones(colour).into_iter().zip(self.0);
        pairs.map(|(tone, own)| (tone - own).abs()).sum()
    }
}
