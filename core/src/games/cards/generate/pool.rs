//! The cards that a level may hold.

use std::collections::{HashMap, HashSet};

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::games::cards::{Card, Rule};
use crate::games::hash::mix;
use crate::production::Random;

/// The most cards that one attempt works with.
pub const LARGEST_HAND: usize = 128;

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
}

/// Part of the pool, with every card that is required, as sets of bits.
pub struct Hand {
    /// Their numbers in the pool.
    pub cards: Vec<usize>,
    /// Equal for identical cards.
    pub hashes: Vec<u64>,
    /// Equal for cards that have the same values under the rule.
    pub looks: Vec<u64>,
    pub all: u128,
    pub required: u128,
    /// The other cards that each card matches.
    pub matches: Vec<u128>,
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
    pub fn new(
        rule: &Rule,
        locks: &[Card],
        starters: &[Card],
        stock: &[Card],
        uses_all: bool,
    ) -> Self {
        let mut cards = [locks, &without(starters, locks)].concat();
        let named = cards.len();
        cards.extend(without(stock, &cards));
        let (mut numbers, mut holders, mut values) =
            (HashMap::new(), Vec::<Vec<usize>>::new(), Vec::new());
        for (index, card) in cards.iter().enumerate() {
            let own = rule
                .attributes()
                .iter()
                .flat_map(|name| card.values(name).iter().map(move |value| (name, value)));
            let number = |value| {
                let number = *numbers.entry(value).or_insert(holders.len());
                holders.resize_with(numbers.len(), Vec::new);
                holders[number].push(index);
                number
            };
            values.push(own.map(number).collect());
        }
        let has_copies = cards.iter().map(Card::hash).collect::<HashSet<_>>().len() < cards.len();
        Self {
            locks: locks.len(),
            required: if uses_all { cards.len() } else { named },
            has_copies,
            cards,
            values,
            holders,
        }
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

    /// The whole pool if it fits. Otherwise most cards are drawn to match one already in hand,
    /// since a random part of a large deck may hardly match at all.
    pub fn draw(&self, random: &mut Random) -> Hand {
        let mut cards: Vec<usize> = (0..if self.cards.len() <= LARGEST_HAND {
            self.cards.len()
        } else {
            self.required
        })
            .collect();
        while cards.len() < LARGEST_HAND.min(self.cards.len()) {
            let mut partner = || {
                self.holders[*self.values[*cards.choose(random)?].choose(random)?]
                    .choose(random)
                    .copied()
            };
            let card = partner().filter(|_| random.random_ratio(19, 20));
            let card = card.unwrap_or_else(|| random.random_range(0..self.cards.len()));
            if !cards.contains(&card) {
                cards.push(card);
            }
        }
        let mut holders = vec![0u128; self.holders.len()];
        for (index, &card) in cards.iter().enumerate() {
            self.values[card]
                .iter()
                .for_each(|&value| holders[value] |= 1 << index);
        }
        let matches = |(index, &card): (usize, &usize)| {
            self.values[card]
                .iter()
                .fold(0, |matches, &value| matches | holders[value])
                & !(1 << index)
        };
        let first = |count: usize| u128::MAX.unbounded_shr((LARGEST_HAND - count) as u32);
        Hand {
            hashes: cards.iter().map(|&card| self.cards[card].hash()).collect(),
            looks: cards
                .iter()
                .map(|&card| {
                    self.values[card]
                        .iter()
                        .fold(1, |hash, &value| mix(hash, value as u64))
                })
                .collect(),
            all: first(cards.len()),
            required: first(self.required),
            matches: cards.iter().enumerate().map(matches).collect(),
            cards,
        }
    }
}
