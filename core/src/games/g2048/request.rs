//! The requests as users send them, and the validated puzzle that they make.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;
use utoipa::openapi::Schema;

use super::algorithm::Algorithm;
use super::board::{Board, Move};
use super::solve::{
    MAX_DEPTH, MINIMAX_WEIGHTS, MOST_EFFORT, Strategy, default_algorithm, plays_on,
};
use super::typed;
use crate::input::{self, Invalid, within};

const LARGEST_WEIGHT: f64 = 1000.0;

/// What `minimax` values in a board. One that is left out keeps its tuned default.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = G2048Weights)]
#[non_exhaustive]
pub struct Weights {
    /// For each free cell.
    #[schema(minimum = -1000, maximum = 1000, example = 10)]
    pub empty: Option<f64>,
    /// For lines that run in order. The term is 0 at best, and falls with the tiles out of order.
    #[schema(minimum = -1000, maximum = 1000, example = 1)]
    pub monotonicity: Option<f64>,
    /// For each pair of equal neighbours.
    #[schema(minimum = -1000, maximum = 1000, example = 5)]
    pub identicity: Option<f64>,
    /// For the largest tile's exponent, if it is in a corner.
    #[schema(minimum = -1000, maximum = 1000, example = 2)]
    pub corner: Option<f64>,
    /// Subtracted, for each step between neighbours' exponents.
    #[schema(minimum = -1000, maximum = 1000, example = 1)]
    pub penalty: Option<f64>,
}

impl Weights {
    fn or_defaults(self) -> Result<[f64; 5], Invalid> {
        let names = ["empty", "monotonicity", "identicity", "corner", "penalty"];
        let given = [
            self.empty,
            self.monotonicity,
            self.identicity,
            self.corner,
            self.penalty,
        ];
        let mut weights = MINIMAX_WEIGHTS;
        for ((weight, given), name) in weights.iter_mut().zip(given).zip(names) {
            let field = format!("weights.{name}");
            let value = given.unwrap_or(*weight);
            *weight = between(&field, value, -LARGEST_WEIGHT, LARGEST_WEIGHT)?;
        }
        Ok(weights)
    }
}

fn between(field: &str, value: f64, least: f64, most: f64) -> Result<f64, Invalid> {
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    let detail = format!("{field} is {value:?}, but must be from {least} to {most}");
    Err(Invalid::value(field, detail))
}

/// Declares a request with its own fields, then those that say how to search.
macro_rules! request {
    ($(#[$attribute:meta])* $name:ident { $($own_fields:tt)* }) => {
        #[derive(Clone, Debug, Default, Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        #[non_exhaustive]
        pub struct $name {
            $($own_fields)*
            /// By default the strongest for the board: `exact` up to 8 cells, `ntuple` on 3×3, 3×4,
            /// 4×3 and 4×4, and otherwise `expectimax`.
            pub algorithm: Option<Algorithm>,
            /// The player's moves to look ahead, this one included. By default `ntuple` follows only
            /// the likeliest boards, and more of them the more a choice is in doubt.
            #[schema(minimum = 1, maximum = 12, example = 2)]
            pub depth: Option<i64>,
            /// For `ntuple` without a `depth`: how many times as much search a doubtful choice is
            /// worth.
            #[schema(minimum = 1, maximum = 100, example = 10)]
            pub effort: Option<i64>,
            /// The chance that a new tile is a 4.
            #[schema(minimum = 0, maximum = 1, default = 0.1, example = 0.1)]
            pub four_chance: Option<f64>,
            /// Only for `minimax`.
            pub weights: Option<Weights>,
        }

        impl $name {
            fn strategy(&self, board: &Board) -> Result<Strategy, Invalid> {
                let Self { algorithm, depth, effort, four_chance, weights, .. } = *self;
                strategy(board, algorithm, depth, effort, four_chance, weights)
            }
        }
    };
}
pub(super) use request;

fn board_schema() -> Schema {
    let description = "From 2 to 8 rows of 2 to 8 tiles, each a power of 2 up to 2^20, or 0 for \
        none. It is a list of rows, a flat list of a square's cells, a list of strings such as \
        `2 . 4`, or one string with `/` or line breaks between its rows.";
    let example = json!([[0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]]);
    typed::schema(description).examples([example]).into()
}

request! {
    /// A board to move on.
    #[schema(as = G2048SolveRequest)]
    SolveRequest {
        /// From 2 to 8 rows of 2 to 8 tiles, each a power of 2 up to 2^20, or 0 or `None` for none.
        #[serde(deserialize_with = "typed::rows")]
        #[schema(schema_with = board_schema)]
        pub board: Vec<Vec<Option<i64>>>,
        /// Milliseconds from the request's arrival after which the deepest finished search answers.
        #[schema(minimum = 1, maximum = 60000, default = 5000, example = 1000)]
        pub time_limit_ms: Option<i64>,
    }
}

request! {
    /// A board, and the move that a player would make.
    #[schema(as = G2048CheckRequest)]
    CheckRequest {
        /// As for a solve.
        #[serde(deserialize_with = "typed::rows")]
        #[schema(schema_with = board_schema)]
        pub board: Vec<Vec<Option<i64>>>,
        /// The player's move.
        #[schema(required = true, value_type = Move, example = "up")]
        pub r#move: Option<Move>,
        /// Milliseconds from the request's arrival after which the deepest finished search answers.
        #[schema(minimum = 1, maximum = 60000, default = 5000, example = 1000)]
        pub time_limit_ms: Option<i64>,
    }
}

/// A validated request.
#[derive(Debug)]
pub struct Puzzle {
    pub(super) board: Board,
    pub(super) strategy: Strategy,
    time_limit: Duration,
}

impl Puzzle {
    /// The board to move on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The request's `time_limit_ms`, for the caller to make a budget from.
    pub fn time_limit(&self) -> Duration {
        self.time_limit
    }
}

impl From<Board> for SolveRequest {
    fn from(board: Board) -> Self {
        Self::new(board)
    }
}

impl SolveRequest {
    /// A request for the best move on `board`, with every other field at its default.
    pub fn new(board: Board) -> Self {
        Self {
            board: board.to_request(),
            ..Self::default()
        }
    }

    /// The puzzle that this asks for, or the first fault in the request.
    pub fn validate(&self) -> Result<Puzzle, Invalid> {
        let board = Board::read(&self.board)?;
        Ok(Puzzle {
            board,
            strategy: self.strategy(&board)?,
            time_limit: input::time_limit(self.time_limit_ms)?,
        })
    }
}

impl CheckRequest {
    /// A request to judge the move `played` on `board`, with every other field at its default.
    pub fn new(board: Board, played: Move) -> Self {
        Self {
            board: board.to_request(),
            r#move: Some(played),
            ..Self::default()
        }
    }

    /// The puzzle and the player's move, or the first fault in the request. An illegal move is no
    /// fault.
    pub fn validate(&self) -> Result<(Puzzle, Move), Invalid> {
        let board = Board::read(&self.board)?;
        let puzzle = Puzzle {
            board,
            strategy: self.strategy(&board)?,
            time_limit: input::time_limit(self.time_limit_ms)?,
        };
        Ok((puzzle, self.r#move.ok_or_else(|| Invalid::missing("move"))?))
    }
}

pub(super) fn strategy(
    board: &Board,
    algorithm: Option<Algorithm>,
    depth: Option<i64>,
    effort: Option<i64>,
    four_chance: Option<f64>,
    weights: Option<Weights>,
) -> Result<Strategy, Invalid> {
    let algorithm = algorithm.unwrap_or_else(|| default_algorithm(board));
    require_playing(algorithm, board)?;
    if weights.is_some() && algorithm != Algorithm::Minimax {
        return Err(Invalid::value(
            "weights",
            "weights are only for minimax; add \"algorithm\": \"minimax\"",
        ));
    }
    let depth = within("depth", depth, 1..=MAX_DEPTH)?;
    let effort = within("effort", effort, 1..=MOST_EFFORT)?;
    let mut strategy = match (depth, effort) {
        (None, None) => Strategy::usual(algorithm, board),
        (Some(depth), None) => Strategy::new(algorithm, depth),
        (None, Some(effort)) if algorithm == Algorithm::Ntuple => Strategy::thrifty(effort),
        (None, Some(_)) => {
            let detail = format!("effort is only for ntuple, not for {algorithm}; leave it out");
            return Err(Invalid::value("effort", detail));
        }
        (Some(_), Some(_)) => {
            let detail = "effort chooses the depth for each move, so give only one of the two";
            return Err(Invalid::value("effort", detail));
        }
    };
    if let Some(chance) = four_chance {
        strategy.four_chance = between("four_chance", chance, 0.0, 1.0)?;
    }
    if let Some(weights) = weights {
        strategy.weights = weights.or_defaults()?;
    }
    Ok(strategy)
}

fn require_playing(algorithm: Algorithm, board: &Board) -> Result<(), Invalid> {
    if plays_on(algorithm, board) {
        return Ok(());
    }
    let boards = match algorithm {
        Algorithm::Exact => "boards of up to 8 cells",
        _ => "4×4, 3×4, 4×3 and 3×3",
    };
    let (height, width) = board.size();
    let strongest = default_algorithm(board);
    let detail = format!(
        "the algorithm {algorithm} plays only on {boards}, not on {height}×{width}; use {strongest}"
    );
    Err(Invalid::value("algorithm", detail))
}
