//! JSON text to a request type.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::lenient::Lenient;
use super::{Fault, Invalid, decode, shorten};

/// Follows the key in the message that carries a repeated key out of the parser.
const REPEATED: &str = " is repeated";

/// Reads a request from JSON, forgiving what is harmless and refusing what is ambiguous.
///
/// Names ignore case, `null` means the default, and `50.0` is a whole number. An unknown or
/// repeated field is refused.
pub fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Invalid> {
    from_value(parse_json(bytes)?)
}

/// Reads JSON in which no object repeats a key.
pub fn parse_json(bytes: &[u8]) -> Result<Value, Invalid> {
    let text = decode(bytes);
    let Unambiguous(value) =
        serde_json::from_str(&text).map_err(|error| unreadable(&text, &error))?;
    Ok(value)
}

/// [`from_json`] for JSON that is already parsed.
pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T, Invalid> {
    T::deserialize(Lenient(value))
}

/// Any value, for a type that keeps it. Its lists take no more memory than they need.
pub(crate) fn compact_value<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    deserializer.deserialize_any(ValueVisitor)
}

/// Whether a text was meant as a JSON object, even if a shell or a chat window mangled it.
pub(crate) fn is_meant_as_json(text: &str) -> bool {
    let text = text.trim_start();
    let is_rich_text = text.starts_with("{\\");
    !is_rich_text && (text.starts_with(['{', '\'', '@']) || wrapping(text).is_some())
}

/// What stands before a JSON object and should not, with the mend.
fn wrapping(text: &str) -> Option<&'static str> {
    const FENCE: &str = "```";
    const COMMENT: &str = "the JSON comes after a comment, which JSON cannot have; remove it";
    let opens_json = |rest: &str| rest.trim_start().starts_with(['{', '[']);
    let text = text.trim_start();
    if opens_json(text) {
        return None;
    }
    if let Some((_, fenced)) = text.split_once(FENCE) {
        let after_language = fenced.trim_start_matches(|c: char| c == '`' || c.is_alphanumeric());
        if opens_json(after_language) {
            return Some("the JSON is inside a Markdown fence; give only what is between the ```");
        }
    }
    if let Some((_, rest)) = text
        .strip_prefix("/*")
        .and_then(|rest| rest.split_once("*/"))
    {
        return opens_json(rest).then_some(COMMENT);
    }
    let is_comment = |line: &str| line.starts_with('#') || line.starts_with("//");
    let mut lines = text.split(['\n', '\r']).map(str::trim_start);
    let first = lines.find(|line| !line.is_empty() && !is_comment(line))?;
    opens_json(first).then_some(COMMENT)
}

/// Whether the parser stopped at the start of a comment.
fn is_at_comment(text: &str, error: &serde_json::Error) -> bool {
    let line = text.lines().nth(error.line().saturating_sub(1));
    let rest = line.and_then(|line| line.get(error.column().saturating_sub(1)..));
    rest.is_some_and(|rest| ["//", "/*", "#"].iter().any(|mark| rest.starts_with(mark)))
}

/// Words the parser's `error` in `text` for users.
pub(crate) fn unreadable(text: &str, error: &serde_json::Error) -> Invalid {
    let message = error.to_string();
    if let Some((key, _)) = message.rsplit_once(REPEATED).filter(|_| error.is_data()) {
        return Invalid::repeated(key);
    }
    let line = error.line();
    let detail = match text.trim_start().chars().next() {
        None => "the request is empty; give a JSON object".to_owned(),
        Some(_) if let Some(advice) = wrapping(text) => advice.to_owned(),
        Some('\'') => {
            "the request starts with ', which this shell passed on; give the JSON in a file"
                .to_owned()
        }
        Some(_) if message.starts_with("control character") => format!(
            "a JSON string cannot hold a line break or a tab (line {line}); write \\n, or give a \
             list of rows"
        ),
        Some(_) if text.contains(['“', '”']) => {
            format!("the request is not JSON: {error}; use \" in place of “ and ”")
        }
        Some('{' | '[') if is_at_comment(text, error) => {
            format!("line {line} has a comment, which JSON cannot have; remove it")
        }
        Some('{' | '[') => format!("the request is not JSON: {error}"),
        Some(_) => "the request is not JSON; give an object, {\"field\": …}".to_owned(),
    };
    Invalid::new(Fault::Unreadable, None, detail)
}

/// A JSON value in which no object repeats a key. `Value` alone would keep the last silently.
struct Unambiguous(Value);

impl<'de> Deserialize<'de> for Unambiguous {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor).map(Self)
    }
}

struct ValueVisitor;

macro_rules! visit_scalars {
    ($($method:ident($type:ty))*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    visit_scalars!(visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(Unambiguous(item)) = items.next_element()? {
            list.push(item);
        }
        // A list of one would otherwise keep room for four.
        list.shrink_to_fit();
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some((key, Unambiguous(value))) = entries.next_entry::<String, _>()? {
            if object.contains_key(&key) {
                return Err(de::Error::custom(shorten(&key) + REPEATED));
            }
            object.insert(key, value);
        }
        Ok(object.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_surrounds_json_is_named() {
        let cases = [
            ("```json\n{\"a\": 1}\n```", "Markdown fence"),
            ("Here it is:\r\n```\r\n{\"a\": 1}\r\n```", "Markdown fence"),
            ("```json{\"a\": 1}```", "Markdown fence"),
            ("# my board\n\n{\"a\": 1}", "after a comment"),
            ("// one\r\n// two\r\n  {\"a\": 1}", "after a comment"),
            ("/* one\n two */ {\"a\": 1}", "after a comment"),
            ("{\n\"a\": 1 // one\n}", "line 2 has a comment"),
            ("{\"a\": 1}\n# the end", "line 2 has a comment"),
        ];
        for (text, cause) in cases {
            let refusal = parse_json(text.as_bytes()).unwrap_err();
            assert!(refusal.detail.contains(cause), "{text:?}: {refusal}");
            assert!(is_meant_as_json(text), "{text:?}");
        }
    }

    #[test]
    fn a_level_file_is_not_taken_for_json() {
        for text in ["# {\"a\": 1}\nGRID START", "```\nGRID START", "{\\rtf1", ""] {
            assert!(!is_meant_as_json(text), "{text:?}");
        }
    }
}
