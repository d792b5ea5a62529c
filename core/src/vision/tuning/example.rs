//! Training examples, and the ways of cutting them from a picture that both games share.

use rand::RngExt;

use super::labelled::Board;
use crate::production::Random;
use crate::vision::lattice::{Lattice, beside, patch_places};
use crate::vision::pyramid::{Colour, Pyramid, Xy};

/// A place that is more than this many pitches from every cell's centre is no cell.
const CLEARANCE: f32 = 0.28;
/// How many places near a cell are tried, to find one that is beside the board.
const NEIGHBOUR_TRIES: usize = 20;

pub struct Example {
    pub features: Vec<f32>,
    pub class: usize,
}

/// The samples of a cell, and its class.
pub struct LabelledPatch {
    pub patch: Vec<Colour>,
    pub class: usize,
}

/// A distorted picture, to cut examples from.
pub struct Scene<'a> {
    pub pyramid: &'a Pyramid,
    pub board: Option<&'a Board>,
    pub is_real: bool,
}

/// The lattice around `place`, as wrong as a search may leave it: by up to `error` pitches.
pub fn jittered(lattice: Lattice, place: Xy, error: f32, random: &mut Random) -> Lattice {
    let stretch = random.random_range(1.0 - error..1.0 + error);
    let distance = error * random.random::<f32>();
    Lattice {
        centre: lattice.pixel(beside(place, distance, random.random())),
        pitch: lattice.pitch.map(|pixels| pixels * stretch),
    }
}

impl Scene<'_> {
    /// A lattice for a negative example, around something that is no cell: beside the board,
    /// between its cells, or at a wrong scale.
    pub fn negative(&self, random: &mut Random) -> Lattice {
        let size = self.pyramid.size();
        let anywhere = size.map(|pixels| pixels * random.random::<f32>());
        let Some(board) = self.board else {
            return Lattice {
                centre: anywhere,
                pitch: [size[1] * random.random_range(0.03..0.2); 2],
            };
        };
        let lattice = board.lattice;
        let cell = board.places[random.random_range(0..board.places.len())];
        let is_clear = |[x, y]: Xy| {
            let is_far = |cell: &Xy| (cell[0] - x).hypot(cell[1] - y) > CLEARANCE;
            board.places.iter().all(is_far)
        };
        let beside_board = (0..NEIGHBOUR_TRIES)
            .map(|_| cell.map(|pitches| pitches + random.random_range(-2..=2) as f32))
            .find(|&place| is_clear(place) && lattice.shows(self.pyramid, place, 0.3));
        let off_board =
            [0, 1].map(|axis| (anywhere[axis] - lattice.centre[axis]) / lattice.pitch[axis]);
        match (random.random_range(0..8), beside_board) {
            (0..3, Some(place)) => lattice.centred_on(place),
            (3..6, _) if is_clear(off_board) => lattice.centred_on(off_board),
            (6, _) => {
                let enlarged = |pixels: f32| pixels * random.random_range(1.9..3.0);
                Lattice {
                    centre: anywhere,
                    pitch: lattice.pitch.map(enlarged),
                }
            }
            _ => {
                let distance = random.random_range(CLEARANCE..0.5);
                lattice.centred_on(beside(cell, distance, random.random()))
            }
        }
    }
}

/// Covers the middle of a patch, as a pointer or another window would: with a flat colour, or with
/// `other`.
pub fn occlude(patch: &mut [Colour], other: &[Colour], random: &mut Random) {
    let centre = beside([0.0; 2], 0.15 * random.random::<f32>(), random.random());
    let reach = random.random_range(0.35..0.75);
    let grey = 255.0 * random.random::<f32>();
    let is_round = random.random::<bool>();
    let any_colour = [(); 3].map(|()| 255.0 * random.random::<f32>());
    let fills = [Some([grey; 3]), Some(any_colour), None];
    let flat = fills[random.random_range(0..fills.len())];
    for ((place, colour), &other) in patch_places(patch.len().isqrt()).zip(patch).zip(other) {
        let [across, down] = [0, 1].map(|axis| (place[axis] - centre[axis]).abs());
        let distance = if is_round {
            across.hypot(down)
        } else {
            across.max(down)
        };
        if distance < reach {
            *colour = flat.unwrap_or(other);
        }
    }
}
