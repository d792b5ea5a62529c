//! The operations of Puzzle & Dragons.

use std::time::Duration;

use super::detect::Detect;
use super::format::Format;
use super::game::{Game, Operation, Work};
use super::read::read;
use super::refusal::Refusal;
use super::search::{Request, Search};
use crate::budget::{Budget, Demand};
use crate::games::Cell;
use crate::games::pad::{Answer, CheckRequest, Puzzle, SolveRequest};
use crate::input::Invalid;
use crate::vision;

pub(super) static GAME: Game = Game {
    name: "pad",
    identifier: "pad",
    title: "Puzzle & Dragons",
    operations: &[SOLVE, CHECK, READ, DETECT],
};

const SOLVE: Operation = Operation {
    verb: "solve",
    summary: "Find the best path",
    description: "Searches for the drag that best meets the profiles, then makes the most combos, \
        then takes the fewest steps or, with a hand, the least time. With a team, the default \
        profile is the most damage. At the time limit it answers with the best so far.",
    examples: &[
        (
            "The most combos",
            r#"{"board": "RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR"}"#,
        ),
        (
            "A team's needs",
            r#"{
                "board": ["RHGBDL", "GDRLHB", "BLDRGH", "HRBGLD", "DGRHBR"],
                "profiles": [{"kind": "plus", "orbs": "R"}, {"kind": "colour", "weights": {"G": 2}}]
            }"#,
        ),
        (
            "The most damage, in a drag that is easy to copy",
            r#"{
                "board": "RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR", "max_turns": 10,
                "team": {
                    "members": [{"attack": 3200, "colours": "DR", "shapes": {"two_way": 4.84}}],
                    "bonuses": [{
                        "when": [{"kind": "connected", "orbs": "D", "size": 4}],
                        "multiplier": 4, "adds_combos": 2
                    }]
                },
                "enemy": {"colour": "L"}
            }"#,
        ),
        (
            "The shortest path to 5 combos",
            r#"{
                "board": "RHGBDLGDRLHBBLDRGHHRBGLDDGRHBR",
                "profiles": [{"kind": "combo", "target": 5}], "beam_size": 30000
            }"#,
        ),
        (
            "A dungeon's hazards",
            r#"{
                "board": "RHGBDL/GDJLHB/BLJRGH/HRJGLD/DGRXBR", "start": [2, 3],
                "sealed": [[0, 0], [0, 1]], "unmatchable": "H", "max_steps": 25,
                "alternatives": 2, "skyfall": true, "time_limit_ms": 1000
            }"#,
        ),
    ],
    command_example: "--board RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR --max-steps 25",
    work: Work::Search(Search::of::<SolveRequest>()),
};

const CHECK: Operation = Operation {
    verb: "check",
    summary: "Judge a player's own path",
    description: "Gives the answer that a solve would give for this path. An illegal path is \
        refused.",
    examples: &[(
        "A short drag",
        r#"{
            "board": "RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR", "path": [[3, 1], [3, 2], [2, 2], [2, 3]]
        }"#,
    )],
    command_example: "--board RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR --path 3,1/3,2/2,2/2,3",
    work: Work::Search(Search::of::<CheckRequest>()),
};

const READ: Operation = read::<SolveRequest>(
    &[(
        "A link",
        r#"{"board": "https://pad.dawnglare.com/?height=4&width=5&patt=RRBRGBGLDHLDHBGHLDGB"}"#,
    )],
    "--board rrbrg/bgldh/ldhbg/hldgb",
);

const DETECT: Operation = Operation {
    verb: "detect",
    summary: "Read a screenshot",
    description: "Finds a board of any size in a phone's screen or in a crop, and reads its orbs.",
    examples: &[],
    command_example: "screenshot.png --solve",
    work: Work::Detect(Detect::of::<SolveRequest>(vision::Game::Pad)),
};

const FORMATS: &[Format] = &[Format::Json, Format::Svg, Format::Strip];
const FORMATS_HELP: &str = "`svg` gives an animated picture of the path. `strip` gives a still \
    SVG picture, with a few straight runs to a panel.";

impl Request for SolveRequest {
    type Puzzle = Puzzle;
    type Answer = Answer;

    const FORMATS: &[Format] = FORMATS;
    const FORMATS_HELP: &str = FORMATS_HELP;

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
        answer.best.picture()
    }

    fn file(answer: &Answer) -> Result<String, Refusal> {
        Ok(answer.best.strip())
    }

    fn touches(answer: &Answer) -> Vec<Cell> {
        answer.best.path.clone()
    }
}

impl Request for CheckRequest {
    type Puzzle = Puzzle;
    type Answer = Answer;

    const FORMATS: &[Format] = FORMATS;
    const FORMATS_HELP: &str = FORMATS_HELP;

    fn validate(&self) -> Result<Puzzle, Invalid> {
        self.validate()
    }

    fn time_limit(puzzle: &Puzzle) -> Duration {
        puzzle.time_limit()
    }

    fn answer(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Answer, Invalid> {
        puzzle.check(&self.path, budget)
    }

    fn picture(answer: &Answer) -> String {
        answer.best.picture()
    }

    fn file(answer: &Answer) -> Result<String, Refusal> {
        Ok(answer.best.strip())
    }
}
