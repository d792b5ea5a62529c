//! How each position of a beam was reached, in a bit for each move that was open to its parent.

use super::moves::MOST_RUNS;
use super::select::Selector;
use super::triples::MOST_TRIPLE_COST;
use crate::games::pad::request::WIDEST_BEAM;

/// The moves that a link has room for. A power of two makes it quick to take apart.
const CHOICES: usize = MOST_RUNS.next_power_of_two();
/// The same for triple costs.
const TRIPLE_COSTS: usize = 64;
/// One link in this many is stored whole, so that finding a link scans only a few words.
const SAMPLE_GAP: usize = 256;
const WORD: usize = u64::BITS as usize;

/// A child of a layer: its parent's place in that layer, and which of the parent's moves it took.
/// It also carries the new triple cost of the kind that moved last, which saves finding that again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Zeroable)]
pub struct Link(u32);

impl Link {
    #[inline(always)]
    pub fn new(parent: usize, choice: usize) -> Self {
        const MOST_PARENTS: usize = u32::MAX as usize / CHOICES / TRIPLE_COSTS;
        const { assert!(Selector::capacity(WIDEST_BEAM) <= MOST_PARENTS) };
        Self(((parent * CHOICES + choice) * TRIPLE_COSTS) as u32)
    }

    /// For a link that has no cost yet. A `cost` is at most [`MOST_TRIPLE_COST`].
    #[inline(always)]
    pub fn with_triple_cost(self, cost: u8) -> Self {
        const { assert!((MOST_TRIPLE_COST as usize) < TRIPLE_COSTS) };
        Self(self.0 | u32::from(cost))
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        self.0 as usize / TRIPLE_COSTS / CHOICES
    }

    #[inline(always)]
    pub fn choice(self) -> usize {
        self.0 as usize / TRIPLE_COSTS % CHOICES
    }

    #[inline(always)]
    pub fn triple_cost(self) -> u8 {
        (self.0 as usize % TRIPLE_COSTS) as u8
    }
}

/// For each layer, the links that were kept to make the next.
#[derive(Default)]
pub struct BackPointers(Vec<KeptLinks>);

/// A layer keeps its links in order, so position `n` of the next layer is the `n`th set bit here.
struct KeptLinks {
    bits: Vec<u64>,
    bits_per_parent: usize,
    /// The bit of every [`SAMPLE_GAP`]th link, to start counting from.
    samples: Vec<usize>,
}

impl BackPointers {
    /// Adds a layer. The links must be in ascending order.
    pub fn push(&mut self, links: &[Link]) {
        let choices = links.iter().map(|link| link.choice());
        let bits_per_parent = 1 + choices.max().unwrap_or(0);
        let bit_of = |link: &Link| link.parent() * bits_per_parent + link.choice();
        let words = links.last().map_or(0, |last| bit_of(last) / WORD + 1);
        let mut bits = vec![0; words];
        // The word in hand stays in a register, where the next link need not wait for it.
        let mut word = 0;
        let mut last_index = 0;
        for bit in links.iter().map(bit_of) {
            let index = bit / WORD;
            word =
                std::hint::select_unpredictable(index == last_index, word, 0) | 1 << (bit % WORD);
            bits[index] = word;
            last_index = index;
        }
        self.0.push(KeptLinks {
            bits,
            bits_per_parent,
            samples: links.iter().step_by(SAMPLE_GAP).map(bit_of).collect(),
        });
    }

    /// The links from the first layer on, ending with `last`, a child of the layer at `depth`.
    pub fn links_through(&self, depth: usize, last: Link) -> Vec<Link> {
        let mut link = last;
        let mut links = vec![link];
        for kept in self.0[..depth].iter().rev() {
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
        let mut word = sample / WORD;
        let mut bits = self.bits[word] & (!0 << (sample % WORD));
        while bits.count_ones() <= to_skip {
            to_skip -= bits.count_ones();
            word += 1;
            bits = self.bits[word];
        }
        for _ in 0..to_skip {
            bits &= bits - 1;
        }
        let bit = word * WORD + bits.trailing_zeros() as usize;
        Link::new(bit / self.bits_per_parent, bit % self.bits_per_parent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kept_link_is_found_again() {
        let long_gap = 9000..15_000;
        let is_kept = |n: &usize| n * n % 23 < 4 && !long_gap.contains(n);
        for moves in [1, 3, MOST_RUNS] {
            let link = |n: usize| Link::new(n / moves, n % moves);
            let links: Vec<Link> = (0..40_000).filter(is_kept).map(link).collect();
            let mut back_pointers = BackPointers::default();
            back_pointers.push(&links);
            for (index, &link) in links.iter().enumerate() {
                let child = Link::new(index, 0);
                assert_eq!(back_pointers.links_through(1, child), [link, child]);
            }
        }
    }
}
