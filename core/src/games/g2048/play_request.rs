//! The request for whole games, and its validation.

use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;
use utoipa::openapi::Schema;

use super::algorithm::Algorithm;
use super::board::{Board, SIDES};
use super::play::{Game, MOST_RECORDED_MOVES, Match};
use super::request::{Weights, request, strategy};
use super::size::{DEFAULT_SIDE, Size};
use super::solve::Strategy;
use super::typed::{self, Typed};
use crate::input::{Invalid, within, within_u64};
use crate::production::{Order, Production, produce};

/// More than any game on 4×4 lasts. On larger boards good play hardly ever loses.
const DEFAULT_MAX_MOVES: usize = 200_000;
const MOST_MOVES: usize = 10_000_000;
const LARGEST_TARGET: u64 = 1 << 30;

request! {
    /// Whole games for the solver to play.
    #[serde(from = "PlayFields")]
    #[schema(as = G2048PlayRequest)]
    PlayRequest {
        /// How many. More games from the same seed begin with the same ones.
        #[schema(minimum = 1, maximum = 10000, default = 1, example = 2)]
        pub games: Option<i64>,
        /// It decides the spawns. By default a random one, which the result names.
        #[schema(minimum = 0, maximum = 9007199254740991u64, example = 7)]
        pub seed: Option<i64>,
        /// The side of a square board, on which each game starts with two random tiles.
        #[schema(schema_with = Size::schema)]
        pub size: Option<i64>,
        /// Or the board's rows and columns. JSON gives them as `size`.
        #[serde(skip)]
        pub rectangle: Option<[i64; 2]>,
        /// Or the board that every game starts from.
        #[schema(schema_with = start_schema)]
        pub board: Option<Vec<Vec<Option<i64>>>>,
        /// Give each game's start and turns.
        #[schema(default = false, example = true)]
        pub record: Option<bool>,
        /// A game stops after this many moves. With `record`, at most 200,000.
        #[schema(minimum = 1, maximum = 10000000, default = 200000, example = 100)]
        pub max_moves: Option<i64>,
        /// A game stops once it has this tile, or a larger one.
        #[schema(minimum = 4, maximum = 1073741824, example = 2048)]
        pub target_tile: Option<i64>,
        /// The job's running time, after which it fails and keeps the games that it has.
        #[schema(minimum = 1, maximum = 86400000, default = 600000, example = 60000)]
        pub time_limit_ms: Option<i64>,
    }
}

fn start_schema() -> Schema {
    typed::optional_schema("Or the board that every game starts from, written as for a solve.")
        .examples([json!([[2, 0, 0], [0, 0, 0], [0, 4, 2]])])
        .into()
}

/// The request as JSON has it, where `size` stands for one of two fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayFields {
    games: Option<i64>,
    seed: Option<i64>,
    size: Option<Size>,
    board: Option<Typed>,
    record: Option<bool>,
    max_moves: Option<i64>,
    target_tile: Option<i64>,
    time_limit_ms: Option<i64>,
    algorithm: Option<Algorithm>,
    depth: Option<i64>,
    effort: Option<i64>,
    four_chance: Option<f64>,
    weights: Option<Weights>,
}

impl From<PlayFields> for PlayRequest {
    fn from(fields: PlayFields) -> Self {
        let (size, rectangle) = match fields.size {
            Some(Size::Square(side)) => (Some(side), None),
            Some(Size::Rectangle(sides)) => (None, Some(sides)),
            None => (None, None),
        };
        Self {
            games: fields.games,
            seed: fields.seed,
            size,
            rectangle,
            board: fields.board.map(|Typed(rows)| rows),
            record: fields.record,
            max_moves: fields.max_moves,
            target_tile: fields.target_tile,
            time_limit_ms: fields.time_limit_ms,
            algorithm: fields.algorithm,
            depth: fields.depth,
            effort: fields.effort,
            four_chance: fields.four_chance,
            weights: fields.weights,
        }
    }
}

impl From<Board> for PlayRequest {
    /// A request for one game that starts from `board`.
    fn from(board: Board) -> Self {
        Self {
            board: Some(board.to_request()),
            ..Self::default()
        }
    }
}

impl PlayRequest {
    /// A request for this many games on 4×4, with every other field at its default.
    pub fn new(games: u32) -> Self {
        Self {
            games: Some(games.into()),
            ..Self::default()
        }
    }

    /// Plays the games on this thread. If the request's time limit comes first, the result has the
    /// games that were finished, and a [`shortfall`](Production::shortfall).
    pub fn play(&self) -> Result<Production<Game>, Invalid> {
        Ok(produce(&self.validate()?))
    }

    /// The match that this asks for, or the first fault in the request.
    pub fn validate(&self) -> Result<Match, Invalid> {
        let start = self.start()?;
        let record = self.record == Some(true);
        let most_moves = if record {
            MOST_RECORDED_MOVES
        } else {
            MOST_MOVES
        };
        let order = Order::new(("games", self.games), self.seed, self.time_limit_ms)?;
        let strategy = self.strategy(&start)?;
        let max_moves = within("max_moves", self.max_moves, 1..=most_moves)?;
        Ok(Match {
            order,
            strategy,
            start,
            max_moves: max_moves.unwrap_or(DEFAULT_MAX_MOVES),
            target_tile: self.target()?,
            record,
        })
    }

    fn start(&self) -> Result<Board, Invalid> {
        let size = self.height_and_width()?;
        let Some(rows) = &self.board else {
            let (height, width) = size.unwrap_or((DEFAULT_SIDE, DEFAULT_SIDE));
            return Ok(Board::empty(height, width));
        };
        let board = Board::read(rows)?;
        if size.is_some_and(|size| size != board.size()) {
            let detail = "size is not that of board; give one of the two";
            return Err(Invalid::value("size", detail));
        }
        Ok(board)
    }

    fn height_and_width(&self) -> Result<Option<(usize, usize)>, Invalid> {
        match (self.size, self.rectangle) {
            (side, None) => Ok(within("size", side, SIDES)?.map(|side| (side, side))),
            (None, Some([rows, columns])) => {
                let height = within("size[0]", Some(rows), SIDES)?;
                let width = within("size[1]", Some(columns), SIDES)?;
                Ok(height.zip(width))
            }
            _ => Err(Invalid::value("size", "give size or rectangle, not both")),
        }
    }

    fn target(&self) -> Result<Option<u64>, Invalid> {
        match within_u64("target_tile", self.target_tile, 4..=LARGEST_TARGET)? {
            Some(tile) if !tile.is_power_of_two() => {
                let detail = format!("target_tile is {tile}, but a tile is a power of 2");
                Err(Invalid::value("target_tile", detail))
            }
            target => Ok(target),
        }
    }
}
