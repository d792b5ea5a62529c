//! How each position of a beam was reached, in about one byte for each position and step.

/// A child of a layer: its parent's place in that layer, and which of the parent's steps it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Zeroable)]
pub struct Link(u32);

impl Link {
    #[inline(always)]
    pub fn new(parent: usize, step: usize) -> Self {
        Self((parent * 8 + step) as u32)
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        self.0 as usize / 8
    }

    #[inline(always)]
    pub fn step(self) -> usize {
        self.0 as usize % 8
    }
}

/// For each layer, the links that were kept to make the next.
#[derive(Default)]
pub struct Trail(Vec<KeptLinks>);

/// A layer keeps its links in order, so position `n` of the next layer is the `n`th set bit here.
struct KeptLinks {
    bits: Vec<u64>,
    /// Every [`SIGNPOST_GAP`]th link, to start counting from.
    signposts: Vec<Link>,
}

const SIGNPOST_GAP: usize = 256;

impl Trail {
    /// Adds a layer. The links must be in ascending order.
    pub fn push(&mut self, links: &[Link]) {
        let mut bits = vec![0; links.last().map_or(0, |last| last.0 as usize / 64 + 1)];
        for link in links {
            bits[link.0 as usize / 64] |= 1 << (link.0 % 64);
        }
        self.0.push(KeptLinks {
            bits,
            signposts: links.iter().copied().step_by(SIGNPOST_GAP).collect(),
        });
    }

    /// The links that lead to position `index` of the layer `steps` deep, from the first layer on.
    pub fn links_to(&self, steps: usize, mut index: usize) -> Vec<Link> {
        let back = self.0[..steps].iter().rev().map(|kept| {
            let link = kept.nth(index);
            index = link.parent();
            link
        });
        let mut links: Vec<Link> = back.collect();
        links.reverse();
        links
    }
}

impl KeptLinks {
    fn nth(&self, index: usize) -> Link {
        let signpost = self.signposts[index / SIGNPOST_GAP].0;
        let (mut word, mut to_skip) = (signpost / 64, (index % SIGNPOST_GAP) as u32);
        let mut bits = self.bits[word as usize] & !0 << (signpost % 64);
        while bits.count_ones() <= to_skip {
            to_skip -= bits.count_ones();
            word += 1;
            bits = self.bits[word as usize];
        }
        (0..to_skip).for_each(|_| bits &= bits - 1);
        Link(word * 64 + bits.trailing_zeros())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kept_link_is_found_again() {
        let links: Vec<Link> = (0..40_000)
            .filter(|n| n * n % 23 < 4 && !(9000..15_000).contains(n))
            .map(Link)
            .collect();
        let mut trail = Trail::default();
        trail.push(&links);
        for (index, &link) in links.iter().enumerate() {
            assert_eq!(trail.links_to(1, index), [link]);
        }
    }
}
