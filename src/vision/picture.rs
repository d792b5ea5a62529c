//! A reading as a picture: each cell's letter, over the screenshot.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use svg::node::element::{Group, Image};

use super::game::SURE;
use super::{Game, Pixel, Reading};
use crate::games::drawing::{Point, badge, framed, polyline};
use crate::games::wording::counted;

const LONGEST_SIDE: f64 = 1400.0;

impl Reading {
    /// The screenshot as an SVG picture, with what was read marked on it, and the `gestures`.
    pub fn picture(&self, gestures: &[Pixel]) -> String {
        let scale = (LONGEST_SIDE / f64::from(self.width.max(self.height))).min(1.0);
        let at = |Pixel { x, y }: Pixel| Point::new(x.into(), y.into()) * scale;
        let (size, pitch) = (at(Pixel { x: self.width, y: self.height }), f64::from(self.pitch) * scale);

        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, 80).encode_image(&self.backdrop).expect("it fits in a JPEG");
        let address = format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg));
        let mut drawing =
            Group::new().add(Image::new().set("width", size.x).set("height", size.y).set("href", address));

        // The marks sit at a corner, so that the cell itself still shows.
        let corner = Point::new(0.28, 0.28) * pitch;
        for (letter, cell) in self.board.chars().zip(&self.cells) {
            let colour = if cell.confidence < SURE { "#ff5a4d" } else { "#fff" };
            if letter != '.' || cell.confidence < SURE {
                drawing = drawing.add(badge(&letter.to_string(), at(cell.centre) - corner, 0.19 * pitch, colour));
            }
        }
        let mut numbered = gestures;
        if self.game == Game::Pad {
            drawing = drawing.add(polyline(gestures.iter().copied().map(at), "#fff", 0.05 * pitch));
            numbered = &gestures[..gestures.len().min(1)];
        }
        for (&pixel, number) in numbered.iter().zip(1u8..) {
            drawing = drawing.add(badge(&number.to_string(), at(pixel), 0.2 * pitch, "#ffd84d"));
        }
        let title = match self.uncertain.len() {
            0 => "Every cell is sure".to_owned(),
            count => format!("{}, marked in red", counted(count, "uncertain cell")),
        };
        framed(drawing, size, &title, &self.board)
    }
}
