//! Finds a lattice: a coarse scan of every place and scale, then a climb to the exact fit.

use std::ops::Range;

use super::lattice::Lattice;
use super::pyramid::{Pyramid, Shade, Xy};

/// From one scale to the next. Half of it moves a board's edge by a tenth of a cell.
const SCALE_STEP: f32 = 1.04;
/// A board's width, as a share of the picture's mean side. The small ones take three times as long to scan for.
pub const USUAL: Range<f32> = 1.0 / 7.0..f32::INFINITY;
pub const SMALL: Range<f32> = 1.0 / 14.0..USUAL.start;
/// In pixels.
const SMALLEST_PITCH: f32 = 14.0;
const MOST_CANDIDATES: usize = 6;
const MOST_CLIMBING_STEPS: usize = 60;

/// How a game's boards stand out, on a plane of `samples_per_pitch`.
pub struct Scan {
    pub samples_per_pitch: f32,
    /// Half the width and height, in pitches, of what must be in the picture. No probe is outside it.
    pub reach: Xy,
    pub shade: Shade,
    /// A score for each of the plane's centres.
    pub score: fn(&Plane) -> Vec<f32>,
    pub least_score: f32,
}

/// The picture in one shade and at one scale.
pub struct Plane {
    samples: Vec<f32>,
    width: usize,
    samples_per_pitch: f32,
    /// The samples before the first centre, across and down.
    margin: [usize; 2],
}

impl Plane {
    /// The number of centres. They are one run of samples, so that a probe is one slice for all of
    /// them; those that wrap around an edge are scored too, and then ignored.
    pub fn centre_count(&self) -> usize {
        self.samples.len() - 2 * self.first_centre()
    }

    /// For every centre, the sample at `place` from it.
    pub fn probe(&self, place: Xy) -> &[f32] {
        let [across, down] =
            place.map(|pitches| (pitches * self.samples_per_pitch).round() as isize);
        &self.samples[self
            .first_centre()
            .strict_add_signed(down * self.width as isize + across)..][..self.centre_count()]
    }

    /// For every centre, the mean of `measure` over the samples at `places` from it.
    pub fn mean(&self, places: &[Xy], measure: impl Fn(f32) -> f32) -> Vec<f32> {
        let (mut means, share) = (vec![0.0; self.centre_count()], 1.0 / places.len() as f32);
        for &place in places {
            means
                .iter_mut()
                .zip(self.probe(place))
                .for_each(|(mean, &sample)| *mean += share * measure(sample));
        }
        means
    }

    fn first_centre(&self) -> usize {
        self.margin[1] * self.width + self.margin[0]
    }
}

impl Scan {
    /// The likeliest lattices whose boards take `shares` of the picture, best first.
    pub fn candidates(&self, pyramid: &Pyramid, shares: Range<f32>) -> Vec<Lattice> {
        let [width, height] = pyramid.size();
        let pitch_for = |share: f32| (width * height).sqrt() * share / (2.0 * self.reach[0]);
        let fitting = SCALE_STEP * (width / self.reach[0]).min(height / self.reach[1]) / 2.0;
        let (smallest, largest) = (
            pitch_for(shares.start).max(SMALLEST_PITCH),
            pitch_for(shares.end).min(fitting),
        );
        let pitches = std::iter::successors(Some(largest), |pitch| Some(pitch / SCALE_STEP));
        let mut found: Vec<(f32, Lattice)> = pitches
            .take_while(|&pitch| pitch >= smallest)
            .filter_map(|pitch| self.best_at(pyramid, pitch))
            .collect();
        found.retain(|&(score, _)| score >= self.least_score);
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found
            .into_iter()
            .take(MOST_CANDIDATES)
            .map(|(_, lattice)| lattice)
            .collect()
    }

    fn best_at(&self, pyramid: &Pyramid, pitch: f32) -> Option<(f32, Lattice)> {
        let spacing = pitch / self.samples_per_pitch;
        let margin = self
            .reach
            .map(|pitches| (pitches * self.samples_per_pitch).round() as usize);
        // The samples go a little past the edges, which a board may touch.
        let [width, height] = [0, 1]
            .map(|axis| ((pyramid.size()[axis] / spacing) as usize + 3).max(2 * margin[axis] + 1));
        let pixel =
            |column: usize, row: usize| [column, row].map(|step| (step as f32 - 0.5) * spacing);
        let level = pyramid.level(spacing);
        let row =
            |row| (0..width).map(move |column| (self.shade)(level.colour(pixel(column, row))));
        let samples = (0..height).flat_map(row).collect();
        let scores = (self.score)(&Plane {
            samples,
            width,
            samples_per_pitch: self.samples_per_pitch,
            margin,
        });
        let centres = scores.chunks(width).enumerate().flat_map(|(row, scores)| {
            scores
                .iter()
                .take(width - 2 * margin[0])
                .enumerate()
                .map(move |(column, &score)| (score, column, row))
        });
        let (score, column, row) = centres.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((
            score,
            Lattice {
                centre: pixel(column + margin[0], row + margin[1]),
                pitch: [pitch; 2],
            },
        ))
    }
}

/// Places that are bright, and places that are dark, when a lattice fits.
pub struct Stencil {
    pub bright: Vec<Xy>,
    pub dark: Vec<Xy>,
    /// The size, in pitches, of the detail that it looks for.
    pub detail: f32,
    pub shade: Shade,
    /// Whether it tells width from height well enough to fit them apart.
    pub may_stretch: bool,
}

impl Stencil {
    #[cfg(feature = "tuning")]
    pub fn contrast(&self, pyramid: &Pyramid, lattice: Lattice) -> f32 {
        self.gauge(pyramid, lattice)(lattice)
    }

    /// Compares lattices near `near`, all on the same level of the pyramid.
    fn gauge(&self, pyramid: &Pyramid, near: Lattice) -> impl Fn(Lattice) -> f32 {
        let level = pyramid.level(self.detail * near.pitch[0]);
        move |lattice| {
            let mean = |places: &[Xy]| {
                places
                    .iter()
                    .map(|&place| (self.shade)(level.colour(lattice.pixel(place))))
                    .sum::<f32>()
                    / places.len() as f32
            };
            mean(&self.bright) - mean(&self.dark)
        }
    }

    /// Moves and stretches `lattice` while that raises the contrast, in ever smaller steps.
    pub fn climb(&self, pyramid: &Pyramid, lattice: Lattice) -> Lattice {
        const DIRECTIONS: [(Xy, Xy); 5] = [
            ([1.0, 0.0], [0.0, 0.0]),
            ([0.0, 1.0], [0.0, 0.0]),
            ([0.0, 0.0], [1.0, 1.0]),
            ([0.0, 0.0], [1.0, 0.0]),
            ([0.0, 0.0], [0.0, 1.0]),
        ];
        let contrast = self.gauge(pyramid, lattice);
        let reach = self
            .dark
            .iter()
            .map(|place| place[0].abs())
            .fold(1.0, f32::max);
        let (mut best, mut pixels) = ((contrast(lattice), lattice), self.detail * lattice.pitch[0]);
        for _ in 0..MOST_CLIMBING_STEPS {
            let Lattice { centre, pitch } = best.1;
            let moved = |(shift, stretch): (Xy, Xy), by: f32| Lattice {
                centre: [0, 1].map(|axis| centre[axis] + shift[axis] * by),
                pitch: [0, 1].map(|axis| pitch[axis] + stretch[axis] * by / reach),
            };
            let directions = &DIRECTIONS[..if self.may_stretch { 5 } else { 3 }];
            let tries = directions
                .iter()
                .flat_map(|&direction| [moved(direction, pixels), moved(direction, -pixels)]);
            match tries
                .map(|lattice| (contrast(lattice), lattice))
                .max_by(|a, b| a.0.total_cmp(&b.0))
            {
                Some(better) if better.0 > best.0 => best = better,
                _ if pixels < self.detail * pitch[0] / 6.0 => break,
                _ => pixels /= 2.0,
            }
        }
        best.1
    }
}
