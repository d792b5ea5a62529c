//! The evaluation's main term: the cheapest way to split one kind's orbs into triples.
//!
//! Which orbs may go together depends only on how many there are. So for each number, the dynamic
//! programme over subsets is compiled once into a flat list of steps, and then run on 32 boards at
//! a time, a byte for each, in loops that the compiler turns into SIMD instructions.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::bits::each;

/// A kind with more orbs finds triples anywhere; its trouble is keeping them apart.
pub const MOST_ORBS: usize = 16;
/// A fall can close a gap in a column, but only dragging closes one in a row.
const SIDEWAYS: i8 = 2;

const LANES: usize = 32;
type Lanes = [i8; LANES];

/// The orbs that go together, by their places in bit order. A pair repeats its second orb, and is
/// completed by the held orb.
type Group = [u8; 3];

pub struct Programme {
    /// The orbs on the board, which leaves out a held one.
    lying: usize,
    groups: Vec<Group>,
    /// For each subset of the orbs, smallest first, the ways to begin splitting it: the slots of
    /// a group's cost and of the remainder's. Slot 0 costs nothing; then come the groups, then the
    /// subsets.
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
        let first_subset = 1 + self.groups.len();
        slots.resize(
            slots.len().max(first_subset + self.subsets.len()),
            [0; LANES],
        );
        for entries in entries.chunks(LANES) {
            let mut bits = [[0; LANES]; MOST_ORBS];
            for (lane, &(mut cells, _)) in entries.iter().enumerate() {
                for bits in &mut bits[..self.lying] {
                    bits[lane % LANES] = cells.trailing_zeros() as i8;
                    cells &= cells.wrapping_sub(1);
                }
            }
            for (slot, &[a, b, c]) in slots[1..].iter_mut().zip(&self.groups) {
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
                    let (group, remainder) =
                        (&slots[usize::from(group)], &slots[usize::from(remainder)]);
                    for lane in 0..LANES {
                        cheapest[lane] =
                            cheapest[lane].min(group[lane].saturating_add(remainder[lane]));
                    }
                }
                slots[first_subset + index] = cheapest;
            }
            for (&(_, tag), cost) in entries.iter().zip(cheapest) {
                report(tag, cost as u8);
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
        (
            span,
            (first_gap - 1)
                .abs()
                .max((second_gap - 1).abs())
                .max((span - 2).abs()),
        )
    };
    let (low, high) = ((a & 7).min(b & 7), (a & 7).max(b & 7));
    let middle = (c & 7).max(low).min(high);
    let (into_column, along_row) = steps(column(b) - column(a), column(c) - column(b));
    let (into_row, along_column) = steps(middle - low.min(c & 7), high.max(c & 7) - middle);
    (SIDEWAYS * along_row + into_row).min(SIDEWAYS * into_column + along_column)
}

/// The steps to bring two cells, given in bit order, to where one more orb makes a line.
#[inline(always)]
fn pair_cost(a: i8, b: i8) -> i8 {
    let (across, down) = (column(b) - column(a), ((a & 7) - (b & 7)).abs());
    let along = |gap: i8| (1 - gap).max(gap - 2).max(0);
    (SIDEWAYS * along(across) + down).min(SIDEWAYS * across + along(down))
}

#[inline(always)]
fn column(bit: i8) -> i8 {
    (bit as u8 >> 3) as i8
}

/// An orb's partners are sought among this many of the unused orbs that follow it. Up to 8 orbs
/// that is all of them.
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
        let Self {
            groups, subsets, ..
        } = compiler;
        let slot =
            |place: Option<usize>, first: usize| place.map_or(0, |place| (first + place) as u16);
        let slots =
            |&(group, remainder): &(_, _)| (slot(group, 1), slot(remainder, 1 + groups.len()));
        Programme {
            lying,
            subsets: subsets
                .iter()
                .map(|ways| ways.iter().map(slots).collect())
                .collect(),
            groups,
        }
    }

    /// The place of the subset `free`, or `None` if it is too small for a triple.
    fn subset(&mut self, free: u64, held: bool) -> Option<usize> {
        let orbs = free.count_ones() + u32::from(held);
        if orbs < 3 {
            return None;
        }
        if let Some(&place) = self.known.get(&(free, held)) {
            return Some(place);
        }
        // The first orb joins two others, or one and the held orb, or is spare.
        let (first, rest) = (free.trailing_zeros() as u8, free & (free - 1));
        let partners: Vec<u8> = each(rest).take(self.reach).collect();
        let mut ways = Vec::new();
        for (index, &second) in partners.iter().enumerate() {
            for &third in partners[index..]
                .iter()
                .filter(|&&third| held || third != second)
            {
                let remainder =
                    self.subset(rest & !(1 << second | 1 << third), held && third != second);
                ways.push((Some(self.group([first, second, third])), remainder));
            }
        }
        if !orbs.is_multiple_of(3) {
            ways.push((None, self.subset(rest, held)));
        }
        self.subsets.push(ways);
        self.known.insert((free, held), self.subsets.len() - 1);
        Some(self.subsets.len() - 1)
    }

    fn group(&mut self, group: Group) -> usize {
        self.groups
            .iter()
            .position(|&known| known == group)
            .unwrap_or_else(|| {
                self.groups.push(group);
                self.groups.len() - 1
            })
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
            .flat_map(|line| {
                orders.map(|order| (0..3).map(|orb| steps(orbs[orb], line[order[orb]])).sum())
            })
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
        for (second, third) in
            (0..rest.len()).flat_map(|third| (0..third).map(move |second| (second, third)))
        {
            let remainder = [
                &rest[..second],
                &rest[second + 1..third],
                &rest[third + 1..],
            ]
            .concat();
            cheapest = cheapest.min(
                plain_group_cost([*first, rest[second], rest[third]]) + plain_cost(&remainder),
            );
        }
        cheapest
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_programme_finds_the_cheapest_split(cells in subsequence(Vec::from_iter(0..42), 3..=8), held: bool) {
            let spots = cells.iter().skip(held.into()).map(|cell| (cell / 6, cell % 6));
            let set = spots.clone().fold(0, |set, (x, y)| set | 1u64 << (8 * x + y));
            let mut costs = Vec::new();
            let programme = Programme::of(cells.len(), held);
            with_best_simd!(|_simd| programme.run(&[(set, ()); 33], &mut Vec::new(), |(), cost| costs.push(i32::from(cost))));
            let orbs: Vec<_> = spots.map(Some).chain(held.then_some(None)).collect();
            prop_assert_eq!(costs, [plain_cost(&orbs); 33]);
        }
    }
}
