//! Paints stand-ins for the games' screenshots, which may not ship. Tests read them, and they widen
//! what the networks learn from.

mod pad;
mod sigmar;

use image::{Rgb, RgbImage};
use rand::SeedableRng;

use super::Game;
use super::lattice::Lattice;
use super::pyramid::{Colour, Xy, blend};
use crate::production::Random;

/// A painted screenshot.
pub struct Mock {
    /// The board, with a dark margin.
    pub picture: RgbImage,
    /// The pixel at each cell's centre, in board order.
    pub centres: Vec<Xy>,
}

/// Paints `board` with cells `pitch` pixels apart, or nothing if it is no board of `game`. Each seed
/// gives another skin, or fades other marbles.
pub fn paint(game: Game, board: &str, pitch: f32, seed: u64) -> Option<Mock> {
    let places = game.places(&game.row_lengths(board.len())?);
    let classes = board
        .bytes()
        .map(|letter| game.letters().iter().position(|&known| known == letter));
    let cells: Vec<(Xy, usize)> = places
        .iter()
        .copied()
        .zip(classes.collect::<Option<Vec<_>>>()?)
        .collect();
    let centre = [0, 1].map(|axis| {
        ((places.iter().map(|place| place[axis]).fold(0.0, f32::max) + 1.5) * pitch).round()
    });
    let picture = RgbImage::from_pixel(
        2 * centre[0] as u32,
        2 * centre[1] as u32,
        Rgb([44, 45, 42]),
    );
    let mut canvas = Canvas {
        picture,
        lattice: Lattice {
            centre,
            pitch: [pitch; 2],
        },
    };
    let mut random = Random::seed_from_u64(seed);
    match game {
        Game::Pad => pad::paint(&mut canvas, &cells, &mut random),
        Game::Sigmar => sigmar::paint(&mut canvas, &cells, &mut random),
    }
    Some(Mock {
        centres: places
            .iter()
            .map(|&place| canvas.lattice.pixel(place))
            .collect(),
        picture: canvas.picture,
    })
}

struct Canvas {
    picture: RgbImage,
    lattice: Lattice,
}

/// Paints shapes that are given by their signed distance, in pitches, at a place from the brush's own.
struct Brush<'a> {
    canvas: &'a mut Canvas,
    place: Xy,
    reach: f32,
    opacity: f32,
}

impl Canvas {
    fn brush(&mut self, place: Xy, reach: f32) -> Brush<'_> {
        Brush {
            canvas: self,
            place,
            reach,
            opacity: 1.0,
        }
    }
}

impl Brush<'_> {
    fn fill(&mut self, colour: Colour, shape: impl Fn(Xy) -> f32) {
        self.shade(|_| colour, shape);
    }

    fn shade(&mut self, colour: impl Fn(Xy) -> Colour, shape: impl Fn(Xy) -> f32) {
        let Canvas { picture, lattice } = &mut *self.canvas;
        let (centre, pitch) = (lattice.pixel(self.place), lattice.pitch[0]);
        let span = |axis: usize, length: u32| {
            (centre[axis] - self.reach * pitch) as u32
                ..length.min((centre[axis] + self.reach * pitch) as u32 + 1)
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
                    *pixel = blend(pixel.map(f32::from), colour(place), coverage * self.opacity)
                        .map(|channel| channel.round() as u8);
                }
            }
        }
    }
}

fn length([x, y]: Xy) -> f32 {
    (x * x + y * y).sqrt()
}

fn disc(centre: Xy, radius: f32) -> impl Fn(Xy) -> f32 {
    move |[x, y]| length([x - centre[0], y - centre[1]]) - radius
}

fn square(reach: f32) -> impl Fn(Xy) -> f32 {
    move |[x, y]| x.abs().max(y.abs()) - reach
}
