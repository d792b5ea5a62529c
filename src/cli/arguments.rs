//! What the flags of a game's command said.

use std::path::PathBuf;

use clap::ArgMatches;
use puzzled_core::input::{Fault, Invalid, replace_field};
use puzzled_core::operations::{Format, Refusal};
use serde_json::{Map, Value};

use super::input::Input;
use crate::config::usable_cores;

pub const INPUTS: &str = "inputs";
pub const THREADS: &str = "threads";
pub const BATCH: &str = "batch";
/// Begins the id of a flag that sets a field of the request.
pub const FIELD: &str = "field.";
/// Begins the id of a flag that stands for an option of the route's query.
pub const OPTION: &str = "option.";

pub struct Arguments {
    named_inputs: Vec<Input>,
    fields: Map<String, Value>,
    pub options: Map<String, Value>,
    pub is_batch: bool,
    threads: Option<u16>,
}

impl Arguments {
    pub fn read(matches: &ArgMatches) -> Self {
        let values = |kind: &str| {
            let value = |id: &clap::Id| {
                let name = id.as_str().strip_prefix(kind)?;
                let value: &Value = matches.get_one(id.as_str())?;
                Some((name.to_owned(), value.clone()))
            };
            matches.ids().filter_map(value).collect()
        };
        let paths = matches.get_many::<PathBuf>(INPUTS).into_iter().flatten();
        Self {
            named_inputs: paths.map(|path| Input::named(path)).collect(),
            fields: values(FIELD),
            options: values(OPTION),
            is_batch: matches!(matches.try_get_one(BATCH), Ok(Some(true))),
            threads: matches.get_one(THREADS).copied(),
        }
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or_else(usable_cores, usize::from)
    }

    /// Puts the flags' fields into `request`, over those that it has.
    pub fn override_fields(&self, request: &mut Value) {
        for (name, value) in &self.fields {
            replace_field(request, name, value.clone());
        }
    }

    /// The inputs that were named, or else standard input unless that is a terminal.
    pub fn streams(&self) -> Result<Vec<Input>, Refusal> {
        match &self.named_inputs[..] {
            [] if Input::Standard.is_terminal() => {
                let detail = "name an INPUT file, or pipe one in; --help has an example";
                Err(Invalid::value("INPUT", detail).into())
            }
            [] => Ok(vec![Input::Standard]),
            named => Ok(named.to_vec()),
        }
    }

    /// Where each request comes from, given how the flags alone fare with `validate`.
    ///
    /// Standard input is read unasked only if the flags cannot be meant as the whole request. So a
    /// command neither hangs on an open pipe, nor eats the lines of the loop that runs it.
    pub fn requests<T>(
        &self,
        validate: impl FnOnce(Value) -> Result<T, Invalid>,
    ) -> Result<Vec<Input>, Refusal> {
        if !self.named_inputs.is_empty() {
            return Ok(self.named_inputs.clone());
        }
        let lack = validate(self.fields.clone().into()).err();
        let lack = lack.filter(|invalid| invalid.fault == Fault::MissingField);
        match (lack, Input::Standard.is_terminal()) {
            (Some(mut lack), true) => {
                lack.detail += "; give it as a flag, or name an INPUT file; --help has an example";
                Err(lack.into())
            }
            (Some(_), false) => Ok(vec![Input::Standard]),
            (None, false) if self.fields.is_empty() && self.options.is_empty() => {
                Ok(vec![Input::Standard])
            }
            (None, _) => Ok(vec![Input::Flags]),
        }
    }

    /// Whether the request is all in the flags, because standard input was empty.
    pub fn stand_alone(&self, bytes: &[u8]) -> bool {
        self.named_inputs.is_empty() && bytes.trim_ascii().is_empty()
    }

    /// Refuses a format in which the answers to several inputs could not be told apart.
    pub fn check_format(&self, format: Format) -> Result<(), Invalid> {
        if format == Format::Json || self.named_inputs.len() <= 1 {
            return Ok(());
        }
        let name = format.name();
        let detail = format!("the format {name} makes a whole file, so it takes one INPUT only");
        Err(Invalid::value("format", detail))
    }
}
