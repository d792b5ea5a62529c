//! The request as users send it, and the validated wishes that it makes.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{GeneratedLevel, Generator};
use crate::games::difficulty::SolutionRange;
use crate::games::lazor::block::{BlockKind, Stock, require_portal_pair};
use crate::games::lazor::board::{Grid, LONGEST_SIDE, MOST_BLOCKS, Tile};
use crate::games::lazor::notation::read_grid;
use crate::games::lazor::request::Blocks;
use crate::games::{Difficulty, Solutions};
use crate::input::{Invalid, within};
use crate::production::{Order, Production, produce};

/// Well above the 20 lasers of the game's most crowded level.
pub const MOST_LASERS: usize = 32;
/// Well above the 18 targets of the game's most crowded level.
const MOST_TARGETS: usize = 64;
const USUAL_SIZE: [i64; 2] = [4, 4];
const USUAL_BLOCKS: Stock = [3, 0, 0, 0, 0];

/// The levels that a designer wishes for.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = LazorGenerateRequest)]
#[non_exhaustive]
pub struct GenerateRequest {
    /// Rows and columns, each from 1 to 16. By default those of `grid`, or else 4 and 4.
    #[schema(min_items = 2, max_items = 2, example = json!([4, 5]))]
    pub level_size: Option<Vec<i64>>,
    /// The blocks to place. By default 3 that reflect.
    pub blocks: Option<Blocks>,
    /// With neither this nor `solutions`, any solvable level, labelled as it is.
    pub difficulty: Option<Difficulty>,
    /// Or a range of solutions.
    pub solutions: Option<Solutions>,
    /// Rows to keep as they are: `o` open, `x` barred, and `A`, `B`, `C`, `D` or `W` for a fixed
    /// block. No cell is barred or fixed besides, so `level_size`, `fixed_blocks` and `max_barred`
    /// are not needed, and must agree with it.
    #[schema(max_items = 16, example = json!(["ooooo", "oBooo", "ooooo", "oooox"]))]
    pub grid: Option<Vec<String>>,
    /// The number of lasers, each of which is needed. By default as many as suit the blocks.
    #[schema(minimum = 1, maximum = 32, example = 2)]
    pub lasers: Option<i64>,
    /// The number of targets, each of which is needed. By default as many as the difficulty takes.
    #[schema(minimum = 1, maximum = 64, example = 4)]
    pub targets: Option<i64>,
    /// The number of blocks that are fixed in the grid, each of which matters. By default some
    /// levels have a few.
    #[schema(minimum = 0, maximum = 256, example = 1)]
    pub fixed_blocks: Option<i64>,
    /// The greatest share of the cells that may be barred. With or without it, as few are barred as
    /// the search can manage, aiming at 0.15 or less.
    #[schema(minimum = 0, maximum = 1, example = 0.25)]
    pub max_barred: Option<f64>,
    /// Distinct levels wanted. A mirror image is not a new level.
    #[schema(minimum = 1, maximum = 10000, default = 1, example = 2)]
    pub count: Option<i64>,
    /// The same request and seed give the same levels. By default a random one, which the result
    /// names.
    #[schema(minimum = 0, maximum = 9007199254740991u64, example = 7)]
    pub seed: Option<i64>,
    /// The job's running time, after which it fails and keeps the levels that it has.
    #[schema(minimum = 1, maximum = 86400000, default = 600000, example = 60000)]
    pub time_limit_ms: Option<i64>,
}

/// What every level must be like.
#[derive(Debug)]
pub struct Wishes {
    /// The request's grid, or else an open one.
    pub grid: Grid,
    /// Whether the request gave the grid, so that no cell may change.
    pub keeps_grid: bool,
    pub blocks: Stock,
    pub range: SolutionRange,
    pub lasers: Option<usize>,
    pub targets: Option<usize>,
    pub fixed_blocks: Option<usize>,
    /// In cells.
    pub most_barred: Option<usize>,
}

impl Wishes {
    /// The open cells that are left once the player's blocks are placed.
    pub fn spare_cells(&self) -> usize {
        let open = self.grid.count(Tile::Open);
        open.saturating_sub(self.blocks.iter().sum())
    }

    /// The most cells that make no more than `share` of the grid.
    pub fn cells_within(&self, share: f64) -> usize {
        cells_within(&self.grid, share)
    }
}

impl GenerateRequest {
    /// A request for `count` levels, with every other field at its default.
    pub fn new(count: u32) -> Self {
        Self {
            count: Some(count.into()),
            ..Self::default()
        }
    }

    /// Makes the levels on this thread. If the wishes conflict or the request's time limit comes
    /// first, the result has those that were made, and a [`shortfall`](Production::shortfall).
    pub fn generate(&self) -> Result<Production<GeneratedLevel>, Invalid> {
        Ok(produce(&self.validate()?))
    }

    /// The generator, or the first fault in the request. Wishes that conflict are no fault here:
    /// the generator's first attempt says which is to blame.
    pub fn validate(&self) -> Result<Generator, Invalid> {
        let grid = self.starting_grid()?;
        let order = Order::new(("count", self.count), self.seed, self.time_limit_ms)?;
        let wishes = Wishes {
            keeps_grid: self.grid.is_some(),
            range: SolutionRange::new(self.difficulty, self.solutions)?,
            blocks: self.stock(&grid)?,
            lasers: within("lasers", self.lasers, 1..=MOST_LASERS)?,
            targets: within("targets", self.targets, 1..=MOST_TARGETS)?,
            fixed_blocks: within("fixed_blocks", self.fixed_blocks, 0..=MOST_BLOCKS)?,
            most_barred: self.most_barred(&grid)?,
            grid,
        };
        Ok(Generator { order, wishes })
    }

    fn starting_grid(&self) -> Result<Grid, Invalid> {
        let open = open_grid(self.level_size.as_deref().unwrap_or(&USUAL_SIZE))?;
        let Some(rows) = &self.grid else {
            return Ok(open);
        };
        let grid = read_grid("grid", rows)?;
        let is_same_size = grid.height == open.height && grid.width == open.width;
        if self.level_size.is_some() && !is_same_size {
            let detail = format!(
                "level_size is [{}, {}], but the size of grid is [{}, {}]; leave out level_size",
                open.height, open.width, grid.height, grid.width
            );
            return Err(Invalid::value("level_size", detail));
        }
        Ok(grid)
    }

    fn stock(&self, grid: &Grid) -> Result<Stock, Invalid> {
        let blocks = self.blocks.map_or(Ok(USUAL_BLOCKS), Blocks::counts)?;
        let movable = blocks[BlockKind::Portal as usize];
        let field = if movable > 0 { "blocks.portal" } else { "grid" };
        require_portal_pair(grid.portals().count(), movable)
            .map_err(|detail| Invalid::value(field, detail))?;
        Ok(blocks)
    }

    fn most_barred(&self, grid: &Grid) -> Result<Option<usize>, Invalid> {
        match self.max_barred {
            Some(share) if !(0.0..=1.0).contains(&share) => {
                let detail = format!(
                    "max_barred is {share}, but must be a share from 0 to 1, such as 0.25 for 25%"
                );
                Err(Invalid::value("max_barred", detail))
            }
            share => Ok(share.map(|share| cells_within(grid, share))),
        }
    }
}

fn open_grid(level_size: &[i64]) -> Result<Grid, Invalid> {
    let &[height, width] = level_size else {
        return Err(Invalid::value(
            "level_size",
            "level_size is two numbers, [rows, columns]",
        ));
    };
    let side = |field, length| {
        within(field, Some(length), 1..=LONGEST_SIDE).map(Option::unwrap_or_default)
    };
    let height = side("level_size[0]", height)?;
    let width = side("level_size[1]", width)?;
    Ok(Grid {
        height,
        width,
        tiles: vec![Tile::Open; height * width],
    })
}

/// It divides, because a product may round down: 0.29 times 100 is less than 29.
fn cells_within(grid: &Grid, share: f64) -> usize {
    let cells = grid.tiles.len();
    let is_within = |&some: &usize| some as f64 / cells as f64 <= share;
    (1..=cells).take_while(is_within).count()
}
