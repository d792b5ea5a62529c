//! Where episodes start.
//!
//! Games are lost just before a large merge, when many large tiles crowd the board, and whole games
//! would spend little time there. So episodes are short, and start from boards that earlier ones
//! passed through, the crowded stages most often.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;

use super::learner::Step;
use crate::games::g2048::board::tile;
use crate::games::g2048::solve::packed::Packed;
use crate::production::Random;

const BOARDS_PER_STAGE: usize = 256;
/// An episode's stage is looked at once in this many moves.
const SAMPLING_STRIDE: usize = 16;
/// No episode starts with a larger sum of tiles.
const LARGEST_SUM: u64 = 32768;

/// How closely a phase keeps to the crowded stages.
#[derive(Clone, Copy)]
pub struct Focus {
    /// A stage is a board's sum of tiles, in these units. Its bits are then the board's large
    /// tiles.
    stage_sum: u64,
    /// By the number of large tiles.
    weight: fn(u32) -> u32,
    pub episode_moves: usize,
}

impl Focus {
    pub const BROAD: Self = Self {
        stage_sum: 1024,
        weight: |tiles| 1 + tiles,
        episode_moves: 1500,
    };
    pub const CROWDED: Self = Self {
        stage_sum: 256,
        weight: |tiles| 1 << tiles,
        episode_moves: 600,
    };
}

pub struct StartPool {
    stages: Vec<Vec<Packed>>,
    focus: Focus,
}

impl StartPool {
    pub fn new(focus: Focus) -> Self {
        let mut stages = vec![Vec::new(); (LARGEST_SUM / focus.stage_sum) as usize];
        stages[0].push(Packed(1));
        Self { stages, focus }
    }

    pub fn pick(&self, random: &mut Random) -> Packed {
        let weight = |(boards, stage): (&Vec<Packed>, u32)| {
            if boards.is_empty() {
                0
            } else {
                (self.focus.weight)(stage.count_ones())
            }
        };
        let weights = self.stages.iter().zip(0..).map(weight);
        let stages = WeightedIndex::new(weights).expect("the first stage has a board");
        let stage = random.sample(stages);
        *self.stages[stage]
            .choose(random)
            .expect("an empty stage has no weight")
    }

    /// Keeps the boards on which an episode entered a new stage.
    pub fn remember(&mut self, steps: &[Step], random: &mut Random) {
        let stage = |board: Packed| {
            let sum: u64 = board.exponents().into_iter().map(tile).sum();
            (sum / self.focus.stage_sum) as usize
        };
        let boards: Vec<(Packed, usize)> = steps
            .iter()
            .step_by(SAMPLING_STRIDE)
            .map(|step| (step.board, stage(step.board)))
            .collect();
        for &[(_, before), (board, stage)] in boards.array_windows() {
            match self.stages.get_mut(stage).filter(|_| before != stage) {
                Some(kept) if kept.len() < BOARDS_PER_STAGE => kept.push(board),
                Some(kept) => kept[random.random_range(0..BOARDS_PER_STAGE)] = board,
                None => {}
            }
        }
    }
}
