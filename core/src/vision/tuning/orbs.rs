//! Training examples for Puzzle & Dragons. There are far more skins than screenshots, so orbs are
//! recoloured into each other, and made paler, darker and duller.

use rand::RngExt;

use super::example::{Example, LabelledPatch, Scene, jittered, occlude};
use super::labelled::Board;
use crate::production::Random;
use crate::vision::Game;
use crate::vision::lattice::patch_places;
use crate::vision::orb::{self, Exposure, LETTERS, SIDE, UNSEEN};
use crate::vision::pyramid::{Colour, blend, brightness, luma};

const NO_CELL: usize = LETTERS.len();
/// In degrees: fire, water, wood, light, dark and heal.
const HUES: [f32; 6] = [6.0, 208.0, 128.0, 52.0, 285.0, 328.0];
/// How far a skin may be from that.
const HUE_LEEWAY: [f32; 6] = [12.0, 20.0, 28.0, 9.0, 16.0, 9.0];
/// The last of the six usual classes. The hazards follow it.
pub const HEAL: usize = 5;
/// An orb's, in pitches.
const RADIUS: f32 = 0.48;
/// How many times each picture is restyled.
const STYLES: usize = 6;
/// The spread of brightness below which a board counts as dimmed.
const DIMMED_RANGE: f32 = 95.0;
/// How far a search may leave the lattice off, in pitches.
const JITTER: f32 = 0.06;
/// Hazards are few, so each is cut this many times.
const HAZARD_REPEATS: usize = 3;
/// The examples of no cell that are cut for each style, from a picture with a board and without.
const NEGATIVES_BESIDE_BOARD: usize = 16;
const NEGATIVES_WITHOUT_BOARD: usize = 40;
/// The most samples that a tight crop takes off one side of a patch.
const MOST_CLIPPED: usize = 6;
/// The colours of the sign on an enhanced or a locked orb.
const SIGN_COLOURS: [Colour; 4] = [
    [250.0, 240.0, 60.0],
    [200.0; 3],
    [60.0; 3],
    [130.0, 110.0, 220.0],
];

pub fn examples(scene: &Scene, random: &mut Random) -> Vec<Example> {
    let cut = |lattice| orb::patch(scene.pyramid, lattice, [0.0; 2]);
    let mut examples = Vec::new();
    for _ in 0..STYLES {
        let cells = match scene.board {
            Some(board) => restyled_cells(scene, board, random),
            None => Vec::new(),
        };
        let count = if cells.is_empty() {
            NEGATIVES_WITHOUT_BOARD
        } else {
            NEGATIVES_BESIDE_BOARD
        };
        let negative = |_| LabelledPatch {
            patch: cut(scene.negative(random)),
            class: NO_CELL,
        };
        let negatives = Vec::from_iter((0..count).map(negative));
        let exposure = exposure(if cells.is_empty() { &negatives } else { &cells });
        for mut cell in cells.into_iter().chain(negatives) {
            if random.random_ratio(1, 12) {
                clip(&mut cell.patch, random);
            }
            if random.random_ratio(1, 30) {
                occlude(&mut cell.patch, &cut(scene.negative(random)), random);
                cell.class = NO_CELL;
            }
            examples.push(Example {
                features: orb::features(&cell.patch, exposure),
                class: cell.class,
            });
        }
    }
    examples
}

fn restyled_cells(scene: &Scene, board: &Board, random: &mut Random) -> Vec<LabelledPatch> {
    let mut cells = Vec::new();
    for (&place, &class) in board.places.iter().zip(&board.classes) {
        let repeats = if class > HEAL { HAZARD_REPEATS } else { 1 };
        for _ in 0..repeats {
            let lattice = jittered(board.lattice, place, JITTER, random);
            let patch = orb::patch(scene.pyramid, lattice, [0.0; 2]);
            cells.push(LabelledPatch { patch, class });
        }
    }
    restyle(&mut cells, random);
    // A board that is mostly dark hazards has another exposure.
    let has_hazard = cells
        .iter()
        .any(|cell| cell.class > HEAL && cell.class != UNSEEN);
    if random.random_ratio(1, 4) && has_hazard {
        let is_dark = |class: usize| class > HEAL && LETTERS[class] != b'P';
        let sixteenths_kept = random.random_range(0..4);
        cells.retain(|cell| is_dark(cell.class) || random.random_range(0..16) < sixteenths_kept);
    }
    cells
}

/// As at the edge of a picture that is cropped too tightly, where the last pixels repeat.
fn clip(patch: &mut [Colour], random: &mut Random) {
    let [left, right, top, bottom] = [(); 4].map(|()| {
        if random.random_ratio(1, 3) {
            random.random_range(1..=MOST_CLIPPED)
        } else {
            0
        }
    });
    for index in 0..patch.len() {
        let row = (index / SIDE).clamp(top, SIDE - 1 - bottom);
        let column = (index % SIDE).clamp(left, SIDE - 1 - right);
        patch[index] = patch[row * SIDE + column];
    }
}

fn exposure(cells: &[LabelledPatch]) -> Exposure {
    let patches = Vec::from_iter(cells.iter().map(|cell| cell.patch.clone()));
    Exposure::of(&patches)
}

/// A board that is dimmed already is left as it is.
fn restyle(cells: &mut [LabelledPatch], random: &mut Random) {
    let colours = cells.iter().flat_map(|cell| &cell.patch);
    let mut levels = Vec::from_iter(colours.map(|&colour| brightness(colour)));
    levels.sort_by(f32::total_cmp);
    let decile = |tenths: usize| levels[levels.len() * tenths / 10];
    if decile(9) - decile(1) > DIMMED_RANGE {
        let style = Style::new(random);
        for LabelledPatch { patch, class } in cells {
            *class = vary(patch, *class, style.opacity == 1.0, random);
            style.apply(patch, *class);
        }
    }
}

/// What is done to all the orbs of a board.
struct Style {
    saturation: f32,
    /// Below 1, the ground shows through.
    opacity: f32,
}

impl Style {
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
            let saturated = blend([luma(colour); 3], colour, saturation);
            blend(ground, saturated, self.opacity)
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
    let named = |letter| Game::Pad.class_of(letter).expect("it is an orb");
    let mut new_class = class;
    if class <= HEAL && random.random_ratio(1, 30) {
        let dimness = random.random_range(0.1..0.3);
        on_orb(patch, |colour| [luma(colour) * dimness + 10.0; 3]);
        return UNSEEN;
    } else if class <= HEAL && random.random::<bool>() {
        // Only heal orbs are square in the known skins, so now and then shape and hue are crossed.
        new_class = if may_cross && random.random_ratio(1, 8) {
            random.random_range(0..=HEAL)
        } else if class < HEAL {
            random.random_range(0..HEAL)
        } else {
            HEAL
        };
        let deviation = random.random::<f32>() - random.random::<f32>();
        let degrees = HUES[new_class] - HUES[class] + HUE_LEEWAY[new_class] * deviation;
        on_orb(patch, |colour| hue_rotated(colour, degrees / 360.0));
    } else if class == named(b'P') && random.random_ratio(1, 3) {
        let tint = [
            random.random_range(0.25..0.65),
            random.random_range(0.1..0.3),
            random.random_range(0.35..0.7),
        ];
        on_orb(patch, |colour| {
            let (_, chroma) = orb::hue(colour);
            let tinted = tint.map(|part| part * luma(colour));
            blend(colour, tinted, 1.0 - chroma / 255.0)
        });
        new_class = named(b'M');
    }
    add_glow(patch, class, random);
    if random.random_ratio(1, 5) {
        add_sign(patch, random);
    }
    new_class
}

/// An enhanced orb flashes.
fn add_glow(patch: &mut [Colour], class: usize, random: &mut Random) {
    let brightest = if class > HEAL { 0.25 } else { 0.5 };
    let glow = random.random::<f32>().powi(4) * brightest;
    let gain = random.random_range(0.75..1.15);
    on_orb(patch, |colour| {
        blend(colour.map(|channel| channel * gain), [255.0; 3], glow)
    });
}

/// An enhanced or a locked orb has a sign at a corner.
fn add_sign(patch: &mut [Colour], random: &mut Random) {
    let corner = [(); 2].map(|()| if random.random::<bool>() { 0.27 } else { -0.27 });
    let radius = random.random_range(0.1..0.2);
    let sign = SIGN_COLOURS[random.random_range(0..SIGN_COLOURS.len())];
    for ([x, y], colour) in patch_places(SIDE).zip(patch) {
        if (x - corner[0]).hypot(y - corner[1]) < radius {
            *colour = sign;
        }
    }
}

pub fn hue_rotated(colour: Colour, turns: f32) -> Colour {
    let (hue, chroma) = orb::hue(colour);
    [5.0, 3.0, 1.0].map(|start: f32| {
        let sixths = (start + 6.0 * (hue + turns)).rem_euclid(6.0);
        brightness(colour) - chroma * sixths.min(4.0 - sixths).clamp(0.0, 1.0)
    })
}
