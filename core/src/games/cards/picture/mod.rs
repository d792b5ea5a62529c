//! Layouts as pictures.

mod face;

use svg::node::element::{Group, Title};

use self::face::{FACE, outline};
use super::board::{Layout, Slot, are_neighbours};
use super::{Answer, Card, GeneratedLevel, Judgement, Rule};
use crate::games::drawing::{Point, badge, framed, polyline, printable};
use crate::games::sheet::{Thumbnail, sheet};
use crate::games::{Cell, Status};
use crate::input::shorten;

/// It has room for a link.
const GAP: f64 = 18.0;
const PITCH: Point = Point {
    x: FACE.x + GAP,
    y: FACE.y + GAP,
};
const WRONG: &str = "#ff2d2d";
const SUGGESTED: &str = "#4fe08a";
pub const KEY: &str = "A padlock marks a locked card, and stripes a wild one. The letter between \
    two cards begins the attribute by which they match.";

/// Two neighbours that match, and the first attribute of the rule by which they do.
struct Link {
    cells: [Cell; 2],
    /// Its index in the rule.
    attribute: usize,
}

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
    /// The player's placement as an SVG picture, with its hint, and a cross between neighbours that
    /// do not match.
    pub fn picture(&self) -> String {
        let mut shown = self.filled.clone();
        let mut marks = Group::new();
        let mut note = self.reason.as_deref().unwrap_or(KEY).to_owned();
        if let Some(next) = &self.next_move {
            shown[next.cell] = Slot::Card(next.card.clone());
            marks = marks.add(dashes(next.cell, SUGGESTED));
            note += "; the card in green dashes can go down next";
        }
        if let Some(cells) = &self.take_back {
            marks = cells
                .iter()
                .map(|&cell| dashes(cell, WRONG))
                .fold(marks, Group::add);
            note += "; take back what is in red dashes";
        }
        for &[one, other] in &self.conflicts {
            let between = (centre(one) + centre(other)) * 0.5;
            for arm in [Point::new(9.0, 9.0), Point::new(9.0, -9.0)] {
                marks = marks.add(polyline([between - arm, between + arm], WRONG, 6.0));
            }
        }
        let (drawing, size) = layout(&self.level.rule, &self.level.layout, &shown);
        let title = if self.solved { "Solved" } else { "Not solved" };
        framed(drawing.add(marks), size, title, &note)
    }
}

/// Solved levels side by side, as an SVG picture. The first has the number `first`.
pub fn contact_sheet(levels: &[GeneratedLevel], first: usize, title: &str) -> String {
    sheet(levels.iter().map(thumbnail), first, title, KEY)
}

pub fn thumbnail(level: &GeneratedLevel) -> Thumbnail {
    let (drawing, size) = layout(&level.rule, &level.level_layout, &level.solution);
    Thumbnail {
        drawing,
        size,
        caption: level.caption(),
    }
}

fn layout(rule: &Rule, level: &Layout, filled: &Layout) -> (Group, Point) {
    let links = links(rule, level, filled);
    let mut drawing = Group::new();
    for cell in filled.slots() {
        let Some(card) = filled[cell].card() else {
            drawing = drawing.add(outline(centre(cell), 0.0).set("fill", "#38302a"));
            continue;
        };
        let own_links = links.iter().filter(|link| link.cells.contains(&cell));
        let linking = Vec::from_iter(own_links.map(|link| link.attribute));
        let is_locked = level[cell].card() == Some(card);
        drawing = drawing.add(face::draw(card, rule, &linking, centre(cell), is_locked));
    }
    let drawing = links
        .iter()
        .map(|link| link.draw(rule))
        .fold(drawing, Group::add);
    let (height, width) = filled.size();
    let size = Point::new(width as f64 * PITCH.x, height as f64 * PITCH.y);
    (drawing, size)
}

/// Two locked neighbours are not compared, and so have none.
fn links(rule: &Rule, level: &Layout, filled: &Layout) -> Vec<Link> {
    let shared_attribute = |one: &Card, other: &Card| {
        let is_shared = |name: &String| !one.values(name).is_disjoint(other.values(name));
        rule.attributes().iter().position(is_shared)
    };
    let link = |cells @ [one, other]: [Cell; 2]| {
        let is_compared = level[one] == Slot::Open || level[other] == Slot::Open;
        if one > other || !are_neighbours(one, other) || !is_compared {
            return None;
        }
        let attribute = shared_attribute(filled[one].card()?, filled[other].card()?)?;
        Some(Link { cells, attribute })
    };
    let pairs = filled
        .slots()
        .flat_map(|one| filled.slots().map(move |other| [one, other]));
    pairs.filter_map(link).collect()
}

impl Link {
    fn draw(&self, rule: &Rule) -> Group {
        let name = &rule.names()[self.attribute];
        let initial: String = name.chars().take(1).flat_map(char::to_uppercase).collect();
        let between = (centre(self.cells[0]) + centre(self.cells[1])) * 0.5;
        let title = Title::new(printable(&shorten(name)));
        badge(&initial, between, 11.0, "#f2efe9").add(title)
    }
}

fn centre(cell: Cell) -> Point {
    Point::new(
        (cell.column as f64 + 0.5) * PITCH.x,
        (cell.row as f64 + 0.5) * PITCH.y,
    )
}

/// A dashed frame around a slot.
fn dashes(cell: Cell, colour: &str) -> Group {
    let frame = outline(centre(cell), 5.0)
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", 4)
        .set("stroke-dasharray", "9 6");
    Group::new().add(frame)
}
