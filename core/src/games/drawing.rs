//! What the games' SVG pictures share.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use svg::Document;
use svg::node::element::{Circle, Group, Polyline, Rectangle, Text, Title};

/// Text on the canvas.
pub const INK: &str = "#f2efe9";

/// A point or a vector, with y pointing down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.dot(self).sqrt().max(f64::EPSILON))
    }

    /// `circle`, with its centre here.
    pub fn centring(self, circle: Circle) -> Circle {
        circle.set("cx", rounded(self.x)).set("cy", rounded(self.y))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{},{}", rounded(self.x), rounded(self.y))
    }
}

fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// A dark picture of the given size. Screen readers speak `title`.
pub fn canvas(width: f64, height: f64, title: &str) -> Document {
    let width = width.ceil();
    let height = height.ceil();
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("role", "img")
        .set("font-family", "sans-serif")
        .add(Title::new(title))
        .add(
            Rectangle::new()
                .set("width", width)
                .set("height", height)
                .set("fill", "#191715"),
        )
}

/// A finished picture: `title`, then `drawing`, which has the given size, then `note`.
pub fn framed(drawing: Group, size: Point, title: &str, note: &str) -> String {
    const MARGIN: f64 = 20.0;
    const HEADING: f64 = 44.0;
    const LINE: f64 = 21.0;
    const LETTER_WIDTH: f64 = 8.8;
    /// Enough for a title over a small drawing.
    const LEAST_WIDTH: f64 = 420.0;
    const TITLE_SIZE: f64 = 20.0;
    const NOTE_SIZE: f64 = 15.0;

    let width = size.x.max(LEAST_WIDTH);
    let lines = wrapped(note, (width / LETTER_WIDTH) as usize);
    let text = |text: &str, y: f64, size: f64| {
        label(text, Point::new(MARGIN, y), size, INK).set("text-anchor", "start")
    };
    let height = HEADING + size.y + LINE * lines.len() as f64 + MARGIN;
    let left = MARGIN + (width - size.x) / 2.0;
    let mut picture = canvas(width + 2.0 * MARGIN, height, title)
        .add(text(title, HEADING / 2.0, TITLE_SIZE))
        .add(drawing.set("transform", format!("translate({left} {HEADING})")));
    for (index, line) in lines.iter().enumerate() {
        let y = HEADING + size.y + LINE * (index as f64 + 0.8);
        picture = picture.add(text(line, y, NOTE_SIZE).set("font-weight", "normal"));
    }
    picture.to_string()
}

/// `text` without the characters that XML forbids.
pub fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}

fn wrapped(text: &str, letters_per_line: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < letters_per_line => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A disc with a number or a letter on it.
pub fn badge(text: &str, at: Point, radius: f64, colour: &str) -> Group {
    let disc = Circle::new()
        .set("r", radius)
        .set("fill", colour)
        .set("stroke", "#111")
        .set("stroke-width", 2);
    Group::new()
        .add(at.centring(disc))
        .add(label(text, at, radius * 1.15, "#111"))
}

/// Bold text centred on `at`.
pub fn label(text: &str, at: Point, size: f64, colour: &str) -> Text {
    // The baseline is moved by hand, since not every renderer knows `dominant-baseline`.
    const HALF_CAP_HEIGHT: f64 = 0.36;
    Text::new(printable(text))
        .set("x", rounded(at.x))
        .set("y", rounded(at.y + HALF_CAP_HEIGHT * size))
        .set("font-size", rounded(size))
        .set("font-weight", "bold")
        .set("text-anchor", "middle")
        .set("fill", colour)
}

pub fn polyline(points: impl IntoIterator<Item = Point>, colour: &str, width: f64) -> Polyline {
    let points: Vec<String> = points.into_iter().map(|point| point.to_string()).collect();
    Polyline::new()
        .set("points", points.join(" "))
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", width)
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
}
