//! The orbs that a turn has to work with, and the most that they allow.

use super::board::{Board, Orb};
use super::optima::possible_combos;
use super::rules::Matching;
use crate::games::Cell;

/// The board without the orbs that spinners take. Only an orb that is picked up escapes one.
#[derive(Clone, Debug)]
pub(super) struct Stock {
    pub matching: Matching,
    /// With an unseen orb on every spinner.
    pub board: Board,
    /// Each spinner that the path may start from, with the board on which its orb is saved.
    pub rescues: Vec<(Cell, Board)>,
    pub has_spinners: bool,
    /// The bound that comes from counting orbs.
    pub max_combos: usize,
    /// The most combos that any layout makes where that is known, and otherwise `max_combos`.
    pub possible_combos: usize,
}

impl Stock {
    pub fn new(given: &Board, matching: Matching, spinners: &[Cell], starts: &[Cell]) -> Self {
        let mut board = *given;
        for &spinner in spinners {
            board[spinner] = Some(Orb::Unseen);
        }
        let rescue = |&start: &Cell| {
            let mut rescued = board;
            rescued[start] = given[start];
            (rescued != board).then_some((start, rescued))
        };
        let mut stock = Self {
            matching,
            board,
            rescues: starts.iter().filter_map(rescue).collect(),
            has_spinners: !spinners.is_empty(),
            max_combos: 0,
            possible_combos: 0,
        };
        stock.max_combos = stock.most(|board| matching.max_combos(board));
        // Spinners change the mix of orbs on the way, so no one mix's optimum holds.
        stock.possible_combos = match spinners {
            [] => possible_combos(&board, matching),
            _ => stock.max_combos,
        };
        stock
    }

    /// The orbs that a path from `start` has.
    pub fn board_from(&self, start: Cell) -> &Board {
        let rescue = self.rescues.iter().find(|&&(cell, _)| cell == start);
        rescue.map_or(&self.board, |(_, board)| board)
    }

    /// The board once spinners have taken its bombs, if it has both.
    pub fn without_bombs(&self) -> Option<Board> {
        let mut board = self.board;
        for cell in board
            .cells()
            .filter(|&cell| self.board[cell] == Some(Orb::Bomb))
        {
            board[cell] = Some(Orb::Unseen);
        }
        (self.has_spinners && board != self.board).then_some(board)
    }

    /// Whether there are bombs that go off wherever they lie.
    pub fn has_certain_blast(&self) -> bool {
        let can_match = self.most(|board| self.matching.most_combos_of(Orb::Bomb, board)) > 0;
        self.board.count(Orb::Bomb) > 0 && !can_match && !self.has_spinners
    }

    /// The most that `count` gives for any set of orbs that a path can have.
    pub fn most(&self, count: impl Fn(&Board) -> usize) -> usize {
        let rescued = self.rescues.iter().map(|(_, board)| count(board));
        rescued.fold(count(&self.board), usize::max)
    }
}
