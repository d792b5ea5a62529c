//! A game's turns: their short form, and the replay that shows them to be legal.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::games::Cell;
use crate::games::g2048::board::LONGEST_SIDE;
use crate::games::g2048::play::MOST_RECORDED_MOVES;
use crate::games::g2048::{Board, Move, Turn, rules};
use crate::input::{Invalid, shorten};

/// In the order of [`Move::ALL`].
const MOVE_LETTERS: [u8; 4] = *b"UDLR";
/// A record keeps the board before every so many turns.
const TURNS_PER_BOARD: usize = 100;

/// A turn as its move's letter, and a digit each for the spawn's row, column and tile: `L032`.
/// Jobs are stored in this form, so a later release must still read it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShortTurn([u8; 4]);

impl ShortTurn {
    /// It refuses a spawn that no board could have.
    pub fn new(turn: Turn) -> Result<Self, Invalid> {
        let Turn { r#move, cell, tile } = turn;
        rules::spawn(&Board::empty(LONGEST_SIDE, LONGEST_SIDE), cell, tile)?;
        let [row, column, tile] = [cell.row, cell.column, tile as usize].map(|it| b'0' + it as u8);
        Ok(Self([MOVE_LETTERS[r#move as usize], row, column, tile]))
    }

    fn parse(word: &str) -> Option<Self> {
        let [letter, digits @ ..]: [u8; 4] = word.as_bytes().try_into().ok()?;
        let [row, column, tile] = digits;
        let letter = letter.to_ascii_uppercase();
        let is_sound = MOVE_LETTERS.contains(&letter) && digits.iter().all(u8::is_ascii_digit);
        is_sound.then_some(Self([letter, row, column, tile]))
    }

    pub fn letters(self) -> [char; 4] {
        self.0.map(char::from)
    }

    fn turn(self) -> Turn {
        let [letter, digits @ ..] = self.0;
        let [row, column, tile] = digits.map(|digit| digit - b'0');
        let way = MOVE_LETTERS.iter().position(|&known| known == letter);
        let way = Move::ALL[way.expect("the letter is a move's")];
        Turn::new(way, Cell::new(row.into(), column.into()), tile.into())
    }
}

/// Reads a request's `turns`, which are a list, or a string of short turns.
pub(super) fn turns<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Turn>, D::Error> {
    deserializer.deserialize_any(TurnsVisitor)
}

struct TurnsVisitor;

impl<'de> Visitor<'de> for TurnsVisitor {
    type Value = Vec<Turn>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of turns, each with a move, a cell and a tile")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec<Turn>, E> {
        let read = |(index, word)| match ShortTurn::parse(word) {
            Some(short) => Ok(short.turn()),
            None => Err(E::custom(format!(
                "turns[{index}] is \"{}\"; in a string, a turn is U, D, L or R, and then the \
                 spawn's row, column and tile, as in L032",
                shorten(word)
            ))),
        };
        // One turn too many is enough to be refused.
        let words = text.split_whitespace().take(MOST_RECORDED_MOVES + 1);
        words.enumerate().map(read).collect()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, turns: A) -> Result<Vec<Turn>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(turns))
    }
}

/// Blames the turn at `index` for a fault in one of its fields.
pub(super) fn in_turn(index: usize, mut invalid: Invalid) -> Invalid {
    let turn = format!("turns[{index}]");
    invalid.detail = format!("in {turn}, {}", invalid.detail);
    invalid.inside(&turn)
}

/// A game whose every turn is legal.
#[derive(Debug)]
pub(super) struct Record {
    turns: Vec<ShortTurn>,
    /// From these, any turn is reached quickly.
    boards: Vec<Board>,
}

impl Record {
    pub fn new(start: Board, turns: &[Turn]) -> Result<Self, Invalid> {
        if turns.is_empty() {
            let detail = "turns is empty, so there is nothing to review";
            return Err(Invalid::value("turns", detail));
        }
        if turns.len() > MOST_RECORDED_MOVES {
            let detail = format!("turns may have {MOST_RECORDED_MOVES} entries at most");
            return Err(Invalid::value("turns", detail));
        }
        let mut record = Self {
            turns: Vec::with_capacity(turns.len()),
            boards: Vec::new(),
        };
        let mut board = start;
        for (index, &turn) in turns.iter().enumerate() {
            if index.is_multiple_of(TURNS_PER_BOARD) {
                record.boards.push(board);
            }
            board = after(&board, turn).map_err(|invalid| in_turn(index, invalid))?;
            record.turns.push(ShortTurn::new(turn)?);
        }
        Ok(record)
    }

    pub fn turn_count(&self) -> usize {
        self.turns.len()
    }

    /// From the turn at `first` on, each board with the move that was made on it.
    pub fn moves_from(&self, first: usize) -> impl Iterator<Item = (Board, Move)> {
        let known = first / TURNS_PER_BOARD;
        let turns = self.turns[known * TURNS_PER_BOARD..].iter();
        let moves = turns.scan(self.boards[known], |board, short| {
            let before = *board;
            let turn = short.turn();
            *board = after(&before, turn).expect("a record's turns are legal");
            Some((before, turn.r#move))
        });
        moves.skip(first % TURNS_PER_BOARD)
    }
}

/// The board after a turn's move and its spawn.
fn after(board: &Board, turn: Turn) -> Result<Board, Invalid> {
    let way = turn.r#move;
    let Some(slid) = board.after(way) else {
        let detail = if rules::is_over(board) {
            format!("the game is already over, on the board {board}")
        } else {
            format!("{way} is illegal, since it moves no tile on the board {board}")
        };
        return Err(Invalid::value("move", detail));
    };
    rules::spawn(&slid, turn.cell, turn.tile).map_err(|mut invalid| {
        invalid.detail += &format!("; after {way} the board is {slid}");
        invalid
    })
}
