//! Writes the [frames](crate::games::g2048::solve::network::frames) of a shipped file.

use std::io;

#[derive(Default)]
pub struct Frame(Vec<u8>);

impl Frame {
    pub fn push(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    pub fn push_signed(&mut self, number: i32) {
        self.push((number << 1 ^ number >> 31) as u32);
    }

    /// The gain is nearly all from entropy coding, so a small window will do, and it spares memory.
    fn compressed(&self) -> io::Result<Vec<u8>> {
        use zstd::zstd_safe::CParameter::{ChecksumFlag, MinMatch, WindowLog};
        let mut compressor = zstd::bulk::Compressor::new(3)?;
        for setting in [WindowLog(17), MinMatch(7), ChecksumFlag(true)] {
            compressor.set_parameter(setting)?;
        }
        compressor.compress(&self.0)
    }
}

pub fn write_frames(header: &[u8], first: &Frame, second: &Frame) -> io::Result<Vec<u8>> {
    let first = first.compressed()?;
    let length = (first.len() as u32).to_le_bytes();
    Ok([header, &length, &first, &second.compressed()?].concat())
}
