//! Makes many training examples from a few screenshots.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::distort::distort;
use super::example::{Example, Scene};
use super::labelled::Labelled;
use super::sprites::Sprites;
use super::{marbles, orbs};
use crate::production::Random;
use crate::vision::pyramid::Pyramid;
use crate::vision::{Game, mock};

// How many distorted copies are made in all, of each kind of picture.
const REAL_COPIES: usize = 200;
const PAINTED_COPIES: usize = 120;
const COMPOSED_COPIES: usize = 240;
const BOARDLESS_COPIES: usize = 20;

/// A copy's cells are from this many pixels wide to `PITCH_RATIO` times as many.
const SMALLEST_PITCH: f32 = 22.0;
const PITCH_RATIO: f32 = 3.6;
const PAINTED_PITCH: f32 = 64.0;

pub fn build(
    game: Game,
    pictures: &[Labelled],
    sprites: Option<&Sprites>,
    random: &mut Random,
) -> Vec<Example> {
    let (real, boardless): (Vec<_>, Vec<_>) = pictures
        .iter()
        .partition(|labelled| labelled.board.is_some());
    let painted = Vec::from_iter((0..PAINTED_COPIES).map(|_| painted(game, random)));
    let composed = sprites.map_or(Vec::new(), |sprites| {
        Vec::from_iter((0..COMPOSED_COPIES).map(|_| sprites.compose(random)))
    });
    let mut examples = Vec::new();
    for (originals, copies, is_real) in [
        (real, REAL_COPIES, true),
        (painted.iter().collect(), PAINTED_COPIES, false),
        (composed.iter().collect(), COMPOSED_COPIES, true),
        (boardless, BOARDLESS_COPIES, true),
    ] {
        for original in originals.iter().cycle().take(copies) {
            let pitch = SMALLEST_PITCH * PITCH_RATIO.powf(random.random::<f32>());
            let original = match game {
                Game::Pad => original,
                Game::Sigmar => &marbles::with_pointers(original, random),
            };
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
    let (cell_count, common, any_share) = match game {
        // A dungeon may fill the board with one dark kind.
        Game::Pad if random.random_ratio(2, 5) => {
            let kind = *b"JJX?".choose(random).expect("there are kinds");
            let kind = game.class_of(kind).expect("it is an orb");
            (7 * 6, kind..kind + 1, random.random_range(0.05..0.3))
        }
        Game::Pad => (7 * 6, 0..orbs::HEAL + 1, 1.0 / 3.0),
        Game::Sigmar => (91, marbles::EMPTY..marbles::EMPTY + 1, 1.0 / 3.0),
    };
    let mut classes = Vec::new();
    for _ in 0..cell_count {
        let is_any = random.random_bool(any_share);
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
    let mock = if game == Game::Pad && random.random_ratio(1, 2) {
        let page = orbs::random_page(random);
        mock::paint_on_page(&letters, PAINTED_PITCH, random.random(), page)
    } else {
        mock::paint(game, &letters, PAINTED_PITCH, random.random())
    };
    let picture = mock.expect("it is a board").picture;
    Labelled::centred(game, picture, PAINTED_PITCH, classes)
}
