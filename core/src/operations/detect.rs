//! Operations that read a screenshot.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use utoipa::openapi::path::{Parameter, ParameterIn};
use utoipa::{IntoParams, ToSchema};

use super::format::{Format, json_line};
use super::refusal::Refusal;
use super::schemas::Schemas;
use super::search::{Outcome, Prepared, Request, prepare};
use crate::input::{self, Invalid};
use crate::vision::{self, Pixel, Reading};

/// Reads one game's screenshots.
#[non_exhaustive]
pub struct Detect {
    /// The game to look for.
    pub game: vision::Game,
    /// Describes the answer.
    pub answer_schemas: fn() -> Schemas,
    prepare: fn(Value) -> Result<Box<dyn Prepared>, Invalid>,
}

/// What is asked beside a screenshot.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DetectOptions {
    /// Whether the board is solved too.
    pub solve: bool,
    /// For that solve.
    pub time_limit: Duration,
    /// How the answer is written.
    pub format: Format,
}

#[derive(Deserialize, IntoParams)]
struct GivenOptions {
    /// Also solve the board, with default settings.
    #[param(example = true)]
    solve: Option<bool>,
    /// Milliseconds from the request's arrival after which that solve ends.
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

    /// For a game whose boards `R` solves.
    pub(super) const fn of<R: Request>(game: vision::Game) -> Self {
        Self {
            game,
            answer_schemas: || {
                let name = format!("Detection_{}", R::Answer::name());
                Schemas::named::<Detection<R::Answer>>(name)
            },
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
        Ok(DetectOptions {
            solve: given.solve == Some(true),
            time_limit: input::time_limit(given.time_limit_ms)?,
            format,
        })
    }

    /// The solve of the board that was read, with default settings.
    pub fn prepare_solve(&self, reading: &Reading) -> Result<Box<dyn Prepared>, Invalid> {
        (self.prepare)(json!({"board": reading.board}))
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
