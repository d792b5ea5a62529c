//! Picture files. Their headers are checked before any pixel is decoded.
//!
//! Each format's module says from the header alone how much memory its decoder may take, and then
//! holds the decoder to that, whatever the rest of the file claims.

mod bmp;
mod gif;
mod jpeg;
mod png;
mod prefix_codes;
mod watched;
mod webp;

use std::error::Error;

use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbImage};

use super::error::Unread;
use crate::budget::{Budget, Demand};

const MOST_PIXELS: u64 = 25_000_000;
const LONGEST_SIDE: u32 = 16_384;
/// For the search for a board, and for a decoder's rows and padding.
const WORKING_BYTES: u64 = 6 << 20;
/// A long phone's 1440p picture has fewer.
const MOST_QUICK_PIXELS: u64 = 4_800_000;
/// Such a picture takes less, unless its file is unusually large.
const MOST_QUICK_BYTES: u64 = 64 << 20;

const FORMATS: [ImageFormat; 5] = [
    ImageFormat::Png,
    ImageFormat::Jpeg,
    ImageFormat::WebP,
    ImageFormat::Gif,
    ImageFormat::Bmp,
];

const ENDS_EARLY: &str = "it ends too early";

/// What is wrong with a file.
type Damage = Box<dyn Error>;

/// A picture as it is stored, and the turn that makes it upright.
type Decoded = (DynamicImage, Orientation);

/// What a file says about itself.
#[derive(Clone, Copy)]
struct Header {
    width: u32,
    height: u32,
    /// The most that is held at once, of the picture and its turned or converted copy.
    bytes_per_pixel: u64,
    /// What the decoder may take beside that.
    other_bytes: u64,
}

impl Header {
    fn pixels(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}

/// A PNG, JPEG, WebP, GIF or BMP file whose size is within the limits.
#[derive(Clone)]
pub struct Screenshot<Bytes> {
    bytes: Bytes,
    format: ImageFormat,
    header: Header,
}

impl<Bytes: AsRef<[u8]>> Screenshot<Bytes> {
    /// Reads only the header. The format is known by the bytes.
    pub fn open(bytes: Bytes) -> Result<Self, Unread> {
        let format = format_of(bytes.as_ref())?;
        let header = match format {
            ImageFormat::Png => png::header(bytes.as_ref()),
            ImageFormat::Jpeg => jpeg::header(bytes.as_ref()),
            ImageFormat::Gif => gif::header(bytes.as_ref()),
            ImageFormat::Bmp => bmp::header(bytes.as_ref()),
            _ => webp::header(bytes.as_ref()),
        };
        let header = header.map_err(|damage| damaged(format, &damage.to_string()))?;
        let Header { width, height, .. } = header;
        if header.pixels() == 0 {
            return Err(damaged(format, "it has no pixels"));
        }
        if header.pixels() > MOST_PIXELS || width.max(height) > LONGEST_SIDE {
            return Err(Unread::TooLarge(format!(
                "the picture has {width}×{height} pixels, but may have {MOST_PIXELS} at most, and \
                 {LONGEST_SIDE} to a side; crop it or scale it down"
            )));
        }
        Ok(Self {
            bytes,
            format,
            header,
        })
    }

    /// What reading it may take of the machine.
    pub fn demand(&self) -> Demand {
        let pixels = self.header.pixels();
        let memory = pixels * self.header.bytes_per_pixel + self.header.other_bytes + WORKING_BYTES;
        if pixels <= MOST_QUICK_PIXELS && memory <= MOST_QUICK_BYTES {
            Demand::quick(memory as usize)
        } else {
            Demand::long(memory as usize)
        }
    }

    pub(super) fn pixels(&self) -> u64 {
        self.header.pixels()
    }

    /// Turned upright by its EXIF tag.
    pub(super) fn decode(&self, budget: &Budget) -> Result<RgbImage, Unread> {
        budget.poll()?;
        let bytes = self.bytes.as_ref();
        let decoded = match self.format {
            ImageFormat::Png => png::decode(bytes, budget),
            ImageFormat::Jpeg => jpeg::decode(bytes, &self.header),
            ImageFormat::Gif => gif::decode(bytes, &self.header, budget),
            ImageFormat::Bmp => bmp::decode(bytes, budget),
            _ => webp::decode(bytes, &self.header, budget),
        };
        // A decoder that was stopped reports damage.
        budget.poll()?;
        let (mut picture, orientation) =
            decoded.map_err(|damage| damaged(self.format, &damage.to_string()))?;
        picture.apply_orientation(orientation);
        Ok(picture.into_rgb8())
    }
}

fn format_of(bytes: &[u8]) -> Result<ImageFormat, Unread> {
    let cause = match image::guess_format(bytes) {
        Ok(format) if FORMATS.contains(&format) => return Ok(format),
        _ if bytes.is_empty() => "the file is empty",
        Ok(format) => &format!("the picture is in the format {}", name(format)),
        _ if bytes.starts_with(b"\x89PNG") => "the PNG has lost its line breaks",
        _ if bytes.get(4..8) == Some(b"ftyp") => "the file is a HEIF picture or a video",
        _ => "the file is not a picture",
    };
    Err(Unread::Unreadable(format!(
        "{cause}; give a PNG, JPEG, WebP, GIF or BMP file"
    )))
}

fn orientation(exif: Option<&[u8]>) -> Orientation {
    exif.and_then(Orientation::from_exif_chunk)
        .unwrap_or(Orientation::NoTransforms)
}

fn name(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}

fn damaged(format: ImageFormat, cause: &str) -> Unread {
    let name = name(format);
    let cause = cause.trim();
    Unread::Unreadable(format!("the {name} is cut off or damaged ({cause})"))
}
