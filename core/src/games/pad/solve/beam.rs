//! One pass of beam search, a layer for each step of the path.
//!
//! Threads share out a layer in chunks of a fixed size, and the results are read in chunk order,
//! so the number of threads never changes what is found.

use super::back_pointers::{BackPointers, Link};
use super::best_paths::{BestPaths, Quality};
use super::expand::{Candidate, Chunk, Expander, Scratch};
use super::position::Position;
use super::select::Selector;
use crate::budget::{Budget, Spent};
use crate::simd::with_best_simd;

/// Positions in a chunk: few enough for their children to stay in cache.
const CHUNK_LEN: usize = 256;

/// The positions along a path, the start first.
pub type Route = Vec<Position>;

#[derive(Clone)]
struct ChunkResult {
    /// How many candidates the chunk made.
    count: usize,
    best: BestPaths<Link>,
}

pub struct Beam<'a> {
    expander: &'a Expander<'a>,
    starts: &'a [Position],
    /// The length of the paths whose ends have been judged.
    pub steps: usize,
    pub best: BestPaths<Route>,
    back_pointers: BackPointers,
    selector: Selector,
    /// The layer expanded last, and room for the next.
    layers: [Vec<Position>; 2],
    /// Which children of that layer make the next.
    links: Vec<Link>,
    candidates: Vec<Candidate>,
    results: Vec<ChunkResult>,
    scratch: Vec<Scratch>,
}

impl<'a> Beam<'a> {
    /// A beam that keeps its best `paths_kept` paths.
    pub fn new(
        expander: &'a Expander<'a>,
        starts: &'a [Position],
        width: usize,
        paths_kept: usize,
    ) -> Self {
        // Leaving the board as it stands is a solution too.
        let start = starts[0];
        let quality = Quality::new(expander.rank(&start), 0);
        let mut best = BestPaths::new(paths_kept);
        best.offer(quality, start.planes, || vec![start]);

        let capacity = Selector::capacity(width).max(starts.len());
        Self {
            expander,
            starts,
            steps: 0,
            best,
            back_pointers: BackPointers::default(),
            selector: Selector::new(width),
            // Zeroed memory costs nothing until it is used, so a wide beam starts at once.
            layers: std::array::from_fn(|_| bytemuck::zeroed_vec(capacity)),
            links: Vec::new(),
            candidates: bytemuck::zeroed_vec(capacity * expander.branching),
            results: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// The most memory that a pass can need, in bytes.
    pub fn memory(width: usize, branching: usize, max_steps: usize) -> usize {
        let layers = 2 * size_of::<Position>();
        let candidates = branching * size_of::<Candidate>();
        // A growing vector may hold twice what it needs.
        let links = 2 * size_of::<Link>();
        let back_pointers = max_steps;
        let per_position = layers + candidates + links + back_pointers;
        Selector::capacity(width) * per_position + Selector::memory(width)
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
        let expanded = self.expand_layer(budget);
        // What a layer found counts even if time ran out before its end.
        self.keep_best_paths();
        expanded?;
        let candidates = filled(&self.candidates, &self.results, self.expander);
        self.selector.select(&candidates, &mut self.links, budget)?;
        self.back_pointers.push(&self.links);
        self.layers.swap(0, 1);
        self.steps += 1;
        Ok(())
    }

    /// Builds the layer that the links lead to, and fills the candidates with its children.
    fn expand_layer(&mut self, budget: &Budget) -> Result<(), Spent> {
        let expander = self.expander;
        let len = self.len();
        let steps = self.steps + 1;
        let threshold = self.best.threshold();
        let empty = ChunkResult {
            count: 0,
            best: BestPaths::new(self.best.capacity()),
        };
        self.results = vec![empty; len.div_ceil(CHUNK_LEN)];

        let [previous, current] = &mut self.layers;
        let parents = current[..len].chunks_mut(CHUNK_LEN);
        let candidates = self.candidates.chunks_mut(CHUNK_LEN * expander.branching);
        let tasks = parents.zip(candidates).zip(&mut self.results).enumerate();
        budget.share_out(tasks, &mut self.scratch, |scratch, task| {
            let (index, ((parents, candidates), result)) = task;
            let first = index * CHUNK_LEN;
            if steps == 1 {
                parents.copy_from_slice(self.starts);
            }
            for (parent, &link) in parents.iter_mut().zip(&self.links[first..]) {
                *parent = expander.follow(previous[link.parent()], link);
            }
            let chunk = Chunk {
                parents,
                first,
                steps,
                threshold,
                candidates,
                best: &mut result.best,
            };
            result.count = with_best_simd!(|simd| expander.expand(simd, chunk, scratch));
            budget.advance(result.count);
        })
    }

    fn keep_best_paths(&mut self) {
        for found in self.results.iter().flat_map(|result| &result.best.entries) {
            let route = || {
                let links = self.back_pointers.links_through(self.steps, found.path);
                follow_all(self.expander, self.starts, &links)
            };
            self.best.offer(found.quality, found.planes, route);
        }
    }
}

/// What the trainer learns from: the children made by the last [`Beam::advance`].
#[cfg(feature = "tuning")]
impl Beam<'_> {
    pub fn candidates(&self) -> Vec<Candidate> {
        filled(&self.candidates, &self.results, self.expander).concat()
    }

    pub fn position_of(&self, candidate: &Candidate) -> Position {
        let parent = self.layers[0][candidate.link.parent()];
        self.expander.follow(parent, candidate.link)
    }
}

/// The part of each chunk's room that holds candidates.
fn filled<'a>(
    candidates: &'a [Candidate],
    results: &[ChunkResult],
    expander: &Expander,
) -> Vec<&'a [Candidate]> {
    candidates
        .chunks(CHUNK_LEN * expander.branching)
        .zip(results)
        .map(|(room, result)| &room[..result.count])
        .collect()
}

/// The route that `links` take from one of `starts`.
fn follow_all(expander: &Expander, starts: &[Position], links: &[Link]) -> Route {
    let mut position = starts[links[0].parent()];
    let mut route = vec![position];
    for &link in links {
        position = expander.follow(position, link);
        route.push(position);
    }
    route
}
