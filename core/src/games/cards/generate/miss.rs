//! How far an attempt missed, and how long it is worth going on after that.

use crate::production::{Attempt, Blame, MOST_FRUITLESS};

/// The distances of each kind of miss lie within a band this wide.
const BAND: u64 = 1 << 32;
/// A rate's excess is told in steps of this share.
const RATE_STEP: f64 = 0.001;
/// Each lock by which attempts miss makes a hit about this many times rarer.
const RARITY_PER_LOCK: u64 = 8;
/// However far they miss, this many attempts are made.
const LEAST_PATIENCE: u64 = 5;

/// The kinds of miss, the nearest first.
#[derive(Clone, Copy)]
pub enum Miss {
    /// The win rate was out by this factor.
    WinRate(f64),
    /// The level could be solved without so many of the attributes that it must use.
    Attributes(usize),
    /// It had so many solutions too many, or too few.
    Solutions(u64),
    /// It needed so many locks too many.
    Locks(usize),
    /// It was too hard to count.
    Uncounted,
    /// No cards could be laid out.
    Unplanted,
}

impl Miss {
    pub fn blaming(self, blame: Blame) -> Attempt {
        Attempt::Missed(self.distance(), blame)
    }

    fn distance(self) -> u64 {
        let (band, within) = match self {
            Self::WinRate(factor) => (0, (factor / RATE_STEP) as u64),
            Self::Attributes(count) => (1, count as u64),
            Self::Solutions(count) => (2, count),
            Self::Locks(count) => (3, count as u64),
            Self::Uncounted => (4, 0),
            Self::Unplanted => (5, 0),
        };
        band * BAND + within.min(BAND - 1)
    }
}

/// The attempts in a row that may fail, when the nearest had this distance. It is `usual` unless
/// they fail at once, or by several locks.
pub fn patience(nearest: u64, usual: u64) -> u64 {
    let by_locks = Miss::Locks(1).distance()..Miss::Uncounted.distance();
    if nearest == Miss::Unplanted.distance() {
        MOST_FRUITLESS
    } else if by_locks.contains(&nearest) {
        let rarity = RARITY_PER_LOCK.saturating_pow((nearest - by_locks.start) as u32);
        (usual / rarity).max(LEAST_PATIENCE)
    } else {
        usual
    }
}
