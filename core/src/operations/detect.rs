//! Operations that read a screenshot.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use utoipa::openapi::path::{Parameter, ParameterIn};
use utoipa::{IntoParams, ToSchema};

use super::format::{Format, json_line};
use super::refusal::Refusal;
use super::schemas::Schemas;
use super::search::{Outcome, Prepared, Request, prepare};
use crate::input::{self, Invalid, replace_field};
use crate::vision::{self, Pixel, Reading};

/// The fields of a solve that a screenshot or an option can give.
const BOARD: &str = "board";
const UNMATCHABLE: &str = "unmatchable";
const TIME_LIMIT: &str = "time_limit_ms";

/// Reads one game's screenshots.
#[non_exhaustive]
pub struct Detect {
    /// The game to look for.
    pub game: vision::Game,
    /// Describes the answer.
    pub answer_schemas: fn() -> Schemas,
    /// Describes the request of the game's solve.
    pub solve_schemas: fn() -> Schemas,
    /// Checks the names and types of that request's fields.
    check_fields: fn(Value) -> Result<(), Invalid>,
    prepare: fn(Value) -> Result<Box<dyn Prepared>, Invalid>,
}

/// What is asked beside a screenshot.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DetectOptions {
    /// How the answer is written.
    pub format: Format,
    solve: Option<bool>,
    time_limit_ms: Option<i64>,
}

/// What is to be done with a screenshot, by its options and its request together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DetectTask {
    /// Counted from the request's arrival. It ends the solve, and a long reading.
    pub time_limit: Duration,
    /// The solve's fields without its board, if the board is solved.
    solve: Option<Value>,
}

impl DetectTask {
    /// Whether the board that is read is also solved.
    pub fn is_solved(&self) -> bool {
        self.solve.is_some()
    }
}

#[derive(Deserialize, IntoParams)]
struct GivenOptions {
    /// Also solve the board. Giving any of the solve's fields in a request implies it.
    #[param(example = true)]
    solve: Option<bool>,
    /// Milliseconds from the request's arrival after which that solve ends, and a long reading is
    /// refused. A picture of up to 9 million pixels always gets two seconds to be read.
    #[param(minimum = 1, maximum = 60000, default = 5000)]
    time_limit_ms: Option<i64>,
    #[param(ignore)]
    format: Option<Value>,
}

/// The board in a screenshot.
#[derive(Serialize, ToSchema)]
struct Detection<Solution> {
    #[serde(flatten)]
    reading: Reading,
    /// With `solve`: the answer of the game's `solve` for `board`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    solution: Option<Solution>,
    /// With `solve`: the centres to drag through or to click, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    gestures: Option<Vec<Pixel>>,
}

impl Detect {
    /// The formats of an answer.
    pub const FORMATS: &[Format] = &[Format::Json, Format::Svg];
    /// What those formats give.
    pub const FORMATS_HELP: &str = "`svg` shows what was read, over the picture.";

    /// The name of the form's part, and of the command's flag, that gives the solve's fields.
    pub const REQUEST: &str = "request";

    /// For a game whose boards `R` solves.
    pub(super) const fn of<R: Request>(game: vision::Game) -> Self {
        Self {
            game,
            answer_schemas: || {
                let name = format!("Detection_{}", R::Answer::name());
                Schemas::named::<Detection<R::Answer>>(name)
            },
            solve_schemas: Schemas::of::<R>,
            check_fields: |request| input::from_value::<R>(request).map(drop),
            prepare: prepare::<R>,
        }
    }

    /// Describes the options other than `format`.
    pub fn parameters() -> Vec<Parameter> {
        GivenOptions::into_params(|| Some(ParameterIn::Query))
    }

    /// Reads the options that a URL's query or a command's flags gave.
    pub fn read_options(given: Map<String, Value>) -> Result<DetectOptions, Invalid> {
        let given: GivenOptions = input::from_value(given.into())?;
        let format = match given.format {
            Some(name) => Format::read(&name, Self::FORMATS)?,
            None => Format::Json,
        };
        input::time_limit(given.time_limit_ms)?;
        Ok(DetectOptions {
            format,
            solve: given.solve,
            time_limit_ms: given.time_limit_ms,
        })
    }

    /// Joins the options and the solve's fields, if a `request` gives any. It refuses unknown
    /// fields and wrong types, so that no picture is read in vain.
    pub fn task(
        &self,
        options: DetectOptions,
        request: Option<Value>,
    ) -> Result<DetectTask, Invalid> {
        if request.is_some() && options.solve == Some(false) {
            let detail = "solve is false, but fields for a solve are given; leave out either";
            return Err(Invalid::value("solve", detail));
        }
        let is_solved = request.is_some() || options.solve == Some(true);
        let mut request = request.unwrap_or_else(|| Map::new().into());

        let mut whole = request.clone();
        if replace_field(&mut whole, BOARD, "".into()).is_some() {
            let detail = "the board is read from the picture, so leave out board";
            return Err(Invalid::value(BOARD, detail));
        }
        (self.check_fields)(whole.clone())?;

        let own_limit = replace_field(&mut whole, TIME_LIMIT, Value::Null);
        let own_limit: Option<i64> = input::from_value(own_limit.unwrap_or_default())?;
        let time_limit_ms = match (own_limit, options.time_limit_ms) {
            (Some(own), Some(option)) if own != option => {
                return Err(Invalid::repeated(TIME_LIMIT));
            }
            (own, option) => own.or(option),
        };
        replace_field(&mut request, TIME_LIMIT, time_limit_ms.into());
        Ok(DetectTask {
            time_limit: input::time_limit(time_limit_ms)?,
            solve: is_solved.then_some(request),
        })
    }

    /// The solve of the board that was read, if the task has one. The kinds that are crossed out
    /// are unmatchable in it, unless its own fields say which are.
    pub fn prepare_solve(
        &self,
        task: &DetectTask,
        reading: &Reading,
    ) -> Result<Option<Box<dyn Prepared>>, Invalid> {
        let Some(mut request) = task.solve.clone() else {
            return Ok(None);
        };
        replace_field(&mut request, BOARD, reading.board.as_str().into());
        if let Some(crossed) = reading.unmatchable.as_deref() {
            let own = replace_field(&mut request, UNMATCHABLE, crossed.into());
            if let Some(own) = own {
                replace_field(&mut request, UNMATCHABLE, own);
            }
        }
        (self.prepare)(request).map(Some)
    }

    /// The answer in one of [`Detect::FORMATS`].
    pub fn write(
        reading: &Reading,
        solution: Option<&dyn Outcome>,
        format: Format,
    ) -> Result<String, Refusal> {
        let touches = solution.map(Outcome::touches);
        if format == Format::Svg {
            return Ok(reading.picture(&touches.unwrap_or_default()));
        }
        let gestures = touches.map(|cells| {
            let centres = cells.into_iter().filter_map(|cell| reading.centre(cell));
            centres.collect()
        });
        let solution = solution
            .map(|solution| solution.write(Format::Json))
            .transpose()?
            .map(|json| RawValue::from_string(json).expect("an answer is JSON"));
        Ok(json_line(&Detection {
            reading: reading.clone(),
            solution,
            gestures,
        }))
    }
}
