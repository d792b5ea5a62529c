//! Where a board lies in a picture.

use super::pyramid::{Colour, Pyramid, Xy};

/// Maps places on a board to pixels. Places count in pitches from the board's centre, and a pitch
/// is the distance between neighbours in a row.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub centre: Xy,
    /// In pixels. The two differ if the picture was stretched.
    pub pitch: Xy,
}

/// The places of the cells, in board order, for centred rows of these lengths.
pub fn places(row_lengths: &[usize], row_pitch: f32) -> Vec<Xy> {
    let centred = |index: usize, count: usize| index as f32 - (count - 1) as f32 / 2.0;
    let mut places = Vec::new();
    for (row, &length) in row_lengths.iter().enumerate() {
        let y = centred(row, row_lengths.len()) * row_pitch;
        places.extend((0..length).map(|column| [centred(column, length), y]));
    }
    places
}

/// The places of a rectangle's cells.
pub fn grid([columns, rows]: [usize; 2]) -> Vec<Xy> {
    places(&vec![columns; rows], 1.0)
}

/// How far right and down the outermost of `places` lie.
pub fn reach(places: &[Xy]) -> Xy {
    [0, 1].map(|axis| places.iter().map(|place| place[axis]).fold(0.0, f32::max))
}

/// The place at `distance` from `place`, `turns` of a circle clockwise from the right.
pub fn beside(place: Xy, distance: f32, turns: f32) -> Xy {
    let (down, right) = (turns * std::f32::consts::TAU).sin_cos();
    [place[0] + distance * right, place[1] + distance * down]
}

impl Lattice {
    pub fn pixel(self, place: Xy) -> Xy {
        [0, 1].map(|axis| self.centre[axis] + place[axis] * self.pitch[axis])
    }

    pub fn centred_on(self, place: Xy) -> Self {
        Self {
            centre: self.pixel(place),
            ..self
        }
    }

    /// Whether all within `reach` of `place` is in the picture.
    pub fn shows(self, pyramid: &Pyramid, place: Xy, reach: f32) -> bool {
        let is_inside = |axis: usize| {
            let margin = reach * self.pitch[axis];
            (margin..=pyramid.size()[axis] - margin).contains(&self.pixel(place)[axis])
        };
        is_inside(0) && is_inside(1)
    }

    /// `side` by `side` samples, in row order, of a square that is `span` pitches wide.
    pub fn patch(self, pyramid: &Pyramid, place: Xy, span: f32, side: usize) -> Vec<Colour> {
        let level = pyramid.level(self.pitch[0] * span / side as f32);
        let sample =
            |[x, y]: Xy| level.colour(self.pixel([place[0] + x * span, place[1] + y * span]));
        patch_places(side).map(sample).collect()
    }
}

/// Where a patch's samples lie, from -0.5 to 0.5.
pub fn patch_places(side: usize) -> impl Iterator<Item = Xy> {
    (0..side * side).map(move |index| {
        [index % side, index / side].map(|step| (step as f32 + 0.5) / side as f32 - 0.5)
    })
}
