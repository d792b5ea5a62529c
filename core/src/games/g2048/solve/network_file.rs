//! The file that holds the network.
//!
//! After the header come two zstd frames of varints, with the first one's length before them as
//! four bytes, lowest first. For each tuple they build the table of its first 4 cells, then of 5,
//! then of 6. A table starts as copies of the narrower one, and then takes corrections. The first
//! frame has the distance to each entry that is corrected, with 0 to end a table. The second has
//! the corrections, zigzag-coded.

use std::io::{self, Read};

use super::memory::Slots;
use super::tuples::{TABLE_STRIDE, table_len};

/// It ends with the format's version.
pub const HEADER: &[u8] = b"puzzled 2048 network 1\n";
pub const WIDTHS: [usize; 3] = [4, 5, 6];
/// The moves that a weight of 1 stands for.
pub const UNIT: f32 = 0.25;

pub fn unpack(file: &[u8]) -> io::Result<Slots<i16>> {
    let damaged = || io::Error::other("this is no network of format 1, or it is damaged");
    let (length, frames) = file
        .strip_prefix(HEADER)
        .and_then(|rest| rest.split_first_chunk())
        .ok_or_else(damaged)?;
    let (distances, corrections) = frames
        .split_at_checked(u32::from_le_bytes(*length) as usize)
        .ok_or_else(damaged)?;
    let mut distances = Varints::new(distances)?;
    let mut corrections = Varints::new(corrections)?;
    let mut weights = Slots::<i16>::zeroed();
    for table in weights.chunks_mut(TABLE_STRIDE) {
        for width in WIDTHS {
            let table = &mut table[..table_len(width)];
            let narrower = table_len(width - 1);
            for start in (narrower..table.len()).step_by(narrower) {
                table.copy_within(..narrower, start);
            }
            let mut end = 0;
            while let distance @ 1.. = distances.next()? {
                end += distance as usize;
                let weight = table.get_mut(end - 1).ok_or_else(damaged)?;
                *weight = weight.wrapping_add(from_zigzag(corrections.next()?));
            }
        }
    }
    Ok(weights)
}

/// Zigzag coding counts 0, -1, 1, -2, 2 and so on.
#[inline(always)]
fn from_zigzag(code: u32) -> i16 {
    (code >> 1 ^ (code & 1).wrapping_neg()) as i16
}

/// Unpacks its frame a little at a time, so that the network's own memory is the peak.
struct Varints<'a>(io::Bytes<io::BufReader<zstd::Decoder<'static, &'a [u8]>>>);

impl<'a> Varints<'a> {
    fn new(frame: &'a [u8]) -> io::Result<Self> {
        let decoder = zstd::Decoder::with_buffer(frame)?;
        Ok(Self(io::BufReader::new(decoder).bytes()))
    }

    #[inline(always)]
    fn next(&mut self) -> io::Result<u32> {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let byte = self.0.next().ok_or(io::ErrorKind::UnexpectedEof)??;
            number |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Ok(number)
    }
}
