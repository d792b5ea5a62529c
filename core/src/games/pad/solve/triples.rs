//! The evaluation's main term: the cheapest way to split one kind's orbs into triples.
//!
//! Which orbs may go together depends only on how many there are. So for each number, the dynamic
//! programme over subsets is compiled once into a flat list of steps, and then run on 32 boards at
//! a time, a byte for each, in loops that the compiler turns into SIMD instructions.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::bits::{RIGHT, each};
use crate::games::pad::rules::TRIPLE;

/// A kind with more orbs finds triples anywhere; its trouble is keeping them apart.
pub const MOST_ORBS: usize = 16;
/// Higher costs count as this. Only a kind that has lost orbs to a spinner has them.
pub const MOST_TRIPLE_COST: u8 = 63;
/// A fall can close a gap in a column, but only dragging closes one in a row.
const SIDEWAYS: i8 = 2;

/// The bytes in an AVX2 register.
const LANES: usize = 32;
pub type Lanes = [i8; LANES];

/// Slot 0 always costs nothing. The slots of the groups start here, and the subsets follow them.
const FIRST_GROUP: usize = 1;

/// The orbs that go together, by their places in bit order. A pair repeats its second orb, and is
/// completed by the held orb.
type Group = [u8; TRIPLE];

pub struct Programme {
    /// The orbs on the board, which leaves out a held one.
    lying: usize,
    groups: Vec<Group>,
    /// For each subset of the orbs, smallest first, the ways to begin splitting it: the slots of
    /// a group's cost and of the remainder's.
    subsets: Vec<Vec<(u16, u16)>>,
}

impl Programme {
    /// For a kind with `orbs` orbs, from 3 to [`MOST_ORBS`], of which one may be held.
    pub fn of(orbs: usize, held: bool) -> &'static Self {
        static PROGRAMMES: [[OnceLock<Programme>; 2]; MOST_ORBS + 1] =
            [const { [const { OnceLock::new() }; 2] }; MOST_ORBS + 1];
        PROGRAMMES[orbs][usize::from(held)].get_or_init(|| Compiler::compile(orbs, held))
    }

    /// Calls `report` with each entry's tag and the cost of its cells.
    #[inline(always)]
    pub fn run<Tag: Copy>(
        &self,
        entries: &[(u64, Tag)],
        slots: &mut Vec<Lanes>,
        mut report: impl FnMut(Tag, u8),
    ) {
        let first_subset = FIRST_GROUP + self.groups.len();
        let needed = first_subset + self.subsets.len();
        slots.resize(slots.len().max(needed), [0; LANES]);
        for entries in entries.chunks(LANES) {
            let mut bits = [[0; LANES]; MOST_ORBS];
            for (lane, &(mut cells, _)) in entries.iter().enumerate() {
                for bits in &mut bits[..self.lying] {
                    bits[lane % LANES] = cells.trailing_zeros() as i8;
                    cells &= cells.wrapping_sub(1);
                }
            }
            for (slot, &[a, b, c]) in slots[FIRST_GROUP..].iter_mut().zip(&self.groups) {
                let is_pair = b == c;
                let [a, b, c] = [a, b, c].map(|place| &bits[usize::from(place) % MOST_ORBS]);
                if is_pair {
                    (0..LANES).for_each(|lane| slot[lane] = pair_cost(a[lane], b[lane]));
                } else {
                    (0..LANES).for_each(|lane| slot[lane] = triple_cost(a[lane], b[lane], c[lane]));
                }
            }
            let mut cheapest = [0; LANES];
            for (index, ways) in self.subsets.iter().enumerate() {
                cheapest = [i8::MAX; LANES];
                for &(group, remainder) in ways {
                    let group = &slots[usize::from(group)];
                    let remainder = &slots[usize::from(remainder)];
                    for lane in 0..LANES {
                        let cost = group[lane].saturating_add(remainder[lane]);
                        cheapest[lane] = cheapest[lane].min(cost);
                    }
                }
                slots[first_subset + index] = cheapest;
            }
            for (&(_, tag), cost) in entries.iter().zip(cheapest) {
                report(tag, (cost as u8).min(MOST_TRIPLE_COST));
            }
        }
    }
}

/// The steps to put three cells, given in bit order, into a line.
#[inline(always)]
fn triple_cost(a: i8, b: i8, c: i8) -> i8 {
    // Along one axis: the steps to stack the three, and to set them side by side.
    let steps = |first_gap: i8, second_gap: i8| {
        let span = first_gap + second_gap;
        let worse_gap = (first_gap - 1).abs().max((second_gap - 1).abs());
        (span, worse_gap.max((span - 2).abs()))
    };
    // Bit order has sorted the columns already, but not the heights.
    let low = height(a).min(height(b));
    let high = height(a).max(height(b));
    let middle = height(c).max(low).min(high);
    let lowest = low.min(height(c));
    let highest = high.max(height(c));
    let (into_column, along_row) = steps(column(b) - column(a), column(c) - column(b));
    let (into_row, along_column) = steps(middle - lowest, highest - middle);
    let as_row = SIDEWAYS * along_row + into_row;
    let as_column = SIDEWAYS * into_column + along_column;
    as_row.min(as_column)
}

/// The steps to bring two cells, given in bit order, to where one more orb makes a line.
#[inline(always)]
fn pair_cost(a: i8, b: i8) -> i8 {
    let across = column(b) - column(a);
    let down = (height(a) - height(b)).abs();
    // Along the line, the two may be 1 or 2 cells apart.
    let along = |gap: i8| (1 - gap).max(gap - 2).max(0);
    let as_row = SIDEWAYS * along(across) + down;
    let as_column = SIDEWAYS * across + along(down);
    as_row.min(as_column)
}

#[inline(always)]
fn height(bit: i8) -> i8 {
    (bit as u8 % RIGHT as u8) as i8
}

#[inline(always)]
fn column(bit: i8) -> i8 {
    (bit as u8 / RIGHT as u8) as i8
}

/// An orb's partners are sought among this many of the unused orbs that follow it. Up to 8 orbs
/// that is all of them; beyond, trying all would make the programme too long.
fn reach(orbs: usize) -> usize {
    match orbs {
        ..=8 => 7,
        9..=10 => 5,
        _ => 4,
    }
}

#[derive(Default)]
struct Compiler {
    reach: usize,
    groups: Vec<Group>,
    /// As in the programme, but with places in `groups` and `subsets` for slots.
    subsets: Vec<Vec<(Option<usize>, Option<usize>)>>,
    known: HashMap<(u64, bool), usize>,
}

impl Compiler {
    fn compile(orbs: usize, held: bool) -> Programme {
        let lying = orbs - usize::from(held);
        let mut compiler = Self {
            reach: reach(orbs),
            ..Self::default()
        };
        compiler.subset((1 << lying) - 1, held);
        let first_subset = FIRST_GROUP + compiler.groups.len();
        let slot = |place: Option<usize>, first| place.map_or(0, |place| (first + place) as u16);
        let slots = |(group, remainder)| (slot(group, FIRST_GROUP), slot(remainder, first_subset));
        let with_slots = |ways: Vec<_>| ways.into_iter().map(slots).collect();
        Programme {
            lying,
            groups: compiler.groups,
            subsets: compiler.subsets.into_iter().map(with_slots).collect(),
        }
    }

    /// The place of the subset `free`, or `None` if it is too small for a triple.
    fn subset(&mut self, free: u64, held: bool) -> Option<usize> {
        let orbs = free.count_ones() as usize + usize::from(held);
        if orbs < TRIPLE {
            return None;
        }
        if let Some(&place) = self.known.get(&(free, held)) {
            return Some(place);
        }
        // The first orb joins two others, or one and the held orb, or is spare.
        let first = free.trailing_zeros() as u8;
        let rest = free & (free - 1);
        let partners: Vec<u8> = each(rest).take(self.reach).collect();
        let mut ways = Vec::new();
        for (index, &second) in partners.iter().enumerate() {
            for &third in &partners[index..] {
                let is_pair = third == second;
                if is_pair && !held {
                    continue;
                }
                let others = rest & !(1 << second | 1 << third);
                let remainder = self.subset(others, held && !is_pair);
                let group = self.group([first, second, third]);
                ways.push((Some(group), remainder));
            }
        }
        if !orbs.is_multiple_of(TRIPLE) {
            ways.push((None, self.subset(rest, held)));
        }
        let place = self.subsets.len();
        self.subsets.push(ways);
        self.known.insert((free, held), place);
        Some(place)
    }

    /// The place of `group`, which is added if it is new.
    fn group(&mut self, group: Group) -> usize {
        if let Some(place) = self.groups.iter().position(|&known| known == group) {
            return place;
        }
        self.groups.push(group);
        self.groups.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::subsequence;

    use super::*;
    use crate::games::seeded;
    use crate::simd::with_best_simd;

    type Spot = (i32, i32);

    /// The cheapest of all lines and all ways onto their cells. `None` is the held orb.
    fn plain_group_cost(orbs: [Option<Spot>; 3]) -> i32 {
        let corners = (-2..8).flat_map(|x| (-2..8).map(move |y| (x, y)));
        let lines = corners.flat_map(|(x, y)| {
            [
                [(x, y), (x + 1, y), (x + 2, y)],
                [(x, y), (x, y + 1), (x, y + 2)],
            ]
        });
        let orders = [
            [0, 1, 2],
            [0, 2, 1],
            [1, 0, 2],
            [1, 2, 0],
            [2, 0, 1],
            [2, 1, 0],
        ];
        let steps = |orb: Option<Spot>, to: Spot| {
            orb.map_or(0, |from| 2 * (from.0 - to.0).abs() + (from.1 - to.1).abs())
        };
        lines
            .flat_map(|line| orders.map(|order| order.map(|place| line[place])))
            .map(|spots| (0..TRIPLE).map(|orb| steps(orbs[orb], spots[orb])).sum())
            .min()
            .unwrap()
    }

    fn plain_cost(orbs: &[Option<Spot>]) -> i32 {
        let [first, rest @ ..] = orbs else { return 0 };
        let mut cheapest = if orbs.len().is_multiple_of(3) {
            i32::MAX
        } else {
            plain_cost(rest)
        };
        for third in 0..rest.len() {
            for second in 0..third {
                let group = [*first, rest[second], rest[third]];
                let mut remainder = rest.to_vec();
                remainder.remove(third);
                remainder.remove(second);
                cheapest = cheapest.min(plain_group_cost(group) + plain_cost(&remainder));
            }
        }
        cheapest
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_programme_finds_the_cheapest_split(
            cells in subsequence(Vec::from_iter(0..42), 3..=8),
            held: bool,
        ) {
            let spots = cells.iter().skip(held.into()).map(|cell| (cell / 6, cell % 6));
            let set = spots.clone().fold(0, |set, (x, y)| set | 1u64 << (8 * x + y));
            // Enough copies to fill every lane and start again.
            let entries = [(set, ()); LANES + 1];
            let mut costs = Vec::new();
            let report = |(), cost| costs.push(i32::from(cost));
            let programme = Programme::of(cells.len(), held);
            with_best_simd!(|_simd| programme.run(&entries, &mut Vec::new(), report));
            let orbs: Vec<_> = spots.map(Some).chain(held.then_some(None)).collect();
            prop_assert_eq!(costs, [plain_cost(&orbs); LANES + 1]);
        }
    }
}
