//! An answer as a picture: the path over the board, beside the board that it makes.

use std::collections::HashMap;

use svg::node::element::{Circle, Group, Path, Rectangle};

use super::answer::Solution;
use super::board::{Board, Orb};
use crate::games::Cell;
use crate::games::drawing::{INK, Point, badge, canvas, label, polyline};
use crate::games::wording::counted;

pub const CELL: f64 = 96.0;
const MARGIN: f64 = 20.0;
const CAPTION: f64 = 44.0;
/// The board after the drag is drawn at this scale.
const INSET: f64 = 0.55;
/// The widest spacing of tracks that share a row or a column.
const TRACK_GAP: f64 = 17.0;

/// A straight part of the path.
struct Run {
    from: Cell,
    to: Cell,
    /// The step at which it starts.
    first_step: usize,
    /// How far it lies to the side of the cells' centres, to keep clear of other runs.
    offset: f64,
}

impl Solution {
    /// The path as an SVG picture.
    ///
    /// Parts of the path that share cells run on separate tracks, a later part bridges an earlier
    /// one, and the colour changes from start to end, so the line can be followed through crossings.
    pub fn picture(&self) -> String {
        let (width, height) = (
            self.board.size.columns as f64 * CELL,
            self.board.size.rows as f64 * CELL,
        );
        let title = format!(
            "{} in {}",
            counted(self.combo_count, "combo"),
            counted(self.steps, "step")
        );
        let erased_first: Vec<Cell> = self
            .combos
            .iter()
            .filter(|combo| combo.wave == 0)
            .flat_map(|combo| combo.cells.clone())
            .collect();
        let before = orbs(&self.board, |_| 0.62).add(route(&self.path));
        let after = orbs(&self.dragged_board, |cell| {
            if erased_first.contains(&cell) {
                1.0
            } else {
                0.35
            }
        });
        let inset_left = 2.0 * MARGIN + width;
        let notes = [
            "Drag from S to E.",
            "Numbers count the steps.",
            "Bright orbs match first; the rest fall.",
        ];
        let note = |(line, text): (usize, &str)| {
            let at = Point::new(
                inset_left,
                CAPTION + height * INSET + 30.0 + 24.0 * line as f64,
            );
            label(text, at, 15.0, INK).set("text-anchor", "start")
        };
        let heading = |text: &str, x: f64| {
            label(text, Point::new(x, CAPTION / 2.0), 20.0, INK).set("text-anchor", "start")
        };
        let picture = canvas(
            inset_left + width * INSET + MARGIN,
            CAPTION + height + MARGIN,
            &title,
        )
        .add(heading(&title, MARGIN))
        .add(heading("After the drag", inset_left))
        .add(before.set("transform", format!("translate({MARGIN} {CAPTION})")))
        .add(after.set(
            "transform",
            format!("translate({inset_left} {CAPTION}) scale({INSET})"),
        ));
        notes
            .into_iter()
            .enumerate()
            .map(note)
            .fold(picture, |picture, note| picture.add(note))
            .to_string()
    }
}

/// A path of at least one cell, on a board whose corner is at the origin.
pub fn route(path: &[Cell]) -> Group {
    let colour_at = |step: usize| colour_along(step as f64 / (path.len() - 1).max(1) as f64);
    let runs = runs(path);
    let corners = corners(&runs, path[0]);
    let mut route = Group::new();
    for (index, run) in runs.iter().enumerate() {
        let (from, to, colour) = (
            corners[index],
            corners[index + 1],
            colour_at(run.first_step),
        );
        let heading = (to - from).unit();
        // The dark edge starts late, so that it does not cut the corner with the run before.
        route = route
            .add(polyline([from + heading * 6.0, to], "#111", 11.0).set("stroke-linecap", "butt"))
            .add(polyline([from, to], &colour, 5.5))
            .add(arrow(from + (to - from) * 0.5, heading, &colour));
    }
    let mut last_numbered = 0;
    for (run, &corner) in runs.iter().zip(&corners) {
        if run.first_step >= last_numbered + 4 {
            last_numbered = run.first_step;
            route = route.add(badge(
                &run.first_step.to_string(),
                corner,
                9.5,
                &colour_at(run.first_step),
            ));
        }
    }
    if let [_, .., end] = corners[..] {
        route = route.add(badge("E", end, 13.0, &colour_at(path.len() - 1)));
    }
    route.add(badge("S", corners[0], 13.0, "#fff"))
}

/// From white through yellow and pink to blue.
fn colour_along(share: f64) -> String {
    const STOPS: [[f64; 3]; 4] = [
        [255.0, 255.0, 255.0],
        [255.0, 221.0, 51.0],
        [255.0, 120.0, 200.0],
        [70.0, 220.0, 255.0],
    ];
    let along = 3.0 * share;
    let stop = (along as usize).min(2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        (STOPS[stop][channel]
            + (STOPS[stop + 1][channel] - STOPS[stop][channel]) * (along - stop as f64))
            as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn centre(cell: Cell) -> Point {
    Point::new(cell.column as f64 + 0.5, cell.row as f64 + 0.5) * CELL
}

/// The unit vector across the line through two cells, the same whichever way it is travelled.
fn across(a: Cell, b: Cell) -> Point {
    let along = (centre(a.max(b)) - centre(a.min(b))).unit();
    Point::new(-along.y, along.x)
}

/// Splits the path into straight runs, and gives runs that meet on one line different tracks.
fn runs(path: &[Cell]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (step, &[from, to]) in path.array_windows().enumerate() {
        match runs.last_mut() {
            Some(run)
                if (centre(to) - centre(from))
                    .unit()
                    .dot((centre(run.to) - centre(run.from)).unit())
                    > 0.99 =>
            {
                run.to = to
            }
            _ => runs.push(Run {
                from,
                to,
                first_step: step,
                offset: 0.0,
            }),
        }
    }
    let mut lines: HashMap<[i64; 3], Vec<&mut Run>> = HashMap::new();
    for run in &mut runs {
        let across = across(run.from, run.to);
        let line =
            [across.x, across.y, across.dot(centre(run.from))].map(|value| value.round() as i64);
        lines.entry(line).or_default().push(run);
    }
    for line in lines.into_values() {
        assign_tracks(line);
    }
    runs
}

fn assign_tracks(line: Vec<&mut Run>) {
    let spans: Vec<(Cell, Cell)> = line
        .iter()
        .map(|run| (run.from.min(run.to), run.from.max(run.to)))
        .collect();
    let mut tracks: Vec<usize> = Vec::new();
    for &(first, last) in &spans {
        let is_taken = |track| {
            tracks
                .iter()
                .zip(&spans)
                .any(|(&other, span)| other == track && span.0 <= last && first <= span.1)
        };
        tracks.push(
            (0..spans.len())
                .find(|&track| !is_taken(track))
                .unwrap_or(0),
        );
    }
    let outermost = tracks.iter().copied().max().unwrap_or(0) as f64;
    let gap = TRACK_GAP.min(0.8 * CELL / outermost.max(1.0));
    for (run, track) in line.into_iter().zip(tracks) {
        run.offset = (track as f64 - outermost / 2.0) * gap;
    }
}

/// Where the drawn line starts, turns and ends: the crossings of successive runs' tracks.
fn corners(runs: &[Run], start: Cell) -> Vec<Point> {
    let beside = |run: &Run, cell: Cell| centre(cell) + across(run.from, run.to) * run.offset;
    let turn = |[before, after]: &[Run; 2]| {
        let (along, normal) = (
            (centre(before.to) - centre(before.from)).unit(),
            across(after.from, after.to),
        );
        let (end, slant) = (beside(before, before.to), along.dot(normal));
        // Tracks that double back never cross.
        if slant.abs() < 0.1 {
            end
        } else {
            end + along * ((beside(after, after.from) - end).dot(normal) / slant)
        }
    };
    let first = runs.first().map_or(centre(start), |run| beside(run, start));
    [first]
        .into_iter()
        .chain(runs.array_windows().map(turn))
        .chain(runs.last().map(|run| beside(run, run.to)))
        .collect()
}

fn arrow(at: Point, heading: Point, colour: &str) -> Path {
    let side = Point::new(-heading.y, heading.x) * 7.0;
    let [tip, left, right] = [
        at + heading * 8.0,
        at - heading * 6.0 + side,
        at - heading * 6.0 - side,
    ];
    Path::new()
        .set("d", format!("M{tip}L{left}L{right}Z"))
        .set("fill", colour)
        .set("stroke", "#111")
}

fn orbs(board: &Board, opacity: impl Fn(Cell) -> f64) -> Group {
    board.size.cells().fold(Group::new(), |group, cell| {
        let corner = centre(cell) - Point::new(CELL, CELL) * 0.5;
        let shade = if (cell.row + cell.column) % 2 == 0 {
            "#2b2622"
        } else {
            "#38302a"
        };
        let tile = Rectangle::new()
            .set("x", corner.x)
            .set("y", corner.y)
            .set("width", CELL)
            .set("height", CELL);
        let group = group.add(tile.set("fill", shade));
        let Some(orb) = board[cell] else { return group };
        let disc = Circle::new()
            .set("r", 0.44 * CELL)
            .set("fill", fill(orb))
            .set("opacity", opacity(cell));
        // The letter sits in a corner, clear of the path, and tells kinds apart without colour.
        let letter = label(
            &orb.letter().to_string(),
            corner + Point::new(13.0, 14.0),
            19.0,
            "#fff",
        );
        group.add(centre(cell).centring(disc)).add(letter)
    })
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
