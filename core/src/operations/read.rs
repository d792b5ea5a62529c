//! Reading without solving: a board in any form that a solve takes comes back in its plain form.
//!
//! With this, an editor can show any text exactly as the solver reads it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::format::Format;
use super::game::{Operation, Work};
use super::schemas::Components;
use super::search::{FileForm, Request, Search};
use crate::budget::Budget;
use crate::games::{cards, g2048, lazor, pad, sigmar};
use crate::input::Invalid;

/// A solve's request, whose board can be written plainly.
pub(super) trait Readable: Request {
    /// A request with nothing but the board.
    type Plain: Serialize + ToSchema + Send + Sync;

    fn plain(puzzle: &Self::Puzzle) -> Self::Plain;
}

/// The operation `read` for the game that `R` asks to solve.
pub(super) const fn read<R: Readable>(
    examples: &'static [(&'static str, &'static str)],
    command_example: &'static str,
) -> Operation {
    Operation {
        verb: "read",
        summary: "Read a board without solving it",
        description: "Takes what a solve takes, and refuses what a solve refuses. The answer is \
            the board in its plain form, which can be sent to a solve as it is.",
        examples,
        command_example,
        work: Work::Search(Search::of::<ToRead<R>>()),
    }
}

/// In JSON and in the schemas, it is the solve's own request.
#[derive(Deserialize)]
#[serde(transparent)]
struct ToRead<R>(R);

impl<R: ToSchema> PartialSchema for ToRead<R> {
    fn schema() -> RefOr<Schema> {
        R::schema()
    }
}

impl<R: ToSchema> ToSchema for ToRead<R> {
    fn name() -> Cow<'static, str> {
        R::name()
    }

    fn schemas(components: &mut Components) {
        R::schemas(components);
    }
}

impl<R: Readable> Request for ToRead<R> {
    type Puzzle = R::Puzzle;
    type Answer = R::Plain;

    const FORMATS: &[Format] = &[Format::Json];
    const FORMATS_HELP: &str = "The answer is always JSON.";
    const FILE_FORM: Option<FileForm> = R::FILE_FORM;

    fn validate(&self) -> Result<R::Puzzle, Invalid> {
        self.0.validate()
    }

    fn answer(&self, puzzle: &R::Puzzle, _: &Budget) -> Result<R::Plain, Invalid> {
        Ok(R::plain(puzzle))
    }

    fn picture(_: &R::Plain) -> String {
        unreachable!("the request offers no picture")
    }
}

/// A board as it was read.
#[derive(Serialize, ToSchema)]
pub(super) struct PlainLetters {
    /// A letter for each cell, row by row from the top.
    #[schema(example = "RHGBDLGDRLHBBLDRGHHRBGLDDGRHBR")]
    board: String,
}

impl Readable for pad::SolveRequest {
    type Plain = PlainLetters;

    fn plain(puzzle: &pad::Puzzle) -> PlainLetters {
        let board = puzzle.board().to_string();
        PlainLetters { board }
    }
}

impl Readable for sigmar::SolveRequest {
    type Plain = PlainLetters;

    fn plain(puzzle: &sigmar::Puzzle) -> PlainLetters {
        let board = puzzle.board().to_string();
        PlainLetters { board }
    }
}

/// A board as it was read.
#[derive(Serialize, ToSchema)]
#[schema(as = G2048PlainBoard)]
pub(super) struct PlainTiles {
    /// Its rows from the top, with 0 for an empty cell.
    #[schema(example = json!([[2, 0, 4], [0, 8, 0], [16, 0, 0]]))]
    board: Vec<Vec<u64>>,
}

impl Readable for g2048::SolveRequest {
    type Plain = PlainTiles;

    fn plain(puzzle: &g2048::Puzzle) -> PlainTiles {
        let board = puzzle.board().rows();
        PlainTiles { board }
    }
}

/// A level as it was read.
#[derive(Serialize, ToSchema)]
#[schema(as = LazorPlainLevel)]
pub(super) struct PlainBff {
    /// A file with no comments: the grid, then the blocks, the lasers and the targets.
    #[schema(example = "GRID START\no o\no o\nGRID STOP\nA 1\nL 0 1 1 1\nP 1 0\n")]
    bff: String,
}

impl Readable for lazor::SolveRequest {
    type Plain = PlainBff;

    fn plain(puzzle: &lazor::Puzzle) -> PlainBff {
        let bff = puzzle.level().to_string();
        PlainBff { bff }
    }
}

/// A level as it was read.
#[derive(Serialize, ToSchema)]
#[schema(as = CardsPlainLevel)]
pub(super) struct PlainCards {
    /// The attributes in one of which neighbours must share a value.
    #[schema(example = "color,number")]
    rule: String,
    /// The cards to place.
    #[schema(example = json!([{"color": "red", "number": 3}]))]
    free_cards: Vec<cards::Card>,
    /// The slots, in rows of one length.
    #[schema(example = json!([[{"color": "red", "number": 1}, null]]))]
    level_layout: cards::Layout,
}

impl Readable for cards::SolveRequest {
    type Plain = PlainCards;

    fn plain(puzzle: &cards::Puzzle) -> PlainCards {
        let level = puzzle.level();
        PlainCards {
            rule: level.rule().to_string(),
            free_cards: level.free_cards().to_vec(),
            level_layout: level.layout().clone(),
        }
    }
}
