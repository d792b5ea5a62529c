//! The inner loop: makes, judges and scores the children of a chunk of positions.

use bytemuck::Zeroable;

use super::back_pointers::{Link, MOST_CHILDREN};
use super::best_paths::{BestPaths, Quality};
use super::bits::{BITS, bit_of};
use super::cascade::Cascade;
use super::combo_count::{LANES, count_combos};
use super::distance::{CostCache, Subgoal};
use super::evaluator::{Accumulator, Evaluator};
use super::network::{Network, ONE};
use super::plan::Plan;
use super::position::{CODES, Position};
use super::triple_costs::{Queues, TripleCosts};
use super::weights::Weights;
use crate::games::pad::Puzzle;
use crate::games::pad::board::Orb;
use crate::games::pad::profile::{MOST_COMBOS, Outcome, Piece, Profiles, Rank};
use crate::games::pad::rules::TRIPLE;
use crate::games::pad::shape::ShapeSet;
use crate::simd::Simd;

/// In this many steps before the limit, combos in hand come to count for more than promise.
const ENDGAME: usize = 12;
const NO_STEP: u8 = u8::MAX;
const NO_PARENT: usize = usize::MAX;
/// Where a hash has the byte that breaks ties: between the bits that pick a slot in the selector's
/// table and those that make its tag.
const TIE_BREAK_SHIFT: u32 = 24;

/// A position that may be kept for the next layer.
#[derive(Clone, Copy, Debug, PartialEq, Zeroable)]
pub struct Candidate {
    pub score: i32,
    pub link: Link,
    pub hash: u64,
}

/// Everything about one plan that the inner loop reads.
pub struct Expander<'a> {
    pub plan: &'a Plan,
    profiles: &'a Profiles,
    weights: &'a Weights,
    cascade: Cascade,
    evaluator: Option<Evaluator<'a>>,
    triple_costs: TripleCosts,
    /// For each bit, the bits that the finger may step to.
    steps: [[u8; MOST_CHILDREN]; BITS],
    /// The most children that a position can have.
    pub branching: usize,
    max_steps: usize,
    /// The rank for each number of combos, where counting them is all that judging takes.
    ranks_by_combos: Option<[Rank; MOST_COMBOS + 1]>,
}

/// Some of one layer's positions, and room for what comes of them.
pub struct Chunk<'a> {
    /// Their triple costs are brought up to date.
    pub parents: &'a mut [Position],
    /// The place of the first parent in its layer.
    pub first: usize,
    /// The length of the children's paths.
    pub steps: usize,
    /// The quality that a child must beat to be worth reporting.
    pub threshold: Option<Quality>,
    pub candidates: &'a mut [Candidate],
    pub best: &'a mut BestPaths<Link>,
}

/// One thread's working space, for one plan.
pub struct Scratch {
    children: Vec<Position>,
    combos: Vec<u8>,
    accumulator: Box<Accumulator>,
    queues: Queues,
    costs: CostCache,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            children: Vec::new(),
            combos: Vec::new(),
            accumulator: bytemuck::zeroed_box(),
            queues: Queues::default(),
            costs: CostCache::default(),
        }
    }
}

impl<'a> Expander<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        plan: &'a Plan,
        network: &'a Network,
        weights: &'a Weights,
    ) -> Self {
        let profiles = &puzzle.profiles;
        let cascade = Cascade::new(&puzzle.board, puzzle.matching);
        let count_suffices = cascade.is_plain() && profiles.count_combos_only();
        let uses_network = !plan.triple_kinds.is_empty();
        Self {
            plan,
            profiles,
            weights,
            cascade,
            evaluator: uses_network
                .then(|| Evaluator::new(network, &plan.triple_kinds, plan.slack)),
            triple_costs: TripleCosts::new(&plan.triple_kinds),
            steps: legal_steps(puzzle),
            branching: puzzle.movement.branching(),
            max_steps: puzzle.movement.max_steps,
            ranks_by_combos: count_suffices.then(|| ranks_by_combos(profiles)),
        }
    }

    #[inline(always)]
    fn steps_from(&self, position: &Position) -> &[u8; MOST_CHILDREN] {
        &self.steps[usize::from(position.finger) % BITS]
    }

    #[inline(always)]
    pub fn follow(&self, parent: Position, link: Link) -> Position {
        parent.step_to(self.steps_from(&parent)[link.step()])
    }

    pub fn rank(&self, position: &Position) -> Rank {
        let mut outcome = Outcome::default();
        self.cascade.clear(position.planes, &mut outcome);
        self.profiles.rank(&outcome)
    }

    /// Fills the chunk's candidates in the order of their links, and returns how many there are.
    #[inline(always)]
    pub fn expand(&self, simd: impl Simd, mut chunk: Chunk, scratch: &mut Scratch) -> usize {
        let triple_costs = &self.triple_costs;
        match chunk.steps {
            1 => triple_costs.refresh(chunk.parents, &mut scratch.queues),
            _ => triple_costs.update(chunk.parents, &mut scratch.queues),
        }
        let count = self.make_children(&mut chunk, scratch);
        triple_costs.update(&mut scratch.children[..count], &mut scratch.queues);
        chunk.candidates = &mut chunk.candidates[..count];
        match &self.ranks_by_combos {
            Some(ranks) => Self::judge_by_count(ranks, &mut chunk, scratch),
            None => self.judge_in_full(&mut chunk, scratch),
        }
        if let Some(evaluator) = &self.evaluator {
            self.score_by_network(simd, evaluator, &mut chunk, scratch);
        }
        if !self.plan.subgoals.is_empty() {
            self.score_by_distance(simd, &mut chunk, scratch);
        }
        let steps_left = self.max_steps - chunk.steps;
        let haste = self.weights.haste * ENDGAME.saturating_sub(steps_left) as i32;
        for (candidate, &combos) in chunk.candidates.iter_mut().zip(&scratch.combos) {
            candidate.score -= haste * self.plan.missing(combos.into()) as i32;
            // The hash breaks ties, so that a cut never has to choose among equal scores.
            let tie_break = (candidate.hash >> TIE_BREAK_SHIFT) as u8;
            candidate.score = candidate.score << u8::BITS | i32::from(tie_break);
        }
        count
    }

    #[inline(always)]
    fn make_children(&self, chunk: &mut Chunk, scratch: &mut Scratch) -> usize {
        let children = &mut scratch.children;
        let room = chunk.candidates.len() + LANES;
        if children.len() < room {
            children.resize(room, Position::zeroed());
            scratch.combos.resize(room, 0);
        }
        // Links first, and without branches, since how many steps a parent has is hard to predict.
        let candidates = &mut *chunk.candidates;
        let mut count = 0;
        for (index, parent) in chunk.parents.iter().enumerate() {
            let steps = &self.steps_from(parent)[..self.branching];
            for (step, &bit) in steps.iter().enumerate() {
                candidates[count].link = Link::new(chunk.first + index, step);
                count += usize::from((bit != NO_STEP) & (bit != parent.came_from));
            }
        }
        for (child, candidate) in children.iter_mut().zip(&candidates[..count]) {
            let parent = chunk.parents[candidate.link.parent() - chunk.first];
            *child = self.follow(parent, candidate.link);
        }
        for (child, candidate) in children.iter().zip(&mut candidates[..count]) {
            candidate.hash = child.hash();
            candidate.score = 0;
        }
        count
    }

    #[inline(always)]
    fn judge_by_count(ranks: &[Rank; MOST_COMBOS + 1], chunk: &mut Chunk, scratch: &mut Scratch) {
        let count = chunk.candidates.len();
        let (child_groups, _) = scratch.children.as_chunks::<LANES>();
        let (combo_groups, _) = scratch.combos.as_chunks_mut::<LANES>();
        let groups = child_groups.iter().zip(combo_groups);
        for (children, combos) in groups.take(count.div_ceil(LANES)) {
            *combos = count_combos(std::array::from_fn(|lane| children[lane].planes));
        }
        let beats_threshold = ranks.each_ref().map(|rank| chunk.beats_threshold(rank));
        for (index, &combos) in scratch.combos[..count].iter().enumerate() {
            let combos = usize::from(combos);
            if beats_threshold[combos] {
                chunk.report(index, ranks[combos], &scratch.children[index]);
            }
        }
    }

    #[inline(always)]
    fn judge_in_full(&self, chunk: &mut Chunk, scratch: &mut Scratch) {
        let mut outcome = Outcome::default();
        for index in 0..chunk.candidates.len() {
            let child = &scratch.children[index];
            self.cascade.clear(child.planes, &mut outcome);
            let rank = self.profiles.rank(&outcome);
            if chunk.beats_threshold(&rank) {
                chunk.report(index, rank, child);
            }
            scratch.combos[index] = outcome.combos.len() as u8;
            let weighted = self.profiles.progress(&rank) * self.weights.progress;
            chunk.candidates[index].score = weighted / Profiles::PROGRESS_PER_COMBO;
        }
    }

    #[inline(always)]
    fn score_by_network(
        &self,
        simd: impl Simd,
        evaluator: &Evaluator,
        chunk: &mut Chunk,
        scratch: &mut Scratch,
    ) {
        let mut parent_index = NO_PARENT;
        let children = chunk.candidates.iter_mut().zip(&scratch.children);
        for ((candidate, child), &combos) in children.zip(&scratch.combos) {
            if parent_index != candidate.link.parent() {
                parent_index = candidate.link.parent();
                let parent = &chunk.parents[parent_index - chunk.first];
                evaluator.update(parent, &mut scratch.accumulator);
            }
            let missing = self.plan.missing(combos.into());
            let score = evaluator.score(simd, &scratch.accumulator, child, missing);
            candidate.score += score >> ONE.ilog2();
        }
    }

    /// A step moves one orb besides the held one, so a child differs from its parent in one cost.
    #[inline(always)]
    fn score_by_distance(&self, simd: impl Simd, chunk: &mut Chunk, scratch: &mut Scratch) {
        let costs = &mut scratch.costs;
        let mut cost_in = |position: &Position, subgoal: &Subgoal| {
            let (orbs, held) = position.orbs_of(subgoal.code);
            costs.cost(simd, subgoal, orbs, held, self.weights)
        };
        let mut subgoal_of = [None; CODES];
        for subgoal in &self.plan.subgoals {
            subgoal_of[subgoal.code] = Some(subgoal);
        }
        let mut parent_index = NO_PARENT;
        let mut parent_costs = [0; CODES];
        let mut parent_total = 0;
        let children = chunk.candidates.iter_mut().zip(&scratch.children);
        for ((candidate, child), &combos) in children.zip(&scratch.combos) {
            if parent_index != candidate.link.parent() {
                parent_index = candidate.link.parent();
                let parent = &chunk.parents[parent_index - chunk.first];
                parent_total = 0;
                for subgoal in &self.plan.subgoals {
                    parent_costs[subgoal.code] = cost_in(parent, subgoal);
                    parent_total += parent_costs[subgoal.code];
                }
            }
            let displaced = child.displaced();
            let change = match subgoal_of[displaced] {
                Some(subgoal) => cost_in(child, subgoal) - parent_costs[displaced],
                None => 0,
            };
            let missing = self.plan.missing(combos.into()) as i32;
            candidate.score -= parent_total + change + missing * self.weights.missing_combo;
        }
    }
}

impl Chunk<'_> {
    #[inline(always)]
    fn beats_threshold(&self, rank: &Rank) -> bool {
        match &self.threshold {
            Some(threshold) => threshold.is_beaten_by(rank, self.steps),
            None => true,
        }
    }

    fn report(&mut self, index: usize, rank: Rank, child: &Position) {
        let quality = Quality::new(rank, self.steps);
        let link = self.candidates[index].link;
        self.best.offer(quality, child.planes, || link);
    }
}

fn legal_steps(puzzle: &Puzzle) -> [[u8; MOST_CHILDREN]; BITS] {
    let size = puzzle.board.size;
    let mut steps = [[NO_STEP; MOST_CHILDREN]; BITS];
    for cell in size.cells() {
        let slots = &mut steps[usize::from(bit_of(cell, size))];
        for (slot, to) in slots.iter_mut().zip(puzzle.movement.steps_from(cell)) {
            *slot = bit_of(to, size);
        }
    }
    steps
}

/// For profiles that only count combos, so that any triple can stand for each of them.
fn ranks_by_combos(profiles: &Profiles) -> [Rank; MOST_COMBOS + 1] {
    let triple = Piece {
        orb: Orb::Fire,
        size: TRIPLE as u8,
        shapes: ShapeSet::default(),
    };
    std::array::from_fn(|combos| {
        let outcome = Outcome {
            combos: std::iter::repeat_n(triple, combos).collect(),
            orbs_left: 0,
        };
        profiles.rank(&outcome)
    })
}
