//! A mouse pointer: a pointing hand or an arrow, of any size, slant and metal.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::canvas::{Canvas, stroke};
use crate::production::Random;
use crate::vision::pyramid::{Colour, Xy, blend};

/// A stroke's ends and its radius. A pointer's tip is at 0, and it reaches about 1 to the right.
type Part = (Xy, Xy, f32);

/// From the back: the fingers, the thumb, the palm and the cuff.
const HAND: &[Part] = &[
    ([0.45, -0.33], [0.65, -0.25], 0.06),
    ([0.37, -0.22], [0.6, -0.15], 0.07),
    ([0.27, -0.11], [0.55, -0.05], 0.08),
    ([0.05, 0.0], [0.5, 0.06], 0.06),
    ([0.3, 0.24], [0.65, 0.17], 0.06),
    ([0.62, -0.05], [0.75, -0.03], 0.21),
    ([0.93, -0.15], [0.93, 0.1], 0.08),
];
const ARROW: &[Part] = &[
    ([0.4, 0.0], [0.8, 0.0], 0.05),
    ([0.0, 0.0], [0.55, 0.2], 0.04),
    ([0.0, 0.0], [0.55, -0.2], 0.04),
    ([0.25, 0.0], [0.45, 0.0], 0.11),
];
/// Gold, bronze, steel and white.
const METALS: [Colour; 4] = [
    [225.0, 190.0, 115.0],
    [170.0, 130.0, 70.0],
    [170.0; 3],
    [250.0; 3],
];
const OUTLINE: f32 = 0.02;
const OUTLINE_COLOUR: Colour = [22.0, 16.0, 8.0];

pub fn paint(canvas: &mut Canvas, random: &mut Random) {
    let parts = if random.random_ratio(1, 4) {
        ARROW
    } else {
        HAND
    };
    let metal = *METALS.choose(random).expect("there are metals");
    let size = random.random_range(0.45..0.95);
    let (down, right) = random.random_range(0.6..1.3f32).sin_cos();
    let edge = blend(metal, OUTLINE_COLOUR, random.random_range(0.3..1.0));
    let turned = |[x, y]: Xy| [x * right - y * down, x * down + y * right].map(|part| part * size);
    let shapes = parts.iter().map(|&(from, to, radius)| {
        (
            stroke(turned(from), turned(to), radius * size),
            radius * size,
        )
    });
    let mut brush = canvas.brush([0.0; 2], 1.2 * size);
    for (shape, _) in shapes.clone() {
        brush.fill(OUTLINE_COLOUR, |place| shape(place) - OUTLINE);
    }
    for (shape, radius) in shapes {
        let rounded = |place| blend(edge, metal, (-shape(place) / radius).max(0.0));
        brush.shade(rounded, &shape);
    }
}
