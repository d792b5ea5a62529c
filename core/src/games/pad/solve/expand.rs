//! The inner loop: makes, judges and scores the children of a chunk of positions.

use bytemuck::Zeroable;

use super::back_pointers::Link;
use super::beam::Route;
use super::bits::each;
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

/// Some of one layer's positions, and room for what comes of them.
pub struct Chunk<'a> {
    pub parents: &'a mut [Position],
    /// The place of the first parent in its layer.
    pub first: usize,
    /// The layer before, and the links from it that make the parents. The first layer has none.
    pub ancestry: Option<(&'a [Position], &'a [Link])>,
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
        self.make_parents(&mut chunk, &mut scratch.queues);
        let count = self.make_children(&mut chunk, scratch);
        chunk.candidates = &mut chunk.candidates[..count];
        self.update_triple_costs(count, scratch);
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
    fn make_parents(&self, chunk: &mut Chunk, queues: &mut Queues) {
        let Some((previous, links)) = chunk.ancestry else {
            return self.triple_costs.refresh(chunk.parents, queues);
        };
        for (place, (parent, link)) in chunk.parents.iter_mut().zip(links).enumerate() {
            let mut displaced_codes = 0;
            let note = |_: &Position, code: usize| displaced_codes |= 1 << code;
            *parent = self
                .context
                .moves
                .follow(previous[link.parent()], link.choice(), note);
            for code in each(displaced_codes) {
                queues.push(parent, code.into(), place);
            }
        }
        self.triple_costs.drain(chunk.parents, queues);
    }

    #[inline(always)]
    fn make_children(&self, chunk: &mut Chunk, scratch: &mut Scratch) -> usize {
        let moves = &self.context.moves;
        let candidates = &mut *chunk.candidates;
        if scratch.positions.len() < candidates.len() + LANES {
            scratch
                .positions
                .resize(candidates.len() + LANES, Position::zeroed());
            scratch
                .children
                .resize(candidates.len() + LANES, Child::zeroed());
        }
        let is_within =
            |tally| self.movement.allows(tally) & (self.movement.cost(tally) < chunk.cost_limit);
        let mut count = 0;
        for (index, parent) in chunk.parents.iter().enumerate() {
            let mut position = *parent;
            for (choice, run) in moves.from(parent).iter().enumerate() {
                let continues = run.length > 1;
                if !continues {
                    position = *parent;
                }
                let displaced;
                (position, displaced) = moves.step(&position, run.shift);
                candidates[count].link = Link::new(chunk.first + index, choice);
                scratch.positions[count] = position;
                scratch.children[count] = Child {
                    parent: index as u16,
                    continues,
                    displaced: displaced as u8,
                    ..Child::zeroed()
                };
                // Once a run is past a limit, so are the longer ones that follow it.
                count += usize::from(is_within(position.tally));
            }
        }
        count
    }

    /// Each step changes the cost of one kind, and a run hands the others on from step to step.
    #[inline(always)]
    fn update_triple_costs(&self, count: usize, scratch: &mut Scratch) {
        let positions = &mut scratch.positions[..count];
        let children = &scratch.children[..count];
        for (place, (position, child)) in positions.iter().zip(children).enumerate() {
            scratch.queues.push(position, child.displaced.into(), place);
        }
        self.triple_costs.drain(positions, &mut scratch.queues);
        for (place, child) in children.iter().enumerate().filter(|(_, it)| it.continues) {
            let code = usize::from(child.displaced);
            let mut costs = positions[place - 1].triple_costs;
            costs[code] = positions[place].triple_costs[code];
            positions[place].triple_costs = costs;
        }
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
        let mut seen = *position;
        if let Some(codes) = &self.plan.told_apart {
            let cells_of = |&code: &usize| position.planes.cells_of(code);
            let cells = codes.iter().map(cells_of).fold(0, |all, cells| all | cells);
            seen.planes = seen.planes.map(|plane| plane & cells);
            let mut summary = [0; size_of::<u128>()];
            summary[..CODES].copy_from_slice(&position.triple_costs);
            summary[CODES] = position.planes.code_at(position.finger) as u8;
            let [low, high]: [u64; 2] = bytemuck::cast(summary);
            seen.planes.0[0] ^= mix(low, high);
        }
        // With a hand, the direction decides what the next step costs.
        let heading = self.movement.hand.map_or(0, |_| position.heading());
        seen.hash(heading)
    }
}
