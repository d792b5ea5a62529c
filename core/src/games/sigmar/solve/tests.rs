//! Seeded property tests that hold each shortcut to a plain, exhaustive search.

use std::collections::HashMap;

use proptest::prelude::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::bits::{Set, cells_of};
use super::deal::Deal;
use crate::budget::Budget;
use crate::games::sigmar::board::{Board, cells, diagonal};
use crate::games::sigmar::notation::read_cells;
use crate::games::sigmar::rules::free_cells;
use crate::games::sigmar::{SolveRequest, reason, rules};
use crate::games::{Cell, Status, seeded};

/// Up to about 20 marbles that pair off, heaped round a cell so that many are hemmed in.
fn heaps() -> impl Strategy<Value = Board> {
    const GROUPS: [&str; 17] = [
        "aa", "aa", "ee", "ff", "ww", "as", "es", "fs", "ss", "vm", "vm", "q1", "q2", "q2", "q5",
        "6", "Qaefw",
    ];
    any::<u64>().prop_map(|seed| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut marbles = Vec::new();
        let wanted = random.random_range(8..=19);
        while marbles.len() < wanted {
            marbles.extend(read_cells(GROUPS.choose(&mut random).unwrap()).unwrap());
        }
        let mut cells: Vec<Cell> = cells().collect();
        cells.shuffle(&mut random);
        let middle = cells[0];
        cells.sort_by_key(|&cell| {
            let down = cell.row as i32 - middle.row as i32;
            let along = diagonal(cell) as i32 - diagonal(middle) as i32;
            down.abs().max(along.abs()).max((down - along).abs())
        });
        marbles.shuffle(&mut random);
        let mut board = Board::EMPTY;
        cells
            .into_iter()
            .zip(marbles)
            .for_each(|(cell, marble)| board[cell] = marble);
        board
    })
}

/// The boards after each legal move.
fn successors(board: &Board) -> Vec<Board> {
    let after = |cells: &Vec<Cell>| rules::play(board, cells).unwrap();
    rules::legal_moves(board).iter().map(after).collect()
}

fn without(board: &Board, taken: Set) -> Board {
    let mut board = *board;
    cells_of(taken).for_each(|cell| board[cell] = None);
    board
}

/// Remembers every position that it meets, and whether it can be won.
#[derive(Default)]
struct Oracle(HashMap<Board, bool>);

impl Oracle {
    fn wins(&mut self, board: &Board) -> bool {
        if let Some(&wins) = self.0.get(board) {
            return wins;
        }
        let wins = *board == Board::EMPTY || successors(board).iter().any(|next| self.wins(next));
        self.0.insert(*board, wins);
        wins
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_verdict_is_the_plain_searchs(board in heaps()) {
        let puzzle = SolveRequest::from(board).validate().unwrap();
        let answer = puzzle.solve(&Budget::unlimited());
        let wins = Oracle::default().wins(&board);
        prop_assert_eq!(answer.status, if wins { Status::Solved } else { Status::Unsolvable });
        let says_no_pair = answer.reason.is_some_and(|reason| reason.starts_with("no free pair"));
        prop_assert_eq!(says_no_pair, successors(&board).is_empty());
    }

    #[test]
    fn every_shortcut_is_sound_in_every_position_met(board in heaps()) {
        let deal = Deal::new(&board);
        let mut oracle = Oracle::default();
        let mut by_key = HashMap::new();
        oracle.wins(&board);
        for (board, wins) in oracle.0.clone() {
            if reason::wrong_counts(&board).is_some() {
                prop_assert!(!wins, "counts: {board}");
                continue;
            }
            let left = Deal::new(&board).all;
            let position = deal.position(left);
            prop_assert_eq!(Vec::from_iter(cells_of(position.free)), free_cells(&board));
            prop_assert!(!wins || deal.stuck(position) == 0, "stuck: {board}");
            let same_key_wins = *by_key.entry(deal.key(position)).or_insert(wins);
            prop_assert_eq!(same_key_wins, wins, "key: {}", board);

            let mut moves = Vec::from_iter(deal.safe_move(position));
            if moves.is_empty() {
                deal.each_move(position, |taken| moves.push(taken));
            }
            let legal = successors(&board);
            let mut has_winning_move = false;
            for taken in moves {
                let next = without(&board, taken);
                prop_assert!(legal.contains(&next), "illegal: {board}");
                prop_assert!(reason::wrong_counts(&next).is_none(), "spoils counts: {board}");
                has_winning_move = has_winning_move || oracle.wins(&next);
            }
            prop_assert_eq!(left == 0 || has_winning_move, wins, "moves: {}", board);
        }
    }

    #[test]
    fn counts_are_wrong_exactly_when_loose_marbles_cannot_be_cleared(
        letters in "[aefwsQ]{0,7}[vmq16]{0,3}",
    ) {
        let mut board = Board::EMPTY;
        let apart = cells().filter(|cell| cell.row % 2 == 0 && cell.column % 2 == 0);
        for (cell, marble) in apart.zip(read_cells(&letters).unwrap()) {
            board[cell] = marble;
        }
        prop_assert_eq!(reason::wrong_counts(&board).is_none(), Oracle::default().wins(&board));
    }
}

#[test]
fn the_heaps_hold_both_won_and_lost_games() {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let boards = (0..100)
        .map(|_| proptest::strategy::ValueTree::current(&heaps().new_tree(&mut runner).unwrap()));
    let won = boards.filter(|board| Oracle::default().wins(board)).count();
    assert!((15..=90).contains(&won), "{won} of 100 are won");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn random_play_chooses_among_exactly_the_legal_moves(mut board in heaps()) {
        board = without(&board, Deal::new(&board).quintessence);
        let deal = Deal::new(&board);
        let mut offered = Vec::new();
        super::playout::leads(&deal, deal.all, |lead, partners| {
            for partner in super::bits::each(partners) {
                offered.push(without(&board, lead | partner).to_string());
            }
        });
        let mut legal: Vec<String> = successors(&board).iter().map(Board::to_string).collect();
        offered.sort();
        legal.sort();
        prop_assert_eq!(offered, legal);
    }
}
