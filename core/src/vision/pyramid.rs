//! A picture at every halving of its size, so that it can be sampled at any spacing without aliasing.

use image::{RgbImage, imageops};

/// A place or a distance, as x and y. The top left pixel covers 0 to 1 in both.
pub type Xy = [f32; 2];
/// Red, green and blue, from 0 to 255.
pub type Colour = [f32; 3];

/// One number for a colour.
pub type Shade = fn(Colour) -> f32;

/// The largest channel, by which a deep blue is as bright as a yellow.
pub fn brightness([red, green, blue]: Colour) -> f32 {
    red.max(green).max(blue)
}

/// Brightness as JPEG keeps it, in more detail than colour.
pub fn luma([red, green, blue]: Colour) -> f32 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

pub fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

pub struct Pyramid(Vec<RgbImage>);

impl Pyramid {
    /// `picture` has at least one pixel.
    pub fn new(picture: RgbImage) -> Self {
        let smaller =
            |level: &RgbImage| (level.width().min(level.height()) >= 16).then(|| halved(level));
        Self(std::iter::successors(Some(picture), smaller).collect())
    }

    pub fn size(&self) -> Xy {
        [self.0[0].width() as f32, self.0[0].height() as f32]
    }

    /// The level to use for samples that lie `spacing` pixels apart.
    pub fn level(&self, spacing: f32) -> Level<'_> {
        let halvings = (spacing.max(1.0).log2() as usize).min(self.0.len() - 1);
        Level {
            picture: &self.0[halvings],
            scale: 0.5f32.powi(halvings as i32),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Level<'a> {
    picture: &'a RgbImage,
    /// Its pixels to one of the whole picture's.
    scale: f32,
}

impl Level<'_> {
    /// Its pixels between two corners in the whole picture, with the corners that they really have.
    pub fn crop(self, corners: [Xy; 2]) -> (RgbImage, [Xy; 2]) {
        let size = [self.picture.width(), self.picture.height()];
        let [from, to] = corners
            .map(|corner| [0, 1].map(|axis| ((corner[axis] * self.scale) as u32).min(size[axis])));
        let part = imageops::crop_imm(
            self.picture,
            from[0],
            from[1],
            to[0] - from[0],
            to[1] - from[1],
        )
        .to_image();
        (
            part,
            [from, to].map(|corner| corner.map(|pixels| pixels as f32 / self.scale)),
        )
    }

    /// Bilinear, at a place in the whole picture. Beyond an edge the edge goes on.
    #[inline]
    pub fn colour(self, [x, y]: Xy) -> Colour {
        let taps = |place: f32, length: u32| {
            let place = (place * self.scale - 0.5).clamp(0.0, (length - 1) as f32);
            let before = place as u32;
            (before, (before + 1).min(length - 1), place - before as f32)
        };
        let ((left, right, across), (top, bottom, down)) = (
            taps(x, self.picture.width()),
            taps(y, self.picture.height()),
        );
        let pixel = |x, y| self.picture.get_pixel(x, y).0.map(f32::from);
        let in_row = |y| blend(pixel(left, y), pixel(right, y), across);
        blend(in_row(top), in_row(bottom), down)
    }
}

fn halved(picture: &RgbImage) -> RgbImage {
    let mut half = RgbImage::new(picture.width() / 2, picture.height() / 2);
    let (row_bytes, half_row_bytes) = (3 * picture.width() as usize, 3 * half.width() as usize);
    for (rows, half_row) in picture
        .chunks_exact(2 * row_bytes)
        .zip(half.chunks_exact_mut(half_row_bytes))
    {
        let (upper, lower) = rows.split_at(row_bytes);
        let squares = upper
            .as_chunks::<6>()
            .0
            .iter()
            .zip(lower.as_chunks::<6>().0);
        for ((upper, lower), pixel) in squares.zip(half_row.as_chunks_mut::<3>().0) {
            let sum = |at: usize| {
                [upper[at], upper[at + 3], lower[at], lower[at + 3]]
                    .map(u16::from)
                    .iter()
                    .sum::<u16>()
            };
            *pixel = std::array::from_fn(|channel| ((sum(channel) + 2) / 4) as u8);
        }
    }
    half
}
