//! Lessons for Puzzle & Dragons. There are far more skins than screenshots, so orbs are recoloured
//! into each other, and made paler, darker and duller.

use rand::RngExt;

use super::class_of;
use super::lessons::{Lesson, Scene, cover, jittered};
use crate::production::Random;
use crate::vision::Game;
use crate::vision::lattice::patch_places;
use crate::vision::orb::{self, Exposure, SIDE};
use crate::vision::pad::{LETTERS, UNSEEN};
use crate::vision::pyramid::{Colour, blend, brightness, luma};

const NO_CELL: usize = LETTERS.len();
/// In degrees: fire, water, wood, light, dark and heal.
const HUES: [f32; 6] = [6.0, 208.0, 128.0, 52.0, 285.0, 328.0];
/// How far a skin may be from that.
const HUE_LEEWAY: [f32; 6] = [12.0, 20.0, 28.0, 9.0, 16.0, 9.0];
const HEAL: usize = 5;
const RADIUS: f32 = 0.48;
/// How many times each picture is restyled.
const LOOKS: usize = 6;
/// The spread of brightness below which a board counts as dimmed.
const DIMMED_RANGE: f32 = 95.0;

pub fn lessons(scene: &Scene, random: &mut Random) -> Vec<Lesson> {
    let cut = |lattice| orb::patch(scene.pyramid, lattice, [0.0; 2]);
    let mut lessons = Vec::new();
    for _ in 0..LOOKS {
        let mut cells: Vec<(Vec<Colour>, usize)> = Vec::new();
        if let Some(board) = scene.board {
            for (&place, &class) in board.places.iter().zip(&board.classes) {
                // Hazards are few.
                let repeats = if class > HEAL { 3 } else { 1 };
                cells.extend(
                    (0..repeats)
                        .map(|_| (cut(jittered(board.lattice, place, 0.06, random)), class)),
                );
            }
            restyle(&mut cells, random);
            // A board that is mostly hazards has another exposure.
            if random.random_ratio(1, 4)
                && cells.iter().any(|cell| cell.1 > HEAL && cell.1 != UNSEEN)
            {
                let kept = random.random_range(0..4);
                cells.retain(|cell| {
                    cell.1 > HEAL && LETTERS[cell.1] != b'P' || random.random_range(0..16) < kept
                });
            }
        }
        let others: Vec<_> = (0..if cells.is_empty() { 40 } else { 16 })
            .map(|_| (cut(scene.astray(random)), NO_CELL))
            .collect();
        let exposure = exposure(if cells.is_empty() { &others } else { &cells });
        for (mut patch, mut class) in cells.into_iter().chain(others) {
            if random.random_ratio(1, 12) {
                clip(&mut patch, random);
            }
            if random.random_ratio(1, 30) {
                cover(&mut patch, &cut(scene.astray(random)), random);
                class = NO_CELL;
            }
            lessons.push(Lesson {
                features: orb::features(&patch, exposure),
                class,
            });
        }
    }
    lessons
}

/// As at the edge of a picture that is cropped too tightly, where the last pixels repeat.
fn clip(patch: &mut [Colour], random: &mut Random) {
    let [left, right, top, bottom] = [(); 4].map(|()| {
        if random.random_ratio(1, 3) {
            random.random_range(1..=6)
        } else {
            0
        }
    });
    for index in 0..patch.len() {
        patch[index] = patch[(index / SIDE).clamp(top, SIDE - 1 - bottom) * SIDE
            + (index % SIDE).clamp(left, SIDE - 1 - right)];
    }
}

fn exposure(cells: &[(Vec<Colour>, usize)]) -> Exposure {
    Exposure::of(&Vec::from_iter(
        cells.iter().map(|(patch, _)| patch.clone()),
    ))
}

/// A board that is dimmed already is left as it is.
fn restyle(cells: &mut [(Vec<Colour>, usize)], random: &mut Random) {
    let mut levels: Vec<f32> = cells
        .iter()
        .flat_map(|cell| &cell.0)
        .map(|&colour| brightness(colour))
        .collect();
    levels.sort_by(f32::total_cmp);
    if levels[levels.len() * 9 / 10] - levels[levels.len() / 10] > DIMMED_RANGE {
        let look = Look::new(random);
        for (patch, class) in cells {
            *class = vary(patch, *class, look.opacity == 1.0, random);
            look.apply(patch, *class);
        }
    }
}

/// What is done to all the orbs of a board.
struct Look {
    saturation: f32,
    /// Below 1, the ground shows through.
    opacity: f32,
}

impl Look {
    fn new(random: &mut Random) -> Self {
        let opacity = if random.random_ratio(1, 5) {
            random.random_range(0.4..0.8)
        } else {
            1.0
        };
        Self {
            saturation: random.random_range(0.65..1.2),
            opacity,
        }
    }

    fn apply(&self, patch: &mut [Colour], class: usize) {
        let ground = [0, 1, 2].map(|channel| patch[0][channel].min(patch[SIDE - 1][channel]));
        let saturation = if class > HEAL { 1.0 } else { self.saturation };
        on_orb(patch, |colour| {
            blend(
                ground,
                blend([luma(colour); 3], colour, saturation),
                self.opacity,
            )
        });
    }
}

fn on_orb(patch: &mut [Colour], change: impl Fn(Colour) -> Colour) {
    // What is bright outside the disc belongs to a square orb.
    let ground = brightness(patch[0]).min(brightness(patch[SIDE - 1])) + 50.0;
    for ([x, y], colour) in patch_places(SIDE).zip(patch) {
        if x.hypot(y) < RADIUS || brightness(*colour) > ground {
            *colour = change(*colour).map(|channel| channel.clamp(0.0, 255.0));
        }
    }
}

/// Changes one orb, and gives its new class.
fn vary(patch: &mut [Colour], class: usize, may_cross: bool, random: &mut Random) -> usize {
    let named = |letter| class_of(Game::Pad, letter).expect("it is an orb");
    let mut new_class = class;
    if class <= HEAL && random.random_ratio(1, 30) {
        let dimness = random.random_range(0.1..0.3);
        on_orb(patch, |colour| [luma(colour) * dimness + 10.0; 3]);
        return UNSEEN;
    } else if class <= HEAL && random.random::<bool>() {
        // Only heal orbs are square in the skins at hand, so now and then shape and hue are crossed.
        new_class = if may_cross && random.random_ratio(1, 8) {
            random.random_range(0..=HEAL)
        } else if class < HEAL {
            random.random_range(0..HEAL)
        } else {
            HEAL
        };
        let turn = HUES[new_class] - HUES[class]
            + HUE_LEEWAY[new_class] * (random.random::<f32>() - random.random::<f32>());
        on_orb(patch, |colour| turned(colour, turn / 360.0));
    } else if class == named(b'P') && random.random_ratio(1, 3) {
        let tint = [
            random.random_range(0.25..0.65),
            random.random_range(0.1..0.3),
            random.random_range(0.35..0.7),
        ];
        on_orb(patch, |colour| {
            blend(
                colour,
                tint.map(|part| part * luma(colour)),
                1.0 - orb::hue(colour).1 / 255.0,
            )
        });
        new_class = named(b'M');
    }
    // An enhanced orb flashes, and has a sign at a corner. So has a locked one.
    let (glow, gain) = (
        random.random::<f32>().powi(4) * if class > HEAL { 0.25 } else { 0.5 },
        random.random_range(0.75..1.15),
    );
    on_orb(patch, |colour| {
        blend(colour.map(|channel| channel * gain), [255.0; 3], glow)
    });
    if random.random_ratio(1, 5) {
        let (corner, reach) = (
            [(); 2].map(|()| if random.random::<bool>() { 0.27 } else { -0.27 }),
            random.random_range(0.1..0.2),
        );
        let sign = [
            [250.0, 240.0, 60.0],
            [200.0; 3],
            [60.0; 3],
            [130.0, 110.0, 220.0],
        ][random.random_range(0..4)];
        let is_under = |[x, y]: [f32; 2]| (x - corner[0]).hypot(y - corner[1]) < reach;
        patch_places(SIDE)
            .zip(patch)
            .filter(|(place, _)| is_under(*place))
            .for_each(|(_, colour)| *colour = sign);
    }
    new_class
}

pub fn turned(colour: Colour, turns: f32) -> Colour {
    let (hue, chroma) = orb::hue(colour);
    [5.0, 3.0, 1.0].map(|start: f32| {
        let sixths = (start + 6.0 * (hue + turns)).rem_euclid(6.0);
        brightness(colour) - chroma * sixths.min(4.0 - sixths).clamp(0.0, 1.0)
    })
}
