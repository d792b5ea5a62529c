//! The inner loop: makes, judges and scores the children of a chunk of positions.

mod generate;

use bytemuck::Zeroable;

use super::back_pointers::Link;
use super::beam::Route;
use super::combo_count::{LANES, count_combos};
use super::findings::{Findings, Quality};
use super::judge::{Judge, RanksByCombos, ValueCache};
use super::moves::{self, Moves};
use super::network::Network;
use super::plan::Plan;
use super::position::{CODES, Position};
use super::steering::{self, Child, Steering};
use super::triple_costs::{Queues, TripleCosts};
use super::weights::Weights;
use crate::games::pad::Puzzle;
use crate::games::pad::hand::Cost;
use crate::games::pad::path::Movement;
use crate::games::pad::profile::Rank;
use crate::hash::mix;
use crate::simd::Simd;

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

/// What all the passes for one puzzle share.
pub struct Context<'a> {
    pub puzzle: &'a Puzzle,
    pub moves: Moves<'a>,
    pub judge: Judge<'a>,
    pub network: &'a Network,
    pub weights: &'a Weights,
}

impl<'a> Context<'a> {
    pub fn new(puzzle: &'a Puzzle, network: &'a Network, weights: &'a Weights) -> Self {
        Self {
            puzzle,
            moves: Moves::new(puzzle),
            judge: Judge::new(puzzle),
            network,
            weights,
        }
    }

    pub fn quality(&self, position: &Position) -> Quality {
        let cost = self.puzzle.movement.cost(position.tally);
        Quality::new(self.judge.rank(position), cost)
    }
}

/// Everything about one plan that the inner loop reads.
pub struct Expander<'a> {
    pub context: &'a Context<'a>,
    plan: &'a Plan,
    movement: &'a Movement,
    steering: Steering<'a>,
    triple_costs: TripleCosts,
    /// The most children that a position other than a start can have.
    pub branching: usize,
}

/// The layer before, and the links from it that make a chunk's parents.
type Ancestry<'a> = (&'a [Position], &'a [Link]);

/// Some of one layer's positions, and room for what comes of them.
pub struct Chunk<'a> {
    pub parents: &'a mut [Position],
    /// The place of the first parent in its layer.
    pub first: usize,
    /// The first layer has none.
    pub ancestry: Option<Ancestry<'a>>,
    /// Only children that cost less than this are made.
    pub cost_limit: Cost,
    /// What a child must beat to be worth reporting.
    pub known: &'a Findings<Route>,
    pub found: &'a mut Findings<Link>,
    pub candidates: &'a mut [Candidate],
}

/// One thread's working space, for one [`Context`].
#[derive(Default)]
pub struct Scratch {
    positions: Vec<Position>,
    children: Vec<Child>,
    queues: Queues,
    values: ValueCache,
    pub steering: steering::Scratch,
}

impl<'a> Expander<'a> {
    pub fn new(context: &'a Context<'a>, plan: &'a Plan) -> Self {
        let movement = &context.puzzle.movement;
        Self {
            context,
            plan,
            movement,
            steering: Steering::new(context, plan),
            triple_costs: TripleCosts::new(&plan.triple_kinds),
            branching: moves::branching(movement),
        }
    }

    /// Fills the chunk's candidates in the order of their links, and returns how many there are.
    #[inline(always)]
    pub fn expand(&self, simd: impl Simd, mut chunk: Chunk, scratch: &mut Scratch) -> usize {
        let count = self.generate(&mut chunk, scratch);
        chunk.candidates = &mut chunk.candidates[..count];
        match &self.context.judge.ranks_by_combos {
            Some(ranks) => self.judge_by_count(ranks, &mut chunk, scratch),
            None => self.judge_in_full(&mut chunk, scratch),
        }

        let positions = &scratch.positions[..count];
        let children = &mut scratch.children[..count];
        let steering = &self.steering;
        steering.score(
            simd,
            chunk.parents,
            positions,
            children,
            &mut scratch.steering,
        );
        for ((candidate, child), position) in
            chunk.candidates.iter_mut().zip(children).zip(positions)
        {
            candidate.hash = self.hash(position);
            // The hash breaks ties, so that a cut never has to choose among equal scores.
            let tie_break = (candidate.hash >> TIE_BREAK_SHIFT) as u8;
            candidate.score = child.score << u8::BITS | i32::from(tie_break);
        }
        count
    }

    #[inline(always)]
    fn judge_by_count(&self, ranks: &RanksByCombos, chunk: &mut Chunk, scratch: &mut Scratch) {
        let count = chunk.candidates.len();
        let judge = &self.context.judge;
        let (position_groups, _) = scratch.positions.as_chunks::<LANES>();
        let (child_groups, _) = scratch.children.as_chunks_mut::<LANES>();
        let groups = position_groups.iter().zip(child_groups);
        for (positions, children) in groups.take(count.div_ceil(LANES)) {
            let counts = count_combos(std::array::from_fn(|lane| judge.released(&positions[lane])));
            for (child, combos) in children.iter_mut().zip(counts) {
                child.combos = combos;
            }
        }
        let costs_to_beat = ranks.each_ref().map(|rank| chunk.known.cost_to_beat(rank));
        for (index, child) in scratch.children[..count].iter().enumerate() {
            let combos = usize::from(child.combos);
            let position = &scratch.positions[index];
            if self.movement.cost(position.tally) < costs_to_beat[combos] {
                self.report(chunk, index, &ranks[combos], position);
            }
        }
    }

    #[inline(always)]
    fn judge_in_full(&self, chunk: &mut Chunk, scratch: &mut Scratch) {
        for index in 0..chunk.candidates.len() {
            let position = &scratch.positions[index];
            let value = self.context.judge.value(position, &mut scratch.values);
            if self.movement.cost(position.tally) < chunk.known.cost_to_beat(&value.rank) {
                self.report(chunk, index, &value.rank, position);
            }
            let child = &mut scratch.children[index];
            child.combos = value.combos;
            child.score = self.steering.for_progress(value.progress);
        }
    }

    fn report(&self, chunk: &mut Chunk, index: usize, rank: &Rank, position: &Position) {
        let quality = Quality::new(*rank, self.movement.cost(position.tally));
        let planes = self.context.judge.released(position);
        let link = chunk.candidates[index].link;
        chunk.found.offer(quality, planes, || link);
    }

    /// Positions with one hash count as the same. A beam would otherwise fill up with boards that
    /// differ only in what the plan hardly cares about.
    #[inline(always)]
    fn hash(&self, position: &Position) -> u64 {
        let mut planes = position.planes;
        if let Some(codes) = &self.plan.told_apart {
            let cells_of = |&code: &usize| position.planes.cells_of(code);
            let cells = codes.iter().map(cells_of).fold(0, |all, cells| all | cells);
            planes = planes.map(|plane| plane & cells);
            let mut summary = [0; size_of::<u128>()];
            summary[..CODES].copy_from_slice(&position.triple_costs);
            summary[CODES] = position.planes.code_at(position.finger) as u8;
            let [low, high]: [u64; 2] = bytemuck::cast(summary);
            planes.0[0] ^= mix(low, high);
        }
        // With a hand, the direction decides what the next step costs.
        let heading = self.movement.hand.map_or(0, |_| position.heading());
        planes.hash(position.finger, heading)
    }
}
