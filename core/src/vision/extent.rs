//! How far a Puzzle & Dragons board reaches around a block of orbs that was found.

use super::lattice::Lattice;
use super::pad::{BLOCK, SIZES};
use super::pyramid::{Pyramid, Xy, brightness};

/// How many cells a board may reach past the block, on each side, with one more to check that it ends.
const AROUND: usize = 3;
pub const SURVEYED: [usize; 2] = [BLOCK[0] + 2 * AROUND, BLOCK[1] + 2 * AROUND];
/// A cell is read if the picture reaches this many pitches past its centre.
pub const LEAST_SHOWN: f32 = 0.2;
/// A cell that is likelier than this to hold an orb counts for a board that has it.
const WORTH_HAVING: f32 = 0.3;
const LEAST_ORB_SHARE: f32 = 0.7;

/// The chance of an orb in each cell of the block and around it, where the picture shows that cell.
pub struct Survey(pub Vec<Option<f32>>);

/// A rectangle of surveyed cells.
#[derive(Clone, Copy)]
pub struct Placement {
    corner: [usize; 2],
    pub size: [usize; 2],
}

impl Placement {
    /// From the block's centre.
    pub fn centre(self) -> Xy {
        [0, 1].map(|axis| {
            self.corner[axis] as f32 + (self.size[axis] as f32 - SURVEYED[axis] as f32) / 2.0
        })
    }
}

impl Survey {
    fn orb_share(
        &self,
        Placement {
            corner: [left, top],
            size: [columns, rows],
        }: Placement,
    ) -> Option<f32> {
        let cells =
            (top..top + rows).flat_map(|row| &self.0[row * SURVEYED[0] + left..][..columns]);
        Some(cells.copied().sum::<Option<f32>>()? / (columns * rows) as f32)
    }

    pub fn best_placement(&self) -> Option<Placement> {
        let placements = SIZES.into_iter().flat_map(|size| {
            let in_row = move |top| {
                (1..SURVEYED[0] - size[0]).map(move |left| Placement {
                    corner: [left, top],
                    size,
                })
            };
            (1..SURVEYED[1] - size[1]).flat_map(in_row)
        });
        let worth = |&(Placement { size, .. }, share): &(_, f32)| {
            (share - WORTH_HAVING) * (size[0] * size[1]) as f32
        };
        let shown =
            placements.filter_map(|placement| Some((placement, self.orb_share(placement)?)));
        let (best, share) = shown.max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        (share > LEAST_ORB_SHARE).then_some(best)
    }

    /// Whether each side has orbs just inside it and none just outside. If not, the picture cuts the board off.
    pub fn ends_at(
        &self,
        Placement {
            corner: [left, top],
            size: [columns, rows],
        }: Placement,
    ) -> bool {
        let column = |left| {
            self.orb_share(Placement {
                corner: [left, top],
                size: [1, rows],
            })
        };
        let row = |top| {
            self.orb_share(Placement {
                corner: [left, top],
                size: [columns, 1],
            })
        };
        let inside = [
            column(left),
            column(left + columns - 1),
            row(top),
            row(top + rows - 1),
        ];
        let outside = [
            column(left - 1),
            column(left + columns),
            row(top - 1),
            row(top + rows),
        ];
        inside
            .into_iter()
            .flatten()
            .all(|share| share > WORTH_HAVING)
            && outside
                .into_iter()
                .flatten()
                .all(|share| share < LEAST_ORB_SHARE)
    }
}

/// Whether slivers of more orbs show between the board and the picture's edge, too thin to classify.
/// They are bright in the middle of each cell and dark at its ends, like the rims just inside.
pub fn has_slivers(pyramid: &Pyramid, board: Lattice, size: [usize; 2]) -> bool {
    const DEPTH: f32 = 0.15;
    let level = pyramid.level(0.1 * board.pitch[0]);
    [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)]
        .into_iter()
        .any(|(axis, sign): (usize, f32)| {
            let place = |outward: f32, along: f32| {
                let across = sign * (size[axis] as f32 / 2.0 + outward);
                if axis == 0 {
                    [across, along]
                } else {
                    [along, across]
                }
            };
            let bulge = |outward: f32| {
                let sample = |along| brightness(level.colour(board.pixel(place(outward, along))));
                let middles =
                    (0..size[1 - axis]).map(|cell| cell as f32 + 0.5 - size[1 - axis] as f32 / 2.0);
                let mut bulges =
                    Vec::from_iter(middles.map(|middle| {
                        sample(middle) - sample(middle - 0.5).max(sample(middle + 0.5))
                    }));
                bulges.sort_by(f32::total_cmp);
                bulges[bulges.len() / 2]
            };
            // This overlaps with what the survey saw, whose lattice was a little different.
            let is_sliver = board.shows(pyramid, place(DEPTH, 0.0), 0.0)
                && !board.shows(pyramid, place(0.5, 0.0), LEAST_SHOWN + 0.15);
            is_sliver && bulge(DEPTH) > (0.4 * bulge(-DEPTH)).max(8.0)
        })
}
