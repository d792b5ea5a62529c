//! Learns the chance to survive from the board that a move leaves.
//!
//! This is TD(λ) on afterstates, run backward over each episode. Every weight has a rate of its
//! own, its temporal coherence: the share of its past errors that did not cancel out.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rand::RngExt;

use super::checkpoint::Checkpoint;
use super::formation::breaks;
use crate::games::bits::{bits, random_bit};
use crate::games::g2048::solve::network::indexer::{Indexer, PLAIN_DIGITS, Selection};
use crate::games::g2048::solve::network::layout::{GROUPS, LANES, Layout};
use crate::games::g2048::solve::network::memory::SLOTS;
use crate::games::g2048::solve::network::survival::{DISCOUNT, share};
use crate::games::g2048::solve::position::Position;
use crate::production::Random;
use crate::simd::Simd;

const LAMBDA: f32 = 0.5;
/// Added to both sums of errors, so that a new weight has the rate 1.
const COHERENCE_PRIOR: f32 = 1e-6;
/// An error is measured in standard deviations of the outcome, so that safe boards learn too. The
/// variance is taken to be this much larger, and the error is capped.
const LEAST_VARIANCE: f32 = 1e-3;
const LARGEST_ERROR: f32 = 2.0;

/// A weight and its errors in this phase, side by side so that an update costs no further cache
/// miss.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Entry {
    pub weight: f32,
    pub error: f32,
    pub absolute_error: f32,
    pub updates: u32,
}

/// Threads share the weights without locks. An update that is lost in a race does no harm.
pub struct Learner<'a> {
    entries: &'a [[AtomicU32; 4]; SLOTS],
    layout: &'static Layout,
    indexer: Indexer,
    risk_per_break: f32,
}

/// A move that was made.
pub struct Step {
    pub board: u64,
    selection: Selection,
}

impl<'a> Learner<'a> {
    pub fn new(state: &'a mut Checkpoint, risk_per_break: f32) -> Self {
        let (entries, _) = as_atomics(&mut state.entries[..]).as_chunks();
        Self {
            entries: entries.try_into().expect("an entry is four words"),
            layout: state.layout,
            indexer: Indexer::new(state.layout, state.dropped),
            risk_per_break,
        }
    }

    #[inline(always)]
    fn log_odds(&self, selection: &Selection) -> f32 {
        // Four sums, so that no addition waits for the one before.
        let mut sums = [0.0; 4];
        for slots in selection.as_chunks::<4>().0 {
            for (sum, &slot) in sums.iter_mut().zip(slots) {
                *sum += read(&self.entries[slot as usize % SLOTS][0]);
            }
        }
        sums.iter().sum()
    }

    /// As a share of the horizon.
    #[inline(always)]
    fn value(&self, selection: &Selection) -> f32 {
        share(self.log_odds(selection))
    }

    /// Plays on from a board that awaits its spawn, until `steps` has `most`. Says whether the game
    /// has ended.
    #[inline(always)]
    pub fn play<P: Position<Key = u64>>(
        &self,
        simd: impl Simd,
        mut board: P,
        most: usize,
        random: &mut Random,
        steps: &mut Vec<Step>,
    ) -> bool {
        let mut selections = [[0; GROUPS * LANES]; 4];
        while steps.len() < most {
            let spawned = with_spawn(board, random);
            let slides = spawned.slides();
            let legal = (0..4).fold(0, |legal, way| {
                legal | u64::from(slides[way] != spawned) << way
            });
            for way in bits(legal) {
                selections[way] = self.indexer.select(simd, slides[way].key(), &PLAIN_DIGITS);
                for &slot in &selections[way] {
                    simd.prefetch(&self.entries[slot as usize % SLOTS]);
                }
            }
            let values = bits(legal).map(|way| (way, self.log_odds(&selections[way])));
            let Some((way, _)) = values.max_by(|a, b| a.1.total_cmp(&b.1)) else {
                return true;
            };
            board = slides[way];
            steps.push(Step {
                board: board.key(),
                selection: selections[way],
            });
        }
        false
    }

    /// An episode that was cut short is taken to go on as its last board promised.
    #[inline(always)]
    pub fn learn(&self, steps: &[Step], has_ended: bool, rate: f32) {
        let mut target = if has_ended {
            0.0
        } else {
            steps.last().map_or(0.0, |step| self.value(&step.selection))
        };
        for step in steps.iter().rev() {
            target *= 1.0 - self.risk_per_break * breaks(self.layout, step.board) as f32;
            let learned = self.approach(&step.selection, target, rate);
            target = 1.0 - DISCOUNT + DISCOUNT * (LAMBDA * target + (1.0 - LAMBDA) * learned);
        }
    }

    /// Moves a board's value toward `target`, and returns the new value.
    #[inline(always)]
    fn approach(&self, selection: &Selection, target: f32, rate: f32) -> f32 {
        let log_odds = self.log_odds(selection);
        let survival = share(log_odds);
        let deviation = (survival * (1.0 - survival) + LEAST_VARIANCE).sqrt();
        let error = ((target - survival) / deviation).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        share(log_odds + self.correct(selection, error, rate))
    }

    /// Returns the change in the sum of the weights.
    #[inline(always)]
    fn correct(&self, selection: &Selection, new_error: f32, rate: f32) -> f32 {
        let step = rate * new_error / (GROUPS * LANES) as f32;
        let mut coherences = 0.0;
        for &slot in selection {
            let [weight, error, absolute_error, updates] = &self.entries[slot as usize % SLOTS];
            let sum = read(error);
            let absolute_sum = read(absolute_error);
            let coherence = (sum.abs() + COHERENCE_PRIOR) / (absolute_sum + COHERENCE_PRIOR);
            write(weight, read(weight) + coherence * step);
            write(error, sum + new_error);
            write(absolute_error, absolute_sum + new_error.abs());
            updates.store(updates.load(Relaxed).saturating_add(1), Relaxed);
            coherences += coherence;
        }
        coherences * step
    }
}

#[inline(always)]
fn with_spawn<P: Position>(board: P, random: &mut Random) -> P {
    let bit = random_bit(board.empty_cells(), random);
    let is_four = random.random_ratio(1, 10);
    board.with_tile(bit, 1 + u8::from(is_four))
}

fn as_atomics<T: bytemuck::Pod>(values: &mut [T]) -> &[AtomicU32] {
    let words: &mut [u32] = bytemuck::cast_slice_mut(values);
    zerocopy::FromBytes::mut_from_bytes(bytemuck::cast_slice_mut(words))
        .map(|words: &mut [AtomicU32]| &*words)
        .expect("words are aligned")
}

#[inline(always)]
fn read(word: &AtomicU32) -> f32 {
    f32::from_bits(word.load(Relaxed))
}

#[inline(always)]
fn write(word: &AtomicU32, value: f32) {
    word.store(value.to_bits(), Relaxed);
}
