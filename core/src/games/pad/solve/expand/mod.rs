//! The inner loop: makes, judges and scores the children of a chunk of positions.

mod generate;
mod verdicts;

use self::verdicts::Verdicts;
use super::back_pointers::Link;
use super::beam::Route;
use super::bits::each;
use super::boards::Cascades;
use super::children::Children;
use super::findings::{Findings, Quality};
use super::judge::Judge;
use super::kind_cache::{KindCache, Ticket};
use super::moves::{self, Moves};
use super::network::{Layout, Network, Style};
use super::plan::Plan;
use super::position::{CodeSet, Position};
use super::select::Candidate;
use super::steering::{Family, Steering};
use super::weights::Weights;
use crate::games::pad::Puzzle;
use crate::games::pad::hand::Cost;
use crate::games::pad::path::Movement;
use crate::hash::absorb;
use crate::simd::{Instructions, Simd, with_simd};

/// What all the passes for one puzzle share.
pub struct Context<'a> {
    pub puzzle: &'a Puzzle,
    pub moves: Moves<'a>,
    pub judge: Judge<'a>,
    /// A network that is being trained, to use in place of the shipped one.
    pub trainee: Option<&'a Network>,
    pub weights: &'a Weights,
}

impl<'a> Context<'a> {
    pub fn new(puzzle: &'a Puzzle, weights: &'a Weights) -> Self {
        Self {
            puzzle,
            moves: Moves::new(puzzle),
            judge: Judge::new(puzzle),
            trainee: None,
            weights,
        }
    }

    pub fn network_for(&self, plan: &Plan) -> &'a Network {
        let style = if moves::goes_by_runs(&self.puzzle.movement) {
            Style::Runs
        } else if plan.shows_shapes {
            Style::Shapes
        } else {
            Style::Steps
        };
        let layout = Layout::new(self.puzzle.board.size, style);
        let trainee = self.trainee.filter(|network| network.layout == layout);
        trainee.unwrap_or_else(|| Network::shipped(layout))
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
    /// The codes of the plan's triple kinds.
    triple_codes: CodeSet,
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
    /// The last layer's children are only judged, and make no candidates.
    pub is_last: bool,
    /// What a child must beat to be worth reporting.
    pub known: &'a Findings<Route>,
    pub found: &'a mut Findings<Link>,
    pub candidates: &'a mut [Candidate],
}

/// One thread's working space, for one [`Context`].
pub struct Scratch {
    children: Box<Children>,
    /// The triple costs that parents have yet to be given, by the parent's place and the code.
    outdated: Vec<(usize, usize)>,
    /// Of those kinds, and then of each parent's subgoals.
    parent_states: Vec<u64>,
    parent_tickets: Vec<Ticket>,
    cascades: Cascades,
    kinds: KindCache,
    verdicts: Verdicts,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            children: bytemuck::zeroed_box(),
            outdated: Vec::new(),
            parent_states: Vec::new(),
            parent_tickets: Vec::new(),
            cascades: Cascades::default(),
            kinds: KindCache::default(),
            verdicts: Verdicts::default(),
        }
    }
}

impl Scratch {
    /// Readies it for another pass.
    pub fn clear(&mut self) {
        self.kinds.clear();
        self.verdicts.clear();
    }
}

impl<'a> Expander<'a> {
    pub fn new(context: &'a Context<'a>, plan: &'a Plan) -> Self {
        let movement = &context.puzzle.movement;
        Self {
            context,
            plan,
            movement,
            steering: Steering::new(context, plan),
            triple_codes: plan.triple_codes(),
            branching: moves::branching(movement),
        }
    }

    /// Fills the chunk's candidates in the order of their links, and returns the number of children.
    pub fn expand(&self, instructions: Instructions, chunk: Chunk, scratch: &mut Scratch) -> usize {
        with_simd!(instructions, |simd| self.expand_with(simd, chunk, scratch))
    }

    #[inline(always)]
    fn expand_with(&self, simd: impl Simd, mut chunk: Chunk, scratch: &mut Scratch) -> usize {
        self.generate(&mut chunk, scratch);
        self.judge(&mut chunk, scratch);
        if chunk.is_last {
            return scratch.children.len;
        }
        self.estimate(&mut chunk, scratch);
        let family = Family {
            parents: chunk.parents,
            first: chunk.first,
            kinds: &scratch.kinds,
            subgoal_tickets: &scratch.parent_tickets[scratch.outdated.len()..],
        };
        let children = &mut *scratch.children;
        self.steering.score(simd, &family, children);
        self.hash(children);
        for (child, candidate) in children.all().zip(chunk.candidates) {
            *candidate = Candidate::new(
                children.links[child],
                children.scores[child],
                children.fingers[child],
                children.words[child],
            );
        }
        children.len
    }

    /// Leaves the hashes in the children's words. Positions with one hash count as the same.
    #[inline(always)]
    fn hash(&self, children: &mut Children) {
        // With a hand, the direction decides what the next step costs.
        let heading_mask = self.movement.hand.map_or(0, |_| !0);
        let Some(codes) = self.plan.told_apart else {
            for child in children.all() {
                let heading = children.heading(child) & heading_mask;
                children.words[child] = children
                    .planes(child)
                    .hash(children.fingers[child], heading);
            }
            return;
        };
        // A beam would otherwise fill up with boards that differ only in what the plan hardly
        // cares about.
        let all = children.all();
        children.words[all].fill(0);
        for code in each(codes) {
            for child in children.all() {
                children.words[child] |= children.planes(child).cells_of(code.into());
            }
        }
        let summary_mask = if self.triple_codes == 0 { 0 } else { !0 };
        for child in children.all() {
            let finger = children.fingers[child];
            let cells = children.words[child] | 1 << finger;
            let planes = children.planes(child).map(|plane| plane & cells);
            let hash = planes.hash(finger, children.heading(child) & heading_mask);
            children.words[child] = absorb(hash, (children.summaries[child] & summary_mask).into());
        }
    }
}
