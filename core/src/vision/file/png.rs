//! PNG files. The `png` crate is called directly, since `image` cannot make it skip metadata.

use std::io::{BufRead, Cursor, Seek};

use image::{DynamicImage, ImageBuffer};
use png::{BitDepth, ColorType, Decoder, Limits, Transformations};

use super::{Damage, Decoded, Header, orientation, watched};
use crate::budget::Budget;

/// For a row and the EXIF chunk, which in a JPEG could not pass 64 KiB.
const BUFFER_BYTES: usize = 1 << 20;
/// Four channels, in the picture and in a copy.
const SAMPLES_PER_PIXEL: u64 = 8;

pub fn header(bytes: &[u8]) -> Result<Header, Damage> {
    let mut decoder = decoder(Cursor::new(bytes));
    let info = decoder.read_header_info()?;
    let bytes_per_sample = (info.bit_depth as u64).div_ceil(8);
    Ok(Header {
        width: info.width,
        height: info.height,
        bytes_per_pixel: SAMPLES_PER_PIXEL * bytes_per_sample,
        // The EXIF chunk is copied once it is read.
        other_bytes: 2 * BUFFER_BYTES as u64,
    })
}

pub fn decode(bytes: &[u8], budget: &Budget) -> Result<Decoded, Damage> {
    let mut reader = decoder(watched::reader(bytes, budget)).read_info()?;
    let orientation = orientation(reader.info().exif_metadata.as_deref());
    let (width, height) = reader.info().size();
    let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    reader.next_frame(&mut samples)?;
    let (colour, depth) = reader.output_color_type();
    if depth == BitDepth::Sixteen {
        samples = samples.as_chunks().0.iter().map(narrowed).collect();
    }
    let picture = match colour {
        ColorType::Grayscale => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma8)
        }
        ColorType::GrayscaleAlpha => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8)
        }
        ColorType::Rgb | ColorType::Indexed => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8)
        }
        ColorType::Rgba => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8)
        }
    };
    Ok((picture.ok_or("it lacks pixels")?, orientation))
}

fn decoder<File: BufRead + Seek>(file: File) -> Decoder<File> {
    let limits = Limits {
        bytes: BUFFER_BYTES,
    };
    let mut decoder = Decoder::new_with_limits(file, limits);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(Transformations::EXPAND);
    decoder
}

/// The nearest 8-bit sample to a 16-bit one.
fn narrowed(sample: &[u8; 2]) -> u8 {
    const STEP: u32 = u16::MAX as u32 / u8::MAX as u32;
    ((u32::from(u16::from_be_bytes(*sample)) + STEP / 2) / STEP) as u8
}
