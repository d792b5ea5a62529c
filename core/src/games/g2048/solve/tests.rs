//! Seeded property tests that hold the fast boards and searches to plain ones.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Strategy;

use super::terms::Terms;
use super::tuples::{BASE, PLAIN_DIGITS, Reader, TABLE_STRIDE, TUPLES, downgraded, mirrored};
use super::{Strategy as Plan, *};
use crate::games::bits::bits;

use crate::games::seeded;
use crate::simd::Portable;

/// Crowded boards with many equal tiles, small ones or those round 32768 and beyond.
fn boards(sides: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Board> {
    (
        sides,
        select(&[0, 0, 6, 9, 12, 14][..]),
        prop::collection::vec((0..7u8, prop::bool::weighted(0.3)), 64),
    )
        .prop_map(|((height, width), lift, tiles)| {
            let mut board = Board::empty(height, width);
            for (cell, (exponent, is_lifted)) in board.cells().zip(tiles) {
                board[cell] = exponent + if is_lifted && exponent > 0 { lift } else { 0 };
            }
            board
        })
}

fn spawned(board: &Board) -> impl Iterator<Item = (Board, f64)> {
    let empty: Vec<_> = board.cells().filter(|&cell| board[cell] == 0).collect();
    let (board, cells) = (*board, empty.len() as f64);
    empty.into_iter().flat_map(move |cell| {
        [(1, 0.9), (2, 0.1)].map(|(exponent, chance)| {
            let mut next = board;
            next[cell] = exponent;
            (next, chance / cells)
        })
    })
}

fn plain_minimax(after: &Board, depth: usize) -> f64 {
    let best = |(board, _): (Board, f64)| {
        let moves = Move::ALL.into_iter().filter_map(|way| board.after(way));
        moves
            .map(|after| plain_minimax(&after, depth - 1))
            .fold(minimax::LOST - depth as f64, f64::max)
    };
    if depth == 0 {
        after.terms().weighed(&MINIMAX_WEIGHTS)
    } else {
        spawned(after).map(best).fold(f64::INFINITY, f64::min)
    }
}

fn plain_expectimax<E: Evaluation<Board>>(evaluation: &E, after: &Board, depth: usize) -> f64 {
    let best = |(board, chance): (Board, f64)| {
        let moves = Move::ALL.into_iter().filter_map(|way| board.after(way));
        chance
            * moves
                .map(|after| f64::from(E::MOVE) + plain_expectimax(evaluation, &after, depth - 1))
                .fold(E::LOST.into(), f64::max)
    };
    if depth == 0 {
        evaluation.value(Portable, *after).into()
    } else {
        spawned(after).map(best).sum()
    }
}

fn solve(algorithm: Algorithm, board: &Board, depth: usize) -> Values {
    Solver::new(Plan::new(algorithm, depth), &Budget::unlimited())
        .deepen(board, usize::MAX)
        .0
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_board_of_any_size_slides_by_the_rules(board in boards((3..=8usize, 3..=8usize))) {
        prop_assert_eq!(board.slides(), Move::ALL.map(|way| board.after(way).unwrap_or(board)));
    }

    #[test]
    fn a_packed_board_acts_as_the_plain_one(board in boards(Just((4, 4)))) {
        if let Some(packed) = Packed::for_search(&board, 1) {
            let pack = |board: Board| Packed::new(&board, |exponent| exponent);
            prop_assert_eq!((packed.slides(), packed.terms()), (board.slides().map(pack), Terms::of_board(&board)));
            let filled = bits(board.empty_cells()).map(|bit| pack(board.with_tile(bit, 2)));
            prop_assert!(filled.eq(bits(packed.empty_cells()).map(|bit| packed.with_tile(bit, 2))));
        }
    }

    #[test]
    fn the_reader_selects_each_tuple_in_each_symmetry(word in any::<u64>()) {
        let (board, reader) = (Packed(word), Reader::new(6));
        let plain = |index: usize| {
            let digits = TUPLES[index / 8].map(|cell| PLAIN_DIGITS[usize::from(board.exponents()[usize::from(mirrored(cell, index % 8))])]);
            (index / 8 * TABLE_STRIDE + digits.iter().rfold(0, |number, &digit| number * BASE + usize::from(digit))) as u32
        };
        prop_assert_eq!(reader.select(Portable, board, &PLAIN_DIGITS), std::array::from_fn(plain));
        prop_assert_eq!(with_best_simd!(|simd| reader.select(simd, board, &PLAIN_DIGITS)), std::array::from_fn(plain));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn pruning_changes_no_value_and_no_move(board in boards((3..=4usize, 3..=4usize)), depth in 1..=4usize) {
        let wanted = Move::ALL.map(|way| board.after(way).map(|after| plain_minimax(&after, depth - 1)));
        prop_assert_eq!(solve(Algorithm::Minimax, &board, depth), wanted);
        let chosen = Solver::new(Plan::new(Algorithm::Minimax, depth), &Budget::unlimited()).choose(&board).unwrap();
        prop_assert_eq!(chosen, best(&wanted));
    }

    /// Deeper searches cut off unlikely lines, which does change values.
    #[test]
    fn expectimax_gives_the_plain_values(board in boards(Just((4, 4))), depth in 1..=3usize, is_learned in any::<bool>()) {
        let network = Network::for_search_from(&board);
        let plain = |after: Board| match is_learned {
            true => plain_expectimax(&network, &after, depth - 1),
            false => plain_expectimax(&HandMade(EXPECTIMAX_WEIGHTS), &after, depth - 1),
        };
        let found = solve(if is_learned { Algorithm::Ntuple } else { Algorithm::Expectimax }, &board, depth);
        for (way, found) in Move::ALL.into_iter().zip(found) {
            let wanted = board.after(way).map(plain);
            prop_assert_eq!(found.is_some(), wanted.is_some());
            prop_assert!(found.zip(wanted).is_none_or(|(found, wanted)| (found - wanted).abs() < 0.01 + 1e-5 * wanted.abs()));
        }
    }
}

#[test]
fn the_network_searches_six_moves_deep_as_a_quick_search() {
    let board =
        serde_json::from_str("[[16384,8192,4096,2048], [8,16,32,1024], [4,64,8,2], [0,0,4,2]]")
            .unwrap();
    let (values, depth) = Solver::new(Plan::new(Algorithm::Ntuple, 6), &Budget::unlimited())
        .deepen(&board, QUICK_NODES);
    assert_eq!(depth, 6);
    assert_ne!(
        values,
        solve(Algorithm::Ntuple, &board, 5),
        "no line was followed to the sixth move"
    );
}

#[test]
fn downgrading_halves_the_tiles_above_a_gap() {
    let read = |exponents: &[u8], lowest| {
        Vec::from_iter(
            exponents
                .iter()
                .map(|&exponent| downgraded(exponents, 13, lowest)[usize::from(exponent)]),
        )
    };
    assert_eq!(read(&[13, 11, 3], 8), [13, 11, 3]);
    assert_eq!(read(&[14, 13, 11, 3], 8), [13, 12, 11, 3]);
    assert_eq!(read(&[14, 13, 12, 3], 12), [14, 13, 12, 3]);
    assert_eq!(read(&[20, 20, 16, 12, 11, 0], 8), [13, 13, 12, 11, 10, 0]);
}
