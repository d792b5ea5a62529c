//! The guidance toward shapes: how far one kind's orbs are from forming given combos.

use std::sync::Arc;

use super::bits::spread;
use super::sites::Sites;
use super::weights::Weights;

/// Orbs further from a placement than this count as this far.
pub const REACH: usize = 8;
/// The same for [`distance_to_nearest`].
const NEAREST_REACH: usize = 6;
/// The cost of a combo that has no room left beside the earlier ones of its kind.
const NO_ROOM: i32 = 30;
/// An estimate tries this many places for the first combo.
const FIRST_PLACES: usize = 3;

/// One place for a combo: its cells, and then the cells within 1, 2, … steps of them.
#[derive(Clone, Copy)]
pub struct Placement([u64; REACH]);

impl Placement {
    /// Only orbs in `movable` can be brought to it.
    pub fn new(cells: u64, movable: u64) -> Self {
        let mut halo = cells;
        Self(std::array::from_fn(|_| {
            let next = spread(halo) & movable | cells;
            std::mem::replace(&mut halo, next)
        }))
    }

    pub fn halos(&self) -> &[u64; REACH] {
        &self.0
    }

    #[inline(always)]
    pub fn cells(&self) -> u64 {
        self.0[0]
    }

    /// The number of its cells.
    #[inline(always)]
    pub fn size(&self) -> u32 {
        self.cells().count_ones()
    }

    /// The steps that the nearest `wanted` orbs are away, summed.
    #[inline(always)]
    pub fn orb_distance(&self, orbs: u64, wanted: u32) -> u32 {
        self.0
            .iter()
            .map(|halo| wanted.saturating_sub((orbs & halo).count_ones()))
            .sum()
    }

    /// Those orbs. Among equally near ones, it takes the first.
    #[inline(always)]
    fn nearest(&self, orbs: u64, wanted: u32) -> u64 {
        let mut too_few = 0;
        let mut enough = orbs;
        for halo in self.0 {
            let near = orbs & halo;
            let suffices = u64::from(near.count_ones()) >= u64::from(wanted);
            too_few |= if suffices { 0 } else { near };
            enough &= if suffices { near } else { !0 };
        }
        let mut spare = enough ^ too_few;
        for _ in too_few.count_ones()..wanted {
            spare &= spare.wrapping_sub(1);
        }
        enough ^ spare
    }

    /// The steps from each gap to the nearest of `orbs` that lies outside, summed. This tells a gap
    /// in the middle of a square from one at its edge.
    #[inline(always)]
    fn gap_distance(&self, orbs: u64, gaps_filled_by_finger: u32) -> u32 {
        let mut gaps = self.cells() & !orbs;
        let mut reached = orbs & !self.cells();
        let mut distance = 0;
        for _ in 0..REACH {
            if gaps.count_ones() <= gaps_filled_by_finger {
                break;
            }
            distance += gaps.count_ones() - gaps_filled_by_finger;
            reached = spread(reached);
            gaps &= !reached;
        }
        distance
    }
}

/// The combos that one kind of orb should form, each with the places where it may lie.
#[derive(Clone)]
pub struct Subgoal {
    pub code: usize,
    pub combos: Vec<Arc<Sites>>,
    /// What a step toward these combos is worth, against [`Weights::NORMAL_URGENCY`].
    pub urgency: i32,
}

/// How far one kind is from its combos.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Estimate {
    pub cost: i32,
    /// The orbs that have yet to be moved into them.
    pub astray: u64,
}

impl Estimate {
    /// For a sum of estimates, in which one kind's changes. No two kinds share a cell.
    #[inline(always)]
    pub fn replacing(self, old: Self, new: Self) -> Self {
        Self {
            cost: self.cost - old.cost + new.cost,
            astray: self.astray & !old.astray | new.astray,
        }
    }
}

impl Subgoal {
    /// The cost of bringing `orbs` into place. The held orb, if it is of this kind, is not among
    /// them: the path can end wherever it is needed.
    #[inline(always)]
    pub fn estimate(&self, orbs: u64, held: bool, weights: &Weights) -> Estimate {
        let Some(sites) = self.combos.first() else {
            return Estimate::default();
        };
        let mut least = Estimate {
            cost: i32::MAX,
            astray: 0,
        };
        for choice in sites.nearest::<FIRST_PLACES>(orbs, self.wanted(0, held), 0) {
            let can_win =
                |&(distance, _): &(u32, _)| distance as i32 * weights.orb_step < least.cost;
            let Some(first) = sites.get(choice).filter(can_win) else {
                break;
            };
            least = least.min(self.estimate_from(first, orbs, held, weights));
        }
        least.cost = least.cost * self.urgency / Weights::NORMAL_URGENCY;
        least
    }

    /// With the first combo at this distance and place, each later one takes its nearest.
    #[inline(always)]
    fn estimate_from(
        &self,
        first: (u32, &Placement),
        mut orbs: u64,
        held: bool,
        weights: &Weights,
    ) -> Estimate {
        let mut astray = 0;
        let mut cost = 0;
        let mut blocked = 0;
        for (index, sites) in self.combos.iter().enumerate() {
            let wanted = self.wanted(index, held);
            let nearest = match index {
                0 => Some(first),
                _ => sites.get(sites.nearest::<1>(orbs, wanted, blocked)[0]),
            };
            let Some((distance, placement)) = nearest else {
                cost += NO_ROOM * weights.orb_step;
                continue;
            };
            let taken = placement.nearest(orbs, wanted);
            let gap_distance = placement.gap_distance(taken, placement.size() - wanted);
            cost += distance as i32 * weights.orb_step + gap_distance as i32 * weights.gap_step;
            // Combos of one kind that touch would merge.
            blocked |= spread(placement.cells());
            orbs ^= taken;
            astray |= taken & !placement.cells();
        }
        Estimate { cost, astray }
    }

    /// The orbs that a combo needs from the board. The last one gets the held orb.
    #[inline(always)]
    fn wanted(&self, index: usize, held: bool) -> u32 {
        let is_last = index + 1 == self.combos.len();
        self.combos[index].size() - u32::from(held && is_last)
    }
}

/// The cells between `bit` and the nearest of `orbs`, or 0 if there are none.
#[inline(always)]
pub fn distance_to_nearest(bit: u8, orbs: u64) -> i32 {
    let mut reached = 1 << bit;
    let mut distance = 0;
    for _ in 0..NEAREST_REACH {
        reached = spread(reached);
        distance += i32::from(reached & orbs == 0);
    }
    distance * i32::from(orbs != 0)
}
