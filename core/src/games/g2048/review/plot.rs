//! A review as a picture: the game's value from turn to turn, over the boards of its mistakes.

use svg::Node;
use svg::node::element::{Circle, Group, Text};

use super::findings::{Findings, Mistake};
use crate::games::drawing::{INK, Point, badge, framed, label, polyline};
use crate::games::g2048::picture;

const WIDTH: f64 = 940.0;
/// The corners of the plot. The badges stand above it, and the axes' numbers left and below.
const TOP_LEFT: Point = Point { x: 70.0, y: 50.0 };
pub(super) const BOTTOM_RIGHT: Point = Point { x: 915.0, y: 310.0 };
const BOARDS_TOP: f64 = 365.0;
const BOARDS_PER_ROW: usize = 5;
const BOARD_WIDTH: f64 = 164.0;
/// For the three lines over a board.
const CAPTION_HEIGHT: f64 = 66.0;
const LINE_HEIGHT: f64 = 18.0;
const GAP: f64 = 14.0;
const BADGE_RADIUS: f64 = 12.0;
const FONT_SIZE: f64 = 14.0;
/// A longer game is drawn as this many spans, each by its lowest and its highest value.
const MOST_SPANS: usize = 400;
/// An axis has about this many numbers, or fewer.
const MOST_TICKS: f64 = 7.0;
pub(super) const CURVE: &str = "#5c9fe0";
const GRID: &str = "#38302a";
const MISTAKE: &str = "#ec7455";
const NOTE: &str = "The line is the value of the best move at each turn, and higher is better. The \
    worst mistakes are numbered from the worst, each with the board before its move.";

/// `values` has the best move's value at each turn. `remark` follows the title.
pub fn plot(findings: &Findings, values: &[f64], remark: &str) -> String {
    let title = findings.headline() + remark;
    if values.is_empty() {
        return framed(Group::new(), Point::new(WIDTH, 0.0), &title, "");
    }
    let values = &with_last_fall(values, &findings.mistakes);
    let axes = Axes::around(values);
    let curve = outline(values).map(|index| axes.point(index, values[index]));
    let (boards, bottom) = boards(&findings.mistakes);
    let drawing = Group::new()
        .add(axes.drawing())
        .add(polyline(curve, CURVE, 1.5))
        .add(marks(&findings.mistakes, values, &axes))
        .add(boards);
    let note = format!("{NOTE} {}", findings.unit_note());
    framed(drawing, Point::new(WIDTH, bottom), &title, &note)
}

/// A mistake shows as a fall at the next turn. The last turn has none, so its fall is added.
fn with_last_fall(values: &[f64], mistakes: &[Mistake]) -> Vec<f64> {
    let last = mistakes.iter().find(|it| it.turn_number() == values.len());
    let fall = last.map(|mistake| values[mistake.index] - mistake.loss);
    values.iter().copied().chain(fall).collect()
}

/// The turns that give the curve its shape, in order.
fn outline(values: &[f64]) -> impl Iterator<Item = usize> {
    let span = values.len().div_ceil(MOST_SPANS);
    (0..values.len()).step_by(span).flat_map(move |first| {
        let indices = first..values.len().min(first + span);
        let by_value = |&one: &usize, &other: &usize| values[one].total_cmp(&values[other]);
        let mut extremes = [indices.clone().min_by(by_value), indices.max_by(by_value)];
        extremes.sort();
        extremes.into_iter().flatten()
    })
}

struct Axes {
    turn_count: usize,
    lowest: f64,
    highest: f64,
}

impl Axes {
    fn around(values: &[f64]) -> Self {
        let mut sorted = values.to_vec();
        sorted.sort_by(f64::total_cmp);
        let highest = sorted[sorted.len() - 1];
        // Some algorithms give a lost game so low a value that it would flatten all the others.
        let lowest_decile = sorted[sorted.len().div_ceil(10).min(sorted.len() - 1)];
        let floor = (lowest_decile - (highest - lowest_decile)).min(0.0);
        Self {
            turn_count: values.len(),
            lowest: sorted[0].max(floor).min(highest - 1.0),
            highest,
        }
    }

    fn point(&self, index: usize, value: f64) -> Point {
        let across = index as f64 / (self.turn_count - 1).max(1) as f64;
        let down = (self.highest - value.max(self.lowest)) / (self.highest - self.lowest);
        let size = BOTTOM_RIGHT - TOP_LEFT;
        TOP_LEFT + Point::new(across * size.x, down * size.y)
    }

    fn drawing(&self) -> Group {
        let mut group = Group::new();
        for value in ticks(self.lowest, self.highest) {
            let left = self.point(0, value);
            let right = Point::new(BOTTOM_RIGHT.x, left.y);
            let number = text(&value.to_string(), left - Point::new(GAP / 2.0, 0.0));
            group.append(polyline([left, right], GRID, 1.0));
            group.append(number.set("text-anchor", "end"));
        }
        for turn in ticks(1.0, self.turn_count as f64) {
            let bottom = self.point(turn as usize - 1, self.lowest);
            let top = Point::new(bottom.x, TOP_LEFT.y);
            group.append(polyline([top, bottom], GRID, 1.0));
            group.append(text(&turn.to_string(), bottom + Point::new(0.0, GAP)));
        }
        let middle = TOP_LEFT.x.midpoint(BOTTOM_RIGHT.x);
        group
            .add(text("turn", Point::new(middle, BOTTOM_RIGHT.y + 2.4 * GAP)))
            .add(text("value", Point::new(TOP_LEFT.x / 2.0, 2.0 * GAP)))
    }
}

/// Round whole numbers from `least` to `most`.
fn ticks(least: f64, most: f64) -> impl Iterator<Item = f64> {
    let rough = ((most - least) / MOST_TICKS).max(1.0);
    let power = 10f64.powi(rough.log10() as i32);
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    let step = steps.find(|&step| step >= rough).unwrap_or(10.0 * power);
    let multiples = (least / step).ceil() as i64..=(most / step).floor() as i64;
    multiples.map(move |multiple| multiple as f64 * step)
}

/// A dot on the curve for each mistake, and a line up to its badge.
fn marks(mistakes: &[Mistake], values: &[f64], axes: &Axes) -> Group {
    let spacing = 2.0 * BADGE_RADIUS + 3.0;
    let mut ranked = Vec::from_iter((1..).zip(mistakes));
    ranked.sort_by_key(|(_, mistake)| mistake.index);
    let mut group = Group::new();
    let mut leftmost = TOP_LEFT.x + BADGE_RADIUS;
    for (place, &(rank, mistake)) in ranked.iter().enumerate() {
        let dot = axes.point(mistake.index, values[mistake.index]);
        // Mistakes come in clusters, so each badge leaves room for the ones after it.
        let rightmost = BOTTOM_RIGHT.x - spacing * (ranked.len() - 1 - place) as f64;
        let centre = Point::new(dot.x.max(leftmost).min(rightmost), BADGE_RADIUS);
        leftmost = centre.x + spacing;
        let bend = Point::new(dot.x, TOP_LEFT.y);
        group.append(polyline([centre, bend, dot], MISTAKE, 1.0).set("opacity", 0.6));
        group.append(dot.centring(Circle::new().set("r", 4).set("fill", MISTAKE)));
        group.append(rank_badge(rank, centre));
    }
    group
}

/// The mistakes' boards in rows, and how far down they reach.
fn boards(mistakes: &[Mistake]) -> (Group, f64) {
    let mut group = Group::new();
    let mut bottom = BOARDS_TOP;
    for (place, mistake) in mistakes.iter().enumerate() {
        let size = picture::size(&mistake.board);
        let scale = BOARD_WIDTH / size.x.max(size.y);
        let height = CAPTION_HEIGHT + scale * size.y + GAP;
        let corner = Point::new(
            (place % BOARDS_PER_ROW) as f64 * WIDTH / BOARDS_PER_ROW as f64,
            (place / BOARDS_PER_ROW) as f64 * height + BOARDS_TOP,
        );
        let under_caption = corner + Point::new(0.0, CAPTION_HEIGHT);
        let transform = format!("translate({under_caption}) scale({scale:.3})");
        group.append(caption(place + 1, mistake, corner));
        group.append(picture::drawing(&mistake.board).set("transform", transform));
        bottom = corner.y + height;
    }
    (group, bottom)
}

fn caption(rank: usize, mistake: &Mistake, corner: Point) -> Group {
    let centre = corner + Point::new(BADGE_RADIUS, BADGE_RADIUS);
    let beside = centre + Point::new(BADGE_RADIUS + GAP / 2.0, 0.0);
    let line = |number: f64| corner + Point::new(0.0, number * LINE_HEIGHT);
    let turn = format!("Turn {}", mistake.turn_number());
    let best = format!("{} is best", mistake.best_move);
    Group::new()
        .add(rank_badge(rank, centre))
        .add(text(&turn, beside).set("text-anchor", "start"))
        .add(text(&mistake.verdict(), line(2.0)).set("text-anchor", "start"))
        .add(text(&best, line(3.0)).set("text-anchor", "start"))
}

fn rank_badge(rank: usize, centre: Point) -> Group {
    badge(&rank.to_string(), centre, BADGE_RADIUS, MISTAKE)
}

fn text(words: &str, at: Point) -> Text {
    label(words, at, FONT_SIZE, INK).set("font-weight", "normal")
}
