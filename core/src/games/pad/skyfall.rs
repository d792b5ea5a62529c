//! Skyfall: the combos that random falling orbs add, by simulation.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::board::{Board, Orb};
use super::rules::Matching;
use super::solve::bits::{Fall, each, set_of};
use super::solve::cascade::Matched;
use super::solve::position::{INERT, Planes, code_of};

/// Gives a standard error of about 0.04 combos, in half a millisecond.
const TRIALS: usize = 2000;
/// What falls, with equal chances.
const FALLING: [Orb; 6] = [
    Orb::Fire,
    Orb::Water,
    Orb::Wood,
    Orb::Light,
    Orb::Dark,
    Orb::Heal,
];

/// The mean number of combos made while `board`, which has settled, is refilled until it is full
/// and nothing erases. The seed is fixed, so a board always gets the same figure.
pub(super) fn mean_further_combos(board: &Board, matching: Matching) -> f64 {
    let size = board.size;
    let all_cells = set_of(size.cells(), size);
    let code = |orb: Orb| {
        if matching.can_match(orb) {
            code_of(orb)
        } else {
            INERT
        }
    };
    let (settled, falling) = (Planes::from_codes(board, code), FALLING.map(code));
    let first_gaps = set_of(size.cells().filter(|&cell| board[cell].is_none()), size);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut combos = 0;
    for _ in 0..TRIALS {
        let (mut planes, mut gaps) = (settled, first_gaps);
        while gaps != 0 {
            for bit in each(gaps) {
                planes.put(falling[random.next_u32() as usize % falling.len()], bit);
            }
            let mut holes = 0;
            for group in Matched::find(planes, !0)
                .groups()
                .filter(|group| group.count_ones() as usize >= matching.min_erase)
            {
                combos += 1;
                holes |= group;
            }
            let fall = Fall::into_holes(holes);
            (planes, gaps) = (
                planes.map(|plane| fall.apply(plane)),
                all_cells ^ fall.apply(all_cells),
            );
        }
    }
    f64::from(combos) / TRIALS as f64
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::super::notation::{read_board, read_orb_set};
    use super::super::rules;
    use super::*;

    fn plain_mean(settled: &Board, matching: Matching) -> f64 {
        let (mut random, mut combos) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        for _ in 0..TRIALS {
            let mut board = *settled;
            while board.orb_count() < board.size.cell_count() {
                for cell in board.size.cells() {
                    board[cell] = board[cell].or(FALLING.choose(&mut random).copied());
                }
                combos += rules::erase_once(&mut board, matching, 0).len();
            }
        }
        combos as f64 / TRIALS as f64
    }

    #[test]
    fn the_simulation_agrees_with_the_plain_rules() {
        for (min_erase, unmatchable) in [(3, ""), (4, ""), (3, "RBG")] {
            let matching = Matching {
                min_erase,
                unmatchable: read_orb_set("", unmatchable).unwrap(),
            };
            let board = read_board(&"LLLLLL DDDDDD HHHHHH LLLLLL RRBBGG".into()).unwrap();
            let settled = rules::clear(&board, matching).board;
            let (fast, plain) = (
                mean_further_combos(&settled, matching),
                plain_mean(&settled, matching),
            );
            assert!(
                plain > 0.1 && (fast / plain - 1.0).abs() < 0.15,
                "{fast} against {plain}"
            );
        }
    }

    #[test]
    fn nothing_falls_onto_a_full_board() {
        let board = read_board(&"RBGLD".repeat(6).as_str().into()).unwrap();
        assert_eq!(
            mean_further_combos(
                &board,
                Matching {
                    min_erase: 3,
                    unmatchable: Default::default()
                }
            ),
            0.0
        );
    }
}
