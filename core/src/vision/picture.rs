//! A reading as a picture: each cell's letter, over the board's part of the screenshot.

use svg::node::element::Group;

use super::detection::SURE;
use super::game::Game;
use super::reading::{Pixel, Reading};
use crate::games::Cell;
use crate::games::drawing::{Point, badge, framed};
use crate::games::pad::{CELL, route};
use crate::games::wording::counted;

/// Badges sit toward a cell's corners, so that the cell itself still shows.
const BADGE_OFFSET: f64 = 0.27 * CELL;
const BADGE_RADIUS: f64 = 0.16 * CELL;
const SURE_COLOUR: &str = "#fff";
const UNCERTAIN_COLOUR: &str = "#ff5a4d";
const CLICK_COLOUR: &str = "#ffd84d";

impl Reading {
    /// The board in the screenshot as an SVG picture, with what was read marked on it, and the
    /// cells that a solution has `touched`.
    pub fn picture(&self, touched: &[Cell]) -> String {
        let at = |Pixel { x, y }: Pixel| self.backdrop.point([x as f32, y as f32]);
        let offset = Point::new(BADGE_OFFSET, BADGE_OFFSET);
        let mut drawing = Group::new().add(self.backdrop.image());
        for (letter, cell) in self.board.chars().zip(&self.cells) {
            let is_uncertain = cell.confidence < SURE;
            if letter == '.' && !is_uncertain {
                continue;
            }
            let colour = if is_uncertain {
                UNCERTAIN_COLOUR
            } else {
                SURE_COLOUR
            };
            let centre = at(cell.centre) - offset;
            drawing = drawing.add(badge(&letter.to_string(), centre, BADGE_RADIUS, colour));
        }
        if self.game == Game::Sigmar {
            let clicks = touched.iter().filter_map(|&cell| self.centre(cell));
            for (pixel, number) in clicks.zip(1usize..) {
                let centre = at(pixel) + offset;
                let text = number.to_string();
                drawing = drawing.add(badge(&text, centre, BADGE_RADIUS, CLICK_COLOUR));
            }
        } else if !touched.is_empty() {
            let origin = at(self.cells[0].centre) - Point::new(0.5, 0.5) * CELL;
            drawing = drawing.add(route(touched).set("transform", format!("translate({origin})")));
        }
        let title = match self.uncertain.len() {
            0 => "Every cell is sure".to_owned(),
            count => format!("{}, marked in red", counted(count, "uncertain cell")),
        };
        framed(drawing, self.backdrop.size(), &title, &self.board)
    }
}
