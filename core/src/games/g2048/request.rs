//! The requests as users send them, and the validated puzzle that they make.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::algorithm::Algorithm;
use super::board::{Board, Move, SIDES};
use super::play::{Game, Match};
use super::solve::{MAX_DEPTH, MINIMAX_WEIGHTS, Strategy, default_depth};
use crate::input::{self, Invalid, within};
use crate::production::{Order, Production, produce};

const DEFAULT_SIDE: usize = 4;
const LARGEST_WEIGHT: f64 = 1000.0;
/// More than any game on 4×4 lasts. On larger boards good play hardly ever loses.
const DEFAULT_MAX_MOVES: usize = 200_000;
const MOST_MOVES: usize = 10_000_000;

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
            /// By default the strongest for the board: `ntuple` on 4×4, and otherwise `expectimax`.
            pub algorithm: Option<Algorithm>,
            /// The player's moves to look ahead, this one included. The default takes a few
            /// milliseconds at most.
            #[schema(minimum = 1, maximum = 12, example = 2)]
            pub depth: Option<i64>,
            /// The chance that a new tile is a 4.
            #[schema(minimum = 0, maximum = 1, default = 0.1, example = 0.1)]
            pub four_chance: Option<f64>,
            /// Only for `minimax`.
            pub weights: Option<Weights>,
        }

        impl $name {
            fn strategy(&self, board: &Board) -> Result<Strategy, Invalid> {
                strategy(board, self.algorithm, self.depth, self.four_chance, self.weights)
            }
        }
    };
}

request! {
    /// A board to move on.
    #[schema(as = G2048SolveRequest)]
    SolveRequest {
        /// From 3 to 8 rows of 3 to 8 tiles, each a power of 2 up to 2^20, or 0 or `null` for none.
        #[schema(min_items = 3, max_items = 8, example = json!([
            [0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]
        ]))]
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
        #[schema(min_items = 3, max_items = 8, example = json!([
            [0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]
        ]))]
        pub board: Vec<Vec<Option<i64>>>,
        /// The player's move.
        #[schema(required = true, value_type = Move, example = "up")]
        pub r#move: Option<Move>,
        /// Milliseconds from the request's arrival after which the deepest finished search answers.
        #[schema(minimum = 1, maximum = 60000, default = 5000, example = 1000)]
        pub time_limit_ms: Option<i64>,
    }
}

request! {
    /// Whole games for the solver to play.
    #[schema(as = G2048PlayRequest)]
    PlayRequest {
        /// How many. More games from the same seed begin with the same ones.
        #[schema(minimum = 1, maximum = 10000, default = 1, example = 2)]
        pub games: Option<i64>,
        /// It decides the spawns. By default a random one, which the result names.
        #[schema(minimum = 0, maximum = 9007199254740991u64, example = 7)]
        pub seed: Option<i64>,
        /// The side of a square board, on which each game starts with two random tiles.
        #[schema(minimum = 3, maximum = 8, default = 4, example = 3)]
        pub size: Option<i64>,
        /// Or the board that every game starts from.
        #[schema(min_items = 3, max_items = 8, example = json!([[2, 0, 0], [0, 0, 0], [0, 4, 2]]))]
        pub board: Option<Vec<Vec<Option<i64>>>>,
        /// Give each game's start and turns.
        #[schema(default = false, example = true)]
        pub record: Option<bool>,
        /// A game stops after this many moves. With `record`, at most 200,000.
        #[schema(minimum = 1, maximum = 10000000, default = 200000, example = 100)]
        pub max_moves: Option<i64>,
        /// The job's running time, after which it fails and keeps the games that it has.
        #[schema(minimum = 1, maximum = 86400000, default = 600000, example = 60000)]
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
        let side = within("size", self.size, SIDES)?;
        let record = self.record == Some(true);
        let start = match &self.board {
            Some(rows) => Board::read(rows)?,
            None => {
                let side = side.unwrap_or(DEFAULT_SIDE);
                Board::empty(side, side)
            }
        };
        if side.is_some_and(|side| start.size() != (side, side)) {
            return Err(Invalid::value(
                "size",
                "size is not that of board; give one of the two",
            ));
        }
        let most_moves = if record {
            DEFAULT_MAX_MOVES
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
            record,
        })
    }
}

fn strategy(
    board: &Board,
    algorithm: Option<Algorithm>,
    depth: Option<i64>,
    four_chance: Option<f64>,
    weights: Option<Weights>,
) -> Result<Strategy, Invalid> {
    let algorithm = match (algorithm, board.size()) {
        (None, (4, 4)) => Algorithm::Ntuple,
        (None, _) => Algorithm::Expectimax,
        (Some(Algorithm::Ntuple), (height, width)) if (height, width) != (4, 4) => {
            let detail = format!(
                "the algorithm ntuple plays only on 4×4, not on {height}×{width}; use expectimax"
            );
            return Err(Invalid::value("algorithm", detail));
        }
        (Some(algorithm), _) => algorithm,
    };
    if weights.is_some() && algorithm != Algorithm::Minimax {
        return Err(Invalid::value(
            "weights",
            "weights are only for minimax; add \"algorithm\": \"minimax\"",
        ));
    }
    let depth = within("depth", depth, 1..=MAX_DEPTH)?.unwrap_or(default_depth(algorithm, board));
    let mut strategy = Strategy::new(algorithm, depth);
    if let Some(chance) = four_chance {
        strategy.four_chance = between("four_chance", chance, 0.0, 1.0)?;
    }
    if let Some(weights) = weights {
        strategy.weights = weights.or_defaults()?;
    }
    Ok(strategy)
}
