//! `puzzled::games::lazor`

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::IndexMut;
use std::time::Duration;

use puzzled::budget::{Budget, Demand, Stats};
use puzzled::games::batch::Batch;
use puzzled::games::lazor::{
    Answer, Block, Blocks, CheckRequest, GenerateRequest, GeneratedLevel, Generator, Grid,
    Judgement, Laser, Placement, Point, Puzzle, SolveRequest, contact_sheet, level_file,
};
use puzzled::games::{Cell, Difficulty, Solutions, Status};
use puzzled::input::Invalid;
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

implements! { Answer: Clone, Debug, Serialize, ToSchema }
has_fields! { Answer {
    status: Status,
    reason: Option<String>,
    grid: Grid,
    placements: Vec<Placement>,
    beams: Vec<Vec<Point>>,
    solution_count: u64,
    count_exact: bool,
    stats: Stats,
}}
const _: fn(&Answer) -> Option<String> = Answer::bff;
const _: fn(&Answer) -> String = Answer::picture;

implements! { Judgement: Clone, Debug, Serialize, ToSchema }
has_fields! { Judgement {
    solved: bool,
    reason: Option<String>,
    missed: Vec<Point>,
    beams: Vec<Vec<Point>>,
}}
const _: fn(&Judgement) -> String = Judgement::picture;

implements! { Placement: Copy, Debug, PartialEq, Serialize, ToSchema }
has_fields! { Placement { block: Block, cell: Cell } }

implements! { Block: Copy, Debug, Eq, Serialize, ToSchema }
has_only_variants! { Block { Reflect, Opaque, Refract } }

implements! { Grid: Clone, Debug, Eq, IndexMut<Cell>, Serialize }
const _: fn(&Grid) -> Vec<String> = Grid::rows;

implements! { Laser: Copy, Debug, Ord, Hash, DeserializeOwned, ToSchema }
has_only_fields! { Laser { x: i64, y: i64, dx: i64, dy: i64 } }

implements! { Point: Copy, Debug, Ord, Hash, Serialize, DeserializeOwned, ToSchema, Display }
has_only_fields! { Point { x: i64, y: i64 } }

implements! { GenerateRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { GenerateRequest {
    level_size: Option<Vec<i64>>,
    blocks: Option<Blocks>,
    difficulty: Option<Difficulty>,
    solutions: Option<Solutions>,
    count: Option<i64>,
    seed: Option<i64>,
    time_limit_ms: Option<i64>,
}}
const _: fn(&GenerateRequest) -> Result<Generator, Invalid> = GenerateRequest::validate;

implements! { GeneratedLevel: Clone, Debug, Serialize, DeserializeOwned, ToSchema }
has_fields! { GeneratedLevel {
    bff: String,
    solution: Vec<String>,
    solution_count: u64,
    difficulty: Difficulty,
}}

implements! { Generator: Debug, Batch }

implements! { Blocks: Copy, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { Blocks { reflect: Option<i64>, opaque: Option<i64>, refract: Option<i64> } }

implements! { CheckRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { CheckRequest {
    bff: Option<String>,
    grid: Option<Vec<String>>,
    blocks: Option<Blocks>,
    lasers: Option<Vec<Laser>>,
    targets: Option<Vec<Point>>,
    count_limit: Option<i64>,
    time_limit_ms: Option<i64>,
    solution: Vec<String>,
}}
const _: fn(&CheckRequest) -> Result<Puzzle, Invalid> = CheckRequest::validate;

implements! { Puzzle: Debug }
const _: fn(&Puzzle) -> Demand = Puzzle::demand;
const _: fn(&Puzzle, &Budget) -> Answer = Puzzle::solve;
const _: fn(&Puzzle, &[String]) -> Result<Judgement, Invalid> = Puzzle::check;
const _: fn(&Puzzle) -> Duration = Puzzle::time_limit;

implements! { SolveRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { SolveRequest {
    bff: Option<String>,
    grid: Option<Vec<String>>,
    blocks: Option<Blocks>,
    lasers: Option<Vec<Laser>>,
    targets: Option<Vec<Point>>,
    count_limit: Option<i64>,
    time_limit_ms: Option<i64>,
}}
const _: fn(&SolveRequest) -> Result<Puzzle, Invalid> = SolveRequest::validate;
const _: fn(&str) -> SolveRequest = SolveRequest::new;

const _: fn(&GeneratedLevel, usize) -> String = level_file;
const _: fn(&[GeneratedLevel], usize, &str) -> String = contact_sheet;
