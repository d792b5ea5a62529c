//! Values the board that a position would leave if the finger lifted there.

use bytemuck::Zeroable;

use super::bits::set_of;
use super::cascade::Cascade;
use super::position::{Planes, Position};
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
    /// Where counting the combos is all that judging takes.
    pub ranks_by_combos: Option<RanksByCombos>,
}

/// What the profiles make of an outcome.
#[derive(Clone, Copy, Zeroable)]
pub struct Value {
    key: u64,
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
        let count_suffices = cascade.is_plain() && profiles.count_combos_only();
        Self {
            profiles,
            cascade,
            spinners: set_of(puzzle.spinners.iter().copied(), puzzle.board.size),
            ranks_by_combos: count_suffices.then(|| ranks_by_combos(profiles)),
        }
    }

    /// The board once the finger lifts, when a spinner under it takes the held orb too.
    #[inline(always)]
    pub fn released(&self, position: &Position) -> Planes {
        position.planes.map(|plane| plane & !self.spinners)
    }

    pub fn outcome(&self, position: &Position) -> Outcome {
        let mut outcome = Outcome::default();
        self.cascade.clear(self.released(position), &mut outcome);
        outcome.combos.sort_unstable();
        outcome
    }

    pub fn rank(&self, position: &Position) -> Rank {
        self.profiles.rank(&self.outcome(position))
    }

    #[inline(always)]
    pub fn value<'c>(&self, position: &Position, cache: &'c mut ValueCache) -> &'c Value {
        let ValueCache { values, outcome } = cache;
        if values.is_empty() {
            *values = bytemuck::zeroed_vec(REMEMBERED);
        }
        self.cascade.clear(self.released(position), outcome);
        let key = key_of(outcome);
        let value = &mut values[key as usize % REMEMBERED];
        if value.key != key {
            outcome.combos.sort_unstable();
            *value = Value {
                key,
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
    let mut key = mix(mix(low, high), 0);
    for combo in &outcome.combos {
        let kind_and_size = u16::from_le_bytes([combo.orb as u8, combo.size]);
        let hash = mix(kind_and_size.into(), combo.shapes.bits().into());
        key = key.wrapping_add(mix(hash, hash));
    }
    key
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
