//! `puzzled::games::cards`

use std::fmt::{Debug, Display};
use std::ops::IndexMut;
use std::time::Duration;

use puzzled::budget::{Budget, Demand, Stats};
use puzzled::games::batch::Batch;
use puzzled::games::cards::{
    Answer, Card, CheckRequest, GenerateRequest, GeneratedLevel, Generator, Judgement, Layout,
    LevelSize, Puzzle, Rule, Slot, SolveRequest, contact_sheet, level_file,
};
use puzzled::games::{Cell, Difficulty, Solutions, Status};
use puzzled::input::Invalid;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use utoipa::ToSchema;

implements! { Answer: Clone, Debug, Serialize, ToSchema }
has_fields! { Answer {
    status: Status,
    reason: Option<String>,
    solution: Option<Layout>,
    solution_count: u64,
    count_exact: bool,
    stats: Stats,
}}
const _: fn(&Answer) -> String = Answer::picture;

implements! { Judgement: Clone, Debug, Serialize, ToSchema }
has_fields! { Judgement { solved: bool, reason: Option<String>, conflicts: Vec<[Cell; 2]> } }
const _: fn(&Judgement) -> String = Judgement::picture;

implements! {
    Layout: Clone, Debug, Default, PartialEq, Serialize, IndexMut<Cell, Output = Slot>,
    DeserializeOwned, ToSchema,
}
const _: fn(&Layout) -> &[Vec<Slot>] = Layout::rows;

implements! { Slot: Clone, Debug, PartialEq, Serialize }
has_only_variants! { Slot { Hole, Open, Card(Card) } }
const _: fn(&Slot) -> Option<&Card> = Slot::card;

implements! { Card: Clone, Debug, PartialEq, Display, Serialize, DeserializeOwned, ToSchema }
const _: fn(&Card) -> &Map<String, Value> = Card::attributes;

implements! {
    Rule: Clone, Debug, Default, PartialEq, Display, Serialize, DeserializeOwned, ToSchema,
}

implements! { GenerateRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { GenerateRequest {
    rule: Rule,
    cards: Option<Vec<Card>>,
    deck: Option<Vec<Card>>,
    starter_cards: Option<Vec<Card>>,
    level_size: Option<LevelSize>,
    level_layout: Option<Layout>,
    difficulty: Option<Difficulty>,
    solutions: Option<Solutions>,
    max_locked: Option<i64>,
    count: Option<i64>,
    seed: Option<i64>,
    time_limit_ms: Option<i64>,
}}
const _: fn(&GenerateRequest) -> Result<Generator, Invalid> = GenerateRequest::validate;

implements! { GeneratedLevel: Clone, Debug, Serialize, DeserializeOwned, ToSchema }
has_fields! { GeneratedLevel {
    rule: Rule,
    free_cards: Vec<Card>,
    level_layout: Layout,
    solution: Layout,
    solution_count: u64,
    count_exact: bool,
    difficulty: Difficulty,
    effort: f64,
}}

implements! { Generator: Batch }

implements! { LevelSize: Clone, Debug, DeserializeOwned, ToSchema }

implements! { CheckRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { CheckRequest {
    rule: Rule,
    free_cards: Vec<Card>,
    level_layout: Layout,
    solution: Layout,
    count_limit: Option<i64>,
    time_limit_ms: Option<i64>,
    solution_count: Option<i64>,
    count_exact: Option<bool>,
    difficulty: Option<Difficulty>,
    effort: Option<f64>,
}}
const _: fn(&CheckRequest) -> Result<Puzzle, Invalid> = CheckRequest::validate;

implements! { Puzzle: Debug }
const _: fn(&Puzzle) -> Demand = Puzzle::demand;
const _: fn(&Puzzle, &Budget) -> Answer = Puzzle::solve;
const _: fn(&Puzzle, &Layout) -> Result<Judgement, Invalid> = Puzzle::check;
const _: fn(&Puzzle) -> Duration = Puzzle::time_limit;

implements! { SolveRequest: Clone, Debug, Default, DeserializeOwned, ToSchema }
has_fields! { SolveRequest {
    rule: Rule,
    free_cards: Vec<Card>,
    level_layout: Layout,
    solution: Option<Layout>,
    count_limit: Option<i64>,
    time_limit_ms: Option<i64>,
    solution_count: Option<i64>,
    count_exact: Option<bool>,
    difficulty: Option<Difficulty>,
    effort: Option<f64>,
}}
const _: fn(&SolveRequest) -> Result<Puzzle, Invalid> = SolveRequest::validate;

const _: fn(&GeneratedLevel, usize) -> String = level_file;
const _: fn(&[GeneratedLevel], usize, &str) -> String = contact_sheet;
