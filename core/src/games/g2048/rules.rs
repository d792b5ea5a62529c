//! The rules of the game, written plainly.
//!
//! A turn is a [`slide`], which the player chooses, and then a [`spawn`], which chance decides.
//! Every answer and every played move goes through these rules, and the solver's fast boards are
//! tested against them.
//!
//! ```
//! use puzzled_core::games::Cell;
//! use puzzled_core::games::g2048::{Board, Move, rules};
//!
//! let board: Board = "2 2 4 / 0 0 0 / 0 0 0".parse()?;
//! assert!(rules::legal_moves(&board).eq([Move::Down, Move::Left, Move::Right]));
//!
//! let slide = rules::slide(&board, Move::Left).expect("the move is legal");
//! assert_eq!(slide.points, 4);
//!
//! let next = rules::spawn(&slide.board, Cell::new(2, 2), 2)?;
//! assert_eq!(next.to_string(), "4 4 0 / 0 0 0 / 0 0 2");
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

use super::board::{Board, Move, tile};
use crate::games::Cell;
use crate::input::Invalid;

/// What a legal move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slide {
    /// The board after the move, before the spawn.
    pub board: Board,
    /// The sum of the tiles that the move's merges made.
    pub points: u64,
}

/// Slides every tile as far as it goes. Equal neighbours merge once, nearest the wall first.
///
/// It gives `None` if nothing would change, since such a move is illegal.
pub fn slide(board: &Board, way: Move) -> Option<Slide> {
    let (height, width) = board.size();
    let (lines, length) = match way {
        Move::Up | Move::Down => (width, height),
        Move::Left | Move::Right => (height, width),
    };
    let mut after = Board::empty(height, width);
    let mut points = 0;
    for line in 0..lines {
        // Places count from the wall that the tiles slide to.
        let cell = |place: usize| match way {
            Move::Up => Cell::new(place, line),
            Move::Down => Cell::new(length - 1 - place, line),
            Move::Left => Cell::new(line, place),
            Move::Right => Cell::new(line, length - 1 - place),
        };
        let mut tiles = (0..length)
            .map(|place| board[cell(place)])
            .filter(|&exponent| exponent != 0)
            .peekable();
        let mut place = 0;
        while let Some(mut exponent) = tiles.next() {
            if tiles.next_if_eq(&exponent).is_some() {
                exponent += 1;
                points += tile(exponent);
            }
            after[cell(place)] = exponent;
            place += 1;
        }
    }
    (after != *board).then_some(Slide {
        board: after,
        points,
    })
}

/// The moves that change the board, in the order of [`Move::ALL`].
pub fn legal_moves(board: &Board) -> impl Iterator<Item = Move> {
    Move::ALL
        .into_iter()
        .filter(|&way| slide(board, way).is_some())
}

/// Whether no move is legal.
pub fn is_over(board: &Board) -> bool {
    legal_moves(board).next().is_none()
}

/// The cells on which a tile can spawn, in row order.
pub fn empty_cells(board: &Board) -> impl Iterator<Item = Cell> + Clone {
    board.cells().filter(|&cell| board[cell] == 0)
}

/// The board with a new `tile` on `cell`. The tile must be 2 or 4, and the cell must be empty.
pub fn spawn(board: &Board, cell: Cell, tile: u64) -> Result<Board, Invalid> {
    if !matches!(tile, 2 | 4) {
        let detail = format!("a new tile is 2 or 4, not {tile}");
        return Err(Invalid::value("tile", detail));
    }
    match board.tile(cell) {
        None => Err(Invalid::value("cell", format!("{cell} is off the board"))),
        Some(1..) => Err(Invalid::value("cell", format!("{cell} is not empty"))),
        Some(0) => {
            let mut after = *board;
            after[cell] = tile.ilog2() as u8;
            Ok(after)
        }
    }
}

impl Board {
    /// The board after a move, before the spawn. `None` if the move is illegal.
    pub fn after(&self, way: Move) -> Option<Self> {
        slide(self, way).map(|slide| slide.board)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A board with `top` over two empty rows.
    fn board(top: &str) -> Board {
        format!("{top} / 0 0 0 0 0 / 0 0 0 0 0").parse().unwrap()
    }

    #[test]
    fn tiles_merge_once_and_nearest_the_wall_first() {
        for (before, way, after, points) in [
            ("2 2 2 0 4", Move::Left, "4 2 4 0 0", 4),
            ("2 2 2 0 4", Move::Right, "0 0 2 4 4", 4),
            (
                "1048576 0 1048576 8 8",
                Move::Left,
                "2097152 16 0 0 0",
                2097152 + 16,
            ),
        ] {
            let slide = slide(&board(before), way).unwrap();
            assert_eq!(slide.board, board(after));
            assert_eq!(slide.points, points);
        }
    }

    #[test]
    fn a_move_that_changes_nothing_is_illegal() {
        assert_eq!(slide(&board("2 4 0 0 0"), Move::Left), None);
        assert_eq!(slide(&board("2 2 0 0 0"), Move::Up), None);
    }

    #[test]
    fn only_a_2_or_a_4_spawns_and_only_on_an_empty_cell() {
        let before = board("2 0 0 0 0");
        assert_eq!(spawn(&before, Cell::new(0, 4), 4), Ok(board("2 0 0 0 4")));
        for (cell, tile, cause) in [
            (Cell::new(0, 1), 8, "not 8"),
            (Cell::new(0, 0), 2, "not empty"),
            (Cell::new(0, 5), 2, "off the board"),
            (Cell::new(99, 0), 2, "off the board"),
        ] {
            let error = spawn(&before, cell, tile).unwrap_err();
            assert!(error.detail.contains(cause), "{error}");
        }
    }
}
