//! Paints stand-ins for the games' screenshots, which may not ship. Tests read them, and they widen
//! what the networks learn from.

mod canvas;
mod pad;
mod pointer;
mod sigmar;

use image::{Rgb, RgbImage};
use rand::SeedableRng;

use self::canvas::Canvas;
use super::game::Game;
use super::lattice::{Lattice, reach};
use super::pyramid::Xy;
use crate::production::Random;

/// In pitches, from the outermost centres.
const MARGIN: f32 = 1.5;
const MARGIN_COLOUR: Rgb<u8> = Rgb([44, 45, 42]);

/// A painted screenshot.
pub struct Mock {
    /// The board, with a dark margin.
    pub picture: RgbImage,
    /// The pixel at each cell's centre, in board order.
    pub centres: Vec<Xy>,
}

/// Paints `board` with cells `pitch` pixels apart, or nothing if it is no board of `game`. Each
/// seed gives another skin, or fades other marbles.
pub fn paint(game: Game, board: &str, pitch: f32, seed: u64) -> Option<Mock> {
    paint_on(None, game, board, pitch, seed)
}

/// Paints a Puzzle & Dragons `board` as [`paint`] does, but on a plain page of this colour.
pub fn paint_on_page(board: &str, pitch: f32, seed: u64, page: Rgb<u8>) -> Option<Mock> {
    paint_on(Some(page), Game::Pad, board, pitch, seed)
}

/// Adds a mouse pointer whose tip is at `pixel`, to a picture whose cells are `pitch` pixels apart.
/// Each seed gives another hand or arrow.
pub fn with_pointer(picture: RgbImage, pixel: Xy, pitch: f32, seed: u64) -> RgbImage {
    let lattice = Lattice {
        centre: pixel,
        pitch: [pitch; 2],
    };
    let mut canvas = Canvas { picture, lattice };
    pointer::paint(&mut canvas, &mut Random::seed_from_u64(seed));
    canvas.picture
}

fn paint_on(page: Option<Rgb<u8>>, game: Game, board: &str, pitch: f32, seed: u64) -> Option<Mock> {
    let places = game.places(&game.row_lengths(board.len())?);
    let mut cells = Vec::new();
    for (&place, letter) in places.iter().zip(board.bytes()) {
        cells.push((place, game.class_of(letter)?));
    }
    let centre = reach(&places).map(|pitches| ((pitches + MARGIN) * pitch).round());
    let [width, height] = centre.map(|pixels| 2 * pixels as u32);
    let picture = RgbImage::from_pixel(width, height, page.unwrap_or(MARGIN_COLOUR));
    let lattice = Lattice {
        centre,
        pitch: [pitch; 2],
    };
    let mut canvas = Canvas { picture, lattice };
    let mut random = Random::seed_from_u64(seed);
    match game {
        Game::Pad => {
            if page.is_none() {
                pad::chequer(&mut canvas, &places);
            }
            pad::paint(&mut canvas, &cells, &mut random);
        }
        Game::Sigmar => sigmar::paint(&mut canvas, &cells, &mut random),
    }
    Some(Mock {
        centres: places.iter().map(|&place| lattice.pixel(place)).collect(),
        picture: canvas.picture,
    })
}

/// Paints a Puzzle & Dragons `board` as [`paint`] does, and crosses out each cell whose index in
/// board order `is_crossed`. Those orbs keep the share `brightness` of their light.
pub fn paint_crossed(
    board: &str,
    pitch: f32,
    seed: u64,
    brightness: f32,
    is_crossed: impl Fn(usize) -> bool,
) -> Option<Mock> {
    let Mock { picture, centres } = paint(Game::Pad, board, pitch, seed)?;
    let lattice = Lattice {
        centre: [0.0; 2],
        pitch: [pitch; 2],
    };
    let mut canvas = Canvas { picture, lattice };
    for (index, centre) in centres.iter().enumerate() {
        if is_crossed(index) {
            let place = centre.map(|pixels| pixels / pitch);
            pad::cross_out(&mut canvas, place, brightness);
        }
    }
    let picture = canvas.picture;
    Some(Mock { picture, centres })
}
