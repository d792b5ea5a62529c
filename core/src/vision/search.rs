//! Finds a lattice: a coarse scan of every place and scale, then a climb to the exact fit.

use std::ops::Range;

use super::lattice::Lattice;
use super::plane::Plane;
use super::pyramid::{Colour, Pyramid, Xy};
use crate::budget::{Budget, Spent};

/// Widths of a board, as shares of the picture's mean side.
pub type Shares = Range<f32>;

/// From one scale to the next. Half of it moves a board's edge by a tenth of a cell.
const SCALE_STEP: f32 = 1.04;
pub const USUAL: Shares = 1.0 / 7.0..f32::INFINITY;
/// These take three times as long to scan for.
pub const SMALL: Shares = 1.0 / 14.0..USUAL.start;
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

/// How a game's boards stand out, on planes of `samples_per_pitch` in so many shades.
pub struct Scan<const SHADES: usize> {
    pub samples_per_pitch: f32,
    /// Half the width and height, in pitches, of what must be in the picture. No probe is outside
    /// it.
    pub reach: Xy,
    /// A lattice's pitch across, over its pitch down.
    pub stretch: f32,
    pub shades: fn(Colour) -> [f32; SHADES],
    /// A score for each sample, as the centre of a board.
    pub score: fn([Plane; SHADES]) -> Plane,
    pub least_score: f32,
}

impl<const SHADES: usize> Scan<SHADES> {
    /// The likeliest lattices whose boards take `shares` of the picture, best first.
    pub fn candidates(
        &self,
        pyramid: &Pyramid,
        shares: Shares,
        budget: &Budget,
    ) -> Result<Vec<Lattice>, Spent> {
        let [width, height] = pyramid.size();
        let height = height * self.stretch;
        let pitch_for = |share: f32| (width * height).sqrt() * share / (2.0 * self.reach[0]);
        let fitting = SCALE_STEP * (width / self.reach[0]).min(height / self.reach[1]) / 2.0;
        let smallest = pitch_for(shares.start).max(SMALLEST_PITCH);
        let mut pitch = pitch_for(shares.end).min(fitting);
        let mut found = Vec::new();
        while pitch >= smallest {
            budget.poll()?;
            found.extend(self.best_at(pyramid, [pitch, pitch / self.stretch]));
            pitch /= SCALE_STEP;
        }
        found.retain(|&(score, _)| score >= self.least_score);
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let best = found.into_iter().take(MOST_CANDIDATES);
        Ok(best.map(|(_, lattice)| lattice).collect())
    }

    fn best_at(&self, pyramid: &Pyramid, pitch: Xy) -> Option<(f32, Lattice)> {
        let spacing = pitch.map(|pixels| pixels / self.samples_per_pitch);
        let margin = self
            .reach
            .map(|pitches| (pitches * self.samples_per_pitch).round() as usize);
        let [width, height] = [0, 1].map(|axis| {
            let inside = (pyramid.size()[axis] / spacing[axis]) as usize;
            (inside + OVERHANG).max(2 * margin[axis] + 1)
        });
        let pixel =
            |steps: [usize; 2]| [0, 1].map(|axis| (steps[axis] as f32 - 0.5) * spacing[axis]);
        let level = pyramid.level(spacing[0]);
        let mut planes = [(); SHADES].map(|()| Plane {
            samples: Vec::with_capacity(width * height),
            width,
            samples_per_pitch: self.samples_per_pitch,
        });
        for row in 0..height {
            for column in 0..width {
                let shades = (self.shades)(level.colour(pixel([column, row])));
                for (plane, shade) in planes.iter_mut().zip(shades) {
                    plane.samples.push(shade);
                }
            }
        }
        let scores = (self.score)(planes).samples;
        let centres = (margin[1]..height - margin[1])
            .flat_map(|row| (margin[0]..width - margin[0]).map(move |column| [column, row]));
        let (score, best) = centres
            .map(|steps @ [column, row]| (scores[row * width + column], steps))
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        let centre = pixel(best);
        Some((score, Lattice { centre, pitch }))
    }
}

/// Places that are bright, and places that are dark, when a lattice fits.
pub struct Template {
    pub bright: Vec<Xy>,
    pub dark: Vec<Xy>,
    /// The size, in pitches, of the detail that it looks for.
    pub detail: f32,
    pub shade: Box<dyn Fn(Colour) -> f32>,
    /// Whether it tells width from height well enough to fit them apart.
    pub may_stretch: bool,
}

impl Template {
    /// The one that fits best.
    pub fn best(
        &self,
        pyramid: &Pyramid,
        lattices: impl IntoIterator<Item = Lattice>,
    ) -> Option<Lattice> {
        let mut lattices = lattices.into_iter().peekable();
        let contrast = self.contrast_near(pyramid, *lattices.peek()?);
        let scored = lattices.map(|lattice| (contrast(lattice), lattice));
        let (_, best) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(best)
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
