//! Remembers how far each kind's orbs are from their combos.
//!
//! A step moves the orbs of one kind, and a kind's cells recur across a beam far more often than
//! whole boards do. A chunk first asks for all that it needs. What is new is then measured kind by
//! kind, which fills the lanes of the [triple costs](super::triples).

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::distance::Estimate;
use super::plan::Plan;
use super::position::{CODES, KindState};
use super::triples::{Lanes, MOST_ORBS, Programme};
use super::weights::Weights;
use crate::hash::scatter;

/// The table has two to this power slots.
const SLOT_BITS: u32 = 13;
/// With this many estimates the cache starts afresh, so that it stays in the processor's own.
const MOST_ESTIMATES: usize = 1 << 15;

/// Where an estimate is, once [`KindCache::measure`] has run.
#[derive(Clone, Copy, Zeroable)]
pub struct Ticket(u32);

/// An empty slot has the state of an inert kind without orbs, and the first ticket, which is for no
/// cost at all.
#[derive(Zeroable)]
struct Table {
    states: [u64; 1 << SLOT_BITS],
    tickets: [Ticket; 1 << SLOT_BITS],
}

/// One thread's memory, for one plan at a time.
pub struct KindCache {
    table: Box<Table>,
    /// By ticket. That of a kind which only makes triples is its triple cost.
    costs: Vec<i32>,
    /// By ticket, if the plan has subgoals.
    astray: Vec<u64>,
    /// What the tickets beyond those are for.
    unmeasured: Vec<KindState>,
    /// Cells to measure, by code and by whether the kind is held.
    queues: [[Vec<(u64, Ticket)>; 2]; CODES],
    lanes: Vec<Lanes>,
}

impl Default for KindCache {
    fn default() -> Self {
        Self {
            table: bytemuck::zeroed_box(),
            costs: vec![0],
            astray: Vec::new(),
            unmeasured: Vec::new(),
            queues: Default::default(),
            lanes: Vec::new(),
        }
    }
}

impl KindCache {
    /// Forgets everything, and makes every ticket void.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.table);
        self.costs.truncate(1);
        self.astray.clear();
    }

    /// To be called only while no ticket is held.
    pub fn make_room(&mut self) {
        if self.costs.len() > MOST_ESTIMATES {
            self.clear();
        }
    }

    /// Gives a ticket for each [`KindState`]. Whether one is new is a coin toss for the processor,
    /// so the loop has no branch on that.
    #[inline(always)]
    pub fn ask(&mut self, states: &[u64], tickets: &mut [Ticket]) {
        let waiting = self.unmeasured.len();
        let first_ticket = self.costs.len() + waiting;
        self.unmeasured.resize(waiting + states.len(), KindState(0));
        let new_states = &mut self.unmeasured[waiting..];
        let table = &mut *self.table;
        let mut count = 0;
        for (&state, ticket) in states.iter().zip(tickets) {
            let slot = scatter(state, SLOT_BITS);
            let is_new = std::mem::replace(&mut table.states[slot], state) != state;
            let next = Ticket((first_ticket + count) as u32);
            *ticket = select_unpredictable(is_new, next, table.tickets[slot]);
            table.tickets[slot] = *ticket;
            new_states[count] = KindState(state);
            count += usize::from(is_new);
        }
        self.unmeasured.truncate(waiting + count);
    }

    /// Works out what was asked for and is not known.
    #[inline(always)]
    pub fn measure(&mut self, plan: &Plan, weights: &Weights) {
        let first = self.costs.len();
        self.costs.resize(first + self.unmeasured.len(), 0);
        if !plan.subgoals.is_empty() {
            self.astray.resize(self.costs.len(), 0);
        }
        for (ticket, state) in (first as u32..).zip(self.unmeasured.drain(..)) {
            let queue = &mut self.queues[state.code()][usize::from(state.is_held())];
            queue.push((state.lying(), Ticket(ticket)));
        }
        let costs = &mut self.costs[..];
        for held in [false, true] {
            let queue_of = |code: usize| &self.queues[code][usize::from(held)];
            for kind in plan.triple_kinds.iter().filter(|it| it.orbs <= MOST_ORBS) {
                let report = |Ticket(ticket), cost: u8| costs[ticket as usize] = cost.into();
                Programme::of(kind.orbs, held).run(queue_of(kind.code), &mut self.lanes, report);
            }
            for subgoal in &plan.subgoals {
                for &(orbs, Ticket(ticket)) in queue_of(subgoal.code) {
                    let estimate = subgoal.estimate(orbs, held, weights);
                    costs[ticket as usize] = estimate.cost;
                    self.astray[ticket as usize] = estimate.astray;
                }
            }
        }
        for queue in self.queues.as_flattened_mut() {
            queue.clear();
        }
    }

    #[inline(always)]
    pub fn cost(&self, Ticket(ticket): Ticket) -> i32 {
        self.costs[ticket as usize]
    }

    /// Only for a plan that has subgoals.
    #[inline(always)]
    pub fn estimate(&self, ticket: Ticket) -> Estimate {
        Estimate {
            cost: self.cost(ticket),
            astray: self.astray[ticket.0 as usize],
        }
    }
}

#[cfg(any(test, feature = "tuning"))]
impl KindCache {
    /// Gives positions that no chunk has made their triple costs.
    #[inline(always)]
    pub fn refresh(&mut self, plan: &Plan, positions: &mut [super::position::Position]) {
        let states = positions
            .iter()
            .flat_map(|it| (0..CODES).map(|code| it.state_of(code).0));
        let mut tickets = vec![[Ticket(0); CODES]; positions.len()];
        self.ask(&Vec::from_iter(states), tickets.as_flattened_mut());
        self.measure(plan, &Weights::TUNED);
        for (position, tickets) in positions.iter_mut().zip(tickets) {
            position.triple_costs = tickets.map(|ticket| self.cost(ticket) as u8);
        }
    }
}
