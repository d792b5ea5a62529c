//! A page of a phone's width: the caption at the top, and then whatever is added, downward.

use svg::node::element::{Group, Rectangle, Text};

use super::scene::Scene;
use crate::games::drawing::{INK, Point, canvas, label};
use crate::games::pad::path_drawing::WHITE;
use crate::games::wording::counted;

/// A common phone's width in CSS pixels, so the sizes on a page are those that a player sees.
const WIDTH: f64 = 390.0;
pub const MARGIN: f64 = 8.0;
pub const INNER_WIDTH: f64 = WIDTH - 2.0 * MARGIN;

const TITLE_FONT: f64 = 20.0;
pub const FONT: f64 = 14.0;
/// The height of a line, as a multiple of its font's size.
const LEADING: f64 = 1.5;
pub const LINE: f64 = LEADING * FONT;
const WARNING_FONT: f64 = 16.0;
const WARNING_COLOUR: &str = "#c4161c";

pub struct Page {
    title: String,
    content: Group,
    /// The top of the free space.
    top: f64,
}

impl Page {
    /// A page that holds the scene's caption.
    pub fn new(scene: &Scene) -> Self {
        let combos = counted(scene.combos, "combo");
        let steps = counted(scene.steps(), "step");
        let title = format!("{combos} in {steps}");
        let mut page = Self {
            content: Group::new(),
            top: MARGIN,
            title: title.clone(),
        };
        page.write(&title, TITLE_FONT);
        page.write(&details(scene), FONT);
        if let Some(warning) = warning(scene) {
            page.warn(&warning);
        }
        page.top += MARGIN;
        page
    }

    /// Adds a drawing whose corner is at the origin.
    pub fn add(&mut self, drawing: Group, height: f64) {
        let place = format!("translate({})", Point::new(MARGIN, self.top));
        let placed = Group::new().set("transform", place).add(drawing);
        svg::Node::append(&mut self.content, placed);
        self.top += height;
    }

    /// Adds a line of plain text.
    pub fn note(&mut self, words: &str) {
        let note = line(words, FONT).set("font-weight", "normal");
        self.add(Group::new().add(note), LINE);
    }

    fn write(&mut self, words: &str, font: f64) {
        self.add(Group::new().add(line(words, font)), LEADING * font);
    }

    fn warn(&mut self, words: &str) {
        let height = 2.0 * WARNING_FONT;
        let band = Rectangle::new()
            .set("width", INNER_WIDTH)
            .set("height", height)
            .set("fill", WARNING_COLOUR);
        let middle = Point::new(INNER_WIDTH, height) * 0.5;
        let text = label(words, middle, WARNING_FONT, WHITE);
        self.top += MARGIN;
        self.add(Group::new().add(band).add(text), height);
        self.title += &format!(". {words}");
    }

    /// The finished picture, with the key to its marks at the foot.
    pub fn finish(mut self, scene: &Scene) -> String {
        self.note("Bright orbs match first, and the rest fall.");
        if !scene.spinners.is_empty() {
            self.note("A dashed ring is a spinner.");
        }
        if !scene.sealed.is_empty() {
            self.note("The path may not touch a taped cell.");
        }
        if !scene.exploded.is_empty() {
            self.note("An orange cross is a bomb that goes off.");
        }
        let canvas = canvas(WIDTH, self.top + MARGIN, &self.title);
        canvas.add(self.content).to_string()
    }
}

/// A line of bold text whose top left corner is at the origin.
pub fn line(words: &str, font: f64) -> Text {
    let at = Point::new(0.0, LEADING * font / 2.0);
    label(words, at, font, INK).set("text-anchor", "start")
}

/// `drawing` at a new scale, to three decimals.
pub fn scaled(drawing: Group, scale: f64) -> Group {
    drawing.set("transform", format!("scale({scale:.3})"))
}

fn details(scene: &Scene) -> String {
    let mut details = vec![counted(scene.turns, "turn")];
    if scene.drag_ms > 0 {
        details.push(format!("{:.1} s", scene.drag_ms as f64 / 1000.0));
    }
    if let Some(damage) = scene.damage {
        details.push(format!("{} damage", in_thousands(damage)));
    }
    details.join(" · ")
}

fn warning(scene: &Scene) -> Option<String> {
    let percent = scene.hp_loss_percent;
    let kind = if percent >= 100.0 {
        "Deadly"
    } else {
        "Warning"
    };
    (percent > 0.0).then(|| format!("{kind}: you lose {percent}% of your HP"))
}

/// `1,234,567`, or `1.23e15` where that would run off the page.
fn in_thousands(number: f64) -> String {
    const MOST_DIGITS: usize = 15;
    let sign = if number <= -1.0 { "-" } else { "" };
    let mut digits = format!("{:.0}", number.abs().floor());
    if digits.len() > MOST_DIGITS {
        return format!("{number:.2e}");
    }
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    format!("{sign}{digits}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Cell;
    use crate::games::pad::CheckRequest;

    #[test]
    fn the_caption_gives_the_cost_and_warns_of_lost_hp() {
        let request = CheckRequest::new("RBGLD/HJPMX/RBGLD/HJPMR", [Cell::new(0, 0)]);
        let mut scene = Scene::of(&request.check().unwrap().best);
        scene.turns = 12;
        scene.drag_ms = 3_400;
        scene.damage = Some(1_234_567.4);
        assert_eq!(details(&scene), "12 turns · 3.4 s · 1,234,567 damage");

        let mut picture_with = |percent| {
            scene.hp_loss_percent = percent;
            Page::new(&scene).finish(&scene)
        };
        assert!(!picture_with(0.0).contains("HP"));
        assert!(picture_with(62.5).contains("Warning: you lose 62.5% of your HP"));
        assert!(picture_with(100.0).contains("Deadly: you lose 100% of your HP"));
    }

    #[test]
    fn damage_of_any_size_is_readable() {
        assert_eq!(in_thousands(0.0), "0");
        assert_eq!(in_thousands(999.0), "999");
        assert_eq!(in_thousands(123_456.0), "123,456");
        assert_eq!(in_thousands(-123_456.0), "-123,456");
        assert_eq!(in_thousands(1.234e20), "1.23e20");
    }
}
