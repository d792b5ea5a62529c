//! Reading what users send, and saying what is wrong with it.

mod fields;
mod json;
mod lenient;
mod python;
mod query;
mod text;

use std::ops::RangeInclusive;
use std::time::Duration;

pub(crate) use self::{fields::one_of, json::is_meant_as_json};
#[doc(hidden)]
pub use self::{
    fields::{known_fields, replace_field},
    json::{from_value, parse_json},
    python::parse_literals,
    query::{from_query, parse_query},
    text::decode,
};
pub use json::from_json;
pub(crate) use json::{compact_value, unreadable};

/// The most bytes in one request, unless its operation allows more.
pub(crate) const LARGEST_REQUEST: usize = 256 << 10;

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
#[non_exhaustive]
pub struct Invalid {
    /// The kind of fault.
    pub fault: Fault,
    /// The field to blame, as a path such as `profiles[0].kind`.
    pub field: Option<String>,
    /// The cause and the mend.
    pub detail: String,
}

/// The kinds of fault in an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Not JSON, or not text at all.
    Unreadable,
    /// A required field is absent.
    MissingField,
    /// A field that the request does not have.
    UnknownField,
    /// A value of the wrong type, out of range, or at odds with another.
    InvalidValue,
}

impl Invalid {
    pub(crate) fn new(fault: Fault, field: Option<&str>, detail: impl Into<String>) -> Self {
        Self {
            fault,
            field: field.map(str::to_owned),
            detail: detail.into(),
        }
    }

    #[doc(hidden)]
    pub fn value(field: &str, detail: impl Into<String>) -> Self {
        Self::new(Fault::InvalidValue, Some(field), detail)
    }

    pub(crate) fn missing(field: &str) -> Self {
        Self::new(
            Fault::MissingField,
            Some(field),
            format!("{field} is required"),
        )
    }

    #[doc(hidden)]
    pub fn repeated(field: &str) -> Self {
        Self::value(field, format!("{field} is given twice; keep one"))
    }

    /// Says that the fault is not in the body.
    #[doc(hidden)]
    #[must_use]
    pub fn in_query(self) -> Self {
        Self {
            detail: format!("in the URL's query, {}", self.detail),
            ..self
        }
    }

    /// Puts the blamed field inside `parent`, which is a name or an index such as `[2]`.
    #[must_use]
    pub(crate) fn inside(mut self, parent: &str) -> Self {
        self.field = Some(match self.field {
            None => parent.to_owned(),
            Some(field) if field.starts_with('[') => format!("{parent}{field}"),
            Some(field) => format!("{parent}.{field}"),
        });
        self
    }
}

/// `value`, if it is given, once it is known to lie in `range`.
#[doc(hidden)]
pub fn within(
    field: &str,
    value: Option<i64>,
    range: RangeInclusive<usize>,
) -> Result<Option<usize>, Invalid> {
    let range = *range.start() as u64..=*range.end() as u64;
    Ok(within_u64(field, value, range)?.map(|value| value as usize))
}

/// [`within`] for a number that need not fit a `usize`, such as a seed.
pub(crate) fn within_u64(
    field: &str,
    value: Option<i64>,
    range: RangeInclusive<u64>,
) -> Result<Option<u64>, Invalid> {
    let Some(value) = value else {
        return Ok(None);
    };
    match u64::try_from(value) {
        Ok(whole) if range.contains(&whole) => Ok(Some(whole)),
        _ => {
            let (least, most) = range.into_inner();
            let detail = format!("{field} is {value}, but must be from {least} to {most}");
            Err(Invalid::value(field, detail))
        }
    }
}

/// Refuses a list of more than `most` entries.
pub(crate) fn at_most<T>(field: &str, list: &[T], most: usize) -> Result<(), Invalid> {
    if list.len() > most {
        return Err(Invalid::value(
            field,
            format!(
                "{field} has {} entries, but may have {most} at most",
                list.len()
            ),
        ));
    }
    Ok(())
}

/// The `time_limit_ms` field that every solve and check has.
#[doc(hidden)]
pub fn time_limit(millis: Option<i64>) -> Result<Duration, Invalid> {
    const USUAL_MILLIS: u64 = 5000;
    const MOST_MILLIS: u64 = 60_000;
    let millis = within_u64("time_limit_ms", millis, 1..=MOST_MILLIS)?;
    Ok(Duration::from_millis(millis.unwrap_or(USUAL_MILLIS)))
}

/// The largest whole number that JavaScript keeps.
pub(crate) const LARGEST_WHOLE: u64 = (1 << 53) - 1;

/// The `count_limit` field of the exact solvers.
pub(crate) fn count_limit(limit: Option<i64>) -> Result<u64, Invalid> {
    Ok(within_u64("count_limit", limit, 1..=LARGEST_WHOLE)?.unwrap_or(1))
}

/// A name as it is compared: case, stray spaces, hyphens and the spelling of colour do not count.
pub(crate) fn fold_name(name: &str) -> String {
    name.trim()
        .to_lowercase()
        .replace(['-', ' '], "_")
        .replace("color", "colour")
}

/// The one of `known` that `name` means, or else advice that names the nearest.
#[doc(hidden)]
pub fn match_name<'a>(name: &str, known: &[&'a str]) -> Result<&'a str, String> {
    if let Some(exact) = known.iter().find(|known| **known == name) {
        return Ok(exact);
    }
    let name = fold_name(&shorten(name.trim()));
    if let Some(same) = known.iter().find(|known| fold_name(known) == name) {
        return Ok(same);
    }
    let all = known.join(", ");
    match close_to(&name, known.iter().copied()) {
        Some(nearest) => Err(format!("the nearest is {nearest} (known: {all})")),
        None => Err(format!("known are {all}")),
    }
}

/// [`nearest`], unless it is so poor a guess that it would lead the user astray.
pub(crate) fn close_to<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LEAST_LIKENESS: f64 = 0.75;
    nearest(name, known).filter(|nearest| strsim::jaro_winkler(nearest, name) > LEAST_LIKENESS)
}

/// The one of `known` that is most like `name`.
#[doc(hidden)]
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness =
        |known: &str| strsim::jaro_winkler(known, name) + strsim::sorensen_dice(known, name);
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Enough of a user's text to recognise it in a message.
#[doc(hidden)]
pub fn shorten(text: &str) -> String {
    const MOST_LETTERS: usize = 60;
    match text.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
