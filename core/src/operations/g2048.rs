//! The operations of 2048.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::g2048_review::REVIEW;
use super::game::{Game, Operation, Work};
use super::job::{Job, JobRequest, Tally};
use super::read::read;
use super::search::{Request, Search};
use crate::budget::{Budget, Demand};
use crate::games::g2048::{
    self, Answer, CheckRequest, Judgement, Move, PlayRequest, Puzzle, SolveRequest, Summary,
};
use crate::games::sheet::Thumbnail;
use crate::input::Invalid;
use crate::production::{Producer, read_item};

pub(super) static GAME: Game = Game {
    name: "2048",
    identifier: "g2048",
    title: "2048",
    operations: &[SOLVE, CHECK, READ, PLAY, REVIEW],
};

const SOLVE: Operation = Operation {
    verb: "solve",
    summary: "Find the best move",
    description: "Values every legal move. At the time limit it answers with the deepest search \
        that has finished.",
    examples: &[
        (
            "A hint",
            r#"{"board": [[0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]]}"#,
        ),
        (
            "Minimax with weights of your own",
            r#"{
                "board": [[2, null, null], [4, 2, null], [16, 8, 8]],
                "algorithm": "minimax", "depth": 4, "weights": {"corner": 20}
            }"#,
        ),
    ],
    command_example: "--board 0,0,2,0/4,0,0,0/8,4,2,0/64,32,16,16",
    work: Work::Search(Search::of::<SolveRequest>()),
};

const CHECK: Operation = Operation {
    verb: "check",
    summary: "Judge a player's own move",
    description: "Says whether it is legal, and how much value it gives up against the best move.",
    examples: &[(
        "Out of the corner",
        r#"{"board": [[0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]], "move": "up"}"#,
    )],
    command_example: "--board 0,0,2,0/4,0,0,0/8,4,2,0/64,32,16,16 --move up",
    work: Work::Search(Search::of::<CheckRequest>()),
};

const READ: Operation = read::<SolveRequest>(
    &[(
        "With blanks",
        r#"{"board": [[2, null, 4], [null, 8, null]]}"#,
    )],
    "--board 2,0,4/0,8,0/16,0,0",
);

const PLAY: Operation = Operation {
    verb: "play",
    summary: "Play whole games",
    description: "A job in which the solver plays against random spawns.",
    examples: &[
        (
            "Three quick games",
            r#"{"games": 3, "depth": 1, "seed": 7}"#,
        ),
        (
            "A recorded opening",
            r#"{"size": [4, 5], "record": true, "max_moves": 20}"#,
        ),
    ],
    command_example: "--games 3 --depth 1 --seed 7 --format text",
    work: Work::Job(Job::of::<PlayRequest>()),
};

impl Request for SolveRequest {
    type Puzzle = Puzzle;
    type Answer = Answer;

    fn validate(&self) -> Result<Puzzle, Invalid> {
        self.validate()
    }

    fn demand(puzzle: &Puzzle) -> Option<Demand> {
        Some(puzzle.demand())
    }

    fn time_limit(puzzle: &Puzzle) -> Duration {
        puzzle.time_limit()
    }

    fn answer(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Answer, Invalid> {
        Ok(puzzle.solve(budget))
    }

    fn picture(answer: &Answer) -> String {
        answer.picture()
    }
}

impl Request for CheckRequest {
    type Puzzle = (Puzzle, Move);
    type Answer = Judgement;

    fn validate(&self) -> Result<(Puzzle, Move), Invalid> {
        self.validate()
    }

    fn demand((puzzle, _): &(Puzzle, Move)) -> Option<Demand> {
        Some(puzzle.demand())
    }

    fn time_limit((puzzle, _): &(Puzzle, Move)) -> Duration {
        puzzle.time_limit()
    }

    fn answer(
        &self,
        (puzzle, played): &(Puzzle, Move),
        budget: &Budget,
    ) -> Result<Judgement, Invalid> {
        Ok(puzzle.check(*played, budget))
    }

    fn picture(judgement: &Judgement) -> String {
        judgement.picture()
    }
}

/// All that a summary needs of a played game, whose turns may be many.
#[derive(Deserialize)]
struct Totals {
    score: u64,
    max_tile: u64,
}

#[derive(Default)]
struct Scores(Vec<(u64, u64)>);

impl Tally for Scores {
    fn add(&mut self, game: &str) {
        let Totals { score, max_tile } = read_item(game);
        self.0.push((score, max_tile));
    }

    fn fields(&self) -> Map<String, Value> {
        match json!(Summary::new(self.0.iter().copied())) {
            Value::Object(fields) => fields,
            _ => Map::new(),
        }
    }
}

impl JobRequest for PlayRequest {
    type Item = g2048::Game;

    const SHEET_NOTE: &str = g2048::SHEET_NOTE;
    const ITEMS: &str = "games";

    fn validate(&self) -> Result<impl Producer + 'static, Invalid> {
        self.validate()
    }

    fn tally() -> Option<Box<dyn Tally>> {
        Some(Box::<Scores>::default())
    }

    fn text(game: &g2048::Game, number: usize) -> String {
        g2048::game_line(game, number)
    }

    fn thumbnail(game: &g2048::Game) -> Thumbnail {
        g2048::thumbnail(game)
    }
}
