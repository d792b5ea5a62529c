//! The transposition table, which holds the positions that are known to be lost.

use crate::hash::mix;

/// The marbles that are not idle, and the counts of all kinds: everything that matters about a
/// position. It is stored whole, so that no collision of hashes can make a proof false. Only the
/// empty board has the key 0, and that is not lost.
pub type Key = [u64; 3];

/// The keys in a bucket, newest first.
const WAYS: usize = 4;
type Bucket = [Key; WAYS];

const FIRST_BUCKETS: usize = 8;
const MOST_BUCKETS: usize = 1 << 19;

/// Doubles as it fills, up to 48 MiB. A full bucket forgets its oldest key, which only costs time.
pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    inserted: usize,
}

impl TranspositionTable {
    /// The most bytes that it takes for up to `keys` insertions, while it doubles.
    pub const fn memory(keys: usize) -> usize {
        let buckets = if keys < MOST_BUCKETS {
            keys.next_power_of_two()
        } else {
            MOST_BUCKETS
        };
        (buckets + buckets / 2) * size_of::<Bucket>()
    }

    pub fn new() -> Self {
        Self {
            buckets: vec![Bucket::default(); FIRST_BUCKETS],
            inserted: 0,
        }
    }

    #[inline(always)]
    pub fn contains(&self, key: &Key) -> bool {
        self.buckets[self.place(key)].contains(key)
    }

    pub fn insert(&mut self, key: Key) {
        self.inserted += 1;
        let is_half_full = self.inserted > self.buckets.len() * WAYS / 2;
        if is_half_full && self.buckets.len() < MOST_BUCKETS {
            self.grow();
        }
        self.put(key);
    }

    fn grow(&mut self) {
        let larger = vec![Bucket::default(); 2 * self.buckets.len()];
        for bucket in std::mem::replace(&mut self.buckets, larger) {
            // The oldest key goes in first, so that it stays the oldest.
            for key in bucket.into_iter().rev() {
                if key != Key::default() {
                    self.put(key);
                }
            }
        }
    }

    fn put(&mut self, key: Key) {
        let place = self.place(&key);
        let [first, second, third, _] = self.buckets[place];
        self.buckets[place] = [key, first, second, third];
    }

    #[inline(always)]
    fn place(&self, key: &Key) -> usize {
        mix(mix(key[0], key[1]), key[2]) as usize & (self.buckets.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_nearly_every_key_and_invents_none() {
        let mut lost = TranspositionTable::new();
        (1..=50_000).for_each(|number| lost.insert([number, 1, 2]));
        let kept = (1..=50_000).filter(|&number| lost.contains(&[number, 1, 2]));
        assert!(kept.count() > 45_000);
        assert!((1..=50_000).all(|number| !lost.contains(&[number, 1, 3])));
        assert!(
            lost.buckets.len() * size_of::<Bucket>() * 3 / 2 <= TranspositionTable::memory(50_000)
        );
    }
}
