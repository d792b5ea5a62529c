//! An answer as a picture: the grid with its blocks, beams and targets.

use svg::node::element::{Circle, Group, Rectangle};

use super::bff::read_bff;
use super::block::BlockKind;
use super::board::{self, Grid, Level, Move, Tile};
use super::notation::read_grid;
use super::{Answer, GeneratedLevel, Judgement, rules};
use crate::games::difficulty::caption;
use crate::games::drawing::{Point, framed, label, polyline};
use crate::games::sheet::{Thumbnail, sheet};
use crate::games::wording::counted;
use crate::games::{Cell, Status};

const CELL: f64 = 72.0;
/// Room round the grid for beams that leave it.
const BORDER: f64 = 24.0;
const BEAM: &str = "#ff4d3d";
/// For a lit target, and for the move that a hint gives.
const GOOD: &str = "#4be07a";
/// For a cell that a hint says to clear.
const WRONG: &str = "#ff3df0";
pub const KEY: &str = "A reflects, B is opaque, C refracts, D is a crystal and W a portal. Blocks \
    with a yellow edge are placed, and the others fixed. A target is a ring, green once it is lit.";

impl Answer {
    /// The grid as an SVG picture.
    pub fn picture(&self) -> String {
        let title = match self.status {
            Status::Solved => format!("Solved with {}", counted(self.moves.len(), "block")),
            Status::Unsolvable => "Unsolvable".to_owned(),
            Status::TimedOut => "Undecided: time ran out".to_owned(),
        };
        let (drawing, size) = drawing(&self.level, &self.grid, &self.beams);
        framed(drawing, size, &title, &note(self.reason.as_deref(), None))
    }
}

impl Judgement {
    /// The player's grid and the hint as an SVG picture.
    pub fn picture(&self) -> String {
        let (mut drawing, size) = drawing(&self.level, &self.grid, &self.beams);
        if let Some(next) = self.next_move {
            let letter = label(
                &next.block.letter().to_string(),
                centre(next.cell),
                26.0,
                GOOD,
            );
            let mark = outline(next.cell, GOOD).add(letter);
            drawing = drawing.add(mark.set("class", "next-move"));
        }
        for &cell in self.take_back.iter().flatten() {
            drawing = drawing.add(crossed_out(cell).set("class", "take-back"));
        }
        let title = if self.solved { "Solved" } else { "Not solved" };
        framed(
            drawing,
            size,
            title,
            &note(self.reason.as_deref(), self.advice()),
        )
    }

    /// The hint in words.
    fn advice(&self) -> Option<String> {
        if let Some(Move { block, cell }) = self.next_move {
            return Some(format!(
                "Hint: place the {block} block that is outlined on {cell}."
            ));
        }
        let cells = counted(self.take_back.as_ref()?.len(), "crossed-out cell");
        Some(format!("Hint: clear the {cells}."))
    }
}

/// The text under a picture.
fn note(reason: Option<&str>, advice: Option<String>) -> String {
    let reason = reason.map(|reason| format!("Reason: {reason}."));
    let sentences = [reason, advice, Some(KEY.to_owned())];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

/// Solved levels side by side, as an SVG picture. The first has the number `first`.
pub fn contact_sheet(levels: &[GeneratedLevel], first: usize, title: &str) -> String {
    sheet(levels.iter().map(thumbnail), first, title, KEY)
}

pub fn thumbnail(made: &GeneratedLevel) -> Thumbnail {
    let level = read_bff(&made.bff).expect("a generated level is valid");
    let grid = read_grid("solution", &made.solution).expect("its solution is a grid");
    let (drawing, size) = drawing(&level, &grid, &rules::beams(&level, &grid));
    Thumbnail {
        drawing,
        size,
        caption: caption(made.solution_count, true),
    }
}

fn drawing(level: &Level, grid: &Grid, beams: &[Vec<board::Point>]) -> (Group, Point) {
    let mut drawing = grid.cells().fold(Group::new(), |group, cell| {
        group.add(tile(grid[cell], level.grid[cell], cell))
    });
    for beam in beams {
        let points = beam.iter().copied().map(place).chain(exit(grid, beam));
        drawing = drawing.add(polyline(points, BEAM, 3.5));
    }
    let missed = rules::missed(&level.targets, beams);
    for target in &level.targets {
        // A missed target is dashed too, to be told apart without colour.
        let (colour, dashes) = if missed.contains(target) {
            ("#fff", "4 3")
        } else {
            (GOOD, "none")
        };
        let ring = Circle::new()
            .set("r", 10)
            .set("fill", "none")
            .set("stroke", colour)
            .set("stroke-width", 4);
        drawing = drawing.add(place(*target).centring(ring.set("stroke-dasharray", dashes)));
    }
    for laser in &level.lasers {
        let at = place(laser.point());
        let heading = Point::new(laser.dx as f64, laser.dy as f64);
        let source = Circle::new()
            .set("r", 7)
            .set("fill", BEAM)
            .set("stroke", "#fff")
            .set("stroke-width", 2);
        drawing = drawing
            .add(polyline([at, at + heading * 11.0], "#fff", 3.5))
            .add(at.centring(source));
    }
    let cells = Point::new(grid.width as f64, grid.height as f64);
    (drawing, cells * CELL + Point::new(BORDER, BORDER) * 2.0)
}

fn place(point: board::Point) -> Point {
    Point::new(point.x as f64, point.y as f64) * (CELL / 2.0) + Point::new(BORDER, BORDER)
}

/// A little further along a beam that leaves the grid.
fn exit(grid: &Grid, beam: &[board::Point]) -> Option<Point> {
    let &[before, last] = beam.last_chunk()?;
    let is_at_edge =
        last.x % (2 * grid.width as i64) == 0 || last.y % (2 * grid.height as i64) == 0;
    // A step across a crystal does not show which way the beam goes on.
    let is_diagonal = before.x != last.x && before.y != last.y;
    (is_at_edge && is_diagonal).then(|| place(last) + (place(last) - place(before)) * 0.5)
}

fn centre(cell: Cell) -> Point {
    place(board::Point::centre_of(cell))
}

fn square(cell: Cell) -> Rectangle {
    let side = CELL - 6.0;
    Rectangle::new()
        .set("x", centre(cell).x - side / 2.0)
        .set("y", centre(cell).y - side / 2.0)
        .set("width", side)
        .set("height", side)
        .set("rx", 6)
}

fn outline(cell: Cell, colour: &str) -> Group {
    let edge = square(cell)
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", 4)
        .set("stroke-dasharray", "10 6");
    Group::new().add(edge)
}

/// An outline and a stroke from corner to corner, which leaves the block's letter readable.
fn crossed_out(cell: Cell) -> Group {
    let reach = Point::new(CELL, -CELL) * 0.38;
    let ends = [centre(cell) - reach, centre(cell) + reach];
    outline(cell, WRONG).add(polyline(ends, WRONG, 4.0))
}

fn tile(tile: Tile, in_level: Tile, cell: Cell) -> Group {
    let centre = centre(cell);
    let square = square(cell);
    let block = match tile {
        Tile::Open => return Group::new().add(square.set("fill", "#38302a")),
        Tile::Barred => return Group::new().add(label("×", centre, 24.0, "#574d45")),
        Tile::Block(block) => block,
    };
    let (fill, ink) = match block {
        BlockKind::Reflect => ("#dfe3e8", "#111"),
        BlockKind::Opaque => ("#000", "#fff"),
        BlockKind::Refract => ("#5c9fc9", "#111"),
        BlockKind::Crystal => ("#8fe0cf", "#111"),
        BlockKind::Portal => ("#7a4fc9", "#fff"),
    };
    let edge = if in_level == tile {
        "#6b625a"
    } else {
        "#ffd633"
    };
    let square = square
        .set("fill", fill)
        .set("stroke", edge)
        .set("stroke-width", 3);
    Group::new()
        .add(square)
        .add(label(&block.letter().to_string(), centre, 26.0, ink))
}
