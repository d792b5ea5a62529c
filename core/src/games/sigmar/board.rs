//! Marbles and the hexagon.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Serialize, Serializer};

use crate::games::Cell;

pub(super) const ROW_LENGTHS: [usize; 11] = [6, 7, 8, 9, 10, 11, 10, 9, 8, 7, 6];
pub(super) const CELL_COUNT: usize = 91;
/// The longest row. Each row below it starts one diagonal further on.
pub(super) const MIDDLE_ROW: usize = 5;

/// A kind of marble. It prints as its name, serialises as its letter, and parses from either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Marble {
    Air,
    Earth,
    Fire,
    Water,
    Salt,
    Quintessence,
    Vitae,
    Mors,
    Quicksilver,
    Lead,
    Tin,
    Iron,
    Copper,
    Silver,
    Gold,
}

impl Marble {
    /// Every kind.
    pub const ALL: [Marble; 15] = {
        use Marble::*;
        [
            Air,
            Earth,
            Fire,
            Water,
            Salt,
            Quintessence,
            Vitae,
            Mors,
            Quicksilver,
            Lead,
            Tin,
            Iron,
            Copper,
            Silver,
            Gold,
        ]
    };
    /// The four elements.
    pub const ELEMENTS: [Marble; 4] = [Marble::Air, Marble::Earth, Marble::Fire, Marble::Water];
    /// The metals, in the order in which they must go.
    pub const METALS: [Marble; 6] = [
        Marble::Lead,
        Marble::Tin,
        Marble::Iron,
        Marble::Copper,
        Marble::Silver,
        Marble::Gold,
    ];

    /// The letter that stands for it.
    pub fn letter(self) -> char {
        b"aefwsQvmq123456"[self as usize].into()
    }

    /// Whether it is air, earth, fire or water.
    pub fn is_element(self) -> bool {
        self <= Marble::Water
    }

    /// Whether it is one of the metals from lead to gold. Quicksilver is not.
    pub fn is_metal(self) -> bool {
        self >= Marble::Lead
    }
}

impl fmt::Display for Marble {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Serialize for Marble {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(self.letter())
    }
}

/// Every cell, in row order.
pub(super) fn cells() -> impl Iterator<Item = Cell> + Clone {
    (0..ROW_LENGTHS.len())
        .flat_map(|row| (0..ROW_LENGTHS[row]).map(move |column| Cell::new(row, column)))
}

pub(super) fn is_on_board(cell: Cell) -> bool {
    ROW_LENGTHS
        .get(cell.row)
        .is_some_and(|&length| cell.column < length)
}

/// The cell's diagonal: cells on one line from upper right to lower left share it.
pub(super) fn diagonal(cell: Cell) -> usize {
    cell.column + cell.row.saturating_sub(MIDDLE_ROW)
}

/// The cell in `row` on `diagonal`, if the hexagon has one.
pub(super) fn cell_at(row: usize, diagonal: usize) -> Option<Cell> {
    let column = diagonal.checked_sub(row.saturating_sub(MIDDLE_ROW))?;
    let cell = Cell::new(row, column);
    is_on_board(cell).then_some(cell)
}

/// A position: any mix of marbles. It prints and serialises as 91 letters, with `.` for an empty
/// cell, and `{:#}` lays those out as the hexagon. Both forms parse.
///
/// ```
/// use puzzled_core::games::Cell;
/// use puzzled_core::games::sigmar::{Board, Marble};
///
/// let mut board = Board::EMPTY;
/// board[Cell::new(5, 5)] = Some(Marble::Gold);
///
/// let hexagon = format!("{board:#}");
/// assert_eq!(hexagon.lines().nth(5), Some(". . . . . 6 . . . . ."));
/// assert_eq!(hexagon.parse(), Ok(board));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board([[Option<Marble>; 11]; 11]);

impl Board {
    /// The board with no marbles, which is a won game.
    pub const EMPTY: Self = Self([[None; 11]; 11]);

    /// Every cell of the hexagon, in row order. A column counts within its row.
    pub fn cells() -> impl Iterator<Item = Cell> + Clone {
        cells()
    }

    /// The marbles with their cells, in row order.
    pub fn marbles(&self) -> impl Iterator<Item = (Cell, Marble)> {
        cells().filter_map(|cell| Some((cell, self[cell]?)))
    }

    /// How many marbles of this kind are left.
    pub fn count(&self, marble: Marble) -> usize {
        // Summed as bytes, which vectorises.
        self.0
            .as_flattened()
            .iter()
            .map(|&other| u8::from(other == Some(marble)))
            .sum::<u8>()
            .into()
    }

    /// By marble.
    pub(super) fn counts(&self) -> [usize; Marble::ALL.len()] {
        Marble::ALL.map(|marble| self.count(marble))
    }
}

impl Index<Cell> for Board {
    type Output = Option<Marble>;

    fn index(&self, cell: Cell) -> &Option<Marble> {
        &self.0[cell.row][cell.column]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, cell: Cell) -> &mut Option<Marble> {
        &mut self.0[cell.row][cell.column]
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let letter = |cell: Cell| self[cell].map_or('.', Marble::letter);
        if !formatter.alternate() {
            return formatter.write_str(&cells().map(letter).collect::<String>());
        }
        for cell in cells() {
            let indent = ROW_LENGTHS.len() - ROW_LENGTHS[cell.row];
            match (cell.row, cell.column) {
                (0, 0) => write!(formatter, "{:indent$}", "")?,
                (_, 0) => write!(formatter, "\n{:indent$}", "")?,
                _ => write!(formatter, " ")?,
            }
            write!(formatter, "{}", letter(cell))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // `{:#?}` must not lay out the hexagon.
        write!(formatter, "{self}")
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
