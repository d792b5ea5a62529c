//! Skyfall: the combos that random falling orbs add, by simulation.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::board::{Board, Orb};
use super::rules::Matching;
use super::solve::bits::{Fall, each, set_of};
use super::solve::matches::Matched;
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
    let settled = Planes::from_codes(board, code);
    let falling = FALLING.map(code);
    let first_gaps = set_of(size.cells().filter(|&cell| board[cell].is_none()), size);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut combos = 0;
    for _ in 0..TRIALS {
        let mut planes = settled;
        let mut gaps = first_gaps;
        while gaps != 0 {
            for bit in each(gaps) {
                planes.put(falling[random.next_u32() as usize % falling.len()], bit);
            }
            let mut holes = 0;
            for group in Matched::find(planes).groups() {
                if group.count_ones() as usize >= matching.min_erase {
                    combos += 1;
                    holes |= group;
                }
            }
            let fall = Fall::into_holes(holes);
            planes = planes.map(|plane| fall.apply(plane));
            gaps = all_cells ^ fall.apply(all_cells);
        }
    }
    f64::from(combos) / TRIALS as f64
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::games::pad::rules;

    fn plain_mean(settled: &Board, matching: Matching) -> f64 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut combos = 0;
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
        let board = "LLLLLL DDDDDD HHHHHH LLLLLL RRBBGG".parse().unwrap();
        for matching in [
            Matching::default(),
            Matching::new(4, &[]).unwrap(),
            Matching::new(3, &[Orb::Fire, Orb::Water, Orb::Wood]).unwrap(),
        ] {
            let settled = rules::clear(&board, matching).board;
            let fast = mean_further_combos(&settled, matching);
            let plain = plain_mean(&settled, matching);
            assert!(plain > 0.1, "{plain}");
            assert!((fast / plain - 1.0).abs() < 0.15, "{fast} against {plain}");
        }
    }

    #[test]
    fn nothing_falls_onto_a_full_board() {
        let board = "RBGLD".repeat(6).parse().unwrap();
        assert_eq!(mean_further_combos(&board, Matching::default()), 0.0);
    }
}
