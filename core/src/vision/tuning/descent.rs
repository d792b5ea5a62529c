//! Stochastic gradient descent on the cross-entropy, with dropout and weight decay.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::example::Example;
use crate::production::Random;
use crate::vision::network::{HIDDEN, Network, add_scaled};

const EPOCHS: usize = 12;
const FIRST_RATE: f32 = 0.004;
const DECAY: f32 = 2e-4;
/// The decay is applied once for this many examples.
const DECAY_PERIOD: usize = 256;
const DROPOUT: f32 = 0.1;

pub fn fit(mut examples: Vec<Example>, classes: usize, random: &mut Random) -> Network {
    let mut layer = |rows: usize, fan_in: usize| {
        let bound = (3.0 / fan_in as f32).sqrt();
        Vec::from_iter((0..rows).map(|_| [(); HIDDEN].map(|()| random.random_range(-bound..bound))))
    };
    let features = examples[0].features.len();
    let mut network = Network {
        inputs: layer(features + 1, features),
        outputs: layer(classes, HIDDEN),
    };
    for epoch in 0..EPOCHS {
        examples.shuffle(random);
        let mut loss = 0.0;
        for (index, example) in examples.iter().enumerate() {
            let progress = (epoch as f32 + index as f32 / examples.len() as f32) / EPOCHS as f32;
            let rate = FIRST_RATE * (1.0 - progress);
            loss += learn(&mut network, example, rate, random);
            if index % DECAY_PERIOD == 0 {
                decay(&mut network, rate);
            }
        }
        let count = examples.len();
        let mean_loss = loss / count as f32;
        eprintln!("epoch {epoch}: loss {mean_loss:.4} on {count} examples");
    }
    network
}

fn decay(network: &mut Network, rate: f32) {
    let factor = 1.0 - rate * DECAY * DECAY_PERIOD as f32;
    let rows = network.inputs.iter_mut().chain(&mut network.outputs);
    for weight in rows.flatten() {
        *weight *= factor;
    }
}

/// One step. It gives the loss before it.
fn learn(network: &mut Network, example: &Example, rate: f32, random: &mut Random) -> f32 {
    let mut hidden = network.hidden(&example.features);
    for unit in &mut hidden[..HIDDEN - 1] {
        let is_dropped = random.random::<f32>() < DROPOUT;
        *unit *= if is_dropped {
            0.0
        } else {
            1.0 / (1.0 - DROPOUT)
        };
    }
    let chances = network.chances(&hidden);
    let mut gradient = [0.0; HIDDEN];
    for (class, weights) in network.outputs.iter_mut().enumerate() {
        let error = chances[class] - f32::from(class == example.class);
        add_scaled(&mut gradient, weights, error);
        add_scaled(weights, &hidden, -rate * error);
    }
    // Nothing flows back through an inactive unit, or through the bias.
    for (slope, &unit) in gradient.iter_mut().zip(&hidden) {
        if unit <= 0.0 {
            *slope = 0.0;
        }
    }
    gradient[HIDDEN - 1] = 0.0;
    let features = example.features.iter().chain(&[1.0]);
    for (weights, feature) in network.inputs.iter_mut().zip(features) {
        add_scaled(weights, &gradient, -rate * feature);
    }
    -chances[example.class].max(1e-9).ln()
}
