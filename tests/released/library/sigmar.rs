//! `puzzled::games::sigmar`

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::IndexMut;
use std::time::Duration;

use puzzled::budget::{Budget, Demand, Stats};
use puzzled::games::batch::Batch;
use puzzled::games::sigmar::{
    Answer, Board, CheckRequest, GenerateRequest, GeneratedLevel, Generator, Judgement, Marble,
    Move, PlayedMove, Puzzle, SolveRequest, contact_sheet, level_file,
};
use puzzled::games::{Cell, Difficulty, Rows, Status};
use puzzled::input::Invalid;
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

implements! { Answer: Clone, Debug, Serialize, ToSchema }
has_fields! { Answer {
    status: Status,
    reason: Option<String>,
    board: Board,
    moves: Vec<Move>,
    stats: Stats,
}}
const _: fn(&Answer) -> String = Answer::picture;

implements! { Judgement: Clone, Debug, Serialize, ToSchema }
has_fields! { Judgement {
    valid: bool,
    solved: bool,
    still_solvable: Option<bool>,
    bad_move: Option<usize>,
    reason: Option<String>,
    next_move: Option<Move>,
    losing_move: Option<usize>,
    board: Board,
    stats: Stats,
}}
const _: fn(&Judgement) -> String = Judgement::picture;

implements! { Move: Clone, Debug, PartialEq, Serialize, DeserializeOwned, ToSchema }
has_fields! { Move { cells: Vec<Cell>, marbles: Vec<Marble> } }

implements! {
    Board: Copy, Eq, Hash, IndexMut<Cell, Output = Option<Marble>>, Display, Debug, Serialize,
    DeserializeOwned,
}

implements! { Marble: Copy, Debug, Ord, Hash, Display, Serialize, DeserializeOwned }
has_only_variants! { Marble {
    Air, Earth, Fire, Water, Salt, Quintessence, Vitae, Mors, Quicksilver, Lead, Tin, Iron, Copper,
    Silver, Gold,
}}
const _: fn(Marble) -> char = Marble::letter;

implements! { GenerateRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { GenerateRequest {
    difficulty: Option<Difficulty>,
    count: Option<i64>,
    seed: Option<i64>,
    time_limit_ms: Option<i64>,
}}
const _: fn(&GenerateRequest) -> Result<Generator, Invalid> = GenerateRequest::validate;

implements! { GeneratedLevel: Clone, Debug, Serialize, DeserializeOwned, ToSchema }
has_fields! { GeneratedLevel {
    board: Board,
    moves: Vec<Move>,
    difficulty: Difficulty,
    win_rate: f64,
}}

implements! { Generator: Debug, Batch }

implements! { CheckRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { CheckRequest {
    board: Rows,
    moves: Option<Vec<PlayedMove>>,
    time_limit_ms: Option<i64>,
}}
const _: fn(&CheckRequest) -> Result<Puzzle, Invalid> = CheckRequest::validate;
const _: fn(&CheckRequest) -> &[PlayedMove] = CheckRequest::moves;

implements! { PlayedMove: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { PlayedMove { cells: Vec<Cell>, marbles: Option<Vec<Marble>> } }

implements! { Puzzle: Debug }
const _: fn(&Puzzle) -> Demand = Puzzle::demand;
const _: fn(&Puzzle, &Budget) -> Answer = Puzzle::solve;
const _: fn(&Puzzle, &[PlayedMove], &Budget) -> Judgement = Puzzle::check;
const _: fn(&Puzzle) -> Duration = Puzzle::time_limit;

implements! { SolveRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { SolveRequest { board: Rows, time_limit_ms: Option<i64> } }
const _: fn(&str) -> SolveRequest = SolveRequest::new;
const _: fn(&SolveRequest) -> Result<Puzzle, Invalid> = SolveRequest::validate;

const _: fn(&GeneratedLevel, usize) -> String = level_file;
const _: fn(&[GeneratedLevel], usize, &str) -> String = contact_sheet;
