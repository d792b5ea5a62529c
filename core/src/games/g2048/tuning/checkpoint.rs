//! A network in training, and its file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::learner::Entry;
use crate::games::g2048::solve::memory::Slots;
use crate::games::g2048::solve::tuples::{TABLE_STRIDE, table_len};

pub struct Checkpoint {
    pub entries: Slots<Entry>,
    /// The cells of each tuple that are in use.
    pub width: usize,
    /// The moves that were learned from, in millions.
    pub millions_done: u64,
}

impl Checkpoint {
    pub fn new() -> Self {
        Self {
            entries: Slots::zeroed(),
            width: 4,
            millions_done: 0,
        }
    }

    pub fn load(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let mut header = [0u64; 2];
        file.read_exact(bytemuck::bytes_of_mut(&mut header))?;
        let [width @ 4..=6, millions_done] = header else {
            return Err(io::Error::other("not a checkpoint"));
        };
        let width = width as usize;
        let mut entries = Slots::<Entry>::zeroed();
        for table in entries.chunks_mut(TABLE_STRIDE) {
            file.read_exact(bytemuck::cast_slice_mut(&mut table[..table_len(width)]))?;
        }
        Ok(Self {
            entries,
            width,
            millions_done,
        })
    }

    /// The old file stays whole until the new one is.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let draft = path.with_added_extension("new");
        let mut file = File::create(&draft)?;
        file.write_all(bytemuck::bytes_of(&[self.width as u64, self.millions_done]))?;
        for table in self.entries.chunks(TABLE_STRIDE) {
            file.write_all(bytemuck::cast_slice(&table[..table_len(self.width)]))?;
        }
        file.sync_all()?;
        fs::rename(draft, path)
    }

    /// A tuple that gains cells starts each new weight from the coarser one that it refines.
    pub fn begin_phase(&mut self, width: usize) {
        let known = table_len(self.width);
        let has_grown = width > self.width;
        self.width = self.width.max(width);
        for table in self.entries.chunks_mut(TABLE_STRIDE) {
            for index in 0..table_len(self.width) {
                let old = table[index % known];
                table[index] = Entry {
                    weight: old.weight,
                    error: 0.0,
                    absolute_error: 0.0,
                    updates: if has_grown { 0 } else { old.updates },
                };
            }
        }
    }
}
