//! GIF files. The header is read here, since the decoder copies all metadata to read it.

use image::codecs::gif::GifDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, Limits};

use super::{Damage, Decoded, ENDS_EARLY, Header, watched};
use crate::budget::Budget;

const CHANNELS: u64 = 4;
/// The canvas, a frame that does not fill it, and that frame's indices into the palette.
const BYTES_PER_PIXEL: u64 = 2 * CHANNELS + 1;
/// The decoder's growing copies of the metadata.
const BYTES_PER_FILE_BYTE: u64 = 3;

pub fn header(bytes: &[u8]) -> Result<Header, Damage> {
    // The signature and the version come first.
    let &[_, _, _, _, _, _, size @ ..] = bytes.first_chunk::<10>().ok_or(ENDS_EARLY)?;
    Ok(Header {
        width: u16::from_le_bytes([size[0], size[1]]).into(),
        height: u16::from_le_bytes([size[2], size[3]]).into(),
        bytes_per_pixel: BYTES_PER_PIXEL,
        other_bytes: BYTES_PER_FILE_BYTE * bytes.len() as u64,
    })
}

pub fn decode(bytes: &[u8], header: &Header, budget: &Budget) -> Result<Decoded, Damage> {
    let mut decoder = GifDecoder::new(watched::reader(bytes, budget))?;
    // A frame gives a size of its own.
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(CHANNELS * header.pixels());
    decoder.set_limits(limits)?;
    match DynamicImage::from_decoder(decoder) {
        Err(ImageError::Limits(_)) => Err("its frame is larger than its canvas".into()),
        picture => Ok((picture?, Orientation::NoTransforms)),
    }
}
