//! The learned evaluation: how promising a position is for making combos of three.
//!
//! It weighs each kind's triple cost, and adds a small network for what those costs miss: edges,
//! the finger, and kinds in each other's way.
//!
//! Each kind of orb feeds its cells into a hidden layer, with weights chosen by how many of the
//! kind there are and whether one is held. The held orb is left out of its kind's cells, so a step
//! changes the units of one kind only. The kinds' rectified units are summed with rows for the
//! finger and its last step, the combos still missing, and each column's pending orbs. The sum is
//! rectified again, and weighted by the finger's cell.
//!
//! The pending orbs are those that the cascade leaves and that could still make a triple. They show
//! whether the work that remains is in one place, and whether the finger is there.
//!
//! Each [`Style`] of search has networks of its own. For runs, the last weights also depend on which
//! way the finger must turn. For shapes, the kinds that are steered by distance have classes of their
//! own, and their stray orbs count as pending.
//!
//! All of it is 16-bit integer arithmetic, so every processor gives the same scores.

use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};

use super::bits::{BITS, RIGHT, UP, bit_of};
use super::position::KindCount;
use crate::games::pad::board::Size;
use crate::games::pad::rules::TRIPLE;

pub const UNITS: usize = 64;
/// The integer that stands for a weight of 1.
pub const ONE: i32 = 256;

/// Kinds with more orbs share the weights of the largest class.
const LARGEST_CLASS: usize = 16;
/// Two for each number of orbs from a triple up: with one of them held, and without.
pub const CLASSES: usize = 2 * (LARGEST_CLASS - TRIPLE + 1);
/// Shapes with more orbs share the weights of this size. That makes [`CLASSES`] for shapes too.
const LARGEST_SHAPE: usize = 9;
/// Larger numbers of missing or spare combos share the last of these rows.
const MISSING_ROWS: usize = 13;
const SLACK_ROWS: usize = 8;

/// The shipped weights, by board size and by [`Style`].
static FILES: [[&[u8]; Style::ALL.len()]; Size::ALL.len()] = [
    [
        include_bytes!("../weights/5x4.bin"),
        include_bytes!("../weights/5x4-runs.bin"),
        include_bytes!("../weights/5x4-shapes.bin"),
    ],
    [
        include_bytes!("../weights/6x5.bin"),
        include_bytes!("../weights/6x5-runs.bin"),
        include_bytes!("../weights/6x5-shapes.bin"),
    ],
    [
        include_bytes!("../weights/7x6.bin"),
        include_bytes!("../weights/7x6-runs.bin"),
        include_bytes!("../weights/7x6-shapes.bin"),
    ],
];

/// The kind of search that a network steers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "tuning", derive(clap::ValueEnum))]
pub enum Style {
    /// By steps, toward triples.
    Steps,
    /// By whole runs, for a hand.
    Runs,
    /// By steps, toward shapes and triples.
    Shapes,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Steps, Self::Runs, Self::Shapes];
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; UNITS]);

/// Rows by cell. Its fixed length spares the inner loop its bounds checks.
pub type Window = [Row; BITS];

/// Which row of the weights is which. A weights file is these rows, as little-endian `i16`.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub size: Size,
    pub cells: usize,
    pub style: Style,
}

impl Layout {
    pub fn new(size: Size, style: Style) -> Self {
        Self {
            size,
            cells: size.cell_count(),
            style,
        }
    }

    /// Those for triples, and then any for shapes.
    pub fn classes(self) -> usize {
        CLASSES * (1 + usize::from(self.style == Style::Shapes))
    }

    /// The first of the rows for a kind of this class: one for each cell, then its bias.
    pub fn kind(self, class: usize) -> usize {
        class * (self.cells + 1)
    }

    pub fn finger(self, cell: usize, facing: Facing) -> usize {
        self.kind(self.classes()) + facing.index() * self.cells + cell
    }

    /// The rows that weigh the units.
    pub fn outputs(self) -> Range<usize> {
        let first = self.kind(self.classes()) + Facing::ALL.len() * self.cells;
        first..first + self.cells * (1 + usize::from(self.style == Style::Runs))
    }

    pub fn output(self, cell: usize, facing: Facing) -> usize {
        let is_second = self.style == Style::Runs && !facing.is_across;
        self.outputs().start + usize::from(is_second) * self.cells + cell
    }

    /// For the combos that the board as it stands is short of the goal.
    pub fn missing(self, combos: usize) -> usize {
        self.outputs().end + combos.min(MISSING_ROWS - 1)
    }

    /// For the combos that the board has orbs for beyond the goal.
    pub fn slack(self, combos: usize) -> usize {
        self.missing(0) + MISSING_ROWS + combos.min(SLACK_ROWS - 1)
    }

    /// Its first entries are the weights of the triple costs, by class.
    pub fn triples(self) -> usize {
        self.slack(0) + SLACK_ROWS
    }

    /// For a column in which these cells, the bottom one in the lowest bit, hold pending orbs.
    pub fn pending(self, column: usize, cells: u8) -> usize {
        self.triples() + 1 + (column << self.size.rows) + usize::from(cells)
    }

    pub fn rows(self) -> usize {
        self.pending(self.size.columns, 0)
    }
}

/// Which way the last step went, and so which step cannot come next. A diagonal counts as across.
#[derive(Clone, Copy)]
pub struct Facing {
    pub is_across: bool,
    /// Down, or to the left.
    pub is_backward: bool,
}

impl Facing {
    /// In the order of their indexes.
    pub const ALL: [Self; 4] = {
        let [up, right] = [UP as i8, RIGHT as i8];
        [
            Self::of(up),
            Self::of(-up),
            Self::of(right),
            Self::of(-right),
        ]
    };

    /// From what a step adds to the finger's bit.
    #[inline(always)]
    pub const fn of(heading: i8) -> Self {
        Self {
            is_across: heading.unsigned_abs() as u32 > UP,
            is_backward: heading < 0,
        }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        2 * usize::from(self.is_across) + usize::from(self.is_backward)
    }
}

/// A kind as the network sees it.
#[derive(Clone, Copy)]
pub struct Input {
    pub code: usize,
    /// While none of it is held.
    class: usize,
}

impl Input {
    pub fn for_triples(KindCount { code, orbs }: KindCount) -> Self {
        let class = 2 * (orbs.min(LARGEST_CLASS) - TRIPLE);
        Self { code, class }
    }

    /// For a kind whose first combo has `size` orbs.
    pub fn for_shapes(code: usize, size: usize, has_more_combos: bool) -> Self {
        let pair = 2 * (size.min(LARGEST_SHAPE) - TRIPLE) + usize::from(has_more_combos);
        let class = CLASSES + 2 * pair;
        Self { code, class }
    }

    pub fn class(self, held: bool) -> usize {
        self.class + usize::from(held)
    }

    pub fn has_triple_cost(self) -> bool {
        self.class < CLASSES
    }
}

pub struct Network {
    pub layout: Layout,
    /// The layout's rows, then a window of zeros for the kinds that it does not evaluate.
    pub rows: Vec<Row>,
    /// From a bit to its cell's place in row order.
    pub cell_of_bit: [u8; BITS],
}

impl Network {
    pub fn shipped(layout: Layout) -> &'static Self {
        static LOADED: [[OnceLock<Network>; Style::ALL.len()]; Size::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        let load = || Self::new(layout, &shipped_weights(layout));
        LOADED[layout.size.ordinal()][layout.style as usize].get_or_init(load)
    }

    pub fn new(layout: Layout, weights: &[i16]) -> Self {
        let size = layout.size;
        assert_eq!(
            weights.len(),
            layout.rows() * UNITS,
            "the weights are for another network"
        );
        let (rows, _) = weights.as_chunks();
        let mut rows: Vec<Row> = rows.iter().copied().map(Row).collect();
        rows.resize(layout.rows() + BITS, Row::zeroed());
        let mut cell_of_bit = [0; BITS];
        for cell in size.cells() {
            cell_of_bit[usize::from(bit_of(cell, size))] = size.index(cell) as u8;
        }
        Self {
            layout,
            rows,
            cell_of_bit,
        }
    }

    /// The rows from `first` on.
    pub fn window(&self, first: usize) -> &Window {
        self.rows[first..]
            .first_chunk()
            .expect("a window of zeros follows the rows")
    }
}

pub fn shipped_weights(layout: Layout) -> Vec<i16> {
    weights_in(FILES[layout.size.ordinal()][layout.style as usize])
}

pub fn weights_in(file: &[u8]) -> Vec<i16> {
    let (pairs, _) = file.as_chunks();
    pairs.iter().copied().map(i16::from_le_bytes).collect()
}
