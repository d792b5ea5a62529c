//! One pass of beam search, a layer for each step of the path.
//!
//! Threads share out a layer in batches of a fixed size, and the results are read in batch order,
//! so the number of threads never changes what is found.

use std::cmp::Reverse;

use super::expand::{Batch, Candidate, Expander, Scratch};
use super::podium::Podium;
use super::position::Position;
use super::sieve::Sieve;
use super::trail::{Link, Trail};
use crate::budget::{Budget, Spent};
use crate::simd::with_best_simd;

/// Positions in a batch: few enough for their children to stay in cache.
const BATCH: usize = 256;

/// The positions along a path, the start first.
pub type Route = Vec<Position>;

/// How many candidates a batch made, and its best finds.
type BatchResult = (usize, Podium<Link>);

pub struct Beam<'a> {
    expander: &'a Expander<'a>,
    starts: &'a [Position],
    /// The length of the paths whose ends have been judged.
    pub steps: usize,
    pub podium: Podium<Route>,
    trail: Trail,
    sieve: Sieve,
    /// The layer expanded last, and room for the next.
    layers: [Vec<Position>; 2],
    /// Which children of that layer make the next.
    links: Vec<Link>,
    candidates: Vec<Candidate>,
    results: Vec<BatchResult>,
    scratch: Vec<Scratch>,
}

impl<'a> Beam<'a> {
    /// A beam that keeps its best `places` finds.
    pub fn new(
        expander: &'a Expander<'a>,
        starts: &'a [Position],
        width: usize,
        places: usize,
    ) -> Self {
        let capacity = Sieve::capacity(width).max(starts.len());
        let mut podium = Podium::new(places);
        podium.offer(
            (expander.rank(&starts[0]), Reverse(0)),
            starts[0].planes,
            || vec![starts[0]],
        );
        // Zeroed memory costs nothing until it is used, so a wide beam starts at once.
        let layers = [
            bytemuck::zeroed_vec(capacity),
            bytemuck::zeroed_vec(capacity),
        ];
        let candidates = bytemuck::zeroed_vec(capacity * expander.branching);
        let (trail, sieve, links, scratch) =
            (Trail::default(), Sieve::new(width), Vec::new(), Vec::new());
        Self {
            expander,
            starts,
            steps: 0,
            podium,
            trail,
            sieve,
            layers,
            links,
            candidates,
            results: Vec::new(),
            scratch,
        }
    }

    /// The most memory that a pass can need, in bytes.
    pub fn memory(width: usize, branching: usize, max_steps: usize) -> usize {
        let each = 2 * size_of::<Position>()
            + branching * size_of::<Candidate>()
            + 2 * size_of::<Link>()
            + max_steps;
        Sieve::capacity(width) * each + Sieve::table_size(width) * size_of::<u32>()
    }

    /// Positions in the layer to expand next.
    pub fn len(&self) -> usize {
        if self.steps == 0 {
            self.starts.len()
        } else {
            self.links.len()
        }
    }

    /// Judges every path one step longer, and keeps the most promising.
    pub fn advance(&mut self, budget: &Budget) -> Result<(), Spent> {
        let (expander, len, steps, bar) =
            (self.expander, self.len(), self.steps + 1, self.podium.bar());
        let room = BATCH * expander.branching;
        self.results = vec![(0, Podium::new(self.podium.places())); len.div_ceil(BATCH)];
        let [previous, current] = &mut self.layers;
        let batches = current[..len]
            .chunks_mut(BATCH)
            .zip(self.candidates.chunks_mut(room))
            .zip(&mut self.results);
        let expanded = budget.share_out(batches.enumerate(), &mut self.scratch, |scratch, task| {
            let (index, ((parents, candidates), (count, finds))) = task;
            let first = index * BATCH;
            if steps == 1 {
                parents.copy_from_slice(self.starts);
            }
            for (parent, &link) in parents.iter_mut().zip(&self.links[first..]) {
                *parent = expander.follow(previous[link.parent()], link);
            }
            let batch = Batch {
                parents,
                first,
                steps,
                bar,
                candidates,
                finds,
            };
            *count = with_best_simd!(|simd| expander.expand(simd, batch, scratch));
            budget.advance(*count);
        });
        for find in self.results.iter().flat_map(|(_, finds)| &finds.finds) {
            let route = || retrace(expander, self.starts, &self.trail, self.steps, find.route);
            self.podium.offer(find.standing, find.planes, route);
        }
        expanded?;
        self.sieve.sift(
            &filled(&self.candidates, &self.results, expander),
            &mut self.links,
            budget,
        )?;
        self.trail.push(&self.links);
        self.layers.swap(0, 1);
        self.steps = steps;
        Ok(())
    }
}

/// What the trainer learns from: the children made by the last [`Beam::advance`].
#[cfg(feature = "tuning")]
impl Beam<'_> {
    pub fn candidates(&self) -> Vec<Candidate> {
        filled(&self.candidates, &self.results, self.expander).concat()
    }

    pub fn position_of(&self, candidate: &Candidate) -> Position {
        self.expander
            .follow(self.layers[0][candidate.link.parent()], candidate.link)
    }
}

/// The part of each batch's room that holds candidates.
fn filled<'a>(
    candidates: &'a [Candidate],
    results: &[BatchResult],
    expander: &Expander,
) -> Vec<&'a [Candidate]> {
    candidates
        .chunks(BATCH * expander.branching)
        .zip(results)
        .map(|(room, (count, _))| &room[..*count])
        .collect()
}

/// The route to a child of the layer `steps` deep.
fn retrace(
    expander: &Expander,
    starts: &[Position],
    trail: &Trail,
    steps: usize,
    last: Link,
) -> Route {
    let mut links = trail.links_to(steps, last.parent());
    links.push(last);
    let mut route = vec![starts[links[0].parent()]];
    for link in links {
        route.push(expander.follow(route[route.len() - 1], link));
    }
    route
}
