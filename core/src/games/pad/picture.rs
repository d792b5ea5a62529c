//! An answer as a picture: the path over the board, beside the board that it makes.

use svg::node::element::{Circle, Group, Rectangle};

use super::answer::Solution;
use super::board::{Board, Orb};
use super::path_drawing::{CELL, WHITE, centre, route};
use crate::games::Cell;
use crate::games::drawing::{INK, Point, canvas, label};
use crate::games::wording::counted;

const MARGIN: f64 = 20.0;
/// The height of the band that holds the headings.
const CAPTION: f64 = 44.0;
/// The board after the drag is drawn at this scale.
const INSET: f64 = 0.55;
const HEADING_FONT: f64 = 20.0;

const NOTES: [&str; 3] = [
    "Drag from S to E.",
    "Numbers count the steps.",
    "Bright orbs match first; the rest fall.",
];
const NOTE_FONT: f64 = 15.0;
/// From the board after the drag down to the first note.
const NOTES_GAP: f64 = 30.0;
const NOTE_SPACING: f64 = 24.0;

/// Orbs under the path are dimmed, so that it stands out.
const OPACITY_UNDER_PATH: f64 = 0.62;
const OPACITY_UNMATCHED: f64 = 0.35;
/// The tiles alternate between these, as on a chessboard.
const TILE_SHADES: [&str; 2] = ["#2b2622", "#38302a"];
const ORB_RADIUS: f64 = 0.44 * CELL;
/// The letter sits in a corner, clear of the path, and tells kinds apart without colour.
const LETTER_OFFSET: Point = Point { x: 13.0, y: 14.0 };
const LETTER_FONT: f64 = 19.0;

impl Solution {
    /// The path as an SVG picture.
    ///
    /// Parts of the path that share cells run on separate tracks, a later part bridges an earlier
    /// one, and the colour changes from start to end, so the line can be followed where it crosses.
    pub fn picture(&self) -> String {
        let board_width = self.board.columns() as f64 * CELL;
        let board_height = self.board.rows() as f64 * CELL;
        let inset_left = 2.0 * MARGIN + board_width;
        let width = inset_left + board_width * INSET + MARGIN;
        let height = CAPTION + board_height + MARGIN;

        let before = orbs(&self.board, |_| OPACITY_UNDER_PATH)
            .add(route(&self.path))
            .set("transform", format!("translate({MARGIN} {CAPTION})"));
        let to_inset = format!("translate({inset_left} {CAPTION}) scale({INSET})");
        let after = orbs(&self.dragged_board, |cell| self.opacity_after_drag(cell))
            .set("transform", to_inset);

        let combos = counted(self.combo_count, "combo");
        let steps = counted(self.steps, "step");
        let title = format!("{combos} in {steps}");
        let text = |text: &str, x: f64, y: f64, font: f64| {
            label(text, Point::new(x, y), font, INK).set("text-anchor", "start")
        };
        let heading = |words: &str, x: f64| text(words, x, CAPTION / 2.0, HEADING_FONT);
        let mut picture = canvas(width, height, &title)
            .add(heading(&title, MARGIN))
            .add(heading("After the drag", inset_left))
            .add(before)
            .add(after);
        let notes_top = CAPTION + board_height * INSET + NOTES_GAP;
        for (line, note) in NOTES.into_iter().enumerate() {
            let y = notes_top + NOTE_SPACING * line as f64;
            picture = picture.add(text(note, inset_left, y, NOTE_FONT));
        }
        picture.to_string()
    }

    fn opacity_after_drag(&self, cell: Cell) -> f64 {
        let mut first_wave = self.combos.iter().filter(|combo| combo.wave == 0);
        if first_wave.any(|combo| combo.cells.contains(&cell)) {
            1.0
        } else {
            OPACITY_UNMATCHED
        }
    }
}

fn orbs(board: &Board, opacity: impl Fn(Cell) -> f64) -> Group {
    let mut group = Group::new();
    for cell in board.cells() {
        let corner = centre(cell) - Point::new(CELL, CELL) * 0.5;
        let tile = Rectangle::new()
            .set("x", corner.x)
            .set("y", corner.y)
            .set("width", CELL)
            .set("height", CELL)
            .set("fill", TILE_SHADES[(cell.row + cell.column) % 2]);
        group = group.add(tile);
        if let Some(orb) = board[cell] {
            let disc = Circle::new()
                .set("r", ORB_RADIUS)
                .set("fill", fill(orb))
                .set("opacity", opacity(cell));
            let letter = label(&orb.to_string(), corner + LETTER_OFFSET, LETTER_FONT, WHITE);
            group = group.add(centre(cell).centring(disc)).add(letter);
        }
    }
    group
}

fn fill(orb: Orb) -> &'static str {
    match orb {
        Orb::Fire => "#f0452f",
        Orb::Water => "#2f8ff0",
        Orb::Wood => "#2fbf5a",
        Orb::Light => "#f2d13c",
        Orb::Dark => "#a04fd8",
        Orb::Heal => "#ff9ccb",
        Orb::Jammer => "#b9c8d8",
        Orb::Poison => "#73459c",
        Orb::MortalPoison => "#6d1f5c",
        Orb::Bomb => "#0c0c0c",
        Orb::Unseen => "#707070",
    }
}
