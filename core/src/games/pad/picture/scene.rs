//! What the pictures show of a solution.

use crate::games::Cell;
use crate::games::pad::answer::Solution;
use crate::games::pad::board::{Board, Orb};

/// A drag and what comes of it.
pub struct Scene {
    pub board: Board,
    pub path: Vec<Cell>,
    pub dragged_board: Board,
    /// The cells that match before anything falls.
    pub matched: Vec<Cell>,
    pub combos: usize,
    pub turns: usize,
    pub drag_ms: u64,
    pub hp_loss_percent: f64,
    pub damage: Option<f64>,
    pub exploded: Vec<Cell>,
    pub spinners: Vec<Cell>,
    pub sealed: Vec<Cell>,
}

/// What becomes of one orb during the drag.
pub struct Journey {
    orb: Orb,
    /// Its cell at the start and after each step.
    pub cells: Vec<Cell>,
    /// The step after which it first lies on a spinner.
    pub spun_after: Option<usize>,
}

impl Journey {
    pub fn orb_after(&self, step: usize) -> Orb {
        match self.spun_after {
            Some(spun) if spun <= step => Orb::Unseen,
            _ => self.orb,
        }
    }
}

impl Scene {
    pub fn of(solution: &Solution) -> Self {
        let first_wave = solution.combos.iter().filter(|combo| combo.wave == 0);
        Self {
            board: solution.board,
            path: solution.path.clone(),
            dragged_board: solution.dragged_board,
            matched: first_wave.flat_map(|combo| combo.cells.clone()).collect(),
            combos: solution.combo_count,
            turns: solution.turns,
            drag_ms: solution.drag_ms,
            hp_loss_percent: solution.hp_loss_percent,
            damage: solution.damage,
            exploded: solution.exploded.clone(),
            spinners: solution.spinners.clone(),
            sealed: solution.sealed.clone(),
        }
    }

    pub fn steps(&self) -> usize {
        self.path.len() - 1
    }

    /// Every orb's journey. The held orb comes last, so that it is drawn on top.
    pub fn journeys(&self) -> Vec<Journey> {
        let held = self.path[0];
        let others = self.board.cells().filter(|&cell| cell != held);
        let starts = others.chain([held]);
        starts.filter_map(|start| self.journey(start)).collect()
    }

    fn journey(&self, start: Cell) -> Option<Journey> {
        let mut cell = start;
        let mut cells = vec![start];
        for &[from, to] in self.path.array_windows() {
            if cell == from {
                cell = to;
            } else if cell == to {
                cell = from;
            }
            cells.push(cell);
        }
        let is_held = |step| start == self.path[0] && step < self.steps();
        let is_spun = |&step: &usize| self.spinners.contains(&cells[step]) && !is_held(step);
        Some(Journey {
            orb: self.board[start]?,
            spun_after: (0..cells.len()).find(is_spun),
            cells,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::pad::CheckRequest;

    fn scene() -> Scene {
        let path = [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (0, 1)];
        let path = path.map(|(row, column)| Cell::new(row, column));
        let request = CheckRequest::new("RBGLD/HJPMX/RBGLD/HJPMX", path);
        Scene::of(&request.check().unwrap().best)
    }

    fn board_after(scene: &Scene, step: usize) -> String {
        let mut board = scene.board;
        for journey in scene.journeys() {
            board[journey.cells[step]] = Some(journey.orb_after(step));
        }
        board.to_string()
    }

    #[test]
    fn the_journeys_end_in_the_dragged_board() {
        let scene = scene();
        assert_eq!(board_after(&scene, 0), scene.board.to_string());
        assert_eq!(board_after(&scene, 5), scene.dragged_board.to_string());
    }

    #[test]
    fn a_spinner_spares_the_held_orb_until_it_is_dropped() {
        let mut scene = scene();
        scene.spinners = vec![Cell::new(0, 1)];
        assert!(board_after(&scene, 0).starts_with("R?G"));
        assert!(board_after(&scene, 1).starts_with("?RG"));
        assert!(board_after(&scene, 2).starts_with("??R"));
        assert!(board_after(&scene, 5).starts_with("??PLDH?J"));
    }
}
