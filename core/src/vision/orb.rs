//! What the network sees of a Puzzle & Dragons cell. Skins differ in their drawings but keep their
//! hues and outlines, so the features are histograms and the means of coarse zones.

use super::ground::tones;
use super::lattice::{Lattice, patch_places};
use super::pyramid::{Colour, Pyramid, Xy, brightness, mean_colour};

/// The letter of each class.
pub const LETTERS: &[u8] = b"RBGLDHJPMX?";
/// The class of `?`.
pub const UNSEEN: usize = LETTERS.len() - 1;
/// A patch has this many samples each way.
pub const SIDE: usize = 20;
/// An orb's face, in pitches, without its rim.
pub const FACE_RADIUS: f32 = 0.4;
/// The bins in the histogram of hue, and in those of chroma and brightness.
const HUES: usize = 24;
const LEVELS: usize = 6;
/// Added to the hues' total, it keeps a grey cell's noise from looking like a hue.
const HUE_FLOOR: f32 = 10.0;
/// Brightness is also averaged over a grid with this many squares each way.
const GRID: usize = 4;

// The zones of a cell are the rings, the shoulders that a square orb fills, the corners, and the
// four borders.
const RINGS: usize = 5;
const RINGS_PER_PITCH: f32 = 10.0;
const OUTER_FACE: usize = 3;
const CORNERS: usize = RINGS + 1;
const LEFT_AND_RIGHT: usize = CORNERS + 1;
const TOP_AND_BOTTOM: usize = LEFT_AND_RIGHT + 2;
const ZONES: usize = TOP_AND_BOTTOM + 2;
/// Where the corners and the borders begin, in pitches from the centre.
const CORNER_RADIUS: f32 = 0.59;
const BORDER_REACH: f32 = 0.45;

/// The percentiles of a board's channels that count as black and as white.
const BLACK_PERCENTILE: usize = 3;
const WHITE_PERCENTILE: usize = 95;
/// Keeps a flat picture's noise from being stretched to full contrast.
const LEAST_RANGE: f32 = 20.0;
/// Highlights may be this much brighter than white.
const BRIGHTEST: f32 = 1.2;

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
    pub white: f32,
    /// The mean chroma. When it is low the ground shows through the orbs, and shifts their hues.
    pub vividness: f32,
}

impl Exposure {
    pub fn of(patches: &[Vec<Colour>]) -> Self {
        let mut channels: Vec<f32> = patches.iter().flatten().flatten().copied().collect();
        let count = channels.len();
        let mut percentile = |percent: usize| {
            let (_, level, _) =
                channels.select_nth_unstable_by(count * percent / 100, f32::total_cmp);
            *level
        };
        let black = percentile(BLACK_PERCENTILE);
        let white = percentile(WHITE_PERCENTILE).max(black + LEAST_RANGE);
        let chroma: f32 = patches.iter().flatten().map(|&colour| hue(colour).1).sum();
        Self {
            black,
            white,
            vividness: chroma / (count / 3) as f32 / (white - black),
        }
    }

    /// With black at 0 and white at 1.
    pub fn normalise(self, colour: Colour) -> Colour {
        let range = self.white - self.black;
        let colour = colour.map(|channel| ((channel - self.black) / range).max(0.0));
        // Among blinded orbs the ground counts as white, and a bright one must keep its hue.
        let excess = (brightness(colour) / BRIGHTEST).max(1.0);
        colour.map(|channel| channel / excess)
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
    let bin = position as usize;
    let past = position.fract();
    bins[bin % bins.len()] += weight * (1.0 - past);
    bins[(bin + 1) % bins.len()] += weight * past;
}

fn zone([x, y]: Xy) -> usize {
    match x.hypot(y) {
        radius if radius > CORNER_RADIUS => CORNERS,
        _ if x.abs() > BORDER_REACH => LEFT_AND_RIGHT + usize::from(x > 0.0),
        _ if y.abs() > BORDER_REACH => TOP_AND_BOTTOM + usize::from(y > 0.0),
        radius => (radius * RINGS_PER_PITCH) as usize,
    }
}

/// How unlike its corners a cell's face is. It tells a blinded orb from a dark margin.
fn relief(patch: &[Colour]) -> f32 {
    let mean = |wanted: usize| {
        let samples = patch_places(SIDE).zip(patch);
        let colours = samples.filter(|&(place, _)| zone(place) == wanted);
        tones(mean_colour(&Vec::from_iter(
            colours.map(|(_, &colour)| colour),
        )))
    };
    let pairs = mean(OUTER_FACE).into_iter().zip(mean(CORNERS));
    pairs.map(|(face, corner)| (face - corner).abs()).sum()
}

/// The face's histograms, the zones' means, the grid's brightness, the board's vividness, and the
/// relief. The factors bring each to about the size of 1, and the shipped network was fitted with
/// them.
pub fn features(patch: &[Colour], exposure: Exposure) -> Vec<f32> {
    let mut hues = [0.0; HUES];
    let mut chromas = [0.0; LEVELS];
    let mut brightnesses = [0.0; LEVELS];
    // For each zone: the count, the three channels, and the squared brightness.
    let mut zones = [[0.0; 5]; ZONES];
    let mut grid = [0.0; GRID * GRID];
    let top_level = (LEVELS - 1) as f32;
    for (place, &colour) in patch_places(SIDE).zip(patch) {
        let colour @ [red, green, blue] = exposure.normalise(colour);
        let brightness = brightness(colour);
        let terms = [1.0, red, green, blue, brightness.powi(2)];
        for (sum, term) in zones[zone(place)].iter_mut().zip(terms) {
            *sum += term;
        }
        let [column, row] = place.map(|pitches| ((pitches + 0.5) * GRID as f32) as usize);
        grid[GRID * row + column] += brightness * (GRID * GRID) as f32 / patch.len() as f32;
        if place[0].hypot(place[1]) < FACE_RADIUS {
            let (hue, chroma) = hue(colour);
            tally(&mut hues, hue * HUES as f32, chroma);
            tally(&mut chromas, chroma.min(1.0) * top_level, 1.0);
            tally(&mut brightnesses, brightness.min(1.0) * top_level, 1.0);
        }
    }

    let mut features = Vec::new();
    for (bins, floor) in [
        (&hues[..], HUE_FLOOR),
        (&chromas, 0.0),
        (&brightnesses, 0.0),
    ] {
        let total = bins.iter().sum::<f32>() + floor;
        features.extend(bins.iter().map(|bin| 3.0 * bin / total));
    }
    for [count, sums @ ..] in zones {
        features.extend(sums.map(|sum| 2.0 * sum / count - 1.0));
    }
    features.extend(grid.map(|mean| 2.0 * mean - 1.0));
    features.push(8.0 * exposure.vividness - 3.0);
    features.push((1.0 + relief(patch)).ln() - 3.5);
    features
}
