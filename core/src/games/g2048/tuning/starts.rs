//! Where episodes start.
//!
//! Games are lost just before a large merge, when many large tiles crowd the board, and whole games
//! would spend little time there. So episodes are short, and start from boards that earlier ones
//! passed through, the crowded ones most often.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;

use super::learner::Step;
use crate::games::g2048::board::tile;
use crate::games::g2048::solve::packed::Packed;
use crate::production::Random;

pub const EPISODE_MOVES: usize = 400;
/// A board with one tile, which awaits the second.
pub const OPENING: u64 = 1;
const BOARDS_PER_SHELF: usize = 256;
/// An episode's sum of tiles is looked at once in this many moves.
const SAMPLING_STRIDE: usize = 8;

/// Which boards episodes start from.
#[derive(Clone, Copy)]
pub struct Focus {
    /// The first tile that the network does not know. Episodes start below this sum.
    pub goal: u64,
    /// A board is shelved by its sum of tiles, in these units. The bits of a shelf's number are
    /// then its boards' larger tiles.
    pub shelf_sum: u64,
    /// Each of those tiles makes a shelf this much more likely.
    pub per_tile: f32,
}

pub struct StartPool {
    shelves: Vec<Vec<u64>>,
    chances: WeightedIndex<f32>,
    focus: Focus,
}

impl StartPool {
    pub fn new(focus: Focus) -> Self {
        let mut shelves = vec![Vec::new(); (focus.goal / focus.shelf_sum) as usize];
        shelves[0].push(OPENING);
        let weights = (0..shelves.len()).map(|shelf| f32::from(shelf == 0));
        Self {
            chances: WeightedIndex::new(weights).expect("the first shelf has a weight"),
            shelves,
            focus,
        }
    }

    pub fn pick(&self, random: &mut Random) -> u64 {
        *self.shelves[random.sample(&self.chances)]
            .choose(random)
            .expect("an empty shelf has no weight")
    }

    /// Keeps the boards on which an episode reached a new shelf.
    pub fn remember(&mut self, steps: &[Step], random: &mut Random) {
        let shelf = |board: u64| {
            let sum: u64 = Packed::<4, 4>(board)
                .exponents()
                .into_iter()
                .map(tile)
                .sum();
            (sum / self.focus.shelf_sum) as usize
        };
        let boards: Vec<(u64, usize)> = steps
            .iter()
            .step_by(SAMPLING_STRIDE)
            .map(|step| (step.board, shelf(step.board)))
            .collect();
        for &[(_, before), (board, shelf)] in boards.array_windows() {
            if shelf != before && shelf < self.shelves.len() {
                self.keep(shelf, board, random);
            }
        }
    }

    fn keep(&mut self, shelf: usize, board: u64, random: &mut Random) {
        if self.shelves[shelf].is_empty() {
            let weight = self.focus.per_tile.powi(shelf.count_ones() as i32);
            self.chances
                .update_weights(&[(shelf, &weight)])
                .expect("the weight is positive");
        }
        let kept = &mut self.shelves[shelf];
        if kept.len() < BOARDS_PER_SHELF {
            kept.push(board);
        } else {
            kept[random.random_range(0..BOARDS_PER_SHELF)] = board;
        }
    }
}
