//! The places where a combo may lie, laid out to find the nearest of many at once.

use std::sync::Arc;

use super::bits::{BITS, each};
use super::distance::{Placement, REACH};

/// The bytes in an AVX2 register.
const LANES: usize = 32;
/// The key of a lane that has no placement to offer.
const NO_KEY: u16 = u16::MAX;

/// At least one placement, all of one size.
pub struct Sites {
    placements: Vec<Placement>,
    /// A single placement needs none.
    blocks: Vec<Block>,
}

/// A placement for each lane.
struct Block {
    /// By bit, the steps from that cell to the placement.
    steps: [[i8; LANES]; BITS],
    cells: [u64; LANES],
    /// The lane's number, or [`NO_KEY`].
    lanes: [u16; LANES],
}

/// A placement's [distance](Placement::orb_distance) and its index. The lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice(u32);

impl Choice {
    const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    fn new(distance: u32, index: usize) -> Self {
        Self(distance << u16::BITS | index as u32)
    }

    /// From the key of a lane in the block at `block`.
    #[inline(always)]
    fn from_key(key: u16, block: usize) -> Self {
        let [distance, lane] = key.to_be_bytes();
        match key {
            NO_KEY => Self::NONE,
            _ => Self::new(distance.into(), block * LANES + usize::from(lane)),
        }
    }
}

impl Sites {
    pub fn new(placements: Vec<Placement>) -> Self {
        let blocks = match placements[..] {
            [_] => Vec::new(),
            _ => placements.chunks(LANES).map(Block::new).collect(),
        };
        Self { placements, blocks }
    }

    pub fn only(placement: Placement) -> Arc<Self> {
        Arc::new(Self::new(vec![placement]))
    }

    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The orbs that the combo has.
    #[inline(always)]
    pub fn size(&self) -> u32 {
        self.placements[0].size()
    }

    /// The distance and the placement, unless there was none to choose.
    #[inline(always)]
    pub fn get(&self, Choice(choice): Choice) -> Option<(u32, &Placement)> {
        let placement = self.placements.get(usize::from(choice as u16))?;
        Some((choice >> u16::BITS, placement))
    }

    /// The `N` placements that are nearest to `wanted` of `orbs` and have no cell in `blocked`.
    #[inline(always)]
    pub fn nearest<const N: usize>(&self, orbs: u64, wanted: u32, blocked: u64) -> [Choice; N] {
        let mut best = [Choice::NONE; N];
        if let [only] = &self.placements[..]
            && only.cells() & blocked == 0
        {
            best[0] = Choice::new(only.orb_distance(orbs, wanted), 0);
        }
        for (index, block) in self.blocks.iter().enumerate() {
            let mut keys = block.keys(orbs, wanted, blocked);
            for _ in 0..N {
                let mut least = NO_KEY;
                for key in keys {
                    least = least.min(key);
                }
                for key in &mut keys {
                    *key = if *key == least { NO_KEY } else { *key };
                }
                // One round of an insertion sort.
                let mut choice = Choice::from_key(least, index);
                for kept in &mut best {
                    (*kept, choice) = (choice.min(*kept), choice.max(*kept));
                }
            }
        }
        best
    }
}

impl Block {
    fn new(placements: &[Placement]) -> Self {
        let mut block = Self {
            steps: [[REACH as i8; LANES]; BITS],
            cells: [0; LANES],
            lanes: [NO_KEY; LANES],
        };
        for (lane, placement) in placements.iter().enumerate() {
            block.cells[lane] = placement.cells();
            block.lanes[lane] = lane as u16;
            let mut nearer = 0;
            for (steps, &halo) in (0..).zip(placement.halos()) {
                for bit in each(halo & !nearer) {
                    block.steps[usize::from(bit)][lane] = steps;
                }
                nearer = halo;
            }
        }
        block
    }

    /// For each lane, its distance in the high byte and its number in the low one.
    #[inline(always)]
    fn keys(&self, orbs: u64, wanted: u32, blocked: u64) -> [u16; LANES] {
        // For each number of steps, how many orbs are wanted beyond those that are so near.
        let mut lacking = [[wanted as i8; LANES]; REACH];
        for bit in each(orbs) {
            let steps = &self.steps[usize::from(bit) % BITS];
            for (within, lacking) in lacking.iter_mut().enumerate() {
                for lane in 0..LANES {
                    lacking[lane] -= i8::from(steps[lane] <= within as i8);
                }
            }
        }
        let mut distances = [0u8; LANES];
        for lacking in &lacking {
            for lane in 0..LANES {
                distances[lane] = distances[lane].saturating_add(lacking[lane].max(0) as u8);
            }
        }
        let mut keys = [0; LANES];
        for lane in 0..LANES {
            let key = u16::from(distances[lane]) << u8::BITS | self.lanes[lane];
            keys[lane] = if self.cells[lane] & blocked == 0 {
                key
            } else {
                NO_KEY
            };
        }
        keys
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::pad::board::Size;
    use crate::games::pad::shape::ShapeSet;
    use crate::games::pad::solve::bits::set_of;
    use crate::games::pad::solve::shape_index::ShapeIndex;
    use crate::games::seeded;
    use crate::simd::with_best_simd;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_lanes_choose_what_a_plain_sort_does(
            size in proptest::sample::select(&Size::ALL[..]),
            wanted in 3..8u8,
            count in prop_oneof![1..4usize, 4..200usize],
            [a, b, c, d, e, f, g]: [u64; 7],
        ) {
            let cells = set_of(size.cells(), size);
            let [orbs, blocked, movable] = [a & b, c & d & e, f | g].map(|set| set & cells);
            let all = ShapeIndex::of(size).placements(wanted, ShapeSet::default());
            let sites = Sites::new(all.take(count).map(|it| Placement::new(it, movable)).collect());

            let free = sites.placements().iter().filter(|it| it.cells() & blocked == 0);
            let measured = free.map(|it| (it.orb_distance(orbs, wanted.into()), it.cells()));
            let mut plain = Vec::from_iter(measured);
            plain.sort_by_key(|&(distance, _)| distance);
            plain.truncate(3);

            let choices = with_best_simd!(|_simd| sites.nearest::<3>(orbs, wanted.into(), blocked));
            let fast = choices.into_iter().filter_map(|choice| sites.get(choice));
            prop_assert_eq!(Vec::from_iter(fast.map(|(distance, it)| (distance, it.cells()))), plain);
        }
    }
}
