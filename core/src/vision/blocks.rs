//! Finds blocks of Puzzle & Dragons orbs, by the even ground that shows where four of them meet.

use super::extent::BLOCK;
use super::ground::{Ground, tones};
use super::lattice::{Lattice, beside, grid};
use super::plane::Plane;
use super::pyramid::{Pyramid, Xy, brightness};
use super::search::{SMALL, Scan, Shares, Template, USUAL};
use crate::budget::{Budget, Spent};

/// Added to the spread that a score is divided by, so that a flat area scores low.
const NOISE: f32 = 4.0;
/// The sum of the game's ground's tones. A darker ground scores less, down to this share.
const GROUND_LIGHTNESS: f32 = 100.0;
const BLACK_GROUND_SHARE: f32 = 0.15;
/// Where the scan for bright orbs probes each.
const DIAGONAL: [Xy; 2] = [[0.17, 0.17], [-0.17, -0.17]];
/// Where the other scan does. Orbs nearly touch there, so a gap between four is not taken for one.
const ON_ORB: [Xy; 4] = [[0.33, 0.0], [-0.33, 0.0], [0.0, 0.33], [0.0, -0.33]];
const CORNERS: [Xy; 4] = [[0.5, 0.5], [-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5]];
const BLOCK_CORNERS: [usize; 2] = [BLOCK[0] + 1, BLOCK[1] + 1];
/// A rim is probed at these distances in turn, since skins differ in the size of their orbs.
const RIM_RADII: [f32; 2] = [0.42, 0.35];
const RIM_PROBES: usize = 16;
/// Along a border, in pitches from its middle. The middle is left out, since orbs may touch there.
const BORDER_PROBES: [f32; 5] = [-0.5, -0.33, -0.17, 0.17, 0.33];

const SAMPLES_PER_PITCH: f32 = 6.0;
const REACH: Xy = [BLOCK[0] as f32 / 2.0, BLOCK[1] as f32 / 2.0];

const BRIGHT: Scan<1> = Scan {
    samples_per_pitch: SAMPLES_PER_PITCH,
    reach: REACH,
    stretch: 1.0,
    shades: |colour| [brightness(colour)],
    score: bright_scores,
    least_score: 0.5,
};

const ANY: Scan<3> = Scan {
    samples_per_pitch: SAMPLES_PER_PITCH,
    reach: REACH,
    stretch: 1.0,
    shades: tones,
    score: contrast_scores,
    least_score: 0.5,
};

/// One scan of the picture.
pub enum Pass {
    /// For bright orbs on a dark ground, as most boards have them.
    Bright(Shares),
    /// For orbs that differ from the ground in any way: blinded ones, dark hazards, or orbs on a
    /// white page. It takes longer.
    Any(Shares),
}

/// In the order in which they are tried.
pub const PASSES: [Pass; 3] = [Pass::Bright(USUAL), Pass::Any(USUAL), Pass::Any(SMALL)];

impl Pass {
    /// Likeliest first.
    pub fn blocks(
        self,
        pyramid: &Pyramid,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = Lattice>, Spent> {
        let candidates = match self {
            Pass::Bright(shares) => BRIGHT.candidates(pyramid, shares, budget)?,
            Pass::Any(shares) => ANY.candidates(pyramid, shares, budget)?,
        };
        Ok(candidates.into_iter().map(|rough| {
            let template = Template {
                may_stretch: false,
                ..rims(BLOCK, Ground::of(pyramid, rough))
            };
            template.climb(pyramid, rough)
        }))
    }
}

fn squared(plane: &Plane) -> Plane {
    plane.clone().map(|sample| sample * sample)
}

/// The mean and the standard deviation over a grid.
fn moments(plane: Plane, size: [usize; 2]) -> (Plane, Plane) {
    let squares = squared(&plane).grid_mean(size);
    let mean = plane.grid_mean(size);
    let spread = squares.spread_around(&mean);
    (mean, spread)
}

/// How much brighter the orbs are than the corners between them, against how much each varies.
fn bright_scores([plane]: [Plane; 1]) -> Plane {
    let orb = plane.mean(&DIAGONAL).grid_mean(BLOCK);
    let squares = squared(&plane).mean(&DIAGONAL).grid_mean(BLOCK);
    let orb_spread = squares.spread_around(&orb);
    let (corner, corner_spread) = moments(plane, BLOCK_CORNERS);
    let lead = orb.zip(&corner, |orb, corner| orb - corner);
    score(lead, orb_spread, &corner_spread)
}

/// How much each orb differs from the corners around it, against how much that and they vary.
fn contrast_scores(planes: [Plane; 3]) -> Plane {
    let add = |sum: f32, term: f32| sum + term;
    let mut contrast = planes[0].filled(0.0);
    let mut corner_spread = planes[0].filled(0.0);
    let mut lightness = planes[0].filled(0.0);
    for plane in planes {
        let ground = plane.mean(&CORNERS);
        let difference = |orb: f32, ground: f32| (orb - ground).abs();
        contrast = contrast.zip(&plane.mean(&ON_ORB).zip(&ground, difference), add);
        drop(ground);
        let (corner, spread) = moments(plane, BLOCK_CORNERS);
        corner_spread = corner_spread.zip(&spread, add);
        lightness = lightness.zip(&corner, add);
    }
    let (lead, orb_spread) = moments(contrast, BLOCK);
    // Blinded orbs are more even than any ground, and would be taken for it.
    let lead = lead.zip(&lightness, |lead, lightness| {
        lead * (lightness / GROUND_LIGHTNESS)
            .powi(2)
            .clamp(BLACK_GROUND_SHARE, 1.0)
    });
    score(lead, orb_spread, &corner_spread)
}

fn score(lead: Plane, orb_spread: Plane, corner_spread: &Plane) -> Plane {
    let spread = orb_spread.zip(corner_spread, |orb, corner| corner + 0.5 * orb + NOISE);
    lead.zip(&spread, |lead, spread| lead / spread)
}

/// The orbs' rims against the borders between cells. The outer border is left out, since anything
/// may lie beyond it.
pub fn rims(size: [usize; 2], ground: Ground) -> Template {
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
        shade: Box::new(move |colour| ground.distance(colour)),
        may_stretch: true,
    }
}
