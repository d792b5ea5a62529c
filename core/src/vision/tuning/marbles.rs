//! Training examples for Sigmar's Garden.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::example::{Example, LabelledPatch, Scene, jittered, occlude};
use super::labelled::Labelled;
use crate::production::Random;
use crate::vision::lattice::patch_places;
use crate::vision::marble::{self, LETTERS, LUMA_FLOOR, NO_CELL, SIDE, SPAN};
use crate::vision::mock::with_pointer;
use crate::vision::pyramid::{Colour, blend, luma};

pub const EMPTY: usize = LETTERS.len() - 1;
/// The examples that are cut from a real cell, by class. A deal has few of some marbles.
const REPEATS: [usize; LETTERS.len()] = [2, 2, 2, 2, 4, 20, 4, 4, 4, 10, 10, 10, 10, 10, 10, 2];
const PAINTED_REPEATS: usize = 2;
/// The examples of no cell that are cut from each picture.
const NEGATIVES: usize = 30;
/// In each picture.
const POINTERS: usize = 16;
/// How far a search may leave the lattice off, in pitches.
const JITTER: f32 = 0.035;
/// A marble's, in pitches.
const RADIUS: f32 = 0.39;
/// A marble whose luma nowhere differs from an empty cell's by this share is a faded one.
const LIT_CONTRAST: f32 = 0.35;

/// A copy with pointers strewn over its board. The cells under them keep their classes.
pub fn with_pointers(original: &Labelled, random: &mut Random) -> Labelled {
    let mut copy = original.clone();
    if let Some(board) = &original.board {
        for _ in 0..POINTERS {
            let cell = board.places.choose(random).expect("it has cells");
            let tip = cell.map(|pitches| pitches + random.random_range(-0.55..0.3));
            let pixel = board.lattice.pixel(tip);
            copy.picture =
                with_pointer(copy.picture, pixel, board.lattice.pitch[0], random.random());
        }
    }
    copy
}

pub fn examples(scene: &Scene, random: &mut Random) -> Vec<Example> {
    let cut = |lattice| marble::patch(scene.pyramid, lattice, [0.0; 2]);
    let mut patches = Vec::new();
    for _ in 0..NEGATIVES {
        patches.push(LabelledPatch {
            patch: cut(scene.negative(random)),
            class: NO_CELL,
        });
    }
    if let Some(board) = scene.board {
        let cells = board.places.iter().zip(&board.classes);
        let empty: Vec<_> = cells
            .clone()
            .filter(|&(_, &class)| class == EMPTY)
            .map(|(&place, _)| cut(board.lattice.centred_on(place)))
            .collect();
        for (&place, &class) in cells {
            let repeats = if scene.is_real {
                REPEATS[class]
            } else {
                PAINTED_REPEATS
            };
            for _ in 0..repeats {
                let mut patch = cut(jittered(board.lattice, place, JITTER, random));
                if let Some(ground) = empty.choose(random)
                    && class != EMPTY
                {
                    vary_opacity(&mut patch, ground, random);
                }
                let is_occluded = random.random_ratio(1, 25);
                if is_occluded {
                    occlude(&mut patch, &cut(scene.negative(random)), random);
                }
                let class = if is_occluded { NO_CELL } else { class };
                patches.push(LabelledPatch { patch, class });
            }
        }
    }
    let example = |LabelledPatch { mut patch, class }| {
        add_colour_cast(&mut patch, random);
        let features = marble::features(&patch);
        Example { features, class }
    };
    patches.into_iter().map(example).collect()
}

fn add_colour_cast(patch: &mut [Colour], random: &mut Random) {
    let cast = [(); 3].map(|()| random.random_range(0.93..1.07));
    for colour in patch {
        *colour = [0, 1, 2].map(|channel| colour[channel] * cast[channel]);
    }
}

/// Some marbles are seldom seen lit. The game fades one by blending it with its cell, which can be
/// undone.
fn vary_opacity(patch: &mut [Colour], ground: &[Colour], random: &mut Random) {
    let difference = |(&colour, &ground): (&Colour, &Colour)| {
        (luma(colour) - luma(ground)).abs() / (luma(ground) + LUMA_FLOOR)
    };
    let strongest = patch.iter().zip(ground).map(difference).fold(0.0, f32::max);
    let is_faded = strongest < LIT_CONTRAST;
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
