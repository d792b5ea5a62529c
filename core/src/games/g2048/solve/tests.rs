//! Seeded property tests that hold the fast boards and searches to plain ones.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Strategy;

use super::position::Position;
use super::strategy::EXPECTIMAX_WEIGHTS;
use super::tuples::{
    BASE, Indexer, PLAIN_DIGITS, TABLE_STRIDE, TUPLE_CELLS, TUPLES, downgraded, under_symmetry,
};
use super::*;
use crate::games::bits::bits;
use crate::games::seeded;
use crate::simd::Portable;

/// Crowded boards with many equal tiles, small ones or those round 32768 and beyond.
fn boards(sides: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Board> {
    let lifts = select(&[0, 0, 6, 9, 12, 14][..]);
    let tiles = prop::collection::vec((0..7u8, prop::bool::weighted(0.3)), 64);
    (sides, lifts, tiles).prop_map(|((height, width), lift, tiles)| {
        let mut board = Board::empty(height, width);
        for (cell, (exponent, is_lifted)) in board.cells().zip(tiles) {
            board[cell] = exponent + if is_lifted && exponent > 0 { lift } else { 0 };
        }
        board
    })
}

fn spawned(board: &Board) -> impl Iterator<Item = (Board, f64)> {
    let empty: Vec<_> = board.cells().filter(|&cell| board[cell] == 0).collect();
    let board = *board;
    let cells = empty.len() as f64;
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
        after.terms().weighted_sum(&MINIMAX_WEIGHTS)
    } else {
        spawned(after).map(best).fold(f64::INFINITY, f64::min)
    }
}

fn plain_expectimax<E: Evaluation<Board>>(evaluation: &E, after: &Board, depth: usize) -> f64 {
    let best = |(board, chance): (Board, f64)| {
        let moves = Move::ALL.into_iter().filter_map(|way| board.after(way));
        let value = |after| f64::from(E::MOVE) + plain_expectimax(evaluation, &after, depth - 1);
        chance * moves.map(value).fold(E::LOST.into(), f64::max)
    };
    if depth == 0 {
        evaluation.value(Portable, *after).into()
    } else {
        spawned(after).map(best).sum()
    }
}

fn solver(algorithm: Algorithm, depth: usize, budget: &Budget) -> Solver<'_> {
    Solver::new(super::Strategy::new(algorithm, depth), budget)
}

fn solve(algorithm: Algorithm, board: &Board, depth: usize) -> Values {
    let budget = Budget::unlimited();
    let (values, _) = solver(algorithm, depth, &budget).deepen(board, usize::MAX);
    values
}

fn plain_slot(board: Packed, tuple: usize, symmetry: usize) -> u32 {
    let mut number = 0;
    for cell in TUPLES[tuple].into_iter().rev() {
        let exponent = board.exponents()[usize::from(under_symmetry(cell, symmetry))];
        number = number * BASE + usize::from(PLAIN_DIGITS[usize::from(exponent)]);
    }
    (tuple * TABLE_STRIDE + number) as u32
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
            prop_assert_eq!(packed.slides(), board.slides().map(pack));
            prop_assert_eq!(packed.terms(), board.terms());
            let filled = bits(board.empty_cells()).map(|bit| pack(board.with_tile(bit, 2)));
            prop_assert!(filled.eq(bits(packed.empty_cells()).map(|bit| packed.with_tile(bit, 2))));
        }
    }

    #[test]
    fn the_indexer_selects_each_tuple_in_each_symmetry(word in any::<u64>()) {
        let board = Packed(word);
        let indexer = Indexer::new(TUPLE_CELLS);
        let wanted = std::array::from_fn(|index| plain_slot(board, index / 8, index % 8));
        prop_assert_eq!(indexer.select(Portable, board, &PLAIN_DIGITS), wanted);
        prop_assert_eq!(with_best_simd!(|simd| indexer.select(simd, board, &PLAIN_DIGITS)), wanted);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn pruning_changes_no_value_and_no_move(
        board in boards((3..=4usize, 3..=4usize)),
        depth in 1..=4usize,
    ) {
        let plain = |after: Board| plain_minimax(&after, depth - 1);
        let wanted = Move::ALL.map(|way| board.after(way).map(plain));
        prop_assert_eq!(solve(Algorithm::Minimax, &board, depth), wanted);
        let budget = Budget::unlimited();
        let chosen = solver(Algorithm::Minimax, depth, &budget).choose(&board).unwrap();
        prop_assert_eq!(chosen, best_move(&wanted));
    }

    /// Deeper searches cut off unlikely lines, which does change values.
    #[test]
    fn expectimax_gives_the_plain_values(
        board in boards(Just((4, 4))),
        depth in 1..=3usize,
        is_learned in any::<bool>(),
    ) {
        let network = Network::for_search_from(&board);
        let plain = |after: Board| match is_learned {
            true => plain_expectimax(&network, &after, depth - 1),
            false => plain_expectimax(&Heuristic(EXPECTIMAX_WEIGHTS), &after, depth - 1),
        };
        let algorithm = if is_learned { Algorithm::Ntuple } else { Algorithm::Expectimax };
        for (way, found) in Move::ALL.into_iter().zip(solve(algorithm, &board, depth)) {
            let wanted = board.after(way).map(plain);
            prop_assert_eq!(found.is_some(), wanted.is_some());
            if let Some((found, wanted)) = found.zip(wanted) {
                prop_assert!((found - wanted).abs() < 0.01 + 1e-5 * wanted.abs());
            }
        }
    }
}

#[test]
fn the_network_searches_six_moves_deep_as_a_quick_search() {
    let board = "16384 8192 4096 2048 / 8 16 32 1024 / 4 64 8 2 / 0 0 4 2"
        .parse()
        .unwrap();
    let budget = Budget::unlimited();
    let (values, depth) = solver(Algorithm::Ntuple, 6, &budget).deepen(&board, 1_000_000);
    assert_eq!(depth, 6);
    let shallower = solve(Algorithm::Ntuple, &board, 5);
    assert_ne!(values, shallower, "no line was followed to the sixth move");
}

#[test]
fn downgrading_halves_the_tiles_above_a_gap() {
    let read = |exponents: &[u8], lowest| {
        let digits = downgraded(exponents, 13, lowest);
        let digit = |&exponent: &u8| digits[usize::from(exponent)];
        Vec::from_iter(exponents.iter().map(digit))
    };
    assert_eq!(read(&[13, 11, 3], 8), [13, 11, 3]);
    assert_eq!(read(&[14, 13, 11, 3], 8), [13, 12, 11, 3]);
    assert_eq!(read(&[14, 13, 12, 3], 12), [14, 13, 12, 3]);
    assert_eq!(read(&[20, 20, 16, 12, 11, 0], 8), [13, 13, 12, 11, 10, 0]);
}
