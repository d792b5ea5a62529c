//! Planting: laying out cards of the hand so that all neighbours match.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::draft::{Draft, Shape};
use super::pool::{Hand, LARGEST_HAND};
use crate::games::bits::{bits, wide_bits};
use crate::games::cards::board::MOST_SLOTS;
use crate::production::Random;

/// A slot with more options than this hardly narrows its neighbours.
const FEW_OPTIONS: u32 = 16;

/// A card that could swap with one already laid counts as this many matches.
const TWIN_COST: f32 = 10.0;

type Options = [u128; MOST_SLOTS];

/// Randomised backtracking.
pub struct Planter<'a> {
    pub shape: &'a Shape<'a>,
    pub hand: &'a Hand,
    pub random: &'a mut Random,
    /// How much a card is shunned for each match with one already laid, in units of the noise.
    /// The fewer pairs match, the fewer solutions there are.
    pub thrift: f32,
    /// Positions that may still be visited.
    pub patience: usize,
}

impl Planter<'_> {
    /// `draft` with new cards on the slots `empty`, and another card than before on each of `renewed`.
    pub fn plant(&mut self, mut draft: Draft, empty: u64, renewed: u64) -> Option<Draft> {
        let unused = self.hand.all & !draft.cards_on(self.shape.all & !empty);
        let mut options = [0; MOST_SLOTS];
        for slot in bits(empty) {
            let laid =
                bits(self.shape.neighbours[slot] & !empty).map(|neighbour| draft.card(neighbour));
            options[slot] = laid.fold(unused, |options, card| options & self.hand.matches[card]);
            options[slot] &= !draft.cards_on(renewed & 1 << slot);
        }
        self.extend(&mut draft, options, empty, unused, empty)
            .then_some(draft)
    }

    fn extend(
        &mut self,
        draft: &mut Draft,
        mut options: Options,
        empty: u64,
        unused: u128,
        changed: u64,
    ) -> bool {
        let required = self.hand.required & unused;
        if empty == 0 || self.patience == 0 {
            return empty == 0;
        }
        self.patience -= 1;
        let allowed = if required.count_ones() == empty.count_ones() {
            required
        } else {
            unused
        };
        bits(empty).for_each(|slot| options[slot] &= allowed);
        if !self.narrow(&mut options, empty, changed) {
            return false;
        }
        let mut choices = self.choices(&options, empty, unused);
        while let Some(best) =
            (0..choices.len()).min_by(|&a, &b| choices[a].0.total_cmp(&choices[b].0))
        {
            let (_, slot, card) = choices.swap_remove(best);
            let (mut tried, neighbours) = (options, self.shape.neighbours[slot] & empty);
            bits(neighbours).for_each(|neighbour| tried[neighbour] &= self.hand.matches[card]);
            draft.cards[slot] = card as u8;
            if self.extend(
                draft,
                tried,
                empty & !(1 << slot),
                unused & !(1 << card),
                neighbours,
            ) {
                return true;
            }
        }
        false
    }

    /// The cards for the tightest slot, or the slots for a required card if those are fewer. Each
    /// has a cost, a slot and a card.
    fn choices(
        &mut self,
        options: &Options,
        empty: u64,
        unused: u128,
    ) -> ArrayVec<(f32, usize, usize), LARGEST_HAND> {
        let (hand, laid) = (self.hand, self.hand.all & !unused);
        let tightness =
            |&slot: &usize| 8 * options[slot].count_ones() + self.random.random_range(0..8);
        let slot = bits(empty).min_by_key(tightness).expect("a slot is empty");
        let places = |card: usize| bits(empty).filter(move |&slot| options[slot] >> card & 1 != 0);
        let hardest = wide_bits(hand.required & unused)
            .map(|card| (places(card).count(), card))
            .min();
        // A few starters go down first, since they would not fit by chance.
        let is_filled_by_required = (hand.required & unused).count_ones() == empty.count_ones();
        if let Some((_, card)) = hardest.filter(|&(places, _)| {
            !is_filled_by_required || places < options[slot].count_ones() as usize
        }) {
            return places(card)
                .map(|slot| (self.random.random(), slot, card))
                .collect();
        }
        let cost = |card: usize| {
            let matches = hand.matches[card] & laid;
            let twins = wide_bits(matches)
                .filter(|&other| (hand.matches[other] ^ hand.matches[card]).count_ones() <= 2)
                .count();
            self.thrift * (matches.count_ones() as f32 + TWIN_COST * twins as f32)
                + self.random.random::<f32>()
        };
        let costs = wide_bits(options[slot]).map(cost);
        costs
            .zip(wide_bits(options[slot]))
            .map(|(cost, card)| (cost, slot, card))
            .collect()
    }

    /// Keeps the options that match some option of each neighbour. Says whether every slot has one.
    fn narrow(&self, options: &mut Options, empty: u64, mut changed: u64) -> bool {
        while let Some(slot) = bits(changed).next() {
            changed ^= 1 << slot;
            if options[slot].count_ones() > FEW_OPTIONS {
                continue;
            }
            let matching = wide_bits(options[slot])
                .fold(0, |matching, card| matching | self.hand.matches[card]);
            for neighbour in bits(self.shape.neighbours[slot] & empty) {
                changed |= u64::from(options[neighbour] & !matching != 0) << neighbour;
                options[neighbour] &= matching;
            }
        }
        bits(empty).all(|slot| options[slot] != 0)
    }
}
