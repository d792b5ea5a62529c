//! The shape of the network for each board that has one.

/// A board selects this many groups of weights.
pub const GROUPS: usize = 8;
/// The weights in a group, which one vector of instructions finds.
pub const LANES: usize = 8;

/// Some cells, whose tiles are the digits of an index into a table of weights.
#[derive(Clone, Copy)]
pub struct Tuple {
    /// Each as four times its row plus its column. The first is the lowest digit.
    pub cells: &'static [u8],
    /// Larger digits are read as the largest in this base. So a tuple with a low base sees small
    /// tiles over many cells, and what it learns holds among any large ones.
    pub base: u8,
}

impl Tuple {
    /// The weights in its table, without its last `dropped` cells.
    pub const fn table_len(&self, dropped: usize) -> usize {
        (self.base as usize).pow((self.cells.len() - dropped) as u32)
    }
}

pub struct Layout {
    pub height: u8,
    pub width: u8,
    /// Each is read in every symmetry of the board, and together they fill the groups. The first
    /// has the highest base.
    pub tuples: &'static [Tuple],
}

const fn tuple(base: u8, cells: &'static [u8]) -> Tuple {
    Tuple { cells, base }
}

pub const FOUR_BY_FOUR: Layout = Layout {
    height: 4,
    width: 4,
    tuples: &[
        tuple(15, &[0, 1, 2, 3, 4, 5]),
        tuple(15, &[4, 5, 6, 7, 8, 9]),
        tuple(15, &[0, 1, 4, 5, 2, 6]),
        tuple(15, &[4, 5, 8, 9, 6, 10]),
        tuple(10, &[2, 3, 5, 6, 4, 9]),
        tuple(7, &[0, 1, 2, 4, 5, 6, 3, 7]),
        tuple(6, &[4, 5, 6, 8, 9, 10, 7, 11]),
        tuple(6, &[0, 1, 2, 4, 5, 6, 8, 9]),
    ],
};

/// The two tuples of each group have the same base.
pub const THREE_BY_FOUR: Layout = Layout {
    height: 3,
    width: 4,
    tuples: &[
        tuple(12, &[0, 1, 4, 5, 2, 6]),
        tuple(12, &[0, 1, 4, 5, 8, 9]),
        tuple(12, &[0, 1, 2, 3, 4]),
        tuple(12, &[4, 5, 6, 7, 1]),
        tuple(12, &[0, 4, 8, 1, 2]),
        tuple(12, &[1, 5, 9, 2, 6]),
        tuple(9, &[0, 1, 2, 3, 4, 5]),
        tuple(9, &[4, 5, 6, 7, 8, 9]),
        tuple(9, &[1, 2, 5, 6, 9, 10]),
        tuple(9, &[0, 1, 5, 2, 6, 9]),
        tuple(7, &[0, 1, 4, 5, 8, 9, 2]),
        tuple(7, &[0, 1, 2, 4, 5, 6, 3]),
        tuple(7, &[0, 1, 2, 4, 5, 6, 9]),
        tuple(7, &[0, 4, 8, 1, 5, 9, 6]),
        tuple(5, &[0, 1, 2, 4, 5, 6, 3, 7]),
        tuple(5, &[0, 1, 2, 4, 5, 6, 8, 9]),
    ],
};

pub const THREE_BY_THREE: Layout = Layout {
    height: 3,
    width: 3,
    tuples: &[
        tuple(10, &[0, 1, 4, 5, 2, 6]),
        tuple(10, &[0, 1, 2, 4, 8]),
        tuple(8, &[0, 1, 2, 4, 5, 8]),
        tuple(10, &[0, 1, 2, 5, 9]),
        tuple(10, &[1, 4, 5, 6, 9]),
        tuple(10, &[0, 1, 5, 6, 10]),
        tuple(6, &[0, 1, 4, 5, 2, 6, 8]),
        tuple(5, &[0, 1, 4, 5, 2, 6, 8, 9]),
    ],
};

impl Layout {
    /// The largest exponent that it tells from the others.
    pub const fn top(&self) -> u8 {
        self.tuples[0].base - 1
    }

    /// The board's reflections, and on a square board its rotations too.
    pub const fn symmetries(&self) -> usize {
        if self.height == self.width { 8 } else { 4 }
    }

    /// Where `cell` goes under one of the symmetries.
    pub const fn under_symmetry(&self, cell: u8, symmetry: usize) -> u8 {
        let mut row = cell / 4;
        let mut column = cell % 4;
        if symmetry & 1 != 0 {
            column = self.width - 1 - column;
        }
        if symmetry & 2 != 0 {
            row = self.height - 1 - row;
        }
        if symmetry & 4 != 0 {
            4 * column + row
        } else {
            4 * row + column
        }
    }

    /// Each tuple, with the slot at which its table begins. The tables follow one another.
    pub fn tables(&self) -> impl Iterator<Item = (Tuple, usize)> + use<> {
        self.tuples.iter().scan(0, |end, &tuple| {
            let start = *end;
            *end += tuple.table_len(0);
            Some((tuple, start))
        })
    }
}
