//! An answer as a picture: the hexagon, with each marble's move numbered.

use svg::node::element::{Circle, Group};

use super::board::{Board, Marble, ROW_LENGTHS, cells};
use super::{Answer, GeneratedLevel, Judgement, Move};
use crate::games::drawing::{Point, badge, framed, label};
use crate::games::sheet::{Thumbnail, sheet};
use crate::games::wording::counted;
use crate::games::{Cell, Status};

/// From one cell's centre to the next.
const PITCH: f64 = 68.0;
/// Rows of a hexagonal grid are √3 / 2 of a pitch apart.
const ROW_PITCH: f64 = PITCH * 0.866;
const SIZE: Point = Point {
    x: 11.0 * PITCH,
    y: 10.0 * ROW_PITCH + PITCH,
};
pub const KEY: &str = "Take the marbles marked 1, then 2, and so on.";

impl Answer {
    /// The board as an SVG picture, on which marbles with the same number leave together.
    pub fn picture(&self) -> String {
        let (title, note) = match self.status {
            Status::Solved => (
                format!("Solved in {}", counted(self.moves.len(), "move")),
                KEY,
            ),
            Status::Unsolvable => (
                "Unsolvable".to_owned(),
                self.reason.as_deref().unwrap_or(""),
            ),
            Status::TimedOut => ("Undecided".to_owned(), "Time ran out."),
        };
        picture(&self.board, &self.moves, &title, note)
    }
}

impl Judgement {
    /// The board after the legal moves as an SVG picture, with the next move marked.
    pub fn picture(&self) -> String {
        let title = match (self.bad_move, self.still_solvable) {
            (Some(index), _) => format!("Illegal after {}", counted(index, "move")),
            _ if self.solved => "Solved".to_owned(),
            (_, Some(true)) => "Still solvable".to_owned(),
            (_, Some(false)) => "Lost".to_owned(),
            (_, None) => "Undecided".to_owned(),
        };
        let hint = self
            .next_move
            .as_ref()
            .map_or("", |_| "Take the marbles marked 1 next.");
        picture(
            &self.board,
            self.next_move.as_slice(),
            &title,
            self.reason.as_deref().unwrap_or(hint),
        )
    }
}

/// Deals side by side, as an SVG picture. The first has the number `first`.
pub fn contact_sheet(levels: &[GeneratedLevel], first: usize, title: &str) -> String {
    sheet(levels.iter().map(thumbnail), first, title, KEY)
}

pub fn thumbnail(level: &GeneratedLevel) -> Thumbnail {
    Thumbnail {
        drawing: drawing(&level.board, &level.moves),
        size: SIZE,
        caption: level.caption(),
    }
}

fn picture(board: &Board, moves: &[Move], title: &str, note: &str) -> String {
    framed(drawing(board, moves), SIZE, title, note)
}

fn drawing(board: &Board, moves: &[Move]) -> Group {
    let mut group = Group::new();
    for cell in cells() {
        group = group.add(marble(board[cell], centre(cell)));
    }
    for (step, number) in moves.iter().zip(1u8..) {
        for &cell in &step.cells {
            let above_name = centre(cell) - Point::new(0.0, 9.0);
            group = group.add(badge(&number.to_string(), above_name, 15.0, "#fff"));
        }
    }
    group
}

fn centre(cell: Cell) -> Point {
    let indent = (11 - ROW_LENGTHS[cell.row]) as f64 / 2.0;
    Point::new(
        (indent + cell.column as f64 + 0.5) * PITCH,
        cell.row as f64 * ROW_PITCH + PITCH / 2.0,
    )
}

fn marble(marble: Option<Marble>, at: Point) -> Group {
    let disc =
        |radius: f64, fill: &str| at.centring(Circle::new().set("r", radius).set("fill", fill));
    let Some(marble) = marble else {
        return Group::new().add(disc(0.4 * PITCH, "#2b2622"));
    };
    let (fill, name) = match marble {
        Marble::Air => ("#a9d8f5", "air"),
        Marble::Earth => ("#6cc551", "earth"),
        Marble::Fire => ("#f2744b", "fire"),
        Marble::Water => ("#35b5b0", "water"),
        Marble::Salt => ("#eadcc3", "salt"),
        Marble::Quintessence => ("#c08cf0", "quint."),
        Marble::Vitae => ("#f5a8bb", "vitae"),
        Marble::Mors => ("#8d8578", "mors"),
        Marble::Quicksilver => ("#c9ccd1", "quick."),
        Marble::Lead => ("#8795ad", "lead"),
        Marble::Tin => ("#b5b38a", "tin"),
        Marble::Iron => ("#b58a80", "iron"),
        Marble::Copper => ("#d9955b", "copper"),
        Marble::Silver => ("#aab4bd", "silver"),
        Marble::Gold => ("#f5cb3f", "gold"),
    };
    let name = label(name, at + Point::new(0.0, 15.0), 12.0, "#111");
    Group::new().add(disc(0.47 * PITCH, fill)).add(name)
}
