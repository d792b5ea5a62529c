//! Lets a budget stop a decoder, by failing when that asks for more of its file.

use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};

use crate::budget::Budget;

/// The budget is polled at least once for this many bytes.
const BYTES_PER_POLL: usize = 16 << 10;

struct Watched<'a, Bytes> {
    file: Cursor<Bytes>,
    budget: &'a Budget,
}

pub fn reader(bytes: impl AsRef<[u8]>, budget: &Budget) -> impl BufRead + Seek {
    let file = Cursor::new(bytes);
    BufReader::with_capacity(BYTES_PER_POLL, Watched { file, budget })
}

impl<Bytes: AsRef<[u8]>> Read for Watched<'_, Bytes> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.budget.is_spent() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let length = buffer.len().min(BYTES_PER_POLL);
        self.file.read(&mut buffer[..length])
    }
}

impl<Bytes: AsRef<[u8]>> Seek for Watched<'_, Bytes> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.file.seek(place)
    }
}
