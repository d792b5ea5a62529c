//! WebP files.
//!
//! The decoder has no limits, and believes the length of every chunk and the size of every frame.
//! So it is given only the colours of the first frame, as a plain file whose size is checked.
//! Transparency is of no use in finding a board.

use std::io::Cursor;

use image::codecs::webp::WebPDecoder;
use image::{DynamicImage, ImageDecoder, RgbImage, imageops};

use super::{Damage, Decoded, ENDS_EARLY, Header, orientation, prefix_codes, watched};
use crate::budget::Budget;

/// Four channels, in the picture and in a copy.
const BYTES_PER_PIXEL: u64 = 8;
/// The plain file, and the decoder's growing copies of a lossy frame.
const BYTES_PER_FILE_BYTE: u64 = 4;
/// For a lossless frame's tables, or for the longest partition that a lossy one can announce.
const LEAST_TABLE_BYTES: u64 = 16 << 20;
/// A large picture may have more tables.
const TABLE_BYTES_PER_PIXEL: u64 = 3;

/// `RIFF`, the length of the rest, and `WEBP`.
const FILE_HEADER: usize = 12;
/// A name and a length.
const CHUNK_HEADER: usize = 8;
/// The place, size, duration and flags of an animation's frame, which its own chunks follow.
const FRAME_HEADER: usize = 16;

const EXTENDED: &[u8] = b"VP8X";
const LOSSY: &[u8] = b"VP8 ";
const LOSSLESS: &[u8] = b"VP8L";
const ANIMATION_FRAME: &[u8] = b"ANMF";
const EXIF: &[u8] = b"EXIF";

struct Chunk<'a> {
    name: &'a [u8],
    data: &'a [u8],
}

pub fn header(bytes: &[u8]) -> Result<Header, Damage> {
    let (width, height) = match chunks(&bytes[FILE_HEADER..]).next() {
        // Four bytes of flags come first, and the sides are stored less one.
        Some(Chunk { name, data }) if name == EXTENDED => {
            (three_bytes(data, 4)? + 1, three_bytes(data, 7)? + 1)
        }
        // In a plain file, the decoder reads no further than the size.
        Some(_) => WebPDecoder::new(Cursor::new(bytes))?.dimensions(),
        None => return Err(ENDS_EARLY.into()),
    };
    let pixels = u64::from(width) * u64::from(height);
    Ok(Header {
        width,
        height,
        bytes_per_pixel: BYTES_PER_PIXEL,
        other_bytes: BYTES_PER_FILE_BYTE * bytes.len() as u64 + table_bytes(pixels),
    })
}

pub fn decode(bytes: &[u8], header: &Header, budget: &Budget) -> Result<Decoded, Damage> {
    // The file as a whole has the form of a chunk.
    chunks(bytes).next().ok_or(ENDS_EARLY)?;
    let body = &bytes[FILE_HEADER..];
    let (frame, [left, top]) = first_frame(body)?;
    let decoder = WebPDecoder::new(watched::reader(plain_file(&frame), budget))?;
    let (width, height) = decoder.dimensions();
    if left + width > header.width || top + height > header.height {
        return Err("its frame is larger than its canvas".into());
    }
    if width == 0 || height == 0 {
        return Err("its frame has no pixels".into());
    }
    if frame.name == LOSSLESS {
        let groups = prefix_codes::count_groups(frame.data, width, height)?;
        let most = table_bytes(header.pixels()) / prefix_codes::BYTES_PER_GROUP;
        if groups > most {
            return Err(format!("it has {groups} groups of codes, but may have {most}").into());
        }
    }
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if (width, height) != (header.width, header.height) {
        let frame = picture.into_rgb8();
        let mut canvas = RgbImage::new(header.width, header.height);
        imageops::replace(&mut canvas, &frame, left.into(), top.into());
        picture = canvas.into();
    }
    let exif = chunks(body).find(|chunk| chunk.name == EXIF);
    Ok((picture, orientation(exif.map(|chunk| chunk.data))))
}

fn table_bytes(pixels: u64) -> u64 {
    LEAST_TABLE_BYTES.max(TABLE_BYTES_PER_PIXEL * pixels)
}

/// The chunk with the first frame's colours, and the frame's place on the canvas.
fn first_frame(body: &[u8]) -> Result<(Chunk<'_>, [u32; 2]), Damage> {
    const NO_FRAME: &str = "it has no whole frame";
    let has_colours = |chunk: &Chunk| [LOSSY, LOSSLESS].contains(&chunk.name);
    let first = chunks(body).find(|chunk| has_colours(chunk) || chunk.name == ANIMATION_FRAME);
    let first = first.ok_or(NO_FRAME)?;
    if has_colours(&first) {
        return Ok((first, [0, 0]));
    }
    // The place is stored halved.
    let place = [three_bytes(first.data, 0)?, three_bytes(first.data, 3)?].map(|half| 2 * half);
    let inner = first.data.get(FRAME_HEADER..).ok_or(NO_FRAME)?;
    Ok((chunks(inner).find(has_colours).ok_or(NO_FRAME)?, place))
}

fn plain_file(frame: &Chunk) -> Vec<u8> {
    let length = frame.data.len() as u32;
    let whole = length + FILE_HEADER as u32;
    let head = [*b"RIFF", whole.to_le_bytes(), *b"WEBP"];
    let length = length.to_le_bytes();
    [head.as_flattened(), frame.name, &length, frame.data].concat()
}

/// It ends at a chunk that is cut off.
fn chunks(mut rest: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    std::iter::from_fn(move || {
        let (head, tail) = rest.split_first_chunk::<CHUNK_HEADER>()?;
        let (name, &length) = head.split_last_chunk()?;
        let (data, tail) = tail.split_at_checked(u32::from_le_bytes(length) as usize)?;
        // Chunks are padded to an even length.
        rest = tail.get(data.len() % 2..).unwrap_or_default();
        Some(Chunk { name, data })
    })
}

fn three_bytes(data: &[u8], start: usize) -> Result<u32, Damage> {
    match data.get(start..) {
        Some(&[low, middle, high, ..]) => Ok(u32::from_le_bytes([low, middle, high, 0])),
        _ => Err(ENDS_EARLY.into()),
    }
}
