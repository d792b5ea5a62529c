//! Which kinds of orb are unmatchable. The game crosses out every orb of a kind or none, so the
//! orbs of a board are evidence for one another.

use super::detection::Prediction;
use super::network::argmax;
use super::orb::{LETTERS, UNSEEN};

/// For a crossed orb, each plain orb of a kind makes that kind less likely by this factor.
const PLAIN_ORB_ODDS: f32 = 0.1;
/// No more of them count, so that one stray mark cannot change an orb that is clearly seen.
const MOST_PLAIN_ORBS: i32 = 2;

/// What was seen in one cell.
pub struct SeenOrb {
    /// The network's chance of each class.
    pub chances: Vec<f32>,
    pub is_crossed: bool,
}

/// What each orb is taken for, and the classes of which most orbs are crossed out. An orb that is
/// outvoted may be of another kind, so it is doubted.
pub fn settle(orbs: &[SeenOrb]) -> (Vec<Prediction>, Vec<usize>) {
    let mut plain = [0; LETTERS.len()];
    for orb in orbs.iter().filter(|orb| !orb.is_crossed) {
        plain[orb.likeliest()] += 1;
    }
    let mut crossed = [0; LETTERS.len()];
    let mut cells = Vec::new();
    for orb in orbs {
        let class = if orb.is_crossed {
            orb.likeliest_beside(&plain)
        } else {
            orb.likeliest()
        };
        crossed[class] += i32::from(orb.is_crossed);
        let confidence = orb.chances[class];
        cells.push(Prediction { class, confidence });
    }
    let unmatchable = Vec::from_iter((0..UNSEEN).filter(|&class| crossed[class] > plain[class]));
    for (cell, orb) in cells.iter_mut().zip(orbs) {
        if orb.is_crossed != unmatchable.contains(&cell.class) {
            cell.doubt();
        }
    }
    (cells, unmatchable)
}

impl SeenOrb {
    fn likeliest(&self) -> usize {
        argmax(&self.chances[..LETTERS.len()])
    }

    /// For a crossed orb, on a board that has this many `plain` orbs of each class. The cross hides
    /// the face by which hazards differ from the colours.
    fn likeliest_beside(&self, plain: &[i32]) -> usize {
        let weigh = |class: usize| {
            self.chances[class] * PLAIN_ORB_ODDS.powi(plain[class].min(MOST_PLAIN_ORBS))
        };
        argmax(&Vec::from_iter((0..UNSEEN).map(weigh)))
    }
}
