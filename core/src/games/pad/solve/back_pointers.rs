//! How each position of a beam was reached, in about one byte for each position and step.

use crate::games::pad::path::Move;

/// The most steps that a position offers.
pub const MOST_CHILDREN: usize = Move::ALL.len();
/// One link in this many is stored whole, so that finding a link scans only a few words.
const SAMPLE_GAP: usize = 256;

/// A child of a layer: its parent's place in that layer, and which of the parent's steps it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Zeroable)]
pub struct Link(u32);

impl Link {
    #[inline(always)]
    pub fn new(parent: usize, step: usize) -> Self {
        Self((parent * MOST_CHILDREN + step) as u32)
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        self.0 as usize / MOST_CHILDREN
    }

    #[inline(always)]
    pub fn step(self) -> usize {
        self.0 as usize % MOST_CHILDREN
    }

    /// Which word of a bit set holds this link.
    fn word(self) -> usize {
        (self.0 / u64::BITS) as usize
    }

    /// Which bit of that word it is.
    fn bit(self) -> u32 {
        self.0 % u64::BITS
    }
}

/// For each layer, the links that were kept to make the next.
#[derive(Default)]
pub struct BackPointers(Vec<KeptLinks>);

/// A layer keeps its links in order, so position `n` of the next layer is the `n`th set bit here.
struct KeptLinks {
    bits: Vec<u64>,
    /// Every [`SAMPLE_GAP`]th link, to start counting from.
    samples: Vec<Link>,
}

impl BackPointers {
    /// Adds a layer. The links must be in ascending order.
    pub fn push(&mut self, links: &[Link]) {
        let words = links.last().map_or(0, |last| last.word() + 1);
        let mut bits = vec![0; words];
        for link in links {
            bits[link.word()] |= 1 << link.bit();
        }
        let samples = links.iter().copied().step_by(SAMPLE_GAP).collect();
        self.0.push(KeptLinks { bits, samples });
    }

    /// The links from the first layer on, ending with `last`, a child of the layer `steps` deep.
    pub fn links_through(&self, steps: usize, last: Link) -> Vec<Link> {
        let mut link = last;
        let mut links = vec![link];
        for kept in self.0[..steps].iter().rev() {
            link = kept.nth(link.parent());
            links.push(link);
        }
        links.reverse();
        links
    }
}

impl KeptLinks {
    fn nth(&self, index: usize) -> Link {
        let sample = self.samples[index / SAMPLE_GAP];
        let mut to_skip = (index % SAMPLE_GAP) as u32;
        let mut word = sample.word();
        let mut bits = self.bits[word] & (!0 << sample.bit());
        while bits.count_ones() <= to_skip {
            to_skip -= bits.count_ones();
            word += 1;
            bits = self.bits[word];
        }
        for _ in 0..to_skip {
            bits &= bits - 1;
        }
        Link(word as u32 * u64::BITS + bits.trailing_zeros())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kept_link_is_found_again() {
        let long_gap = 9000..15_000;
        let is_kept = |n: &u32| n * n % 23 < 4 && !long_gap.contains(n);
        let links: Vec<Link> = (0..40_000).filter(is_kept).map(Link).collect();
        let mut back_pointers = BackPointers::default();
        back_pointers.push(&links);
        for (index, &link) in links.iter().enumerate() {
            let child = Link::new(index, 0);
            assert_eq!(back_pointers.links_through(1, child), [link, child]);
        }
    }
}
