//! The placements that are one move away from the planted solution. Most other solutions are among
//! them, so tracing them foretells much of what counting will find, at a small part of the cost.

use rand::seq::SliceRandom;

use super::effort::Effort;
use super::fair::{with_tile, without_laser};
use super::layout::Layout;
use super::light::PointSet;
use crate::budget::Spent;
use crate::games::Cell;
use crate::games::lazor::board::{Point, Tile};
use crate::production::Random;

/// A large grid has more moves than this, and gets a sample.
const MOST_MOVES: usize = 2_000;

/// What the near rivals show.
pub struct Rivals {
    /// The cells to which a block can move and leave every point lit.
    pub ambiguous_cells: Vec<Cell>,
    /// A few targets that rule out all the other moves, and give every laser a use.
    pub key_targets: Vec<Point>,
    /// What each rival lights.
    lit: Vec<PointSet>,
}

impl Rivals {
    /// `points` are all the points that could be targets.
    pub fn of(
        layout: &Layout,
        points: &[Point],
        random: &mut Random,
        effort: &mut Effort,
    ) -> Result<Self, Spent> {
        let Layout {
            solution, lasers, ..
        } = layout;
        let unsolved = layout.unsolved();
        let all: PointSet = points.iter().copied().collect();
        let mut ambiguous_cells = Vec::new();
        let mut rivals = vec![effort.trace(&unsolved, lasers).lit];
        for index in 0..lasers.len() {
            rivals.push(effort.trace(solution, &without_laser(lasers, index)).lit);
        }
        for block in &layout.blocks {
            rivals.push(
                effort
                    .trace(&with_tile(solution, block.cell, Tile::Open), lasers)
                    .lit,
            );
        }

        let mut moves = Vec::new();
        for block in layout.blocks.iter().filter(|block| !block.is_fixed) {
            let from = block.cell;
            let is_move = |&to: &Cell| unsolved[to] == Tile::Open && solution[to] != solution[from];
            moves.extend(solution.cells().filter(is_move).map(|to| (from, to)));
        }
        moves.shuffle(random);
        for (from, to) in moves.into_iter().take(MOST_MOVES) {
            effort.poll()?;
            if effort.left() == 0 {
                break;
            }
            let mut moved = with_tile(solution, from, solution[to]);
            moved[to] = solution[from];
            let lit = effort.trace(&moved, lasers).lit;
            if all.is_subset(&lit) {
                ambiguous_cells.push(to);
            }
            rivals.push(lit);
        }

        let mut points = points.to_vec();
        points.shuffle(random);
        Ok(Self {
            ambiguous_cells,
            key_targets: hitting_set(&points, rivals.clone()),
            lit: rivals,
        })
    }

    /// How many rivals a target on `point` rules out.
    pub fn ruled_out_by(&self, point: Point) -> usize {
        missing(point, &self.lit)
    }
}

fn missing(point: Point, rivals: &[PointSet]) -> usize {
    rivals.iter().filter(|lit| !lit.contains(point)).count()
}

/// Greedily picks points until each rival that can miss one does.
fn hitting_set(points: &[Point], mut rivals: Vec<PointSet>) -> Vec<Point> {
    let mut picked = Vec::new();
    loop {
        let scored = points.iter().map(|&point| (missing(point, &rivals), point));
        let Some((1.., best)) = scored.max_by_key(|&(score, _)| score) else {
            return picked;
        };
        picked.push(best);
        rivals.retain(|lit| lit.contains(best));
    }
}
