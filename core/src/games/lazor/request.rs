//! The requests as users send them, and the validated puzzle that they make.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::block::{BlockKind, KINDS, Stock, require_portal_pair};
use super::board::{Laser, Level, MOST_BLOCKS, Point};
use super::notation::read_grid;
use crate::input::{self, Fault, Invalid, within};

/// The blocks to place. A kind that is left out is 0.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = LazorBlocks, example = json!({"reflect": 2, "refract": 1}))]
#[non_exhaustive]
pub struct Blocks {
    /// `A`: turns a beam.
    #[schema(minimum = 0, maximum = 256, example = 2)]
    #[serde(alias = "a")]
    pub reflect: Option<i64>,
    /// `B`: stops it.
    #[schema(minimum = 0, maximum = 256, example = 0)]
    #[serde(alias = "b")]
    pub opaque: Option<i64>,
    /// `C`: both passes and turns it.
    #[schema(minimum = 0, maximum = 256, example = 1)]
    #[serde(alias = "c")]
    pub refract: Option<i64>,
    /// `D`: carries it straight across.
    #[schema(minimum = 0, maximum = 256, example = 0)]
    #[serde(alias = "d")]
    pub crystal: Option<i64>,
    /// `W`: sends it out of the other portal. With those in the grid, a level has two or none.
    #[schema(minimum = 0, maximum = 2, example = 0)]
    #[serde(alias = "w")]
    pub portal: Option<i64>,
}

impl Blocks {
    /// This many blocks of the kinds `A`, `B` and `C`, and no crystal or portal.
    pub fn new(reflect: u32, opaque: u32, refract: u32) -> Self {
        Self {
            reflect: Some(reflect.into()),
            opaque: Some(opaque.into()),
            refract: Some(refract.into()),
            ..Self::default()
        }
    }

    /// By kind.
    pub(super) fn counts(self) -> Result<Stock, Invalid> {
        let mut counts = [0; KINDS];
        let given = [
            self.reflect,
            self.opaque,
            self.refract,
            self.crystal,
            self.portal,
        ];
        for (block, count) in BlockKind::ALL.into_iter().zip(given) {
            let count = within(block.name(), count, 0..=MOST_BLOCKS)
                .map_err(|invalid| invalid.inside("blocks"))?;
            counts[block as usize] = count.unwrap_or(0);
        }
        Ok(counts)
    }
}

/// Declares a request with the fields that solving and checking share, then its own.
macro_rules! request {
    ($(#[$attribute:meta])* $name:ident { $($own_fields:tt)* }) => {
        #[derive(Clone, Debug, Default, Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        #[non_exhaustive]
        pub struct $name {
            /// The level as the text of a `.bff` file. Give this, or else `grid`, `blocks`,
            /// `lasers` and `targets`.
            #[schema(
                example = "GRID START\no o o\no o o\no o x\nGRID STOP\n\
                           A 2\nC 1\nL 0 1 1 1\nP 6 1\nP 1 0\n"
            )]
            pub bff: Option<String>,
            /// Up to 16 rows of up to 16 cells: `o` where a block may go, `x` where none may, and
            /// `A`, `B`, `C`, `D` or `W` for a fixed block.
            #[schema(max_items = 16, example = json!(["ooo", "ooo", "oox"]))]
            pub grid: Option<Vec<String>>,
            /// The blocks to place, all of which must be.
            pub blocks: Option<Blocks>,
            /// At least one laser.
            #[schema(min_items = 1, example = json!([{"x": 0, "y": 1, "dx": 1, "dy": 1}]))]
            pub lasers: Option<Vec<Laser>>,
            /// At least one point to light.
            #[schema(min_items = 1, example = json!([{"x": 6, "y": 1}, {"x": 1, "y": 0}]))]
            pub targets: Option<Vec<Point>>,
            /// Count solutions up to this many. 2 tells whether there is only one. A check ignores
            /// it.
            #[schema(minimum = 1, maximum = 9007199254740991u64, default = 1, example = 2)]
            pub count_limit: Option<i64>,
            /// Milliseconds from the request's arrival after which the search gives up.
            #[schema(minimum = 1, maximum = 60000, default = 5000, example = 1000)]
            pub time_limit_ms: Option<i64>,
            $($own_fields)*
        }

        impl $name {
            /// The puzzle that this asks for, or the first fault in the request.
            pub fn validate(&self) -> Result<Puzzle, Invalid> {
                let parts = Parts {
                    grid: self.grid.as_deref(),
                    blocks: self.blocks,
                    lasers: self.lasers.as_deref(),
                    targets: self.targets.as_deref(),
                };
                Ok(Puzzle {
                    level: parts.level(self.bff.as_deref())?,
                    count_limit: input::count_limit(self.count_limit)?,
                    time_limit: input::time_limit(self.time_limit_ms)?,
                })
            }
        }
    };
}

request! {
    /// A level to solve.
    #[schema(as = LazorSolveRequest)]
    SolveRequest {}
}

request! {
    /// A level, and a player's own answer to it, which may be unfinished.
    #[schema(as = LazorCheckRequest)]
    CheckRequest {
        /// The level's grid with the player's blocks filled in so far. Left out or empty, it
        /// stands for the grid with no block placed.
        #[serde(default)]
        #[schema(value_type = Option<Vec<String>>, example = json!(["ooo", "Aoo", "oCx"]))]
        pub solution: Vec<String>,
    }
}

impl SolveRequest {
    /// A request for the level in a `.bff` file, with every option at its default.
    pub fn new(bff: &str) -> Self {
        Self {
            bff: Some(bff.to_owned()),
            ..Self::default()
        }
    }
}

impl From<Level> for SolveRequest {
    /// A request with every option at its default.
    fn from(level: Level) -> Self {
        Self::new(&level.to_string())
    }
}

impl CheckRequest {
    /// A request to judge `solution`, the rows with the player's blocks filled in, on the level in
    /// a `.bff` file. With no rows, it asks for the first hint.
    pub fn new(bff: &str, solution: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            bff: Some(bff.to_owned()),
            solution: solution.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }
}

/// A validated request.
#[derive(Debug)]
pub struct Puzzle {
    pub(super) level: Level,
    pub(super) count_limit: u64,
    time_limit: Duration,
}

impl Puzzle {
    /// The level to solve.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The request's `time_limit_ms`, for the caller to make a budget from.
    pub fn time_limit(&self) -> Duration {
        self.time_limit
    }
}

/// A level given field by field.
struct Parts<'a> {
    grid: Option<&'a [String]>,
    blocks: Option<Blocks>,
    lasers: Option<&'a [Laser]>,
    targets: Option<&'a [Point]>,
}

impl Parts<'_> {
    fn level(&self, bff: Option<&str>) -> Result<Level, Invalid> {
        let fields = [
            ("grid", self.grid.is_some()),
            ("blocks", self.blocks.is_some()),
            ("lasers", self.lasers.is_some()),
            ("targets", self.targets.is_some()),
        ];
        let first_given = fields.into_iter().find(|&(_, is_given)| is_given);
        match (bff, first_given) {
            (Some(bff), None) => bff.parse(),
            (Some(_), Some((field, _))) => Err(Invalid::value(
                field,
                format!("bff holds the whole level, so leave out {field}"),
            )),
            (None, Some(_)) => self.assemble(),
            (None, None) => Err(Invalid::new(
                Fault::MissingField,
                Some("grid"),
                "give the level as bff, or as grid, blocks, lasers and targets",
            )),
        }
    }

    fn assemble(&self) -> Result<Level, Invalid> {
        let grid = read_grid("grid", self.grid.ok_or_else(|| Invalid::missing("grid"))?)?;
        let blocks = self.blocks.unwrap_or_default().counts()?;
        let movable = blocks[BlockKind::Portal as usize];
        let portal_field = if movable > 0 { "blocks.portal" } else { "grid" };
        require_portal_pair(grid.portals().count(), movable)
            .map_err(|detail| Invalid::value(portal_field, detail))?;
        let lasers = each_checked("lasers", self.lasers, |laser| grid.require_laser(laser))?;
        let targets = each_checked("targets", self.targets, |target| grid.require_side(target))?;
        Ok(Level::new(grid, blocks, lasers, targets))
    }
}

fn each_checked<T: Copy>(
    field: &str,
    list: Option<&[T]>,
    check: impl Fn(T) -> Result<(), String>,
) -> Result<Vec<T>, Invalid> {
    let list = list.ok_or_else(|| Invalid::missing(field))?;
    if list.is_empty() {
        return Err(Invalid::value(
            field,
            format!("{field} is empty; a level needs at least one"),
        ));
    }
    for (index, &item) in list.iter().enumerate() {
        check(item).map_err(|detail| Invalid::value(&format!("{field}[{index}]"), detail))?;
    }
    Ok(list.to_vec())
}
