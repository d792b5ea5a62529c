//! Chooses which candidates stay in the beam: the best that are not duplicates.
//!
//! Left to its scores, a beam gathers round one or two cells, and then all its paths fail together.
//! So the more candidates have the finger on a cell, the higher is the cut that they must reach.

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::back_pointers::Link;
use super::bits::BITS;
use crate::budget::{Budget, Spent};

/// Up to this many candidates the cut is exact; beyond, it is estimated from a sample.
const SMALLEST_SAMPLE: usize = 1024;
/// However wide the beam, the sample takes at least one candidate in this many.
const LONGEST_STRIDE: usize = 61;
/// Remembered positions for each unit of the beam's width.
const SLOTS_PER_WIDTH: usize = 4;
/// A narrow beam circles most readily, so its table reaches further back.
const FEWEST_SLOTS: usize = 4096;
/// An estimated cut may let too many through, so a layer has one part in this many to spare.
const HEADROOM_DIVISOR: usize = 8;
/// However many duplicates the last layer had, the first cut allows for only this share to be new.
const LEAST_FRESH_SHARE: f64 = 0.5;
/// What a cell's cut rises by each time that its candidates double, as a child's score.
const HANDICAP_PER_DOUBLING: i32 = 104;
/// Sieving this many chunks takes about as long as expanding one.
const CHUNKS_PER_TASK: usize = 8;
/// Every shard reads all the scores, so more shards than this gain nothing.
const MOST_SHARDS: usize = 8;

/// The byte of a hash between the bits that pick a slot in the table and those that make its tag.
const MIDDLE_BYTE: usize = 3;

/// The least score that stays, by the finger's bit.
type Cuts = [i32; BITS];
/// The cuts that every candidate reaches.
const NO_CUTS: Cuts = [i32::MIN; BITS];

/// A position that may be kept for the next layer.
#[derive(Clone, Copy, Debug, PartialEq, Zeroable)]
pub struct Candidate {
    pub score: i32,
    pub link: Link,
    /// Its hash, with the finger's bit in the middle byte.
    pub key: u64,
}

impl Candidate {
    /// The hash breaks ties, so that a cut never has to choose among equal scores.
    #[inline(always)]
    pub fn new(link: Link, score: i32, finger: u8, hash: u64) -> Self {
        let shift = MIDDLE_BYTE as u32 * u8::BITS;
        let tie_break = (hash >> shift) as u8;
        Self {
            score: score << u8::BITS | i32::from(tie_break),
            link,
            key: hash ^ u64::from(tie_break ^ finger) << shift,
        }
    }

    #[inline(always)]
    fn finger(&self) -> usize {
        usize::from(self.key.to_le_bytes()[MIDDLE_BYTE]) % BITS
    }
}

pub struct Selector {
    /// Tags of recently kept positions, by hash. A newer position may push out an older one, so
    /// this stays linear in the width; it lasts several layers, which is what stops circling.
    seen: Vec<u32>,
    /// The share of the last layer's chosen candidates that had not been seen.
    fresh_share: f64,
    /// Scores, each with its finger.
    sample: Vec<(i32, u8)>,
    shards: Vec<Shard>,
}

impl Selector {
    /// For layers of up to `width`.
    pub fn new(width: usize) -> Self {
        Self {
            seen: vec![0; Self::slots(width)],
            fresh_share: 1.0,
            sample: Vec::new(),
            shards: Vec::new(),
        }
    }

    fn slots(width: usize) -> usize {
        (width * SLOTS_PER_WIDTH)
            .next_power_of_two()
            .max(FEWEST_SLOTS)
    }

    /// The bytes in the table of positions seen, and in the shards' links.
    pub fn memory(width: usize) -> usize {
        Self::slots(width) * size_of::<u32>() + Self::capacity(width) * size_of::<Link>()
    }

    /// A layer aims at the width, and never holds more than this.
    pub const fn capacity(width: usize) -> usize {
        width + width / HEADROOM_DIVISOR
    }

    /// Replaces `kept` with the links of about `width` best unseen candidates, in their order.
    pub fn select(
        &mut self,
        chunks: &[&[Candidate]],
        width: usize,
        kept: &mut Vec<Link>,
        budget: &Budget,
    ) -> Result<(), Spent> {
        let fresh_share = self.fresh_share.max(LEAST_FRESH_SHARE);
        let mut wanted = (width as f64 / fresh_share) as usize;
        loop {
            let cuts = self.cuts(chunks, wanted);
            let threads = budget.threads_for(chunks.len() / CHUNKS_PER_TASK);
            let mut sieve = || self.sieve(chunks, &cuts, threads, kept);
            let chosen = if threads > 1 {
                budget.on_threads(sieve)
            } else {
                sieve()
            };
            budget.poll()?;
            self.fresh_share = kept.len() as f64 / chosen.max(1) as f64;
            kept.truncate(Self::capacity(width));
            if !kept.is_empty() || cuts == NO_CUTS {
                return Ok(());
            }
            // Every chosen candidate was seen before, so the next best get their turn.
            wanted *= 2;
        }
    }

    /// The cuts that about `wanted` candidates reach.
    fn cuts(&mut self, chunks: &[&[Candidate]], wanted: usize) -> Cuts {
        let total: usize = chunks.iter().map(|chunk| chunk.len()).sum();
        if total <= wanted {
            return NO_CUTS;
        }
        let longest = LONGEST_STRIDE.min(total / SMALLEST_SAMPLE);
        // An odd stride keeps clear of the rhythm of siblings.
        let stride = longest.saturating_sub(1) | 1;
        self.sample.clear();
        for chunk in chunks {
            let sampled = chunk.iter().step_by(stride);
            self.sample
                .extend(sampled.map(|it| (it.score, it.finger() as u8)));
        }
        let mut crowds = [0; BITS];
        for &(_, finger) in &self.sample {
            crowds[usize::from(finger) % BITS] += 1;
        }
        let handicaps = crowds.map(handicap);
        for (score, finger) in &mut self.sample {
            *score = score.saturating_sub(handicaps[usize::from(*finger) % BITS]);
        }
        let wanted_in_sample = (wanted * self.sample.len()).div_ceil(total);
        let index = self.sample.len() - wanted_in_sample;
        let (_, &mut (cut, _), _) = self.sample.select_nth_unstable_by_key(index, |it| it.0);
        handicaps.map(|handicap| cut.saturating_add(handicap))
    }

    /// Fills `kept`, and returns how many reached their cut. Each thread has a part of the table
    /// and takes the candidates whose slots are there, so the number of threads changes nothing.
    fn sieve(
        &mut self,
        chunks: &[&[Candidate]],
        cuts: &Cuts,
        threads: usize,
        kept: &mut Vec<Link>,
    ) -> usize {
        let count = 1 << threads.min(MOST_SHARDS).ilog2();
        self.shards.resize_with(count, Shard::default);
        if let [only] = &mut self.shards[..] {
            let chosen = only.sieve(chunks, cuts, &mut self.seen, 0, 1);
            std::mem::swap(kept, &mut only.kept);
            return chosen;
        }
        let part = self.seen.len() / count;
        let parts = self
            .shards
            .par_iter_mut()
            .zip(self.seen.par_chunks_mut(part));
        let chosen = parts
            .enumerate()
            .map(|(index, (shard, seen))| shard.sieve(chunks, cuts, seen, index, count))
            .sum();
        kept.clear();
        for shard in &self.shards {
            kept.extend(&shard.kept);
        }
        // The stable sort finds the runs that are in order, and only merges them.
        kept.sort();
        chosen
    }
}

/// For a cell that has `crowd` candidates. The logarithm is in quarters, by integers alone.
fn handicap(crowd: u32) -> i32 {
    const QUARTERS: u32 = 4;
    let log = u128::from(crowd.max(1)).pow(QUARTERS).ilog2();
    (HANDICAP_PER_DOUBLING << u8::BITS) * log as i32 / QUARTERS as i32
}

/// One thread's share of a sieve.
#[derive(Default)]
struct Shard {
    chosen: Vec<Candidate>,
    is_fresh: Vec<bool>,
    kept: Vec<Link>,
}

impl Shard {
    /// `seen` is part `index` of the table's `count`. Returns how many reached their cut.
    ///
    /// Both tests are a coin toss for the processor, so the loops write always and advance only
    /// sometimes. The look-ups have a loop to themselves, where their cache misses can overlap.
    fn sieve(
        &mut self,
        chunks: &[&[Candidate]],
        cuts: &Cuts,
        seen: &mut [u32],
        index: usize,
        count: usize,
    ) -> usize {
        let part_bits = seen.len() * (count - 1);
        let own_part = seen.len() * index;
        let mut total = 0;
        self.kept.clear();
        for chunk in chunks {
            if self.chosen.len() < chunk.len() {
                self.chosen = chunk.to_vec();
            }
            let chosen = &mut self.chosen[..];
            let mut len = 0;
            for candidate in *chunk {
                chosen[len] = *candidate;
                let is_own = candidate.key as usize & part_bits == own_part;
                len += usize::from(is_own & (candidate.score >= cuts[candidate.finger()]));
            }
            self.keep_unseen(len, seen);
            total += len;
        }
        total
    }

    fn keep_unseen(&mut self, len: usize, seen: &mut [u32]) {
        let chosen = &self.chosen[..len];
        self.is_fresh.clear();
        self.is_fresh.extend(chosen.iter().map(|candidate| {
            let tag = (candidate.key >> u32::BITS) as u32;
            let slot = candidate.key as usize & (seen.len() - 1);
            std::mem::replace(&mut seen[slot], tag) != tag
        }));

        let mut end = self.kept.len();
        self.kept.resize(end + len, Link::new(0, 0));
        let kept = &mut self.kept[..];
        for (candidate, &is_fresh) in chosen.iter().zip(&self.is_fresh) {
            kept[end] = candidate.link;
            end += usize::from(is_fresh);
        }
        self.kept.truncate(end);
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::hash::mix;

    #[test]
    fn any_number_of_shards_keeps_the_same_links() {
        const WIDTH: usize = 2000;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        // Positions recur, within a layer and from one to the next.
        let mut candidate = |parent| {
            let position = random.random_range(0..10 * WIDTH as u64);
            let score = random.random_range(-500..500);
            Candidate::new(
                Link::new(parent, 0),
                score,
                (position % 30) as u8,
                mix(position, 0),
            )
        };
        let layers = [(); 3].map(|()| Vec::from_iter((0..3 * WIDTH).map(&mut candidate)));
        let kept_on = |threads| {
            let mut selector = Selector::new(WIDTH);
            layers.each_ref().map(|layer| {
                let chunks = Vec::from_iter(layer.chunks(100));
                let cuts = selector.cuts(&chunks, WIDTH);
                let mut kept = Vec::new();
                let chosen = selector.sieve(&chunks, &cuts, threads, &mut kept);
                assert!((WIDTH / 2..chosen).contains(&kept.len()));
                kept
            })
        };
        for threads in [2, 5, 8, 64] {
            assert_eq!(kept_on(threads), kept_on(1), "{threads} threads");
        }
    }
}
