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

/// Every mix in the table has a kind with this many orbs or more.
const FEWEST_OF_COMMONEST_KIND: usize = 13;

static OPTIMA: LazyLock<HashMap<Mix, usize>> = LazyLock::new(|| {
    let by_mix = |it: Entry| Some((Mix::of(&it.board, it.matching)?, it.combos));
    entries().filter_map(by_mix).collect()
});

/// The most combos that any layout of the board's orbs makes where that is known, and otherwise
/// [`Matching::max_combos`]. No layout makes more.
pub(super) fn possible_combos(board: &Board, matching: Matching) -> usize {
    // Most boards are spared the reading of the table.
    let is_listed = |mix: &Mix| mix.counts.first() >= Some(&FEWEST_OF_COMMONEST_KIND);
    let mix = Mix::of(board, matching).filter(is_listed);
    let optimum = mix.and_then(|mix| OPTIMA.get(&mix).copied());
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
    board: Board,
    matching: Matching,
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
    Some(Entry {
        board: layout.parse().ok()?,
        matching: Matching::new(min_erase.parse().ok()?, &[]).ok()?,
        combos: combos.parse().ok()?,
    })
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::super::rules::clear;
    use super::*;

    #[test]
    fn each_layout_makes_its_combos_and_no_shuffle_makes_more() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for Entry {
            board,
            matching,
            combos,
        } in entries()
        {
            assert_eq!(clear(&board, matching).combos.len(), combos, "{board}");
            assert!(combos < matching.max_combos(&board), "{board}");
            let mut orbs: Vec<_> = board.cells().map(|cell| board[cell]).collect();
            for _ in 0..20 {
                orbs.shuffle(&mut random);
                let shuffled = Board::new(&orbs).unwrap();
                assert_eq!(possible_combos(&shuffled, matching), combos);
                assert!(
                    clear(&shuffled, matching).combos.len() <= combos,
                    "{shuffled}"
                );
            }
        }
    }

    #[test]
    fn every_layout_of_a_small_mix_agrees_with_the_table() {
        for rarer in 3..=4 {
            let layouts = (0..1u32 << 20).filter(|cells| cells.count_ones() == rarer);
            let board_of = |cells: u32| {
                let orb = |index: u32| [Orb::Fire, Orb::Heal][(cells >> index & 1) as usize];
                Board::new(&Vec::from_iter((0..20).map(orb).map(Some))).unwrap()
            };
            let combos = |cells| clear(&board_of(cells), Matching::default()).combos.len();
            let possible = possible_combos(&board_of((1 << rarer) - 1), Matching::default());
            assert_eq!(layouts.map(combos).max(), Some(possible));
        }
    }

    #[test]
    fn a_bomb_leaves_only_the_counted_bound() {
        let board: Board = format!("X{}", "R".repeat(29)).parse().unwrap();
        assert_eq!(possible_combos(&board, Matching::default()), 9);
    }
}
