//! The operations of card matching.

use std::time::Duration;

use serde_json::Value;

use super::game::{Game, Operation, Work};
use super::job::{Job, JobRequest};
use super::read::read;
use super::search::{FileForm, Reading, Request, Search, unsolved};
use crate::budget::{Budget, Demand};
use crate::games::cards::{
    self, Answer, Card, CheckRequest, GenerateRequest, GeneratedLevel, Judgement, Layout, Puzzle,
    SolveRequest,
};
use crate::games::sheet::Thumbnail;
use crate::input::{Invalid, decode};
use crate::production::Producer;

/// The most bytes in a card, as JSON without spaces. Real cards have about a hundred, and every
/// generated level repeats its cards twice.
const LARGEST_CARD: usize = 4096;

pub(super) static GAME: Game = Game {
    name: "cards",
    identifier: "cards",
    title: "Cards",
    operations: &[SOLVE, CHECK, READ, GENERATE],
};

const SOLVE: Operation = Operation {
    verb: "solve",
    summary: "Solve a level",
    description: "Puts every free card where it matches its neighbours, and counts the ways; or \
        proves that there is none and says why.",
    examples: &[
        (
            "A row",
            r#"{
                "rule": "color,number", "free_cards": ["B3", "R3"],
                "level_layout": ["R1", null, null, "B7"], "count_limit": 100
            }"#,
        ),
        (
            "A hole and a wild card",
            r##"{
                "rule": ["color", "number"],
                "free_cards": [
                    "G1", "G5", "B5", {"name": "wild", "color": ["red", "green", "blue"]}
                ],
                "level_layout": [["R1", null, null], [null, "#", null]]
            }"##,
        ),
    ],
    command_example: "--rule color,number --free-cards B3,R3 --level-layout R1,,,B7",
    work: Work::Search(Search::of::<SolveRequest>()),
};

const CHECK: Operation = Operation {
    verb: "check",
    summary: "Judge a player's own placement, and give a hint",
    description: "Lists the neighbours that do not match. The placement need not be finished. It \
        says whether the player can still win, with a next move or the fewest cards to take back.",
    examples: &[
        (
            "Two cards swapped",
            r#"{
            "rule": "color,number", "free_cards": ["B3", "R3"],
            "level_layout": ["R1", null, null, "B7"], "solution": ["R1", "B3", "R3", "B7"]
        }"#,
        ),
        (
            "A first hint",
            r#"{
            "rule": "color,number", "free_cards": ["B3", "R3"],
            "level_layout": ["R1", null, null, "B7"]
        }"#,
        ),
    ],
    command_example: "level.json --solution R1,R3,B3,B7",
    work: Work::Search(Search::of::<CheckRequest>()),
};

const READ: Operation = read::<SolveRequest>(
    &[(
        "Short codes",
        r#"{"rule": "color|number", "free_cards": ["R3"], "level_layout": ["R1", null, "B3"]}"#,
    )],
    "level.json",
);

const GENERATE: Operation = Operation {
    verb: "generate",
    summary: "Make levels",
    description: "A job that makes distinct levels, each with its win rate and its number of \
        solutions proved. If the wishes conflict it fails, names the one to blame, and says what \
        is reachable.",
    examples: &[
        (
            "From the built-in deck",
            r#"{"rule": "color,number", "level_size": [3, 4], "difficulty": "expert", "count": 3}"#,
        ),
        (
            "Exact cards on a layout",
            r#"{
                "rule": "color,number", "cards": ["R3", "B3", "R1", "B7"],
                "level_layout": ["R1", null, null, "B7"], "difficulty": "expert"
            }"#,
        ),
        (
            "Starters and a range",
            r#"{
                "rule": "color,number", "starter_cards": ["R1", "G7"], "level_size": ["<=6"],
                "solutions": {"min": 2, "max": 5}, "seed": 7
            }"#,
        ),
        (
            "A campaign",
            r#"{
                "rule": "color,number", "must_use": "color,number", "order": "rising",
                "stages": [
                    {"level_size": [5], "win_rate": {"min": 0.5, "max": 0.9}, "count": 3},
                    {"level_size": [3, 3], "win_rate": {"min": 0.05, "max": 0.5}, "count": 3}
                ]
            }"#,
        ),
    ],
    command_example: "--rule color,number --level-size 3,4 --difficulty expert --format text",
    work: Work::Job(Job::of::<GenerateRequest>()),
};

const LEVEL_FILE: FileForm = FileForm {
    name: "a level file of Python literals",
    query_fields: &["count_limit", "time_limit_ms", "rate"],
    example: "rule = 'color,number'\nfree_cards = ['B3', 'R3']\n\
        level_layout = ['R1', None, None, 'B7']\n",
    reading: Reading::AsFields(cards::read_level),
};

impl Request for SolveRequest {
    type Puzzle = Puzzle;
    type Answer = Answer;

    const FILE_FORM: Option<FileForm> = Some(LEVEL_FILE);

    fn validate(&self) -> Result<Puzzle, Invalid> {
        require_small("free_cards", &self.free_cards)?;
        require_small_in("level_layout", Some(&self.level_layout))?;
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
}

impl Request for CheckRequest {
    type Puzzle = Puzzle;
    type Answer = Judgement;

    const FILE_FORM: Option<FileForm> = Some(FileForm {
        query_fields: &["time_limit_ms"],
        ..LEVEL_FILE
    });

    fn validate(&self) -> Result<Puzzle, Invalid> {
        require_small("free_cards", &self.free_cards)?;
        require_small_in("level_layout", Some(&self.level_layout))?;
        require_small_in("solution", Some(&self.solution))?;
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

    const SHEET_NOTE: &str = cards::KEY;
    const NOTATION: &str = "JSON or Python literals";

    fn read(bytes: &[u8]) -> Result<Value, Invalid> {
        cards::read_wishes(&decode(bytes))
    }

    fn validate(&self) -> Result<impl Producer + 'static, Invalid> {
        self.validate()
    }

    fn validate_stored(&self) -> Result<impl Producer + 'static, Invalid> {
        self.validate_stored()
    }

    fn require_servable(&self) -> Result<(), Invalid> {
        require_small_wishes(
            [&self.cards, &self.deck, &self.starter_cards],
            &self.level_layout,
        )?;
        for (index, stage) in self.stages.iter().flatten().enumerate() {
            let lists = [&stage.cards, &stage.deck, &stage.starter_cards];
            require_small_wishes(lists, &stage.level_layout)
                .map_err(|invalid| invalid.inside(&format!("stages[{index}]")))?;
        }
        Ok(())
    }

    fn text(level: &GeneratedLevel, number: usize) -> String {
        cards::level_file(level, number)
    }

    fn thumbnail(level: &GeneratedLevel) -> Thumbnail {
        cards::thumbnail(level)
    }
}

/// `lists` are the `cards`, the `deck` and the `starter_cards` of a request or a stage.
fn require_small_wishes(
    lists: [&Option<Vec<Card>>; 3],
    layout: &Option<Layout>,
) -> Result<(), Invalid> {
    for (field, cards) in ["cards", "deck", "starter_cards"].into_iter().zip(lists) {
        require_small(field, cards.as_deref().unwrap_or_default())?;
    }
    require_small_in("level_layout", layout.as_ref())
}

fn require_small(field: &str, cards: &[Card]) -> Result<(), Invalid> {
    for (index, card) in cards.iter().enumerate() {
        if let Some(excess) = excess(card) {
            return Err(Invalid::value(&format!("{field}[{index}]"), excess));
        }
    }
    Ok(())
}

fn require_small_in(field: &str, layout: Option<&Layout>) -> Result<(), Invalid> {
    let Some(layout) = layout else {
        return Ok(());
    };
    for cell in layout.slots() {
        if let Some(excess) = layout[cell].card().and_then(excess) {
            return Err(Invalid::value(field, format!("at {cell}, {excess}")));
        }
    }
    Ok(())
}

/// Why the card is too large, if it is.
fn excess(card: &Card) -> Option<String> {
    let json = serde_json::to_string(card).expect("a card is plain data");
    (json.len() > LARGEST_CARD).then(|| {
        format!(
            "the card has {} bytes, but may have {LARGEST_CARD} at most; give long texts and \
             pictures by name or by link",
            json.len()
        )
    })
}
