//! Contact sheets: many thumbnails at a smaller scale, in rows.

use svg::Node;
use svg::node::Blob;
use svg::node::element::Group;

use super::drawing::{INK, Point, framed, label};

const SCALE: f64 = 0.7;
const WIDTH: f64 = 1700.0;
/// The least room for a caption.
const CAPTION: Point = Point { x: 370.0, y: 26.0 };
const LETTER_WIDTH: f64 = 7.8;
const GAP: f64 = 24.0;

/// One level of a contact sheet.
pub struct Thumbnail {
    pub drawing: Group,
    pub size: Point,
    pub caption: String,
}

/// A sheet that is being drawn.
pub struct Sheet {
    drawn: Group,
    size: Point,
    /// Where the next thumbnail goes, if its row has room.
    corner: Point,
    next_number: usize,
}

impl Sheet {
    /// An empty sheet, whose thumbnails are numbered from `first`.
    pub fn new(first: usize) -> Self {
        Self {
            drawn: Group::new(),
            size: Point::new(0.0, 0.0),
            corner: Point::new(0.0, 0.0),
            next_number: first,
        }
    }

    pub fn add(&mut self, thumbnail: Thumbnail) {
        let text = format!("{}: {}", self.next_number, thumbnail.caption);
        let caption_width = CAPTION.x.max(LETTER_WIDTH * text.len() as f64);
        let room = Point::new(
            (thumbnail.size.x * SCALE).max(caption_width),
            thumbnail.size.y * SCALE + CAPTION.y,
        );
        if self.corner.x > 0.0 && self.corner.x + room.x > WIDTH {
            self.corner = Point::new(0.0, self.size.y + GAP);
        }
        let caption_start = self.corner + Point::new(0.0, CAPTION.y / 2.0);
        let caption = label(&text, caption_start, 14.0, INK).set("text-anchor", "start");
        self.drawn.append(caption);

        let under_caption = self.corner + Point::new(0.0, CAPTION.y);
        let place = format!("translate({under_caption}) scale({SCALE})");
        // As text, a drawing takes a small part of the memory that its nodes do.
        let drawing = thumbnail.drawing.set("transform", place).to_string();
        self.drawn.append(Blob::new(drawing));

        let far_corner = self.corner + room;
        self.size = Point::new(self.size.x.max(far_corner.x), self.size.y.max(far_corner.y));
        self.corner.x += room.x + GAP;
        self.next_number += 1;
    }

    pub fn finish(self, title: &str, note: &str) -> String {
        framed(self.drawn, self.size, title, note)
    }
}

/// A finished sheet, numbered from `first`.
pub fn sheet(
    thumbnails: impl Iterator<Item = Thumbnail>,
    first: usize,
    title: &str,
    note: &str,
) -> String {
    let mut sheet = Sheet::new(first);
    thumbnails.for_each(|thumbnail| sheet.add(thumbnail));
    sheet.finish(title, note)
}
