use rand::{RngExt, SeedableRng};

use super::descent::fit;
use super::example::Example;
use super::orbs;
use crate::production::Random;
use crate::vision::network::argmax;
use crate::vision::orb::hue;

#[test]
fn descent_learns_what_no_line_divides() {
    let mut random = Random::seed_from_u64(1);
    let example = |_| {
        let [x, y] = [(); 2].map(|()| random.random_range(-2.0..2.0));
        Example {
            features: vec![x, y],
            class: usize::from(x * y > 0.0),
        }
    };
    let network = fit((0..2000).map(example).collect(), 2, &mut random);
    let classes = [[1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]]
        .map(|point| argmax(&network.classify(&point)));
    assert_eq!(classes, [1, 1, 0, 0]);
}

#[test]
fn a_third_of_a_turn_makes_red_green() {
    let green = orbs::hue_rotated([200.0, 50.0, 50.0], 1.0 / 3.0).map(f32::round);
    assert_eq!(green, [50.0, 200.0, 50.0]);
    assert_eq!(hue(green), (1.0 / 3.0, 150.0));
}
