//! Pairs that are known to lose.
//!
//! If taking a pair loses now, it loses after any other moves too: those could have been played
//! after it instead. This spares the search most of the orders in which a position can be reached.

use super::bits::{Set, lowest};

pub struct RefutedPairs {
    /// By a pair's lower cell, the higher cells.
    partners: [Set; 128],
    pairs: Vec<Set>,
}

impl RefutedPairs {
    pub fn new() -> Self {
        Self {
            partners: [0; 128],
            pairs: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn contains(&self, taken: Set) -> bool {
        let higher = taken ^ lowest(taken);
        higher == lowest(higher)
            && self.partners[taken.trailing_zeros() as usize % 128] & higher != 0
    }

    /// A move of one marble or of five is ignored.
    pub fn insert(&mut self, taken: Set) {
        if taken.count_ones() == 2 {
            self.partners[taken.trailing_zeros() as usize] |= taken ^ lowest(taken);
            self.pairs.push(taken);
        }
    }

    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Forgets all but the first `len` pairs.
    pub fn truncate(&mut self, len: usize) {
        for pair in self.pairs.drain(len..) {
            self.partners[pair.trailing_zeros() as usize] &= !pair;
        }
    }
}
