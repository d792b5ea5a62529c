//! Values the board that a position would leave if the finger lifted there.

use bytemuck::Zeroable;

use super::cascade::Cascade;
use super::position::{CODES, CodeSet, INERT, Planes, Position, code_set};
use crate::games::pad::Puzzle;
use crate::games::pad::board::Orb;
use crate::games::pad::profile::{MOST_COMBOS, Outcome, Piece, Profiles, Rank};
use crate::games::pad::rules::TRIPLE;
use crate::hash::mix;

/// The outcomes whose value one thread remembers.
const REMEMBERED: usize = 1 << 12;

pub type RanksByCombos = [Rank; MOST_COMBOS + 1];

pub struct Judge<'a> {
    profiles: &'a Profiles,
    cascade: Cascade,
    spinners: u64,
    pub shortcut: Shortcut,
}

/// What spares a board the full cascade.
#[expect(clippy::large_enum_variant, reason = "a search has only one")]
pub enum Shortcut {
    /// Counting the combos is all that judging takes.
    Count(RanksByCombos),
    /// A sketch settles the outcome: the combos that are not triples, and how many orbs stay of
    /// each of these codes. The triples are then the orbs that are otherwise missing.
    Sketch(CodeSet),
    None,
}

/// What the profiles make of an outcome.
#[derive(Clone, Copy, Zeroable)]
pub struct Value {
    key: u64,
    /// A hash of the combos that are not triples.
    pub odd_combos: u64,
    pub progress: i32,
    pub combos: u8,
    pub rank: Rank,
}

/// One thread's memory for one [`Judge`]. A beam's boards have few different outcomes, and a team's
/// damage is slow to work out.
#[derive(Default)]
pub struct ValueCache {
    values: Vec<Value>,
    outcome: Outcome,
}

impl<'a> Judge<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let profiles = &puzzle.profiles;
        let cascade = Cascade::new(puzzle);
        let spinners = puzzle.spinner_cells();
        let shortcut = if cascade.is_plain() && profiles.count_combos_only() {
            Shortcut::Count(ranks_by_combos(profiles))
        } else if cascade.is_plain() && spinners == 0 {
            let planes = Planes::new(&puzzle.board, puzzle);
            let codes = (INERT + 1..CODES).filter(|&code| planes.cells_of(code) != 0);
            Shortcut::Sketch(code_set(codes))
        } else {
            Shortcut::None
        };
        Self {
            profiles,
            cascade,
            spinners,
            shortcut,
        }
    }

    /// The board once the finger lifts, when a spinner under it takes the held orb too.
    #[inline(always)]
    pub fn released(&self, planes: Planes) -> Planes {
        planes.map(|plane| plane & !self.spinners)
    }

    pub fn outcome(&self, position: &Position) -> Outcome {
        let mut outcome = Outcome::default();
        self.cascade
            .clear(self.released(position.planes), &mut outcome);
        outcome.combos.sort_unstable();
        outcome
    }

    pub fn rank(&self, position: &Position) -> Rank {
        self.profiles.rank(&self.outcome(position))
    }

    /// Of a board that is [released](Self::released).
    #[inline(always)]
    pub fn value<'c>(&self, planes: Planes, cache: &'c mut ValueCache) -> &'c Value {
        let ValueCache { values, outcome } = cache;
        if values.is_empty() {
            *values = bytemuck::zeroed_vec(REMEMBERED);
        }
        self.cascade.clear(planes, outcome);
        let key = key_of(outcome);
        let value = &mut values[key as usize % REMEMBERED];
        if value.key != key {
            outcome.combos.sort_unstable();
            let is_odd = |combo: &&Piece| usize::from(combo.size) != TRIPLE;
            *value = Value {
                key,
                odd_combos: sum_of_hashes(outcome.combos.iter().filter(is_odd)),
                progress: self.profiles.progress(outcome),
                combos: outcome.combos.len() as u8,
                rank: self.profiles.rank(outcome),
            };
        }
        value
    }
}

/// A hash that does not depend on the order of the combos.
#[inline(always)]
fn key_of(outcome: &Outcome) -> u64 {
    let mut counts = [0; size_of::<u128>()];
    counts[0] = outcome.orbs_left as u8;
    counts[1] = outcome.exploded;
    counts[2..][..Orb::ALL.len()].copy_from_slice(&outcome.left);
    let [low, high]: [u64; 2] = bytemuck::cast(counts);
    mix(mix(low, high), 0).wrapping_add(sum_of_hashes(outcome.combos.iter()))
}

#[inline(always)]
fn sum_of_hashes<'a>(combos: impl Iterator<Item = &'a Piece>) -> u64 {
    let mut sum = 0u64;
    for combo in combos {
        let kind_and_size = u16::from_le_bytes([combo.orb as u8, combo.size]);
        let hash = mix(kind_and_size.into(), combo.shapes.bits().into());
        sum = sum.wrapping_add(mix(hash, hash));
    }
    sum
}

/// For profiles that only count combos, so that any triple can stand for each of them.
pub fn ranks_by_combos(profiles: &Profiles) -> RanksByCombos {
    let triple = Piece::plain(Orb::Fire, TRIPLE);
    std::array::from_fn(|combos| {
        profiles.rank(&Outcome {
            combos: std::iter::repeat_n(triple, combos).collect(),
            ..Outcome::default()
        })
    })
}
