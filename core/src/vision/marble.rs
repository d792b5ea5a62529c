//! What the network sees of a Sigmar's Garden cell. A faded marble is a lit one at a quarter of its
//! strength, so its sign is taken apart from its contrast, and its colour against the board's.

use super::lattice::Lattice;
use super::pyramid::{Colour, Pyramid, Xy, luma};

pub const SIDE: usize = 24;
/// In pitches.
pub const SPAN: f32 = 0.72;
/// What is smoother than this many samples each way is shading, not a stroke.
const STROKE_REACH: usize = 2;
const BLOCK: usize = 6;

pub fn patch(pyramid: &Pyramid, lattice: Lattice, place: Xy) -> Vec<Colour> {
    lattice.patch(pyramid, place, SPAN, SIDE)
}

/// Whether the picture is so bright that a pale sign may have been lost in white.
pub fn is_washed_out(patch: &[Colour]) -> bool {
    4 * patch.iter().filter(|&&colour| luma(colour) > 238.0).count() > patch.len()
}

pub fn features(patch: &[Colour]) -> Vec<f32> {
    let corners = [0, SIDE - 2]
        .into_iter()
        .flat_map(|top| [0, SIDE - 2].map(|left| mean(patch, left, top, 2)));
    let ground = corners.fold([0.0; 3], |sum, corner| {
        [0, 1, 2].map(|channel| sum[channel] + corner[channel] / 4.0)
    });
    let unit = luma(ground) + 20.0;

    let lumas: Vec<f32> = patch.iter().map(|&colour| luma(colour) / unit).collect();
    let shading = smoothed_and_transposed(&smoothed_and_transposed(&lumas));
    let strokes: Vec<f32> = lumas
        .iter()
        .zip(shading)
        .map(|(luma, shading)| luma - shading)
        .collect();
    // The floor keeps an empty cell's noise from being raised into a sign.
    let contrast =
        (strokes.iter().map(|stroke| stroke * stroke).sum::<f32>() / strokes.len() as f32).sqrt()
            + 0.015;

    let blocks = (0..SIDE)
        .step_by(BLOCK)
        .flat_map(|top| (0..SIDE).step_by(BLOCK).map(move |left| (left, top)));
    let tints = blocks.flat_map(|(left, top)| {
        let block = mean(patch, left, top, BLOCK);
        let tint @ [red, _, blue] =
            [0, 1, 2].map(|channel| (block[channel] - ground[channel]) / unit);
        [
            luma(tint),
            2.0 * (red - luma(tint)),
            2.0 * (blue - luma(tint)),
        ]
        .map(|part| (8.0 * part).asinh())
    });
    strokes
        .iter()
        .map(|stroke| 0.6 * stroke / contrast)
        .chain(tints)
        .chain([contrast.ln() + 3.0])
        .collect()
}

fn mean(patch: &[Colour], left: usize, top: usize, side: usize) -> Colour {
    let samples = || (top..top + side).flat_map(|row| &patch[row * SIDE + left..][..side]);
    [0, 1, 2]
        .map(|channel| samples().map(|colour| colour[channel]).sum::<f32>() / (side * side) as f32)
}

fn smoothed_and_transposed(samples: &[f32]) -> Vec<f32> {
    let smoothed = |index: usize| {
        let (column, row) = (index / SIDE, &samples[index % SIDE * SIDE..][..SIDE]);
        let window = &row[column.saturating_sub(STROKE_REACH)..SIDE.min(column + STROKE_REACH + 1)];
        window.iter().sum::<f32>() / window.len() as f32
    };
    (0..samples.len()).map(smoothed).collect()
}
