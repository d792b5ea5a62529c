//! A picture at every halving of its size, to be sampled at any spacing without aliasing.

use image::{RgbImage, imageops};

/// A place or a distance, as x and y. The top left pixel covers 0 to 1 in both.
pub type Xy = [f32; 2];
/// Red, green and blue, from 0 to 255.
pub type Colour = [f32; 3];

/// A level with a shorter side than this is not halved again.
const LEAST_HALVED_SIDE: u32 = 16;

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

pub fn mean_colour(colours: &[Colour]) -> Colour {
    std::array::from_fn(|channel| {
        let sum: f32 = colours.iter().map(|colour| colour[channel]).sum();
        sum / colours.len() as f32
    })
}

pub struct Pyramid(Vec<RgbImage>);

impl Pyramid {
    /// `picture` has at least one pixel.
    pub fn new(picture: RgbImage) -> Self {
        let smaller = |level: &RgbImage| {
            (level.width().min(level.height()) >= LEAST_HALVED_SIDE).then(|| halved(level))
        };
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
    /// Its pixels between two corners in the whole picture, and the corners that they really have.
    pub fn crop(self, corners: [Xy; 2]) -> (RgbImage, [Xy; 2]) {
        let size = [self.picture.width(), self.picture.height()];
        let [from, to] = corners
            .map(|corner| [0, 1].map(|axis| ((corner[axis] * self.scale) as u32).min(size[axis])));
        let width = to[0] - from[0];
        let height = to[1] - from[1];
        let part = imageops::crop_imm(self.picture, from[0], from[1], width, height).to_image();
        let corners = [from, to].map(|corner| corner.map(|pixels| pixels as f32 / self.scale));
        (part, corners)
    }

    /// Bilinear, at a place in the whole picture. Beyond an edge the edge goes on.
    #[inline]
    pub fn colour(self, [x, y]: Xy) -> Colour {
        let taps = |place: f32, length: u32| {
            let place = (place * self.scale - 0.5).clamp(0.0, (length - 1) as f32);
            let before = place as u32;
            (before, (before + 1).min(length - 1), place - before as f32)
        };
        let (left, right, across) = taps(x, self.picture.width());
        let (top, bottom, down) = taps(y, self.picture.height());
        let pixel = |x, y| self.picture.get_pixel(x, y).0.map(f32::from);
        let in_row = |y| blend(pixel(left, y), pixel(right, y), across);
        blend(in_row(top), in_row(bottom), down)
    }
}

fn halved(picture: &RgbImage) -> RgbImage {
    let mut half = RgbImage::new(picture.width() / 2, picture.height() / 2);
    let row_bytes = 3 * picture.width() as usize;
    let half_row_bytes = 3 * half.width() as usize;
    let row_pairs = picture.chunks_exact(2 * row_bytes);
    for (rows, half_row) in row_pairs.zip(half.chunks_exact_mut(half_row_bytes)) {
        let (upper, lower) = rows.split_at(row_bytes);
        // Six bytes are two pixels side by side.
        let (upper, _) = upper.as_chunks::<6>();
        let (lower, _) = lower.as_chunks::<6>();
        let (pixels, _) = half_row.as_chunks_mut::<3>();
        for ((upper, lower), pixel) in upper.iter().zip(lower).zip(pixels) {
            *pixel = std::array::from_fn(|at| {
                let square = [upper[at], upper[at + 3], lower[at], lower[at + 3]];
                let sum: u16 = square.map(u16::from).iter().sum();
                ((sum + 2) / 4) as u8
            });
        }
    }
    half
}
