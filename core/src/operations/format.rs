//! The formats in which answers are written.

use serde::Serialize;
use serde_json::Value;

use crate::input::{Invalid, one_of};

/// How an answer is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One line of JSON.
    #[default]
    Json,
    /// A job's level file, or its list of games.
    Text,
    /// A picture.
    Svg,
    /// A solved Lazor level.
    Bff,
    /// A still picture of a Puzzle & Dragons path, in panels.
    Strip,
}

impl Format {
    /// As the `format` option spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Text => "text",
            Self::Svg => "svg",
            Self::Bff => "bff",
            Self::Strip => "strip",
        }
    }

    /// The usual end of a file's name, without its first dot.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Strip => "strip.svg",
            other => other.name(),
        }
    }

    /// Its media type, without a character set.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Text | Self::Bff => "text/plain",
            Self::Svg | Self::Strip => "image/svg+xml",
        }
    }

    /// The one of `offered` that the value of a `format` option names.
    pub fn read(value: &Value, offered: &[Self]) -> Result<Self, Invalid> {
        let names: Vec<&str> = offered.iter().map(|format| format.name()).collect();
        let index = one_of(value, &names).map_err(|invalid| invalid.inside("format"))?;
        Ok(offered[index])
    }
}

/// `answer` as JSON, with the line break that ends every JSON answer.
pub fn json_line(answer: &impl Serialize) -> String {
    let mut line = serde_json::to_string(answer).expect("an answer is plain data");
    line.push('\n');
    line
}
