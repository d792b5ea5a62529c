//! Grids, lasers and levels.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use super::block::{BlockKind, Stock, without_one};
use crate::games::Cell;

/// The most rows, and the most columns.
pub(super) const LONGEST_SIDE: usize = 16;
/// The most blocks of one kind, which would fill the largest grid.
pub(super) const MOST_BLOCKS: usize = LONGEST_SIDE * LONGEST_SIDE;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// A block may go here.
    Open,
    /// None may.
    Barred,
    /// A block is here.
    Block(BlockKind),
}

impl Tile {
    /// The letter that stands for it in a grid.
    pub fn letter(self) -> char {
        match self {
            Tile::Open => 'o',
            Tile::Barred => 'x',
            Tile::Block(block) => block.letter(),
        }
    }
}

/// The middle of a cell's side, in half cells from the top left. The cell `[row, column]` has its
/// centre at x = 2·column + 1, y = 2·row + 1, so on a side x + y is odd.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[serde(deny_unknown_fields)]
#[schema(as = LazorPoint)]
pub struct Point {
    /// To the right.
    #[schema(minimum = 0, maximum = 32, example = 3)]
    pub x: i64,
    /// Down.
    #[schema(minimum = 0, maximum = 32, example = 0)]
    pub y: i64,
}

impl Point {
    /// The point `x` half cells right of the grid's left edge, and `y` below its top.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The centre of a cell, where no beam passes.
    pub(super) fn centre_of(cell: Cell) -> Self {
        Self::new(2 * cell.column as i64 + 1, 2 * cell.row as i64 + 1)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "({}, {})", self.x, self.y)
    }
}

/// A point, and the diagonal direction in which a beam leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = LazorLaser)]
pub struct Laser {
    /// Half cells to the right of the grid's left edge.
    #[schema(minimum = 0, maximum = 32, example = 2)]
    pub x: i64,
    /// Half cells below its top edge.
    #[schema(minimum = 0, maximum = 32, example = 7)]
    pub y: i64,
    /// 1 for right, or -1 for left.
    #[schema(minimum = -1, maximum = 1, example = 1)]
    pub dx: i64,
    /// 1 for down, or -1 for up.
    #[schema(minimum = -1, maximum = 1, example = -1)]
    pub dy: i64,
}

impl Laser {
    /// A laser at `(x, y)` that points along `(dx, dy)`, each of which is 1 or -1.
    pub const fn new(x: i64, y: i64, dx: i64, dy: i64) -> Self {
        Self { x, y, dx, dy }
    }

    /// Where it stands.
    pub fn point(self) -> Point {
        Point::new(self.x, self.y)
    }
}

/// A rectangle of cells. It serialises as a string for each row. It prints with a slash between
/// rows, or with `{:#}` a row to a line, and both forms parse.
///
/// ```
/// use puzzled_core::games::Cell;
/// use puzzled_core::games::lazor::{BlockKind, Grid, Tile};
///
/// let mut grid: Grid = "oo/ox".parse()?;
/// grid[Cell::new(0, 1)] = Tile::Block(BlockKind::Reflect);
/// assert_eq!(grid.to_string(), "oA/ox");
/// assert_eq!(format!("{grid:#}"), "o A\no x");
/// # Ok::<(), puzzled_core::input::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) tiles: Vec<Tile>,
}

impl Grid {
    /// The rows: `o` open, `x` barred, and `A`, `B`, `C`, `D` or `W` for a block.
    pub fn rows(&self) -> Vec<String> {
        self.tiles
            .chunks(self.width)
            .map(|row| row.iter().map(|tile| tile.letter()).collect())
            .collect()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Every cell, in row order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| Cell::new(row, column)))
    }

    pub(super) fn count(&self, tile: Tile) -> usize {
        self.tiles.iter().filter(|&&other| other == tile).count()
    }

    /// The cells that hold a portal, in row order.
    pub(super) fn portals(&self) -> impl Iterator<Item = Cell> {
        self.cells()
            .filter(|&cell| self[cell] == Tile::Block(BlockKind::Portal))
    }

    /// Refuses a point that no beam can pass.
    pub(super) fn require_side(&self, point: Point) -> Result<(), String> {
        let right = 2 * self.width as i64;
        let bottom = 2 * self.height as i64;
        if !(0..=right).contains(&point.x) || !(0..=bottom).contains(&point.y) {
            return Err(format!(
                "{point} is off the grid; x runs from 0 to {right}, and y from 0 to {bottom}"
            ));
        }
        if (point.x + point.y) % 2 == 0 {
            let place = if point.x % 2 == 0 { "corner" } else { "centre" };
            return Err(format!(
                "{point} is a cell's {place}; give the middle of a side, where x + y is odd"
            ));
        }
        Ok(())
    }

    pub(super) fn require_laser(&self, laser: Laser) -> Result<(), String> {
        self.require_side(laser.point())?;
        if laser.dx.unsigned_abs() != 1 || laser.dy.unsigned_abs() != 1 {
            return Err(format!(
                "the direction is ({}, {}), but dx and dy must each be 1 or -1",
                laser.dx, laser.dy
            ));
        }
        Ok(())
    }
}

impl Index<Cell> for Grid {
    type Output = Tile;

    fn index(&self, cell: Cell) -> &Tile {
        &self.tiles[cell.row * self.width + cell.column]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Tile {
        &mut self.tiles[cell.row * self.width + cell.column]
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

/// A block on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = LazorPlacement)]
#[non_exhaustive]
pub struct Move {
    /// Its kind.
    pub block: BlockKind,
    /// Where it goes.
    pub cell: Cell,
}

/// A valid level. It parses from a `.bff` file, and prints as one.
///
/// ```
/// use puzzled_core::games::lazor::{BlockKind, Level, Point};
///
/// let level: Level = "grid start\noo\noo\ngrid stop\nA: 1\nL 1 0 1 1\nP 1 2".parse()?;
/// assert_eq!(level.blocks(BlockKind::Reflect), 1);
/// assert_eq!(level.targets(), [Point::new(1, 2)]);
/// assert_eq!(level.to_string(), "GRID START\no o\no o\nGRID STOP\nA 1\nL 1 0 1 1\nP 1 2\n");
/// # Ok::<(), puzzled_core::input::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    pub(super) grid: Grid,
    /// The blocks to place, by kind.
    pub(super) blocks: Stock,
    pub(super) lasers: Vec<Laser>,
    pub(super) targets: Vec<Point>,
}

impl Level {
    /// The grid before any block is placed.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// How many blocks of this kind are to be placed.
    pub fn blocks(&self, kind: BlockKind) -> usize {
        self.blocks[kind as usize]
    }

    /// The lasers, sorted.
    pub fn lasers(&self) -> &[Laser] {
        &self.lasers
    }

    /// The points to light, sorted.
    pub fn targets(&self) -> &[Point] {
        &self.targets
    }

    /// The blocks that a grid of the level's size has on the level's open cells, in row order.
    pub(super) fn moves_in(&self, grid: &Grid) -> Vec<Move> {
        let added = |cell: Cell| match (self.grid[cell], grid[cell]) {
            (Tile::Open, Tile::Block(block)) => Some(Move { block, cell }),
            _ => None,
        };
        grid.cells().filter_map(added).collect()
    }

    /// The level that is left once moves on open cells are fixed, if it has the blocks for them.
    pub(super) fn after(&self, moves: &[Move]) -> Option<Self> {
        let mut rest = self.clone();
        for &Move { block, cell } in moves {
            rest.blocks = without_one(rest.blocks, block)?;
            rest.grid[cell] = Tile::Block(block);
        }
        Some(rest)
    }

    /// Sorts the lasers and targets and drops repeats, so that their order changes no answer.
    pub(super) fn new(
        grid: Grid,
        blocks: Stock,
        mut lasers: Vec<Laser>,
        mut targets: Vec<Point>,
    ) -> Self {
        lasers.sort_unstable();
        lasers.dedup();
        targets.sort_unstable();
        targets.dedup();
        Self {
            grid,
            blocks,
            lasers,
            targets,
        }
    }
}
