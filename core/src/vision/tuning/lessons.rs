//! Makes many lessons from a few screenshots.

use rand::RngExt;

use super::distort::distort;
use super::labelled::{Board, Labelled};
use super::{marbles, orbs};
use crate::production::Random;
use crate::vision::lattice::{Lattice, beside, patch_places};
use crate::vision::pyramid::{Colour, Pyramid, Xy};
use crate::vision::{Game, mock};

/// How many distorted copies are made in all: of real boards, of painted ones, and of other pictures.
const COPIES: [usize; 3] = [200, 60, 20];

pub struct Lesson {
    pub features: Vec<f32>,
    pub class: usize,
}

/// A distorted picture, to cut lessons from.
pub struct Scene<'a> {
    pub pyramid: &'a Pyramid,
    pub board: Option<&'a Board>,
    pub is_real: bool,
}

pub fn prepare(game: Game, pictures: &[Labelled], random: &mut Random) -> Vec<Lesson> {
    let (boards, others): (Vec<_>, Vec<_>) = pictures
        .iter()
        .partition(|labelled| labelled.board.is_some());
    let painted: Vec<Labelled> = (0..COPIES[1]).map(|_| painted(game, random)).collect();
    let mut lessons = Vec::new();
    for (originals, copies, is_real) in [
        (boards, COPIES[0], true),
        (painted.iter().collect(), COPIES[1], false),
        (others, COPIES[2], true),
    ] {
        for original in originals.iter().cycle().take(copies) {
            let pitch = 22.0 * 3.6f32.powf(random.random::<f32>());
            let Labelled { picture, board, .. } = distort(original, pitch, random);
            let scene = Scene {
                pyramid: &Pyramid::new(picture),
                board: board.as_ref(),
                is_real,
            };
            lessons.extend(match game {
                Game::Pad => orbs::lessons(&scene, random),
                Game::Sigmar => marbles::lessons(&scene, random),
            });
        }
    }
    lessons
}

fn painted(game: Game, random: &mut Random) -> Labelled {
    const PITCH: f32 = 64.0;
    let (cell_count, common) = if game == Game::Pad {
        (42, 0..6)
    } else {
        (91, 15..16)
    };
    let mut class = |_| {
        if random.random_ratio(1, 3) {
            random.random_range(0..game.letters().len())
        } else {
            random.random_range(common.clone())
        }
    };
    let mut classes: Vec<usize> = (0..cell_count).map(&mut class).collect();
    if game == Game::Sigmar {
        classes
            .iter_mut()
            .step_by(2)
            .for_each(|class| *class = random.random_range(0..game.letters().len()));
    }
    let letters: String = classes
        .iter()
        .map(|&class| char::from(game.letters()[class]))
        .collect();
    let picture = mock::paint(game, &letters, PITCH, random.random())
        .expect("it is a board")
        .picture;
    let lattice = Lattice {
        centre: [picture.width(), picture.height()].map(|pixels| pixels as f32 / 2.0),
        pitch: [PITCH; 2],
    };
    let places = game.places(&game.row_lengths(cell_count).expect("it is a board"));
    Labelled {
        name: String::new(),
        picture,
        board: Some(Board {
            lattice,
            places,
            classes,
        }),
    }
}

/// The lattice around `place`, as wrong as a search may leave it: by up to `error` pitches.
pub fn jittered(lattice: Lattice, place: Xy, error: f32, random: &mut Random) -> Lattice {
    let stretch = random.random_range(1.0 - error..1.0 + error);
    let centre = lattice.pixel(beside(
        place,
        error * random.random::<f32>(),
        random.random::<f32>(),
    ));
    Lattice {
        centre,
        pitch: lattice.pitch.map(|pixels| pixels * stretch),
    }
}

impl Scene<'_> {
    /// A lattice around something that is no cell: beside the board, between its cells, or at a wrong scale.
    pub fn astray(&self, random: &mut Random) -> Lattice {
        let anywhere = self
            .pyramid
            .size()
            .map(|pixels| pixels * random.random::<f32>());
        let Some(Board {
            lattice, places, ..
        }) = self.board
        else {
            return Lattice {
                centre: anywhere,
                pitch: [self.pyramid.size()[1] * random.random_range(0.03..0.2); 2],
            };
        };
        let cell = places[random.random_range(0..places.len())];
        let is_clear = |place: Xy| {
            places
                .iter()
                .all(|cell| (cell[0] - place[0]).hypot(cell[1] - place[1]) > 0.28)
        };
        let next_door = (0..20)
            .map(|_| [0, 1].map(|axis| cell[axis] + random.random_range(-2..=2) as f32))
            .find(|&place| is_clear(place) && lattice.shows(self.pyramid, place, 0.3));
        let off_board =
            [0, 1].map(|axis| (anywhere[axis] - lattice.centre[axis]) / lattice.pitch[axis]);
        match (random.random_range(0..8), next_door) {
            (0..3, Some(place)) => lattice.centred_on(place),
            (3..6, _) if is_clear(off_board) => lattice.centred_on(off_board),
            (6, _) => Lattice {
                centre: anywhere,
                pitch: lattice
                    .pitch
                    .map(|pixels| pixels * random.random_range(1.9..3.0)),
            },
            _ => lattice.centred_on(beside(
                cell,
                random.random_range(0.28..0.5),
                random.random::<f32>(),
            )),
        }
    }
}

/// Covers the middle of a patch, as a pointer or another window would: with a flat colour, or with `other`.
pub fn cover(patch: &mut [Colour], other: &[Colour], random: &mut Random) {
    let (centre, reach) = (
        beside(
            [0.0; 2],
            0.15 * random.random::<f32>(),
            random.random::<f32>(),
        ),
        random.random_range(0.35..0.75),
    );
    let (grey, is_round) = (255.0 * random.random::<f32>(), random.random::<bool>());
    let flat = [
        Some([grey; 3]),
        Some([(); 3].map(|()| 255.0 * random.random::<f32>())),
        None,
    ][random.random_range(0..3)];
    for ((place, colour), &other) in patch_places(patch.len().isqrt()).zip(patch).zip(other) {
        let [across, down] = [0, 1].map(|axis| (place[axis] - centre[axis]).abs());
        if (if is_round {
            across.hypot(down)
        } else {
            across.max(down)
        }) < reach
        {
            *colour = flat.unwrap_or(other);
        }
    }
}
