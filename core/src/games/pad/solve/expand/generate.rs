//! Makes a chunk's parents from their links, and then their children, and asks for the estimates
//! of the kinds that moved.

use std::hint::select_unpredictable;

use super::{Ancestry, Chunk, Expander, Scratch};
use crate::games::pad::solve::back_pointers::Link;
use crate::games::pad::solve::bits::each;
use crate::games::pad::solve::boards::LANES;
use crate::games::pad::solve::children::Children;
use crate::games::pad::solve::position::{CODES, KindState, Position};

impl Expander<'_> {
    /// Fills in the boards, fingers and links of the children in `scratch`.
    #[inline(always)]
    pub(super) fn generate(&self, chunk: &mut Chunk, scratch: &mut Scratch) {
        scratch.outdated.clear();
        scratch.parent_states.clear();
        match chunk.ancestry {
            Some(ancestry) if self.context.moves.are_plain => {
                self.make_plain_parents(ancestry, chunk.parents);
                self.make_plain_children(chunk, &mut scratch.children);
            }
            _ => {
                self.make_parents(chunk, scratch);
                self.make_children(chunk, &mut scratch.children);
            }
        }
    }

    /// Gives the children their tickets, and the parents the triple costs that were outdated.
    #[inline(always)]
    pub(super) fn estimate(&self, chunk: &mut Chunk, scratch: &mut Scratch) {
        for parent in &*chunk.parents {
            for subgoal in &self.plan.subgoals {
                scratch.parent_states.push(parent.state_of(subgoal.code).0);
            }
        }
        let Scratch {
            children, kinds, ..
        } = scratch;
        for first in children.groups() {
            let boards = children.boards(first);
            let mut states = [0; LANES];
            for (lane, state) in states.iter_mut().enumerate() {
                let finger = children.fingers[first + lane];
                let displaced = children.displaced[first + lane].into();
                *state = KindState::new(boards.get(lane), finger, displaced).0;
            }
            children.words[first..][..LANES].copy_from_slice(&states);
        }

        kinds.make_room();
        scratch
            .parent_tickets
            .resize(scratch.parent_states.len(), bytemuck::Zeroable::zeroed());
        kinds.ask(&scratch.parent_states, &mut scratch.parent_tickets);
        kinds.ask(&children.words[children.all()], &mut children.tickets);
        kinds.measure(self.plan, self.context.weights);
        for (&(place, code), &ticket) in scratch.outdated.iter().zip(&scratch.parent_tickets) {
            chunk.parents[place].triple_costs[code] = kinds.cost(ticket) as u8;
        }
    }

    /// Notes which of their triple costs are outdated, and the states of those kinds.
    #[inline(always)]
    fn make_parents(&self, chunk: &mut Chunk, scratch: &mut Scratch) {
        for (place, parent) in chunk.parents.iter_mut().enumerate() {
            let mut moved_codes = (1 << CODES) - 1;
            if let Some((previous, links)) = chunk.ancestry {
                moved_codes = 0;
                let link = links[place];
                let note = |_: &Position, code: usize| moved_codes |= 1 << code;
                let moves = &self.context.moves;
                *parent = moves.follow(previous[link.parent()], link.choice(), note);
            }
            for code in each(moved_codes & self.triple_codes).map(usize::from) {
                scratch.outdated.push((place, code));
                scratch.parent_states.push(parent.state_of(code).0);
            }
        }
    }

    #[inline(always)]
    fn make_children(&self, chunk: &Chunk, children: &mut Children) {
        let moves = &self.context.moves;
        let limits = moves.limits(chunk.cost_limit);
        let mut count = 0;
        for (index, parent) in chunk.parents.iter().enumerate() {
            let mut last = *parent;
            for (choice, run) in moves.from(parent).iter().enumerate() {
                let continues = run.length > 1;
                let before = select_unpredictable(continues, &last, parent);
                let displaced;
                (last, displaced) = moves.step(before, run.shift);
                children.set_position(count, &last);
                children.links[count] = Link::new(chunk.first + index, choice);
                children.continues[count] = continues;
                children.displaced[count] = displaced as u8;
                // Once a run is past a limit, so are the longer ones that follow it.
                count += usize::from(limits.allow(last.tally));
            }
        }
        children.len = count;
    }

    /// [`Self::make_parents`] where each move is a plain step, whose link has its triple cost.
    #[inline(always)]
    fn make_plain_parents(&self, (previous, links): Ancestry, parents: &mut [Position]) {
        let moves = &self.context.moves;
        for (parent, link) in parents.iter_mut().zip(links) {
            let before = &previous[link.parent()];
            let to = moves.plain_steps(before).to(link.choice());
            // Field by field, since a whole position would be put together on the stack first.
            *parent = *before;
            parent.planes = before.planes.swapped(before.finger, to);
            parent.came_from = before.finger;
            parent.finger = to;
            parent.tally.steps = before.tally.steps + 1;
            parent.triple_costs[before.planes.code_at(to)] = link.triple_cost();
        }
    }

    /// [`Self::make_children`] where each move is a plain step. The children then all cost the
    /// same, and the beam has seen that it is within the limits.
    #[inline(always)]
    fn make_plain_children(&self, chunk: &Chunk, children: &mut Children) {
        // How many steps a parent has is hard to predict, so it is copied for as many as any has,
        // and the next parent writes over those that are too many.
        let count = match self.branching {
            ..=4 => self.copy_parents::<4>(chunk, children),
            _ => self.copy_parents::<8>(chunk, children),
        };
        children.len = count;
        let mut tally = chunk.parents[0].tally;
        tally.steps += 1;
        for child in children.all() {
            let before = children.planes(child);
            let to = children.fingers[child];
            children.set_planes(child, before.swapped(children.came_from[child], to));
            children.set_tally(child, tally);
            children.displaced[child] = before.code_at(to) as u8;
            children.continues[child] = false;
        }
    }

    /// Gives each child its link, its finger, and as yet its parent's board. Returns their number.
    #[inline(always)]
    fn copy_parents<const COPIES: usize>(&self, chunk: &Chunk, children: &mut Children) -> usize {
        let mut count = 0;
        for (index, parent) in chunk.parents.iter().enumerate() {
            let steps = self.context.moves.plain_steps(parent);
            let links: [Link; COPIES] =
                std::array::from_fn(|choice| Link::new(chunk.first + index, choice));
            let copies = count..count + COPIES;
            children.links[copies.clone()].copy_from_slice(&links);
            children.fingers[copies.clone()].copy_from_slice(&steps.cells[..COPIES]);
            children.came_from[copies.clone()].fill(parent.finger);
            children.fill_planes(copies, parent.planes);
            count += steps.len();
        }
        count
    }
}
