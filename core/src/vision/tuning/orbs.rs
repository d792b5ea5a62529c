//! Training examples for Puzzle & Dragons. There are far more skins than screenshots, so orbs are
//! recoloured into each other, and made paler, darker and duller.

use image::Rgb;
use rand::RngExt;

use super::example::{Example, LabelledPatch, Scene, jittered, occlude};
use super::labelled::Board;
use crate::production::Random;
use crate::vision::cross::Cross;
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
const PLAIN_NEGATIVES: usize = 2;
/// The most samples that a tight crop takes off one side of a patch.
const MOST_CLIPPED: usize = 6;
/// The colours of the sign on an enhanced or a locked orb.
const SIGN_COLOURS: [Colour; 4] = [
    [250.0, 240.0, 60.0],
    [200.0; 3],
    [60.0; 3],
    [130.0, 110.0, 220.0],
];

/// The light ground of a web page or a document.
pub fn random_page(random: &mut Random) -> Rgb<u8> {
    let darkest = if random.random() { 250 } else { 200 };
    Rgb([(); 3].map(|()| random.random_range(darkest..=255)))
}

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
        let mut negatives = Vec::from_iter((0..count).map(negative));
        negatives.extend([(); PLAIN_NEGATIVES].map(|()| plain(random)));
        let exposure = exposure(if cells.is_empty() { &negatives } else { &cells }, random);
        for mut cell in cells.into_iter().chain(negatives) {
            if cell.class < UNSEEN && random.random_ratio(1, 8) {
                cross_and_erase(&mut cell.patch, exposure, random);
            }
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
        let is_dark = |class: usize| class > HEAL && !b"PM".contains(&LETTERS[class]);
        let sixteenths_kept = random.random_range(0..4);
        cells.retain(|cell| is_dark(cell.class) || random.random_range(0..16) < sixteenths_kept);
    }
    cells
}

/// A margin of one colour, which is often as dark as a blinded orb or as brown as the ground.
fn plain(random: &mut Random) -> LabelledPatch {
    let level = 255.0 * random.random::<f32>().powi(2);
    let colour = [0.7, 0.3, 0.0].map(|least| level * random.random_range(least..1.0));
    LabelledPatch {
        patch: vec![colour; SIDE * SIDE],
        class: NO_CELL,
    }
}

/// What is left of an orb once its cross is painted over.
fn cross_and_erase(patch: &mut [Colour], exposure: Exposure, random: &mut Random) {
    let shift = [(); 2].map(|()| random.random_range(-0.04..0.04));
    Cross { shift }.erase(patch, exposure);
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

/// The reader first takes it from a block, which may have none of the board's blinded orbs.
fn exposure(cells: &[LabelledPatch], random: &mut Random) -> Exposure {
    let is_seen = |cell: &&LabelledPatch| cell.class != UNSEEN;
    let skips_blinded = 2 * cells.iter().filter(is_seen).count() > cells.len() && random.random();
    let counted = cells.iter().filter(|cell| is_seen(cell) || !skips_blinded);
    Exposure::of(&Vec::from_iter(counted.map(|cell| cell.patch.clone())))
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
            *class = vary(patch, *class, &style, random);
            style.apply(patch, *class);
        }
    }
}

/// What is done to all the orbs of a board.
struct Style {
    saturation: f32,
    /// Below 1, the ground shows through.
    opacity: f32,
    blinded_share: f64,
}

impl Style {
    fn new(random: &mut Random) -> Self {
        let opacity = if random.random_ratio(1, 5) {
            random.random_range(0.4..0.8)
        } else {
            1.0
        };
        Self {
            saturation: random.random_range(0.65..1.4),
            opacity,
            blinded_share: if random.random_ratio(1, 8) { 0.5 } else { 0.02 },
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
fn vary(patch: &mut [Colour], class: usize, style: &Style, random: &mut Random) -> usize {
    let mut new_class = class;
    if class == UNSEEN {
        return UNSEEN;
    }
    if class <= HEAL && random.random_bool(style.blinded_share) {
        let dimness = random.random_range(-0.05..0.25f32).max(0.0);
        let grey = 80.0 * random.random::<f32>().powi(2);
        let black = [0.0, 4.0, 12.0].map(|tint| grey + tint * random.random::<f32>());
        on_orb(patch, |colour| {
            black.map(|channel| channel + luma(colour) * dimness)
        });
        return UNSEEN;
    } else if class <= HEAL && random.random::<bool>() {
        // Only heal orbs are square in the known skins, so now and then shape and hue are crossed.
        new_class = if style.opacity == 1.0 && random.random_ratio(1, 8) {
            random.random_range(0..=HEAL)
        } else if class < HEAL {
            random.random_range(0..HEAL)
        } else {
            HEAL
        };
        let deviation = random.random::<f32>() - random.random::<f32>();
        let degrees = HUES[new_class] - HUES[class] + HUE_LEEWAY[new_class] * deviation;
        on_orb(patch, |colour| hue_rotated(colour, degrees / 360.0));
    }
    add_glow(patch, class, random);
    if random.random_ratio(1, 5) {
        add_sign(patch, random);
    }
    if random.random_ratio(1, 10) {
        add_path(patch, random);
    }
    new_class
}

/// An enhanced orb flashes.
fn add_glow(patch: &mut [Colour], class: usize, random: &mut Random) {
    let brightest = if class > HEAL { 0.25 } else { 0.5 };
    let glow = random.random::<f32>().powi(4) * brightest;
    let darkest = if class <= HEAL && random.random_ratio(1, 4) {
        0.55
    } else {
        0.75
    };
    let gain = random.random_range(darkest..1.15);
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

/// A solver draws its path from an orb's centre to two of its neighbours.
fn add_path(patch: &mut [Colour], random: &mut Random) {
    let ink = if random.random() { 0.0 } else { 255.0 };
    let half_width = random.random_range(0.03..0.08);
    for _ in 0..2 {
        let axis = random.random_range(0..2);
        let sign = if random.random() { 1.0 } else { -1.0 };
        for (place, colour) in patch_places(SIDE).zip(&mut *patch) {
            if sign * place[axis] > 0.0 && place[1 - axis].abs() < half_width {
                *colour = [ink; 3];
            }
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
