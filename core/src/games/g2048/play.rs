//! Whole games, played by the solver.

use std::collections::BTreeMap;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::board::{Board, Move, tile};
use super::rules;
use super::solve::{Solver, Strategy};
use crate::budget::{Budget, Spent};
use crate::games::Cell;
use crate::hash::mix;
use crate::production::{Attempt, Item, Order, Producer, Task, read_item};

/// More than any game on 4×4 lasts.
pub(super) const MOST_RECORDED_MOVES: usize = 200_000;
const OPENING_TILES: u64 = 2;
/// A summary gives the rate of every tile up to this one, even if no game reached it.
const LEAST_TOP_TILE: u64 = 32768;

/// A validated request to play. It is a [`Producer`] of [`Game`]s.
#[derive(Debug)]
pub struct Match {
    pub(super) order: Order,
    pub(super) strategy: Strategy,
    /// If it is empty, each game puts two tiles on it.
    pub(super) start: Board,
    pub(super) max_moves: usize,
    pub(super) target_tile: Option<u64>,
    pub(super) record: bool,
}

/// A game that was played.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = G2048Game)]
#[non_exhaustive]
pub struct Game {
    /// The sum of all merged tiles.
    #[schema(example = 386412)]
    pub score: u64,
    /// The largest tile at the end.
    #[schema(example = 16384)]
    pub max_tile: u64,
    /// The moves that were made.
    #[schema(example = 14803)]
    pub move_count: usize,
    /// False if it stopped at `max_moves` or `target_tile` with a move left.
    #[schema(example = true)]
    pub game_over: bool,
    /// The board at the end.
    #[schema(value_type = Vec<Vec<u64>>, example = json!([[2, 4, 2], [16, 64, 8], [512, 128, 32]]))]
    pub final_board: Board,
    /// With `record`: the board at the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<u64>>>, nullable = false, example = json!([
        [2, 0, 0], [0, 0, 0], [0, 4, 0]
    ]))]
    pub start: Option<Board>,
    /// With `record`: every move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub turns: Option<Vec<Turn>>,
}

/// A move, and the spawn after it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = G2048Turn)]
#[non_exhaustive]
pub struct Turn {
    /// The move.
    pub r#move: Move,
    /// Where the new tile appeared.
    pub cell: Cell,
    /// 2 or 4.
    #[schema(example = 2)]
    pub tile: u64,
}

impl Turn {
    /// The move `way`, after which `tile` appeared on `cell`.
    pub fn new(way: Move, cell: Cell, tile: u64) -> Self {
        Self {
            r#move: way,
            cell,
            tile,
        }
    }
}

/// A game under way. A paused one is stored with its job, so a later release must still read it.
#[derive(Serialize, Deserialize)]
struct GameState {
    /// With the number of moves it decides each spawn, so no generator's state needs keeping.
    seed: u64,
    board: Board,
    score: u64,
    move_count: usize,
    /// If the game is recorded, a digit for each move.
    moves: String,
}

impl GameState {
    fn new(settings: &Match, seed: u64) -> Self {
        let mut board = settings.start;
        if board.largest_tile() == 0 {
            for opening in 1..=OPENING_TILES {
                // These count down from the top, so that no move's number is the same.
                let word = random_word(seed, u64::MAX - opening);
                spawn_at_random(&mut board, settings.strategy.four_chance, word);
            }
        }
        Self {
            seed,
            board,
            score: 0,
            move_count: 0,
            moves: String::new(),
        }
    }

    fn play(&mut self, way: Move, four_chance: f64) -> Turn {
        let slide = rules::slide(&self.board, way).expect("the search's move is legal");
        self.board = slide.board;
        self.score += slide.points;
        self.move_count += 1;
        let word = random_word(self.seed, self.move_count as u64);
        let cell = spawn_at_random(&mut self.board, four_chance, word);
        Turn::new(way, cell, tile(self.board[cell]))
    }
}

/// Puts a 2 or a 4 on an empty cell, and returns the cell. The high half of the random word `word`
/// picks the cell, and the low half the tile.
fn spawn_at_random(board: &mut Board, four_chance: f64, word: u64) -> Cell {
    let empty_count = rules::empty_cells(board).count() as u64;
    let pick = ((word >> 32) * empty_count) >> 32;
    let cell = rules::empty_cells(board)
        .nth(pick as usize)
        .expect("a move leaves an empty cell");
    let is_four = f64::from(word as u32) < four_chance * (1u64 << 32) as f64;
    board[cell] = if is_four { 2 } else { 1 };
    cell
}

fn random_word(seed: u64, turn: u64) -> u64 {
    mix(mix(seed, turn), seed)
}

impl Match {
    fn stops_at(&self, state: &GameState) -> bool {
        let is_reached = |target| state.board.largest_tile() >= target;
        state.move_count >= self.max_moves || self.target_tile.is_some_and(is_reached)
    }
}

/// What a paused game and a finished one both have.
#[derive(Deserialize)]
struct Length {
    move_count: u64,
}

impl Producer for Match {
    fn order(&self) -> Order {
        self.order
    }

    fn moves(&self, attempt: &Attempt) -> u64 {
        match attempt {
            Attempt::Paused(json) | Attempt::Made(Item { json, .. }) => {
                read_item::<Length>(json).move_count
            }
            _ => 0,
        }
    }

    fn attempt(&self, task: Task, budget: &Budget) -> Result<Attempt, Spent> {
        let mut state = match task.draft {
            Some(draft) => read_item(&draft),
            None => GameState::new(self, mix(task.seed, task.number)),
        };
        let mut solver = Solver::new(self.strategy, budget);
        while !self.stops_at(&state)
            && let Some(way) = solver.choose(&state.board)?
        {
            state.play(way, self.strategy.four_chance);
            if self.record {
                state.moves.push(char::from(b'0' + way as u8));
            }
            if Instant::now() >= task.pause_at {
                let draft = serde_json::to_string(&state).expect("a game is plain data");
                return Ok(Attempt::Paused(draft));
            }
        }
        let mut replay = GameState::new(self, state.seed);
        let start = self.record.then_some(replay.board);
        let turn = |digit: u8| {
            let way = Move::ALL[usize::from(digit - b'0')];
            replay.play(way, self.strategy.four_chance)
        };
        let game = Game {
            score: state.score,
            max_tile: state.board.largest_tile(),
            move_count: state.move_count,
            game_over: rules::is_over(&state.board),
            final_board: state.board,
            start,
            turns: self.record.then(|| state.moves.bytes().map(turn).collect()),
        };
        Ok(Attempt::Made(Item::new(&game, task.number)))
    }
}

/// What some games come to. With no game, every figure is 0.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Of the scores.
    pub mean_score: f64,
    /// Of that mean.
    pub standard_error: f64,
    /// Of the scores.
    pub median_score: f64,
    /// The share of games that reached each tile, up to at least 32768.
    pub tile_rates: BTreeMap<u64, f64>,
}

impl Summary {
    /// The summary of these games.
    pub fn of(games: &[Game]) -> Self {
        Self::new(games.iter().map(|game| (game.score, game.max_tile)))
    }

    /// From each game's score and largest tile.
    pub fn new(games: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let (mut scores, tiles): (Vec<f64>, Vec<u64>) = games
            .into_iter()
            .map(|(score, tile)| (score as f64, tile))
            .unzip();
        scores.sort_by(f64::total_cmp);
        let count = scores.len().max(1) as f64;
        // These fold from 0, because an empty `sum` is -0.
        let mean_score = scores.iter().fold(0.0, |sum, score| sum + score) / count;
        let squares = scores.iter().map(|score| (score - mean_score).powi(2));
        let variance = squares.fold(0.0, |sum, square| sum + square) / (count - 1.0).max(1.0);
        let score_at = |index: usize| scores.get(index).copied().unwrap_or(0.0);
        let lower_median = score_at(scores.len().saturating_sub(1) / 2);
        let upper_median = score_at(scores.len() / 2);
        let rate = |tile: u64| {
            let reached = tiles.iter().filter(|&&largest| largest >= tile).count();
            (tile, reached as f64 / count)
        };
        let largest = tiles.iter().copied().fold(LEAST_TOP_TILE, u64::max);
        Self {
            mean_score,
            standard_error: (variance / count).sqrt().round(),
            median_score: lower_median.midpoint(upper_median),
            tile_rates: (1..=largest.ilog2() as u8).map(tile).map(rate).collect(),
        }
    }
}

impl Game {
    pub(super) fn caption(&self) -> String {
        let ending = if self.game_over { "" } else { ", stopped" };
        format!("score {}, {} moves{ending}", self.score, self.move_count)
    }
}

/// One line of text on a game.
pub fn game_line(game: &Game, number: usize) -> String {
    format!(
        "Game {number}: {}, largest tile {}\n",
        game.caption(),
        game.max_tile
    )
}
