//! Draws a path so that it can be followed where it crosses or retraces itself.

use std::collections::HashMap;

use svg::node::element::{Group, Path};

use crate::games::Cell;
use crate::games::drawing::{Point, badge, polyline};

/// The side of a cell.
pub const CELL: f64 = 96.0;
pub const WHITE: &str = "#fff";
const EDGE_COLOUR: &str = "#111";

/// The widest spacing of tracks that share a row or a column.
const TRACK_GAP: f64 = 17.0;
/// However many tracks there are, they stay inside their cells.
const TRACKS_WIDTH: f64 = 0.8 * CELL;
/// Tracks at an angle with a smaller sine than this are parallel. Real turns have at least 0.7.
const PARALLEL: f64 = 0.1;
/// A step at an angle with a larger cosine than this goes straight on.
const STRAIGHT_ON: f64 = 0.99;

const LINE_WIDTH: f64 = 5.5;
const EDGE_WIDTH: f64 = 11.0;
/// The dark edge starts this late, so that it does not cut the corner with the run before.
const EDGE_SETBACK: f64 = 6.0;

/// How far an arrow reaches ahead of its centre, behind it, and to each side.
const ARROW_FRONT: f64 = 8.0;
const ARROW_BACK: f64 = 6.0;
const ARROW_SIDE: f64 = 7.0;

/// Numbers any closer would crowd the path.
const STEPS_BETWEEN_NUMBERS: usize = 4;
const NUMBER_RADIUS: f64 = 9.5;
const END_RADIUS: f64 = 13.0;

/// A straight part of the path.
struct Run {
    from: Cell,
    to: Cell,
    /// The step at which it starts.
    first_step: usize,
    /// How far it lies to the side of the cells' centres, to keep clear of other runs.
    offset: f64,
}

impl Run {
    /// Its ends in row order, whichever way it is travelled.
    fn span(&self) -> (Cell, Cell) {
        (self.from.min(self.to), self.from.max(self.to))
    }

    fn heading(&self) -> Point {
        (centre(self.to) - centre(self.from)).unit()
    }

    /// The unit vector across it, the same whichever way it is travelled.
    fn normal(&self) -> Point {
        let (first, last) = self.span();
        let along = (centre(last) - centre(first)).unit();
        Point::new(-along.y, along.x)
    }

    /// Where its track passes `cell`.
    fn beside(&self, cell: Cell) -> Point {
        centre(cell) + self.normal() * self.offset
    }

    /// Whether it meets `other`, which is on the same line.
    fn overlaps(&self, other: &Run) -> bool {
        let (first, last) = self.span();
        let (other_first, other_last) = other.span();
        other_first <= last && first <= other_last
    }
}

/// A path of at least one cell, on a board whose corner is at the origin.
pub fn route(path: &[Cell]) -> Group {
    let steps = path.len() - 1;
    let colour_at = |step: usize| colour_along(step as f64 / steps.max(1) as f64);
    let runs = runs(path);
    let corners = corners(&runs, path[0]);
    let mut route = Group::new();
    for (run, &[from, to]) in runs.iter().zip(corners.array_windows()) {
        let colour = colour_at(run.first_step);
        let heading = (to - from).unit();
        let edge = polyline([from + heading * EDGE_SETBACK, to], EDGE_COLOUR, EDGE_WIDTH);
        let middle = from + (to - from) * 0.5;
        route = route
            .add(edge.set("stroke-linecap", "butt"))
            .add(polyline([from, to], &colour, LINE_WIDTH))
            .add(arrow(middle, heading, &colour));
    }
    let mut last_numbered = 0;
    for (run, &corner) in runs.iter().zip(&corners) {
        let step = run.first_step;
        if step >= last_numbered + STEPS_BETWEEN_NUMBERS {
            last_numbered = step;
            let number = badge(&step.to_string(), corner, NUMBER_RADIUS, &colour_at(step));
            route = route.add(number);
        }
    }
    if let [_, .., end] = corners[..] {
        route = route.add(badge("E", end, END_RADIUS, &colour_at(steps)));
    }
    route.add(badge("S", corners[0], END_RADIUS, WHITE))
}

pub fn centre(cell: Cell) -> Point {
    Point::new(cell.column as f64 + 0.5, cell.row as f64 + 0.5) * CELL
}

/// From white through yellow and pink to blue.
fn colour_along(share: f64) -> String {
    const STOPS: [[f64; 3]; 4] = [
        [255.0, 255.0, 255.0],
        [255.0, 221.0, 51.0],
        [255.0, 120.0, 200.0],
        [70.0, 220.0, 255.0],
    ];
    let stretches = STOPS.len() - 1;
    let along = stretches as f64 * share;
    let stop = (along as usize).min(stretches - 1);
    let fraction = along - stop as f64;
    let [red, green, blue] = std::array::from_fn(|channel| {
        let from = STOPS[stop][channel];
        let to = STOPS[stop + 1][channel];
        (from + (to - from) * fraction) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Splits the path into straight runs, and gives runs that meet on one line different tracks.
fn runs(path: &[Cell]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (first_step, &[from, to]) in path.array_windows().enumerate() {
        let step = Run {
            from,
            to,
            first_step,
            offset: 0.0,
        };
        match runs.last_mut() {
            Some(run) if step.heading().dot(run.heading()) > STRAIGHT_ON => run.to = to,
            _ => runs.push(step),
        }
    }
    let mut lines: HashMap<[i64; 3], Vec<&mut Run>> = HashMap::new();
    for run in &mut runs {
        // A line is known by its normal and its distance from the origin.
        let normal = run.normal();
        let distance = normal.dot(centre(run.from));
        let line = [normal.x, normal.y, distance].map(|value| value.round() as i64);
        lines.entry(line).or_default().push(run);
    }
    for line in lines.into_values() {
        assign_tracks(line);
    }
    runs
}

/// Gives each run the first track that no earlier run has where the two overlap.
fn assign_tracks(line: Vec<&mut Run>) {
    let mut tracks: Vec<usize> = Vec::new();
    for run in &line {
        let earlier = line.iter().zip(&tracks);
        let overlapping = earlier.filter(|(other, _)| run.overlaps(other));
        let taken: Vec<usize> = overlapping.map(|(_, &track)| track).collect();
        let free = (0..line.len()).find(|track| !taken.contains(track));
        tracks.push(free.unwrap_or(0));
    }
    let outermost = tracks.iter().copied().max().unwrap_or(0) as f64;
    let gap = TRACK_GAP.min(TRACKS_WIDTH / outermost.max(1.0));
    for (run, track) in line.into_iter().zip(tracks) {
        run.offset = (track as f64 - outermost / 2.0) * gap;
    }
}

/// Where the drawn line starts, turns and ends.
fn corners(runs: &[Run], start: Cell) -> Vec<Point> {
    let first = runs.first().map_or(centre(start), |run| run.beside(start));
    let turns = runs
        .array_windows()
        .map(|[before, after]| crossing(before, after));
    let last = runs.last().map(|run| run.beside(run.to));
    [first].into_iter().chain(turns).chain(last).collect()
}

/// Where the track of one run meets that of the next.
fn crossing(before: &Run, after: &Run) -> Point {
    let end = before.beside(before.to);
    let sine = before.heading().dot(after.normal());
    // Tracks that double back never cross.
    if sine.abs() < PARALLEL {
        return end;
    }
    let gap = (after.beside(after.from) - end).dot(after.normal());
    end + before.heading() * (gap / sine)
}

fn arrow(at: Point, heading: Point, colour: &str) -> Path {
    let tip = at + heading * ARROW_FRONT;
    let base = at - heading * ARROW_BACK;
    let side = Point::new(-heading.y, heading.x) * ARROW_SIDE;
    let left = base + side;
    let right = base - side;
    Path::new()
        .set("d", format!("M{tip}L{left}L{right}Z"))
        .set("fill", colour)
        .set("stroke", EDGE_COLOUR)
}
