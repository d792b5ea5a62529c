//! Seeded property tests that hold the fast boards and searches to plain ones.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Strategy;

use super::exact::Small;
use super::expectimax::Evaluation;
use super::graph::Graph;
use super::network::Readable;
use super::packed::{Packed, largest_sum};
use super::position::Position;
use super::search::NodeCounter;
use super::strategy::{EXPECTIMAX_WEIGHTS, cut_off};
use super::terms::{HasTerms, Heuristic};
use super::*;
use crate::games::bits::bits;
use crate::games::g2048::rules;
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
        let searched = |after| plain_expectimax(evaluation, &after, depth - 1) as f32;
        let value = |after| f64::from(E::before_move(searched(after)));
        chance * moves.map(value).fold(E::LOST.into(), f64::max)
    };
    if depth == 0 {
        evaluation.value(Portable, *after).into()
    } else {
        spawned(after).map(best).sum()
    }
}

/// Expectimax that looks `moves` further, where a 4 uses up two of them.
fn plain_by_sum<E: Evaluation<Board>>(evaluation: &E, after: &Board, moves: usize) -> f64 {
    if moves == 0 {
        return evaluation.value(Portable, *after).into();
    }
    let mut total = 0.0;
    for (board, chance) in spawned(after) {
        let used = (largest_sum(&board, 0) - largest_sum(after, 0)) as usize / 2;
        let value = |after: Board| plain_by_sum(evaluation, &after, moves.saturating_sub(used));
        let values = Move::ALL.map(|way| board.after(way).map(value));
        let best = values.into_iter().flatten().reduce(f64::max);
        total += chance * f64::from(best.map_or(E::LOST, |best| E::before_move(best as f32)));
    }
    total
}

fn assert_close(found: Values, wanted: Values) {
    for (found, wanted) in found.into_iter().zip(wanted) {
        assert_eq!(found.is_some(), wanted.is_some());
        if let Some((found, wanted)) = found.zip(wanted) {
            let allowance = 0.01 + 1e-5 * wanted.abs();
            assert!((found - wanted).abs() < allowance, "{found} for {wanted}");
        }
    }
}

fn solver(algorithm: Algorithm, depth: usize, budget: &Budget) -> Solver<'_> {
    Solver::new(super::Strategy::new(algorithm, depth), budget)
}

fn solve(algorithm: Algorithm, board: &Board, depth: usize) -> Values {
    let budget = Budget::unlimited();
    solver(algorithm, depth, &budget)
        .deepen(board, usize::MAX)
        .values
}

/// The score that best play can still expect after `way`, by the plain rules.
fn plain_score(board: &Board, way: Move, known: &mut HashMap<Board, f64>) -> Option<f64> {
    let slide = rules::slide(board, way)?;
    if !known.contains_key(&slide.board) {
        let mut total = 0.0;
        for (next, chance) in spawned(&slide.board) {
            let scores = Move::ALL.map(|way| plain_score(&next, way, known));
            total += chance * scores.into_iter().flatten().fold(0.0, f64::max);
        }
        known.insert(slide.board, total);
    }
    Some(slide.points as f64 + known[&slide.board])
}

fn acts_as_the_plain_one<const HEIGHT: usize, const WIDTH: usize>(large: &Board) {
    let mut board = Board::empty(HEIGHT, WIDTH);
    for cell in board.cells() {
        board[cell] = large[cell];
    }
    let Some(packed) = Packed::<HEIGHT, WIDTH>::for_search(&board, 1) else {
        return;
    };
    let pack = |board: Board| Packed::<HEIGHT, WIDTH>::new(&board, |exponent| exponent);
    assert_eq!(packed.slides(), board.slides().map(pack));
    let filled = bits(board.empty_cells()).map(|bit| pack(board.with_tile(bit, 2)));
    assert!(filled.eq(bits(packed.empty_cells()).map(|bit| packed.with_tile(bit, 2))));
    assert_eq!(packed.potential(), board.potential());

    let mut mirrored = board;
    let mut upside_down = board;
    mirrored
        .exponents
        .iter_mut()
        .for_each(|row| row[..WIDTH].reverse());
    upside_down.exponents[..HEIGHT].reverse();
    assert_eq!(packed.mirrored(), pack(mirrored));
    assert_eq!(packed.upside_down(), pack(upside_down));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_board_of_any_size_slides_by_the_rules(board in boards((2..=8usize, 2..=8usize))) {
        prop_assert_eq!(board.slides(), Move::ALL.map(|way| board.after(way).unwrap_or(board)));
    }

    #[test]
    fn a_packed_board_acts_as_the_plain_one(board in boards(Just((4, 4)))) {
        acts_as_the_plain_one::<2, 2>(&board);
        acts_as_the_plain_one::<2, 3>(&board);
        acts_as_the_plain_one::<2, 4>(&board);
        acts_as_the_plain_one::<3, 3>(&board);
        acts_as_the_plain_one::<3, 4>(&board);
        acts_as_the_plain_one::<4, 4>(&board);
        if let Some(packed) = Packed::<4, 4>::for_search(&board, 1) {
            prop_assert_eq!(packed.terms(), board.terms());
        }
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
        board in boards(select(&[(4, 4), (3, 4)][..])),
        depth in 1..=3usize,
        is_learned in any::<bool>(),
    ) {
        let shipped = Shipped::for_size(board.size()).unwrap();
        let network = shipped.network(&Budget::unlimited()).unwrap().for_search_from(&board);
        let plain = |after: Board| match is_learned {
            true => plain_expectimax(&network, &after, depth - 1),
            false => plain_expectimax(&Heuristic(EXPECTIMAX_WEIGHTS), &after, depth - 1),
        };
        let algorithm = if is_learned { Algorithm::Ntuple } else { Algorithm::Expectimax };
        let wanted = Move::ALL.map(|way| board.after(way).map(plain));
        assert_close(solve(algorithm, &board, depth), wanted);
    }

    /// The passes before it must leave no stale value or flow behind.
    #[test]
    fn a_pass_that_follows_every_board_gives_the_plain_values(
        board in boards(select(&[(4, 4), (3, 4)][..])),
        horizon in 2..=4usize,
    ) {
        let budget = Budget::unlimited();
        let shipped = Shipped::for_size(board.size()).unwrap();
        let network = shipped.network(&budget).unwrap().for_search_from(&board);
        let mut counter = NodeCounter::new(&budget);
        counter.remaining = usize::MAX;
        let spawns = [(1, 0.9), (2, 0.1)];
        let mut graph = Graph::new(&network, Portable, &spawns, board, horizon, usize::MAX);
        for least_flow in [0.1, 0.01, 0.0] {
            graph.pass(least_flow, &mut counter).unwrap();
        }
        let plain = |after: Board| plain_by_sum(&network, &after, horizon - 1);
        assert_close(graph.values(), Move::ALL.map(|way| board.after(way).map(plain)));
    }

    #[test]
    fn a_board_on_its_side_has_the_same_values(board in boards(Just((3, 4))), depth in 1..=4usize) {
        let [up, down, left, right] = solve(Algorithm::Ntuple, &board, depth);
        let turned = solve(Algorithm::Ntuple, &board.transposed(), depth);
        prop_assert_eq!(turned, [left, right, up, down]);
    }

    /// Deepening leaves out the searches that would repeat, and a game goes straight to the last.
    #[test]
    fn deepening_gives_what_the_deepest_search_gives(
        board in boards(select(&[(4, 4), (3, 3)][..])),
        cleared in any::<u16>(),
        depth in 4..=6usize,
        algorithm in select(&[Algorithm::Ntuple, Algorithm::Expectimax][..]),
    ) {
        let mut board = board;
        for cell in board.cells().filter(|cell| cleared >> (4 * cell.row + cell.column) & 1 != 0) {
            board[cell] = 0;
        }
        let budget = Budget::unlimited();
        let mut direct = solver(algorithm, depth, &budget);
        direct.searcher.context.nodes.remaining = usize::MAX;
        let found = direct.search(&board, depth).unwrap();
        prop_assert_eq!(found.values, solve(algorithm, &board, depth));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn exact_values_are_the_true_expected_scores(
        board in boards(select(&[(2, 2), (2, 3), (3, 2)][..])),
    ) {
        let mut known = HashMap::new();
        for (way, found) in Move::ALL.into_iter().zip(solve(Algorithm::Exact, &board, 1)) {
            let wanted = plain_score(&board, way, &mut known);
            prop_assert_eq!(found.is_some(), wanted.is_some());
            prop_assert!((found.unwrap_or(0.0) - wanted.unwrap_or(0.0)).abs() < 1e-6);
        }
    }
}

const CROWDED: &str = "16384 8192 4096 2048 / 8 16 32 1024 / 4 64 8 2 / 0 0 4 2";
const OPEN: &str = "2 0 0 0 / 0 0 0 0 / 0 0 4 0 / 0 0 0 0";

/// The positions that deepening to `depth` looks at.
fn nodes(board: &str, depth: usize) -> u64 {
    let budget = Budget::unlimited();
    solver(Algorithm::Ntuple, depth, &budget).deepen(&board.parse().unwrap(), usize::MAX);
    budget.stats().nodes
}

#[test]
fn each_depth_looks_at_more_than_the_one_before() {
    let totals = Vec::from_iter((1..=8).map(|depth| nodes(CROWDED, depth)));
    let passes = Vec::from_iter(totals.array_windows().map(|[before, after]| after - before));
    assert!(passes.is_sorted_by(|a, b| a < b), "{passes:?}");
    for algorithm in [Algorithm::Ntuple, Algorithm::Expectimax] {
        let cut_offs = (FULL_WIDTH_DEPTH + 1..=MAX_DEPTH).map(|depth| cut_off(algorithm, depth));
        assert!(cut_offs.is_sorted_by(|a, b| a > b));
    }
}

#[test]
fn on_an_open_board_more_depth_neither_sees_less_nor_repeats_a_search() {
    let board = OPEN.parse().unwrap();
    let full_width = solve(Algorithm::Ntuple, &board, FULL_WIDTH_DEPTH);
    for depth in 4..=6 {
        assert_eq!(solve(Algorithm::Ntuple, &board, depth), full_width);
        assert_eq!(nodes(OPEN, depth), nodes(OPEN, FULL_WIDTH_DEPTH));
    }
}

#[test]
fn a_thrifty_search_that_is_stopped_gives_its_last_whole_pass() {
    let board = CROWDED.parse().unwrap();
    let within = |node_limit| {
        let budget = Budget::unlimited();
        let found = Solver::new(super::Strategy::thrifty(10), &budget).deepen(&board, node_limit);
        (found.values, found.depth)
    };
    assert_eq!(within(0), (solve(Algorithm::Ntuple, &board, 1), 1));
    let mut results = Vec::from_iter((0..3000).step_by(20).map(within));
    results.dedup();
    assert!((3..10).contains(&results.len()), "{results:?}");
    assert!(results.is_sorted_by_key(|&(_, depth)| depth));
}

#[test]
fn a_move_that_the_network_underrates_gets_its_hearing() {
    let board = "2 256 1024 2048 / 0 64 128 32 / 4 16 32 8 / 64 2 2 2";
    let board = board.parse().unwrap();
    let budget = Budget::unlimited();
    let chosen = Solver::new(super::Strategy::thrifty(1), &budget).choose(&board);
    let at_a_glance = best_move(&solve(Algorithm::Ntuple, &board, 1));
    assert_ne!(at_a_glance, Some(Move::Down));
    assert_eq!(chosen.unwrap(), Some(Move::Down));
}

fn graph_keeps_to_its_memory<P: Position + Readable>(board: P) {
    let budget = Budget::unlimited();
    let network = Shipped::for_size((4, 4)).unwrap().network(&budget).unwrap();
    let network = network.for_search_from(&OPEN.parse().unwrap());
    let mut counter = NodeCounter::new(&budget);
    counter.remaining = usize::MAX;
    for room in [1, 4, 9].map(doubt::room_for) {
        let used = allocation_counter::measure(|| {
            let mut graph = Graph::new(&network, Portable, &[(1, 1.0)], board, MAX_DEPTH, room);
            graph.pass(0.0, &mut counter).unwrap();
            assert!(graph.is_full());
        });
        assert!(used.bytes_max as usize <= graph::memory_for::<P>(room));
    }
}

#[test]
fn a_graph_keeps_to_its_memory() {
    let board: Board = OPEN.parse().unwrap();
    graph_keeps_to_its_memory(board);
    graph_keeps_to_its_memory(Packed::<4, 4>::for_search(&board, MAX_DEPTH).unwrap());
}

#[test]
fn expectimax_stands_in_when_time_runs_out_before_any_answer() {
    let board: Board = "2 0 0 0 / 0 0 0 2".parse().unwrap();
    // No other test fills the table for this chance.
    let strategy = super::Strategy {
        four_chance: 0.37,
        ..super::Strategy::usual(Algorithm::Exact, &board)
    };
    let budget = Budget::within(std::time::Duration::ZERO);
    let found = Solver::new(strategy, &budget).deepen(&board, usize::MAX);
    assert_eq!((found.algorithm, found.depth), (Algorithm::Expectimax, 3));
    assert!(found.values.iter().all(Option::is_some));
    assert!(budget.stats().timed_out);
}
