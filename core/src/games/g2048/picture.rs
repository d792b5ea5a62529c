//! Boards as pictures.

use std::collections::BTreeMap;

use svg::node::element::{Group, Rectangle};

use super::board::tile;
use super::{Answer, Board, Game, Judgement, Move};
use crate::games::Cell;
use crate::games::drawing::{INK, Point, Tile, framed, label, polyline, sheet};

const CELL: f64 = 72.0;
/// Between the boards before and after a move.
const ARROW_ROOM: f64 = 90.0;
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
        picture(&self.board, Some(self.played), &title, &self.values)
    }
}

/// Games' last boards side by side, as an SVG picture. The first has the number `first`.
pub fn contact_sheet(games: &[Game], first: usize, title: &str) -> String {
    let tile = |game: &Game| Tile {
        drawing: drawing(&game.final_board),
        size: size(&game.final_board),
        caption: game.caption(),
    };
    sheet(
        games.iter().map(tile).collect(),
        first,
        title,
        "The last board of each game.",
    )
}

fn picture(board: &Board, way: Option<Move>, title: &str, values: &BTreeMap<Move, f64>) -> String {
    let note = values
        .iter()
        .map(|(way, value)| format!("{way}:\u{a0}{value:.1}"))
        .collect::<Vec<_>>()
        .join(", ");
    let (before, size) = (drawing(board), size(board));
    let Some((way, after)) = way.and_then(|way| Some((way, board.after(way)?))) else {
        return framed(before, size, title, &note);
    };
    let (x, y) = [(0.0, -1.0), (0.0, 1.0), (-1.0, 0.0), (1.0, 0.0)][way as usize];
    let (middle, ahead, aside) = (
        Point::new(size.x + ARROW_ROOM / 2.0, size.y / 2.0),
        Point::new(x, y),
        Point::new(y, x),
    );
    let (tip, neck) = (middle + ahead * 26.0, middle + ahead * 8.0);
    let both = Group::new()
        .add(before)
        .add(polyline([middle - ahead * 26.0, tip], INK, 7.0))
        .add(polyline(
            [neck + aside * 18.0, tip, neck - aside * 18.0],
            INK,
            7.0,
        ))
        .add(drawing(&after).set("transform", format!("translate({})", size.x + ARROW_ROOM)));
    framed(
        both,
        Point::new(2.0 * size.x + ARROW_ROOM, size.y),
        title,
        &note,
    )
}

fn size(board: &Board) -> Point {
    Point::new(board.width.into(), board.height.into()) * CELL
}

fn drawing(board: &Board) -> Group {
    let draw = |group: Group, cell: Cell| {
        let corner = Point::new(cell.column as f64, cell.row as f64) * CELL;
        let square = Rectangle::new()
            .set("x", corner.x + 3.0)
            .set("y", corner.y + 3.0)
            .set("rx", 6);
        let fill = FILLS[usize::from(board[cell]).min(FILLS.len() - 1)];
        let group = group.add(
            square
                .set("width", CELL - 6.0)
                .set("height", CELL - 6.0)
                .set("fill", fill),
        );
        let text = tile(board[cell]).to_string();
        let number = label(
            &text,
            corner + Point::new(CELL, CELL) * 0.5,
            (86.0 / text.len() as f64).min(30.0),
            "#111",
        );
        if board[cell] == 0 {
            group
        } else {
            group.add(number)
        }
    };
    board.cells().fold(Group::new(), draw)
}
