//! Pruning from the targets. Light is reversible, so a beam traced out of a target shows where one
//! could come from.

use super::graph::{DIRECTIONS, Fill, Ray, RayGraph, direction_bit, point_of, reversed};
use crate::games::lazor::board::{Level, Point};

/// A set of cells, by their places in row order.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CellSet([u64; 4]);

impl CellSet {
    fn insert(&mut self, cell: usize) {
        self.0[cell / 64 % 4] |= 1 << (cell % 64);
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64 % 4] >> (cell % 64) & 1 == 1
    }

    fn meets(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .any(|(ours, theirs)| ours & theirs != 0)
    }

    fn add(&mut self, other: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(other.0) {
            *ours |= theirs;
        }
    }
}

/// Traces beams backward from the unlit targets.
pub struct BackTracer {
    /// The targets' points, the one that last ended a branch first.
    targets: Vec<usize>,
    /// By ray: the number of the trace that last followed it.
    stamps: Vec<u64>,
    trace_number: u64,
    pending: Vec<Ray>,
    /// Rays followed since this was last taken, which is the work done.
    pub steps_taken: usize,
}

impl BackTracer {
    pub fn new(level: &Level, graph: &RayGraph) -> Self {
        let targets = level
            .targets
            .iter()
            .map(|&target| graph.point(target))
            .collect();
        Self {
            targets,
            stamps: vec![0; graph.steps.len()],
            trace_number: 0,
            pending: Vec::new(),
            steps_taken: 0,
        }
    }

    /// The cells where a turn would serve a target that needs one, or `None` if `turns_left` more
    /// reflect and refract blocks cannot light every target.
    ///
    /// A target that no beam is heading for needs a new block on an undecided cell that it can see.
    /// Targets that see none of the same cells need a block each.
    pub fn wanted_cells(
        &mut self,
        graph: &RayGraph,
        shining: &[u8],
        turns_left: usize,
    ) -> Option<CellSet> {
        let mut wanted = CellSet::default();
        let mut claimed = CellSet::default();
        let mut needed = 0;
        for index in 0..self.targets.len() {
            let point = self.targets[index];
            if shining[point] != 0 {
                continue;
            }
            let Some(seen) = self.trace_from(point, graph, shining) else {
                continue;
            };
            wanted.add(&seen);
            if !seen.meets(&claimed) {
                claimed.add(&seen);
                needed += 1;
            }
            if needed > turns_left || seen == CellSet::default() {
                self.targets[..=index].rotate_right(1);
                return None;
            }
        }
        Some(wanted)
    }

    /// The undecided cells that `point` can see, or `None` if it sees a beam coming.
    fn trace_from(&mut self, point: usize, graph: &RayGraph, shining: &[u8]) -> Option<CellSet> {
        self.trace_number += 1;
        self.pending.clear();
        let rays = (0..DIRECTIONS).map(|direction| (DIRECTIONS * point + direction) as Ray);
        self.pending.extend(rays);
        let mut seen = CellSet::default();
        while let Some(mut ray) = self.pending.pop() {
            while self.stamps[usize::from(ray)] != self.trace_number {
                self.stamps[usize::from(ray)] = self.trace_number;
                self.steps_taken += 1;
                if shining[point_of(ray)] & direction_bit(reversed(ray)) != 0 {
                    return None;
                }
                let step = graph.steps[usize::from(ray)];
                match graph.fills[usize::from(step.cell)] {
                    Fill::Undecided => seen.insert(step.cell.into()),
                    Fill::Clear => {}
                    Fill::Refract => self.pending.push(step.turned),
                    Fill::Opaque => break,
                    Fill::Reflect => {
                        ray = step.turned;
                        continue;
                    }
                }
                ray = step.passed;
            }
        }
        Some(seen)
    }
}

/// The targets that stay dark even if every open cell both passes beams and, with `can_turn`,
/// turns them.
pub fn out_of_reach(level: &Level, graph: &RayGraph, can_turn: bool) -> Vec<Point> {
    let mut is_reached = vec![false; graph.steps.len()];
    let mut pending: Vec<Ray> = level.lasers.iter().map(|&laser| graph.ray(laser)).collect();
    while let Some(ray) = pending.pop() {
        if std::mem::replace(&mut is_reached[usize::from(ray)], true) {
            continue;
        }
        let step = graph.steps[usize::from(ray)];
        match graph.fills[usize::from(step.cell)] {
            Fill::Opaque => {}
            Fill::Reflect => pending.push(step.turned),
            Fill::Refract => pending.extend([step.passed, step.turned]),
            Fill::Undecided if can_turn => pending.extend([step.passed, step.turned]),
            Fill::Undecided | Fill::Clear => pending.push(step.passed),
        }
    }
    let is_dark = |target: &Point| {
        let first_ray = DIRECTIONS * graph.point(*target);
        !is_reached[first_ray..][..DIRECTIONS].contains(&true)
    };
    level.targets.iter().copied().filter(is_dark).collect()
}
