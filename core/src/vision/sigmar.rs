//! Finds a Sigmar's Garden board: a light hexagon on a dark ground, whatever marbles are left.

use super::game::{DOUBTED, Sighting};
use super::lattice::{Lattice, beside, places};
use super::network::Network;
use super::pyramid::{Pyramid, Xy, luma};
use super::search::{Plane, SMALL, Scan, Stencil, USUAL};
use super::{counts, marble};

pub const LETTERS: &[u8] = b"aefwsQvmq123456.";
pub const ROW_LENGTHS: [usize; 11] = [6, 7, 8, 9, 10, 11, 10, 9, 8, 7, 6];
/// As the game draws it.
pub const ROW_PITCH: f32 = 57.0 / 66.0;
/// Half the frame's height. Its slanting sides are given by [`frame_edge`].
pub const FRAME_REACH: f32 = 5.15;
const LEAST_CELL_SHARE: f32 = 0.8;
const SIDES: [Xy; 4] = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];

const SCAN: Scan = Scan {
    samples_per_pitch: 3.0,
    reach: [5.4, 4.7],
    shade: luma,
    score: frame_scores,
    least_score: 8.0,
};

/// How far right the frame reaches at `y`.
pub fn frame_edge(y: f32) -> f32 {
    6.13 - 3.07 * y.abs() / FRAME_REACH
}

/// Places along one slanting side, `outward` of it. A crop to the cells still shows them.
fn along(side: Xy, outward: f32, count: usize) -> Vec<Xy> {
    let heights = (0..count).map(|step| 2.1 + 2.3 * step as f32 / (count - 1) as f32);
    heights
        .map(|y| [side[0] * (frame_edge(y) + outward), side[1] * y])
        .collect()
}

/// The contrast across the faintest of the four slanting sides.
fn frame_scores(plane: &Plane) -> Vec<f32> {
    let mut scores = vec![f32::MAX; plane.centre_count()];
    for side in SIDES {
        let [inside, outside] =
            [-0.35, 0.35].map(|outward| plane.mean(&along(side, outward, 8), |sample| sample));
        let contrasts = inside
            .iter()
            .zip(outside)
            .map(|(inside, outside)| inside - outside);
        scores
            .iter_mut()
            .zip(contrasts)
            .for_each(|(score, contrast)| *score = score.min(contrast));
    }
    scores
}

fn frame(detail: f32) -> Stencil {
    let outline = |outward| {
        SIDES
            .into_iter()
            .flat_map(|side| along(side, outward, 16))
            .collect()
    };
    Stencil {
        bright: outline(-detail),
        dark: outline(detail),
        detail,
        shade: luma,
        may_stretch: false,
    }
}

/// The thin, dark walls between the cells, against their two banks.
fn walls() -> Stencil {
    let around = |distance| {
        let cell = move |place| (0..6).map(move |wall| beside(place, distance, wall as f32 / 6.0));
        places(&ROW_LENGTHS, ROW_PITCH)
            .into_iter()
            .flat_map(cell)
            .collect()
    };
    Stencil {
        bright: around(0.46),
        dark: around(0.5),
        detail: 0.03,
        shade: luma,
        may_stretch: true,
    }
}

/// Hexagons, likeliest first.
pub fn hexagons(pyramid: &Pyramid) -> impl Iterator<Item = Lattice> {
    let stencils = [frame(0.2), frame(0.07), walls()];
    let fit = move |rough| {
        stencils
            .iter()
            .fold(rough, |lattice, stencil| stencil.climb(pyramid, lattice))
    };
    [USUAL, SMALL]
        .into_iter()
        .flat_map(|shares| SCAN.candidates(pyramid, shares))
        .map(fit)
}

pub fn sight(pyramid: &Pyramid, network: &Network) -> Option<Sighting> {
    let places = places(&ROW_LENGTHS, ROW_PITCH);
    hexagons(pyramid).find_map(|lattice| {
        let cut = |&place: &Xy| {
            lattice
                .shows(pyramid, place, marble::SPAN / 2.0)
                .then(|| marble::patch(pyramid, lattice, place))
        };
        let patches: Vec<_> = places.iter().map(cut).collect::<Option<_>>()?;
        let chances: Vec<Vec<f32>> = patches
            .iter()
            .map(|patch| network.classify(&marble::features(patch)))
            .collect();
        let cell_share = chances
            .iter()
            .map(|chances| 1.0 - chances[LETTERS.len()])
            .sum::<f32>()
            / places.len() as f32;
        let mut cells = (cell_share > LEAST_CELL_SHARE).then(|| counts::settle(&chances))?;
        for ((_, confidence), _) in cells
            .iter_mut()
            .zip(&patches)
            .filter(|(_, patch)| marble::is_washed_out(patch))
        {
            *confidence = confidence.min(DOUBTED);
        }
        Some(Sighting {
            lattice,
            row_lengths: ROW_LENGTHS.to_vec(),
            cells,
        })
    })
}
