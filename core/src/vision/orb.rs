//! What the network sees of a Puzzle & Dragons cell. Skins differ in their drawings but keep their
//! hues and outlines, so the features are histograms and the means of coarse zones.

use super::lattice::{Lattice, patch_places};
use super::pyramid::{Colour, Pyramid, Xy, brightness};

pub const SIDE: usize = 20;
/// An orb's face, in pitches, without its rim.
const FACE_RADIUS: f32 = 0.4;
const HUES: usize = 24;
const LEVELS: usize = 6;
const RINGS: usize = 5;
/// The rings, the shoulders that a square orb fills, the corners, and the four borders.
const ZONES: usize = RINGS + 6;

pub fn patch(pyramid: &Pyramid, lattice: Lattice, place: Xy) -> Vec<Colour> {
    lattice.patch(pyramid, place, 1.0, SIDE)
}

pub fn patches(pyramid: &Pyramid, lattice: Lattice, places: &[Xy]) -> Vec<Vec<Colour>> {
    places
        .iter()
        .map(|&place| patch(pyramid, lattice, place))
        .collect()
}

/// The levels of black and white on a board, by which a dimmed one looks like any other.
#[derive(Clone, Copy)]
pub struct Exposure {
    black: f32,
    white: f32,
    /// The mean chroma. When it is low the ground shows through the orbs, and shifts their hues.
    pub vividness: f32,
}

impl Exposure {
    pub fn of(patches: &[Vec<Colour>]) -> Self {
        let mut channels: Vec<f32> = patches.iter().flatten().flatten().copied().collect();
        let count = channels.len();
        let [black, white] = [3, 95].map(|percent| {
            *channels
                .select_nth_unstable_by(count * percent / 100, f32::total_cmp)
                .1
        });
        let white = white.max(black + 20.0);
        let chroma: f32 = patches.iter().flatten().map(|&colour| hue(colour).1).sum();
        Self {
            black,
            white,
            vividness: chroma / (count / 3) as f32 / (white - black),
        }
    }

    /// With black at 0 and white at 1.
    pub fn level(self, colour: Colour) -> Colour {
        colour.map(|channel| ((channel - self.black) / (self.white - self.black)).clamp(0.0, 1.2))
    }
}

/// The hue in turns from red, and the chroma.
pub fn hue(colour @ [red, green, blue]: Colour) -> (f32, f32) {
    let top = brightness(colour);
    let chroma = top - red.min(green).min(blue);
    let (sixths, lean) = match top {
        _ if top == red => (6.0, green - blue),
        _ if top == green => (2.0, blue - red),
        _ => (4.0, red - green),
    };
    (((sixths + lean / chroma.max(1e-6)) / 6.0).fract(), chroma)
}

/// Shares `weight` between the two bins nearest to `position`. The last bin neighbours the first.
fn tally(bins: &mut [f32], position: f32, weight: f32) {
    let (bin, past) = (position as usize, position.fract());
    bins[bin % bins.len()] += weight * (1.0 - past);
    bins[(bin + 1) % bins.len()] += weight * past;
}

fn zone([x, y]: Xy) -> usize {
    match x.hypot(y) {
        radius if radius > 0.59 => RINGS + 1,
        _ if x.abs() > 0.45 => RINGS + 2 + usize::from(x > 0.0),
        _ if y.abs() > 0.45 => RINGS + 4 + usize::from(y > 0.0),
        radius => (radius * 10.0) as usize,
    }
}

pub fn features(patch: &[Colour], exposure: Exposure) -> Vec<f32> {
    let (mut hues, mut chromas, mut brightnesses) = ([0.0; HUES], [0.0; LEVELS], [0.0; LEVELS]);
    // For each zone: the count, the three channels, and the squared brightness.
    let (mut zones, mut quarters) = ([[0.0; 5]; ZONES], [0.0; 16]);
    for (place, &colour) in patch_places(SIDE).zip(patch) {
        let colour = exposure.level(colour);
        let terms = [
            1.0,
            colour[0],
            colour[1],
            colour[2],
            brightness(colour).powi(2),
        ];
        zones[zone(place)]
            .iter_mut()
            .zip(terms)
            .for_each(|(sum, term)| *sum += term);
        let [column, row] = place.map(|pitches| ((pitches + 0.5) * 4.0) as usize);
        quarters[4 * row + column] += brightness(colour) * 16.0 / patch.len() as f32;
        if place[0].hypot(place[1]) < FACE_RADIUS {
            let (hue, chroma) = hue(colour);
            tally(&mut hues, hue * HUES as f32, chroma);
            tally(&mut chromas, chroma.min(1.0) * (LEVELS - 1) as f32, 1.0);
            tally(
                &mut brightnesses,
                brightness(colour).min(1.0) * (LEVELS - 1) as f32,
                1.0,
            );
        }
    }
    // The floor keeps a grey cell's noise from looking like a hue.
    let shares = |bins: &[f32], floor: f32| {
        let total = bins.iter().sum::<f32>() + floor;
        Vec::from_iter(bins.iter().map(|bin| 3.0 * bin / total))
    };
    let means = zones
        .iter()
        .flat_map(|[count, sums @ ..]| sums.map(|sum| 2.0 * sum / count - 1.0));
    let histograms = [
        shares(&hues, 10.0),
        shares(&chromas, 0.0),
        shares(&brightnesses, 0.0),
    ]
    .concat();
    let coarse = quarters.map(|mean| 2.0 * mean - 1.0);
    histograms
        .into_iter()
        .chain(means)
        .chain(coarse)
        .chain([8.0 * exposure.vividness - 3.0])
        .collect()
}
