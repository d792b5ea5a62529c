//! Random boards to learn from.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::games::pad::SolveRequest;
use crate::games::pad::board::Size;
use crate::games::pad::profile::{ProfileKind, ProfileRequest};

pub type Random = Xoshiro256PlusPlus;

/// `cells` orbs drawn evenly from `letters`.
pub fn draw(random: &mut Random, cells: usize, letters: &str) -> String {
    (0..cells)
        .map(|_| char::from(letters.as_bytes()[random.random_range(0..letters.len())]))
        .collect()
}

/// Mostly the game's usual boards, and some of each kind that asks for other judgement.
pub fn lesson(random: &mut Random, size: Size) -> SolveRequest {
    let cells = size.cell_count();
    let board = match random.random_range(0..100) {
        0..52 => draw(random, cells, "RBGLDH"),
        52..72 => with_few_spare_orbs(random, cells),
        72..78 => draw(random, cells, "RBGLD"),
        78..82 => draw(random, cells, "RBGLDHJP"),
        82..90 => {
            let letters =
                ["RBGL", "RRBGLDH", "RRRBGLDH", "RBG", "RBG", "RB"][random.random_range(0..6)];
            draw(random, cells, letters)
        }
        // Profiles take kinds out of the network's hands.
        _ => {
            let letters = ["RBGLD?", "RBGL??", "RBGLD??", "RBG???"][random.random_range(0..4)];
            draw(random, cells, letters)
        }
    };
    let mut request = SolveRequest::new(&board);
    request.max_steps = Some(2 * cells as i64);
    if random.random_bool(0.06) {
        let mut profile = ProfileRequest::new(ProfileKind::Combo);
        profile.target = Some(random.random_range(cells / 7..cells / 3 - 1) as i64);
        request.profiles = Some(vec![profile]);
    }
    request
}

/// The hardest boards: nearly every orb is needed.
fn with_few_spare_orbs(random: &mut Random, cells: usize) -> String {
    let letters = ["RBGLDH", "RBGLDHJ", "RBGLDHJP"][random.random_range(0..3)];
    let triples = cells / 3 - usize::from(random.random_bool(0.5));
    let mut orbs: Vec<char> = draw(random, triples, letters)
        .chars()
        .flat_map(|letter| [letter; 3])
        .collect();
    orbs.extend(draw(random, cells - orbs.len(), letters).chars());
    orbs.shuffle(random);
    orbs.into_iter().collect()
}
