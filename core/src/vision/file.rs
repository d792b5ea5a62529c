//! Picture files. Their headers are checked before any pixel is decoded.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use super::error::Unread;
use crate::budget::Demand;

const MOST_PIXELS: u64 = 25_000_000;
const LONGEST_SIDE: u32 = 16_384;
/// Beside the decoded picture: the decoder's buffers, a turned or converted copy, and the pyramid.
const WORKING_BYTES_PER_PIXEL: u64 = 10;
/// What compressed metadata may unpack to. The pixels have limits of their own.
const LARGEST_METADATA: u64 = 16 << 20;
/// A 1440p picture takes less.
const MOST_QUICK_BYTES: usize = 60 << 20;

/// A PNG, JPEG or WebP file whose size is within the limits.
#[derive(Clone)]
pub struct Screenshot<Bytes> {
    bytes: Bytes,
    format: ImageFormat,
    memory: usize,
}

impl<Bytes: AsRef<[u8]>> Screenshot<Bytes> {
    /// Reads only the header. The format is known by the bytes.
    pub fn open(bytes: Bytes) -> Result<Self, Unread> {
        let format = format_of(bytes.as_ref())?;
        let decoder = decoder(bytes.as_ref(), format)?;
        let (width, height) = decoder.dimensions();
        let memory = decoder.total_bytes();
        drop(decoder);
        let pixels = u64::from(width) * u64::from(height);
        if pixels > MOST_PIXELS || width.max(height) > LONGEST_SIDE {
            return Err(Unread::TooLarge(format!(
                "the picture has {width}×{height} pixels, but may have {MOST_PIXELS} at most, and \
                 {LONGEST_SIDE} to a side; crop it or scale it down"
            )));
        }
        Ok(Self {
            bytes,
            format,
            memory: (memory + pixels * WORKING_BYTES_PER_PIXEL) as usize,
        })
    }

    /// What reading it may take of the machine.
    pub fn demand(&self) -> Demand {
        if self.memory <= MOST_QUICK_BYTES {
            Demand::quick(self.memory)
        } else {
            Demand::long(self.memory)
        }
    }

    /// Turned upright by its EXIF tag.
    pub(super) fn decode(&self) -> Result<RgbImage, Unread> {
        let bytes = self.bytes.as_ref();
        // The decoders of these two fill in what is missing.
        let is_whole = match self.format {
            ImageFormat::Jpeg => jpeg_has_its_end(bytes),
            ImageFormat::WebP => webp_has_its_length(bytes),
            _ => true,
        };
        if !is_whole {
            return Err(damaged(self.format, "it ends too early"));
        }
        let failed = |error: ImageError| damaged(self.format, &error.to_string());
        let mut decoder = decoder(bytes, self.format)?;
        let orientation = decoder.orientation().map_err(failed)?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(failed)?;
        picture.apply_orientation(orientation);
        let picture = picture.into_rgb8();
        if picture.is_empty() {
            return Err(damaged(self.format, "it has no pixels"));
        }
        Ok(picture)
    }
}

fn format_of(bytes: &[u8]) -> Result<ImageFormat, Unread> {
    let cause = match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => {
            return Ok(format);
        }
        _ if bytes.is_empty() => "the file is empty",
        Ok(format) => &format!("the picture is in the format {}", name(format)),
        _ if bytes.starts_with(b"\x89PNG") => "the PNG has lost its line breaks",
        _ if bytes.get(4..8) == Some(b"ftyp") => "the file is a HEIF picture or a video",
        _ => "the file is not a picture",
    };
    Err(Unread::Unreadable(format!(
        "{cause}; give a PNG, JPEG or WebP file"
    )))
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, Unread> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(LARGEST_METADATA);
    reader.limits(limits);
    reader
        .into_decoder()
        .map_err(|error| damaged(format, &error.to_string()))
}

fn name(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}

fn damaged(format: ImageFormat, cause: &str) -> Unread {
    let name = name(format);
    let cause = cause.trim();
    Unread::Unreadable(format!("the {name} is cut off or damaged ({cause})"))
}

/// The file begins with four letters, and then four bytes that give the length of the rest.
fn webp_has_its_length(bytes: &[u8]) -> bool {
    let Some((&length, rest)) = bytes[4..].split_first_chunk() else {
        return false;
    };
    u32::from_le_bytes(length) as usize <= rest.len()
}

/// Steps over the segments before the scan, since a thumbnail in them has its own end marker.
fn jpeg_has_its_end(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END: [u8; 2] = [0xff, 0xd9];
    let mut rest = &bytes[2..];
    loop {
        rest = match *rest {
            [0xff, START_OF_SCAN, ..] => return rest.windows(2).any(|marker| marker == END),
            [0xff, 0xff, ..] => &rest[1..],
            [0xff, _, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([high, low]));
                rest.get(2 + length..).unwrap_or(&[])
            }
            [_, ..] => &rest[1..],
            [] => return false,
        };
    }
}
