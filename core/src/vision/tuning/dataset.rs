//! Makes many training examples from a few screenshots.

use rand::RngExt;

use super::distort::distort;
use super::example::{Example, Scene};
use super::labelled::{Board, Labelled};
use super::{marbles, orbs};
use crate::production::Random;
use crate::vision::lattice::Lattice;
use crate::vision::pyramid::Pyramid;
use crate::vision::{Game, mock};

// How many distorted copies are made in all, of each kind of picture.
const REAL_COPIES: usize = 200;
const PAINTED_COPIES: usize = 60;
const BOARDLESS_COPIES: usize = 20;

/// A copy's cells are from this many pixels wide to `PITCH_RATIO` times as many.
const SMALLEST_PITCH: f32 = 22.0;
const PITCH_RATIO: f32 = 3.6;
const PAINTED_PITCH: f32 = 64.0;

pub fn build(game: Game, pictures: &[Labelled], random: &mut Random) -> Vec<Example> {
    let (real, boardless): (Vec<_>, Vec<_>) = pictures
        .iter()
        .partition(|labelled| labelled.board.is_some());
    let painted = Vec::from_iter((0..PAINTED_COPIES).map(|_| painted(game, random)));
    let mut examples = Vec::new();
    for (originals, copies, is_real) in [
        (real, REAL_COPIES, true),
        (painted.iter().collect(), PAINTED_COPIES, false),
        (boardless, BOARDLESS_COPIES, true),
    ] {
        for original in originals.iter().cycle().take(copies) {
            let pitch = SMALLEST_PITCH * PITCH_RATIO.powf(random.random::<f32>());
            let Labelled { picture, board, .. } = distort(original, pitch, random);
            let scene = Scene {
                pyramid: &Pyramid::new(picture),
                board: board.as_ref(),
                is_real,
            };
            examples.extend(match game {
                Game::Pad => orbs::examples(&scene, random),
                Game::Sigmar => marbles::examples(&scene, random),
            });
        }
    }
    examples
}

/// For the game's largest board. Most cells get one of the classes that are common in play.
fn random_classes(game: Game, random: &mut Random) -> Vec<usize> {
    let any = 0..game.letters().len();
    let (cell_count, common) = match game {
        Game::Pad => (7 * 6, 0..orbs::HEAL + 1),
        Game::Sigmar => (91, marbles::EMPTY..marbles::EMPTY + 1),
    };
    let mut classes = Vec::new();
    for _ in 0..cell_count {
        let is_any = random.random_ratio(1, 3);
        let choices = if is_any { &any } else { &common };
        classes.push(random.random_range(choices.clone()));
    }
    if game == Game::Sigmar {
        for class in classes.iter_mut().step_by(2) {
            *class = random.random_range(any.clone());
        }
    }
    classes
}

fn painted(game: Game, random: &mut Random) -> Labelled {
    let classes = random_classes(game, random);
    let letter = |&class: &usize| char::from(game.letters()[class]);
    let letters: String = classes.iter().map(letter).collect();
    let mock = mock::paint(game, &letters, PAINTED_PITCH, random.random());
    let picture = mock.expect("it is a board").picture;
    let lattice = Lattice {
        centre: [picture.width(), picture.height()].map(|pixels| pixels as f32 / 2.0),
        pitch: [PAINTED_PITCH; 2],
    };
    let places = game.places(&game.row_lengths(classes.len()).expect("it is a board"));
    let board = Board {
        lattice,
        places,
        classes,
    };
    Labelled {
        name: String::new(),
        picture,
        board: Some(board),
    }
}
