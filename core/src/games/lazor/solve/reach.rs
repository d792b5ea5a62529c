//! Pruning from the targets. Light is reversible, so a beam traced out of a target shows where one
//! could come from.

use super::lattice::{Fill, Lattice, Ray};
use crate::games::lazor::board::{Level, Point};

/// A set of cells, by their places in row order.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cells([u64; 4]);

impl Cells {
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
        self.0
            .iter_mut()
            .zip(other.0)
            .for_each(|(ours, theirs)| *ours |= theirs);
    }
}

/// Looks out from the unlit targets.
pub struct Lookout {
    /// The targets' points, the one that last ended a branch first.
    targets: Vec<usize>,
    /// By ray: the look during which it was last followed.
    stamps: Vec<u64>,
    look: u64,
    pending: Vec<Ray>,
    /// Rays followed since this was last taken, which is the work done.
    pub effort: usize,
}

impl Lookout {
    pub fn new(level: &Level, lattice: &Lattice) -> Self {
        let targets = level
            .targets
            .iter()
            .map(|&target| lattice.point(target))
            .collect();
        Self {
            targets,
            stamps: vec![0; lattice.steps.len()],
            look: 0,
            pending: Vec::new(),
            effort: 0,
        }
    }

    /// The cells where a turn would serve a target that needs one, or `None` if `turners` more
    /// reflect and refract blocks cannot light every target.
    ///
    /// A target that no beam is heading for needs a new block on an undecided cell that it can see.
    /// Targets that see none of the same cells need a block each.
    pub fn survey(&mut self, lattice: &Lattice, shining: &[u8], turners: usize) -> Option<Cells> {
        let (mut wanted, mut claimed, mut needed) = (Cells::default(), Cells::default(), 0);
        for index in 0..self.targets.len() {
            let point = self.targets[index];
            let Some(seen) = (shining[point] == 0)
                .then(|| self.look_from(point, lattice, shining))
                .flatten()
            else {
                continue;
            };
            wanted.add(&seen);
            if !seen.meets(&claimed) {
                claimed.add(&seen);
                needed += 1;
            }
            if needed > turners || seen == Cells::default() {
                self.targets[..=index].rotate_right(1);
                return None;
            }
        }
        Some(wanted)
    }

    /// The undecided cells that `point` can see, or `None` if it sees a beam coming.
    fn look_from(&mut self, point: usize, lattice: &Lattice, shining: &[u8]) -> Option<Cells> {
        self.look += 1;
        self.pending.clear();
        self.pending
            .extend((0..4).map(|direction| (4 * point + direction) as Ray));
        let mut seen = Cells::default();
        while let Some(mut ray) = self.pending.pop() {
            while std::mem::replace(&mut self.stamps[usize::from(ray)], self.look) != self.look {
                self.effort += 1;
                let opposite = (ray ^ 3) % 4;
                if shining[usize::from(ray / 4)] >> opposite & 1 == 1 {
                    return None;
                }
                let step = lattice.steps[usize::from(ray)];
                match lattice.fills[usize::from(step.cell)] {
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
pub fn out_of_reach(level: &Level, lattice: &Lattice, can_turn: bool) -> Vec<Point> {
    let mut is_reached = vec![false; lattice.steps.len()];
    let mut pending: Vec<Ray> = level
        .lasers
        .iter()
        .map(|&laser| lattice.ray(laser))
        .collect();
    while let Some(ray) = pending.pop() {
        if !std::mem::replace(&mut is_reached[usize::from(ray)], true) {
            let step = lattice.steps[usize::from(ray)];
            let fill = lattice.fills[usize::from(step.cell)];
            pending.extend(
                matches!(fill, Fill::Undecided | Fill::Clear | Fill::Refract)
                    .then_some(step.passed),
            );
            let turns = matches!(fill, Fill::Reflect | Fill::Refract)
                || can_turn && fill == Fill::Undecided;
            pending.extend(turns.then_some(step.turned));
        }
    }
    level
        .targets
        .iter()
        .copied()
        .filter(|&target| !is_reached[4 * lattice.point(target)..][..4].contains(&true))
        .collect()
}
