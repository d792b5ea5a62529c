//! Boards as pictures.

use std::collections::BTreeMap;

use svg::node::element::{Group, Rectangle};

use super::board::tile;
use super::{Algorithm, Answer, Board, Game, Judgement, Move};
use crate::budget::Stats;
use crate::games::drawing::{INK, Point, framed, label, polyline};
use crate::games::sheet::{Thumbnail, sheet};

pub const SHEET_NOTE: &str = "The last board of each game.";
const CELL: f64 = 72.0;
/// Between the boards before and after a move.
const ARROW_ROOM: f64 = 90.0;
const ARROW_HALF_LENGTH: f64 = 26.0;
const ARROW_HEAD: f64 = 18.0;
const ARROW_STROKE: f64 = 7.0;
/// Between a tile and the edge of its cell.
const TILE_INSET: f64 = 3.0;
const LARGEST_FONT: f64 = 30.0;
/// A font's size times a number's digits, at which the number just fits its tile.
const FONT_ROOM: f64 = 86.0;
/// By exponent, and the last for all beyond.
const FILLS: [&str; 15] = [
    "#38302a", "#e9e4dc", "#e3d5b3", "#f0ad6e", "#ee8f52", "#ec7455", "#e5533a", "#e9d06b",
    "#dcb93c", "#a9c94f", "#5fbf77", "#45b8b0", "#5c9fe0", "#9b8cf0", "#d78be6",
];

impl Answer {
    /// The board before and after the move, as an SVG picture.
    pub fn picture(&self) -> String {
        let title = self.r#move.map_or("Game over".to_owned(), |way| {
            format!("Move {way}, for {} points", self.points)
        });
        let title = title + &haste(self.stats, self.algorithm, self.depth);
        picture(&self.board, self.r#move, &title, &self.values)
    }
}

impl Judgement {
    /// The board before and after the player's move, as an SVG picture.
    pub fn picture(&self) -> String {
        let title = match self.best_move.zip(self.loss) {
            None => format!("Moving {} is illegal", self.played),
            Some((_, 0.0)) => format!("Moving {} is best", self.played),
            Some((best, loss)) => format!("Moving {} loses {loss:.1} against {best}", self.played),
        };
        let title = title + &haste(self.stats, self.algorithm, self.depth);
        picture(&self.board, Some(self.played), &title, &self.values)
    }
}

/// What a title adds if the search was cut short.
fn haste(stats: Stats, algorithm: Algorithm, depth: usize) -> String {
    if stats.timed_out {
        format!(" (time ran out: {algorithm} at depth {depth})")
    } else {
        String::new()
    }
}

/// Games' last boards side by side, as an SVG picture. The first has the number `first`.
pub fn contact_sheet(games: &[Game], first: usize, title: &str) -> String {
    sheet(games.iter().map(thumbnail), first, title, SHEET_NOTE)
}

pub fn thumbnail(game: &Game) -> Thumbnail {
    Thumbnail {
        drawing: drawing(&game.final_board),
        size: size(&game.final_board),
        caption: game.caption(),
    }
}

fn picture(board: &Board, way: Option<Move>, title: &str, values: &BTreeMap<Move, f64>) -> String {
    let note = values
        .iter()
        .map(|(way, value)| format!("{way}:\u{a0}{value:.1}"))
        .collect::<Vec<_>>()
        .join(", ");
    let before = drawing(board);
    let size = size(board);
    let Some((way, after)) = way.and_then(|way| Some((way, board.after(way)?))) else {
        return framed(before, size, title, &note);
    };
    let middle = Point::new(size.x + ARROW_ROOM / 2.0, size.y / 2.0);
    let shift = format!("translate({})", size.x + ARROW_ROOM);
    let both = with_arrow(Group::new().add(before), middle, way)
        .add(drawing(&after).set("transform", shift));
    let size = Point::new(2.0 * size.x + ARROW_ROOM, size.y);
    framed(both, size, title, &note)
}

fn with_arrow(group: Group, middle: Point, way: Move) -> Group {
    let ahead = match way {
        Move::Up => Point::new(0.0, -1.0),
        Move::Down => Point::new(0.0, 1.0),
        Move::Left => Point::new(-1.0, 0.0),
        Move::Right => Point::new(1.0, 0.0),
    };
    let aside = Point::new(ahead.y, ahead.x) * ARROW_HEAD;
    let tail = middle - ahead * ARROW_HALF_LENGTH;
    let tip = middle + ahead * ARROW_HALF_LENGTH;
    let neck = tip - ahead * ARROW_HEAD;
    let shaft = polyline([tail, tip], INK, ARROW_STROKE);
    let head = polyline([neck + aside, tip, neck - aside], INK, ARROW_STROKE);
    group.add(shaft).add(head)
}

pub(super) fn size(board: &Board) -> Point {
    Point::new(board.width.into(), board.height.into()) * CELL
}

pub(super) fn drawing(board: &Board) -> Group {
    let mut group = Group::new();
    for cell in board.cells() {
        let corner = Point::new(cell.column as f64, cell.row as f64) * CELL;
        let fill = FILLS[usize::from(board[cell]).min(FILLS.len() - 1)];
        let square = Rectangle::new()
            .set("x", corner.x + TILE_INSET)
            .set("y", corner.y + TILE_INSET)
            .set("rx", 6)
            .set("width", CELL - 2.0 * TILE_INSET)
            .set("height", CELL - 2.0 * TILE_INSET)
            .set("fill", fill);
        group = group.add(square);
        if board[cell] != 0 {
            let text = tile(board[cell]).to_string();
            let centre = corner + Point::new(CELL, CELL) * 0.5;
            let font_size = (FONT_ROOM / text.len() as f64).min(LARGEST_FONT);
            group = group.add(label(&text, centre, font_size, "#111"));
        }
    }
    group
}
