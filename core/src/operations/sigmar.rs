//! The operations of Sigmar's Garden.

use std::time::Duration;

use super::detect::Detect;
use super::game::{Game, Operation, Work};
use super::job::{Job, JobRequest};
use super::read::read;
use super::search::{FileForm, Reading, Request, Search, unsolved};
use crate::budget::{Budget, Demand};
use crate::games::Cell;
use crate::games::headings::is_heading;
use crate::games::sheet::Thumbnail;
use crate::games::sigmar::{
    self, Answer, CheckRequest, GenerateRequest, GeneratedLevel, Judgement, Puzzle, SolveRequest,
};
use crate::input::Invalid;
use crate::production::Producer;
use crate::vision;

pub(super) static GAME: Game = Game {
    name: "sigmar",
    identifier: "sigmar",
    title: "Sigmar's Garden",
    operations: &[SOLVE, CHECK, READ, DETECT, GENERATE],
};

const SOLVE: Operation = Operation {
    verb: "solve",
    summary: "Clear a board",
    description: "Finds the moves that clear a full deal or a game in progress, or proves that \
        there are none and says why.",
    examples: &[
        (
            "A full deal",
            r#"{"board": [
                "w..s..", ".v.aamm", "..2mwa..", "..qf.w4..", "q.ef5eew..", ".fseq6aefva",
                ".fw.fa.w..", "vma3eqsv.", "..qwaef1", ".f...w.", "e...s."
            ]}"#,
        ),
        (
            "A game in progress",
            r#"{"board": [
                "......", ".......", "........", ".........", "....vq....", "....a6m....",
                "....s5....", ".........", "........", ".......", "......"
            ]}"#,
        ),
        (
            "A misread marble",
            r#"{"board": [
                "......", ".......", "........", ".........", "....vq....", "....a6v....",
                "....s5....", ".........", "........", ".......", "......"
            ]}"#,
        ),
    ],
    command_example: "deals.txt --level 2",
    work: Work::Search(Search::of::<SolveRequest>()),
};

const CHECK: Operation = Operation {
    verb: "check",
    summary: "Judge a player's own moves",
    description: "Finds the first illegal move, and says whether the game can still be won and by \
        which next move.",
    examples: &[
        (
            "A hint after one move",
            r#"{"moves": [[[4, 4], [5, 6]]], "board": [
                "......", ".......", "........", ".........", "....vq....", "....a6m....",
                "....s5....", ".........", "........", ".......", "......"
            ]}"#,
        ),
        (
            "Gold too early",
            r#"{
                "board": [
                    "......", ".......", "........", ".........", "....vq....", "....a6m....",
                    "....s5....", ".........", "........", ".......", "......"
                ],
                "moves": [{"cells": [[4, 4], [5, 6]], "marbles": ["v", "m"]}, {"cells": [[5, 5]]}]
            }"#,
        ),
    ],
    command_example: "deals.txt --level 2 --moves '[[[0, 0], [10, 5]]]'",
    work: Work::Search(Search::of::<CheckRequest>()),
};

const READ: Operation = read::<SolveRequest>(
    &[(
        "Row by row",
        r#"{"board": [
            "......", ".......", "........", ".........", "....vq....", "....a6m....",
            "....s5....", ".........", "........", ".......", "......"
        ]}"#,
    )],
    "deals.txt --level 2",
);

const DETECT: Operation = Operation {
    verb: "detect",
    summary: "Read a screenshot",
    description: "Finds the board in a desktop or in a crop, and reads its marbles, lit and faded.",
    examples: &[],
    command_example: "screenshot.png --solve",
    work: Work::Detect(Detect::of::<SolveRequest>(vision::Game::Sigmar)),
};

const GENERATE: Operation = Operation {
    verb: "generate",
    summary: "Make deals",
    description: "A job that makes solvable deals, shaped like the game's, and graded by how often \
        random play wins.",
    examples: &[("Hard deals", r#"{"difficulty": "hard", "count": 3}"#)],
    command_example: "--difficulty hard --count 3 --format text > deals.txt",
    work: Work::Job(Job::of::<GenerateRequest>()),
};

const LEVEL_FILE: FileForm = FileForm {
    name: "a level file",
    query_fields: &["time_limit_ms"],
    example: "# A game in progress\n\
        ....../......./......../........./....vq..../....a6m..../\n\
        ....s5..../........./......../......./......\n",
    reading: Reading::IntoField {
        field: "board",
        is_meant: |text| {
            // A deal has 36 empty cells, and a game in progress more. Other text has few dots.
            const FEWEST_DOTS: usize = 20;
            text.matches('.').count() >= FEWEST_DOTS || text.lines().any(is_heading)
        },
    },
};

impl Request for SolveRequest {
    type Puzzle = Puzzle;
    type Answer = Answer;

    const FILE_FORM: Option<FileForm> = Some(LEVEL_FILE);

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

    fn failure(answer: &Answer) -> Option<String> {
        unsolved(answer.status, answer.reason.as_deref())
    }

    fn touches(answer: &Answer) -> Vec<Cell> {
        let clicks = answer.moves.iter().flat_map(|step| &step.cells);
        clicks.copied().collect()
    }
}

impl Request for CheckRequest {
    type Puzzle = Puzzle;
    type Answer = Judgement;

    const FILE_FORM: Option<FileForm> = Some(LEVEL_FILE);

    fn validate(&self) -> Result<Puzzle, Invalid> {
        self.validate()
    }

    fn demand(puzzle: &Puzzle) -> Option<Demand> {
        Some(puzzle.demand())
    }

    fn time_limit(puzzle: &Puzzle) -> Duration {
        puzzle.time_limit()
    }

    fn answer(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Judgement, Invalid> {
        Ok(puzzle.check(self.moves(), budget))
    }

    fn picture(judgement: &Judgement) -> String {
        judgement.picture()
    }
}

impl JobRequest for GenerateRequest {
    type Item = GeneratedLevel;

    const SHEET_NOTE: &str = sigmar::KEY;

    fn validate(&self) -> Result<impl Producer + 'static, Invalid> {
        self.validate()
    }

    fn text(level: &GeneratedLevel, number: usize) -> String {
        sigmar::level_file(level, number)
    }

    fn thumbnail(level: &GeneratedLevel) -> Thumbnail {
        sigmar::thumbnail(level)
    }
}
