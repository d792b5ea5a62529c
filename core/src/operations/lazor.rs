//! The operations of Lazor.

use std::time::Duration;

use super::format::Format;
use super::game::{Game, Operation, Work};
use super::job::{Job, JobRequest};
use super::read::read;
use super::refusal::{Code, Refusal};
use super::search::{FileForm, Reading, Request, Search, unsolved};
use crate::budget::{Budget, Demand};
use crate::games::lazor::{
    self, Answer, CheckRequest, GenerateRequest, GeneratedLevel, Judgement, Puzzle, SolveRequest,
};
use crate::games::sheet::Thumbnail;
use crate::input::Invalid;
use crate::production::Producer;

pub(super) static GAME: Game = Game {
    name: "lazor",
    identifier: "lazor",
    title: "Lazor",
    operations: &[SOLVE, CHECK, READ, GENERATE],
};

const SOLVE: Operation = Operation {
    verb: "solve",
    summary: "Solve a level",
    description: "Places every block so that every target is lit, and counts the ways; or proves \
        that there is none and says why.",
    examples: &[
        (
            "Field by field",
            r#"{
                "grid": ["ooo", "ooo", "oox"], "blocks": {"reflect": 2, "refract": 1},
                "lasers": [{"x": 0, "y": 1, "dx": 1, "dy": 1}],
                "targets": [{"x": 6, "y": 1}, {"x": 1, "y": 0}], "count_limit": 100
            }"#,
        ),
        (
            "A file in JSON",
            r#"{
            "bff": "GRID START\no o o\no o o\no o x\nGRID STOP\nA 2\nC 1\nL 0 1 1 1\nP 6 1\nP 1 0\n"
            }"#,
        ),
    ],
    command_example: "level.bff --format bff > solution.bff",
    work: Work::Search(Search::of::<SolveRequest>()),
};

const CHECK: Operation = Operation {
    verb: "check",
    summary: "Judge a player's own grid, and give a hint",
    description: "Traces the beams through the player's blocks, and lists the targets that they \
        miss. It says whether the grid can still be finished, and gives either a next move or the \
        fewest cells to clear.",
    examples: &[(
        "One block short",
        r#"{
        "bff": "GRID START\no o o\no o o\no o x\nGRID STOP\nA 2\nC 1\nL 0 1 1 1\nP 6 1\nP 1 0\n",
        "solution": ["ooo", "Aoo", "oCx"]
        }"#,
    )],
    command_example: "level.bff --solution ooo/ooC/AAx",
    work: Work::Search(Search::of::<CheckRequest>()),
};

const READ: Operation = read::<SolveRequest>(
    &[(
        "Typed by hand",
        r#"{"bff": "grid start\nooo\nooo\noox\ngrid stop\nA: 2\nc 1\nL 0,1,1,1\nP 6,1"}"#,
    )],
    "level.bff",
);

const GENERATE: Operation = Operation {
    verb: "generate",
    summary: "Make levels",
    description: "A job that makes distinct levels with a proved number of solutions and no \
        needless target.",
    examples: &[(
        "One solution each",
        r#"{
            "level_size": [4, 4], "blocks": {"reflect": 2, "refract": 1},
            "difficulty": "expert", "count": 3
        }"#,
    )],
    command_example: "--level-size 4,4 --blocks reflect=2,refract=1 --count 3 --format text",
    work: Work::Job(Job::of::<GenerateRequest>()),
};

const BFF: FileForm = FileForm {
    name: "a `.bff` file",
    query_fields: &["count_limit", "time_limit_ms"],
    example: "GRID START\no o o\no o o\no o x\nGRID STOP\nA 2\nC 1\nL 0 1 1 1\nP 6 1\nP 1 0\n",
    reading: Reading::IntoField {
        field: "bff",
        // The file's reader has advice for any other text too.
        is_meant: |_| true,
    },
};

impl Request for SolveRequest {
    type Puzzle = Puzzle;
    type Answer = Answer;

    const FORMATS: &[Format] = &[Format::Json, Format::Svg, Format::Bff];
    const FORMATS_HELP: &str = "`svg` gives a picture. `bff` gives the solution as a file, with \
        its blocks fixed in the grid.";
    const FILE_FORM: Option<FileForm> = Some(BFF);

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

    fn file(answer: &Answer) -> Result<String, Refusal> {
        answer.bff().ok_or_else(|| {
            let reason = Self::failure(answer).unwrap_or_default();
            let detail = format!("there is no solution to write: {reason}");
            Refusal::new(Code::NoSolution, detail)
        })
    }
}

impl Request for CheckRequest {
    type Puzzle = Puzzle;
    type Answer = Judgement;

    const FILE_FORM: Option<FileForm> = Some(FileForm {
        query_fields: &["time_limit_ms"],
        ..BFF
    });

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
        puzzle.check_within(&self.solution, budget)
    }

    fn picture(judgement: &Judgement) -> String {
        judgement.picture()
    }
}

impl JobRequest for GenerateRequest {
    type Item = GeneratedLevel;

    const SHEET_NOTE: &str = lazor::KEY;

    fn validate(&self) -> Result<impl Producer + 'static, Invalid> {
        self.validate()
    }

    fn text(level: &GeneratedLevel, number: usize) -> String {
        lazor::level_file(level, number)
    }

    fn thumbnail(level: &GeneratedLevel) -> Thumbnail {
        lazor::thumbnail(level)
    }
}
