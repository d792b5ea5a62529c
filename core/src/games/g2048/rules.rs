//! The rules of the game, written plainly. Every answer and every played move goes through here,
//! and the fast boards are tested against it.

use super::board::{Board, Move, tile};
use crate::games::Cell;

/// The board after a move, before the spawn, and the points for it. `None` if nothing would change.
pub(super) fn slide(board: &Board, way: Move) -> Option<(Board, u64)> {
    let (height, width) = board.size();
    let (lines, length) = if matches!(way, Move::Up | Move::Down) {
        (width, height)
    } else {
        (height, width)
    };
    let (mut after, mut points) = (Board::empty(height, width), 0);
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
    (after != *board).then_some((after, points))
}

impl Board {
    /// The board after a move, before the spawn. `None` if the move is illegal.
    pub fn after(&self, way: Move) -> Option<Self> {
        slide(self, way).map(|(after, _)| after)
    }
}

/// Puts a 2 or a 4 on an empty cell, as the random word `luck` decides, and returns the cell.
pub(super) fn spawn(board: &mut Board, four_chance: f64, luck: u64) -> Cell {
    let mut empty = board.cells().filter(|&cell| board[cell] == 0);
    let pick = ((luck >> 32) * empty.clone().count() as u64) >> 32;
    let cell = empty
        .nth(pick as usize)
        .expect("a move leaves an empty cell");
    board[cell] = if f64::from(luck as u32) < four_chance * (1u64 << 32) as f64 {
        2
    } else {
        1
    };
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_merge_once_and_nearest_the_wall_first() {
        let slid = |row: [i64; 5], way| {
            let board =
                Board::read(&[row.map(Some).to_vec(), vec![None; 5], vec![None; 5]]).unwrap();
            slide(&board, way).map(|(after, points)| (after.rows()[0].clone(), points))
        };
        assert_eq!(
            slid([2, 2, 2, 0, 4], Move::Left),
            Some((vec![4, 2, 4, 0, 0], 4))
        );
        assert_eq!(
            slid([2, 2, 2, 0, 4], Move::Right),
            Some((vec![0, 0, 2, 4, 4], 4))
        );
        assert_eq!(
            slid([1 << 20, 0, 1 << 20, 8, 8], Move::Left),
            Some((vec![1 << 21, 16, 0, 0, 0], (1 << 21) + 16))
        );
        assert_eq!(slid([2, 4, 0, 0, 0], Move::Left), None);
        assert_eq!(slid([2, 2, 0, 0, 0], Move::Up), None);
    }
}
