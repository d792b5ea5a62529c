//! Boards and marbles as text.

use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::board::{Board, CELL_COUNT, Marble, ROW_LENGTHS, cells};
use crate::games::Rows;
use crate::games::headings::{is_heading, require_one_level};
use crate::games::rows::letters;
use crate::input::{Invalid, shorten};

type Row = Vec<Option<Marble>>;

pub(super) fn read_board(board: &Rows) -> Result<Board, Invalid> {
    let marbles = match board {
        Rows::Joined(text) if text.contains('#') => read_level_file(text),
        Rows::Joined(text) => read_joined(text),
        Rows::Listed(rows) => read_rows(rows.iter().map(String::as_str)),
    };
    let marbles = marbles.map_err(|detail| Invalid::value("board", detail))?;
    let mut board = Board::EMPTY;
    for (cell, marble) in cells().zip(marbles) {
        board[cell] = marble;
    }
    Ok(board)
}

impl FromStr for Board {
    type Err = Invalid;

    /// Reads 91 cells. White space, commas, slashes and `#` comments are ignored, so a level file
    /// with one level is a board.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        read_board(&text.into())
    }
}

impl FromStr for Marble {
    type Err = Invalid;

    /// Reads a name such as `quicksilver`, or a letter such as `q`.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        let is_named = |marble: &Marble| marble.to_string().eq_ignore_ascii_case(text.trim());
        if let Some(marble) = Marble::ALL.into_iter().find(is_named) {
            return Ok(marble);
        }
        match read_cells(text).as_deref() {
            Ok(&[Some(marble)]) => Ok(marble),
            _ => {
                let detail = format!(
                    "\"{}\" is not a marble; give a name such as salt, or a letter such as s",
                    shorten(text)
                );
                Err(Invalid::value("marble", detail))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_board(&Rows::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Marble {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let letters = String::deserialize(deserializer)?;
        match read_cells(&letters).map_err(D::Error::custom)?[..] {
            [Some(marble)] => Ok(marble),
            _ => Err(D::Error::custom("give one marble's letter")),
        }
    }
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
                "{letter:?} (letter {}) is not a marble; use a air, e earth, f fire, w water, s \
                 salt, q quicksilver, 1 to 6 for lead to gold, v vitae, m mors, Q quintessence or \
                 . empty",
                index + 1
            )),
            marble => Ok(marble),
        }
    };
    letters(text).enumerate().map(read).collect()
}

/// A board among comments, each of which runs from a `#` to the end of its line.
fn read_level_file(text: &str) -> Result<Row, String> {
    const LINE_BREAKS: [char; 2] = ['\n', '\r'];
    require_one_level(text)?;
    if is_heading(text) && !text.trim().contains(LINE_BREAKS) {
        return Err("the level file has no line breaks, so all of it is a comment".to_owned());
    }
    let lines: Vec<&str> = text
        .split(LINE_BREAKS)
        .map(|line| line.split_once('#').map_or(line, |(cells, _)| cells))
        .collect();
    read_joined(&lines.join("\n"))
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
            "row {index} (counted from 0) has {} cells, but must have {} (in all, {} of \
             {CELL_COUNT})",
            rows[index].len(),
            ROW_LENGTHS[index],
            marbles.len()
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::headings::heading;

    const DEAL: &str = "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6\
                        aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s.";

    fn file(number: usize) -> String {
        format!(
            "{}\n{DEAL}\n",
            heading(number, "hard, random play wins 5.0%")
        )
    }

    #[test]
    fn a_board_is_read_from_among_comments() {
        let forms = [
            DEAL.to_owned(),
            file(1),
            file(1).replace('\n', "\r\n"),
            format!("\u{feff}{}# the end", file(12)),
            format!("{DEAL} # a note"),
        ];
        for form in forms {
            assert_eq!(form.parse::<Board>().unwrap().to_string(), DEAL, "{form}");
        }
    }

    #[test]
    fn a_level_file_that_is_not_one_board_is_told_why() {
        let refusal = |text: String| text.parse::<Board>().unwrap_err().detail;
        let three = refusal((1..=3).map(file).collect());
        assert!(three.contains("holds 3 levels"), "{three}");
        let flattened = refusal(file(1).replace('\n', ""));
        assert!(flattened.contains("no line breaks"), "{flattened}");
    }
}
