//! Finds a Puzzle & Dragons board. Every skin has bright orbs, with an even, dark ground where four meet.
//!
//! The scan looks for the smallest board, which the others contain. The network then says which
//! cells around that block hold orbs too, and so which size the board has.

use super::extent::{LEAST_SHOWN, SURVEYED, Survey, has_slivers};
use super::game::{DOUBTED, SURE, Sighting};
use super::lattice::{Lattice, beside, places};
use super::network::{Network, likeliest};
use super::orb::{self, Exposure};
use super::pyramid::{Colour, Pyramid, Shade, Xy, brightness};
use super::search::{Plane, SMALL, Scan, Stencil, USUAL};

pub const LETTERS: &[u8] = b"RBGLDHJPMX?";
pub const UNSEEN: usize = LETTERS.len() - 1;
/// The network has seen only imitations of these.
const NEVER_SURE: &[u8] = b"M?";
/// Columns and rows.
pub const SIZES: [[usize; 2]; 3] = [BLOCK, [6, 5], [7, 6]];
pub const BLOCK: [usize; 2] = [5, 4];

/// Jammers and bombs are as dark as the ground, but that is brown and they are not.
fn brightness_or_coldness(colour @ [red, green, blue]: Colour) -> f32 {
    (brightness(colour) + 4.0 * (green.max(blue) - 0.75 * red).max(0.0)).min(220.0)
}

fn grid([columns, rows]: [usize; 2]) -> Vec<Xy> {
    places(&vec![columns; rows], 1.0)
}

/// How much brighter the orbs are than the corners between them, against how each of the two varies.
fn block_scores(plane: &Plane) -> Vec<f32> {
    const NOISE: f32 = 4.0;
    let mean_and_spread = |places: &[Xy]| {
        let moments = plane
            .mean(places, |sample| sample)
            .into_iter()
            .zip(plane.mean(places, |sample| sample * sample));
        moments.map(|(mean, square)| (mean, (square - mean * mean).max(0.0).sqrt()))
    };
    let on_orb = |place| [0.125, 0.625].map(|turns| beside(place, 0.24, turns));
    let (orbs, corners) = (
        Vec::from_iter(grid(BLOCK).into_iter().flat_map(on_orb)),
        grid(BLOCK.map(|cells| cells + 1)),
    );
    let both = mean_and_spread(&orbs).zip(mean_and_spread(&corners));
    both.map(|(orbs, corners)| (orbs.0 - corners.0) / (corners.1 + 0.5 * orbs.1 + NOISE))
        .collect()
}

/// The orbs' rims against the borders between cells. The outer border is left out, since anything may lie beyond it.
pub fn rims(size: [usize; 2], shade: Shade) -> Stencil {
    let is_inner =
        |place: &Xy| (0..2).all(|axis| place[axis].abs() < size[axis] as f32 / 2.0 - 0.5);
    let rim =
        |place| (0..16).map(move |step| beside(place, [0.42, 0.35][step % 2], step as f32 / 16.0));
    let border = |[x, y]: Xy| {
        [-0.5, -0.33, -0.17, 0.17, 0.33]
            .into_iter()
            .flat_map(move |along| [[x + along, y + 0.5], [x + 0.5, y + along]])
    };
    Stencil {
        bright: grid(size)
            .into_iter()
            .flat_map(rim)
            .filter(is_inner)
            .collect(),
        dark: grid(size)
            .into_iter()
            .flat_map(border)
            .filter(is_inner)
            .collect(),
        detail: 0.07,
        shade,
        may_stretch: true,
    }
}

/// Blocks of orbs, likeliest first, each with the shade that showed it. The later scans run only if the
/// earlier ones gave no board.
pub fn blocks(pyramid: &Pyramid) -> impl Iterator<Item = (Lattice, Shade)> {
    let passes: [(Shade, _); 3] = [
        (brightness, USUAL),
        (brightness_or_coldness, USUAL),
        (brightness, SMALL),
    ];
    passes.into_iter().flat_map(move |(shade, shares)| {
        let scan = Scan {
            samples_per_pitch: 6.0,
            reach: [2.5, 2.0],
            shade,
            score: block_scores,
            least_score: 0.5,
        };
        let stencil = Stencil {
            may_stretch: false,
            ..rims(BLOCK, shade)
        };
        scan.candidates(pyramid, shares)
            .into_iter()
            .map(move |rough| (stencil.climb(pyramid, rough), shade))
    })
}

pub fn sight(pyramid: &Pyramid, network: &Network) -> Option<Sighting> {
    let mut sightings =
        blocks(pyramid).filter_map(|(block, shade)| sight_around(pyramid, network, block, shade));
    let has_sure_cells = |sighting: &Sighting| sighting.cells.iter().any(|cell| cell.1 >= SURE);
    let first = sightings.next()?;
    // A lattice that is a little off gives only doubts, and a later one may fit.
    Some(if has_sure_cells(&first) {
        first
    } else {
        sightings.find(has_sure_cells).unwrap_or(first)
    })
}

fn sight_around(
    pyramid: &Pyramid,
    network: &Network,
    block: Lattice,
    shade: Shade,
) -> Option<Sighting> {
    let exposure = Exposure::of(&orb::patches(pyramid, block, &grid(BLOCK)));
    let classify = |lattice, place| {
        network.classify(&orb::features(
            &orb::patch(pyramid, lattice, place),
            exposure,
        ))
    };
    // An unseen orb is too like a dark margin to tell where the board ends.
    let orb_chance = |place| {
        block
            .shows(pyramid, place, LEAST_SHOWN)
            .then(|| classify(block, place)[..UNSEEN].iter().sum())
    };
    let survey = Survey(grid(SURVEYED).into_iter().map(orb_chance).collect());
    let placement = survey
        .best_placement()
        .filter(|&placement| survey.ends_at(placement))?;
    let size = placement.size;
    let lattice = rims(size, shade).climb(pyramid, block.centred_on(placement.centre()));
    if has_slivers(pyramid, lattice, size) {
        return None;
    }
    let read = |place| {
        let chances = classify(lattice, place);
        let class = likeliest(&chances[..LETTERS.len()]);
        (class, chances[class])
    };
    let mut cells: Vec<(usize, f32)> = grid(size).into_iter().map(read).collect();
    // So many doubts mean a kind of picture that the network does not know, on which it may be sure and wrong.
    let is_strange = 4 * cells.iter().filter(|cell| cell.1 < SURE).count() > cells.len();
    for (_, confidence) in cells
        .iter_mut()
        .filter(|cell| is_strange || NEVER_SURE.contains(&LETTERS[cell.0]))
    {
        *confidence = confidence.min(DOUBTED);
    }
    Some(Sighting {
        lattice,
        row_lengths: vec![size[0]; size[1]],
        cells,
    })
}
