//! Makes levels whose number of solutions is proved.

mod loosen;
mod plant;
#[cfg(test)]
mod tests;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::loosen::loosen;
use self::plant::plant;
use super::board::{Grid, LONGEST_SIDE, Level, Point, Tile, turning_blocks};
use super::request::Blocks;
use super::{rules, solve};
use crate::budget::{Budget, Spent};
use crate::games::difficulty::SolutionRange;
use crate::games::wording::counted;
use crate::games::{Difficulty, Solutions};
use crate::hash::canonical_hash;
use crate::input::{Invalid, within};
use crate::production::{Attempt, Blame, Item, Order, Producer, Production, Task, produce};

/// An attempt aims at the fewest solutions wished for, doubled fewer times than this. With too
/// loose an aim, every target would go.
const AIM_DOUBLINGS: i32 = 5;

/// The levels that a designer wishes for.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = LazorGenerateRequest)]
#[non_exhaustive]
pub struct GenerateRequest {
    /// Rows and columns, each from 1 to 16. By default 4 and 4.
    #[schema(min_items = 2, max_items = 2, example = json!([4, 5]))]
    pub level_size: Option<Vec<i64>>,
    /// The blocks to place. By default 3 that reflect.
    pub blocks: Option<Blocks>,
    /// With neither this nor `solutions`, any solvable level, labelled as it is.
    pub difficulty: Option<Difficulty>,
    /// Or a range of solutions.
    pub solutions: Option<Solutions>,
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

/// A level with its proof. Without any one of its targets it would have more solutions.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = LazorLevel)]
#[non_exhaustive]
pub struct GeneratedLevel {
    /// The unsolved level, as a `.bff` file.
    #[schema(example = "GRID START\no o\no o\nGRID STOP\nA 1\nL 1 0 1 1\nP 1 2\n")]
    pub bff: String,
    /// Its grid, with the blocks filled in.
    #[schema(example = json!(["oA", "oo"]))]
    pub solution: Vec<String>,
    /// The exact number of solutions, proved by counting.
    #[schema(example = 1)]
    pub solution_count: u64,
    /// By `solution_count`.
    pub difficulty: Difficulty,
}

/// Validated wishes. It is a [`Producer`] of [`GeneratedLevel`]s.
#[derive(Debug)]
pub struct Generator {
    order: Order,
    range: SolutionRange,
    empty: Grid,
    blocks: [usize; 3],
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
        let &[height, width] = self.level_size.as_deref().unwrap_or(&[4, 4]) else {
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
        Ok(Generator {
            order: Order::new(("count", self.count), self.seed, self.time_limit_ms)?,
            range: SolutionRange::new(self.difficulty, self.solutions)?,
            empty: Grid {
                height,
                width,
                tiles: vec![Tile::Open; height * width],
            },
            blocks: self.blocks.map_or(Ok([3, 0, 0]), Blocks::counts)?,
        })
    }
}

impl Producer for Generator {
    fn order(&self) -> Order {
        self.order
    }

    fn attempt(&self, task: Task, budget: &Budget) -> Result<Attempt, Spent> {
        if let Some(blame) = self.conflict() {
            return Ok(Attempt::Infeasible(blame));
        }
        let random = &mut task.random();
        let range = self.range;
        let (tightest, mut solution) = plant(&self.empty, self.blocks, random);
        let aim = range.least << random.random_range(0..AIM_DOUBLINGS);
        let most = aim.min(range.most.unwrap_or(u64::MAX));
        let Some((level, count)) = loosen(tightest, most, random, budget)? else {
            let detail = "no level was found that needs its blocks and all of its targets; try \
                other numbers of blocks";
            return Ok(Attempt::Missed(u64::MAX, Blame::new("blocks", detail)));
        };
        if range.distance(count) > 0 {
            let detail = format!(
                "no level with {range} was found; the nearest had {}",
                counted(count as usize, "solution")
            );
            let blame = Blame::new(range.field, detail);
            return Ok(Attempt::Missed(range.distance(count), blame));
        }
        for cell in level.grid.cells() {
            if level.grid[cell] == Tile::Barred {
                solution[cell] = Tile::Barred;
            }
        }
        assert!(
            rules::is_solution(&level, &solution),
            "a solution keeps the rules"
        );
        let made = GeneratedLevel {
            bff: level.to_string(),
            solution: solution.rows(),
            solution_count: count,
            difficulty: Difficulty::of(count),
        };
        Ok(Attempt::Made(Item::new(&made, fingerprint(&level))))
    }
}

impl Generator {
    fn conflict(&self) -> Option<Blame> {
        let cells = self.empty.tiles.len();
        let blocks = self.blocks.iter().sum::<usize>();
        if turning_blocks(self.blocks) == 0 {
            return Some(Blame::new(
                "blocks",
                "only a reflect or refract block can light a target that is dark at first; add one",
            ));
        }
        if blocks >= cells {
            let detail = format!(
                "a grid of {} leaves no choice for {}; it takes {} at most",
                counted(cells, "cell"),
                counted(blocks, "block"),
                cells - 1
            );
            return Some(Blame::new("blocks", detail));
        }
        let placements = solve::arrangements(cells, self.blocks);
        let detail = format!(
            "the blocks can be placed in only {placements} ways, too few for {} and a wrong one",
            self.range
        );
        (placements <= self.range.least).then(|| Blame::new(self.range.field, detail))
    }
}

/// The same for a level's mirror images and turns.
fn fingerprint(level: &Level) -> u64 {
    // Points are spread apart, so that a laser can show its direction by standing a step ahead.
    const SPREAD: i64 = 6;
    const LASER: u64 = 1;
    const TARGET: u64 = 2;
    let thing = |point: Point, dx: i64, dy: i64, kind: u64| {
        // A laser may point off the grid, so everything moves one step inward.
        let x = SPREAD * point.x + dx + 1;
        let y = SPREAD * point.y + dy + 1;
        (y as usize, x as usize, kind)
    };

    let mut things = Vec::new();
    for cell in level.grid.cells() {
        let kind = level.grid[cell].letter().into();
        things.push(thing(Point::centre_of(cell), 0, 0, kind));
    }
    for laser in &level.lasers {
        things.push(thing(laser.point(), laser.dx, laser.dy, LASER));
    }
    for &target in &level.targets {
        things.push(thing(target, 0, 0, TARGET));
    }
    canonical_hash(&things)
}
