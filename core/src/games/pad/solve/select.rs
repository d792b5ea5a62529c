//! Chooses which candidates stay in the beam: the best that are not duplicates.

use super::back_pointers::Link;
use super::expand::Candidate;
use crate::budget::{Budget, Spent};

/// Up to this many candidates the cut is exact; beyond, it is estimated from a sample.
const SMALLEST_SAMPLE: usize = 1024;
/// However wide the beam, the sample takes at least one candidate in this many.
const LONGEST_STRIDE: usize = 31;
/// Remembered positions for each unit of the beam's width.
const SLOTS_PER_WIDTH: usize = 4;
/// A narrow beam circles most readily, so its table reaches further back.
const FEWEST_SLOTS: usize = 4096;
/// An estimated cut may let too many through, so a layer has one part in this many to spare.
const HEADROOM_DIVISOR: usize = 8;
/// However many duplicates the last layer had, the first cut allows for only this share to be new.
const LEAST_FRESH_SHARE: f64 = 0.5;
/// The cut that every candidate reaches.
const NO_CUT: i32 = i32::MIN;

pub struct Selector {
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

impl Selector {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            seen: vec![0; Self::slots(width)],
            fresh_share: 1.0,
            sample: Vec::new(),
            chosen: Vec::new(),
            is_fresh: Vec::new(),
        }
    }

    fn slots(width: usize) -> usize {
        (width * SLOTS_PER_WIDTH)
            .next_power_of_two()
            .max(FEWEST_SLOTS)
    }

    /// The bytes in the table of positions seen.
    pub fn memory(width: usize) -> usize {
        Self::slots(width) * size_of::<u32>()
    }

    /// A layer aims at the width, and never holds more than this.
    pub fn capacity(width: usize) -> usize {
        width + width / HEADROOM_DIVISOR
    }

    /// Replaces `kept` with the links of the best unseen candidates, in their order.
    pub fn select(
        &mut self,
        chunks: &[&[Candidate]],
        kept: &mut Vec<Link>,
        budget: &Budget,
    ) -> Result<(), Spent> {
        let fresh_share = self.fresh_share.max(LEAST_FRESH_SHARE);
        let mut wanted = (self.width as f64 / fresh_share) as usize;
        loop {
            let cut = self.cut(chunks, wanted);
            let mut chosen = 0;
            kept.clear();
            for chunk in chunks {
                chosen += self.keep_unseen(chunk, cut, kept);
            }
            budget.poll()?;
            self.fresh_share = kept.len() as f64 / chosen.max(1) as f64;
            kept.truncate(Self::capacity(self.width));
            if !kept.is_empty() || cut == NO_CUT {
                return Ok(());
            }
            // Every chosen candidate was seen before, so the next best get their turn.
            wanted *= 2;
        }
    }

    /// The score that about `wanted` candidates reach.
    fn cut(&mut self, chunks: &[&[Candidate]], wanted: usize) -> i32 {
        let total: usize = chunks.iter().map(|chunk| chunk.len()).sum();
        if total <= wanted {
            return NO_CUT;
        }
        let longest = LONGEST_STRIDE.min(total / SMALLEST_SAMPLE);
        // An odd stride keeps clear of the rhythm of siblings.
        let stride = longest.saturating_sub(1) | 1;
        self.sample.clear();
        for chunk in chunks {
            let sampled = chunk.iter().step_by(stride);
            self.sample.extend(sampled.map(|candidate| candidate.score));
        }
        let wanted_in_sample = (wanted * self.sample.len()).div_ceil(total);
        let index = self.sample.len() - wanted_in_sample;
        let (_, &mut cut, _) = self.sample.select_nth_unstable(index);
        cut
    }

    /// Returns how many reached the cut.
    ///
    /// Both tests are a coin toss for the processor, so the loops write always and advance only
    /// sometimes. The look-ups have a loop to themselves, where their cache misses can overlap.
    fn keep_unseen(&mut self, chunk: &[Candidate], cut: i32, kept: &mut Vec<Link>) -> usize {
        if self.chosen.len() < chunk.len() {
            self.chosen = chunk.to_vec();
        }
        let chosen = &mut self.chosen[..];
        let mut count = 0;
        for candidate in chunk {
            chosen[count] = *candidate;
            count += usize::from(candidate.score >= cut);
        }
        let chosen = &chosen[..count];

        let seen = &mut self.seen[..];
        self.is_fresh.clear();
        self.is_fresh.extend(chosen.iter().map(|candidate| {
            let tag = (candidate.hash >> u32::BITS) as u32;
            let slot = candidate.hash as usize & (seen.len() - 1);
            std::mem::replace(&mut seen[slot], tag) != tag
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
