//! The picture in one shade and at one scale, with arithmetic on all of its samples at once.

use super::pyramid::Xy;

/// The samples are one run, so that a probe is one slice for all of them. Near an edge a probe
/// wraps around or is left out, so what is worked out there means nothing.
#[derive(Clone)]
pub struct Plane {
    pub samples: Vec<f32>,
    pub width: usize,
    pub samples_per_pitch: f32,
}

impl Plane {
    pub fn filled(&self, value: f32) -> Self {
        Self {
            samples: vec![value; self.samples.len()],
            ..*self
        }
    }

    pub fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        for sample in &mut self.samples {
            *sample = change(*sample);
        }
        self
    }

    /// Joins each sample with that of `other` in the same place.
    pub fn zip(self, other: &Self, join: impl Fn(f32, f32) -> f32) -> Self {
        self.zip_at(other, [0.0; 2], join)
    }

    /// Joins each sample with that of `other` at `place` from it.
    pub fn zip_at(mut self, other: &Self, place: Xy, join: impl Fn(f32, f32) -> f32) -> Self {
        let [across, down] =
            place.map(|pitches| (pitches * self.samples_per_pitch).round() as isize);
        let offset = down * self.width as isize + across;
        let own = self.samples[(-offset).max(0) as usize..].iter_mut();
        let probed = &other.samples[offset.max(0) as usize..];
        for (sample, &probe) in own.zip(probed) {
            *sample = join(*sample, probe);
        }
        self
    }

    /// For every sample, the mean of those at `places` from it.
    pub fn mean(&self, places: &[Xy]) -> Self {
        let share = 1.0 / places.len() as f32;
        places.iter().fold(self.filled(0.0), |means, &place| {
            means.zip_at(self, place, |mean, probe| mean + share * probe)
        })
    }

    /// The mean over a centred grid of places a pitch apart, along the rows and then down.
    pub fn grid_mean(mut self, size: [usize; 2]) -> Self {
        for (axis, count) in size.into_iter().enumerate() {
            let place = |step: usize| {
                let mut place = [0.0; 2];
                place[axis] = step as f32 - (count - 1) as f32 / 2.0;
                place
            };
            self = self.mean(&Vec::from_iter((0..count).map(place)));
        }
        self
    }

    /// The standard deviation, from the mean of the squares and `mean`.
    pub fn spread_around(self, mean: &Self) -> Self {
        self.zip(mean, |square, mean| (square - mean * mean).max(0.0).sqrt())
    }
}
