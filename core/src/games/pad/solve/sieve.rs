//! Chooses which candidates stay in the beam.

use super::expand::Candidate;
use super::trail::Link;
use crate::budget::{Budget, Spent};

/// Up to this many candidates the cut is exact; beyond, it is estimated from a sample.
const SMALLEST_SAMPLE: usize = 1024;
/// Remembered positions for each place in the beam.
const MEMORY_PER_PLACE: usize = 4;

pub struct Sieve {
    width: usize,
    /// Tags of recently kept positions, by hash. A newer position may push out an older one, so
    /// this stays linear in the width; it lasts several layers, which is what stops circling.
    seen: Vec<u32>,
    /// The share of the last layer's chosen candidates that had not been seen.
    fresh_share: f64,
    sample: Vec<i32>,
    chosen: Vec<Candidate>,
    is_fresh: Vec<bool>,
}

impl Sieve {
    pub fn new(width: usize) -> Self {
        let seen = vec![0; Self::table_size(width)];
        Self {
            width,
            seen,
            fresh_share: 1.0,
            sample: Vec::new(),
            chosen: Vec::new(),
            is_fresh: Vec::new(),
        }
    }

    pub fn table_size(width: usize) -> usize {
        (width * MEMORY_PER_PLACE).next_power_of_two().max(4096)
    }

    /// A layer aims at the width, and never holds more than this.
    pub fn capacity(width: usize) -> usize {
        width + width / 8
    }

    /// Replaces `kept` with the links of the best unseen candidates, in their order.
    pub fn sift(
        &mut self,
        batches: &[&[Candidate]],
        kept: &mut Vec<Link>,
        budget: &Budget,
    ) -> Result<(), Spent> {
        // If every chosen candidate was seen before, the next best get their turn.
        let mut wanted = (self.width as f64 / self.fresh_share.max(0.5)) as usize;
        loop {
            let cut = self.cut(batches, wanted);
            let mut chosen = 0;
            kept.clear();
            for batch in batches {
                chosen += self.keep_unseen(batch, cut, kept);
            }
            budget.poll()?;
            self.fresh_share = kept.len() as f64 / chosen.max(1) as f64;
            kept.truncate(Self::capacity(self.width));
            if !kept.is_empty() || cut == i32::MIN {
                return Ok(());
            }
            wanted *= 2;
        }
    }

    /// The score that about `wanted` candidates reach.
    fn cut(&mut self, batches: &[&[Candidate]], wanted: usize) -> i32 {
        let total: usize = batches.iter().map(|batch| batch.len()).sum();
        if total <= wanted {
            return i32::MIN;
        }
        // An odd stride keeps clear of the rhythm of siblings.
        let stride = (total / SMALLEST_SAMPLE).min(31).saturating_sub(1) | 1;
        self.sample.clear();
        for batch in batches {
            self.sample.extend(
                batch
                    .iter()
                    .step_by(stride)
                    .map(|candidate| candidate.score),
            );
        }
        let place = self.sample.len() - (wanted * self.sample.len()).div_ceil(total);
        *self.sample.select_nth_unstable(place).1
    }

    /// Returns how many reached the cut.
    ///
    /// Both tests are a coin toss for the processor, so the loops write always and advance only
    /// sometimes. The look-ups have a loop to themselves, where their cache misses can overlap.
    fn keep_unseen(&mut self, batch: &[Candidate], cut: i32, kept: &mut Vec<Link>) -> usize {
        if self.chosen.len() < batch.len() {
            self.chosen = batch.to_vec();
        }
        let (chosen, mut count) = (&mut self.chosen[..], 0);
        for candidate in batch {
            chosen[count] = *candidate;
            count += usize::from(candidate.score >= cut);
        }
        let (chosen, seen) = (&chosen[..count], &mut self.seen[..]);
        self.is_fresh.clear();
        self.is_fresh.extend(chosen.iter().map(|candidate| {
            let tag = (candidate.hash >> 32) as u32;
            std::mem::replace(&mut seen[candidate.hash as usize & (seen.len() - 1)], tag) != tag
        }));
        let mut end = kept.len();
        kept.resize(end + chosen.len(), Link::new(0, 0));
        for (candidate, &is_fresh) in chosen.iter().zip(&self.is_fresh) {
            kept[end] = candidate.link;
            end += usize::from(is_fresh);
        }
        kept.truncate(end);
        chosen.len()
    }
}
