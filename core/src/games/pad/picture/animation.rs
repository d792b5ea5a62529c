//! The animated picture: the whole path, with the drag playing under it in a loop.
//!
//! It uses SMIL, which runs in an `<img>` too. Every element's own attributes give the board before
//! the drag, so that is what a viewer shows if it does not animate.

use svg::Node;
use svg::node::element::{Circle, Element, Group};

use super::orbs::{self, OPACITY_UNDER_PATH};
use super::page::{FONT, INNER_WIDTH, LINE, MARGIN, Page, line, scaled};
use super::scene::{Journey, Scene};
use crate::games::pad::board::Orb;
use crate::games::pad::path_drawing::{CELL, Route, WHITE, centre, corner_steps};

/// The drag plays at about half a player's speed, and waits at each turn.
const STEP_SECONDS: f64 = 0.25;
const TURN_SECONDS: f64 = 0.25;
/// Time to find the start, and to see the board at the end.
const REST_SECONDS: f64 = 1.5;

/// A run fades once it is dragged, which uncovers those to come.
const OPACITY_DRAGGED: f64 = 0.2;
const FINGER_RADIUS: f64 = 0.45 * CELL;
/// The board after the drag is drawn at this share of the page's width.
const INSET: f64 = 0.5;
/// The letters on that board are larger, to make up for it.
const INSET_WEIGHT: f64 = 1.75;

pub fn picture(scene: &Scene) -> String {
    let size = orbs::size(&scene.board);
    let scale = INNER_WIDTH / size.x;
    let mut page = Page::new(scene);
    page.add(scaled(drag(scene), scale), size.y * scale + MARGIN);
    page.note(match (scene.steps(), scene.turns) {
        (0, _) => "No drag is needed.",
        (_, 0) => "Drag from S to E.",
        _ => "Drag from S to E, turning at each number.",
    });
    page.add(Group::new().add(line("After the drag", FONT)), LINE);
    let after = scaled(orbs::dragged_board(scene, INSET_WEIGHT), scale * INSET);
    page.add(after, size.y * scale * INSET + MARGIN);
    page.finish(scene)
}

fn drag(scene: &Scene) -> Group {
    let corners = corner_steps(&scene.path);
    let timeline = Timeline::new(&corners);
    let mut drawing = orbs::tiles(&scene.board);
    for journey in scene.journeys() {
        let is_held = journey.cells[0] == scene.path[0];
        drawing = drawing.add(moving_orb(&journey, is_held, &timeline));
    }
    drawing = drawing.add(orbs::hazards(scene));
    let route = Route::whole(&scene.path);
    for (run, &end) in route.lines().zip(&corners[1..]) {
        drawing = drawing.add(run.add(timeline.fade(end, 1.0, OPACITY_DRAGGED)));
    }
    drawing.add(route.marks())
}

fn moving_orb(journey: &Journey, is_held: bool, timeline: &Timeline) -> Group {
    let opacity = if is_held { 1.0 } else { OPACITY_UNDER_PATH };
    let mut orb = orbs::orb(journey.orb_after(0), opacity, 1.0);
    if let Some(step @ 1..) = journey.spun_after {
        let unseen = orbs::orb(Orb::Unseen, opacity, 1.0).set("opacity", 0);
        orb = Group::new()
            .add(orb.add(timeline.fade(step, 1.0, 0.0)))
            .add(unseen.add(timeline.fade(step, 0.0, 1.0)));
    }
    if is_held {
        let finger = Circle::new()
            .set("r", FINGER_RADIUS.round())
            .set("fill", "none")
            .set("stroke", WHITE)
            .set("stroke-width", 7);
        orb = orb.add(finger);
    }
    let start = journey.cells[0];
    if journey.cells.iter().any(|&cell| cell != start) {
        orb = orb.add(timeline.motion(journey));
    }
    orbs::placed(orb, start)
}

/// When things happen in one loop, in seconds.
struct Timeline {
    /// When each step begins.
    departures: Vec<f64>,
    duration: f64,
}

impl Timeline {
    fn new(corner_steps: &[usize]) -> Self {
        let mut departures = Vec::new();
        let mut now = REST_SECONDS;
        for &[first, last] in corner_steps.array_windows() {
            for _ in first..last {
                departures.push(now);
                now += STEP_SECONDS;
            }
            now += TURN_SECONDS;
        }
        Self {
            departures,
            duration: now + REST_SECONDS,
        }
    }

    /// Moves an orb through its journey.
    fn motion(&self, journey: &Journey) -> Element {
        let mut place = centre(journey.cells[0]);
        let mut frames = vec![(0.0, place)];
        for (&[from, to], &departure) in journey.cells.array_windows().zip(&self.departures) {
            if from != to {
                frames.push((departure, place));
                place = centre(to);
                frames.push((departure + STEP_SECONDS, place));
            }
        }
        frames.push((self.duration, place));
        frames.dedup();
        let mut motion = self.looping("animateTransform", "transform", &frames);
        motion.assign("type", "translate");
        motion
    }

    /// Changes an opacity at once, when `steps` steps are done.
    fn fade(&self, steps: usize, before: f64, after: f64) -> Element {
        let arrival = self.departures[steps - 1] + STEP_SECONDS;
        let mut fade = self.looping("animate", "opacity", &[(0.0, before), (arrival, after)]);
        fade.assign("calcMode", "discrete");
        fade
    }

    /// An animation that gives `attribute` each frame's value at that frame's time.
    fn looping(&self, tag: &str, attribute: &str, frames: &[(f64, impl ToString)]) -> Element {
        let mut times = Vec::new();
        let mut values = Vec::new();
        for (time, value) in frames {
            times.push(format!("{:.4}", time / self.duration));
            values.push(value.to_string());
        }
        let mut animation = Element::new(tag);
        animation.assign("attributeName", attribute);
        animation.assign("keyTimes", times.join(";"));
        animation.assign("values", values.join(";"));
        animation.assign("dur", format!("{}s", self.duration));
        animation.assign("repeatCount", "indefinite");
        animation
    }
}
