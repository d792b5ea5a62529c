//! The paths worth keeping: the best few, and for tradeoffs the cheapest at each rank.

use std::cmp::{Ordering, Reverse};

use super::position::Planes;
use crate::games::pad::hand::Cost;
use crate::games::pad::profile::Rank;

/// How good a path is. Higher is better: first the rank, and then a lower cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quality {
    pub rank: Rank,
    cost: Reverse<Cost>,
}

impl Quality {
    #[inline(always)]
    pub fn new(rank: Rank, cost: Cost) -> Self {
        Self {
            rank,
            cost: Reverse(cost),
        }
    }

    #[inline(always)]
    pub fn cost(&self) -> Cost {
        self.cost.0
    }
}

/// A path, held in whatever form `P` is, with the board that it leads to.
#[derive(Clone)]
pub struct RankedPath<P> {
    pub quality: Quality,
    pub planes: Planes,
    pub path: P,
}

/// Among equal paths, the one found earlier stays ahead.
#[derive(Clone)]
pub struct Findings<P> {
    capacity: usize,
    /// Best first, and no two with the same board.
    pub best: Vec<RankedPath<P>>,
    /// The paths that none beats in both rank and cost, cheapest first, if they are wanted.
    pub frontier: Option<Vec<RankedPath<P>>>,
}

impl<P: Clone> Findings<P> {
    pub fn new(capacity: usize, keeps_frontier: bool) -> Self {
        Self {
            capacity,
            best: Vec::new(),
            frontier: keeps_frontier.then(Vec::new),
        }
    }

    /// Empty findings that keep as much as these do.
    pub fn emptied<Q: Clone>(&self) -> Findings<Q> {
        Findings::new(self.capacity, self.frontier.is_some())
    }

    pub fn quality_at(&self, index: usize) -> Option<Quality> {
        self.best.get(index).map(|entry| entry.quality)
    }

    pub fn all(&self) -> impl Iterator<Item = &RankedPath<P>> {
        self.best.iter().chain(self.frontier.iter().flatten())
    }

    /// Of the paths that are kept and have this rank or a higher one.
    pub fn least_cost(&self, rank: &Rank) -> Option<Cost> {
        let reaching = self.all().filter(|found| found.quality.rank >= *rank);
        reaching.map(|found| found.quality.cost()).min()
    }

    /// A path of this rank is worth offering only if it costs less than this.
    #[inline(always)]
    pub fn cost_to_beat(&self, rank: &Rank) -> Cost {
        let Some(last) = self.best.get(self.capacity - 1) else {
            return Cost::MAX;
        };
        let for_best = match rank.cmp(&last.quality.rank) {
            Ordering::Less => 0,
            Ordering::Equal => last.quality.cost(),
            Ordering::Greater => Cost::MAX,
        };
        for_best.max(self.frontier_cost(rank))
    }

    /// The least that a path of this rank or a higher one has cost, or 0 without a frontier.
    #[inline(always)]
    fn frontier_cost(&self, rank: &Rank) -> Cost {
        let Some(frontier) = &self.frontier else {
            return 0;
        };
        let index = frontier.partition_point(|entry| entry.quality.rank < *rank);
        let cheapest = frontier.get(index);
        cheapest.map_or(Cost::MAX, |entry| entry.quality.cost())
    }

    /// `path` is called only if it is good enough to keep.
    pub fn offer(&mut self, quality: Quality, planes: Planes, path: impl Fn() -> P) {
        let entry = || RankedPath {
            quality,
            planes,
            path: path(),
        };
        let index = self.best.partition_point(|entry| entry.quality >= quality);
        let has_other_board = |entry: &RankedPath<P>| entry.planes != planes;
        if index < self.capacity && self.best[..index].iter().all(has_other_board) {
            self.best.retain(has_other_board);
            self.best.insert(index, entry());
            self.best.truncate(self.capacity);
        }
        if quality.cost() < self.frontier_cost(&quality.rank)
            && let Some(frontier) = &mut self.frontier
        {
            frontier
                .retain(|it| it.quality.cost() < quality.cost() || it.quality.rank > quality.rank);
            let index = frontier.partition_point(|it| it.quality.cost() < quality.cost());
            frontier.insert(index, entry());
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for found in other.all() {
            self.offer(found.quality, found.planes, || found.path.clone());
        }
    }
}
