//! One pass of beam search, a layer for each [move](super::moves) of the path.
//!
//! Threads share out a layer in chunks of a fixed size, and the results are read in chunk order,
//! so the number of threads never changes what is found.

use super::back_pointers::{BackPointers, Link};
use super::children::CHUNK_LEN;
use super::expand::{Chunk, Expander, Scratch};
use super::findings::Findings;
use super::position::Position;
use super::select::{Candidate, Selector};
use crate::budget::{Budget, Spent};
use crate::games::pad::hand::Cost;
use crate::simd::Instructions;

/// The positions along a path, one for each step, the start first.
pub type Route = Vec<Position>;

#[derive(Clone)]
struct ChunkResult {
    /// How many children the chunk made.
    count: usize,
    found: Findings<Link>,
}

pub struct Beam<'a> {
    expander: &'a Expander<'a>,
    /// The beginnings that every path has one of.
    stems: &'a [Route],
    /// The moves after the stem in the paths whose ends have been judged.
    depth: usize,
    pub findings: Findings<Route>,
    back_pointers: BackPointers,
    selector: Selector,
    /// The layer expanded last, and room for the next.
    layers: [Vec<Position>; 2],
    /// Which children of that layer make the next.
    links: Vec<Link>,
    candidates: Vec<Candidate>,
    results: Vec<ChunkResult>,
    scratch: &'a mut Vec<Scratch>,
}

impl<'a> Beam<'a> {
    /// A beam that adds what it finds to `findings`.
    pub fn new(
        expander: &'a Expander<'a>,
        stems: &'a [Route],
        width: usize,
        mut findings: Findings<Route>,
        scratch: &'a mut Vec<Scratch>,
    ) -> Self {
        // Leaving the board as it stands is a solution too.
        let context = expander.context;
        let end = end_of(&stems[0]);
        let planes = context.judge.released(end.planes);
        findings.offer(context.quality(&end), planes, || stems[0].clone());

        scratch.iter_mut().for_each(Scratch::clear);
        let capacity = Selector::capacity(width).max(CHUNK_LEN);
        Self {
            expander,
            stems,
            depth: 0,
            findings,
            back_pointers: BackPointers::default(),
            selector: Selector::new(width),
            // Zeroed memory costs nothing until it is used, so a wide beam starts at once.
            layers: std::array::from_fn(|_| bytemuck::zeroed_vec(capacity)),
            links: Vec::new(),
            candidates: bytemuck::zeroed_vec(capacity * expander.branching),
            results: Vec::new(),
            scratch,
        }
    }

    /// The most memory that a pass can need, in bytes, beside about 1 MB of [`Scratch`] for each
    /// thread.
    pub fn memory(width: usize, branching: usize, most_layers: usize) -> usize {
        let layers = 2 * size_of::<Position>();
        let candidates = branching * size_of::<Candidate>();
        // A growing vector may hold twice what it needs.
        let links = 2 * size_of::<Link>();
        let back_pointers = most_layers * branching.div_ceil(u8::BITS as usize);
        let per_position = layers + candidates + links + back_pointers;
        Selector::capacity(width) * per_position + Selector::memory(width)
    }

    /// Whether a path that is one move longer could cost less than `cost_limit`.
    pub fn can_advance(&self, cost_limit: Cost) -> bool {
        self.len() > 0 && self.affords(1, cost_limit)
    }

    /// Whether a path that is so many moves longer could cost less than `cost_limit`.
    pub fn affords(&self, more_moves: usize, cost_limit: Cost) -> bool {
        let steps = self.stems[0].len() - 1 + self.depth + more_moves;
        let least_cost = self.expander.context.moves.least_cost(steps);
        least_cost.is_some_and(|least| least < cost_limit)
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Positions in the layer to expand next.
    fn len(&self) -> usize {
        if self.depth == 0 {
            self.stems.len()
        } else {
            self.links.len()
        }
    }

    /// Judges every path that is one move longer and costs less than `cost_limit`, and keeps the
    /// `kept` most promising, which must be no more than the beam's width.
    pub fn advance(&mut self, cost_limit: Cost, kept: usize, budget: &Budget) -> Result<(), Spent> {
        self.expand_layer(cost_limit, false, budget)?;
        let candidates = filled(&self.candidates, &self.results, self.expander);
        self.selector
            .select(&candidates, kept, &mut self.links, budget)?;
        self.back_pointers.push(&self.links);
        self.layers.swap(0, 1);
        self.depth += 1;
        Ok(())
    }

    /// The last [`Self::advance`] of a pass, which saves the work of choosing a next layer.
    pub fn finish(&mut self, cost_limit: Cost, budget: &Budget) -> Result<(), Spent> {
        let expanded = self.expand_layer(cost_limit, true, budget);
        self.links.clear();
        self.depth += 1;
        expanded
    }

    /// Builds the layer that the links lead to, and judges its children. Unless it is the last, they
    /// fill the candidates.
    fn expand_layer(
        &mut self,
        cost_limit: Cost,
        is_last: bool,
        budget: &Budget,
    ) -> Result<(), Spent> {
        let expander = self.expander;
        let len = self.len();
        let empty = ChunkResult {
            count: 0,
            found: self.findings.emptied(),
        };
        self.results = vec![empty; len.div_ceil(CHUNK_LEN)];

        let [previous, current] = &mut self.layers;
        if self.depth == 0 {
            for (position, stem) in current.iter_mut().zip(self.stems) {
                *position = end_of(stem);
            }
        }
        let parents = current[..len].chunks_mut(CHUNK_LEN);
        let candidates = self.candidates.chunks_mut(CHUNK_LEN * expander.branching);
        let tasks = parents.zip(candidates).zip(&mut self.results).enumerate();
        let outcome = budget.share_out(tasks, self.scratch, |scratch, task| {
            let (index, ((parents, candidates), result)) = task;
            let first = index * CHUNK_LEN;
            let chunk = Chunk {
                parents,
                first,
                ancestry: (self.depth > 0).then(|| (&previous[..], &self.links[first..])),
                cost_limit,
                is_last,
                known: &self.findings,
                found: &mut result.found,
                candidates,
            };
            result.count = expander.expand(Instructions::in_use(), chunk, scratch);
            budget.advance(result.count);
        });
        // What a layer found counts even if time ran out before its end.
        self.keep_findings();
        outcome
    }

    fn keep_findings(&mut self) {
        let moves = &self.expander.context.moves;
        for found in self.results.iter().flat_map(|result| result.found.all()) {
            let route = || {
                let links = self.back_pointers.links_through(self.depth, found.path);
                let mut route = self.stems[links[0].parent()].clone();
                for link in links {
                    moves.follow(end_of(&route), link.choice(), |&next, _| route.push(next));
                }
                route
            };
            self.findings.offer(found.quality, found.planes, route);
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
        let link = candidate.link;
        let moves = &self.expander.context.moves;
        moves.follow(self.layers[0][link.parent()], link.choice(), |_, _| {})
    }
}

pub fn end_of(route: &[Position]) -> Position {
    route[route.len() - 1]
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
