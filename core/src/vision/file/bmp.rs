//! BMP files. The size is read here, since the decoder takes a very large one for damage.

use image::DynamicImage;
use image::codecs::bmp::BmpDecoder;
use image::metadata::Orientation;

use super::{Damage, Decoded, ENDS_EARLY, Header, watched};
use crate::budget::Budget;

/// Four channels in the picture, and three in a copy.
const BYTES_PER_PIXEL: u64 = 7;
/// The picture's header follows the file's. It begins with its length, which tells its version.
const FILE_HEADER: usize = 14;
const OLDEST_HEADER: i32 = 12;
const LONGEST_HEADER: i32 = 124;

pub fn header(bytes: &[u8]) -> Result<Header, Damage> {
    let (fields, _) = bytes.get(FILE_HEADER..).unwrap_or_default().as_chunks();
    let fields = fields.first_chunk().ok_or(ENDS_EARLY)?;
    let [width, height] = match fields.map(i32::from_le_bytes) {
        // Its sides have 16 bits each.
        [OLDEST_HEADER, sides, _] => [sides as u32 & 0xffff, sides as u32 >> 16],
        // A height below 0 says that the top row comes first.
        [OLDEST_HEADER..=LONGEST_HEADER, width, height] => [width, height].map(i32::unsigned_abs),
        _ => return Err("its header is of no known kind".into()),
    };
    Ok(Header {
        width,
        height,
        bytes_per_pixel: BYTES_PER_PIXEL,
        other_bytes: 0,
    })
}

pub fn decode(bytes: &[u8], budget: &Budget) -> Result<Decoded, Damage> {
    let decoder = BmpDecoder::new(watched::reader(bytes, budget))?;
    let picture = DynamicImage::from_decoder(decoder)?;
    Ok((picture, Orientation::NoTransforms))
}
