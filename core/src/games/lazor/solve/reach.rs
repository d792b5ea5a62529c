//! The targets that no placement can light, found without a search.

use super::cells::Cells;
use super::rays::{ENTRIES, Ray, RayTable, by_ray, leaving, ray_of};
use super::spare::Spare;
use super::tracer::Tracer;
use crate::games::lazor::block::BlockKind;
use crate::games::lazor::board::{Level, Point};

/// The targets that stay dark even if every open cell passes beams, and also acts as every kind of
/// block that there is to place.
pub fn out_of_reach<const WORDS: usize>(
    table: &'static RayTable<WORDS>,
    level: &Level,
) -> Vec<Point> {
    let tracer = Tracer::new(table, &level.grid);
    let spare = Spare::<WORDS>::new(level);
    let may_hold = |cell: usize, kind| match tracer.block(cell) {
        Some(block) => block == kind,
        None => spare.allows(cell, kind),
    };
    let portals: Vec<usize> = (0..Cells::<WORDS>::AREA)
        .filter(|&cell| may_hold(cell, BlockKind::Portal))
        .collect();
    // By way into a portal: the portals that such a beam has not yet come out of.
    let mut exits: [Vec<usize>; ENTRIES] = std::array::from_fn(|_| portals.clone());

    let mut is_reached = by_ray(false);
    let mut pending: Vec<Ray> = level.lasers.iter().copied().map(ray_of).collect();
    while let Some(ray) = pending.pop() {
        if std::mem::replace(&mut is_reached[usize::from(ray)], true) {
            continue;
        }
        let step = table.step(ray);
        let cell = usize::from(step.cell);
        if matches!(tracer.block(cell), None | Some(BlockKind::Refract)) {
            pending.push(ray + 1);
        }
        if may_hold(cell, BlockKind::Reflect) || may_hold(cell, BlockKind::Refract) {
            pending.push(step.turned);
        }
        if may_hold(cell, BlockKind::Crystal) {
            pending.push(step.crossed);
        }
        if may_hold(cell, BlockKind::Portal) {
            let others = exits[usize::from(step.entry)].extract_if(.., |exit| *exit != cell);
            pending.extend(others.map(|exit| table.out_of(exit, step)));
        }
    }
    let is_dark = |target: &Point| {
        let rays = leaving(*target).map(ray_of);
        !rays.into_iter().any(|ray| is_reached[usize::from(ray)])
    };
    level.targets.iter().copied().filter(is_dark).collect()
}
