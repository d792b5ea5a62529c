//! The requests as users send them, and the validated puzzle that they make.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::board::{Layout, Level};
use super::card::Card;
use super::names::read_placement;
use super::rule::Rule;
use crate::games::Difficulty;
use crate::input::{self, Invalid};

/// Declares a request with the fields that solving and checking share, then its own.
macro_rules! request {
    ($(#[$attribute:meta])* $name:ident { $($own_fields:tt)* }) => {
        #[derive(Clone, Debug, Default, Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        #[non_exhaustive]
        pub struct $name {
            /// The attributes in one of which neighbours must share a value.
            #[schema(example = "color,number")]
            pub rule: Rule,
            /// The cards to place, one for each open slot.
            #[schema(max_items = 64, example = json!(["B3", "R3"]))]
            pub free_cards: Vec<Card>,
            /// The slots.
            #[schema(example = json!([["R1", null, null, "B7"]]))]
            pub level_layout: Layout,
            $($own_fields)*
            /// Count solutions up to this many. 2 tells whether there is only one. A check ignores
            /// it.
            #[schema(minimum = 1, maximum = 9007199254740991u64, default = 1, example = 2)]
            pub count_limit: Option<i64>,
            /// Milliseconds from the request's arrival after which the search gives up.
            #[schema(minimum = 1, maximum = 60000, default = 5000, example = 1000)]
            pub time_limit_ms: Option<i64>,
            /// Ignored, so that a generated level can be posted as it is.
            #[schema(example = 1)]
            pub solution_count: Option<i64>,
            /// Ignored likewise.
            #[schema(example = true)]
            pub count_exact: Option<bool>,
            /// Ignored likewise.
            pub difficulty: Option<Difficulty>,
            /// Ignored likewise.
            #[schema(example = 0.5)]
            pub effort: Option<f64>,
            /// Ignored likewise.
            #[schema(example = 0.25)]
            pub win_rate: Option<f64>,
            /// Ignored likewise.
            #[schema(example = 0.0)]
            pub win_rate_error: Option<f64>,
            /// Ignored likewise.
            #[schema(example = 1)]
            pub stage: Option<i64>,
        }

        impl $name {
            /// The puzzle that this asks for, or the first fault in the request.
            pub fn validate(&self) -> Result<Puzzle, Invalid> {
                Ok(Puzzle {
                    level: Level::new(
                        self.rule.clone(),
                        self.free_cards.clone(),
                        self.level_layout.clone(),
                    )?,
                    count_limit: input::count_limit(self.count_limit)?,
                    rates: self.rates(),
                    time_limit: input::time_limit(self.time_limit_ms)?,
                })
            }
        }
    };
}

request! {
    /// A level to solve.
    #[schema(as = CardsSolveRequest)]
    SolveRequest {
        /// Ignored, so that a generated level can be posted as it is.
        #[schema(example = json!([["R1", "R3", "B3", "B7"]]))]
        pub solution: Option<Layout>,
        /// Also give the level's `win_rate` and `effort`.
        #[schema(default = false, example = true)]
        pub rate: Option<bool>,
    }
}

request! {
    /// A level, and a player's own answer to it so far.
    #[schema(as = CardsCheckRequest)]
    CheckRequest {
        /// The layout with the player's cards filled in, as far as they are. A card may be given by
        /// its `name`. By default, none is down.
        #[serde(default, deserialize_with = "read_placement")]
        #[schema(value_type = Option<Layout>, example = json!([["R1", "R3", "B3", "B7"]]))]
        pub solution: Layout,
    }
}

impl SolveRequest {
    /// A request for one solution of `level`, with the default time limit.
    pub fn new(level: Level) -> Self {
        Self {
            rule: level.rule,
            free_cards: level.free_cards,
            level_layout: level.layout,
            ..Self::default()
        }
    }

    fn rates(&self) -> bool {
        self.rate.unwrap_or(false)
    }
}

impl From<Level> for SolveRequest {
    fn from(level: Level) -> Self {
        Self::new(level)
    }
}

impl CheckRequest {
    /// A request to judge `solution`, the level's layout with the player's cards filled in.
    pub fn new(level: Level, solution: Layout) -> Self {
        Self {
            rule: level.rule,
            free_cards: level.free_cards,
            level_layout: level.layout,
            solution,
            ..Self::default()
        }
    }

    fn rates(&self) -> bool {
        false
    }
}

/// A validated request.
#[derive(Debug)]
pub struct Puzzle {
    pub(super) level: Level,
    pub(super) count_limit: u64,
    /// Whether a solve also rates the level.
    pub(super) rates: bool,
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
