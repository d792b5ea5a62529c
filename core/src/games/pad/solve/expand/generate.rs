//! Makes a chunk's parents from their links, and then their children, each with its triple costs.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::{Ancestry, Chunk, Expander, Scratch};
use crate::games::pad::solve::back_pointers::Link;
use crate::games::pad::solve::bits::each;
use crate::games::pad::solve::combo_count::LANES;
use crate::games::pad::solve::position::Position;
use crate::games::pad::solve::steering::Child;
use crate::games::pad::solve::triple_costs::Queues;

impl Scratch {
    fn make_room(&mut self, children: usize) {
        if self.positions.len() < children {
            self.positions.resize(children, Position::zeroed());
            self.children.resize(children, Child::zeroed());
        }
    }
}

impl Expander<'_> {
    /// Puts the children in `scratch` and their links in the candidates, and counts them.
    #[inline(always)]
    pub(super) fn generate(&self, chunk: &mut Chunk, scratch: &mut Scratch) -> usize {
        scratch.make_room(chunk.candidates.len() + LANES);
        let count = match chunk.ancestry {
            Some(ancestry) if self.context.moves.are_plain => {
                self.make_plain_parents(ancestry, chunk.parents, &mut scratch.queues);
                self.make_plain_children(chunk, scratch)
            }
            _ => {
                self.make_parents(chunk, &mut scratch.queues);
                self.make_children(chunk, scratch)
            }
        };
        self.update_triple_costs(count, scratch);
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
        let limits = moves.limits(chunk.cost_limit);
        let mut count = 0;
        for (index, parent) in chunk.parents.iter().enumerate() {
            let mut last = count;
            for (choice, run) in moves.from(parent).iter().enumerate() {
                let continues = run.length > 1;
                let before = select_unpredictable(continues, &scratch.positions[last], parent);
                let (position, displaced) = moves.step(before, run.shift);
                candidates[count].link = Link::new(chunk.first + index, choice);
                scratch.positions[count] = position;
                scratch.children[count] = Child {
                    parent: index as u16,
                    continues,
                    displaced: displaced as u8,
                    ..Child::zeroed()
                };
                // Once a run is past a limit, so are the longer ones that follow it.
                last = count;
                count += usize::from(limits.allow(position.tally));
            }
        }
        count
    }

    /// [`Self::make_parents`] where each move is a plain step.
    #[inline(always)]
    fn make_plain_parents(
        &self,
        (previous, links): Ancestry,
        parents: &mut [Position],
        queues: &mut Queues,
    ) {
        for (parent, link) in parents.iter_mut().zip(links) {
            *parent = self
                .context
                .moves
                .plain_step(&previous[link.parent()], link.choice());
        }
        for (place, parent) in parents.iter().enumerate() {
            queues.push(parent, parent.planes.code_at(parent.came_from), place);
        }
        self.triple_costs.drain(parents, queues);
    }

    /// [`Self::make_children`] where each move is a plain step. The children then all cost the
    /// same, and the beam has seen that it is within the limits.
    #[inline(always)]
    fn make_plain_children(&self, chunk: &mut Chunk, scratch: &mut Scratch) -> usize {
        let moves = &self.context.moves;
        // Links first, and without branches, since how many steps a parent has is hard to predict.
        let mut count = 0;
        for (index, parent) in chunk.parents.iter().enumerate() {
            let room = &mut chunk.candidates[count..][..self.branching];
            for (choice, candidate) in room.iter_mut().enumerate() {
                candidate.link = Link::new(chunk.first + index, choice);
            }
            count += moves.from(parent).len();
        }
        let slots = scratch.positions.iter_mut().zip(&mut scratch.children);
        for ((position, child), candidate) in slots.zip(&chunk.candidates[..count]) {
            let parent = candidate.link.parent() - chunk.first;
            *position = moves.plain_step(&chunk.parents[parent], candidate.link.choice());
            *child = Child {
                parent: parent as u16,
                displaced: position.planes.code_at(position.came_from) as u8,
                ..Child::zeroed()
            };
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
        if self.context.moves.are_plain {
            return;
        }
        for (place, child) in children.iter().enumerate().filter(|(_, it)| it.continues) {
            let code = usize::from(child.displaced);
            let mut costs = positions[place - 1].triple_costs;
            costs[code] = positions[place].triple_costs[code];
            positions[place].triple_costs = costs;
        }
    }
}
