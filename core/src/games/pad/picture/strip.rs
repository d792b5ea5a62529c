//! The still picture: a few straight runs to a panel.

use std::ops::RangeInclusive;

use svg::node::element::Group;

use super::orbs::{self, OPACITY_UNDER_PATH};
use super::page::{FONT, INNER_WIDTH, LINE, MARGIN, Page, line, scaled};
use super::scene::{Journey, Scene};
use crate::games::Cell;
use crate::games::pad::path_drawing::{Route, corner_name, corner_steps};

const PANELS_ACROSS: usize = 2;
const GUTTER: f64 = 10.0;
const PANEL_WIDTH: f64 = (INNER_WIDTH + GUTTER) / PANELS_ACROSS as f64 - GUTTER;
/// Three runs along rows and columns cannot cross each other.
const FEWEST_RUNS: usize = 3;
/// More runs than this cannot be taken in at a glance.
const MOST_RUNS: usize = 4;
/// A panel is half as wide as the page, so its lines and letters are drawn larger.
const WEIGHT: f64 = 1.75;

pub fn picture(scene: &Scene) -> String {
    let steps = corner_steps(&scene.path);
    let journeys = scene.journeys();
    let mut panels = Vec::new();
    for corners in panel_corners(&scene.path) {
        let name = |corner: &usize| corner_name(*corner, steps.len() - 1);
        let heading = format!("From {} to {}", name(corners.start()), name(corners.end()));
        let board = board_after(scene, &journeys, steps[*corners.start()]);
        let route = Route::part(&scene.path, corners, WEIGHT);
        let board = route.lines().fold(board, Group::add);
        panels.push((heading, board.add(route.marks())));
    }
    let last_heading = match scene.steps() {
        0 => "No drag is needed",
        _ => "After the drag",
    };
    panels.push((last_heading.to_owned(), orbs::dragged_board(scene, WEIGHT)));

    let size = orbs::size(&scene.board);
    let scale = PANEL_WIDTH / size.x;
    let mut page = Page::new(scene);
    for row in panels.chunks(PANELS_ACROSS) {
        let mut headings = Group::new();
        let mut boards = Group::new();
        for (column, (heading, board)) in row.iter().enumerate() {
            let place = format!("translate({})", column as f64 * (PANEL_WIDTH + GUTTER));
            let in_column = Group::new().set("transform", place);
            headings = headings.add(in_column.clone().add(line(heading, FONT)));
            boards = boards.add(in_column.add(scaled(board.clone(), scale)));
        }
        page.add(headings, LINE);
        page.add(boards, size.y * scale + MARGIN);
    }
    if scene.steps() > 0 {
        page.note("Keep your finger down from S to E.");
    }
    page.finish(scene)
}

/// The corners in each panel. A panel starts where the one before it ends.
fn panel_corners(path: &[Cell]) -> Vec<RangeInclusive<usize>> {
    let steps = corner_steps(path);
    let last_corner = steps.len() - 1;
    let mut panels = Vec::new();
    let mut first = 0;
    while first < last_corner {
        let mut last = last_corner.min(first + MOST_RUNS);
        if revisits(&path[steps[first]..=steps[last]]) {
            last = last.min(first + FEWEST_RUNS);
        }
        panels.push(first..=last);
        first = last;
    }
    panels
}

fn revisits(path: &[Cell]) -> bool {
    (1..path.len()).any(|step| path[..step].contains(&path[step]))
}

/// The board in the middle of the drag, with the held orb bright.
fn board_after(scene: &Scene, journeys: &[Journey], step: usize) -> Group {
    let mut board = orbs::tiles(&scene.board);
    for journey in journeys {
        let cell = journey.cells[step];
        let is_held = cell == scene.path[step];
        let opacity = if is_held { 1.0 } else { OPACITY_UNDER_PATH };
        let orb = orbs::orb(journey.orb_after(step), opacity, WEIGHT);
        board = board.add(orbs::placed(orb, cell));
    }
    board.add(orbs::hazards(scene))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn panels(path: &[(usize, usize)]) -> Vec<RangeInclusive<usize>> {
        let cells = path.iter().map(|&(row, column)| Cell::new(row, column));
        panel_corners(&cells.collect::<Vec<_>>())
    }

    #[test]
    fn a_panel_ends_before_the_path_meets_itself() {
        let stairs = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 3), (2, 4)];
        assert_eq!(panels(&stairs), [0..=4, 4..=5]);
        let circle = [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0), (0, 1)];
        assert_eq!(panels(&circle), [0..=3, 3..=5]);
        assert!(panels(&[(0, 0)]).is_empty());
    }
}
