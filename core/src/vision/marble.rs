//! What the network sees of a Sigmar's Garden cell. A faded marble is a lit one at a quarter of its
//! strength, so its sign is taken apart from its contrast, and its colour against the board's.

use super::lattice::Lattice;
use super::pyramid::{Colour, Pyramid, Xy, luma};

/// The letter of each class.
pub const LETTERS: &[u8] = b"aefwsQvmq123456.";
/// The class of whatever is no cell of the game.
pub const NO_CELL: usize = LETTERS.len();
/// A patch has this many samples each way.
pub const SIDE: usize = 24;
/// A patch's width, in pitches.
pub const SPAN: f32 = 0.72;
/// What is smoother than this many samples each way is shading, not a stroke.
const STROKE_REACH: usize = 2;
/// Colour is averaged over squares with this many samples each way.
const BLOCK: usize = 6;
/// The board's own colour is taken from squares of this side in the patch's corners.
const CORNER: usize = 2;
/// Added to the board's luma before dividing by it, so that a dark picture's noise stays small.
pub const LUMA_FLOOR: f32 = 20.0;
/// Keeps an empty cell's noise from being raised into a sign.
const CONTRAST_FLOOR: f32 = 0.015;
/// A sample with more luma than this is as good as white.
const NEARLY_WHITE: f32 = 238.0;

pub fn patch(pyramid: &Pyramid, lattice: Lattice, place: Xy) -> Vec<Colour> {
    lattice.patch(pyramid, place, SPAN, SIDE)
}

/// Whether the picture is so bright that a pale sign may have been lost in white.
pub fn is_washed_out(patch: &[Colour]) -> bool {
    let white = patch.iter().filter(|&&colour| luma(colour) > NEARLY_WHITE);
    4 * white.count() > patch.len()
}

/// The sign's strokes, the tint of each block, and the contrast. The factors bring each to about
/// the size of 1, and the shipped network was fitted with them.
pub fn features(patch: &[Colour]) -> Vec<f32> {
    let ground = ground(patch);
    let unit = luma(ground) + LUMA_FLOOR;
    let strokes = strokes(patch, unit);
    let energy: f32 = strokes.iter().map(|stroke| stroke * stroke).sum();
    let contrast = (energy / strokes.len() as f32).sqrt() + CONTRAST_FLOOR;

    let mut features = Vec::from_iter(strokes.iter().map(|stroke| 0.6 * stroke / contrast));
    for top in (0..SIDE).step_by(BLOCK) {
        for left in (0..SIDE).step_by(BLOCK) {
            let block = mean(patch, left, top, BLOCK);
            let tint @ [red, _, blue] =
                [0, 1, 2].map(|channel| (block[channel] - ground[channel]) / unit);
            let lightness = luma(tint);
            let parts = [lightness, 2.0 * (red - lightness), 2.0 * (blue - lightness)];
            features.extend(parts.map(|part| (8.0 * part).asinh()));
        }
    }
    features.push(contrast.ln() + 3.0);
    features
}

/// The board's own colour around the marble.
fn ground(patch: &[Colour]) -> Colour {
    let mut ground = [0.0; 3];
    for top in [0, SIDE - CORNER] {
        for left in [0, SIDE - CORNER] {
            let corner = mean(patch, left, top, CORNER);
            ground = [0, 1, 2].map(|channel| ground[channel] + corner[channel] / 4.0);
        }
    }
    ground
}

/// A high-pass filter: each sample's luma, in `unit`s, less that of its surroundings.
fn strokes(patch: &[Colour], unit: f32) -> Vec<f32> {
    let lumas: Vec<f32> = patch.iter().map(|&colour| luma(colour) / unit).collect();
    let shading = smoothed_and_transposed(&smoothed_and_transposed(&lumas));
    let pairs = lumas.iter().zip(shading);
    pairs.map(|(luma, shading)| luma - shading).collect()
}

fn mean(patch: &[Colour], left: usize, top: usize, side: usize) -> Colour {
    let samples = || (top..top + side).flat_map(|row| &patch[row * SIDE + left..][..side]);
    [0, 1, 2]
        .map(|channel| samples().map(|colour| colour[channel]).sum::<f32>() / (side * side) as f32)
}

fn smoothed_and_transposed(samples: &[f32]) -> Vec<f32> {
    let smoothed = |index: usize| {
        let column = index / SIDE;
        let row = &samples[index % SIDE * SIDE..][..SIDE];
        let window = &row[column.saturating_sub(STROKE_REACH)..SIDE.min(column + STROKE_REACH + 1)];
        window.iter().sum::<f32>() / window.len() as f32
    };
    (0..samples.len()).map(smoothed).collect()
}
