//! How far a Puzzle & Dragons board reaches around a block of orbs that was found.

use super::pyramid::Xy;

/// The sizes of a board, as columns and rows.
pub const SIZES: [[usize; 2]; 3] = [BLOCK, [6, 5], [7, 6]];
/// The smallest board, which the others contain.
pub const BLOCK: [usize; 2] = [5, 4];
/// How many cells a board may reach past the block on each side, and one to check that it ends.
const AROUND: usize = 3;
pub const MAP_SIZE: [usize; 2] = [BLOCK[0] + 2 * AROUND, BLOCK[1] + 2 * AROUND];
/// A cell is read if the picture reaches this many pitches past its centre.
pub const LEAST_SHOWN: f32 = 0.2;
/// A cell that is likelier than this to hold an orb counts for a board that has it.
const WORTH_HAVING: f32 = 0.3;
const LEAST_ORB_SHARE: f32 = 0.7;

/// The chance of an orb in each cell of the block and around it, if the picture shows that cell.
pub struct OrbMap(pub Vec<Option<f32>>);

/// A rectangle of the map's cells.
#[derive(Clone, Copy)]
pub struct Placement {
    corner: [usize; 2],
    pub size: [usize; 2],
}

impl Placement {
    /// From the block's centre.
    pub fn centre(self) -> Xy {
        [0, 1].map(|axis| {
            self.corner[axis] as f32 + (self.size[axis] as f32 - MAP_SIZE[axis] as f32) / 2.0
        })
    }
}

impl OrbMap {
    /// The mean chance in a rectangle, if the picture shows all of it.
    fn orb_share(&self, [left, top]: [usize; 2], [columns, rows]: [usize; 2]) -> Option<f32> {
        let cells =
            (top..top + rows).flat_map(|row| &self.0[row * MAP_SIZE[0] + left..][..columns]);
        Some(cells.copied().sum::<Option<f32>>()? / (columns * rows) as f32)
    }

    pub fn best_placement(&self) -> Option<Placement> {
        let mut shown = Vec::new();
        for size in SIZES {
            for top in 1..MAP_SIZE[1] - size[1] {
                for left in 1..MAP_SIZE[0] - size[0] {
                    let corner = [left, top];
                    if let Some(share) = self.orb_share(corner, size) {
                        shown.push((Placement { corner, size }, share));
                    }
                }
            }
        }
        let worth = |&(Placement { size, .. }, share): &(_, f32)| {
            (share - WORTH_HAVING) * (size[0] * size[1]) as f32
        };
        let (best, share) = shown
            .into_iter()
            .max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        (share > LEAST_ORB_SHARE).then_some(best)
    }

    /// Whether each side has orbs just inside it and none just outside. If not, the picture cuts
    /// the board off.
    pub fn ends_at(&self, placement: Placement) -> bool {
        let [left, top] = placement.corner;
        let [columns, rows] = placement.size;
        let right = left + columns - 1;
        let bottom = top + rows - 1;
        let column = |left| self.orb_share([left, top], [1, rows]);
        let row = |top| self.orb_share([left, top], [columns, 1]);
        let inside = [column(left), column(right), row(top), row(bottom)];
        let outside = [
            column(left - 1),
            column(right + 1),
            row(top - 1),
            row(bottom + 1),
        ];
        let has_orbs = |share: &f32| *share > WORTH_HAVING;
        let lacks_orbs = |share: &f32| *share < LEAST_ORB_SHARE;
        inside.iter().flatten().all(has_orbs) && outside.iter().flatten().all(lacks_orbs)
    }
}
