//! `puzzled::games::g2048`

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::ops::IndexMut;
use std::time::Duration;

use puzzled::budget::{Budget, Demand, Stats};
use puzzled::games::Cell;
use puzzled::games::batch::Batch;
use puzzled::games::g2048::{
    Algorithm, Answer, Board, CheckRequest, Game, Judgement, Match, Move, PlayRequest, Puzzle,
    SolveRequest, Summary, Turn, Weights, contact_sheet, game_line,
};
use puzzled::input::Invalid;
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

implements! { Answer: Clone, Debug, Serialize, ToSchema }
has_fields! { Answer {
    r#move: Option<Move>,
    game_over: bool,
    values: BTreeMap<Move, f64>,
    board_after: Board,
    points: u64,
    algorithm: Algorithm,
    depth: usize,
    stats: Stats,
}}
const _: fn(&Answer) -> String = Answer::picture;

implements! { Judgement: Clone, Debug, Serialize, ToSchema }
has_fields! { Judgement {
    legal: bool,
    best_move: Option<Move>,
    loss: Option<f64>,
    values: BTreeMap<Move, f64>,
    algorithm: Algorithm,
    depth: usize,
    stats: Stats,
}}
const _: fn(&Judgement) -> String = Judgement::picture;

implements! {
    Board: Copy, Debug, Default, Eq, IndexMut<Cell, Output = u8>, Serialize, DeserializeOwned,
}
const _: fn(&Board) -> Vec<Vec<u64>> = Board::rows;
const _: fn(&Board, Move) -> Option<Board> = Board::after;

implements! { Move: Copy, Debug, Ord, Serialize, DeserializeOwned, ToSchema, Display }
has_only_variants! { Move { Up, Down, Left, Right } }

implements! { Game: Clone, Debug, Serialize, DeserializeOwned, ToSchema }
has_fields! { Game {
    score: u64,
    max_tile: u64,
    move_count: usize,
    game_over: bool,
    final_board: Board,
    start: Option<Board>,
    turns: Option<Vec<Turn>>,
}}

implements! { Match: Debug, Batch }

implements! { Summary: Clone, Debug, Serialize }
has_fields! { Summary {
    mean_score: f64,
    standard_error: f64,
    median_score: f64,
    tile_rates: BTreeMap<u64, f64>,
}}
const _: fn(Vec<(u64, u64)>) -> Summary = Summary::new;

implements! { Turn: Copy, Debug, Serialize, DeserializeOwned, ToSchema }
has_fields! { Turn { r#move: Move, cell: Cell, tile: u64 } }

implements! { Algorithm: Copy, Debug, Eq, Serialize, DeserializeOwned, ToSchema }
has_variants! { Algorithm { Ntuple, Expectimax, Minimax } }

implements! { CheckRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { CheckRequest {
    board: Vec<Vec<Option<i64>>>,
    r#move: Option<Move>,
    time_limit_ms: Option<i64>,
    algorithm: Option<Algorithm>,
    depth: Option<i64>,
    four_chance: Option<f64>,
    weights: Option<Weights>,
}}
const _: fn(&CheckRequest) -> Result<(Puzzle, Move), Invalid> = CheckRequest::validate;

implements! { PlayRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { PlayRequest {
    games: Option<i64>,
    seed: Option<i64>,
    size: Option<i64>,
    board: Option<Vec<Vec<Option<i64>>>>,
    record: Option<bool>,
    max_moves: Option<i64>,
    time_limit_ms: Option<i64>,
    algorithm: Option<Algorithm>,
    depth: Option<i64>,
    four_chance: Option<f64>,
    weights: Option<Weights>,
}}
const _: fn(&PlayRequest) -> Result<Match, Invalid> = PlayRequest::validate;

implements! { Puzzle: Debug }
const _: fn(&Puzzle) -> Demand = Puzzle::demand;
const _: fn(&Puzzle, &Budget) -> Answer = Puzzle::solve;
const _: fn(&Puzzle, Move, &Budget) -> Judgement = Puzzle::check;
const _: fn(&Puzzle) -> Duration = Puzzle::time_limit;

implements! { SolveRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { SolveRequest {
    board: Vec<Vec<Option<i64>>>,
    time_limit_ms: Option<i64>,
    algorithm: Option<Algorithm>,
    depth: Option<i64>,
    four_chance: Option<f64>,
    weights: Option<Weights>,
}}
const _: fn(&SolveRequest) -> Result<Puzzle, Invalid> = SolveRequest::validate;

implements! { Weights: Copy, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { Weights {
    empty: Option<f64>,
    monotonicity: Option<f64>,
    identicity: Option<f64>,
    corner: Option<f64>,
    penalty: Option<f64>,
}}

const _: fn(&[Game], usize, &str) -> String = contact_sheet;
const _: fn(&Game, usize) -> String = game_line;

#[cfg(feature = "tuning")]
mod tuning {
    use std::io;

    use clap::Args;
    use puzzled::games::g2048::tuning::{Export, Fitting, Training, export, fit, train};

    implements! { Export: Args }

    implements! { Fitting: Args }

    implements! { Training: Args }

    const _: fn(&Export) -> io::Result<()> = export;
    const _: fn(&Fitting) = fit;
    const _: fn(&Training) -> io::Result<()> = train;
}
