//! Finds a Puzzle & Dragons board. Every skin has bright orbs, with an even, dark ground where four
//! meet.
//!
//! The scan looks for the smallest board, which the others contain. The network then says which
//! cells around that block hold orbs too, and so which size the board has.

use super::cross::Cross;
use super::detection::{Detection, Prediction};
use super::extent::{BLOCK, LEAST_SHOWN, MAP_SIZE, OrbMap, has_slivers};
use super::lattice::{Lattice, beside, places};
use super::network::Network;
use super::orb::{self, Exposure, LETTERS, UNSEEN};
use super::pyramid::{Colour, Pyramid, Shade, Xy, brightness};
use super::search::{Plane, SMALL, Scan, Template, USUAL};
use super::unmatchable::{self, SeenOrb};

/// The network has seen only imitations of these.
const NEVER_SURE: &[u8] = b"M?";
/// Added to the spread that a score is divided by, so that a flat area scores low.
const NOISE: f32 = 4.0;
/// The scan probes each orb on a diagonal, this many pitches to either side of its centre.
const PROBE_RADIUS: f32 = 0.24;
/// A rim is probed at these distances in turn, since skins differ in the size of their orbs.
const RIM_RADII: [f32; 2] = [0.42, 0.35];
const RIM_PROBES: usize = 16;
/// Along a border, in pitches from its middle. The middle is left out, since orbs may touch there.
const BORDER_PROBES: [f32; 5] = [-0.5, -0.33, -0.17, 0.17, 0.33];

/// Jammers and bombs are as dark as the ground, but that is brown and they are not.
fn brightness_or_coldness(colour @ [red, green, blue]: Colour) -> f32 {
    let coldness = (green.max(blue) - 0.75 * red).max(0.0);
    (brightness(colour) + 4.0 * coldness).min(220.0)
}

fn grid([columns, rows]: [usize; 2]) -> Vec<Xy> {
    places(&vec![columns; rows], 1.0)
}

/// How much brighter the orbs are than the corners between them, against how much each varies.
fn block_scores(plane: &Plane) -> Vec<f32> {
    let mean_and_spread = |places: &[Xy]| {
        let means = plane.mean(places, |sample| sample);
        let squares = plane.mean(places, |sample| sample * sample);
        let moments = means.into_iter().zip(squares);
        moments.map(|(mean, square)| (mean, (square - mean * mean).max(0.0).sqrt()))
    };
    let on_orb = |place| [0.125, 0.625].map(|turns| beside(place, PROBE_RADIUS, turns));
    let orbs = Vec::from_iter(grid(BLOCK).into_iter().flat_map(on_orb));
    let corners = grid(BLOCK.map(|cells| cells + 1));
    let score = |((orb, orb_spread), (corner, corner_spread)): ((f32, f32), (f32, f32))| {
        (orb - corner) / (corner_spread + 0.5 * orb_spread + NOISE)
    };
    let both = mean_and_spread(&orbs).zip(mean_and_spread(&corners));
    both.map(score).collect()
}

/// The orbs' rims against the borders between cells. The outer border is left out, since anything
/// may lie beyond it.
pub fn rims(size: [usize; 2], shade: Shade) -> Template {
    let mut bright = Vec::new();
    let mut dark = Vec::new();
    for cell @ [x, y] in grid(size) {
        for probe in 0..RIM_PROBES {
            let turns = probe as f32 / RIM_PROBES as f32;
            bright.push(beside(cell, RIM_RADII[probe % 2], turns));
        }
        for along in BORDER_PROBES {
            dark.extend([[x + along, y + 0.5], [x + 0.5, y + along]]);
        }
    }
    let is_inner =
        |place: &Xy| (0..2).all(|axis| place[axis].abs() < size[axis] as f32 / 2.0 - 0.5);
    bright.retain(is_inner);
    dark.retain(is_inner);
    Template {
        bright,
        dark,
        detail: 0.07,
        shade,
        may_stretch: true,
    }
}

/// Blocks of orbs, likeliest first, each with the shade that showed it. The later scans run only if
/// the earlier ones gave no board.
pub fn blocks(pyramid: &Pyramid) -> impl Iterator<Item = (Lattice, Shade)> {
    let passes: [(Shade, _); 3] = [
        (brightness, USUAL),
        (brightness_or_coldness, USUAL),
        (brightness, SMALL),
    ];
    passes.into_iter().flat_map(move |(shade, shares)| {
        let scan = Scan {
            samples_per_pitch: 6.0,
            reach: BLOCK.map(|cells| cells as f32 / 2.0),
            shade,
            score: block_scores,
            least_score: 0.5,
        };
        let template = Template {
            may_stretch: false,
            ..rims(BLOCK, shade)
        };
        let candidates = scan.candidates(pyramid, shares).into_iter();
        candidates.map(move |rough| (template.climb(pyramid, rough), shade))
    })
}

pub fn detect(pyramid: &Pyramid, network: &Network) -> Option<Detection> {
    let mut detections =
        blocks(pyramid).filter_map(|(block, shade)| detect_around(pyramid, network, block, shade));
    let has_sure_cells = |detection: &Detection| detection.cells.iter().any(Prediction::is_sure);
    let first = detections.next()?;
    if has_sure_cells(&first) {
        return Some(first);
    }
    // A lattice that is a little off gives only doubts, and a later one may fit.
    detections.find(has_sure_cells).or(Some(first))
}

fn detect_around(
    pyramid: &Pyramid,
    network: &Network,
    block: Lattice,
    shade: Shade,
) -> Option<Detection> {
    let exposure = Exposure::of(&orb::patches(pyramid, block, &grid(BLOCK)));
    let classify = |lattice, place| {
        let mut patch = orb::patch(pyramid, lattice, place);
        let cross = Cross::find(pyramid, lattice, place, exposure);
        if let Some(cross) = cross {
            cross.erase(&mut patch, exposure);
        }
        SeenOrb {
            chances: network.classify(&orb::features(&patch, exposure)),
            is_crossed: cross.is_some(),
        }
    };
    // An unseen orb is too like a dark margin to tell where the board ends.
    let orb_chance = |place| {
        let is_shown = block.shows(pyramid, place, LEAST_SHOWN);
        is_shown.then(|| classify(block, place).chances[..UNSEEN].iter().sum())
    };
    let map = OrbMap(grid(MAP_SIZE).into_iter().map(orb_chance).collect());
    let placement = map.best_placement()?;
    if !map.ends_at(placement) {
        return None;
    }
    let size @ [columns, rows] = placement.size;
    let lattice = rims(size, shade).climb(pyramid, block.centred_on(placement.centre()));
    if has_slivers(pyramid, lattice, size) {
        return None;
    }
    let orbs = Vec::from_iter(grid(size).into_iter().map(|place| classify(lattice, place)));
    let (mut cells, unmatchable) = unmatchable::settle(&orbs);
    doubt_the_unfamiliar(&mut cells);
    Some(Detection {
        lattice,
        row_lengths: vec![columns; rows],
        cells,
        unmatchable: Some(unmatchable),
    })
}

/// If over a quarter of the cells are uncertain, the network does not know this kind of picture,
/// and may be sure and wrong about the others.
fn doubt_the_unfamiliar(cells: &mut [Prediction]) {
    let uncertain = cells.iter().filter(|cell| !cell.is_sure()).count();
    let is_unfamiliar = 4 * uncertain > cells.len();
    for cell in cells {
        if is_unfamiliar || NEVER_SURE.contains(&LETTERS[cell.class]) {
            cell.doubt();
        }
    }
}
