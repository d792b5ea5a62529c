//! JPEG files. The header is read here, since the decoder copies the whole file to read it.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;
use image::{DynamicImage, ImageDecoder};

use super::{Damage, Decoded, ENDS_EARLY, Header};

/// Three channels, in the picture and in a copy.
const LEAST_BYTES_PER_PIXEL: u64 = 6;
/// Three channels, and one byte for the decoder's notes on each block.
const BYTES_BESIDE_COEFFICIENTS: u64 = 4;
/// The decoder works on rows of blocks up to 32 pixels high, and pads the picture to whole blocks.
const BYTES_PER_EDGE_PIXEL: u64 = 1024;
/// The decoder's copy of the file, and its lists of metadata if every segment is tiny.
const BYTES_PER_FILE_BYTE: u64 = 7;
/// The segments and stray bytes before the first scan. A camera writes a few dozen.
const MOST_STEPS: usize = 1 << 16;

const START_OF_SCAN: u8 = 0xda;
const END: [u8; 2] = [0xff, 0xd9];

pub fn header(bytes: &[u8]) -> Result<Header, Damage> {
    // Each has a marker and a length first, and a frame has its precision then.
    let frame = seek(bytes, is_start_of_frame)?.first_chunk::<10>();
    let &[_, marker, _, _, _, size @ .., components] = frame.ok_or(ENDS_EARLY)?;
    let &[_, _, _, _, in_first_scan] = scans(bytes)?.first_chunk().ok_or(ENDS_EARLY)?;
    let height = u16::from_be_bytes([size[0], size[1]]).into();
    let width = u16::from_be_bytes([size[2], size[3]]).into();
    // A picture that comes in several scans is kept as coefficients until the last.
    let coefficient = if is_progressive(marker) {
        size_of::<i16>()
    } else if in_first_scan != components {
        size_of::<i32>()
    } else {
        0
    };
    let coefficients = coefficient as u64 * u64::from(components);
    let edge_bytes = BYTES_PER_EDGE_PIXEL * u64::from(width + height);
    Ok(Header {
        width,
        height,
        bytes_per_pixel: LEAST_BYTES_PER_PIXEL.max(BYTES_BESIDE_COEFFICIENTS + coefficients),
        other_bytes: BYTES_PER_FILE_BYTE * bytes.len() as u64 + edge_bytes,
    })
}

pub fn decode(bytes: &[u8], header: &Header) -> Result<Decoded, Damage> {
    // The decoder would fill in what is missing.
    if !scans(bytes)?.windows(2).any(|marker| marker == END) {
        return Err(ENDS_EARLY.into());
    }
    let mut decoder = JpegDecoder::new(Cursor::new(bytes))?;
    if decoder.dimensions() != (header.width, header.height) {
        return Err("it gives two sizes".into());
    }
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

/// The gaps in the range are markers of other kinds.
fn is_start_of_frame(marker: u8) -> bool {
    matches!(marker, 0xc0..=0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf)
}

fn is_progressive(start_of_frame: u8) -> bool {
    matches!(start_of_frame, 0xc2 | 0xc6 | 0xca | 0xce)
}

/// These have no length, so the decoder could find a frame in what `seek` would step over.
fn stands_alone(marker: u8) -> bool {
    matches!(marker, 0x00 | 0x01 | 0xd0..=0xd9)
}

fn scans(bytes: &[u8]) -> Result<&[u8], Damage> {
    seek(bytes, |marker| marker == START_OF_SCAN)
}

/// The file from the first wanted marker on. It steps over whole segments, since a thumbnail in
/// one has markers of its own.
fn seek(bytes: &[u8], is_wanted: impl Fn(u8) -> bool) -> Result<&[u8], Damage> {
    let mut rest = &bytes[2..];
    for _ in 0..MOST_STEPS {
        rest = match *rest {
            [0xff, marker, ..] if is_wanted(marker) => return Ok(rest),
            [0xff, marker, ..] if stands_alone(marker) => {
                return Err("it has a stray marker before its pixels".into());
            }
            [0xff, 0xff, ..] => &rest[1..],
            [0xff, _, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([high, low]));
                rest.get(2 + length..).unwrap_or(&[])
            }
            [_, ..] => &rest[1..],
            [] => return Err(ENDS_EARLY.into()),
        };
    }
    Err(format!("its first {MOST_STEPS} parts hold no pixels").into())
}
