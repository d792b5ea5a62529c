//! Finds a lattice: a coarse scan of every place and scale, then a climb to the exact fit.

use std::ops::Range;

use super::lattice::Lattice;
use super::pyramid::{Pyramid, Shade, Xy};

/// From one scale to the next. Half of it moves a board's edge by a tenth of a cell.
const SCALE_STEP: f32 = 1.04;
/// A board's width, as a share of the picture's mean side. The small ones take three times as long
/// to scan for.
pub const USUAL: Range<f32> = 1.0 / 7.0..f32::INFINITY;
pub const SMALL: Range<f32> = 1.0 / 14.0..USUAL.start;
/// In pixels.
const SMALLEST_PITCH: f32 = 14.0;
const MOST_CANDIDATES: usize = 6;
const MOST_CLIMBING_STEPS: usize = 60;
/// A climb ends when it takes this many of its steps to cross the template's detail.
const FINEST_STEPS_PER_DETAIL: f32 = 6.0;
/// A plane has this many more samples each way, to go past the edges that a board may touch.
const OVERHANG: usize = 3;

/// The ways in which a climb may change a lattice, each as a shift and a stretch.
const DIRECTIONS: [(Xy, Xy); 5] = [
    ([1.0, 0.0], [0.0, 0.0]),
    ([0.0, 1.0], [0.0, 0.0]),
    ([0.0, 0.0], [1.0, 1.0]),
    ([0.0, 0.0], [1.0, 0.0]),
    ([0.0, 0.0], [0.0, 1.0]),
];
/// The first so many of them keep the lattice's shape.
const SHAPE_KEEPING: usize = 3;

/// How a game's boards stand out, on a plane of `samples_per_pitch`.
pub struct Scan {
    pub samples_per_pitch: f32,
    /// Half the width and height, in pitches, of what must be in the picture. No probe is outside
    /// it.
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
        let offset = down * self.width as isize + across;
        let start = self.first_centre().strict_add_signed(offset);
        &self.samples[start..][..self.centre_count()]
    }

    /// For every centre, the mean of `measure` over the samples at `places` from it.
    pub fn mean(&self, places: &[Xy], measure: impl Fn(f32) -> f32) -> Vec<f32> {
        let mut means = vec![0.0; self.centre_count()];
        let share = 1.0 / places.len() as f32;
        for &place in places {
            for (mean, &sample) in means.iter_mut().zip(self.probe(place)) {
                *mean += share * measure(sample);
            }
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
        let smallest = pitch_for(shares.start).max(SMALLEST_PITCH);
        let largest = pitch_for(shares.end).min(fitting);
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
        let [width, height] = [0, 1].map(|axis| {
            let inside = (pyramid.size()[axis] / spacing) as usize;
            (inside + OVERHANG).max(2 * margin[axis] + 1)
        });
        let pixel =
            |column: usize, row: usize| [column, row].map(|step| (step as f32 - 0.5) * spacing);
        let level = pyramid.level(spacing);
        let row =
            |row| (0..width).map(move |column| (self.shade)(level.colour(pixel(column, row))));
        let samples = (0..height).flat_map(row).collect();
        let plane = Plane {
            samples,
            width,
            samples_per_pitch: self.samples_per_pitch,
            margin,
        };
        let scores = (self.score)(&plane);
        let centres_per_row = width - 2 * margin[0];
        let centres = scores.chunks(width).enumerate().flat_map(|(row, scores)| {
            let scores = scores.iter().take(centres_per_row).enumerate();
            scores.map(move |(column, &score)| (score, column, row))
        });
        let (score, column, row) = centres.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let lattice = Lattice {
            centre: pixel(column + margin[0], row + margin[1]),
            pitch: [pitch; 2],
        };
        Some((score, lattice))
    }
}

/// Places that are bright, and places that are dark, when a lattice fits.
pub struct Template {
    pub bright: Vec<Xy>,
    pub dark: Vec<Xy>,
    /// The size, in pitches, of the detail that it looks for.
    pub detail: f32,
    pub shade: Shade,
    /// Whether it tells width from height well enough to fit them apart.
    pub may_stretch: bool,
}

impl Template {
    #[cfg(feature = "tuning")]
    pub fn contrast(&self, pyramid: &Pyramid, lattice: Lattice) -> f32 {
        self.contrast_near(pyramid, lattice)(lattice)
    }

    /// Compares lattices near `near`, all on the same level of the pyramid.
    fn contrast_near(&self, pyramid: &Pyramid, near: Lattice) -> impl Fn(Lattice) -> f32 {
        let level = pyramid.level(self.detail * near.pitch[0]);
        move |lattice| {
            let sample = |&place: &Xy| (self.shade)(level.colour(lattice.pixel(place)));
            let mean = |places: &[Xy]| places.iter().map(sample).sum::<f32>() / places.len() as f32;
            mean(&self.bright) - mean(&self.dark)
        }
    }

    /// Moves and stretches `lattice` while that raises the contrast, in ever smaller steps.
    pub fn climb(&self, pyramid: &Pyramid, lattice: Lattice) -> Lattice {
        let contrast = self.contrast_near(pyramid, lattice);
        let directions = if self.may_stretch {
            &DIRECTIONS[..]
        } else {
            &DIRECTIONS[..SHAPE_KEEPING]
        };
        // A stretch is divided by this, so that it moves the outermost probes as far as a shift.
        let reach = self
            .dark
            .iter()
            .map(|place| place[0].abs())
            .fold(1.0, f32::max);
        let mut best = lattice;
        let mut highest = contrast(lattice);
        let mut step = self.detail * lattice.pitch[0];
        for _ in 0..MOST_CLIMBING_STEPS {
            let Lattice { centre, pitch } = best;
            let moved = |(shift, stretch): (Xy, Xy), by: f32| Lattice {
                centre: [0, 1].map(|axis| centre[axis] + shift[axis] * by),
                pitch: [0, 1].map(|axis| pitch[axis] + stretch[axis] * by / reach),
            };
            let best_neighbour = directions
                .iter()
                .flat_map(|&direction| [moved(direction, step), moved(direction, -step)])
                .map(|lattice| (contrast(lattice), lattice))
                .max_by(|a, b| a.0.total_cmp(&b.0));
            match best_neighbour {
                Some((score, neighbour)) if score > highest => {
                    highest = score;
                    best = neighbour;
                }
                _ if step < self.detail * pitch[0] / FINEST_STEPS_PER_DETAIL => break,
                _ => step /= 2.0,
            }
        }
        best
    }
}
