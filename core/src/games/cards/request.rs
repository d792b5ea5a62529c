//! The requests as users send them, and the validated puzzle that they make.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::board::{Layout, Level};
use super::card::{Card, Rule};
use crate::games::Difficulty;
use crate::games::wording::counted;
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
            /// Count solutions up to this many. 2 tells whether there is only one. A check ignores it.
            #[schema(minimum = 1, maximum = 9007199254740991u64, default = 1, example = 2)]
            pub count_limit: Option<i64>,
            /// Milliseconds from the request's arrival after which the search gives up. A check ignores it.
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
        }

        impl $name {
            /// The puzzle that this asks for, or the first fault in the request.
            pub fn validate(&self) -> Result<Puzzle, Invalid> {
                Ok(Puzzle {
                    level: level(&self.rule, &self.free_cards, &self.level_layout)?,
                    count_limit: input::count_limit(self.count_limit)?,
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
    }
}

request! {
    /// A level, and a player's own answer to it.
    #[schema(as = CardsCheckRequest)]
    CheckRequest {
        /// The layout with the player's cards filled in.
        #[schema(example = json!([["R1", "R3", "B3", "B7"]]))]
        pub solution: Layout,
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
    /// The request's `time_limit_ms`, for the caller to make a budget from.
    pub fn time_limit(&self) -> Duration {
        self.time_limit
    }
}

fn level(rule: &Rule, free_cards: &[Card], layout: &Layout) -> Result<Level, Invalid> {
    let open = layout.open_slots().count();
    if free_cards.len() != open {
        let (cards, slots) = (
            counted(free_cards.len(), "card"),
            counted(open, "open slot"),
        );
        let detail =
            format!("free_cards has {cards}, but level_layout has {slots}; give one for each null");
        return Err(Invalid::value("free_cards", detail));
    }
    rule.require_known(free_cards.iter().chain(layout.cards()))?;
    Ok(Level {
        rule: rule.clone(),
        free_cards: free_cards.to_vec(),
        layout: layout.clone(),
    })
}
