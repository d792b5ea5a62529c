//! A network in training, and its file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::learner::Entry;
use crate::games::g2048::solve::network::file::{MOST_DROPPED, WEIGHT_UNIT, unpack};
use crate::games::g2048::solve::network::layout::{GROUPS, LANES, Layout};
use crate::games::g2048::solve::network::memory::Slots;

/// A board that is not known yet counts as nearly lost. So play keeps to the formations that it
/// knows, and does not spread its learning over all others.
const FIRST_LOG_ODDS: f32 = -2.0;

pub struct Checkpoint {
    pub layout: &'static Layout,
    pub entries: Slots<Entry>,
    /// The last cells of each tuple that are not yet in use.
    pub dropped: usize,
    /// The moves that were learned from, in millions.
    pub millions_done: u64,
}

impl Checkpoint {
    pub fn new(layout: &'static Layout) -> Self {
        let mut entries = Slots::<Entry>::zeroed();
        for (tuple, start) in layout.tables() {
            for entry in &mut entries[start..][..tuple.table_len(MOST_DROPPED)] {
                entry.weight = FIRST_LOG_ODDS / (GROUPS * LANES) as f32;
            }
        }
        Self {
            layout,
            entries,
            dropped: MOST_DROPPED,
            millions_done: 0,
        }
    }

    /// A new run from the weights in a network's file.
    pub fn of_network(layout: &'static Layout, file: &[u8]) -> io::Result<Self> {
        let weights = unpack(layout, file)?;
        let mut state = Self {
            dropped: 0,
            ..Self::new(layout)
        };
        for (tuple, start) in layout.tables() {
            for slot in start..start + tuple.table_len(0) {
                state.entries[slot].weight = f32::from(weights[slot]) * WEIGHT_UNIT;
            }
        }
        Ok(state)
    }

    pub fn load(layout: &'static Layout, path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let mut header = [0u64; 4];
        file.read_exact(bytemuck::bytes_of_mut(&mut header))?;
        let [height, width, dropped, millions_done] = header;
        let is_this_size = [height, width] == [layout.height, layout.width].map(u64::from);
        if !is_this_size || dropped > MOST_DROPPED as u64 {
            return Err(io::Error::other("this is no checkpoint for that size"));
        }
        let mut state = Self {
            dropped: dropped as usize,
            millions_done,
            ..Self::new(layout)
        };
        for (tuple, start) in layout.tables() {
            let table = &mut state.entries[start..][..tuple.table_len(state.dropped)];
            file.read_exact(bytemuck::cast_slice_mut(table))?;
        }
        Ok(state)
    }

    /// The old file stays whole until the new one is.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let draft = path.with_added_extension("new");
        let mut file = File::create(&draft)?;
        let header: [u64; 4] = [
            self.layout.height.into(),
            self.layout.width.into(),
            self.dropped as u64,
            self.millions_done,
        ];
        file.write_all(bytemuck::bytes_of(&header))?;
        for (tuple, start) in self.layout.tables() {
            let table = &self.entries[start..][..tuple.table_len(self.dropped)];
            file.write_all(bytemuck::cast_slice(table))?;
        }
        file.sync_all()?;
        fs::rename(draft, path)
    }

    /// A tuple that gains cells starts each new weight from the coarser one that it refines.
    pub fn begin_phase(&mut self, dropped: usize) {
        let dropped_before = self.dropped;
        self.dropped = dropped.min(dropped_before);
        let has_grown = self.dropped < dropped_before;
        for (tuple, start) in self.layout.tables() {
            let known = tuple.table_len(dropped_before);
            let table = &mut self.entries[start..][..tuple.table_len(self.dropped)];
            for index in 0..table.len() {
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
