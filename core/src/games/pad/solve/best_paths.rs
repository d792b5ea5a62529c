//! The best few paths found so far.

use std::cmp::Reverse;

use super::position::Planes;
use crate::games::pad::profile::Rank;

/// How good a path is. Higher is better: first the rank, and then fewer steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quality {
    pub rank: Rank,
    steps: Reverse<usize>,
}

impl Quality {
    #[inline(always)]
    pub fn new(rank: Rank, steps: usize) -> Self {
        Self {
            rank,
            steps: Reverse(steps),
        }
    }

    #[inline(always)]
    pub fn steps(&self) -> usize {
        self.steps.0
    }

    /// Compares without copying the rank, for the inner loop.
    #[inline(always)]
    pub fn is_beaten_by(&self, rank: &Rank, steps: usize) -> bool {
        (rank, &Reverse(steps)) > (&self.rank, &self.steps)
    }
}

/// A path, held in whatever form `P` is, with the board that it leads to.
#[derive(Clone)]
pub struct RankedPath<P> {
    pub quality: Quality,
    pub planes: Planes,
    pub path: P,
}

/// Best first, and no two with the same board. Among equals, the one found earlier stays ahead.
#[derive(Clone)]
pub struct BestPaths<P> {
    capacity: usize,
    pub entries: Vec<RankedPath<P>>,
}

impl<P> BestPaths<P> {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            entries: Vec::new(),
        }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The quality that a new path must beat, once the list is full.
    #[inline(always)]
    pub fn threshold(&self) -> Option<Quality> {
        self.quality_at(self.capacity - 1)
    }

    pub fn quality_at(&self, index: usize) -> Option<Quality> {
        self.entries.get(index).map(|entry| entry.quality)
    }

    /// `path` is called only if it is good enough to keep.
    pub fn offer(&mut self, quality: Quality, planes: Planes, path: impl FnOnce() -> P) {
        let index = self
            .entries
            .partition_point(|entry| entry.quality >= quality);
        let has_other_board = |entry: &RankedPath<P>| entry.planes != planes;
        if index < self.capacity && self.entries[..index].iter().all(has_other_board) {
            let entry = RankedPath {
                quality,
                planes,
                path: path(),
            };
            self.entries.retain(has_other_board);
            self.entries.insert(index, entry);
            self.entries.truncate(self.capacity);
        }
    }
}
