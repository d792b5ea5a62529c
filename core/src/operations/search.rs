//! Operations that give one answer to one request: the solves and the checks.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use utoipa::ToSchema;

use super::format::{Format, json_line};
use super::refusal::Refusal;
use super::schemas::Schemas;
use crate::budget::{Budget, Demand};
use crate::games::{Cell, Status};
use crate::input::{Invalid, from_value};

/// What every game's solve and check request does.
pub trait Request: DeserializeOwned + ToSchema + Send + Sync + 'static {
    /// The request once it is known to be sound.
    type Puzzle: Send + Sync;
    /// What it is answered with.
    type Answer: Serialize + ToSchema + Send + Sync;

    /// The formats of its answer. [`Request::file`] writes any beyond JSON and SVG.
    const FORMATS: &[Format] = &[Format::Json, Format::Svg];
    /// What those formats give, for whoever chooses one.
    const FORMATS_HELP: &str = "`svg` gives a picture of the answer in place of JSON.";
    /// The file that can be given in place of JSON, if there is one.
    const FILE_FORM: Option<FileForm> = None;

    /// The puzzle, or the first fault in the request.
    fn validate(&self) -> Result<Self::Puzzle, Invalid>;

    /// What answering may take of the machine. `None` if it takes only microseconds.
    fn demand(_puzzle: &Self::Puzzle) -> Option<Demand> {
        None
    }

    /// The time that answering may take.
    fn time_limit(_puzzle: &Self::Puzzle) -> Duration {
        Duration::MAX
    }

    /// Solves or checks. A check may still refuse what the player gave.
    fn answer(&self, puzzle: &Self::Puzzle, budget: &Budget) -> Result<Self::Answer, Invalid>;

    /// The answer as SVG.
    fn picture(answer: &Self::Answer) -> String;

    /// The answer in the game's own format.
    fn file(_answer: &Self::Answer) -> Result<String, Refusal> {
        unreachable!("the request offers no format of its own")
    }

    /// Why the answer holds no solution, if it does not.
    fn failure(_answer: &Self::Answer) -> Option<String> {
        None
    }

    /// The cells that a player touches to play the answer, for a game whose screenshots are read.
    fn touches(_answer: &Self::Answer) -> Vec<Cell> {
        Vec::new()
    }
}

/// [`Request::failure`] for an exact search.
pub(super) fn unsolved(status: Status, reason: Option<&str>) -> Option<String> {
    let reason = reason.unwrap_or("time ran out; raise time_limit_ms");
    (status != Status::Solved).then(|| reason.to_owned())
}

/// A kind of text file that stands for a request.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct FileForm {
    /// What users call it, with its article.
    pub name: &'static str,
    /// The fields which a URL's query may give since the file has no place for them.
    pub query_fields: &'static [&'static str],
    /// A small file of this kind.
    pub example: &'static str,
    pub(super) reading: Reading,
}

/// How a file becomes a request.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    /// Its text goes into a field, where JSON may hold it too.
    IntoField {
        field: &'static str,
        /// Whether a text that is not JSON was meant as such a file, even a faulty one.
        is_meant: fn(&str) -> bool,
    },
    /// It holds the request's fields. This reads them, or JSON, for the level with this number.
    AsFields(fn(&str, Option<u64>) -> Result<Value, Invalid>),
}

/// A [`Request`] whose type is erased.
#[non_exhaustive]
pub struct Search {
    /// See [`Request::FORMATS`].
    pub formats: &'static [Format],
    /// See [`Request::FORMATS_HELP`].
    pub formats_help: &'static str,
    /// See [`Request::FILE_FORM`].
    pub file_form: Option<FileForm>,
    /// Describes the request.
    pub request_schemas: fn() -> Schemas,
    /// Describes the answer.
    pub answer_schemas: fn() -> Schemas,
    /// Validates a request.
    pub prepare: fn(Value) -> Result<Box<dyn Prepared>, Invalid>,
}

impl Search {
    pub(super) const fn of<R: Request>() -> Self {
        Self {
            formats: R::FORMATS,
            formats_help: R::FORMATS_HELP,
            file_form: R::FILE_FORM,
            request_schemas: Schemas::of::<R>,
            answer_schemas: Schemas::of::<R::Answer>,
            prepare: prepare::<R>,
        }
    }
}

/// A sound request of any game.
pub trait Prepared: Send + Sync {
    /// See [`Request::demand`].
    fn demand(&self) -> Option<Demand>;
    /// See [`Request::time_limit`].
    fn time_limit(&self) -> Duration;
    /// See [`Request::answer`].
    fn run(&self, budget: &Budget) -> Result<Box<dyn Outcome>, Invalid>;
}

/// An answer of any game.
pub trait Outcome: Send + Sync {
    /// The answer in one of its request's formats.
    fn write(&self, format: Format) -> Result<String, Refusal>;
    /// See [`Request::failure`].
    fn failure(&self) -> Option<String>;
    /// See [`Request::touches`].
    fn touches(&self) -> Vec<Cell>;
}

struct Validated<R: Request> {
    request: R,
    puzzle: R::Puzzle,
}

struct Answered<R: Request>(R::Answer);

pub(super) fn prepare<R: Request>(request: Value) -> Result<Box<dyn Prepared>, Invalid> {
    let request: R = from_value(request)?;
    let puzzle = request.validate()?;
    Ok(Box::new(Validated { request, puzzle }))
}

impl<R: Request> Prepared for Validated<R> {
    fn demand(&self) -> Option<Demand> {
        R::demand(&self.puzzle)
    }

    fn time_limit(&self) -> Duration {
        R::time_limit(&self.puzzle)
    }

    fn run(&self, budget: &Budget) -> Result<Box<dyn Outcome>, Invalid> {
        let answer = self.request.answer(&self.puzzle, budget)?;
        Ok(Box::new(Answered::<R>(answer)))
    }
}

impl<R: Request> Outcome for Answered<R> {
    fn write(&self, format: Format) -> Result<String, Refusal> {
        match format {
            Format::Json => Ok(json_line(&self.0)),
            Format::Svg => Ok(R::picture(&self.0)),
            Format::Text | Format::Bff | Format::Strip => R::file(&self.0),
        }
    }

    fn failure(&self) -> Option<String> {
        R::failure(&self.0)
    }

    fn touches(&self) -> Vec<Cell> {
        R::touches(&self.0)
    }
}
