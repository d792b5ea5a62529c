//! The classifier of cells: one hidden layer, then a softmax.

/// Units in the hidden layer.
pub const HIDDEN: usize = 64;

pub type Hidden = [f32; HIDDEN];

/// Each layer ends with its biases, as the weights of an input that is always 1. The hidden layer's
/// last unit is that input of the output layer.
#[derive(Clone)]
pub struct Network {
    /// By feature.
    pub inputs: Vec<Hidden>,
    /// By class.
    pub outputs: Vec<Hidden>,
}

impl Network {
    /// `bytes` holds `inputs`, then `outputs`, as little-endian `f32`.
    pub fn from_bytes(bytes: &[u8], classes: usize) -> Self {
        let weights: Vec<f32> = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&weight| f32::from_le_bytes(weight))
            .collect();
        let rows = weights.as_chunks().0;
        let (inputs, outputs) = rows.split_at(rows.len() - classes);
        Self {
            inputs: inputs.to_vec(),
            outputs: outputs.to_vec(),
        }
    }

    /// The chance of each class.
    pub fn classify(&self, features: &[f32]) -> Vec<f32> {
        self.chances(&self.hidden(features))
    }

    pub fn hidden(&self, features: &[f32]) -> Hidden {
        assert_eq!(
            features.len() + 1,
            self.inputs.len(),
            "the weights were fitted to these features"
        );
        let mut sums = [0.0; HIDDEN];
        for (weights, feature) in self.inputs.iter().zip(features.iter().chain(&[1.0])) {
            add_scaled(&mut sums, weights, *feature);
        }
        sums[HIDDEN - 1] = 1.0;
        sums.map(|sum| sum.max(0.0))
    }

    pub fn chances(&self, hidden: &Hidden) -> Vec<f32> {
        let logit = |weights: &Hidden| {
            weights
                .iter()
                .zip(hidden)
                .map(|(weight, unit)| weight * unit)
                .sum()
        };
        let logits: Vec<f32> = self.outputs.iter().map(logit).collect();
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = logits.iter().map(|logit| (logit - highest).exp()).sum();
        logits
            .iter()
            .map(|logit| (logit - highest).exp() / total)
            .collect()
    }
}

pub fn add_scaled(sums: &mut Hidden, terms: &Hidden, factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// The index of the largest.
pub fn argmax(chances: &[f32]) -> usize {
    (0..chances.len())
        .max_by(|&a, &b| chances[a].total_cmp(&chances[b]))
        .unwrap_or(0)
}
