//! Learns how many more moves a game will last from the board that a move leaves.
//!
//! This is TD(λ) on afterstates, run backward over each episode. Every weight has a rate of its
//! own, its temporal coherence: the share of its past errors that did not cancel out.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rand::RngExt;

use crate::games::bits::{bits, random_bit};
use crate::games::g2048::solve::packed::Packed;
use crate::games::g2048::solve::position::Position;
use crate::games::g2048::solve::tuples::{Indexer, PLAIN_DIGITS, SLOTS, Selection, downgraded};
use crate::production::Random;
use crate::simd::Simd;

const LAMBDA: f32 = 0.5;
/// Added to both sums of errors, so that a new weight has the rate 1.
const COHERENCE_PRIOR: f32 = 1e-3;
/// A guide reads 16384 as 8192 for as long as a tile from 256 up is missing.
const GUIDE_TOP: u32 = 13;
const GUIDE_LOWEST: u32 = 8;

/// A weight and its errors in this phase, way by way so that an update costs no further cache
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
    indexer: Indexer,
    rate: f32,
    is_guided: bool,
}

/// A move that was made.
pub struct Step {
    pub board: Packed,
    selection: Selection,
}

impl<'a> Learner<'a> {
    /// A network that has never seen 16384 beside other large tiles takes such boards for bad, so
    /// it breaks them up, and so it never learns better. A guided one plays as if the board were
    /// downgraded, and learns what the real board is then worth.
    pub fn new(entries: &'a mut [Entry; SLOTS], width: usize, rate: f32, is_guided: bool) -> Self {
        let (entries, _) = as_atomics(entries).as_chunks();
        Self {
            entries: entries.try_into().expect("an entry is four words"),
            indexer: Indexer::new(width),
            rate,
            is_guided,
        }
    }

    #[inline(always)]
    fn value(&self, selection: &Selection) -> f32 {
        // Four sums, so that no addition waits for the one before.
        let mut sums = [0.0; 4];
        for slots in selection.as_chunks::<4>().0 {
            for (sum, &slot) in sums.iter_mut().zip(slots) {
                *sum += read(&self.entries[slot as usize % SLOTS][0]);
            }
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }

    /// Plays on greedily from `board`, which awaits its spawn, until `steps` holds `most` moves.
    /// Says whether the game ended first.
    #[inline(always)]
    pub fn play(
        &self,
        simd: impl Simd,
        mut board: Packed,
        most: usize,
        random: &mut Random,
        steps: &mut Vec<Step>,
    ) -> bool {
        while steps.len() < most {
            let spawned = with_spawn(board, random);
            let slides = spawned.slides();
            let mut selections = [Selection::default(); 4];
            let legal = (0..4).fold(0, |legal, way| {
                legal | u64::from(slides[way] != spawned) << way
            });
            let guide = self
                .is_guided
                .then(|| downgraded(&spawned.exponents(), GUIDE_TOP, GUIDE_LOWEST));
            let digits = guide
                .as_ref()
                .and_then(|digits| digits.first_chunk())
                .unwrap_or(&PLAIN_DIGITS);
            for way in bits(legal) {
                selections[way] = self.indexer.select(simd, slides[way], digits);
                for slot in selections[way] {
                    simd.prefetch(&self.entries[slot as usize % SLOTS]);
                }
            }
            let values = bits(legal).map(|way| (way, self.value(&selections[way])));
            let Some((way, _)) = values.max_by(|a, b| a.1.total_cmp(&b.1)) else {
                return true;
            };
            board = slides[way];
            let selection = if self.is_guided {
                self.indexer.select(simd, board, &PLAIN_DIGITS)
            } else {
                selections[way]
            };
            steps.push(Step { board, selection });
        }
        false
    }

    /// An episode that was cut short is taken to go on as its last board promised.
    #[inline(always)]
    pub fn learn(&self, steps: &[Step], has_ended: bool) {
        let mut target = if has_ended {
            0.0
        } else {
            steps.last().map_or(0.0, |step| self.value(&step.selection))
        };
        for step in steps.iter().rev() {
            let before = self.value(&step.selection);
            let after = before + self.correct(&step.selection, target - before);
            target = 1.0 + LAMBDA * target + (1.0 - LAMBDA) * after.max(0.0);
        }
    }

    /// Returns the change in the board's value.
    #[inline(always)]
    fn correct(&self, selection: &Selection, new_error: f32) -> f32 {
        let share = self.rate * new_error / selection.len() as f32;
        let mut rates = 0.0;
        for &slot in selection {
            let [weight, error, absolute_error, updates] = &self.entries[slot as usize % SLOTS];
            let sum = read(error);
            let absolute_sum = read(absolute_error);
            let rate = (sum.abs() + COHERENCE_PRIOR) / (absolute_sum + COHERENCE_PRIOR);
            write(weight, read(weight) + rate * share);
            write(error, sum + new_error);
            write(absolute_error, absolute_sum + new_error.abs());
            updates.store(updates.load(Relaxed).saturating_add(1), Relaxed);
            rates += rate;
        }
        rates * share
    }
}

#[inline(always)]
pub fn with_spawn(board: Packed, random: &mut Random) -> Packed {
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
