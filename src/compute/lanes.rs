//! The turns and the memory that searches share, and how a search gets its seat among them.

use std::sync::Arc;

use puzzled_core::budget::Demand;

use super::resource::{Party, Permit, Resource};
use super::{Failure, shared_memory};

/// For each thread, the searches that may wait to start.
const QUICK_QUEUE: usize = 64;
const LONG_QUEUE: usize = 4;
/// So many parties can have their fill of searches that are long from the start.
const LONG_PARTIES: usize = 4;
/// A long search has a stack and scratch space of its own, also while it is paused.
const THREAD_MEMORY: usize = 2 << 20;

pub struct Lanes {
    pub threads: usize,
    /// Twice as many as threads, so that one hard board does not hold up the rest.
    pub quick_turns: Arc<Resource>,
    quick_memory: Arc<Resource>,
    /// For searches that are long from the start. One that turns out long needs no place.
    long_places: Arc<Resource>,
    pub long_turns: Arc<Resource>,
    long_memory: Arc<Resource>,
    /// One for each thread. A request in a batch starts with one of these in place of a quick turn.
    pub batch_turns: Arc<Resource>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    Quick,
    Long,
}

/// What a running search holds.
pub struct Seat {
    pub party: Party,
    pub lane: Lane,
    /// A long search has none while it is paused.
    pub turn: Option<Permit>,
    memory: Permit,
    _place: Option<Permit>,
}

impl Lanes {
    pub fn new(threads: usize, quick_memory: usize, long_memory: usize) -> Self {
        let long_turns = threads.max(2);
        let long_places = Resource::new(LONG_PARTIES * long_turns)
            .at_most_each(long_turns)
            .with_queue(LONG_QUEUE * threads);
        Self {
            threads,
            quick_turns: Arc::new(Resource::new(2 * threads).with_queue(QUICK_QUEUE * threads)),
            quick_memory: Arc::new(Resource::new(quick_memory)),
            long_places: Arc::new(long_places),
            long_turns: Arc::new(Resource::new(long_turns)),
            long_memory: shared_memory(long_memory),
            batch_turns: Arc::new(Resource::new(threads)),
        }
    }

    /// The searches that run, and those that wait, in the quick lane and in the long one.
    pub fn occupancy(&self) -> [(usize, usize); 2] {
        let quick_waiting = self.quick_turns.waiting() + self.quick_memory.waiting();
        let long_waiting = [&self.long_places, &self.long_memory, &self.long_turns]
            .map(|resource| resource.waiting());
        [
            (self.quick_turns.used(), quick_waiting),
            (self.long_turns.used(), long_waiting.iter().sum()),
        ]
    }

    /// Waits for a seat in the lane where the search starts.
    pub async fn seat(&self, party: Party, demand: Demand) -> Result<Seat, Failure> {
        if !self.starts_long(demand) {
            return self.quick_seat(&self.quick_turns, party, demand).await;
        }
        let place = self.long_places.take(party, 1).await?;
        let mut seat = self.long_seat(party, demand).await?;
        seat._place = Some(place);
        Ok(seat)
    }

    /// The same for one request of a batch, which needs no place beside its batch's.
    pub async fn batch_seat(&self, party: Party, demand: Demand) -> Result<Seat, Failure> {
        if self.starts_long(demand) {
            self.long_seat(party, demand).await
        } else {
            self.quick_seat(&self.batch_turns, party, demand).await
        }
    }

    fn starts_long(&self, demand: Demand) -> bool {
        demand.is_long || demand.first_memory() > self.quick_memory.total()
    }

    /// The turn comes first, so that a long queue holds no memory. But it is not held while the
    /// search waits for memory, since smaller ones could use it meanwhile.
    async fn quick_seat(
        &self,
        turns: &Arc<Resource>,
        party: Party,
        demand: Demand,
    ) -> Result<Seat, Failure> {
        let needed = demand.first_memory();
        let mut turn = turns.take(party, 1).await?;
        let memory = match self.quick_memory.try_take(party, needed) {
            Some(memory) => memory,
            None => {
                drop(turn);
                let memory = self.quick_memory.take(party, needed).await?;
                turn = turns.take(party, 1).await?;
                memory
            }
        };
        Ok(Seat {
            party,
            lane: Lane::Quick,
            turn: Some(turn),
            memory,
            _place: None,
        })
    }

    /// Waits for the memory of a long search, which then asks for its turns itself.
    pub async fn long_seat(&self, party: Party, demand: Demand) -> Result<Seat, Failure> {
        let needed = self.long_memory_for(demand);
        Ok(Seat {
            party,
            lane: Lane::Long,
            turn: None,
            memory: self.long_memory.take(party, needed).await?,
            _place: None,
        })
    }

    /// Moves a running search to the long lane, where it has no turn yet. It is false if that lane
    /// has no memory for it.
    pub fn move_to_long_lane(&self, seat: &mut Seat, demand: Demand) -> bool {
        let needed = self.long_memory_for(demand);
        match self.long_memory.try_take(seat.party, needed) {
            Some(memory) => seat.memory = memory,
            // One very wide search can fill the long lane, and must not stop everyone's.
            None if self.may_keep_quick_memory(seat, demand) => {}
            None => return false,
        }
        seat.lane = Lane::Long;
        seat.turn = None;
        true
    }

    fn may_keep_quick_memory(&self, seat: &mut Seat, demand: Demand) -> bool {
        let needed = demand.memory + THREAD_MEMORY;
        let of_others = self.quick_memory.used() - demand.first_memory();
        of_others + needed <= self.quick_memory.total() / 2 && seat.memory.try_grow_to(needed)
    }

    /// A search that would just fit is not refused for the sake of its thread's memory.
    fn long_memory_for(&self, demand: Demand) -> usize {
        let with_thread = demand.memory + THREAD_MEMORY;
        with_thread.min(self.long_memory.total()).max(demand.memory)
    }
}
