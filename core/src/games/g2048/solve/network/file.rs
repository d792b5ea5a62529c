//! The file that holds a network.
//!
//! For each tuple, its [frames](super::frames) build the table without the tuple's last two cells,
//! then without the last one, and then whole. A table starts as copies of the narrower one, and then
//! takes corrections. The first frame has the distance to each entry that is corrected, with 0 to
//! end a table. The second has the corrections.

use std::io;

use super::frames::{damaged, read_frames};
use super::layout::Layout;
use super::memory::Slots;

/// It ends with the format's version.
pub const HEADER: &[u8] = b"puzzled 2048 network 2\n";
/// The cells that a tuple's narrowest table leaves out.
pub const MOST_DROPPED: usize = 2;
/// The log-odds that a weight of 1 stands for.
pub const WEIGHT_UNIT: f32 = 1.0 / 1024.0;

pub fn unpack(layout: &Layout, file: &[u8]) -> io::Result<Slots<i16>> {
    let [mut distances, mut corrections] = read_frames(file, HEADER)?;
    let mut weights = Slots::<i16>::zeroed();
    for (tuple, start) in layout.tables() {
        for dropped in (0..=MOST_DROPPED).rev() {
            let table = &mut weights[start..][..tuple.table_len(dropped)];
            let narrower = tuple.table_len(dropped + 1);
            for start in (narrower..table.len()).step_by(narrower) {
                table.copy_within(..narrower, start);
            }
            let mut end = 0;
            while let distance @ 1.. = distances.next()? {
                end += distance as usize;
                let weight = table.get_mut(end - 1).ok_or_else(damaged)?;
                *weight = weight.wrapping_add(corrections.next_signed()?);
            }
        }
    }
    Ok(weights)
}
