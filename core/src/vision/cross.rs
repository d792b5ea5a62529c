//! The cross that Puzzle & Dragons draws over every orb of an unmatchable kind: a red X with a
//! black outline and a white halo, over an orb that may be dimmed. Fixed probes find it.

use std::f32::consts::FRAC_1_SQRT_2;

use super::lattice::{Lattice, patch_places};
use super::orb::{Exposure, FACE_RADIUS, SIDE};
use super::pyramid::{Colour, Pyramid, Shade, Xy, brightness, luma, mean_colour};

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

/// An orb with its rim, in pitches.
const ORB_RADIUS: f32 = 0.48;
/// This percentile of a plain orb's brightness is about white.
const HIGHLIGHT_PERCENTILE: usize = 90;
/// A crossed orb keeps at least half of its brightness.
const MOST_GAIN: f32 = 2.0;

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
    pub shift: Xy,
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

    /// Makes its cell's patch look like a plain orb's, as the network was fitted to it. The
    /// orb is brightened if it was dimmed, and the cross is painted over in the face's mean colour.
    pub fn erase(self, patch: &mut [Colour], exposure: Exposure) {
        let gain = gain(&self.visible(patch, ORB_RADIUS), exposure);
        let face = mean_colour(&self.visible(patch, FACE_RADIUS));
        for (place @ [x, y], colour) in patch_places(SIDE).zip(patch) {
            if self.covers(place) {
                *colour = face;
            }
            if x.hypot(y) < ORB_RADIUS {
                *colour = colour.map(|channel| channel * gain);
            }
        }
    }

    fn covers(self, [x, y]: Xy) -> bool {
        stroke_distance([x - self.shift[0], y - self.shift[1]]) < HALO + SMEAR
    }

    /// The samples within `radius` of the cell's centre that show between the arms.
    fn visible(self, patch: &[Colour], radius: f32) -> Vec<Colour> {
        let shows = |place @ [x, y]: Xy| x.hypot(y) < radius && !self.covers(place);
        let samples = patch_places(SIDE).zip(patch);
        samples
            .filter_map(|(place, &colour)| shows(place).then_some(colour))
            .collect()
    }
}

/// The factor that brings an orb's highlights back to white.
fn gain(orb: &[Colour], exposure: Exposure) -> f32 {
    let mut levels = Vec::from_iter(orb.iter().copied().map(brightness));
    levels.sort_by(f32::total_cmp);
    let highlight = levels[levels.len() * HIGHLIGHT_PERCENTILE / 100];
    (exposure.white / highlight).clamp(1.0, MOST_GAIN)
}

/// How much lighter the halo is than the stroke on the faintest arm, if every probed arm is red.
fn contrast(colour_at: impl Fn(Xy) -> Colour) -> Option<f32> {
    let halo = ARM_HALF_WIDTH + (OUTLINE + HALO) / 2.0;
    let mut faintest = f32::MAX;
    // A lock may cover the upper left arm.
    for [right, down] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0]] {
        let on_line = |shade: Shade, across: f32| {
            let probe = |along: f32| {
                let place = [right * (along + across), down * (along - across)];
                shade(colour_at(place.map(|pitches| pitches * FRAC_1_SQRT_2)))
            };
            ARM_PROBES.map(probe).iter().sum::<f32>() / ARM_PROBES.len() as f32
        };
        if on_line(redness, 0.0) < LEAST_REDNESS {
            return None;
        }
        let dimmer_side = on_line(luma, halo).min(on_line(luma, -halo));
        faintest = faintest.min(dimmer_side - on_line(luma, 0.0));
    }
    Some(faintest)
}

fn redness([red, green, blue]: Colour) -> f32 {
    red - green.max(blue)
}
