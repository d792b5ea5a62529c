//! Marbles with alchemists' signs, in a hexagon of cells.

use rand::RngExt;

use super::canvas::{Canvas, disc, stroke};
use crate::production::Random;
use crate::vision::pyramid::{Colour, Xy, blend};
use crate::vision::sigmar::{FRAME_REACH, frame_edge};

/// By class: the colour, and the sign's lines. Each line is a run of points, each of them an x and
/// a y from 0 to 8.
const MARBLES: [(Colour, &str); 15] = [
    ([130.0, 175.0, 240.0], "41177741 1474"),
    ([50.0, 135.0, 30.0], "47117147 1474"),
    ([215.0, 65.0, 20.0], "41177741"),
    ([25.0, 135.0, 145.0], "47117147"),
    ([165.0, 155.0, 125.0], "401104174877847140 0484"),
    ([70.0, 60.0, 110.0], "40167640 48127248"),
    ([175.0, 125.0, 115.0], "40246440 4448 2666"),
    ([45.0, 42.0, 32.0], "48246448 4044 2262"),
    ([150.0, 145.0, 125.0], "204160 4123456341 4548 2767"),
    ([65.0, 85.0, 95.0], "3037 1252 34646658"),
    ([100.0, 100.0, 70.0], "11321575 6268"),
    ([105.0, 70.0, 70.0], "3315375533 4471 517173"),
    ([145.0, 85.0, 55.0], "4022446240 4448 2666"),
    ([70.0, 70.0, 80.0], "30626638554330"),
    ([155.0, 110.0, 35.0], "401104174877847140 4444"),
];
/// The opacity of a marble that is not free.
const FADED: f32 = 0.3;
const DISH_SHADOW: Colour = [150.0, 134.0, 104.0];
const DISH_LIGHT: Colour = [204.0, 190.0, 160.0];

pub fn paint(canvas: &mut Canvas, cells: &[(Xy, usize)], random: &mut Random) {
    let frame = |[x, y]: Xy| (0.86 * (x.abs() - frame_edge(y))).max(y.abs() - FRAME_REACH);
    canvas
        .brush([0.0; 2], frame_edge(0.0))
        .fill([176.0, 160.0, 130.0], frame);
    let hexagon = |[x, y]: Xy| x.abs().max(0.5 * x.abs() + 0.866 * y.abs()) - 0.5;
    for &(place, class) in cells {
        let mut brush = canvas.brush(place, 0.6);
        brush.fill([186.0, 171.0, 140.0], hexagon);
        brush.fill([120.0, 106.0, 82.0], |place| hexagon(place).abs() - 0.016);
        let dish = |[x, y]: Xy| blend(DISH_SHADOW, DISH_LIGHT, 0.5 + 0.4 * x + y);
        brush.shade(dish, disc([0.0; 2], 0.41));
        if let Some(&(colour, sign)) = MARBLES.get(class) {
            let is_free = random.random_ratio(1, 3);
            brush.opacity = if is_free { 1.0 } else { FADED };
            brush.fill(colour, disc([0.0; 2], 0.39));
            brush.reach = 0.25;
            brush.fill([255.0, 250.0, 235.0], |place| {
                distance_to(sign, place) - 0.02
            });
        }
    }
}

fn distance_to(sign: &str, place: Xy) -> f32 {
    let to_stroke = |digits: &[u8]| {
        let [x0, y0, x1, y1] = [0, 1, 2, 3].map(|at| (f32::from(digits[at] - b'0') - 4.0) * 0.05);
        stroke([x0, y0], [x1, y1], 0.0)(place)
    };
    sign.split(' ')
        .flat_map(|line| line.as_bytes().windows(4).step_by(2))
        .map(to_stroke)
        .fold(f32::MAX, f32::min)
}
