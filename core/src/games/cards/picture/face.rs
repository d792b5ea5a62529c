//! One card. A user's text never becomes an attribute of the picture.

use svg::node::element::{Circle, Group, Path, Rectangle, Text, Title};

use crate::games::cards::{Card, Rule};
use crate::games::drawing::{Point, label, printable};

/// The size of a card.
pub const FACE: Point = Point { x: 84.0, y: 100.0 };
const LETTERS_PER_LINE: usize = 11;
/// The lines of text that fit on a card, which are enough for a link on each side.
const MOST_LINES: usize = 4;
const LINE_HEIGHT: f64 = 20.0;
const MOST_STRIPES: usize = 6;
const DARK: &str = "#111";
const LIGHT: &str = "#fff";
/// The fill of a card whose colour is none of those below.
const PLAIN: &str = "#c4c0b8";

/// Each colour's name, its fill, and the ink that shows on it.
const PAINTS: [(&str, &str, &str); 14] = [
    ("red", "#c9362c", LIGHT),
    ("green", "#2e7d3c", LIGHT),
    ("blue", "#2864c4", LIGHT),
    ("yellow", "#f0d24a", DARK),
    ("black", "#000", LIGHT),
    ("white", LIGHT, DARK),
    ("purple", "#7d45b5", LIGHT),
    ("orange", "#f0923a", DARK),
    ("pink", "#f5a8bb", DARK),
    ("brown", "#7a5230", LIGHT),
    ("grey", "#6c7075", LIGHT),
    ("gray", "#6c7075", LIGHT),
    ("cyan", "#5fd4e8", DARK),
    ("teal", "#17786f", LIGHT),
];

/// It shows its values under the rule, and its whole name when the pointer rests on it. `linking`
/// are the indices in the rule of the attributes by which it matches its neighbours.
pub fn draw(card: &Card, rule: &Rule, linking: &[usize], centre: Point, is_locked: bool) -> Group {
    let paints = paints(card);
    let (fill, ink) = match paints[..] {
        [only] => only,
        _ => (PLAIN, DARK),
    };
    let face = outline(centre, 0.0)
        .set("fill", fill)
        .set("stroke", "#8a8178");
    let mut group = Group::new()
        .add(Title::new(printable(&card.to_string())))
        .add(face);
    let is_striped = paints.len() > 1;
    let lines = lines(card, rule, linking, is_striped);
    if is_striped {
        group = group.add(stripes(&paints, centre, lines.len()));
    }
    for (index, line) in lines.iter().enumerate() {
        let below_middle = index as f64 - (lines.len() - 1) as f64 / 2.0;
        let at = centre + Point::new(0.0, LINE_HEIGHT * below_middle);
        group = group.add(fitted_label(line, at, ink));
    }
    if is_locked {
        group = group.add(padlock(
            centre + Point::new(FACE.x / 2.0 - 8.0, 8.0 - FACE.y / 2.0),
        ));
    }
    group
}

/// The edge of a card, or of one that is larger by `margin` on every side.
pub fn outline(centre: Point, margin: f64) -> Rectangle {
    let size = FACE + Point::new(margin, margin) * 2.0;
    rectangle(centre, size).set("rx", 8)
}

fn rectangle(centre: Point, size: Point) -> Rectangle {
    let corner = centre - size * 0.5;
    Rectangle::new()
        .set("x", corner.x)
        .set("y", corner.y)
        .set("width", size.x)
        .set("height", size.y)
}

/// The fill and the ink of each of the card's colours, or none unless all can be painted.
fn paints(card: &Card) -> Vec<(&'static str, &'static str)> {
    let colours = card.values("colour");
    let known = PAINTS.iter().filter(|(name, ..)| colours.contains(*name));
    let paints = Vec::from_iter(known.map(|&(_, fill, ink)| (fill, ink)));
    if paints.len() == colours.len() && paints.len() <= MOST_STRIPES {
        paints
    } else {
        Vec::new()
    }
}

/// The card's name if there is room, and its values in the order of the rule. If those are too
/// many, the linking ones stay.
fn lines(card: &Card, rule: &Rule, linking: &[usize], is_striped: bool) -> Vec<String> {
    let line = |(index, name): (usize, &String)| {
        let shown = card.show(name)?;
        let is_listed_in_full = shown.chars().count() <= LETTERS_PER_LINE;
        let text = match card.values(name).len() {
            _ if is_striped && name == "colour" => "wild".to_owned(),
            values @ 2.. if !is_listed_in_full => format!("any of {values}"),
            _ => shown,
        };
        Some((index, text))
    };
    let mut lines = Vec::from_iter(rule.attributes().iter().enumerate().filter_map(line));
    lines.sort_by_key(|(index, _)| !linking.contains(index));
    lines.truncate(MOST_LINES);
    lines.sort();
    if lines.is_empty() {
        return vec![card.to_string()];
    }
    let is_in_rule = rule
        .attributes()
        .iter()
        .any(|attribute| attribute == "name");
    let name = card
        .show("name")
        .filter(|_| lines.len() < MOST_LINES && !is_in_rule);
    name.into_iter()
        .chain(lines.into_iter().map(|(_, text)| text))
        .collect()
}

/// A stripe in each colour, with a plate in front for so many lines of text.
fn stripes(paints: &[(&str, &str)], centre: Point, lines: usize) -> Group {
    let field = FACE - Point::new(6.0, 6.0);
    let width = field.x / paints.len() as f64;
    let mut group = Group::new();
    for (index, &(fill, _)) in paints.iter().enumerate() {
        let offset = Point::new((index as f64 + 0.5) * width - field.x / 2.0, 0.0);
        let stripe = rectangle(centre + offset, Point::new(width, field.y));
        group = group.add(stripe.set("fill", fill));
    }
    let plate = rectangle(centre, Point::new(field.x, LINE_HEIGHT * lines as f64));
    group.add(plate.set("fill", LIGHT).set("opacity", 0.85))
}

/// White on a dark disc with a white rim, so that it shows on any colour.
fn padlock(centre: Point) -> Group {
    let disc = Circle::new()
        .set("r", 14)
        .set("fill", DARK)
        .set("stroke", LIGHT)
        .set("stroke-width", 2);
    let shackle = Path::new()
        .set("d", "M-4 0V-4A4 4 0 0 1 4 -4V0")
        .set("fill", "none")
        .set("stroke", LIGHT)
        .set("stroke-width", 2.4);
    let body = rectangle(Point::new(0.0, 3.0), Point::new(14.0, 10.0)).set("fill", LIGHT);
    Group::new()
        .set("transform", format!("translate({centre})"))
        .add(disc)
        .add(shackle)
        .add(body)
}

/// The longer a line is, the smaller its letters. One that is still too long is cut.
fn fitted_label(line: &str, at: Point, ink: &str) -> Text {
    match (
        line.char_indices().nth(LETTERS_PER_LINE),
        line.chars().count(),
    ) {
        (Some((end, _)), _) => label(&format!("{}…", &line[..end]), at, 10.0, ink),
        (None, ..=2) => label(line, at, 20.0, ink),
        (None, 3..=7) => label(line, at, 14.0, ink),
        (None, _) => label(line, at, 11.0, ink),
    }
}
