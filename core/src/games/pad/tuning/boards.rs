//! Random boards to learn from.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::games::pad::SolveRequest;
use crate::games::pad::board::Size;
use crate::games::pad::profile::{ProfileKind, ProfileRequest};
use crate::games::pad::rules::TRIPLE;

pub type Random = Xoshiro256PlusPlus;

/// The kinds on the game's usual boards.
pub const USUAL_ORBS: &str = "RBGLDH";
/// Boards with few kinds, or with one that is far more common than the others.
const SKEWED: [&str; 6] = ["RBGL", "RRBGLDH", "RRRBGLDH", "RBG", "RBG", "RB"];
/// Profiles take kinds out of the network's hands, and to it they are like unseen orbs.
const PARTLY_UNSEEN: [&str; 4] = ["RBGLD?", "RBGL??", "RBGLD??", "RBG???"];
/// The share of requests that ask for fewer combos than the board has orbs for.
const TARGET_SHARE: f64 = 0.06;
/// The lowest such target is one combo for this many cells.
const CELLS_PER_LOWEST_TARGET: usize = 7;
/// The profiles that a network for shapes learns from, the commoner ones twice.
const SHAPES: [ProfileKind; 11] = {
    use ProfileKind::{Column, Connected, L, Plus, Row, Square, T, TwoWay};
    [
        TwoWay, TwoWay, L, T, Plus, Plus, Square, Row, Row, Column, Connected,
    ]
};
/// The shares of its requests that have a second profile, and that have only a `min_erase`.
const TWO_PROFILES_SHARE: f64 = 0.15;
const MIN_ERASE_SHARE: f64 = 0.06;
/// Enough steps for nearly every board to make all its combos.
const STEPS_PER_CELL: usize = 2;

/// `cells` orbs drawn evenly from `letters`.
pub fn draw(random: &mut Random, cells: usize, letters: &str) -> String {
    let letter = |_| char::from(pick(random, letters.as_bytes()));
    (0..cells).map(letter).collect()
}

fn pick<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[random.random_range(0..options.len())]
}

/// Mostly the game's usual boards, and some of each kind that asks for other judgement.
pub fn training_request(random: &mut Random, size: Size) -> SolveRequest {
    let cells = size.cell_count();
    let percentile = random.random_range(0..100);
    let board = match percentile {
        0..52 => draw(random, cells, USUAL_ORBS),
        52..72 => with_few_spare_orbs(random, cells),
        72..78 => draw(random, cells, "RBGLD"),
        78..82 => draw(random, cells, "RBGLDHJP"),
        82..90 => {
            let letters = pick(random, &SKEWED);
            draw(random, cells, letters)
        }
        _ => {
            let letters = pick(random, &PARTLY_UNSEEN);
            draw(random, cells, letters)
        }
    };
    let mut request = SolveRequest::new(&board);
    request.max_steps = Some((STEPS_PER_CELL * cells) as i64);
    if random.random_bool(TARGET_SHARE) {
        let targets = cells / CELLS_PER_LOWEST_TARGET..cells / TRIPLE - 1;
        let mut profile = ProfileRequest::new(ProfileKind::Combo);
        profile.target = Some(random.random_range(targets) as i64);
        request.profiles = Some(vec![profile]);
    }
    request
}

/// One or two profiles that ask for shapes, on a board with some more fire orbs than is usual.
pub fn shape_request(random: &mut Random, size: Size) -> SolveRequest {
    let cells = size.cell_count();
    let letters = pick(
        random,
        &[USUAL_ORBS, "RRBGLDH", "RRBGLDH", "RRRBGLDH", "RRBBGLDH"],
    );
    let mut request = SolveRequest::new(&draw(random, cells, letters));
    request.max_steps = Some((STEPS_PER_CELL * cells) as i64);
    if random.random_bool(MIN_ERASE_SHARE) {
        request.min_erase = Some(random.random_range(4..=5));
        return request;
    }
    let count = 1 + usize::from(random.random_bool(TWO_PROFILES_SHARE));
    let mut profiles = Vec::new();
    for fewest_kinds in &["R", "B"][..count] {
        let mut profile = ProfileRequest::new(pick(random, &SHAPES));
        profile.orbs = Some(pick(random, &[fewest_kinds, fewest_kinds, "RB", "RBGLD"]).to_owned());
        profile.count = pick(random, &[None, None, Some(1), Some(2)]);
        if profile.kind == ProfileKind::Connected {
            profile.size = Some(random.random_range(5..=8));
        }
        profiles.push(profile);
    }
    request.profiles = Some(profiles);
    request
}

/// The hardest boards: nearly every orb is needed.
fn with_few_spare_orbs(random: &mut Random, cells: usize) -> String {
    let letters = pick(random, &[USUAL_ORBS, "RBGLDHJ", "RBGLDHJP"]);
    let triples = cells / TRIPLE - usize::from(random.random_bool(0.5));
    let kinds = draw(random, triples, letters);
    let mut orbs: Vec<char> = kinds.chars().flat_map(|kind| [kind; TRIPLE]).collect();
    let spare = draw(random, cells - orbs.len(), letters);
    orbs.extend(spare.chars());
    orbs.shuffle(random);
    orbs.into_iter().collect()
}
