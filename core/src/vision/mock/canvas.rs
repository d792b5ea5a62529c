//! Paints shapes that are given by their signed distance, which is below 0 inside them.

use image::RgbImage;

use crate::vision::lattice::Lattice;
use crate::vision::pyramid::{Colour, Xy, blend};

pub struct Canvas {
    pub picture: RgbImage,
    pub lattice: Lattice,
}

/// Its shapes and colours are functions of a place, in pitches from the brush's own.
pub struct Brush<'a> {
    canvas: &'a mut Canvas,
    place: Xy,
    /// Nothing is painted further away than this.
    pub reach: f32,
    pub opacity: f32,
}

impl Canvas {
    pub fn brush(&mut self, place: Xy, reach: f32) -> Brush<'_> {
        Brush {
            canvas: self,
            place,
            reach,
            opacity: 1.0,
        }
    }
}

impl Brush<'_> {
    pub fn fill(&mut self, colour: Colour, shape: impl Fn(Xy) -> f32) {
        self.shade(|_| colour, shape);
    }

    pub fn shade(&mut self, colour: impl Fn(Xy) -> Colour, shape: impl Fn(Xy) -> f32) {
        let Canvas { picture, lattice } = &mut *self.canvas;
        let centre = lattice.pixel(self.place);
        let pitch = lattice.pitch[0];
        let span = |axis: usize, length: u32| {
            let first = (centre[axis] - self.reach * pitch) as u32;
            let last = (centre[axis] + self.reach * pitch) as u32;
            first..length.min(last + 1)
        };
        for y in span(1, picture.height()) {
            for x in span(0, picture.width()) {
                let place = [
                    (x as f32 + 0.5 - centre[0]) / pitch,
                    (y as f32 + 0.5 - centre[1]) / pitch,
                ];
                let coverage = (0.5 - shape(place) * pitch).min(1.0);
                if coverage > 0.0 {
                    let pixel = &mut picture.get_pixel_mut(x, y).0;
                    let mixed = blend(pixel.map(f32::from), colour(place), coverage * self.opacity);
                    *pixel = mixed.map(|channel| channel.round() as u8);
                }
            }
        }
    }
}

pub fn length([x, y]: Xy) -> f32 {
    (x * x + y * y).sqrt()
}

pub fn disc(centre: Xy, radius: f32) -> impl Fn(Xy) -> f32 {
    move |[x, y]| length([x - centre[0], y - centre[1]]) - radius
}

pub fn square(reach: f32) -> impl Fn(Xy) -> f32 {
    move |[x, y]| x.abs().max(y.abs()) - reach
}

/// A line from one place to another, `radius` thick to either side and with round ends.
pub fn stroke(from: Xy, to: Xy, radius: f32) -> impl Fn(Xy) -> f32 {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    // A dot is a stroke of no length.
    let squared_length = across * across + down * down + 1e-9;
    move |place| {
        let [x, y] = [place[0] - from[0], place[1] - from[1]];
        let along = ((x * across + y * down) / squared_length).clamp(0.0, 1.0);
        length([x - along * across, y - along * down]) - radius
    }
}
