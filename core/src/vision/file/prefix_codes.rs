//! Counts the groups of prefix codes in a lossless WebP frame (RFC 9649, section 3).
//!
//! The decoder builds tables for up to 65,536 groups, however small the picture is, and so a file
//! of 2 MB can take 500 MB. The count is the largest value in a small image that is itself
//! compressed and follows others, so those have to be read through.

use super::{Damage, ENDS_EARLY};

/// The most that the decoder's tables for one group of five codes take.
pub const BYTES_PER_GROUP: u64 = 22 << 10;

/// The signature, the size, the alpha flag and the version.
const HEADER_BITS: usize = 40;
const LONGEST_CODE: usize = 15;
const LITERALS: usize = 256;
const LENGTH_SYMBOLS: usize = 24;
const DISTANCE_SYMBOLS: usize = 40;
const MOST_CACHE_BITS: usize = 11;
/// The order in which the lengths of the code for code lengths are stored.
const LENGTH_ORDER: [usize; 19] = [
    17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
];

const BAD_CODE: &str = "it has a faulty prefix code";

pub fn count_groups(frame: &[u8], width: u32, height: u32) -> Result<u64, Damage> {
    const SUBTRACT_GREEN: usize = 2;
    const PALETTE: usize = 3;
    let mut stream = Stream {
        bytes: frame,
        position: HEADER_BITS,
    };
    let mut width = width as usize;
    let height = height as usize;
    let mut is_seen = [false; 4];
    while stream.flag()? {
        let transform = stream.bits(2)?;
        if std::mem::replace(&mut is_seen[transform], true) {
            return Err("it repeats a transform".into());
        }
        match transform {
            SUBTRACT_GREEN => {}
            PALETTE => {
                let colours = stream.bits(8)? + 1;
                stream.image(colours)?;
                width = width.div_ceil(indices_per_pixel(colours));
            }
            _ => drop(stream.image_of_blocks(width, height)?),
        }
    }
    stream.cache_size()?;
    if !stream.flag()? {
        return Ok(1);
    }
    Ok(stream.image_of_blocks(width, height)? as u64 + 1)
}

/// The indices into a small palette are packed.
fn indices_per_pixel(colours: usize) -> usize {
    match colours {
        ..=2 => 8,
        3..=4 => 4,
        5..=16 => 2,
        _ => 1,
    }
}

/// A canonical prefix code.
struct Code {
    /// How many symbols have each length.
    counts: [usize; LONGEST_CODE + 1],
    /// From the shortest to the longest.
    symbols: Vec<usize>,
}

impl Code {
    /// Takes symbols with their lengths, where 0 means that the symbol is not used.
    fn new(lengths: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut used = Vec::from_iter(lengths.into_iter().filter(|&(_, length)| length > 0));
        used.sort_by_key(|&(_, length)| length);
        let mut counts = [0; LONGEST_CODE + 1];
        for &(_, length) in &used {
            counts[length] += 1;
        }
        let symbols = used.into_iter().map(|(symbol, _)| symbol).collect();
        Self { counts, symbols }
    }
}

struct Stream<'a> {
    bytes: &'a [u8],
    /// In bits.
    position: usize,
}

impl Stream<'_> {
    fn flag(&mut self) -> Result<bool, Damage> {
        let byte = self.bytes.get(self.position / 8).ok_or(ENDS_EARLY)?;
        let bit = byte >> (self.position % 8) & 1;
        self.position += 1;
        Ok(bit == 1)
    }

    /// The lowest bit comes first.
    fn bits(&mut self, count: usize) -> Result<usize, Damage> {
        (0..count)
            .map(|place| Ok(usize::from(self.flag()?) << place))
            .sum()
    }

    fn symbol(&mut self, code: &Code) -> Result<usize, Damage> {
        if let [only] = code.symbols[..] {
            return Ok(only);
        }
        let mut shorter = 0;
        let mut rank = 0;
        for &count in &code.counts[1..] {
            rank = 2 * rank + self.bits(1)?;
            if rank < count {
                return Ok(code.symbols[shorter + rank]);
            }
            rank -= count;
            shorter += count;
        }
        Err(BAD_CODE.into())
    }

    fn code(&mut self, alphabet: usize) -> Result<Code, Damage> {
        let is_simple = self.flag()?;
        if !is_simple {
            return Ok(Code::new(self.lengths(alphabet)?.into_iter().enumerate()));
        }
        let has_second = self.flag()?;
        let first_bits = if self.flag()? { 8 } else { 1 };
        let mut lengths = vec![(self.bits(first_bits)?, 1)];
        if has_second {
            lengths.push((self.bits(8)?, 1));
        }
        if lengths.iter().any(|&(symbol, _)| symbol >= alphabet) {
            return Err(BAD_CODE.into());
        }
        Ok(Code::new(lengths))
    }

    /// The length of each symbol's code. They are stored in runs, in a prefix code of their own.
    fn lengths(&mut self, alphabet: usize) -> Result<Vec<usize>, Damage> {
        const REPEAT: usize = 16;
        const FEW_ZEROS: usize = 17;
        const MANY_ZEROS: usize = 18;
        let mut own_lengths = [0; LENGTH_ORDER.len()];
        for &symbol in &LENGTH_ORDER[..4 + self.bits(4)?] {
            own_lengths[symbol] = self.bits(3)?;
        }
        let code = Code::new(own_lengths.into_iter().enumerate());
        let mut runs = alphabet;
        if self.flag()? {
            let count_bits = 2 + 2 * self.bits(3)?;
            runs = 2 + self.bits(count_bits)?;
        }
        let mut lengths = Vec::new();
        let mut last_used = 8;
        while runs > 0 && lengths.len() < alphabet {
            let (length, count) = match self.symbol(&code)? {
                REPEAT => (last_used, 3 + self.bits(2)?),
                FEW_ZEROS => (0, 3 + self.bits(3)?),
                MANY_ZEROS => (0, 11 + self.bits(7)?),
                length => (length, 1),
            };
            if length > 0 {
                last_used = length;
            }
            lengths.resize(lengths.len() + count, length);
            runs -= 1;
        }
        if lengths.len() > alphabet {
            return Err(BAD_CODE.into());
        }
        Ok(lengths)
    }

    fn cache_size(&mut self) -> Result<usize, Damage> {
        if !self.flag()? {
            return Ok(0);
        }
        match self.bits(4)? {
            bits @ 1..=MOST_CACHE_BITS => Ok(1 << bits),
            _ => Err("it has a faulty colour cache".into()),
        }
    }

    /// The length or the distance of a copy, of which `symbol` gives the top two bits.
    fn copy_number(&mut self, symbol: usize) -> Result<usize, Damage> {
        if symbol < 4 {
            return Ok(symbol + 1);
        }
        let low_bits = symbol / 2 - 1;
        Ok(((2 + symbol % 2) << low_bits) + self.bits(low_bits)? + 1)
    }

    /// [`Stream::image`] for one that has a pixel for each square block of the picture.
    fn image_of_blocks(&mut self, width: usize, height: usize) -> Result<usize, Damage> {
        let side = 4 << self.bits(3)?;
        self.image(width.div_ceil(side) * height.div_ceil(side))
    }

    /// Reads through an image, and gives the largest number that its red and green bytes make.
    /// Copies and the cache only repeat pixels, so no pixel needs to be kept.
    fn image(&mut self, pixels: usize) -> Result<usize, Damage> {
        let cache_size = self.cache_size()?;
        let green = self.code(LITERALS + LENGTH_SYMBOLS + cache_size)?;
        let red = self.code(LITERALS)?;
        let blue = self.code(LITERALS)?;
        let alpha = self.code(LITERALS)?;
        let distance = self.code(DISTANCE_SYMBOLS)?;
        let mut largest = 0;
        let mut done = 0;
        while done < pixels {
            let symbol = self.symbol(&green)?;
            if symbol < LITERALS {
                largest = largest.max(self.symbol(&red)? << 8 | symbol);
                self.symbol(&blue)?;
                self.symbol(&alpha)?;
                done += 1;
            } else if symbol < LITERALS + LENGTH_SYMBOLS {
                done += self.copy_number(symbol - LITERALS)?;
                let symbol = self.symbol(&distance)?;
                self.copy_number(symbol)?;
            } else {
                done += 1;
            }
        }
        Ok(largest)
    }
}
