//! Orbs on a chequered ground, in a random skin.

use rand::RngExt;

use super::canvas::{Brush, Canvas, disc, length, square};
use crate::production::Random;
use crate::vision::cross::{HALO, OUTLINE, stroke_distance};
use crate::vision::orb::LETTERS;
use crate::vision::pyramid::{Colour, Xy, blend};

const WHITE: Colour = [250.0; 3];
const BLACK: Colour = [12.0; 3];
const CROSS_RED: Colour = [205.0, 16.0, 18.0];
const LIGHT_SQUARE: Colour = [88.0, 52.0, 40.0];
const DARK_SQUARE: Colour = [54.0, 36.0, 34.0];
/// Fire, water, wood, light, dark and heal.
const COLOURS: [Colour; 6] = [
    [232.0, 62.0, 44.0],
    [40.0, 132.0, 228.0],
    [48.0, 184.0, 76.0],
    [232.0, 208.0, 60.0],
    [164.0, 66.0, 208.0],
    [236.0, 76.0, 164.0],
];

struct Skin {
    radius: f32,
    rim: f32,
    /// How far the emblem is from the orb's colour: toward white, or below 0 toward black.
    emblem: f32,
    emblem_size: f32,
    gloss: f32,
}

pub fn paint(canvas: &mut Canvas, cells: &[(Xy, usize)], random: &mut Random) {
    let skin = Skin {
        radius: random.random_range(0.43..0.48),
        rim: random.random_range(0.0..0.8),
        emblem: random.random_range(0.3..0.7) * if random.random_bool(0.3) { -0.7 } else { 1.0 },
        emblem_size: random.random_range(0.14..0.26),
        gloss: random.random_range(0.0..0.35),
    };
    for &(place, class) in cells {
        orb(&mut canvas.brush(place, 0.52), class, &skin);
    }
}

pub fn chequer(canvas: &mut Canvas, places: &[Xy]) {
    for &place in places {
        let is_light = (place[0].floor() + place[1].floor()) % 2.0 == 0.0;
        let ground = if is_light { LIGHT_SQUARE } else { DARK_SQUARE };
        canvas.brush(place, 0.52).fill(ground, square(0.51));
    }
}

pub fn cross_out(canvas: &mut Canvas, place: Xy, brightness: f32) {
    let mut brush = canvas.brush(place, 0.5);
    brush.opacity = 1.0 - brightness;
    brush.fill([0.0; 3], disc([0.0; 2], 0.49));
    brush.opacity = 1.0;
    for (colour, width) in [(WHITE, HALO), (BLACK, OUTLINE), (CROSS_RED, 0.0)] {
        brush.fill(colour, |place| stroke_distance(place) - width);
    }
}

fn star(points: f32, radius: f32, depth: f32) -> impl Fn(Xy) -> f32 {
    move |place| length(place) - radius * (1.0 + depth * (points * place[0].atan2(place[1])).cos())
}

fn eyes(y: f32, radius: f32) -> impl Fn(Xy) -> f32 {
    move |place| disc([0.13, y], radius)([place[0].abs(), place[1]])
}

fn orb(brush: &mut Brush, class: usize, skin: &Skin) {
    match LETTERS[class] {
        b'J' => {
            brush.fill([28.0, 48.0, 84.0], star(10.0, 0.34, 0.18));
            brush.fill([225.0, 220.0, 150.0], eyes(0.0, 0.05));
        }
        b'P' => {
            brush.fill([120.0, 36.0, 130.0], star(4.0, 0.45, -0.08));
            brush.fill(WHITE, disc([0.0; 2], 0.33));
            brush.fill(BLACK, eyes(0.0, 0.09));
        }
        b'M' => {
            brush.fill([200.0, 140.0, 215.0], star(4.0, 0.48, -0.08));
            brush.fill(BLACK, star(4.0, 0.44, -0.08));
            brush.fill([215.0, 170.0, 245.0], disc([0.0; 2], 0.28));
            brush.fill([30.0, 8.0, 60.0], eyes(0.0, 0.08));
        }
        b'X' => {
            brush.fill([36.0, 44.0, 44.0], disc([0.0, 0.08], 0.35));
            brush.fill([235.0, 150.0, 120.0], eyes(0.12, 0.07));
            brush.fill([240.0, 150.0, 70.0], disc([0.1, -0.38], 0.07));
        }
        b'?' => {
            brush.fill([50.0 * skin.gloss; 3], disc([0.0; 2], skin.radius));
            // Only some skins mark it.
            if skin.emblem < 0.0 {
                let ring = |place| disc([0.0, -0.08], 0.12)(place).abs() - 0.03;
                brush.fill([110.0; 3], ring);
            }
        }
        letter => {
            let colour = COLOURS[class];
            let outline = |place| {
                if letter == b'H' {
                    square(skin.radius - 0.04)(place)
                } else {
                    length(place) - skin.radius
                }
            };
            brush.fill(blend(colour, WHITE, skin.rim), outline);
            let face = |[_, y]: Xy| {
                let light = if y < 0.0 { WHITE } else { BLACK };
                blend(colour, light, 2.0 * y.abs() * skin.gloss)
            };
            brush.shade(face, |place| outline(place) + 0.04);
            let ink = if skin.emblem < 0.0 { BLACK } else { WHITE };
            let emblem = blend(colour, ink, skin.emblem.abs());
            brush.fill(emblem, star(class as f32 + 3.0, skin.emblem_size, 0.3));
        }
    }
}
