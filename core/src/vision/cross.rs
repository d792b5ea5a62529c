//! The cross that Puzzle & Dragons draws over every orb of an unmatchable kind: a red X with a
//! black outline and a white halo. It is the same in every skin, so fixed probes find it.

use std::f32::consts::FRAC_1_SQRT_2;

use super::lattice::{Lattice, patch_places};
use super::orb::{Exposure, FACE_RADIUS, SIDE};
use super::pyramid::{Colour, Pyramid, Shade, Xy, luma};

/// How far the red stroke reaches along each arm and to either side, in pitches.
const ARM_LENGTH: f32 = 0.29;
const ARM_HALF_WIDTH: f32 = 0.057;
/// How far from the stroke the outline and the halo end.
pub const OUTLINE: f32 = 0.038;
pub const HALO: f32 = 0.075;
/// Scaling and JPEG smear the halo this much further.
const SMEAR: f32 = 0.02;

/// Where an arm is probed, from the cross's centre. Nearer to that, the arms share their halos.
const ARM_PROBES: [f32; 3] = [0.15, 0.2, 0.25];
/// The finest detail that the probes must see, in pitches.
const DETAIL: f32 = 0.025;
/// The cross is looked for at these offsets each way, since the lattice may be a little off.
const SHIFTS: [f32; 5] = [0.0, -0.025, 0.025, -0.05, 0.05];
/// On every arm, the stroke is this red and the halo this much lighter, if white is 1.
const LEAST_REDNESS: f32 = 0.2;
const LEAST_CONTRAST: f32 = 0.2;

/// The distance from the red stroke, for a place in pitches from the cross's centre.
pub fn stroke_distance([x, y]: Xy) -> f32 {
    let along = (x.abs() + y.abs()) * FRAC_1_SQRT_2;
    let across = (x.abs() - y.abs()).abs() * FRAC_1_SQRT_2;
    (along - ARM_LENGTH).max(across - ARM_HALF_WIDTH)
}

/// A cross on one cell.
#[derive(Clone, Copy)]
pub struct Cross {
    /// From the cell's centre.
    shift: Xy,
}

impl Cross {
    /// The cross on the cell at `place`, if there is one.
    pub fn find(
        pyramid: &Pyramid,
        lattice: Lattice,
        place: Xy,
        exposure: Exposure,
    ) -> Option<Self> {
        let level = pyramid.level(DETAIL * lattice.pitch[0]);
        let cell = lattice.centred_on(place);
        let fit = |shift: Xy| {
            let cross = cell.centred_on(shift);
            let contrast = contrast(|at| exposure.normalise(level.colour(cross.pixel(at))))?;
            Some((Self { shift }, contrast))
        };
        let shifts = SHIFTS.into_iter().flat_map(|x| SHIFTS.map(|y| [x, y]));
        let (best, contrast) = shifts.filter_map(fit).max_by(|a, b| a.1.total_cmp(&b.1))?;
        (contrast > LEAST_CONTRAST).then_some(best)
    }

    /// Paints over the cross in its cell's patch, with the mean colour of the face that
    /// shows between the arms. The network has seen no crosses, but knows plain orbs.
    pub fn erase(self, patch: &mut [Colour]) {
        let is_covered =
            |[x, y]: Xy| stroke_distance([x - self.shift[0], y - self.shift[1]]) < HALO + SMEAR;
        let mut face = Vec::new();
        for (place @ [x, y], &colour) in patch_places(SIDE).zip(patch.iter()) {
            if !is_covered(place) && x.hypot(y) < FACE_RADIUS {
                face.push(colour);
            }
        }
        let mean = [0, 1, 2].map(|channel| {
            let sum: f32 = face.iter().map(|colour| colour[channel]).sum();
            sum / face.len() as f32
        });
        for (place, colour) in patch_places(SIDE).zip(patch) {
            if is_covered(place) {
                *colour = mean;
            }
        }
    }
}

/// How much lighter the halo is than the stroke on the faintest arm, if all four arms are red.
fn contrast(colour_at: impl Fn(Xy) -> Colour) -> Option<f32> {
    let halo = ARM_HALF_WIDTH + (OUTLINE + HALO) / 2.0;
    let mut faintest = f32::MAX;
    for [right, down] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
        let mean = |shade: Shade, across: f32| {
            let probe = |along: f32| {
                let place = [right * (along + across), down * (along - across)];
                shade(colour_at(place.map(|pitches| pitches * FRAC_1_SQRT_2)))
            };
            ARM_PROBES.map(probe).iter().sum::<f32>() / ARM_PROBES.len() as f32
        };
        if mean(redness, 0.0) < LEAST_REDNESS {
            return None;
        }
        let dimmer_side = mean(luma, halo).min(mean(luma, -halo));
        faintest = faintest.min(dimmer_side - mean(luma, 0.0));
    }
    Some(faintest)
}

fn redness([red, green, blue]: Colour) -> f32 {
    red - green.max(blue)
}
