//! Looks around a Puzzle & Dragons board for orbs that the network cannot vouch for. If there are
//! any, the board is only a part of a larger one.

use super::extent::LEAST_SHOWN;
use super::ground::{Ground, median};
use super::lattice::Lattice;
use super::pyramid::{Pyramid, Xy};

/// In pitches.
const DETAIL: f32 = 0.1;
/// Slivers are looked for this many pitches outside the board, and compared with as far inside.
const SLIVER_DEPTH: f32 = 0.15;
/// The search for slivers overlaps with the map by this much, since its lattice differs a little.
const MAP_OVERLAP: f32 = 0.15;
/// A sliver bulges by more than this share of what the rims inside do, and by more than noise.
const LEAST_BULGE_SHARE: f32 = 0.4;
const NOISE_BULGE: f32 = 10.0;

/// A whole cell outside is probed this far out, where only its far corners show the ground.
const FAR_DEPTH: f32 = 0.8;
/// The two squares of the chequered ground are nearer to their mean than this.
const MOST_GROUND_DISTANCE: f32 = 25.0;

/// The side that lies along `axis` from the centre, in the direction of `sign`.
#[derive(Clone, Copy)]
struct Side {
    axis: usize,
    sign: f32,
}

/// What lies just outside a board of `size`.
pub struct Outskirts<'a> {
    pub pyramid: &'a Pyramid,
    pub lattice: Lattice,
    pub size: [usize; 2],
    pub ground: Ground,
}

impl Outskirts<'_> {
    pub fn have_more_orbs(&self) -> bool {
        let axes = [0, 1].map(|axis| [-1.0, 1.0].map(|sign| Side { axis, sign }));
        let is_cut = axes.iter().flatten().any(|&side| self.has_slivers(side));
        // The next larger board has both another row and another column.
        let goes_on = |sides: &[Side; 2]| sides.iter().any(|&side| self.has_discs(side));
        is_cut || axes.iter().all(goes_on)
    }

    /// Whether slivers of orbs, too thin to classify, show between the board and the picture's
    /// edge.
    fn has_slivers(&self, side: Side) -> bool {
        let shows_sliver = self.shows(side, SLIVER_DEPTH, 0.0);
        let shows_cell = self.shows(side, 0.5, LEAST_SHOWN + MAP_OVERLAP);
        let least_bulge = LEAST_BULGE_SHARE * self.bulge(side, -SLIVER_DEPTH);
        shows_sliver && !shows_cell && self.bulge(side, SLIVER_DEPTH) > least_bulge.max(NOISE_BULGE)
    }

    /// Whether the ground goes on for another line of cells, with something lying on each.
    fn has_discs(&self, side: Side) -> bool {
        let corners = self.middles(side).map(|middle| middle + 0.45);
        let off_ground = median(corners.map(|along| self.off_ground(side, FAR_DEPTH, along)));
        self.shows(side, FAR_DEPTH, 0.0)
            && off_ground < MOST_GROUND_DISTANCE
            && self.bulge(side, FAR_DEPTH) > NOISE_BULGE
    }

    /// How much more the middle of a typical cell differs from the ground than its ends do.
    fn bulge(&self, side: Side, outward: f32) -> f32 {
        let sample = |along| self.off_ground(side, outward, along);
        let bulge = |middle: f32| sample(middle) - sample(middle - 0.5).max(sample(middle + 0.5));
        median(self.middles(side).map(bulge))
    }

    fn middles(&self, side: Side) -> impl Iterator<Item = f32> {
        let length = self.size[1 - side.axis];
        (0..length).map(move |cell| cell as f32 + 0.5 - length as f32 / 2.0)
    }

    fn off_ground(&self, side: Side, outward: f32, along: f32) -> f32 {
        let level = self.pyramid.level(DETAIL * self.lattice.pitch[0]);
        let pixel = self.lattice.pixel(self.place(side, outward, along));
        self.ground.distance(level.colour(pixel))
    }

    fn shows(&self, side: Side, outward: f32, reach: f32) -> bool {
        let place = self.place(side, outward, 0.0);
        self.lattice.shows(self.pyramid, place, reach)
    }

    fn place(&self, Side { axis, sign }: Side, outward: f32, along: f32) -> Xy {
        let mut place = [along; 2];
        place[axis] = sign * (self.size[axis] as f32 / 2.0 + outward);
        place
    }
}
