//! A reading as a picture: each cell's letter, over the board's part of the screenshot.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use svg::node::element::{Group, Image};

use super::game::SURE;
use super::lattice::Lattice;
use super::pyramid::{Pyramid, Xy};
use super::{Game, Pixel, Reading};
use crate::games::Cell;
use crate::games::drawing::{Point, badge, framed};
use crate::games::pad::{CELL, route};
use crate::games::wording::counted;

/// In pitches, from the outermost centres.
const MARGIN: f32 = 1.2;
/// A backdrop has up to twice as many pixels to a cell.
const DETAIL: f32 = 64.0;

/// The part of a screenshot that has the board.
#[derive(Clone, Debug)]
pub struct Backdrop {
    picture: RgbImage,
    /// In the screenshot's pixels.
    corners: [Xy; 2],
    pitch: Xy,
}

impl Backdrop {
    pub fn new(pyramid: &Pyramid, lattice: Lattice, places: &[Xy]) -> Self {
        let reach =
            [0, 1].map(|axis| places.iter().map(|place| place[axis]).fold(0.0, f32::max) + MARGIN);
        let wanted = [reach.map(|pitches| -pitches), reach].map(|place| lattice.pixel(place));
        let (picture, corners) = pyramid.level(lattice.pitch[0] / DETAIL).crop(wanted);
        Self {
            picture,
            corners,
            pitch: lattice.pitch,
        }
    }

    /// Where a pixel of the screenshot is drawn.
    fn point(&self, pixel: Xy) -> Point {
        let [x, y] =
            [0, 1].map(|axis| f64::from((pixel[axis] - self.corners[0][axis]) / self.pitch[axis]));
        Point::new(x, y) * CELL
    }

    fn image(&self, size: Point) -> Image {
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, 80)
            .encode_image(&self.picture)
            .expect("it fits in a JPEG");
        let address = format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg));
        Image::new()
            .set("width", size.x)
            .set("height", size.y)
            .set("preserveAspectRatio", "none")
            .set("href", address)
    }
}

impl Reading {
    /// The board in the screenshot as an SVG picture, with what was read marked on it, and the cells
    /// that a solution has `touched`.
    pub fn picture(&self, touched: &[Cell]) -> String {
        let at = |Pixel { x, y }: Pixel| self.backdrop.point([x as f32, y as f32]);
        let size = self.backdrop.point(self.backdrop.corners[1]);
        let mut drawing = Group::new().add(self.backdrop.image(size));
        // The marks sit at corners, so that the cell itself still shows.
        let corner = Point::new(0.27, 0.27) * CELL;
        for (letter, cell) in self.board.chars().zip(&self.cells) {
            let colour = if cell.confidence < SURE {
                "#ff5a4d"
            } else {
                "#fff"
            };
            if letter != '.' || cell.confidence < SURE {
                drawing = drawing.add(badge(
                    &letter.to_string(),
                    at(cell.centre) - corner,
                    0.16 * CELL,
                    colour,
                ));
            }
        }
        if self.game == Game::Sigmar {
            for (pixel, number) in touched
                .iter()
                .filter_map(|&cell| self.centre(cell))
                .zip(1usize..)
            {
                drawing = drawing.add(badge(
                    &number.to_string(),
                    at(pixel) + corner,
                    0.16 * CELL,
                    "#ffd84d",
                ));
            }
        } else if !touched.is_empty() {
            let origin = at(self.cells[0].centre) - Point::new(0.5, 0.5) * CELL;
            drawing = drawing.add(route(touched).set("transform", format!("translate({origin})")));
        }
        let title = match self.uncertain.len() {
            0 => "Every cell is sure".to_owned(),
            count => format!("{}, marked in red", counted(count, "uncertain cell")),
        };
        framed(drawing, size, &title, &self.board)
    }
}
