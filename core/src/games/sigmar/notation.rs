//! Boards and marbles as text.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::GeneratedLevel;
use super::board::{Board, CELL_COUNT, Marble, ROW_LENGTHS, cells};
use crate::games::Rows;
use crate::games::rows::letters;
use crate::input::Invalid;

type Row = Vec<Option<Marble>>;

pub(super) fn read_board(board: &Rows) -> Result<Board, Invalid> {
    let marbles = match board {
        Rows::Joined(text) => read_joined(text),
        Rows::Listed(rows) => read_rows(rows.iter().map(String::as_str)),
    };
    let mut board = Board::EMPTY;
    for (cell, marble) in cells().zip(marbles.map_err(|detail| Invalid::value("board", detail))?) {
        board[cell] = marble;
    }
    Ok(board)
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_board(&Rows::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Marble {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match read_cells(&String::deserialize(deserializer)?).map_err(D::Error::custom)?[..] {
            [Some(marble)] => Ok(marble),
            _ => Err(D::Error::custom("give one marble's letter")),
        }
    }
}

/// A generated deal on one line, under a comment with its number and grade.
pub fn level_file(level: &GeneratedLevel, number: usize) -> String {
    format!("# Level {number}: {}\n{}\n", level.caption(), level.board)
}

/// Letters of marbles, and `.` for none.
pub(super) fn read_cells(text: &str) -> Result<Row, String> {
    let read = |(index, letter): (usize, char)| {
        let same = |marble: &Marble| match letter {
            'q' | 'Q' => marble.letter() == letter,
            _ => marble.letter() == letter.to_ascii_lowercase(),
        };
        match Marble::ALL.into_iter().find(same) {
            None if letter != '.' => Err(format!(
                "{letter:?} (letter {}) is not a marble; use a air, e earth, f fire, w water, s salt, q quicksilver, \
                 1 to 6 for lead to gold, v vitae, m mors, Q quintessence or . empty",
                index + 1
            )),
            marble => Ok(marble),
        }
    };
    letters(text).enumerate().map(read).collect()
}

fn read_joined(text: &str) -> Result<Row, String> {
    // Text laid out in the hexagon's rows is held to them. Otherwise a cell too many in one row
    // and too few in another would shift marbles silently, and a wrong total would be hard to find.
    for separators in [&['\n', '\r'][..], &['/'], &[','], &[' ']] {
        let rows: Vec<&str> = text
            .split(separators)
            .filter(|row| letters(row).next().is_some())
            .collect();
        let fitting = rows
            .iter()
            .zip(ROW_LENGTHS)
            .filter(|&(row, length)| letters(row).count() == length);
        if rows.len() == ROW_LENGTHS.len() && fitting.count() > ROW_LENGTHS.len() / 2 {
            return read_rows(rows.into_iter());
        }
    }
    let marbles = read_cells(text)?;
    if marbles.len() != CELL_COUNT {
        return Err(format!(
            "the board has {} cells, but must have {CELL_COUNT}; write . for an empty one",
            marbles.len()
        ));
    }
    Ok(marbles)
}

fn read_rows<'a>(rows: impl Iterator<Item = &'a str>) -> Result<Row, String> {
    let read_row = |(index, row)| read_cells(row).map_err(|error| format!("row {index}: {error}"));
    let rows: Vec<Row> = rows.enumerate().map(read_row).collect::<Result<_, _>>()?;
    if rows.len() != ROW_LENGTHS.len() {
        return Err(format!(
            "the board has {} rows, but must have 11, with {ROW_LENGTHS:?} cells",
            rows.len()
        ));
    }
    let marbles = rows.concat();
    match (0..rows.len()).find(|&index| rows[index].len() != ROW_LENGTHS[index]) {
        None => Ok(marbles),
        Some(index) => Err(format!(
            "row {index} (counted from 0) has {} cells, but must have {} (in all, {} of {CELL_COUNT})",
            rows[index].len(),
            ROW_LENGTHS[index],
            marbles.len()
        )),
    }
}
