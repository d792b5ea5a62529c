//! The inner loop: makes, judges and scores the children of a batch of positions.

use std::cmp::Reverse;

use bytemuck::Zeroable;

use super::bits::bit_of;
use super::cascade::{Cascade, LANES, count_combos};
use super::distance::{CostCache, Pursuit};
use super::network::{Activations, Network, ONE, Steering};
use super::plan::Plan;
use super::podium::{Podium, Standing};
use super::position::{CODES, Position};
use super::splits::{Queues, Splitter};
use super::trail::Link;
use super::weights::Weights;
use crate::games::pad::Puzzle;
use crate::games::pad::board::Orb;
use crate::games::pad::profile::{MOST_COMBOS, Outcome, Piece, Profiles, Rank};
use crate::simd::Simd;

/// In this many steps before the limit, combos in hand come to count for more than promise.
const ENDGAME: usize = 12;
const NO_STEP: u8 = u8::MAX;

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
    steering: Option<Steering<'a>>,
    splitter: Splitter,
    /// For each bit, the bits that the finger may step to.
    steps: [[u8; 8]; 64],
    /// The most children that a position can have.
    pub branching: usize,
    max_steps: usize,
    /// The rank for each number of combos, where counting them is all that judging takes.
    ranks_by_combos: Option<[Rank; MOST_COMBOS + 1]>,
}

/// A batch of one layer's positions, and room for what comes of them.
pub struct Batch<'a> {
    /// Their triple costs are brought up to date.
    pub parents: &'a mut [Position],
    /// The place of the first parent in its layer.
    pub first: usize,
    /// The length of the children's paths.
    pub steps: usize,
    /// The standing that a child must beat to be worth reporting.
    pub bar: Option<Standing>,
    pub candidates: &'a mut [Candidate],
    pub finds: &'a mut Podium<Link>,
}

/// One thread's working space, for one plan.
pub struct Scratch {
    children: Vec<Position>,
    combos: Vec<u8>,
    activations: Box<Activations>,
    queues: Queues,
    costs: CostCache,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            children: Vec::new(),
            combos: Vec::new(),
            activations: bytemuck::zeroed_box(),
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
        let (size, profiles) = (puzzle.board.size, &puzzle.profiles);
        let mut steps = [[NO_STEP; 8]; 64];
        for cell in size.cells() {
            let slots = steps[usize::from(bit_of(cell, size))].iter_mut();
            slots
                .zip(puzzle.movement.steps_from(cell))
                .for_each(|(slot, to)| *slot = bit_of(to, size));
        }
        let cascade = Cascade::new(&puzzle.board, puzzle.matching);
        let rank_for = |combos: usize| {
            let triple = Piece {
                orb: Orb::Fire,
                size: 3,
                shapes: Default::default(),
            };
            profiles.rank(&Outcome {
                combos: std::iter::repeat_n(triple, combos).collect(),
                orbs_left: 0,
            })
        };
        let ranks_by_combos = (cascade.is_plain() && profiles.count_combos_only())
            .then(|| std::array::from_fn(rank_for));
        let steering =
            (!plan.learned.is_empty()).then(|| network.steering(&plan.learned, plan.slack));
        Self {
            plan,
            profiles,
            weights,
            cascade,
            steering,
            splitter: Splitter::new(&plan.learned),
            steps,
            branching: puzzle.movement.branching(),
            max_steps: puzzle.movement.max_steps,
            ranks_by_combos,
        }
    }

    #[inline(always)]
    pub fn follow(&self, parent: Position, link: Link) -> Position {
        parent.step_to(self.steps[usize::from(parent.finger) % 64][link.step()])
    }

    pub fn rank(&self, position: &Position) -> Rank {
        let mut outcome = Outcome::default();
        self.cascade.clear(position.planes, &mut outcome);
        self.profiles.rank(&outcome)
    }

    /// Fills the batch's candidates in the order of their links, and returns how many there are.
    #[inline(always)]
    pub fn expand(&self, simd: impl Simd, mut batch: Batch, scratch: &mut Scratch) -> usize {
        match batch.steps {
            1 => self
                .splitter
                .measure_every_kind(batch.parents, &mut scratch.queues),
            _ => self
                .splitter
                .measure_last_step(batch.parents, &mut scratch.queues),
        }
        let count = self.make_children(&mut batch, scratch);
        self.splitter
            .measure_last_step(&mut scratch.children[..count], &mut scratch.queues);
        batch.candidates = &mut batch.candidates[..count];
        match &self.ranks_by_combos {
            Some(ranks) => Self::judge_by_count(ranks, &mut batch, scratch),
            None => self.judge_in_full(&mut batch, scratch),
        }
        if let Some(steering) = &self.steering {
            self.score_by_network(simd, steering, &mut batch, scratch);
        }
        if !self.plan.pursuits.is_empty() {
            self.score_by_distance(simd, &mut batch, scratch);
        }
        let haste =
            self.weights.haste * ENDGAME.saturating_sub(self.max_steps - batch.steps) as i32;
        for (candidate, &combos) in batch.candidates.iter_mut().zip(&scratch.combos) {
            candidate.score -= haste * self.plan.missing(combos.into()) as i32;
            // The hash breaks ties, so that a cut never has to choose among equal scores.
            candidate.score = candidate.score << 8 | (candidate.hash >> 24) as i32 & 0xFF;
        }
        count
    }

    #[inline(always)]
    fn make_children(
        &self,
        batch: &mut Batch,
        Scratch {
            children, combos, ..
        }: &mut Scratch,
    ) -> usize {
        let room = batch.candidates.len() + LANES;
        if children.len() < room {
            children.resize(room, Position::zeroed());
            combos.resize(room, 0);
        }
        // Links first, and without branches, since how many steps a parent has is hard to predict.
        let (candidates, mut count) = (&mut *batch.candidates, 0);
        for (index, parent) in batch.parents.iter().enumerate() {
            for (step, &bit) in self.steps[usize::from(parent.finger) % 64][..self.branching]
                .iter()
                .enumerate()
            {
                candidates[count].link = Link::new(batch.first + index, step);
                count += usize::from((bit != NO_STEP) & (bit != parent.came_from));
            }
        }
        for (child, candidate) in children.iter_mut().zip(&candidates[..count]) {
            *child = self.follow(
                batch.parents[candidate.link.parent() - batch.first],
                candidate.link,
            );
        }
        for (child, candidate) in children.iter().zip(&mut candidates[..count]) {
            (candidate.score, candidate.hash) = (0, child.hash());
        }
        count
    }

    #[inline(always)]
    fn judge_by_count(
        ranks: &[Rank; MOST_COMBOS + 1],
        batch: &mut Batch,
        Scratch {
            children, combos, ..
        }: &mut Scratch,
    ) {
        let groups = children
            .as_chunks::<LANES>()
            .0
            .iter()
            .zip(combos.as_chunks_mut::<LANES>().0);
        for (group, combos) in groups.take(batch.candidates.len().div_ceil(LANES)) {
            *combos = count_combos(std::array::from_fn(|lane| group[lane].planes));
        }
        let is_news = ranks.each_ref().map(|rank| batch.is_news(rank));
        for (index, &combos) in combos[..batch.candidates.len()].iter().enumerate() {
            if is_news[usize::from(combos)] {
                batch.report(index, ranks[usize::from(combos)], &children[index]);
            }
        }
    }

    #[inline(always)]
    fn judge_in_full(
        &self,
        batch: &mut Batch,
        Scratch {
            children, combos, ..
        }: &mut Scratch,
    ) {
        let mut outcome = Outcome::default();
        for index in 0..batch.candidates.len() {
            self.cascade.clear(children[index].planes, &mut outcome);
            let rank = self.profiles.rank(&outcome);
            if batch.is_news(&rank) {
                batch.report(index, rank, &children[index]);
            }
            combos[index] = outcome.combos.len() as u8;
            batch.candidates[index].score = self.profiles.progress(&rank) * self.weights.progress
                / Profiles::PROGRESS_PER_COMBO;
        }
    }

    #[inline(always)]
    fn score_by_network(
        &self,
        simd: impl Simd,
        steering: &Steering,
        batch: &mut Batch,
        scratch: &mut Scratch,
    ) {
        let mut activated = usize::MAX;
        for ((candidate, child), &combos) in batch
            .candidates
            .iter_mut()
            .zip(&scratch.children)
            .zip(&scratch.combos)
        {
            if activated != candidate.link.parent() {
                activated = candidate.link.parent();
                steering.activate(
                    &batch.parents[activated - batch.first],
                    &mut scratch.activations,
                );
            }
            candidate.score += steering.score(
                simd,
                &scratch.activations,
                child,
                self.plan.missing(combos.into()),
            ) >> ONE.ilog2();
        }
    }

    #[inline(always)]
    fn score_by_distance(
        &self,
        simd: impl Simd,
        batch: &mut Batch,
        Scratch {
            children,
            combos,
            costs,
            ..
        }: &mut Scratch,
    ) {
        let mut cost_in = |position: &Position, pursuit: &Pursuit| {
            let (orbs, held) = position.orbs_of(pursuit.code);
            costs.cost(simd, pursuit, orbs, held, self.weights)
        };
        let mut pursuit_of = [None; CODES];
        self.plan
            .pursuits
            .iter()
            .for_each(|pursuit| pursuit_of[pursuit.code] = Some(pursuit));
        let (mut measured, mut parent_costs, mut parent_total) = (usize::MAX, [0; CODES], 0);
        for ((candidate, child), &combos) in
            batch.candidates.iter_mut().zip(&*children).zip(&*combos)
        {
            if measured != candidate.link.parent() {
                (measured, parent_total) = (candidate.link.parent(), 0);
                for pursuit in &self.plan.pursuits {
                    parent_costs[pursuit.code] =
                        cost_in(&batch.parents[measured - batch.first], pursuit);
                    parent_total += parent_costs[pursuit.code];
                }
            }
            let displaced = child.displaced();
            let change = pursuit_of[displaced].map_or(0, |pursuit| {
                cost_in(child, pursuit) - parent_costs[displaced]
            });
            candidate.score -= parent_total
                + change
                + self.plan.missing(combos.into()) as i32 * self.weights.missing_combo;
        }
    }
}

impl Batch<'_> {
    #[inline(always)]
    fn is_news(&self, rank: &Rank) -> bool {
        self.bar
            .as_ref()
            .is_none_or(|(bar, steps)| (rank, &Reverse(self.steps)) > (bar, steps))
    }

    fn report(&mut self, index: usize, rank: Rank, child: &Position) {
        self.finds
            .offer((rank, Reverse(self.steps)), child.planes, || {
                self.candidates[index].link
            });
    }
}
