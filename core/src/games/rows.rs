//! A board as users write it.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::PartialSchema;
use utoipa::openapi::schema::{OneOfBuilder, Schema};

/// A board as one string, or as a list with a string for each row.
#[derive(Clone, Debug)]
pub enum Rows {
    /// Every cell in row order.
    Joined(String),
    /// The rows from the top.
    Listed(Vec<String>),
}

impl Rows {
    pub(crate) fn joined(&self) -> String {
        match self {
            Self::Joined(text) => text.clone(),
            Self::Listed(rows) => rows.concat(),
        }
    }

    /// The schema of one game's field of this type.
    pub(crate) fn schema(description: &str, example: &str) -> Schema {
        let forms = OneOfBuilder::new()
            .item(String::schema())
            .item(Vec::<String>::schema());
        forms
            .description(Some(description))
            .examples([example])
            .into()
    }
}

impl Default for Rows {
    fn default() -> Self {
        Self::Joined(String::new())
    }
}

impl From<&str> for Rows {
    fn from(text: &str) -> Self {
        Self::Joined(text.to_owned())
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RowsVisitor)
    }
}

struct RowsVisitor;

impl<'de> Visitor<'de> for RowsVisitor {
    type Value = Rows;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string, or a list with a string for each row")
    }

    fn visit_str<E>(self, text: &str) -> Result<Rows, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Rows, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(rows)).map(Rows::Listed)
    }
}

/// Whether a character only sets a board's cells or rows apart.
pub(super) fn is_spacing(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '/' | '\u{feff}' | '\u{200b}')
}

/// The characters of `text` that stand for cells.
pub(super) fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&letter| !is_spacing(letter))
}
