//! Looks up which shapes a combo has, and where a combo of given shapes can lie.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::bits::{RIGHT, UP, each, in_every_column, set_of};
use super::matches::Matched;
use super::position::Planes;
use crate::games::Cell;
use crate::games::pad::board::Size;
use crate::games::pad::rules::TRIPLE;
use crate::games::pad::shape::{Definition, OUTLINE_SIDE, Shape, ShapeSet, turns};

pub struct ShapeIndex {
    size: Size,
    /// By number of orbs.
    by_size: Vec<SizeClass>,
    bottom_row: u64,
}

/// What combos of one size can be.
#[derive(Default)]
struct SizeClass {
    /// The shapes that the size alone gives.
    shapes: ShapeSet,
    /// Outlines, shifted down to their lowest bit.
    outlines: Vec<(u64, ShapeSet)>,
    full_row: ShapeSet,
    full_column: ShapeSet,
    placements: BTreeSet<u64>,
}

impl ShapeIndex {
    pub fn of(size: Size) -> &'static Self {
        static BY_SIZE: [OnceLock<ShapeIndex>; Size::ALL.len()] = [const { OnceLock::new() }; _];
        BY_SIZE[size.ordinal()].get_or_init(|| Self::new(size))
    }

    fn new(size: Size) -> Self {
        let mut by_size: Vec<SizeClass> = (0..=Size::MOST_CELLS)
            .map(|orbs| SizeClass::new(orbs, size))
            .collect();
        let placements = blocks(size)
            .chain(branched_lines(size))
            .chain(outlines(size));
        for placement in placements {
            if is_one_combo(placement) {
                let class = &mut by_size[placement.count_ones() as usize];
                class.placements.insert(placement);
            }
        }
        Self {
            size,
            by_size,
            bottom_row: set_of(size.cells(), size) & in_every_column(1),
        }
    }

    /// The shapes of a combo on these cells.
    #[inline(always)]
    pub fn shapes(&self, combo: u64) -> ShapeSet {
        let orbs = combo.count_ones() as usize;
        let class = &self.by_size[orbs];
        let mut shapes = class.shapes;
        if class.outlines.is_empty() && orbs < self.size.rows {
            return shapes;
        }
        for &(outline, shape) in &class.outlines {
            if combo >> combo.trailing_zeros() == outline {
                shapes = shapes.union(shape);
            }
        }
        let fills_row = |row| (combo >> row) & self.bottom_row == self.bottom_row;
        if (0..self.size.rows).any(fills_row) {
            shapes = shapes.union(class.full_row);
        }
        // Adding 1 to a full column carries out of its top row.
        let above_top_row = self.bottom_row << self.size.rows;
        if (combo + self.bottom_row) & above_top_row != 0 {
            shapes = shapes.union(class.full_column);
        }
        shapes
    }

    /// The shapes that every one of `combos` has, unless there are no combos.
    pub fn common_shapes(&self, combos: impl Iterator<Item = u64>) -> Option<ShapeSet> {
        combos
            .map(|combo| self.shapes(combo))
            .reduce(ShapeSet::intersection)
    }

    /// Where a combo of `orbs` with all of `shapes` can lie. For up to five orbs these are all the
    /// ways; for more, the simple ones.
    pub fn placements(&self, orbs: u8, shapes: ShapeSet) -> impl Iterator<Item = u64> {
        let all = self.by_size[usize::from(orbs)].placements.iter().copied();
        all.filter(move |&placement| self.shapes(placement).includes(shapes))
    }
}

impl SizeClass {
    fn new(orbs: usize, size: Size) -> Self {
        let mut class = Self::default();
        for shape in Shape::ALL {
            let this = ShapeSet::of(shape);
            match shape.definition() {
                Definition::Exactly(wanted) if orbs == wanted => {
                    class.shapes = class.shapes.union(this)
                }
                Definition::AtLeast(wanted) if orbs >= wanted => {
                    class.shapes = class.shapes.union(this)
                }
                Definition::Exactly(_) | Definition::AtLeast(_) => {}
                Definition::FullRow => class.full_row = this,
                Definition::FullColumn => class.full_column = this,
                Definition::Outline(picture) => {
                    for cells in turns(picture).filter(|cells| cells.len() == orbs) {
                        let outline = set_of(cells, size);
                        let lowered = outline >> outline.trailing_zeros();
                        class.outlines.push((lowered, this));
                    }
                }
            }
        }
        class.outlines.dedup();
        class
    }
}

fn is_one_combo(cells: u64) -> bool {
    let one_kind = Planes([cells, 0, 0, 0]);
    Matched::find(one_kind).groups().next() == Some(cells)
}

/// Every rectangle, as its cells in row order.
fn rectangles(size: Size) -> impl Iterator<Item = Vec<Cell>> {
    let within = |cell: Cell, first: Cell, last: Cell| {
        (first.row..=last.row).contains(&cell.row)
            && (first.column..=last.column).contains(&cell.column)
    };
    let corners = size
        .cells()
        .flat_map(move |first| size.cells().map(move |last| (first, last)));
    let ordered =
        corners.filter(|(first, last)| first.row <= last.row && first.column <= last.column);
    ordered.map(move |(first, last)| {
        size.cells()
            .filter(|&cell| within(cell, first, last))
            .collect()
    })
}

/// Rectangles, also with part of one side missing at a corner.
fn blocks(size: Size) -> impl Iterator<Item = u64> {
    rectangles(size).flat_map(move |cells| {
        let block = set_of(cells, size);
        let sides = [block << UP, block >> UP, block << RIGHT, block >> RIGHT]
            .map(|shifted| block & !shifted);
        sides.into_iter().flat_map(move |side| {
            let cuts = each(side).map(move |bit| side & ((1 << bit) - 1));
            cuts.flat_map(move |cut| [block ^ cut, block ^ side ^ cut])
        })
    })
}

/// A line across with a line down that crosses or touches it.
fn branched_lines(size: Size) -> impl Iterator<Item = u64> {
    let mut across = Vec::new();
    let mut down = Vec::new();
    for cells in rectangles(size).filter(|cells| cells.len() >= TRIPLE) {
        let first = cells[0];
        let last = cells[cells.len() - 1];
        if first.row == last.row {
            across.push(set_of(cells, size));
        } else if first.column == last.column {
            down.push(set_of(cells, size));
        }
    }
    across
        .into_iter()
        .flat_map(move |line| down.clone().into_iter().map(move |branch| line | branch))
}

/// The shapes' own outlines, everywhere.
fn outlines(size: Size) -> impl Iterator<Item = u64> {
    let picture_of = |shape: Shape| match shape.definition() {
        Definition::Outline(picture) => Some(picture),
        _ => None,
    };
    let has_room = move |corner: &Cell| {
        corner.row + OUTLINE_SIDE <= size.rows && corner.column + OUTLINE_SIDE <= size.columns
    };
    let pictures = Shape::ALL.into_iter().filter_map(picture_of);
    pictures.flat_map(turns).flat_map(move |outline| {
        size.cells().filter(has_room).map(move |corner| {
            let moved = |cell: &Cell| Cell::new(cell.row + corner.row, cell.column + corner.column);
            set_of(outline.iter().map(moved), size)
        })
    })
}
