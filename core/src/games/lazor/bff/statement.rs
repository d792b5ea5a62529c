//! The lines outside the grid, which give the blocks, lasers and targets.

use std::borrow::Cow;

use crate::games::lazor::block::BlockKind;
use crate::games::lazor::board::{Laser, MOST_BLOCKS, Point};
use crate::games::lazor::notation::read_tile;
use crate::games::rows::letters;
use crate::input::shorten;

/// A line outside the grid.
pub enum Statement {
    Blocks(BlockKind, usize),
    Laser(Laser),
    Target(Point),
}

impl Statement {
    pub fn is_one(line: &str) -> bool {
        // A grid's row has no digit, so no refusal is worded for it.
        line.bytes().any(|byte| byte.is_ascii_digit()) && Self::read(line).is_ok()
    }

    pub fn read(line: &str) -> Result<Self, String> {
        let mut line = Cow::from(line);
        if !line.is_ascii() {
            line = line
                .replace(['−', '–'], "-")
                .replace(['\u{feff}', '\u{200b}'], " ")
                .into();
        }
        let mut rest = line.trim().chars();
        let key = rest.next().unwrap_or(' ').to_ascii_uppercase();
        let words = rest.as_str().split(is_separator);
        let numbers: Option<Vec<i64>> = words
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect();
        let block = BlockKind::ALL
            .into_iter()
            .find(|block| block.letter() == key);

        match (key, block, numbers.as_deref()) {
            ('L', _, Some(&[x, y, dx, dy])) => Ok(Self::Laser(Laser { x, y, dx, dy })),
            ('P', _, Some(&[x, y])) => Ok(Self::Target(Point { x, y })),
            (_, Some(block), Some(&[count])) => match usize::try_from(count) {
                Ok(count @ ..=MOST_BLOCKS) => Ok(Self::Blocks(block, count)),
                _ => Err(format!(
                    "{key} is {count}, but the number of blocks must be from 0 to {MOST_BLOCKS}"
                )),
            },
            _ => Err(Self::advice(&line, key)),
        }
    }

    /// What is wrong with a line that is no statement, and starts with the letter `key`.
    fn advice(line: &str, key: char) -> String {
        let starts_with_word = line.trim().chars().nth(1).is_some_and(char::is_alphabetic);
        let fault = match key {
            _ if is_row(line) => {
                "is a row outside the grid; put it between GRID START and GRID STOP"
            }
            _ if starts_with_word || !"ABCDWLP".contains(key) => {
                "is not GRID START, A, B, C, D, W, L or P; put # before a comment or title"
            }
            'L' => "needs four whole numbers, x y dx dy, as in L 2 7 1 -1",
            'P' => "needs two whole numbers, x y, as in P 3 0",
            _ => &format!("needs one whole number, the blocks to place, as in {key} 2"),
        };
        let quoted = shorten(line.trim()).replace('\t', " ");
        format!("\"{}\" {fault}", quoted.escape_debug())
    }
}

/// Whether a character may stand between a statement's numbers.
pub fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ':' | '=' | ';' | '(' | ')')
}

/// Whether a line reads as a row of a grid.
pub fn is_row(line: &str) -> bool {
    letters(line).nth(1).is_some() && letters(line).all(|letter| read_tile(letter).is_ok())
}
