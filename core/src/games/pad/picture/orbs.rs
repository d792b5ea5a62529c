//! Draws boards, with their corner at the origin.

use svg::node::element::{Circle, Group, Path, Rectangle};

use super::scene::Scene;
use crate::games::Cell;
use crate::games::drawing::{Point, label, polyline};
use crate::games::pad::board::{Board, Orb};
use crate::games::pad::path_drawing::{CELL, WHITE, centre};

/// Orbs under the path are dimmed, so that it stands out.
pub const OPACITY_UNDER_PATH: f64 = 0.62;
const OPACITY_UNMATCHED: f64 = 0.3;
/// The tiles alternate between these, as on a chessboard.
const TILE_SHADES: [&str; 2] = ["#2b2622", "#38302a"];
const ORB_RADIUS: f64 = 0.44 * CELL;
/// Heal orbs are rounded squares, as in the game.
const HEAL_ROUNDING: f64 = 0.2 * CELL;
/// The letter sits in a corner, clear of the path, and tells kinds apart without colour.
const LETTER_FONT: f64 = 19.0;
const LETTER_INSET: f64 = 0.6 * LETTER_FONT;

const SPINNER_COLOUR: &str = "#5ff5e0";
const SPINNER_RADIUS: f64 = 0.47 * CELL;
const TAPE_COLOUR: &str = "#d8d2c4";
const TAPE_WIDTH: f64 = 0.2 * CELL;
const BLAST_COLOUR: &str = "#ff7a1a";
/// How far the arms of the cross on a bomb reach along each axis.
const BLAST_REACH: f64 = 0.27 * CELL;

pub fn size(board: &Board) -> Point {
    Point::new(board.columns() as f64, board.rows() as f64) * CELL
}

pub fn tiles(board: &Board) -> Group {
    let size = size(board);
    let ground = Rectangle::new()
        .set("width", size.x)
        .set("height", size.y)
        .set("fill", TILE_SHADES[0]);
    let mut squares = String::new();
    for cell in board.cells() {
        if (cell.row + cell.column) % 2 == 1 {
            let corner = centre(cell) - Point::new(CELL, CELL) * 0.5;
            squares += &format!("M{corner}h{CELL}v{CELL}h-{CELL}Z");
        }
    }
    let squares = Path::new().set("d", squares).set("fill", TILE_SHADES[1]);
    Group::new().add(ground).add(squares)
}

/// An orb around the origin. `weight` enlarges its letter, to make up for a small board.
pub fn orb(orb: Orb, opacity: f64, weight: f64) -> Group {
    let rounding = match orb {
        Orb::Heal => HEAL_ROUNDING,
        _ => ORB_RADIUS,
    };
    let body = Rectangle::new()
        .set("x", -ORB_RADIUS)
        .set("y", -ORB_RADIUS)
        .set("width", 2.0 * ORB_RADIUS)
        .set("height", 2.0 * ORB_RADIUS)
        .set("rx", rounding.round())
        .set("fill", fill(orb))
        .set("opacity", opacity);
    let corner = Point::new(1.0, 1.0) * (LETTER_INSET * weight - CELL / 2.0);
    let letter = label(&orb.to_string(), corner, LETTER_FONT * weight, WHITE);
    Group::new().add(body).add(letter)
}

/// `drawing`, moved from the origin to `cell`.
pub fn placed(drawing: Group, cell: Cell) -> Group {
    drawing.set("transform", format!("translate({})", centre(cell)))
}

/// A dashed ring on each spinner, and a strip of tape across each sealed cell.
pub fn hazards(scene: &Scene) -> Group {
    let mut marks = Group::new();
    for &cell in &scene.sealed {
        let reach = Point::new(SPINNER_RADIUS, 0.0);
        let ends = [centre(cell) - reach, centre(cell) + reach];
        marks = marks.add(polyline(ends, TAPE_COLOUR, TAPE_WIDTH).set("stroke-linecap", "butt"));
    }
    for &cell in &scene.spinners {
        let ring = Circle::new()
            .set("r", SPINNER_RADIUS.round())
            .set("fill", "none")
            .set("stroke", SPINNER_COLOUR)
            .set("stroke-width", 6)
            .set("stroke-dasharray", "18 10");
        marks = marks.add(centre(cell).centring(ring));
    }
    marks
}

/// The board when the finger lifts, with the first matches bright and a cross on each bomb that
/// goes off.
pub fn dragged_board(scene: &Scene, weight: f64) -> Group {
    let board = &scene.dragged_board;
    let mut drawing = tiles(board);
    for cell in board.cells() {
        let Some(kind) = board[cell] else { continue };
        let is_bright = scene.matched.contains(&cell) || scene.exploded.contains(&cell);
        let opacity = if is_bright { 1.0 } else { OPACITY_UNMATCHED };
        drawing = drawing.add(placed(orb(kind, opacity, weight), cell));
    }
    for &cell in &scene.exploded {
        drawing = drawing.add(placed(cross(), cell));
    }
    drawing.add(hazards(scene))
}

fn cross() -> Group {
    let bar = |slope: f64| {
        let tip = Point::new(1.0, slope) * BLAST_REACH;
        polyline([tip * -1.0, tip], BLAST_COLOUR, 12.0)
    };
    Group::new().add(bar(1.0)).add(bar(-1.0))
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
        Orb::Bomb => "#7a4a2b",
        Orb::Unseen => "#707070",
    }
}
