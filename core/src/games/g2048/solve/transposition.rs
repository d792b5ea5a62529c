//! The transposition table: the values of the boards that a search has already met.

use super::position::Position;

/// A board is not searched again for a line that is less than this much likelier.
const SLACK: f32 = 3.0;

/// How far a search goes on from a board.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// The most moves that it looks ahead.
    pub depth: u8,
    /// Of the line that leads to the board. The likelier it is, the later its branches are cut off.
    pub likelihood: f32,
}

impl Reach {
    #[inline(always)]
    fn covers(self, other: Self, is_selective: bool) -> bool {
        let is_likely_enough = !is_selective || self.likelihood * SLACK >= other.likelihood;
        self.depth >= other.depth && is_likely_enough
    }
}

/// The entries for a search of this depth. The shallowest have next to nothing to look up.
pub fn len_for(depth: usize) -> usize {
    match depth {
        ..=2 => 1,
        3 => 1 << 10,
        4..=7 => 1 << 13,
        _ => 1 << 17,
    }
}

pub struct TranspositionTable<Key> {
    entries: Vec<Entry<Key>>,
    /// The entries that this search uses, which depend on its depth alone.
    len: usize,
    /// Whether this search cuts unlikely lines off.
    is_selective: bool,
    /// Counts searches, so that a new one need not clear the table.
    generation: u32,
}

#[derive(Clone, Copy, Default)]
struct Entry<Key> {
    key: Key,
    value: f32,
    generation: u32,
    reach: Reach,
}

impl<Key: Copy + Eq + Default> TranspositionTable<Key> {
    pub const fn new() -> Self {
        Self {
            entries: Vec::new(),
            len: 0,
            is_selective: false,
            generation: 0,
        }
    }

    /// The bytes that a search of this depth needs.
    pub fn memory_for(depth: usize) -> usize {
        len_for(depth) * size_of::<Entry<Key>>()
    }

    pub fn begin_search(&mut self, depth: usize, is_selective: bool) {
        self.is_selective = is_selective;
        self.len = len_for(depth);
        if self.entries.len() < self.len {
            self.entries.resize(self.len, Entry::default());
        }
        self.generation += 1;
    }

    /// The board's value, if this search has found it with at least that reach.
    #[inline(always)]
    pub fn probe(&self, board: impl Position<Key = Key>, reach: Reach) -> Option<f32> {
        let entry = &self.entries[self.index(board)];
        let is_hit = entry.generation == self.generation
            && entry.key == board.key()
            && entry.reach.covers(reach, self.is_selective);
        is_hit.then_some(entry.value)
    }

    #[inline(always)]
    pub fn store(&mut self, board: impl Position<Key = Key>, reach: Reach, value: f32) {
        let index = self.index(board);
        self.entries[index] = Entry {
            key: board.key(),
            value,
            generation: self.generation,
            reach,
        };
    }

    #[inline(always)]
    fn index(&self, board: impl Position) -> usize {
        board.hash() as usize & (self.len - 1)
    }
}
