//! Keeps each position's [triple costs](super::triples) up to date, a chunk at a time.

use super::position::{CODES, KindCount, Position};
use super::triples::{Lanes, MOST_ORBS, Programme};

/// Computes the costs of the kinds that only make triples.
pub struct TripleCosts {
    /// By code, and by whether the kind is held.
    programmes: [Option<[&'static Programme; 2]>; CODES],
}

/// One thread's working space.
#[derive(Default)]
pub struct Queues {
    /// Cells to measure with the places of their positions, sorted by the programme that they need.
    entries: [[Vec<(u64, u32)>; 2]; CODES],
    slots: Vec<Lanes>,
}

impl TripleCosts {
    pub fn new(kinds: &[KindCount]) -> Self {
        let mut programmes = [None; CODES];
        for kind in kinds.iter().filter(|kind| kind.orbs <= MOST_ORBS) {
            programmes[kind.code] = Some([false, true].map(|held| Programme::of(kind.orbs, held)));
        }
        Self { programmes }
    }

    /// Computes the cost of every kind.
    #[inline(always)]
    pub fn refresh(&self, positions: &mut [Position], queues: &mut Queues) {
        for (place, position) in positions.iter().enumerate() {
            for code in 0..CODES {
                queues.push(position, code, place);
            }
        }
        self.drain(positions, queues);
    }

    /// Computes the costs that are queued.
    #[inline(always)]
    pub fn drain(&self, positions: &mut [Position], Queues { entries, slots }: &mut Queues) {
        for (code, (queues, programmes)) in entries.iter_mut().zip(&self.programmes).enumerate() {
            for (held, queue) in queues.iter_mut().enumerate() {
                if let Some(programmes) = programmes {
                    programmes[held].run(queue, slots, |place, cost| {
                        positions[place as usize].triple_costs[code] = cost
                    });
                }
                queue.clear();
            }
        }
    }
}

impl Queues {
    /// Asks for one kind's cost in the position at `place`.
    #[inline(always)]
    pub fn push(&mut self, position: &Position, code: usize, place: usize) {
        let (lying, held) = position.orbs_of(code);
        self.entries[code][usize::from(held)].push((lying, place as u32));
    }
}
