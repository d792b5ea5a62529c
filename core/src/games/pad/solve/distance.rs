//! The guidance toward shapes: how far one kind's orbs are from forming given combos.

use std::sync::Arc;

use super::bits::{SPARE_BYTE, each, spread};
use super::position::Position;
use super::weights::Weights;
use crate::hash::mix;
use crate::simd::Simd;

/// Orbs further from a placement than this count as this far.
const REACH: usize = 8;
/// The same for [`distance_to_nearest`].
const NEAREST_REACH: usize = 6;
/// The cost of a combo that has no room left beside the earlier ones of its kind.
const NO_ROOM: i32 = 30;
/// The distance to a placement that earlier combos are in the way of.
const BLOCKED: u32 = u32::MAX;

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

    #[inline(always)]
    fn nearest(&self, orbs: u64, wanted: u32) -> u64 {
        let mut taken = 0;
        for halo in self.0.into_iter().chain([!0]) {
            let ring = orbs & halo & !taken;
            let short = wanted - u64::count_ones(taken);
            if ring.count_ones() >= short {
                return each(ring)
                    .take(short as usize)
                    .fold(taken, |taken, bit| taken | 1 << bit);
            }
            taken |= ring;
        }
        taken
    }

    /// The steps from each gap to the nearest of `orbs` that lies outside, summed. This tells a gap
    /// in the middle of a square from one at its edge.
    #[inline(always)]
    fn gap_distance(&self, orbs: u64, gaps_filled_by_finger: u32) -> u32 {
        let mut gaps = self.cells() & !orbs;
        let mut reached = orbs & !self.cells();
        let mut distance = 0;
        for _ in 0..REACH {
            distance += gaps.count_ones().saturating_sub(gaps_filled_by_finger);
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
    pub combos: Vec<Arc<[Placement]>>,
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

impl Subgoal {
    /// The cost of bringing `orbs` into place. The held orb, if it is of this kind, is not among
    /// them: the path can end wherever it is needed.
    #[inline(always)]
    pub fn estimate(&self, orbs: u64, held: bool, weights: &Weights) -> Estimate {
        // Greedy from each of the best three places for the first combo.
        let Some(first) = self.combos.first() else {
            return Estimate::default();
        };
        let mut best = [(u32::MAX, 0); 3];
        let wanted = self.wanted(0, held);
        for (index, placement) in first.iter().enumerate() {
            let candidate = (placement.orb_distance(orbs, wanted), index);
            if candidate.0 < best[2].0 {
                best = [
                    best[0].min(candidate),
                    candidate.clamp(best[0], best[1]),
                    best[1].max(candidate),
                ];
            }
        }
        let mut least = self.estimate_from(&first[best[0].1], orbs, held, weights);
        for &(_, index) in &best[1..best.len().min(first.len())] {
            least = least.min(self.estimate_from(&first[index], orbs, held, weights));
        }
        least.cost = least.cost * self.urgency / Weights::NORMAL_URGENCY;
        least
    }

    #[inline(always)]
    fn estimate_from(
        &self,
        first: &Placement,
        mut orbs: u64,
        held: bool,
        weights: &Weights,
    ) -> Estimate {
        let mut astray = 0;
        let mut cost = 0;
        let mut blocked = 0;
        for (index, placements) in self.combos.iter().enumerate() {
            let wanted = self.wanted(index, held);
            let options = if index == 0 {
                std::slice::from_ref(first)
            } else {
                placements
            };
            let mut nearest = (BLOCKED, first);
            for placement in options {
                let distance = if placement.cells() & blocked == 0 {
                    placement.orb_distance(orbs, wanted)
                } else {
                    BLOCKED
                };
                if distance < nearest.0 {
                    nearest = (distance, placement);
                }
            }
            let (distance, placement) = nearest;
            if distance == BLOCKED {
                cost += NO_ROOM * weights.orb_step;
                continue;
            }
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
        self.combos[index][0].size() - u32::from(held && is_last)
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

/// Remembers estimates, since a kind's cells recur across a beam far more often than whole boards do.
#[derive(Default)]
pub struct CostCache(Vec<(u64, Estimate)>);

impl CostCache {
    const ENTRIES: usize = 1 << 14;

    pub fn clear(&mut self) {
        self.0.fill(Default::default());
    }

    #[inline(always)]
    pub fn estimate(
        &mut self,
        simd: impl Simd,
        subgoal: &Subgoal,
        position: &Position,
        weights: &Weights,
    ) -> Estimate {
        let (orbs, held) = position.orbs_of(subgoal.code);
        if self.0.is_empty() {
            self.0 = vec![Default::default(); Self::ENTRIES];
        }
        let code_and_held = subgoal.code as u64 | u64::from(held) << (u8::BITS - 1);
        let key = orbs | code_and_held << SPARE_BYTE;
        let (known_key, estimate) = &mut self.0[mix(key, 0) as usize % Self::ENTRIES];
        if *known_key != key {
            *known_key = key;
            *estimate = simd.run(
                #[inline(always)]
                || subgoal.estimate(orbs, held, weights),
            );
        }
        *estimate
    }
}
