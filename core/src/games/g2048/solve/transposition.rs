//! The transposition table: the values of the boards that a search has already met.

use super::position::Position;

/// A shallower search has next to nothing to look up.
const LEAST_USEFUL_DEPTH: usize = 3;
/// The table has at most 2 to this power of entries.
const MOST_INDEX_BITS: usize = 18;

pub struct TranspositionTable<P> {
    entries: Vec<Entry<P>>,
    /// Counts searches, so that a new one need not clear the table.
    generation: u32,
}

#[derive(Clone, Copy, Default)]
struct Entry<P> {
    board: P,
    value: f32,
    generation: u32,
    depth: u8,
}

impl<P: Position> TranspositionTable<P> {
    pub const fn new() -> Self {
        Self {
            entries: Vec::new(),
            generation: 0,
        }
    }

    /// The bytes that a search of this depth needs.
    pub fn memory_for(depth: usize) -> usize {
        Self::len_for(depth) * size_of::<Entry<P>>()
    }

    /// Each further move takes four times the entries.
    fn len_for(depth: usize) -> usize {
        if depth < LEAST_USEFUL_DEPTH {
            return 1;
        }
        1 << (2 * depth + 3).min(MOST_INDEX_BITS)
    }

    pub fn begin_search(&mut self, depth: usize) {
        self.entries.resize(Self::len_for(depth), Entry::default());
        self.generation += 1;
    }

    /// The board's value, if this search has found it to at least `depth`.
    #[inline(always)]
    pub fn probe(&self, board: P, depth: u8) -> Option<f32> {
        let entry = &self.entries[self.index(board)];
        let is_hit =
            entry.generation == self.generation && entry.board == board && entry.depth >= depth;
        is_hit.then_some(entry.value)
    }

    #[inline(always)]
    pub fn store(&mut self, board: P, depth: u8, value: f32) {
        let index = self.index(board);
        self.entries[index] = Entry {
            board,
            value,
            generation: self.generation,
            depth,
        };
    }

    #[inline(always)]
    fn index(&self, board: P) -> usize {
        board.hash() as usize & (self.entries.len() - 1)
    }
}
