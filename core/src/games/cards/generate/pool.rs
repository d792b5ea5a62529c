//! The cards that a level may hold.

use std::collections::{HashMap, HashSet};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::plan::{Plan, Source};
use crate::games::cards::Card;
use crate::hash::{hash_text, mix};
use crate::production::Random;

/// The most cards that one attempt works with.
pub const LARGEST_SAMPLE: usize = 128;
/// Of this many cards that are drawn from a large pool, all but one match an earlier one.
const DRAWS_PER_STRANGER: u32 = 20;

/// The layout's locks in row order, then the other cards that every level must hold, then the rest.
pub struct Pool {
    pub cards: Vec<Card>,
    pub locks: usize,
    pub required: usize,
    pub has_copies: bool,
    /// For each card, its values under the rule, numbered. Cards match if they share one.
    values: Vec<Vec<usize>>,
    /// For each value, the cards that have it.
    holders: Vec<Vec<usize>>,
    /// For each value, the index of its attribute in the rule.
    attributes: Vec<usize>,
    /// For each value, what stands for it in a fingerprint.
    marks: Vec<u64>,
    /// The indices of the attributes that a level must use.
    must_use: Vec<usize>,
}

/// Part of the pool, with every card that is required, as sets of bits.
pub struct Sample {
    /// Their numbers in the pool.
    pub cards: Vec<usize>,
    /// Equal for identical cards.
    pub hashes: Vec<u64>,
    /// Equal for cards that have the same values under the rule.
    pub rule_hashes: Vec<u64>,
    pub all: u128,
    pub required: u128,
    /// The other cards that each card matches.
    pub matches: Vec<u128>,
    /// The same without each attribute in turn that a level must use.
    pub matches_without: Vec<Vec<u128>>,
    /// The cards that match none.
    pub loners: u128,
    /// The cards that have several values in an attribute of the rule, and are not required.
    pub wild: u128,
}

/// `cards`, less one for each of `taken` that it has.
pub fn without(cards: &[Card], taken: &[Card]) -> Vec<Card> {
    let mut left = cards.to_vec();
    for card in taken {
        if let Some(index) = left.iter().position(|other| other == card) {
            left.remove(index);
        }
    }
    left
}

impl Pool {
    pub fn new(plan: &Plan) -> Self {
        let rule = plan.rule.attributes();
        let locks = plan.frame.locks();
        let mut cards = [&locks[..], &without(&plan.starters, &locks)].concat();
        let named = cards.len();
        cards.extend(without(&plan.stock, &cards));
        let mut numbers = HashMap::new();
        let mut holders: Vec<Vec<usize>> = Vec::new();
        let mut values = vec![Vec::new(); cards.len()];
        for (index, card) in cards.iter().enumerate() {
            for (attribute, name) in rule.iter().enumerate() {
                for value in card.values(name) {
                    let number = *numbers.entry((attribute, value)).or_insert(holders.len());
                    holders.resize_with(numbers.len(), Vec::new);
                    holders[number].push(index);
                    values[index].push(number);
                }
            }
        }
        let mut attributes = vec![0; numbers.len()];
        let mut marks = vec![0; numbers.len()];
        for ((attribute, value), number) in numbers {
            attributes[number] = attribute;
            // Stages number their values differently, and must still know each other's levels.
            // Without stages the mark is the number, as stored jobs have it.
            marks[number] = match plan.origin {
                Some(_) => mix(hash_text(&rule[attribute]), hash_text(value)),
                None => number as u64,
            };
        }
        let index_in_rule = |name| rule.iter().position(|other| other == name);
        let must_use = plan.must_use.attributes().iter().filter_map(index_in_rule);
        let uses_all = plan.source == Source::Cards;
        let has_copies = cards.iter().map(Card::hash).collect::<HashSet<_>>().len() < cards.len();
        Self {
            locks: locks.len(),
            required: if uses_all { cards.len() } else { named },
            has_copies,
            cards,
            values,
            holders,
            attributes,
            marks,
            must_use: must_use.collect(),
        }
    }

    /// The index in `must_use` of an attribute that makes no two cards match that would not match
    /// without it. In a pool too large for one sample, it finds only one that no two cards share.
    pub fn idle_attribute(&self) -> Option<usize> {
        if self.cards.len() <= LARGEST_SAMPLE {
            let whole = self.sample((0..self.cards.len()).collect());
            return whole
                .matches_without
                .iter()
                .position(|lesser| *lesser == whole.matches);
        }
        self.must_use.iter().position(|&attribute| {
            let mut values = self.attributes.iter().zip(&self.holders);
            values.all(|(&other, holders)| other != attribute || holders.len() == 1)
        })
    }

    /// The cards that match `card`, and mostly itself.
    pub fn matching(&self, card: usize) -> HashSet<usize> {
        self.values[card]
            .iter()
            .flat_map(|&value| &self.holders[value])
            .copied()
            .collect()
    }

    pub fn matches_nothing(&self, card: usize) -> bool {
        self.values[card]
            .iter()
            .all(|&value| self.holders[value].len() == 1)
    }

    /// The whole pool if it fits. Otherwise most cards are drawn to match one that is already
    /// drawn, since a random part of a large deck may hardly match at all.
    pub fn draw(&self, random: &mut Random) -> Sample {
        if self.cards.len() <= LARGEST_SAMPLE {
            return self.sample((0..self.cards.len()).collect());
        }
        let mut cards: Vec<usize> = (0..self.required).collect();
        while cards.len() < LARGEST_SAMPLE {
            let card = self
                .random_partner(&cards, random)
                .filter(|_| random.random_ratio(DRAWS_PER_STRANGER - 1, DRAWS_PER_STRANGER))
                .unwrap_or_else(|| random.random_range(0..self.cards.len()));
            if !cards.contains(&card) {
                cards.push(card);
            }
        }
        self.sample(cards)
    }

    /// A card that shares a value with one of `cards`.
    fn random_partner(&self, cards: &[usize], random: &mut Random) -> Option<usize> {
        let &card = cards.choose(random)?;
        let &value = self.values[card].choose(random)?;
        self.holders[value].choose(random).copied()
    }

    fn sample(&self, cards: Vec<usize>) -> Sample {
        let mut holders = vec![0u128; self.holders.len()];
        for (index, &card) in cards.iter().enumerate() {
            for &value in &self.values[card] {
                holders[value] |= 1 << index;
            }
        }
        let matches_without = |left_out: Option<usize>| -> Vec<u128> {
            let matches = |(index, &card): (usize, &usize)| {
                let values = self.values[card].iter();
                let counted = values.filter(|&&value| Some(self.attributes[value]) != left_out);
                counted.fold(0, |matches, &value| matches | holders[value]) & !(1 << index)
            };
            cards.iter().enumerate().map(matches).collect()
        };
        let matches = matches_without(None);
        let set_where = |test: &dyn Fn(usize) -> bool| {
            let members = (0..cards.len()).filter(|&index| test(index));
            members.fold(0, |set, index| set | 1 << index)
        };
        let is_wild = |index: usize| {
            let attributes = self.values[cards[index]]
                .iter()
                .map(|&value| self.attributes[value]);
            index >= self.required && !attributes.is_sorted_by(|earlier, later| earlier < later)
        };
        let rule_hash = |&card: &usize| {
            let values = self.values[card].iter();
            values.fold(1, |hash, &value| mix(hash, self.marks[value]))
        };
        let first = |count: usize| u128::MAX.unbounded_shr((LARGEST_SAMPLE - count) as u32);
        Sample {
            hashes: cards.iter().map(|&card| self.cards[card].hash()).collect(),
            rule_hashes: cards.iter().map(rule_hash).collect(),
            all: first(cards.len()),
            required: first(self.required),
            matches_without: Vec::from_iter(
                self.must_use.iter().copied().map(Some).map(matches_without),
            ),
            loners: set_where(&|index| matches[index] == 0),
            wild: set_where(&is_wild),
            matches,
            cards,
        }
    }
}
