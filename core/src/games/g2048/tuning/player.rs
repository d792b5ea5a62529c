//! Self-play, from which a network learns.

use indicatif::ProgressBar;
use rand::SeedableRng;

use super::learner::{Learner, Step};
use super::size::Size;
use super::starts::{EPISODE_MOVES, OPENING, StartPool};
use crate::games::g2048::solve::packed::Packed;
use crate::production::Random;
use crate::simd::{Simd, with_best_simd};

const TEST_GAMES: usize = 300;

pub struct Player<'a> {
    pub size: Size,
    pub learner: Learner<'a>,
}

impl Player<'_> {
    /// Learns from a million moves at each of the rates.
    pub fn practise(&self, rates: impl Iterator<Item = f32>, seed: u64, bar: &ProgressBar) {
        let mut random = Random::seed_from_u64(seed);
        let mut starts = StartPool::new(self.size.recipe().focus);
        let mut steps = Vec::new();
        for rate in rates {
            let mut moves = 0;
            while moves < 1_000_000 {
                let start = starts.pick(&mut random);
                with_best_simd!(|simd| {
                    let has_ended = self.play(simd, start, EPISODE_MOVES, &mut random, &mut steps);
                    self.learner.learn(&steps, has_ended, rate);
                });
                starts.remember(&steps, &mut random);
                moves += steps.len();
            }
            bar.inc(1);
        }
    }

    pub fn mean_game_length(&self, seed: u64) -> usize {
        let mut random = Random::seed_from_u64(seed);
        let mut steps = Vec::new();
        let length = |_| {
            with_best_simd!(|simd| self.play(simd, OPENING, usize::MAX, &mut random, &mut steps));
            steps.len()
        };
        (0..TEST_GAMES).map(length).sum::<usize>() / TEST_GAMES
    }

    /// Fills `steps` with moves, and says whether the game has ended.
    #[inline(always)]
    fn play(
        &self,
        simd: impl Simd,
        start: u64,
        most: usize,
        random: &mut Random,
        steps: &mut Vec<Step>,
    ) -> bool {
        steps.clear();
        let learner = &self.learner;
        match self.size {
            Size::ThreeByThree => learner.play(simd, Packed::<3, 3>(start), most, random, steps),
            Size::ThreeByFour => learner.play(simd, Packed::<3, 4>(start), most, random, steps),
            Size::FourByFour => learner.play(simd, Packed::<4, 4>(start), most, random, steps),
        }
    }
}
