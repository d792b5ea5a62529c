//! `puzzled::games::pad`

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::IndexMut;
use std::time::Duration;

use puzzled::budget::{Budget, Demand, Stats};
use puzzled::games::pad::{
    Answer, Board, CheckRequest, Combo, Move, Orb, ProfileKind, ProfileRequest, ProfileResult,
    Puzzle, Shape, Solution, SolveRequest,
};
use puzzled::games::{Cell, Rows};
use puzzled::input::Invalid;
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

implements! { Answer: Clone, Debug, Serialize, ToSchema }
has_fields! { Answer { best: Solution, alternatives: Vec<Solution>, stats: Stats } }

implements! { Solution: Clone, Debug, PartialEq, Serialize, ToSchema }
has_fields! { Solution {
    board: Board,
    path: Vec<Cell>,
    moves: Vec<Move>,
    steps: usize,
    combo_count: usize,
    max_combos: usize,
    combos: Vec<Combo>,
    multiplier: f64,
    expected_combos: Option<f64>,
    dragged_board: Board,
    final_board: Board,
    profiles: Vec<ProfileResult>,
    replay_url: String,
}}
const _: fn(&Solution) -> String = Solution::picture;

implements! {
    Board: Copy, Eq, Hash, IndexMut<Cell, Output = Option<Orb>>, Display, Debug, Serialize,
}

implements! { Orb: Copy, Debug, Ord, Hash, Serialize }
has_only_variants! { Orb {
    Fire, Water, Wood, Light, Dark, Heal, Jammer, Poison, MortalPoison, Bomb, Unseen,
}}
const _: fn(Orb) -> char = Orb::letter;

implements! { Move: Copy, Debug, Eq, Serialize, ToSchema }
has_only_variants! { Move { Up, Down, Left, Right, UpLeft, UpRight, DownLeft, DownRight } }

implements! { ProfileKind: Copy, Debug, Eq, Serialize, DeserializeOwned, ToSchema }
has_variants! { ProfileKind {
    Combo, Colour, TwoWay, L, T, Plus, Square, Row, Column, Soybean, Size, Orb,
}}

implements! { ProfileRequest: Clone, Debug, DeserializeOwned, ToSchema }
has_fields! { ProfileRequest {
    kind: ProfileKind,
    target: Option<i64>,
    exact: Option<bool>,
    orbs: Option<String>,
    count: Option<i64>,
    weights: Option<BTreeMap<String, f64>>,
    size: Option<i64>,
    remaining: Option<i64>,
}}
const _: fn(ProfileKind) -> ProfileRequest = ProfileRequest::new;

implements! { ProfileResult: Clone, Debug, PartialEq, Serialize, ToSchema }
has_fields! { ProfileResult { kind: ProfileKind, achieved: usize, met: bool } }

implements! { CheckRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { CheckRequest {
    board: Rows,
    min_erase: Option<i64>,
    max_steps: Option<i64>,
    diagonal: Option<bool>,
    start: Option<Cell>,
    sealed: Option<Vec<Cell>>,
    unmatchable: Option<String>,
    profiles: Option<Vec<ProfileRequest>>,
    skyfall: Option<bool>,
    beam_size: Option<i64>,
    alternatives: Option<i64>,
    time_limit_ms: Option<i64>,
    path: Vec<Cell>,
}}
const _: fn(&CheckRequest) -> Result<Puzzle, Invalid> = CheckRequest::validate;

implements_but_may_not_unwind! { Puzzle: Debug }
const _: fn(&Puzzle) -> Demand = Puzzle::demand;
const _: fn(&Puzzle, &Budget) -> Answer = Puzzle::solve;
const _: fn(&Puzzle, &[Cell], &Budget) -> Result<Answer, Invalid> = Puzzle::check;
const _: fn(&Puzzle) -> Duration = Puzzle::time_limit;

implements! { SolveRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { SolveRequest {
    board: Rows,
    min_erase: Option<i64>,
    max_steps: Option<i64>,
    diagonal: Option<bool>,
    start: Option<Cell>,
    sealed: Option<Vec<Cell>>,
    unmatchable: Option<String>,
    profiles: Option<Vec<ProfileRequest>>,
    skyfall: Option<bool>,
    beam_size: Option<i64>,
    alternatives: Option<i64>,
    time_limit_ms: Option<i64>,
}}
const _: fn(&str) -> SolveRequest = SolveRequest::new;
const _: fn(&SolveRequest) -> Result<Puzzle, Invalid> = SolveRequest::validate;

implements! { Combo: Clone, Debug, PartialEq, Serialize, ToSchema }
has_fields! { Combo { orb: Orb, cells: Vec<Cell>, wave: usize, shapes: Vec<Shape> } }

implements! { Shape: Copy, Debug, Eq, Serialize, ToSchema }
has_variants! { Shape { TwoWay, L, T, Plus, Square, Row, Column, Soybean } }

#[cfg(feature = "tuning")]
mod tuning {
    use std::io;

    use clap::Args;
    use puzzled::games::pad::tuning::{Fitting, Training, fit, train};

    implements! { Fitting: Args }

    implements! { Training: Args }

    const _: fn(&Fitting) = fit;
    const _: fn(&Training) -> io::Result<()> = train;
}
