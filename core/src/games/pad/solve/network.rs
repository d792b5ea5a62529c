//! The learned evaluation: how promising a position is for making combos of three.
//!
//! It weighs each kind's triple cost, and adds a small network for what those costs miss: edges,
//! the finger, and kinds in each other's way.
//!
//! Each kind of orb feeds its cells into a hidden layer, with weights chosen by how many of the
//! kind there are and whether one is held. The kinds' rectified units are summed with rows for the
//! finger and the combos still missing, rectified again, and weighted by the finger's cell. The
//! held orb is left out of its kind's cells, so a step changes the units of one kind only.
//!
//! A search that moves by whole runs has networks of its own. Their rows for the finger also depend
//! on whether the last run was upright, since the next one must go the other way.
//!
//! All of it is 16-bit integer arithmetic, so every processor gives the same scores.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};

use super::bits::{BITS, bit_of};
use crate::games::pad::board::Size;
use crate::games::pad::rules::TRIPLE;

pub const UNITS: usize = 64;
/// The integer that stands for a weight of 1.
pub const ONE: i32 = 256;

/// Kinds with more orbs share the weights of the largest class.
const LARGEST_CLASS: usize = 16;
/// Two for each number of orbs from a triple up: with one of them held, and without.
pub const CLASSES: usize = 2 * (LARGEST_CLASS - TRIPLE + 1);
/// Larger numbers of missing or spare combos share the last of these rows.
const MISSING_ROWS: usize = 13;
const SLACK_ROWS: usize = 8;

/// The shipped weights, by board size: for a search by steps, and for one by runs.
static FILES: [[&[u8]; 2]; Size::ALL.len()] = [
    [
        include_bytes!("../weights/5x4.bin"),
        include_bytes!("../weights/5x4-runs.bin"),
    ],
    [
        include_bytes!("../weights/6x5.bin"),
        include_bytes!("../weights/6x5-runs.bin"),
    ],
    [
        include_bytes!("../weights/7x6.bin"),
        include_bytes!("../weights/7x6-runs.bin"),
    ],
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Row(pub [i16; UNITS]);

/// Rows by cell. Its fixed length spares the inner loop its bounds checks.
pub type Window = [Row; BITS];

/// Which row of the weights is which. A weights file is these rows, as little-endian `i16`.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: Size,
    pub cells: usize,
    pub by_runs: bool,
}

impl Layout {
    pub fn new(size: Size, by_runs: bool) -> Self {
        Self {
            size,
            cells: size.cell_count(),
            by_runs,
        }
    }

    /// The first of the rows for a kind: one for each cell, then its bias.
    pub fn kind(self, orbs: usize, held: bool) -> usize {
        class(orbs, held) * (self.cells + 1)
    }

    /// The rows for the finger, and the rows that weigh the units, are each this many.
    pub fn finger_rows(self) -> usize {
        self.cells * (1 + usize::from(self.by_runs))
    }

    pub fn finger(self, cell: usize, upright: bool) -> usize {
        CLASSES * (self.cells + 1) + usize::from(self.by_runs && upright) * self.cells + cell
    }

    pub fn output(self, cell: usize, upright: bool) -> usize {
        self.finger(cell, upright) + self.finger_rows()
    }

    /// For the combos that the board as it stands is short of the goal.
    pub fn missing(self, combos: usize) -> usize {
        self.output(0, false) + self.finger_rows() + combos.min(MISSING_ROWS - 1)
    }

    /// For the combos that the board has orbs for beyond the goal.
    pub fn slack(self, combos: usize) -> usize {
        self.missing(0) + MISSING_ROWS + combos.min(SLACK_ROWS - 1)
    }

    /// Its first entries are the weights of the triple costs, by class.
    pub fn triples(self) -> usize {
        self.slack(0) + SLACK_ROWS
    }

    pub fn rows(self) -> usize {
        self.triples() + 1
    }
}

pub fn class(orbs: usize, held: bool) -> usize {
    2 * (orbs.min(LARGEST_CLASS) - TRIPLE) + usize::from(held)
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
        static LOADED: [[OnceLock<Network>; 2]; Size::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        let load = || Self::new(layout, &shipped_weights(layout));
        LOADED[layout.size.ordinal()][usize::from(layout.by_runs)].get_or_init(load)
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
    weights_in(FILES[layout.size.ordinal()][usize::from(layout.by_runs)])
}

pub fn weights_in(file: &[u8]) -> Vec<i16> {
    let (pairs, _) = file.as_chunks();
    pairs.iter().copied().map(i16::from_le_bytes).collect()
}
