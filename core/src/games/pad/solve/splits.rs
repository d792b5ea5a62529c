//! Keeps each position's triple costs up to date, a batch at a time.

use super::position::{CODES, Position};
use super::triples::{MOST_ORBS, Programme};

/// Measures the kinds that only make triples.
pub struct Splitter {
    /// By code, and by whether the kind is held.
    programmes: [Option<[&'static Programme; 2]>; CODES],
}

/// One thread's working space.
#[derive(Default)]
pub struct Queues {
    /// Cells to measure with the places of their positions, sorted by the programme that they need.
    entries: [[Vec<(u64, u32)>; 2]; CODES],
    slots: Vec<[i8; 32]>,
}

impl Splitter {
    /// `kinds` are codes with their numbers of orbs.
    pub fn new(kinds: &[(usize, usize)]) -> Self {
        let mut programmes = [None; CODES];
        for &(code, orbs) in kinds.iter().filter(|&&(_, orbs)| orbs <= MOST_ORBS) {
            programmes[code] = Some([false, true].map(|held| Programme::of(orbs, held)));
        }
        Self { programmes }
    }

    #[inline(always)]
    pub fn measure_every_kind(&self, positions: &mut [Position], queues: &mut Queues) {
        for (place, position) in positions.iter().enumerate() {
            (0..CODES).for_each(|code| queues.push(position, code, place));
        }
        self.drain(positions, queues);
    }

    /// For positions whose costs are still those from before their last step.
    #[inline(always)]
    pub fn measure_last_step(&self, positions: &mut [Position], queues: &mut Queues) {
        for (place, position) in positions.iter().enumerate() {
            queues.push(position, position.displaced(), place);
        }
        self.drain(positions, queues);
    }

    #[inline(always)]
    fn drain(&self, positions: &mut [Position], Queues { entries, slots }: &mut Queues) {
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
    #[inline(always)]
    fn push(&mut self, position: &Position, code: usize, place: usize) {
        let (lying, held) = position.orbs_of(code);
        self.entries[code][usize::from(held)].push((lying, place as u32));
    }
}
