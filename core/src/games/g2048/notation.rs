//! Boards, moves and algorithms as text.

use std::fmt;
use std::str::FromStr;

use serde::de::DeserializeOwned;

use super::board::LARGEST_STORED_EXPONENT;
use super::typed::Typed;
use super::{Algorithm, Board, Move};
use crate::input::{self, Invalid};

impl FromStr for Board {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let text = text.trim_start_matches('\u{feff}');
        let Typed(rows) = if text.trim_start().starts_with('[') {
            input::from_json(text.as_bytes()).map_err(|error| error.inside("board"))?
        } else {
            Typed::from_text(text).map_err(|detail| Invalid::value("board", detail))?
        };
        Self::from_rows(&rows, LARGEST_STORED_EXPONENT)
            .map_err(|detail| Invalid::value("board", detail))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_grid = formatter.alternate();
        let width = if is_grid {
            self.largest_tile().to_string().len()
        } else {
            0
        };
        let line = |row: &Vec<u64>| {
            let tiles: Vec<String> = row.iter().map(|tile| format!("{tile:width$}")).collect();
            tiles.join(" ")
        };
        let lines: Vec<String> = self.rows().iter().map(line).collect();
        formatter.write_str(&lines.join(if is_grid { "\n" } else { " / " }))
    }
}

/// Reads a name as leniently as a request's `field` is read.
fn parse_name<T: DeserializeOwned>(field: &str, name: &str) -> Result<T, Invalid> {
    input::from_value(name.into()).map_err(|error| Invalid::value(field, error.detail))
}

impl FromStr for Move {
    type Err = Invalid;

    fn from_str(name: &str) -> Result<Self, Invalid> {
        parse_name("move", name)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Move::Up => "up",
            Move::Down => "down",
            Move::Left => "left",
            Move::Right => "right",
        })
    }
}

impl FromStr for Algorithm {
    type Err = Invalid;

    fn from_str(name: &str) -> Result<Self, Invalid> {
        parse_name("algorithm", name)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Algorithm::Ntuple => "ntuple",
            Algorithm::Expectimax => "expectimax",
            Algorithm::Minimax => "minimax",
            Algorithm::Exact => "exact",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_board_reads_the_same() {
        let line = "2 0 0 4 / 0 16 0 0 / 0 0 2097152 8";
        let board: Board = line.parse().unwrap();
        assert_eq!(board.to_string(), line);
        for text in [
            &format!("{board:#}"),
            "[[2, null, 0, 4], [0, 16, 0, 0], [0, 0, 2097152, 8]]",
            r#"["2 0 0 4", "0,16,0,0", ". . 2097152 8"]"#,
            "2,0,0,4/0,16,0,0/0,0,2097152,8",
            "2,,,4/,16,,/, ,2097152,\t8/",
            "2\t\t\t4\r\t16\t\t\r\r\t\t2097152\t8",
            "\u{feff}2 . . 4\r\n. 16 . .\r\n. . 2097152 8\r\n",
        ] {
            assert_eq!(text.parse(), Ok(board), "{text}");
        }
    }

    #[test]
    fn one_run_of_cells_is_a_square() {
        let board: Board = "2 0 / 4 8".parse().unwrap();
        for text in ["[2, null, 4.0, 8]", "2 . 4 8", "2,0,4,8\n"] {
            assert_eq!(text.parse(), Ok(board), "{text}");
        }
    }

    #[test]
    fn a_grid_aligns_its_columns() {
        let board: Board = "2 0 0 / 0 16 0 / 0 0 4".parse().unwrap();
        assert_eq!(format!("{board:#}"), " 2  0  0\n 0 16  0\n 0  0  4");
    }

    #[test]
    fn a_bad_board_is_told_its_fault() {
        for (text, cause) in [
            ("", "0 rows"),
            ("2 0 0 / 0 x 0 / 0 0 0", "\"x\" at [1, 1]"),
            ("2 0 0 / 0 0 3 / 0 0 0", "3 at [1, 2]"),
            ("2 0 0 / 0 0 / 0 0 0", "row 1"),
            ("[[2, 0, 0, 0]]", "1 row of 4"),
            ("[2, 0, 0, 0, 0, 0]", "give it as rows"),
            ("2 0 0 0 0 0", "give it as rows"),
            (r#"[[2, 0], "0 0"]"#, "mixes forms"),
            ("2,,4 / 0,0", "row 1"),
            ("2,0, / 0,4,", "column 2"),
            ("\t2\t0\n\t0\t4", "column 0"),
            ("2\t0\n\t\n0\t4", "row 1 (counted from 0) is blank"),
            ("2,048 0 / 0 0 0", "48 at [0, 1]"),
        ] {
            let error = text.parse::<Board>().unwrap_err();
            assert_eq!(error.field.as_deref(), Some("board"));
            assert!(error.detail.contains(cause), "{error}");
        }
    }

    #[test]
    fn names_read_back() {
        for way in Move::ALL {
            assert_eq!(way.to_string().parse(), Ok(way));
        }
        for algorithm in [
            Algorithm::Ntuple,
            Algorithm::Expectimax,
            Algorithm::Minimax,
            Algorithm::Exact,
        ] {
            assert_eq!(algorithm.to_string().parse(), Ok(algorithm));
        }
        assert_eq!(" Down".parse(), Ok(Move::Down));
        assert_eq!("n-tuple".parse(), Ok(Algorithm::Ntuple));
        let error = "lfet".parse::<Move>().unwrap_err();
        assert!(error.detail.contains("the nearest is left"), "{error}");
    }
}
