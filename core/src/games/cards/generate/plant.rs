//! Planting: laying out cards of the sample so that all neighbours match.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::candidate::{Candidate, Shape};
use super::pool::{LARGEST_SAMPLE, Sample};
use crate::games::bits::{bits, random_bit, wide_bits};
use crate::games::cards::board::MOST_SLOTS;
use crate::production::Random;

/// The penalty for a match, where few solutions are wanted.
pub const MATCH_PENALTY: f32 = 2.0;
/// Nodes for planting a patch anew.
pub const PATCH_NODES: usize = 30;
const LARGEST_PATCH: usize = 6;
/// The share of a patch's slots that lie anywhere, which lets cards trade places.
const FAR_SLOTS: f64 = 0.3;

/// A slot with more options than this hardly narrows its neighbours.
const FEW_OPTIONS: u32 = 16;

/// A card that could swap with one already laid counts as this many matches.
const TWIN_COST: f32 = 10.0;

/// Two cards that match each other are twins if their matches differ in no more: each lacks itself.
const TWIN_DIFFERENCE: u32 = 2;
/// Slots with equally few options are told apart by a random number below this.
const TIE_BREAKS: u32 = 8;

type Options = [u128; MOST_SLOTS];

/// A card to try on a slot. The cheapest goes first.
struct Choice {
    cost: f32,
    slot: usize,
    card: usize,
}

/// Randomised backtracking.
pub struct Planter<'a> {
    pub shape: &'a Shape<'a>,
    pub sample: &'a Sample,
    pub random: &'a mut Random,
    /// How much a card is shunned for each match with one already laid, in units of the noise.
    /// The fewer pairs match, the fewer solutions there are.
    pub match_penalty: f32,
    /// Nodes that may still be visited.
    pub nodes_left: usize,
}

impl Planter<'_> {
    /// `candidate` with new cards on the slots `empty`, and another card than before on each of
    /// `renewed`.
    pub fn plant(
        &mut self,
        mut candidate: Candidate,
        empty: u64,
        renewed: u64,
    ) -> Option<Candidate> {
        let unused = self.sample.all & !candidate.cards_on(self.shape.all & !empty);
        let mut options = [0; MOST_SLOTS];
        for slot in bits(empty) {
            let laid = bits(self.shape.neighbours[slot] & !empty)
                .map(|neighbour| candidate.card(neighbour));
            options[slot] = laid.fold(unused, |options, card| options & self.sample.matches[card]);
            options[slot] &= !candidate.cards_on(renewed & 1 << slot);
            if self.shape.neighbours[slot] != 0 {
                options[slot] &= !self.sample.loners;
            }
        }
        self.extend(&mut candidate, options, empty, unused, empty)
            .then_some(candidate)
    }

    fn extend(
        &mut self,
        candidate: &mut Candidate,
        mut options: Options,
        empty: u64,
        unused: u128,
        changed: u64,
    ) -> bool {
        let required = self.sample.required & unused;
        if empty == 0 || self.nodes_left == 0 {
            return empty == 0;
        }
        self.nodes_left -= 1;
        let allowed = if required.count_ones() == empty.count_ones() {
            required
        } else {
            unused
        };
        for slot in bits(empty) {
            options[slot] &= allowed;
        }
        if !self.narrow(&mut options, empty, changed) {
            return false;
        }
        let mut choices = self.choices(&options, empty, unused);
        while let Some(Choice { slot, card, .. }) = take_cheapest(&mut choices) {
            let neighbours = self.shape.neighbours[slot] & empty;
            let mut tried = options;
            for neighbour in bits(neighbours) {
                tried[neighbour] &= self.sample.matches[card];
            }
            candidate.cards[slot] = card as u8;
            let still_empty = empty & !(1 << slot);
            let still_unused = unused & !(1 << card);
            if self.extend(candidate, tried, still_empty, still_unused, neighbours) {
                return true;
            }
        }
        false
    }

    /// The cards for the tightest slot, or the slots for a required card if those are fewer.
    fn choices(
        &mut self,
        options: &Options,
        empty: u64,
        unused: u128,
    ) -> ArrayVec<Choice, LARGEST_SAMPLE> {
        let sample = self.sample;
        let looseness = |&slot: &usize| {
            TIE_BREAKS * options[slot].count_ones() + self.random.random_range(0..TIE_BREAKS)
        };
        let slot = bits(empty).min_by_key(looseness).expect("a slot is empty");

        // A few starters go down first, since they would not fit by chance.
        let required = sample.required & unused;
        let has_spare_slots = required.count_ones() != empty.count_ones();
        let places = |card: usize| bits(empty).filter(move |&slot| options[slot] >> card & 1 != 0);
        let hardest = wide_bits(required)
            .map(|card| (places(card).count(), card))
            .min();
        if let Some((place_count, card)) = hardest
            && (has_spare_slots || place_count < options[slot].count_ones() as usize)
        {
            let choice = |slot| {
                let cost = self.random.random();
                Choice { cost, slot, card }
            };
            return places(card).map(choice).collect();
        }

        let laid = sample.all & !unused;
        let choice = |card: usize| {
            let matches = sample.matches[card] & laid;
            let is_twin = |&other: &usize| {
                (sample.matches[other] ^ sample.matches[card]).count_ones() <= TWIN_DIFFERENCE
            };
            let twins = wide_bits(matches).filter(is_twin).count();
            let weight = matches.count_ones() as f32 + TWIN_COST * twins as f32;
            let cost = self.match_penalty * weight + self.random.random::<f32>();
            Choice { cost, slot, card }
        };
        wide_bits(options[slot]).map(choice).collect()
    }

    /// Keeps the options that match some option of each neighbour. Says whether every slot has one.
    fn narrow(&self, options: &mut Options, empty: u64, mut changed: u64) -> bool {
        while let Some(slot) = bits(changed).next() {
            changed ^= 1 << slot;
            if options[slot].count_ones() > FEW_OPTIONS {
                continue;
            }
            let matching = wide_bits(options[slot])
                .fold(0, |matching, card| matching | self.sample.matches[card]);
            for neighbour in bits(self.shape.neighbours[slot] & empty) {
                changed |= u64::from(options[neighbour] & !matching != 0) << neighbour;
                options[neighbour] &= matching;
            }
        }
        bits(empty).all(|slot| options[slot] != 0)
    }
}

/// `patch` with a few more slots, most of them on its border.
pub fn random_patch(shape: &Shape, mut patch: u64, random: &mut Random) -> u64 {
    for _ in 0..random.random_range(0..LARGEST_PATCH) {
        let outside = shape.movable() & !patch;
        let beside = bits(patch).fold(0, |beside, slot| beside | shape.neighbours[slot]);
        let border = beside & outside;
        let goes_far = border == 0 || random.random_bool(FAR_SLOTS);
        let from = if goes_far { outside } else { border };
        if from != 0 {
            patch |= 1 << random_bit(from, random);
        }
    }
    patch
}

#[inline]
fn take_cheapest(choices: &mut ArrayVec<Choice, LARGEST_SAMPLE>) -> Option<Choice> {
    let by_cost = |&a: &usize, &b: &usize| choices[a].cost.total_cmp(&choices[b].cost);
    let cheapest = (0..choices.len()).min_by(by_cost)?;
    Some(choices.swap_remove(cheapest))
}
