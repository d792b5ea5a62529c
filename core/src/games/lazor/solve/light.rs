//! A level's lasers and targets, and which targets the lasers light.
//!
//! Passing a cell and reflecting both leave `(dx·x − dy·y) mod 4` as it is. So beams fall into
//! two classes that never mix, and a beam of one class can reach a target from only two of the four
//! directions. Crystals and portals do mix them, and with those all beams count as one class.

use arrayvec::ArrayVec;

use super::cells::Cells;
use super::rays::{DIRECTIONS, LINES, Ray, leaving, line_of, place_of, point_of, ray_of};
use super::tracer::{Run, Tracer};
use crate::games::bits::bits;
use crate::games::lazor::block::BlockKind;
use crate::games::lazor::board::{Laser, Level, Tile};

pub const CLASSES: usize = 2;

pub struct Target {
    /// The rays that light it.
    rays: [Ray; DIRECTIONS.len()],
    /// By class: the rays that lead back along a beam of that class. Light is reversible, so they
    /// show where such a beam could come from.
    pub backward: [ArrayVec<Ray, { DIRECTIONS.len() }>; CLASSES],
}

/// Where a trace starts.
#[derive(Clone, Copy)]
pub enum Source {
    Lasers,
    /// Backward from the target with this place in the level's list.
    Target(usize),
}

pub struct Light<const WORDS: usize> {
    /// By class.
    lasers: [Vec<Ray>; CLASSES],
    targets: Vec<Target>,
    /// By line: a bit for each ray that is lit.
    lit: [u32; LINES],
    /// By line: a bit for each ray that lights a target.
    target_rays: [u32; LINES],
    /// By run of the last trace for a support: the cells from its laser to its end.
    ways: Vec<Cells<WORDS>>,
}

impl<const WORDS: usize> Light<WORDS> {
    pub fn new(level: &Level) -> Self {
        let has = |kind| level.blocks(kind) > 0 || level.grid.count(Tile::Block(kind)) > 0;
        let do_classes_mix = has(BlockKind::Crystal) || has(BlockKind::Portal);
        let class_of = |Laser { x, y, dx, dy }| {
            usize::from(!do_classes_mix && (dx * x - dy * y).rem_euclid(4) == 1)
        };
        let mut lasers = [Vec::new(), Vec::new()];
        for &laser in &level.lasers {
            lasers[class_of(laser)].push(ray_of(laser));
        }
        let target = |&point| {
            let mut backward = [ArrayVec::new(), ArrayVec::new()];
            for beam in leaving(point) {
                let reversed = Laser::new(beam.x, beam.y, -beam.dx, -beam.dy);
                backward[class_of(beam)].push(ray_of(reversed));
            }
            Target {
                rays: leaving(point).map(ray_of),
                backward,
            }
        };
        let mut target_rays = [0; LINES];
        for ray in level.targets.iter().copied().flat_map(leaving).map(ray_of) {
            target_rays[line_of(ray)] |= 1 << place_of(ray);
        }
        Self {
            lasers,
            targets: level.targets.iter().map(target).collect(),
            lit: [0; LINES],
            target_rays,
            ways: Vec::new(),
        }
    }

    /// Traces the lasers, and returns the empty cells that each class of beams passes.
    #[inline(always)]
    pub fn shine(&mut self, tracer: &mut Tracer<WORDS>) -> [Cells<WORDS>; CLASSES] {
        let table = tracer.table;
        let mut passed = [Cells::EMPTY; CLASSES];
        self.lit = [0; LINES];
        for (lasers, passed) in self.lasers.iter().zip(&mut passed) {
            tracer.trace(lasers, |Run { from, to, .. }| {
                *passed |= table.between(from, to);
                self.lit[line_of(from)] |= places(from, to);
            });
        }
        passed
    }

    pub fn starts(&self, source: Source, class: usize) -> &[Ray] {
        match source {
            Source::Lasers => &self.lasers[class],
            Source::Target(index) => &self.targets[index].backward[class],
        }
    }

    /// The targets that the last [`Light::shine`] left dark, with their places in the list.
    #[inline(always)]
    pub fn dark_targets(&self) -> impl Iterator<Item = (usize, &Target)> {
        let bit = |ray| self.lit[line_of(ray)] >> place_of(ray);
        let is_dark = move |target: &Target| {
            target.rays.into_iter().fold(0, |any, ray| any | bit(ray)) & 1 == 0
        };
        let targets = self.targets.iter().enumerate();
        targets.filter(move |(_, target)| is_dark(target))
    }

    #[inline(always)]
    pub fn reaches_all(&self) -> bool {
        self.dark_targets().next().is_none()
    }

    /// The empty cells on one beam's way to each lit target. The targets stay lit for as long as
    /// these stay empty.
    pub fn support(&mut self, tracer: &mut Tracer<WORDS>) -> Cells<WORDS> {
        let table = tracer.table;
        let mut support = Cells::EMPTY;
        // By line: a bit for each ray that would light a target which no run has reached yet.
        let mut unreached = self.target_rays;
        for lasers in &self.lasers {
            let ways = &mut self.ways;
            ways.clear();
            tracer.trace(lasers, |Run { from, to, parent }| {
                let before = parent.map_or(Cells::EMPTY, |parent| ways[usize::from(parent)]);
                ways.push(before | table.between(from, to));
                let reached = unreached[line_of(from)] & places(from, to);
                for place in bits(reached.into()) {
                    let ray = from + (place - place_of(from)) as Ray;
                    support |= before | table.between(from, ray);
                    for other in leaving(point_of(ray)).map(ray_of) {
                        unreached[line_of(other)] &= !(1 << place_of(other));
                    }
                }
            });
        }
        support
    }
}

/// A bit for the place of each ray of a run on its line.
#[inline(always)]
fn places(from: Ray, to: Ray) -> u32 {
    let up_to_end = u32::MAX >> (u32::BITS as usize - 1 - place_of(to));
    up_to_end & u32::MAX << place_of(from)
}
