//! Settles doubtful marbles by what a game of Sigmar's Garden can hold.
//!
//! Each reading near the network's own is a hypothesis. It is weighed by its likelihood, and by
//! whether its counts can arise in play. A cell's confidence is the share of the weight that agrees
//! with the heaviest.

use super::detection::Prediction;
use super::marble::{LETTERS, NO_CELL};
use super::network::argmax;

/// The prior odds of impossible counts, as in a picture taken while a pair vanishes.
const IMPOSSIBLE: f32 = 1e-3;
/// How many of the likeliest changes are tried alone, and how many in twos and threes.
const SINGLES: usize = 200;
const COMBINED: usize = 16;
const MOST_CHANGES: usize = 3;
/// How many cells are put in doubt when no reading has possible counts.
const SUSPECTS: usize = 3;

/// By class, in the order of [`LETTERS`].
type Counts = [u8; LETTERS.len()];

/// Another class for a cell, and its odds against the network's choice.
#[derive(Clone, Copy)]
struct Change {
    cell: usize,
    class: usize,
    odds: f32,
}

/// A class for every cell, and how likely that is beside other hypotheses.
struct Hypothesis {
    classes: Vec<usize>,
    weight: f32,
}

/// Whether legal moves can leave these marbles of a deal.
pub fn can_arise(counts: Counts) -> bool {
    let [
        air,
        earth,
        fire,
        water,
        salt,
        quintessence,
        vitae,
        mors,
        quicksilver,
        metals @ ..,
        _,
    ] = counts;
    let elements = [air, earth, fire, water];
    let unpaired = elements
        .iter()
        .filter(|&&count| (count + quintessence) % 2 == 1)
        .count() as u8;
    let were_dealt =
        elements.iter().all(|&count| count <= 8) && salt <= 4 && quintessence <= 2 && vitae <= 4;
    // Each element that is left unpaired took a salt with it.
    let salt_adds_up = salt + unpaired <= 4 && (salt + unpaired).is_multiple_of(2);
    let metals_went_in_order =
        metals.is_sorted() && metals[5] <= 1 && quicksilver == metals[..5].iter().sum::<u8>();
    were_dealt && salt_adds_up && vitae == mors && metals_went_in_order
}

/// Each cell's class and confidence, from the network's chances.
pub fn settle(chances: &[Vec<f32>]) -> Vec<Prediction> {
    let likeliest = Vec::from_iter(chances.iter().map(|chances| argmax(&chances[..NO_CELL])));
    let change_sets = combinations(&changes_by_odds(chances, &likeliest));
    let hypotheses = Vec::from_iter(change_sets.iter().map(|set| hypothesis(&likeliest, set)));
    let weights = Vec::from_iter(hypotheses.iter().map(|hypothesis| hypothesis.weight));
    let total: f32 = weights.iter().sum();
    let best = &hypotheses[argmax(&weights)].classes;

    let predict = |(cell, &class): (usize, &usize)| {
        let agreeing: f32 = hypotheses
            .iter()
            .filter(|hypothesis| hypothesis.classes[cell] == class)
            .map(|hypothesis| hypothesis.weight)
            .sum();
        let confidence = (agreeing / total).min(1.0 - chances[cell][NO_CELL]);
        Prediction { class, confidence }
    };
    let mut cells = Vec::from_iter(best.iter().enumerate().map(predict));
    if !can_arise(count(best)) {
        let mut suspects = Vec::from_iter(&mut cells);
        suspects.sort_by(|a, b| a.confidence.total_cmp(&b.confidence));
        for suspect in suspects.into_iter().take(SUSPECTS) {
            suspect.doubt();
        }
    }
    cells
}

/// Every change of one cell from its `likeliest` class, the best odds first.
fn changes_by_odds(chances: &[Vec<f32>], likeliest: &[usize]) -> Vec<Change> {
    let mut changes = Vec::new();
    for (cell, (chances, &chosen)) in chances.iter().zip(likeliest).enumerate() {
        // A cell that is hidden may be anything.
        let chance = |class: usize| chances[class] + chances[NO_CELL] / LETTERS.len() as f32;
        for class in (0..LETTERS.len()).filter(|&class| class != chosen) {
            let odds = chance(class) / chance(chosen);
            changes.push(Change { cell, class, odds });
        }
    }
    changes.sort_by(|a, b| b.odds.total_cmp(&a.odds));
    changes
}

fn hypothesis(likeliest: &[usize], changes: &[Change]) -> Hypothesis {
    let mut classes = likeliest.to_vec();
    for change in changes {
        classes[change.cell] = change.class;
    }
    let odds: f32 = changes.iter().map(|change| change.odds).product();
    let is_possible = can_arise(count(&classes));
    let prior = if is_possible { 1.0 } else { IMPOSSIBLE };
    Hypothesis {
        classes,
        weight: odds * prior,
    }
}

pub fn count(classes: &[usize]) -> Counts {
    let mut counts = Counts::default();
    for &class in classes {
        counts[class] += 1;
    }
    counts
}

/// Sets of changes to different cells, the empty one too.
fn combinations(changes: &[Change]) -> Vec<Vec<Change>> {
    let mut sets: Vec<Vec<Change>> = vec![Vec::new()];
    for &change in &changes[..COMBINED] {
        let has_room = |set: &&Vec<Change>| {
            set.len() < MOST_CHANGES && set.iter().all(|other| other.cell != change.cell)
        };
        let grown: Vec<_> = sets
            .iter()
            .filter(has_room)
            .map(|set| [set.as_slice(), &[change]].concat())
            .collect();
        sets.extend(grown);
    }
    let singles = &changes[COMBINED..SINGLES];
    sets.extend(singles.iter().map(|&change| vec![change]));
    sets
}
