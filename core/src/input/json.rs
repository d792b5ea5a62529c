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

fn unreadable(text: &str, error: &serde_json::Error) -> Invalid {
    let message = error.to_string();
    if let Some((key, _)) = message.rsplit_once(REPEATED).filter(|_| error.is_data()) {
        return Invalid::repeated(key);
    }
    let detail = match text.trim_start().chars().next() {
        None => "the body is empty; send a JSON object".to_owned(),
        Some('@') => {
            "the body starts with @; to send a file with curl, use --data-binary @FILE".to_owned()
        }
        Some('\'') => {
            "the body starts with ', which this shell passed on; send the JSON from a file"
                .to_owned()
        }
        Some(_) if message.starts_with("control character") => {
            format!(
                "a JSON string cannot hold a line break or a tab (line {}); write \\n, or give a list of rows",
                error.line()
            )
        }
        Some(_) if text.contains(['“', '”']) => {
            format!("the body is not JSON: {error}; use \" in place of “ and ”")
        }
        Some('{' | '[') => format!("the body is not JSON: {error}"),
        Some(_) => {
            "the body is not JSON; send an object, {\"field\": …}, with the fields that /docs lists"
                .to_owned()
        }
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
