//! Stochastic gradient descent on the cross-entropy, with dropout and weight decay.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::lessons::Lesson;
use crate::production::Random;
use crate::vision::network::{HIDDEN, Network, add_scaled};

const EPOCHS: usize = 12;
const FIRST_RATE: f32 = 0.004;
const DECAY: f32 = 2e-4;
/// The decay is applied once for this many lessons.
const DECAY_PERIOD: usize = 256;
const DROPOUT: f32 = 0.1;

pub fn fit(mut lessons: Vec<Lesson>, classes: usize, random: &mut Random) -> Network {
    let mut layer = |rows: usize, fan_in: usize| {
        let bound = (3.0 / fan_in as f32).sqrt();
        Vec::from_iter((0..rows).map(|_| [(); HIDDEN].map(|()| random.random_range(-bound..bound))))
    };
    let features = lessons[0].features.len();
    let mut network = Network {
        inputs: layer(features + 1, features),
        outputs: layer(classes, HIDDEN),
    };
    for epoch in 0..EPOCHS {
        lessons.shuffle(random);
        let mut loss = 0.0;
        for (index, lesson) in lessons.iter().enumerate() {
            let rate = FIRST_RATE
                * (1.0 - (epoch as f32 + index as f32 / lessons.len() as f32) / EPOCHS as f32);
            loss += learn(&mut network, lesson, rate, random);
            if index % DECAY_PERIOD == 0 {
                let weights = network
                    .inputs
                    .iter_mut()
                    .chain(&mut network.outputs)
                    .flatten();
                weights.for_each(|weight| *weight *= 1.0 - rate * DECAY * DECAY_PERIOD as f32);
            }
        }
        eprintln!(
            "epoch {epoch}: loss {:.4} on {} lessons",
            loss / lessons.len() as f32,
            lessons.len()
        );
    }
    network
}

/// One step. It gives the loss before it.
fn learn(network: &mut Network, lesson: &Lesson, rate: f32, random: &mut Random) -> f32 {
    let mut hidden = network.hidden(&lesson.features);
    for unit in &mut hidden[..HIDDEN - 1] {
        *unit *= if random.random::<f32>() < DROPOUT {
            0.0
        } else {
            1.0 / (1.0 - DROPOUT)
        };
    }
    let chances = network.chances(&hidden);
    let mut blame = [0.0; HIDDEN];
    for (class, weights) in network.outputs.iter_mut().enumerate() {
        let error = chances[class] - f32::from(class == lesson.class);
        add_scaled(&mut blame, weights, error);
        add_scaled(weights, &hidden, -rate * error);
    }
    let blame = std::array::from_fn(|unit| {
        if hidden[unit] > 0.0 && unit < HIDDEN - 1 {
            blame[unit]
        } else {
            0.0
        }
    });
    for (weights, feature) in network
        .inputs
        .iter_mut()
        .zip(lesson.features.iter().chain(&[1.0]))
    {
        add_scaled(weights, &blame, -rate * feature);
    }
    -chances[lesson.class].max(1e-9).ln()
}
