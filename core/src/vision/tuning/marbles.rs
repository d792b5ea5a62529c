//! Lessons for Sigmar's Garden.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::lessons::{Lesson, Scene, cover, jittered};
use crate::production::Random;
use crate::vision::lattice::patch_places;
use crate::vision::marble::{self, SIDE, SPAN};
use crate::vision::pyramid::{Colour, blend, luma};
use crate::vision::sigmar::LETTERS;

const EMPTY: usize = LETTERS.len() - 1;
const NO_CELL: usize = LETTERS.len();
/// By class. A deal has few of some marbles.
const REPEATS: [usize; LETTERS.len()] = [2, 2, 2, 2, 4, 20, 4, 4, 4, 10, 10, 10, 10, 10, 10, 1];
const RADIUS: f32 = 0.39;

pub fn lessons(scene: &Scene, random: &mut Random) -> Vec<Lesson> {
    let cut = |lattice| marble::patch(scene.pyramid, lattice, [0.0; 2]);
    let mut patches: Vec<(Vec<Colour>, usize)> = (0..30)
        .map(|_| (cut(scene.astray(random)), NO_CELL))
        .collect();
    if let Some(board) = scene.board {
        let cells = || {
            board
                .places
                .iter()
                .copied()
                .zip(board.classes.iter().copied())
        };
        let empty: Vec<_> = cells()
            .filter(|cell| cell.1 == EMPTY)
            .map(|cell| cut(board.lattice.centred_on(cell.0)))
            .collect();
        for (place, class) in cells() {
            for _ in 0..if scene.is_real { REPEATS[class] } else { 2 } {
                let mut patch = cut(jittered(board.lattice, place, 0.035, random));
                if let Some(ground) = empty.choose(random).filter(|_| class != EMPTY) {
                    restrengthen(&mut patch, ground, random);
                }
                let is_covered = random.random_ratio(1, 25);
                if is_covered {
                    cover(&mut patch, &cut(scene.astray(random)), random);
                }
                patches.push((patch, if is_covered { NO_CELL } else { class }));
            }
        }
    }
    let lesson = |(mut patch, class): (Vec<Colour>, usize)| {
        let cast = [(); 3].map(|()| random.random_range(0.93..1.07));
        patch
            .iter_mut()
            .for_each(|colour| *colour = [0, 1, 2].map(|channel| colour[channel] * cast[channel]));
        Lesson {
            features: marble::features(&patch),
            class,
        }
    };
    patches.into_iter().map(lesson).collect()
}

/// Some marbles are seldom seen lit. The game fades one by blending it with its cell, which can be undone.
fn restrengthen(patch: &mut [Colour], ground: &[Colour], random: &mut Random) {
    let difference = |(&colour, &ground): (&Colour, &Colour)| {
        (luma(colour) - luma(ground)).abs() / (luma(ground) + 20.0)
    };
    let strongest = patch.iter().zip(ground).map(difference).fold(0.0, f32::max);
    let is_faded = strongest < 0.35;
    let strength = if is_faded && random.random_ratio(1, 3) {
        random.random_range(1.5..4.5)
    } else {
        random.random_range(0.85..1.15)
    };
    for (([x, y], colour), &ground) in patch_places(SIDE).zip(patch).zip(ground) {
        if x.hypot(y) * SPAN < RADIUS {
            *colour = blend(ground, *colour, strength).map(|channel| channel.clamp(0.0, 255.0));
        }
    }
}
