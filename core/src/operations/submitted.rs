//! From what a user submitted, which is bytes and options, to a search's request as JSON.

use serde_json::{Map, Value, json};

use super::format::Format;
use super::search::{FileForm, Reading, Search};
use crate::games::headings::pick_level;
use crate::input::{self, Invalid};

/// The most bytes in one request, unless it is for a job that allows more.
pub const LARGEST_REQUEST: usize = input::LARGEST_REQUEST;
/// The most bytes in a screenshot.
pub const LARGEST_UPLOAD: usize = 20 << 20;

/// What is asked of a search beside its request.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How the answer is written.
    pub format: Format,
    /// Which level of a level file is meant.
    pub level: Option<u64>,
    /// See [`FileForm::query_fields`].
    fields: Map<String, Value>,
}

impl Search {
    /// Reads the options that a URL's query or a command's flags gave.
    pub fn read_options(&self, given: Map<String, Value>) -> Result<Options, Invalid> {
        let mut known = vec!["format"];
        if let Some(form) = self.file_form {
            known.extend(form.query_fields);
            known.push("level");
        }
        let mut fields = input::known_fields(given, &known)?;
        let format = match fields.remove("format") {
            Some(name) => Format::read(&name, self.formats)?,
            None => Format::Json,
        };
        let level = input::from_value(fields.remove("level").unwrap_or_default())
            .map_err(|invalid| invalid.inside("level"))?;
        Ok(Options {
            format,
            level: input::within_u64("level", level, 1..=input::LARGEST_WHOLE)?,
            fields,
        })
    }

    /// The request that `bytes` hold, as JSON or as the game's file.
    pub fn read_request(&self, options: &Options, bytes: &[u8]) -> Result<Value, Invalid> {
        let Some(form) = self.file_form else {
            return input::parse_json(bytes);
        };
        let text = input::decode(bytes);
        match form.reading {
            Reading::AsFields(read) => read(&text, options.level),
            Reading::IntoField { field, is_meant }
                if !input::is_meant_as_json(&text) && is_meant(&text) =>
            {
                Ok(json!({field: text}))
            }
            Reading::IntoField { .. } => input::parse_json(bytes),
        }
    }

    /// Puts into `request` what the options say about it.
    pub fn apply_options(&self, options: &Options, request: &mut Value) -> Result<(), Invalid> {
        for (name, value) in &options.fields {
            let earlier = input::replace_field(request, name, value.clone());
            // As numbers, since 2 and 2.0 are the same.
            let scalar = |value: &Value| (value.as_f64(), value.as_bool());
            if earlier.is_some_and(|earlier| scalar(&earlier) != scalar(value)) {
                return Err(Invalid::repeated(name));
            }
        }
        match self.file_form.zip(options.level) {
            Some((form, number)) => keep_level(form, number, request),
            None => Ok(()),
        }
    }
}

/// Cuts the level file in `request` down to one level.
fn keep_level(form: FileForm, number: u64, request: &mut Value) -> Result<(), Invalid> {
    let Reading::IntoField { field, .. } = form.reading else {
        // The level was picked as the file was read.
        return Ok(());
    };
    let Some(Value::String(text)) = input::replace_field(request, field, Value::Null) else {
        let detail = format!("level picks from {}, but none is given", form.name);
        return Err(Invalid::value("level", detail));
    };
    let level = pick_level(&text, number).map_err(|detail| Invalid::value("level", detail))?;
    input::replace_field(request, field, level.into());
    Ok(())
}
