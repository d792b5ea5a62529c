//! The rules of the game, written plainly. Every answer is replayed here, and the fast search is
//! tested against it.
//!
//! ```
//! use puzzled_core::games::Cell;
//! use puzzled_core::games::sigmar::{Board, rules};
//!
//! // Quicksilver, lead and gold in the top row. The gold has to wait for the lead.
//! let board: Board = format!("{:.<91}", "q1.6").parse()?;
//! let gold = Cell::new(0, 3);
//! assert!(!rules::is_free(&board, gold));
//!
//! let moves = rules::legal_moves(&board);
//! assert_eq!(moves, [[Cell::new(0, 0), Cell::new(0, 1)]]);
//!
//! let board = rules::play(&board, &moves[0])?;
//! assert_eq!(rules::play(&board, &[gold])?, Board::EMPTY);
//! # Ok::<(), puzzled_core::input::Invalid>(())
//! ```

use arrayvec::ArrayVec;

use super::board::{Board, Marble, cell_at, diagonal, is_on_board};
use crate::games::Cell;
use crate::games::wording::listed;
use crate::input::Invalid;

/// The neighbours in order round a cell, as changes of row and diagonal.
const AROUND: [(isize, isize); 6] = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)];

/// Whether three neighbours in a row are empty or off the board.
pub(super) fn has_room(board: &Board, cell: Cell) -> bool {
    let neighbour = |(down, along)| {
        cell_at(
            cell.row.checked_add_signed(down)?,
            diagonal(cell).checked_add_signed(along)?,
        )
    };
    let mut gaps = [false; 6];
    for (gap, step) in gaps.iter_mut().zip(AROUND) {
        *gap = neighbour(step).is_none_or(|other| board[other].is_none());
    }
    (0..6).any(|first| gaps[first] & gaps[(first + 1) % 6] & gaps[(first + 2) % 6])
}

/// The lower metal that has to go before `marble` can.
pub(super) fn waits_for(board: &Board, marble: Marble) -> Option<Marble> {
    Marble::METALS
        .into_iter()
        .find(|&lower| marble.is_metal() && lower < marble && board.count(lower) > 0)
}

/// Whether `cell` holds a marble that may leave: three neighbours in a row are empty or off the
/// board, and if it is a metal, every lower one is gone.
pub fn is_free(board: &Board, cell: Cell) -> bool {
    let may_leave = |marble| has_room(board, cell) && waits_for(board, marble).is_none();
    is_on_board(cell) && board[cell].is_some_and(may_leave)
}

/// The cells of the marbles that are [free](is_free), in row order.
pub fn free_cells(board: &Board) -> Vec<Cell> {
    Board::cells()
        .filter(|&cell| is_free(board, cell))
        .collect()
}

/// Whether these marbles leave together, in whatever order they are given.
pub fn is_match(marbles: &[Marble]) -> bool {
    use Marble::*;
    let Ok(mut marbles) = ArrayVec::<Marble, 5>::try_from(marbles) else {
        return false;
    };
    marbles.sort();
    match marbles[..] {
        [Gold] | [Vitae, Mors] | [Salt, Salt] | [Air, Earth, Fire, Water, Quintessence] => true,
        [Quicksilver, metal] => metal.is_metal() && metal != Gold,
        [element, other] => element.is_element() && (other == element || other == Salt),
        _ => false,
    }
}

/// The cells of every legal move: one for gold, two for a pair, or five with the quintessence
/// first.
pub fn legal_moves(board: &Board) -> Vec<Vec<Cell>> {
    let free: Vec<(Cell, Marble)> = board
        .marbles()
        .filter(|&(cell, _)| is_free(board, cell))
        .collect();
    let mut moves = Vec::new();
    for (index, &(cell, marble)) in free.iter().enumerate() {
        if is_match(&[marble]) {
            moves.push(vec![cell]);
        }
        for &(other_cell, other) in &free[index + 1..] {
            if is_match(&[marble, other]) {
                moves.push(vec![cell, other_cell]);
            }
        }
    }
    let mut quintets = vec![Vec::new()];
    for kind in [Marble::Quintessence].into_iter().chain(Marble::ELEMENTS) {
        let shorter = std::mem::take(&mut quintets);
        for &(cell, _) in free.iter().filter(|&&(_, marble)| marble == kind) {
            quintets.extend(shorter.iter().map(|cells| [&cells[..], &[cell]].concat()));
        }
    }
    moves.extend(quintets);
    moves
}

/// The board without the marbles on `cells`, or why that move is illegal.
pub fn play(board: &Board, cells: &[Cell]) -> Result<Board, Invalid> {
    let mut after = *board;
    take(&mut after, cells).map_err(|reason| Invalid::value("cells", reason))?;
    Ok(after)
}

/// Takes the marbles on `cells` and returns them, or says why that is illegal and changes nothing.
pub(super) fn take(board: &mut Board, cells: &[Cell]) -> Result<Vec<Marble>, String> {
    let mut marbles = Vec::with_capacity(cells.len());
    for (index, &cell) in cells.iter().enumerate() {
        if cells[..index].contains(&cell) {
            return Err(format!("{cell} is given twice"));
        }
        marbles.push(free_marble(board, cell)?);
    }
    if !is_match(&marbles) {
        return Err(match marbles[..] {
            [] => "the move has no cells".to_owned(),
            [alone] => format!("{alone} cannot leave alone; only gold does"),
            _ => format!("{} do not match", listed(marbles)),
        });
    }
    cells.iter().for_each(|&cell| board[cell] = None);
    Ok(marbles)
}

pub(super) fn free_marble(board: &Board, cell: Cell) -> Result<Marble, String> {
    if !is_on_board(cell) {
        return Err(format!(
            "{cell} is off the board; a cell is [row, column], and a column counts within its row"
        ));
    }
    let marble = board[cell].ok_or_else(|| format!("{cell} is empty"))?;
    if !has_room(board, cell) {
        return Err(format!(
            "the {marble} at {cell} is not free; it needs three empty neighbours in a row"
        ));
    }
    match waits_for(board, marble) {
        Some(lower) => Err(format!(
            "the {marble} at {cell} is not free until the {lower} is gone"
        )),
        None => Ok(marble),
    }
}

#[cfg(test)]
mod tests {
    use super::super::notation::{read_board, read_cells};
    use super::*;

    #[test]
    fn matches_are_exactly_the_games() {
        let matches = |letters: &str| {
            let marbles = read_cells(letters).unwrap().into_iter().flatten();
            is_match(&Vec::from_iter(marbles))
        };
        for letters in "aa ww sf ss mv q1 5q 6 wfQea".split(' ') {
            assert!(matches(letters), "{letters}");
        }
        for letters in "a ae sv vv qq q6 11 66 aQ aaa sefwQ".split(' ') {
            assert!(!matches(letters), "{letters}");
        }
        assert!(!matches(""));
    }

    #[test]
    fn room_takes_three_gaps_in_a_row() {
        // The centre's neighbours, clockwise from its right.
        let ring = [(5, 6), (6, 5), (6, 4), (5, 4), (4, 4), (4, 5)]
            .map(|(row, column)| Cell::new(row, column));
        for (gaps, is_free) in [
            (&[0, 1, 2][..], true),
            (&[5, 0, 1], true),
            (&[0, 1, 3, 4], false),
            (&[0, 2, 4], false),
        ] {
            let mut board = read_board(&"s".repeat(91).as_str().into()).unwrap();
            gaps.iter().for_each(|&side| board[ring[side]] = None);
            assert_eq!(has_room(&board, Cell::new(5, 5)), is_free, "{gaps:?}");
            assert!(has_room(&board, Cell::new(10, 5)) && !has_room(&board, Cell::new(10, 4)));
        }
    }
}
