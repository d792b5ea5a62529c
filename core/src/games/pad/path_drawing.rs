//! Draws a path so that it can be followed where it crosses or retraces itself.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use svg::node::element::{Circle, Group, Path};

use crate::games::Cell;
use crate::games::drawing::{Point, label, polyline};

/// The side of a cell.
pub const CELL: f64 = 96.0;
pub const WHITE: &str = "#fff";
pub const EDGE_COLOUR: &str = "#111";

/// The widest spacing of tracks that share a row or a column.
const TRACK_GAP: f64 = 28.0;
/// However many tracks there are, they stay inside their cells.
const TRACKS_WIDTH: f64 = 0.7 * CELL;
/// Tracks at an angle with a smaller sine than this are parallel. Real turns have at least 0.7.
const PARALLEL: f64 = 0.1;
/// A step at an angle with a larger cosine than this goes straight on.
const STRAIGHT_ON: f64 = 0.99;

const LINE_WIDTH: f64 = 7.0;
const EDGE_WIDTH: f64 = 13.0;

/// How far an arrow reaches ahead of its centre, behind it, and to each side.
const ARROW_FRONT: f64 = 11.0;
const ARROW_BACK: f64 = 8.0;
const ARROW_SIDE: f64 = 10.0;

/// Two digits in a mark of this size can still be read on a phone.
const MARK_RADIUS: f64 = 16.0;
const MARK_FONT: f64 = 21.0;
/// Marks whose centres are closer than this many radii hide each other's text.
const MARK_CLEARANCE: f64 = 1.7;
/// In a cell that the path visits again, an end stops this far short, clear of the other visit.
const END_SETBACK: f64 = 0.3 * CELL;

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

/// A whole path of at least one cell, on a board whose corner is at the origin.
pub fn route(path: &[Cell]) -> Group {
    let route = Route::whole(path);
    let lines = route.lines().fold(Group::new(), Group::add);
    lines.add(route.marks())
}

/// The steps after which the path starts, turns and ends. These are its corners.
pub fn corner_steps(path: &[Cell]) -> Vec<usize> {
    let starts = runs(path).into_iter().map(|run| run.first_step);
    starts.chain([path.len() - 1]).collect()
}

/// `S` for the start, `E` for the end, and between them the turn's number.
pub fn corner_name(corner: usize, last_corner: usize) -> String {
    match corner {
        0 => "S".to_owned(),
        _ if corner == last_corner => "E".to_owned(),
        _ => corner.to_string(),
    }
}

/// The drawing of a path between two of its corners.
pub struct Route {
    /// Where the line starts, turns and ends.
    pub corners: Vec<Point>,
    /// The number of the first of them in the whole path.
    first_corner: usize,
    /// The number of the whole path's end.
    last_corner: usize,
    /// How much thicker than usual it is drawn, to make up for a small board.
    weight: f64,
}

impl Route {
    pub fn whole(path: &[Cell]) -> Self {
        let last_corner = corner_steps(path).len() - 1;
        Self::part(path, 0..=last_corner, 1.0)
    }

    pub fn part(path: &[Cell], shown: RangeInclusive<usize>, weight: f64) -> Self {
        let steps = corner_steps(path);
        let part = &path[steps[*shown.start()]..=steps[*shown.end()]];
        Self {
            corners: corners(part),
            first_corner: *shown.start(),
            last_corner: steps.len() - 1,
            weight,
        }
    }

    /// An arrowed line for each run.
    pub fn lines(&self) -> impl Iterator<Item = Group> {
        let runs = self.corners.array_windows().enumerate();
        runs.map(|(index, &[from, to])| {
            let colour = self.colour(index);
            let heading = (to - from).unit() * self.weight;
            // The dark edge starts late, so that it does not cut the corner with the run before.
            let edge = [from + heading * LINE_WIDTH, to];
            let edge = polyline(edge, EDGE_COLOUR, EDGE_WIDTH * self.weight);
            let middle = from + (to - from) * 0.5;
            Group::new()
                .add(edge.set("stroke-linecap", "butt"))
                .add(polyline([from, to], &colour, LINE_WIDTH * self.weight))
                .add(arrow(middle, heading, &colour))
        })
    }

    /// A named disc on each corner. A turn goes without if its disc would hide another.
    pub fn marks(&self) -> Group {
        let clearance = MARK_CLEARANCE * MARK_RADIUS * self.weight;
        let last = self.corners.len() - 1;
        let mut taken = vec![self.corners[0], self.corners[last]];
        let mut marks = Group::new();
        for index in 1..last {
            let at = self.corners[index];
            if taken.iter().all(|&other| distance(at, other) >= clearance) {
                taken.push(at);
                marks = marks.add(self.mark(index));
            }
        }
        if last > 0 {
            marks = marks.add(self.mark(last));
        }
        marks.add(self.mark(0))
    }

    /// The ends are dark with a light rim, so that the eye finds them among the turns.
    fn mark(&self, index: usize) -> Group {
        let at = self.corners[index];
        let colour = self.colour(index);
        let is_end = index == 0 || index == self.corners.len() - 1;
        let (fill, ink) = if is_end {
            (EDGE_COLOUR, colour.as_str())
        } else {
            (colour.as_str(), EDGE_COLOUR)
        };
        let disc = Circle::new()
            .set("r", MARK_RADIUS * self.weight)
            .set("fill", fill)
            .set("stroke", ink)
            .set("stroke-width", 3);
        let name = corner_name(self.first_corner + index, self.last_corner);
        // Three digits need a smaller font to fit.
        let font = MARK_FONT * self.weight * (2.0 / name.len() as f64).min(1.0);
        Group::new()
            .add(at.centring(disc))
            .add(label(&name, at, font, ink))
    }

    /// The colour of a corner, and of the run that leaves it.
    fn colour(&self, index: usize) -> String {
        colour_along((self.first_corner + index) as f64 / self.last_corner.max(1) as f64)
    }
}

fn distance(from: Point, to: Point) -> f64 {
    (to - from).dot(to - from).sqrt()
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
fn corners(path: &[Cell]) -> Vec<Point> {
    let runs = runs(path);
    let (Some(first), Some(last)) = (runs.first(), runs.last()) else {
        return vec![centre(path[0])];
    };
    let setback = |end: Cell| {
        let visits = path.iter().filter(|&&cell| cell == end).count();
        if visits > 1 { END_SETBACK } else { 0.0 }
    };
    let start = first.beside(first.from) + first.heading() * setback(first.from);
    let end = last.beside(last.to) - last.heading() * setback(last.to);
    let turns = runs
        .array_windows()
        .map(|[before, after]| crossing(before, after));
    [start].into_iter().chain(turns).chain([end]).collect()
}

/// Where the track of one run meets that of the next.
fn crossing(before: &Run, after: &Run) -> Point {
    let end = before.beside(before.to);
    let sine = before.heading().dot(after.normal());
    // Tracks that double back never cross, so the line turns midway between them.
    if sine.abs() < PARALLEL {
        return (end + after.beside(after.from)) * 0.5;
    }
    let gap = (after.beside(after.from) - end).dot(after.normal());
    end + before.heading() * (gap / sine)
}

/// An arrowhead, whose size goes with the length of `heading`.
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
        .set("stroke-width", 2)
}
