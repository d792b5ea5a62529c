//! The most combos that any layout of a board's orbs makes.
//!
//! When one kind crowds the board, its orbs cannot all be kept apart in threes, and no layout
//! reaches [`Matching::max_combos`]. `optima.txt` lists such mixes. `tune-pad optima` writes it.

use std::collections::HashMap;
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::board::{Board, Orb, Size};
use super::rules::Matching;

const TABLE: &str = include_str!("optima.txt");

static OPTIMA: LazyLock<HashMap<Mix, usize>> = LazyLock::new(|| {
    let by_mix = |entry: Entry| (entry.mix, entry.combos);
    entries().map(by_mix).collect()
});

/// The most combos that any layout of the board's orbs makes where that is known, and otherwise
/// [`Matching::max_combos`]. No layout makes more.
pub(super) fn possible_combos(board: &Board, matching: Matching) -> usize {
    let optimum = Mix::of(board, matching).and_then(|mix| OPTIMA.get(&mix).copied());
    optimum.unwrap_or_else(|| matching.max_combos(board))
}

/// All that the best layout of a full board without bombs depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Mix {
    pub size: Size,
    pub min_erase: usize,
    /// The orbs of each kind that can erase, commonest first. The other cells hold inert orbs,
    /// which are all alike: they never erase, but they fall and keep other orbs apart.
    pub counts: ArrayVec<usize, { Orb::ALL.len() }>,
}

impl Mix {
    /// `None` if the board has holes, or bombs that could open some.
    pub fn of(board: &Board, matching: Matching) -> Option<Self> {
        let is_full = board.orb_count() == board.size.cell_count();
        if !is_full || board.count(Orb::Bomb) > 0 {
            return None;
        }
        let mut counts = ArrayVec::new();
        for orb in Orb::ALL {
            if matching.most_combos_of(orb, board) > 0 {
                counts.push(board.count(orb));
            }
        }
        counts.sort_unstable_by(|a, b| b.cmp(a));
        Some(Self {
            size: board.size,
            min_erase: matching.min_erase,
            counts,
        })
    }
}

/// A line of the table.
struct Entry {
    mix: Mix,
    combos: usize,
}

fn entries() -> impl Iterator<Item = Entry> {
    let lines = TABLE.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| read_entry(line).expect("a test reads every line"))
}

/// The mix is taken from the layout. The line's other columns spell it out for a reader.
fn read_entry(line: &str) -> Option<Entry> {
    let columns: Vec<&str> = line.split_whitespace().collect();
    let [_size, min_erase, _orbs, _max_combos, combos, layout] = columns[..] else {
        return None;
    };
    let matching = Matching::new(min_erase.parse().ok()?, &[]).ok()?;
    Some(Entry {
        mix: Mix::of(&layout.parse().ok()?, matching)?,
        combos: combos.parse().ok()?,
    })
}
