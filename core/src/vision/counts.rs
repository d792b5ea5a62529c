//! Settles doubtful marbles by what a game of Sigmar's Garden can hold.
//!
//! Each reading near the network's own is weighed by its likelihood, and by whether its counts can
//! arise in play. A cell's confidence is the share of the weight that agrees with the heaviest.

use super::game::DOUBTED;
use super::network::likeliest;
use super::sigmar::LETTERS;

/// The prior odds of impossible counts, as in a picture taken while a pair vanishes.
const IMPOSSIBLE: f32 = 1e-3;
/// How many of the likeliest changes are tried alone, and how many in twos and threes.
const SINGLES: usize = 200;
const COMBINED: usize = 16;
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
pub fn settle(chances: &[Vec<f32>]) -> Vec<(usize, f32)> {
    // A cell that is hidden may be anything.
    let chance = |cell: usize, class: usize| {
        chances[cell][class] + chances[cell][LETTERS.len()] / LETTERS.len() as f32
    };
    let first: Vec<usize> = chances
        .iter()
        .map(|chances| likeliest(&chances[..LETTERS.len()]))
        .collect();
    let mut changes: Vec<Change> = (0..first.len())
        .flat_map(|cell| (0..LETTERS.len()).map(move |class| (cell, class)))
        .filter(|&(cell, class)| class != first[cell])
        .map(|(cell, class)| Change {
            cell,
            class,
            odds: chance(cell, class) / chance(cell, first[cell]),
        })
        .collect();
    changes.sort_by(|a, b| b.odds.total_cmp(&a.odds));

    let weigh = |changes: Vec<Change>| {
        let mut classes = first.clone();
        changes
            .iter()
            .for_each(|change| classes[change.cell] = change.class);
        let prior = if can_arise(count(&classes)) {
            1.0
        } else {
            IMPOSSIBLE
        };
        (
            changes.iter().map(|change| change.odds).product::<f32>() * prior,
            classes,
        )
    };
    let readings: Vec<(f32, Vec<usize>)> = combinations(&changes).into_iter().map(weigh).collect();
    let weights: Vec<f32> = readings.iter().map(|reading| reading.0).collect();
    let (best, total) = (
        &readings[likeliest(&weights)].1,
        weights.iter().sum::<f32>(),
    );
    let confidence = |cell: usize| {
        let agreeing: f32 = readings
            .iter()
            .filter(|reading| reading.1[cell] == best[cell])
            .map(|reading| reading.0)
            .sum();
        (agreeing / total).min(1.0 - chances[cell][LETTERS.len()])
    };
    let mut cells: Vec<(usize, f32)> = (0..first.len())
        .map(|cell| (best[cell], confidence(cell)))
        .collect();
    if !can_arise(count(best)) {
        let mut suspects: Vec<&mut (usize, f32)> = cells.iter_mut().collect();
        suspects.sort_by(|a, b| a.1.total_cmp(&b.1));
        suspects
            .into_iter()
            .take(SUSPECTS)
            .for_each(|cell| cell.1 = cell.1.min(DOUBTED));
    }
    cells
}

pub fn count(classes: &[usize]) -> Counts {
    let mut counts = Counts::default();
    classes.iter().for_each(|&class| counts[class] += 1);
    counts
}

/// Sets of changes to different cells, the empty one too.
fn combinations(changes: &[Change]) -> Vec<Vec<Change>> {
    let mut sets: Vec<Vec<Change>> = vec![Vec::new()];
    for &change in &changes[..COMBINED] {
        let has_room =
            |set: &&Vec<Change>| set.len() < 3 && set.iter().all(|other| other.cell != change.cell);
        let grown: Vec<_> = sets
            .iter()
            .filter(has_room)
            .map(|set| [set.as_slice(), &[change]].concat())
            .collect();
        sets.extend(grown);
    }
    sets.extend(
        changes[COMBINED..SINGLES]
            .iter()
            .map(|&change| vec![change]),
    );
    sets
}
