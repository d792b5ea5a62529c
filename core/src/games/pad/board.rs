//! Orbs and boards.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Serialize, Serializer};

use crate::games::Cell;

/// Stands for an empty cell in a board's text.
pub(super) const EMPTY_LETTER: char = '.';

/// A kind of orb. It prints as its letter, and parses from that or from a name such as `red`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Orb {
    /// `R`
    Fire,
    /// `B`
    Water,
    /// `G`
    Wood,
    /// `L`
    Light,
    /// `D`
    Dark,
    /// `H`
    Heal,
    /// `J`
    Jammer,
    /// `P`
    Poison,
    /// `M`
    MortalPoison,
    /// `X`
    Bomb,
    /// `?`, which never matches.
    Unseen,
}

impl Orb {
    pub(super) const ALL: [Orb; 11] = {
        use Orb::*;
        [
            Fire,
            Water,
            Wood,
            Light,
            Dark,
            Heal,
            Jammer,
            Poison,
            MortalPoison,
            Bomb,
            Unseen,
        ]
    };

    /// The letter that stands for it, as on pad.dawnglare.com.
    pub fn letter(self) -> char {
        b"RBGLDHJPMX?"[self as usize].into()
    }
}

impl fmt::Display for Orb {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(formatter)
    }
}

impl Serialize for Orb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(self.letter())
    }
}

/// A set of kinds of orb.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct OrbSet(u16);

impl OrbSet {
    /// Fire, water, wood, light and dark.
    pub const ATTACK: Self = Self(0b11111);

    pub fn contains(self, orb: Orb) -> bool {
        self.0 >> orb as u16 & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = Orb> {
        let mut remaining = self.0;
        std::iter::from_fn(move || {
            let orb = *Orb::ALL.get(remaining.trailing_zeros() as usize)?;
            remaining &= remaining - 1;
            Some(orb)
        })
    }
}

impl From<Orb> for OrbSet {
    fn from(orb: Orb) -> Self {
        Self(1 << orb as u16)
    }
}

impl FromIterator<Orb> for OrbSet {
    fn from_iter<I: IntoIterator<Item = Orb>>(orbs: I) -> Self {
        Self(orbs.into_iter().fold(0, |set, orb| set | 1 << orb as u16))
    }
}

/// One of the game's three board sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Size {
    pub columns: usize,
    pub rows: usize,
}

impl Size {
    pub const ALL: [Size; 3] = [Size::new(5, 4), Size::new(6, 5), Size::new(7, 6)];
    pub const MOST_CELLS: usize = 42;
    pub const MOST_COLUMNS: usize = 7;

    pub const fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows }
    }

    pub fn with_cells(count: usize) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|size| size.cell_count() == count)
    }

    /// Its place in [`Size::ALL`].
    pub fn ordinal(self) -> usize {
        self.rows - Self::ALL[0].rows
    }

    pub fn cell_count(self) -> usize {
        self.columns * self.rows
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// The cell's place in row order.
    pub fn index(self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    /// Every cell, in row order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count())
            .map(move |index| Cell::new(index / self.columns, index % self.columns))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}×{}", self.columns, self.rows)
    }
}

/// A board, on which cells may have been emptied. It prints and serialises as letters in row
/// order, with `.` for an empty cell.
///
/// It parses from what it prints, and from any string that a request takes as its `board`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) size: Size,
    orbs: [Option<Orb>; Size::MOST_CELLS],
}

impl Board {
    /// A board from its cells in row order, if they make one of the three sizes.
    pub(super) fn new(cells: &[Option<Orb>]) -> Option<Self> {
        let size = Size::with_cells(cells.len())?;
        let mut orbs = [None; Size::MOST_CELLS];
        orbs[..cells.len()].copy_from_slice(cells);
        Some(Self { size, orbs })
    }

    /// The number of rows: 4, 5 or 6.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// The number of columns: 5, 6 or 7.
    pub fn columns(&self) -> usize {
        self.size.columns
    }

    /// Every cell, in row order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.size.cells()
    }

    /// The orb in `cell`, or `None` if that is empty or off the board.
    pub fn get(&self, cell: Cell) -> Option<Orb> {
        if self.size.contains(cell) {
            self[cell]
        } else {
            None
        }
    }

    /// The number of orbs of one kind.
    pub fn count(&self, orb: Orb) -> usize {
        self.orbs
            .iter()
            .filter(|&&other| other == Some(orb))
            .count()
    }

    /// The number of cells that are not empty.
    pub fn orb_count(&self) -> usize {
        self.orbs.iter().flatten().count()
    }
}

impl Index<Cell> for Board {
    type Output = Option<Orb>;

    fn index(&self, cell: Cell) -> &Option<Orb> {
        &self.orbs[self.size.index(cell)]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, cell: Cell) -> &mut Option<Orb> {
        &mut self.orbs[self.size.index(cell)]
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let letter = |cell| self[cell].map_or(EMPTY_LETTER, Orb::letter);
        let letters: String = self.cells().map(letter).collect();
        formatter.write_str(&letters)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
