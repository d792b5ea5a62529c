//! Finds a Sigmar's Garden board: a light hexagon on a dark ground, whatever marbles are left.

use super::counts;
use super::detection::Detection;
use super::lattice::{Lattice, beside, places};
use super::marble::{self, NO_CELL};
use super::network::Network;
use super::pyramid::{Pyramid, Xy, luma};
use super::search::{Plane, SMALL, Scan, Template, USUAL};

pub const ROW_LENGTHS: [usize; 11] = [6, 7, 8, 9, 10, 11, 10, 9, 8, 7, 6];
/// As the game draws it.
pub const ROW_PITCH: f32 = 57.0 / 66.0;
/// Half the frame's height. Its slanting sides are given by [`frame_edge`].
pub const FRAME_REACH: f32 = 5.15;
/// Half the frame's width at its middle, and how much less that is at its top and bottom.
const FRAME_HALF_WIDTH: f32 = 6.13;
const FRAME_TAPER: f32 = 3.07;
/// A slanting side is probed from this height, over this span. A crop to the cells still shows it.
const LOWEST_PROBE: f32 = 2.1;
const PROBED_SPAN: f32 = 2.3;
/// The scan compares the ground this far inside a side with that as far outside.
const SCAN_DEPTH: f32 = 0.35;
const SCAN_PROBES: usize = 8;
const FIT_PROBES: usize = 16;
/// A hexagon is a board if the network takes more than this share of its cells for cells.
const LEAST_CELL_SHARE: f32 = 0.8;
/// The signs of x and y on each slanting side.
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
    FRAME_HALF_WIDTH - FRAME_TAPER * y.abs() / FRAME_REACH
}

/// Places along one slanting side, `outward` of it.
fn along(side: Xy, outward: f32, count: usize) -> Vec<Xy> {
    let heights =
        (0..count).map(|step| LOWEST_PROBE + PROBED_SPAN * step as f32 / (count - 1) as f32);
    heights
        .map(|y| [side[0] * (frame_edge(y) + outward), side[1] * y])
        .collect()
}

/// The contrast across the faintest of the four slanting sides.
fn frame_scores(plane: &Plane) -> Vec<f32> {
    let mut scores = vec![f32::MAX; plane.centre_count()];
    for side in SIDES {
        let mean = |outward| plane.mean(&along(side, outward, SCAN_PROBES), |sample| sample);
        let inside = mean(-SCAN_DEPTH);
        let outside = mean(SCAN_DEPTH);
        for ((score, inside), outside) in scores.iter_mut().zip(inside).zip(outside) {
            *score = score.min(inside - outside);
        }
    }
    scores
}

fn frame(detail: f32) -> Template {
    let outline = |outward| {
        SIDES
            .into_iter()
            .flat_map(|side| along(side, outward, FIT_PROBES))
            .collect()
    };
    Template {
        bright: outline(-detail),
        dark: outline(detail),
        detail,
        shade: luma,
        may_stretch: false,
    }
}

/// The thin, dark walls between the cells, against their two banks.
fn walls() -> Template {
    let around = |distance| {
        let cell = move |place| (0..6).map(move |wall| beside(place, distance, wall as f32 / 6.0));
        places(&ROW_LENGTHS, ROW_PITCH)
            .into_iter()
            .flat_map(cell)
            .collect()
    };
    Template {
        bright: around(0.46),
        dark: around(0.5),
        detail: 0.03,
        shade: luma,
        may_stretch: true,
    }
}

/// Hexagons, likeliest first.
pub fn hexagons(pyramid: &Pyramid) -> impl Iterator<Item = Lattice> {
    let templates = [frame(0.2), frame(0.07), walls()];
    let fit = move |rough| {
        templates
            .iter()
            .fold(rough, |lattice, template| template.climb(pyramid, lattice))
    };
    [USUAL, SMALL]
        .into_iter()
        .flat_map(|shares| SCAN.candidates(pyramid, shares))
        .map(fit)
}

pub fn detect(pyramid: &Pyramid, network: &Network) -> Option<Detection> {
    hexagons(pyramid).find_map(|lattice| detect_at(pyramid, network, lattice))
}

fn detect_at(pyramid: &Pyramid, network: &Network, lattice: Lattice) -> Option<Detection> {
    let mut patches = Vec::new();
    for place in places(&ROW_LENGTHS, ROW_PITCH) {
        if !lattice.shows(pyramid, place, marble::SPAN / 2.0) {
            return None;
        }
        patches.push(marble::patch(pyramid, lattice, place));
    }
    let chances: Vec<Vec<f32>> = patches
        .iter()
        .map(|patch| network.classify(&marble::features(patch)))
        .collect();
    let cell_count: f32 = chances.iter().map(|chances| 1.0 - chances[NO_CELL]).sum();
    let is_board = cell_count / patches.len() as f32 > LEAST_CELL_SHARE;
    if !is_board {
        return None;
    }
    let mut cells = counts::settle(&chances);
    for (cell, patch) in cells.iter_mut().zip(&patches) {
        if marble::is_washed_out(patch) {
            cell.doubt();
        }
    }
    Some(Detection {
        lattice,
        row_lengths: ROW_LENGTHS.to_vec(),
        cells,
        unmatchable: None,
    })
}
