//! The request for a review, and its validation.

use serde::Deserialize;
use serde_json::json;
use utoipa::openapi::schema::{ArrayBuilder, OneOfBuilder};
use utoipa::openapi::{Ref, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::findings::Review;
use super::record::{self, Record};
use super::reviewer::Reviewer;
use crate::games::g2048::play::MOST_RECORDED_MOVES;
use crate::games::g2048::request::{request, strategy};
use crate::games::g2048::solve::Strategy;
use crate::games::g2048::{Algorithm, Board, Turn, Weights, typed};
use crate::input::Invalid;
use crate::production::produce;

request! {
    /// A recorded game to review. A game from `/2048/play` with `record` can be sent as it is.
    #[schema(as = G2048ReviewRequest)]
    ReviewRequest {
        /// The board before the first move.
        #[serde(deserialize_with = "typed::rows")]
        #[schema(schema_with = start_schema)]
        pub start: Vec<Vec<Option<i64>>>,
        /// Every move, with the spawn after it.
        #[serde(deserialize_with = "record::turns")]
        #[schema(schema_with = turns_schema)]
        pub turns: Vec<Turn>,
        /// The job's running time, after which it fails and keeps the turns that it has reviewed.
        #[schema(minimum = 1, maximum = 86400000, default = 600000, example = 60000)]
        pub time_limit_ms: Option<i64>,
        /// A played game has this. It is ignored.
        #[schema(example = 32)]
        pub score: Option<i64>,
        /// A played game has this. It is ignored.
        #[schema(example = 64)]
        pub max_tile: Option<i64>,
        /// A played game has this. It is ignored.
        #[schema(example = 2)]
        pub move_count: Option<i64>,
        /// A played game has this. It is ignored.
        #[schema(example = false)]
        pub game_over: Option<bool>,
        /// A played game has this. It is ignored.
        #[schema(example = json!([[2, 4, 2, 2], [4, 32, 32, 0], [8, 0, 0, 0], [64, 0, 0, 4]]))]
        pub final_board: Option<Vec<Vec<Option<i64>>>>,
    }
}

fn start_schema() -> Schema {
    let example = json!([[0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]]);
    typed::schema("The board before the first move, written as for a solve.")
        .examples([example])
        .into()
}

fn turns_schema() -> Schema {
    let list = ArrayBuilder::new()
        .items(Ref::from_schema_name(Turn::name()))
        .min_items(Some(1))
        .max_items(Some(MOST_RECORDED_MOVES));
    let description = "Every move, with the spawn after it. In a string, a turn is a word such as \
        L032: the move's first letter, then the spawn's row, column and tile.";
    let example = json!([
        {"move": "left", "cell": [0, 3], "tile": 2}, {"move": "up", "cell": [3, 3], "tile": 4}
    ]);
    OneOfBuilder::new()
        .item(list)
        .item(String::schema())
        .description(Some(description))
        .examples([example])
        .into()
}

impl ReviewRequest {
    /// A request to review the game that began on `start`, with every other field at its default.
    pub fn new(start: Board, turns: Vec<Turn>) -> Self {
        Self {
            start: start.to_request(),
            turns,
            ..Self::default()
        }
    }

    /// Reviews the game on this thread. If the request's time limit comes first, the review has the
    /// game's first turns, and a [`shortfall`](Review::shortfall).
    pub fn review(&self) -> Result<Review, Invalid> {
        Ok(Review::of(produce(&self.validate()?)))
    }

    /// The work that this asks for, or the first fault in the request, such as an illegal turn.
    pub fn validate(&self) -> Result<Reviewer, Invalid> {
        let start =
            Board::read(&self.start).map_err(|invalid| Invalid::value("start", invalid.detail))?;
        let strategy = self.strategy(&start)?;
        Reviewer::new(
            Record::new(start, &self.turns)?,
            strategy,
            self.time_limit_ms,
        )
    }
}
