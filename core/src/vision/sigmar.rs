//! Finds a Sigmar's Garden board: a light hexagon on a dark ground, whatever marbles are left.

use super::counts;
use super::detection::Detection;
use super::lattice::{Lattice, beside, places};
use super::marble::{self, NO_CELL};
use super::network::Network;
use super::plane::Plane;
use super::pyramid::{Pyramid, Xy, luma};
use super::search::{SMALL, Scan, Shares, Template, USUAL};
use crate::budget::{Budget, Spent};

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
/// A board with more uncertain cells may have a lattice that is off, so the search goes on.
const MOST_DOUBTS: usize = 9;
/// A scan for a stretched board stands for the stretches this many steps to either side of its own.
const STRETCH_STEPS: i32 = 4;
const STRETCH_STEP: f32 = 1.035;
/// The walls are fitted at these steps from the frame's stretch, which in the game is too low.
const WALL_STEPS: [i32; 4] = [-1, 0, 1, 2];
/// So many of such a scan's hexagons are tried.
const STRETCHED_CANDIDATES: usize = 2;
/// The signs of x and y on each slanting side.
const SIDES: [Xy; 4] = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];

const SCAN: Scan<1> = Scan {
    samples_per_pitch: 3.0,
    reach: [5.4, 4.7],
    stretch: 1.0,
    shades: |colour| [luma(colour)],
    score: frame_scores,
    least_score: 8.0,
};

/// The scans in the order in which they are tried, each with its stretch.
const PASSES: [(f32, Shares); 4] = [
    (1.0, USUAL),
    (1.18, USUAL),
    (1.0 / 1.18, USUAL),
    (1.0, SMALL),
];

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
fn frame_scores([plane]: [Plane; 1]) -> Plane {
    SIDES
        .into_iter()
        .fold(plane.filled(f32::MAX), |scores, side| {
            let mean = |outward| plane.mean(&along(side, outward, SCAN_PROBES));
            let contrast =
                mean(-SCAN_DEPTH).zip(&mean(SCAN_DEPTH), |inside, outside| inside - outside);
            scores.zip(&contrast, f32::min)
        })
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
        shade: Box::new(luma),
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
        shade: Box::new(luma),
        may_stretch: true,
    }
}

/// `lattice` with its stretch multiplied by `factor`, and the middles of the frame's probed sides
/// still on those sides.
fn restretched(lattice: Lattice, factor: f32) -> Lattice {
    let y = LOWEST_PROBE + PROBED_SPAN / 2.0;
    let taper = FRAME_HALF_WIDTH - frame_edge(y);
    let widening = (frame_edge(y) + taper * factor) / FRAME_HALF_WIDTH;
    let [across, down] = lattice.pitch;
    Lattice {
        pitch: [across * widening, down * widening / factor],
        ..lattice
    }
}

/// The frame tells a stretch only roughly, and the walls match only near the right one.
fn fit_stretched(pyramid: &Pyramid, framed: Lattice) -> Lattice {
    let (frame, walls) = (frame(0.07), walls());
    let stretched =
        |lattice, steps| frame.climb(pyramid, restretched(lattice, STRETCH_STEP.powi(steps)));
    let outlines = (-STRETCH_STEPS..=STRETCH_STEPS).map(|steps| stretched(framed, steps));
    let outline = frame.best(pyramid, outlines).unwrap_or(framed);
    let fits = WALL_STEPS.map(|steps| walls.climb(pyramid, stretched(outline, steps)));
    walls.best(pyramid, fits).unwrap_or(framed)
}

/// The hexagons of one pass, likeliest first.
pub fn hexagons(
    pyramid: &Pyramid,
    (stretch, shares): (f32, Shares),
    budget: &Budget,
) -> Result<impl Iterator<Item = Lattice>, Spent> {
    let is_stretched = stretch != 1.0;
    let mut candidates = Scan { stretch, ..SCAN }.candidates(pyramid, shares, budget)?;
    if is_stretched {
        candidates.truncate(STRETCHED_CANDIDATES);
    }
    Ok(candidates.into_iter().map(move |rough| {
        let framed = frame(0.07).climb(pyramid, frame(0.2).climb(pyramid, rough));
        if is_stretched {
            fit_stretched(pyramid, framed)
        } else {
            walls().climb(pyramid, framed)
        }
    }))
}

pub fn detect(
    pyramid: &Pyramid,
    network: &Network,
    budget: &Budget,
) -> Result<Option<Detection>, Spent> {
    let doubts = |found: &Detection| found.cells.iter().filter(|cell| !cell.is_sure()).count();
    let mut doubtful = Vec::new();
    for pass in PASSES {
        for lattice in hexagons(pyramid, pass, budget)? {
            budget.poll()?;
            match detect_at(pyramid, network, lattice) {
                Some(found) if doubts(&found) <= MOST_DOUBTS => return Ok(Some(found)),
                found => doubtful.extend(found),
            }
        }
    }
    Ok(doubtful.into_iter().min_by_key(doubts))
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
