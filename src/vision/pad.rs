//! Finds a Puzzle & Dragons board. Every skin has bright orbs, with an even, dark ground where four meet.
//!
//! The scan looks for the smallest board, which the others contain. The network then says which
//! cells around that block hold orbs too, and so which size the board has.

use super::game::{DOUBTED, Sighting};
use super::lattice::{Lattice, beside, places};
use super::network::{Network, likeliest};
use super::orb::{self, Exposure};
use super::pyramid::{Pyramid, Xy, brightness};
use super::search::{Plane, Scan, Stencil};

pub const LETTERS: &[u8] = b"RBGLDHJPMX?";
/// The network has seen only imitations of these.
const NEVER_SURE: &[u8] = b"M?";
/// Columns and rows.
pub const SIZES: [[usize; 2]; 3] = [BLOCK, [6, 5], [7, 6]];
const BLOCK: [usize; 2] = [5, 4];
/// How many cells a board may reach past the block, on each side, with one more to check that it ends.
const AROUND: usize = 3;
const SURVEYED: [usize; 2] = [BLOCK[0] + 2 * AROUND, BLOCK[1] + 2 * AROUND];
/// A cell that is likelier than this to hold an orb counts for a board that has it.
const WORTH_HAVING: f32 = 0.3;
const LEAST_ORB_SHARE: f32 = 0.7;
const LEAST_SCORE: f32 = 0.5;

const SCAN: Scan =
    Scan { samples_per_pitch: 6.0, reach: [2.5, 2.0], smallest_pitch: 14.0, shade: brightness, score: block_scores };

fn grid([columns, rows]: [usize; 2]) -> Vec<Xy> {
    places(&vec![columns; rows], 1.0)
}

/// How much brighter the orbs are than the corners between them, against how each of the two varies.
fn block_scores(plane: &Plane) -> Vec<f32> {
    const NOISE: f32 = 4.0;
    let mean_and_spread = |places: &[Xy]| {
        let moments = plane.mean(places, |sample| sample).into_iter().zip(plane.mean(places, |sample| sample * sample));
        moments.map(|(mean, square)| (mean, (square - mean * mean).max(0.0).sqrt()))
    };
    let on_orb = |place| [0.125, 0.625].map(|turns| beside(place, 0.24, turns));
    let (orbs, corners) =
        (Vec::from_iter(grid(BLOCK).into_iter().flat_map(on_orb)), grid(BLOCK.map(|cells| cells + 1)));
    let both = mean_and_spread(&orbs).zip(mean_and_spread(&corners));
    both.map(|(orbs, corners)| (orbs.0 - corners.0) / (corners.1 + 0.5 * orbs.1 + NOISE)).collect()
}

/// The orbs' rims against the borders between cells. The outer border is left out, since anything may lie beyond it.
pub fn rims(size: [usize; 2]) -> Stencil {
    let is_inner = |place: &Xy| (0..2).all(|axis| place[axis].abs() < size[axis] as f32 / 2.0 - 0.5);
    let rim = |place| (0..16).map(move |step| beside(place, [0.42, 0.35][step % 2], step as f32 / 16.0));
    let border = |[x, y]: Xy| {
        [-0.5, -0.33, -0.17, 0.17, 0.33].into_iter().flat_map(move |along| [[x + along, y + 0.5], [x + 0.5, y + along]])
    };
    Stencil {
        bright: grid(size).into_iter().flat_map(rim).filter(is_inner).collect(),
        dark: grid(size).into_iter().flat_map(border).filter(is_inner).collect(),
        detail: 0.07,
        shade: brightness,
        may_stretch: true,
    }
}

/// Blocks of orbs, likeliest first.
pub fn blocks(pyramid: &Pyramid) -> impl Iterator<Item = Lattice> {
    SCAN.candidates(pyramid, LEAST_SCORE).into_iter().map(|rough| rims(BLOCK).climb(pyramid, rough))
}

pub fn sight(pyramid: &Pyramid, network: &Network) -> Option<Sighting> {
    let classify =
        |lattice, place, exposure| network.classify(&orb::features(&orb::patch(pyramid, lattice, place), exposure));
    let (block, exposure, survey, placement) = blocks(pyramid).find_map(|block| {
        let exposure = Exposure::of(&orb::patches(pyramid, block, &grid(BLOCK)));
        let orb_chance =
            |place| block.shows(pyramid, place, 0.35).then(|| 1.0 - classify(block, place, exposure)[LETTERS.len()]);
        let survey = Survey(grid(SURVEYED).into_iter().map(orb_chance).collect());
        survey.best_placement().map(|placement| (block, exposure, survey, placement))
    })?;
    if !survey.ends_at(placement) {
        return None;
    }
    let Placement { corner, size } = placement;
    let centre = [0, 1].map(|axis| corner[axis] as f32 + (size[axis] as f32 - SURVEYED[axis] as f32) / 2.0);
    let lattice = rims(size).climb(pyramid, block.centred_on(centre));
    let read = |place| {
        let chances = classify(lattice, place, exposure);
        let class = likeliest(&chances[..LETTERS.len()]);
        (class, chances[class].min(if NEVER_SURE.contains(&LETTERS[class]) { DOUBTED } else { 1.0 }))
    };
    Some(Sighting { lattice, row_lengths: vec![size[0]; size[1]], cells: grid(size).into_iter().map(read).collect() })
}

/// The chance of an orb in each cell of the block and around it, where the picture shows that cell.
struct Survey(Vec<Option<f32>>);

/// A rectangle of surveyed cells.
#[derive(Clone, Copy)]
struct Placement {
    corner: [usize; 2],
    size: [usize; 2],
}

impl Survey {
    fn orb_share(&self, Placement { corner: [left, top], size: [columns, rows] }: Placement) -> Option<f32> {
        let cells = (top..top + rows).flat_map(|row| &self.0[row * SURVEYED[0] + left..][..columns]);
        Some(cells.copied().sum::<Option<f32>>()? / (columns * rows) as f32)
    }

    fn best_placement(&self) -> Option<Placement> {
        let placements = SIZES.into_iter().flat_map(|size| {
            let in_row = move |top| (1..SURVEYED[0] - size[0]).map(move |left| Placement { corner: [left, top], size });
            (1..SURVEYED[1] - size[1]).flat_map(in_row)
        });
        let worth = |&(Placement { size, .. }, share): &(_, f32)| (share - WORTH_HAVING) * (size[0] * size[1]) as f32;
        let shown = placements.filter_map(|placement| Some((placement, self.orb_share(placement)?)));
        let (best, share) = shown.max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        (share > LEAST_ORB_SHARE).then_some(best)
    }

    /// Whether each side has orbs just inside it and none just outside. If not, the picture cuts the board off.
    fn ends_at(&self, Placement { corner: [left, top], size: [columns, rows] }: Placement) -> bool {
        let column = |left| self.orb_share(Placement { corner: [left, top], size: [1, rows] });
        let row = |top| self.orb_share(Placement { corner: [left, top], size: [columns, 1] });
        let inside = [column(left), column(left + columns - 1), row(top), row(top + rows - 1)];
        let outside = [column(left - 1), column(left + columns), row(top - 1), row(top + rows)];
        inside.into_iter().flatten().all(|share| share > WORTH_HAVING)
            && outside.into_iter().flatten().all(|share| share < LEAST_ORB_SHARE)
    }
}
