//! The requests as users send them, and the validated puzzle that they make.

use std::time::Duration;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::openapi::schema::OneOfBuilder;
use utoipa::openapi::{Array, Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::board::{Board, CELL_COUNT, Marble};
use super::notation::{read_board, read_cells};
use crate::games::{Cell, Rows};
use crate::input::{self, Invalid, at_most};

/// A board to clear.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SigmarSolveRequest)]
#[non_exhaustive]
pub struct SolveRequest {
    /// 91 cells: one string, or a list of 11 rows.
    #[schema(schema_with = board_schema, required = true)]
    pub board: Rows,
    /// Milliseconds from the request's arrival after which the search gives up.
    #[schema(minimum = 1, maximum = 60000, default = 5000, example = 1000)]
    pub time_limit_ms: Option<i64>,
}

/// A player's own moves to judge.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SigmarCheckRequest)]
#[non_exhaustive]
pub struct CheckRequest {
    /// The board before the moves.
    #[schema(schema_with = board_schema, required = true)]
    pub board: Rows,
    /// The moves in order. With none, the answer is a hint for the board as it stands.
    #[schema(max_items = 91, example = json!([[[4, 4], [5, 6]]]))]
    pub moves: Option<Vec<PlayedMove>>,
    /// Milliseconds from the request's arrival after which `still_solvable` is left open.
    #[schema(minimum = 1, maximum = 60000, default = 5000, example = 1000)]
    pub time_limit_ms: Option<i64>,
}

fn board_schema() -> Schema {
    Rows::schema(
        "91 cells in rows of 6, 7, 8, 9, 10, 11, 10, 9, 8, 7 and 6: one string (white space, \
         commas and slashes are ignored) or a list of 11 rows. a air, e earth, f fire, w water, s \
         salt, q quicksilver, 1 to 6 lead to gold, v vitae, m mors, Q quintessence, . empty. A \
         game in progress is fine.",
        "....../......./......../........./....vq..../....a6m..../\
         ....s5..../........./......../......./......",
    )
}

/// A move in a check: in JSON a list of cells, or an object as a solve gives it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayedMove {
    /// The cells whose marbles leave together.
    pub cells: Vec<Cell>,
    /// The marbles that the player believes to be there.
    pub marbles: Option<Vec<Marble>>,
}

/// A validated request.
#[derive(Debug)]
pub struct Puzzle {
    pub(super) board: Board,
    time_limit: Duration,
}

impl From<Vec<Cell>> for PlayedMove {
    fn from(cells: Vec<Cell>) -> Self {
        Self {
            cells,
            marbles: None,
        }
    }
}

impl<const N: usize> From<[Cell; N]> for PlayedMove {
    fn from(cells: [Cell; N]) -> Self {
        cells.to_vec().into()
    }
}

impl From<Board> for SolveRequest {
    /// A request with the default time limit.
    fn from(board: Board) -> Self {
        Self::new(&board.to_string())
    }
}

impl SolveRequest {
    /// A request for `board` with the default time limit.
    pub fn new(board: &str) -> Self {
        Self {
            board: board.into(),
            time_limit_ms: None,
        }
    }

    /// The puzzle that this asks for, or the first fault in the request.
    pub fn validate(&self) -> Result<Puzzle, Invalid> {
        Puzzle::new(&self.board, self.time_limit_ms)
    }
}

impl CheckRequest {
    /// A request to judge `moves` on `board`, with the default time limit. A move is its cells, or
    /// one that a solve gave.
    pub fn new(board: &str, moves: impl IntoIterator<Item = impl Into<PlayedMove>>) -> Self {
        Self {
            board: board.into(),
            moves: Some(moves.into_iter().map(Into::into).collect()),
            time_limit_ms: None,
        }
    }

    /// The puzzle that the moves are played on, or the first fault in the request. An illegal move
    /// is no fault: finding it is what a check is for.
    pub fn validate(&self) -> Result<Puzzle, Invalid> {
        at_most("moves", self.moves(), CELL_COUNT)?;
        Puzzle::new(&self.board, self.time_limit_ms)
    }

    /// The moves, which may be none.
    pub fn moves(&self) -> &[PlayedMove] {
        self.moves.as_deref().unwrap_or(&[])
    }
}

impl Puzzle {
    fn new(board: &Rows, time_limit_ms: Option<i64>) -> Result<Self, Invalid> {
        Ok(Self {
            board: read_board(board)?,
            time_limit: input::time_limit(time_limit_ms)?,
        })
    }

    /// The board before any move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The request's `time_limit_ms`, for the caller to make a budget from.
    pub fn time_limit(&self) -> Duration {
        self.time_limit
    }
}

impl<'de> Deserialize<'de> for PlayedMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(MoveVisitor)
    }
}

struct MoveVisitor;

impl<'de> Visitor<'de> for MoveVisitor {
    type Value = PlayedMove;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .write_str("a move: a list of cells, such as [[0, 1], [2, 3]], or {\"cells\": […]}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, cells: A) -> Result<PlayedMove, A::Error> {
        Ok(PlayedMove {
            cells: Vec::deserialize(SeqAccessDeserializer::new(cells))?,
            marbles: None,
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<PlayedMove, A::Error> {
        #[derive(Deserialize)]
        struct Fields {
            cells: Vec<Cell>,
            marbles: Option<Rows>,
        }
        let object = serde_json::Value::deserialize(MapAccessDeserializer::new(fields))?;
        let Fields { cells, marbles } = input::from_value(object).map_err(A::Error::custom)?;
        let marbles = marbles
            .map(|letters| read_cells(&letters.joined()))
            .transpose();
        let marbles =
            marbles.map_err(|why| A::Error::custom(format!("marbles takes letters: {why}")))?;
        Ok(PlayedMove {
            cells,
            marbles: marbles.map(|marbles| marbles.into_iter().flatten().collect()),
        })
    }
}

impl PartialSchema for PlayedMove {
    fn schema() -> RefOr<Schema> {
        let forms = OneOfBuilder::new()
            .item(Array::new(Ref::from_schema_name("Cell")))
            .item(Ref::from_schema_name("SigmarMove"));
        forms
            .description(Some("A list of cells, or a move as a solve gives it."))
            .into()
    }
}

impl ToSchema for PlayedMove {
    fn name() -> std::borrow::Cow<'static, str> {
        "SigmarPlayedMove".into()
    }
}
