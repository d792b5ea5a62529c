//! A URL's query to a request type.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Invalid, from_value, shorten};

/// Reads `a=1&b=svg` as `{"a": 1, "b": "svg"}`. An empty value means the default.
pub fn from_query<T: DeserializeOwned>(query: &str) -> Result<T, Invalid> {
    let mut object = Map::new();
    for (name, text) in form_urlencoded::parse(query.as_bytes()) {
        let value = match serde_json::from_str(&text) {
            Ok(scalar @ (Value::Number(_) | Value::Bool(_))) => scalar,
            _ if text.trim().is_empty() => Value::Null,
            _ => text.into(),
        };
        if object.insert(name.to_string(), value).is_some() {
            return Err(Invalid::repeated(&shorten(&name)));
        }
    }
    let in_query = |invalid: Invalid| Invalid { detail: format!("in the URL's query, {}", invalid.detail), ..invalid };
    from_value(object.into()).map_err(in_query)
}
