//! The part of a screenshot that has the board, kept so that a reading can be drawn over it.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use svg::node::element::Image;

use super::lattice::{Lattice, reach};
use super::pyramid::{Pyramid, Xy};
use crate::games::drawing::Point;
use crate::games::pad::CELL;

/// In pitches, from the outermost centres.
const MARGIN: f32 = 1.2;
/// A backdrop has up to twice as many pixels to a cell.
const DETAIL: f32 = 64.0;
const JPEG_QUALITY: u8 = 80;

#[derive(Clone, Debug)]
pub struct Backdrop {
    picture: RgbImage,
    /// In the screenshot's pixels.
    corners: [Xy; 2],
    pitch: Xy,
}

impl Backdrop {
    pub fn new(pyramid: &Pyramid, lattice: Lattice, places: &[Xy]) -> Self {
        let [right, bottom] = reach(places).map(|pitches| pitches + MARGIN);
        let wanted = [[-right, -bottom], [right, bottom]].map(|place| lattice.pixel(place));
        let (picture, corners) = pyramid.level(lattice.pitch[0] / DETAIL).crop(wanted);
        Self {
            picture,
            corners,
            pitch: lattice.pitch,
        }
    }

    /// Where a pixel of the screenshot is drawn.
    pub fn point(&self, pixel: Xy) -> Point {
        let [x, y] = [0, 1].map(|axis| (pixel[axis] - self.corners[0][axis]) / self.pitch[axis]);
        Point::new(x.into(), y.into()) * CELL
    }

    /// As it is drawn.
    pub fn size(&self) -> Point {
        self.point(self.corners[1])
    }

    pub fn image(&self) -> Image {
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)
            .encode_image(&self.picture)
            .expect("it fits in a JPEG");
        let address = format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg));
        let size = self.size();
        Image::new()
            .set("width", size.x)
            .set("height", size.y)
            .set("preserveAspectRatio", "none")
            .set("href", address)
    }
}
