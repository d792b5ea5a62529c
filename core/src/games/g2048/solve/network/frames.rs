//! What the files of the networks and of the book have in common.
//!
//! After a header come two zstd frames of varints, with the first one's length before them as four
//! bytes, lowest first. A signed number is zigzag-coded, which counts 0, -1, 1, -2, 2 and so on.

use std::io::{self, Read};

pub fn read_frames<'a>(file: &'a [u8], header: &[u8]) -> io::Result<[Varints<'a>; 2]> {
    let (length, frames) = file
        .strip_prefix(header)
        .and_then(|rest| rest.split_first_chunk())
        .ok_or_else(damaged)?;
    let (first, second) = frames
        .split_at_checked(u32::from_le_bytes(*length) as usize)
        .ok_or_else(damaged)?;
    Ok([Varints::new(first)?, Varints::new(second)?])
}

pub fn damaged() -> io::Error {
    io::Error::other("the file is of another kind or format, or it is damaged")
}

/// Unpacks its frame a little at a time, so that what is built from it is the peak of memory.
pub struct Varints<'a>(io::Bytes<io::BufReader<zstd::Decoder<'static, &'a [u8]>>>);

impl<'a> Varints<'a> {
    fn new(frame: &'a [u8]) -> io::Result<Self> {
        let decoder = zstd::Decoder::with_buffer(frame)?;
        Ok(Self(io::BufReader::new(decoder).bytes()))
    }

    #[inline(always)]
    pub fn next(&mut self) -> io::Result<u32> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.0.next().ok_or(io::ErrorKind::UnexpectedEof)??;
            number |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Ok(number)
    }

    #[inline(always)]
    pub fn next_signed(&mut self) -> io::Result<i16> {
        let code = self.next()?;
        Ok((code >> 1 ^ (code & 1).wrapping_neg()) as i16)
    }
}
