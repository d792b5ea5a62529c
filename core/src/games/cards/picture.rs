//! Layouts as pictures.

use svg::node::element::{Circle, Group, Rectangle, Text, Title};

use super::board::{Layout, Slot};
use super::{Answer, Card, GeneratedLevel, Judgement, Rule};
use crate::games::difficulty::caption;
use crate::games::drawing::{Point, framed, label, polyline, printable};
use crate::games::sheet::{Thumbnail, sheet};
use crate::games::{Cell, Status};

const PITCH: Point = Point { x: 84.0, y: 100.0 };
const GAP: f64 = 8.0;
const LETTERS_PER_LINE: usize = 10;
/// The lines of text that fit on a card.
const MOST_LINES: usize = 4;
const LINE_HEIGHT: f64 = 20.0;
pub const KEY: &str = "A card with a yellow edge and a dot is locked.";

impl Answer {
    /// The solution as an SVG picture, or else the level as it was given.
    pub fn picture(&self) -> String {
        let title = match self.status {
            Status::Solved => "Solved",
            Status::Unsolvable => "Unsolvable",
            Status::TimedOut => "Undecided: time ran out",
        };
        let level = &self.level;
        let filled = self.solution.as_ref().unwrap_or(&level.layout);
        let (drawing, size) = layout(&level.rule, &level.layout, filled);
        framed(drawing, size, title, self.reason.as_deref().unwrap_or(KEY))
    }
}

impl Judgement {
    /// The player's placement as an SVG picture, with a cross between neighbours that do not match.
    pub fn picture(&self) -> String {
        let (drawing, size) = layout(&self.level.rule, &self.level.layout, &self.filled);
        let strokes = self.conflicts.iter().flat_map(|&[one, other]| {
            let between = (centre(one) + centre(other)) * 0.5;
            [Point::new(9.0, 9.0), Point::new(9.0, -9.0)]
                .map(|arm| polyline([between - arm, between + arm], "#ff2d2d", 6.0))
        });
        let title = if self.solved { "Solved" } else { "Not solved" };
        framed(
            strokes.fold(drawing, Group::add),
            size,
            title,
            self.reason.as_deref().unwrap_or(KEY),
        )
    }
}

/// Solved levels side by side, as an SVG picture. The first has the number `first`.
pub fn contact_sheet(levels: &[GeneratedLevel], first: usize, title: &str) -> String {
    sheet(levels.iter().map(thumbnail), first, title, KEY)
}

pub fn thumbnail(level: &GeneratedLevel) -> Thumbnail {
    let (drawing, size) = layout(&level.rule, &level.level_layout, &level.solution);
    let solutions = caption(level.solution_count, level.count_exact);
    Thumbnail {
        drawing,
        size,
        caption: format!("{solutions}, effort {}", level.effort),
    }
}

fn layout(rule: &Rule, level: &Layout, filled: &Layout) -> (Group, Point) {
    let slot = |cell: Cell| match filled[cell].card() {
        Some(held) => card(held, rule, centre(cell), level[cell] != Slot::Open),
        None => Group::new().add(outline(centre(cell)).set("fill", "#38302a")),
    };
    let (height, width) = filled.size();
    (
        filled.slots().map(slot).fold(Group::new(), Group::add),
        Point::new(width as f64 * PITCH.x, height as f64 * PITCH.y),
    )
}

fn centre(cell: Cell) -> Point {
    Point::new(
        (cell.column as f64 + 0.5) * PITCH.x,
        (cell.row as f64 + 0.5) * PITCH.y,
    )
}

fn outline(centre: Point) -> Rectangle {
    let size = PITCH - Point::new(GAP, GAP);
    let corner = centre - size * 0.5;
    Rectangle::new()
        .set("x", corner.x)
        .set("y", corner.y)
        .set("width", size.x)
        .set("height", size.y)
        .set("rx", 8)
}

/// It shows its values under the rule, and its name when the pointer rests on it.
fn card(card: &Card, rule: &Rule, centre: Point, is_locked: bool) -> Group {
    let (fill, ink) = paint(card);
    let edge = if is_locked { "#ffd633" } else { "#6b625a" };
    let face = outline(centre)
        .set("fill", fill)
        .set("stroke", edge)
        .set("stroke-width", if is_locked { 5 } else { 1 });
    let mut group = Group::new()
        .add(Title::new(printable(&card.to_string())))
        .add(face);
    let mut lines: Vec<String> = rule
        .attributes()
        .iter()
        .filter_map(|name| card.show(name))
        .take(MOST_LINES)
        .collect();
    if lines.is_empty() {
        lines.push(card.to_string());
    }
    for (index, line) in lines.iter().enumerate() {
        let below_middle = index as f64 - (lines.len() - 1) as f64 / 2.0;
        let at = centre + Point::new(0.0, LINE_HEIGHT * below_middle);
        group = group.add(fitted_label(line, at, ink));
    }
    let dot = Circle::new()
        .set("r", 5)
        .set("fill", edge)
        .set("stroke", "#111");
    if is_locked {
        group.add((centre + Point::new(27.0, -35.0)).centring(dot))
    } else {
        group
    }
}

/// The longer a line is, the smaller its letters. One that is still too long is cut.
fn fitted_label(line: &str, at: Point, ink: &str) -> Text {
    match line.char_indices().nth(LETTERS_PER_LINE) {
        Some((end, _)) => label(&format!("{}…", &line[..end]), at, 10.0, ink),
        None if line.chars().count() <= 3 => label(line, at, 20.0, ink),
        None => label(line, at, 12.0, ink),
    }
}

/// Its fill and its ink. A user's text never becomes an attribute of the picture.
fn paint(card: &Card) -> (&'static str, &'static str) {
    let colours = card.values("colour");
    let only_colour = colours.first().filter(|_| colours.len() == 1);
    match only_colour.map(String::as_str) {
        Some("red") => ("#c9362c", "#fff"),
        Some("green") => ("#2e7d3c", "#fff"),
        Some("blue") => ("#2864c4", "#fff"),
        Some("yellow") => ("#e8d27a", "#111"),
        Some("black") => ("#000", "#fff"),
        Some("purple") => ("#7d45b5", "#fff"),
        Some("orange") => ("#f0923a", "#111"),
        Some("pink") => ("#f5a8bb", "#111"),
        _ => ("#dfe3e8", "#111"),
    }
}
