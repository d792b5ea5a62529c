//! A URL's query to a request type.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Invalid, from_value, shorten};

/// Reads a query by the same rules as a body.
pub fn from_query<T: DeserializeOwned>(query: &str) -> Result<T, Invalid> {
    from_value(parse_query(query)?.into()).map_err(Invalid::in_query)
}

/// Reads `a=1&b=svg&c` as `{"a": 1, "b": "svg", "c": true}`. An empty value means the default.
pub fn parse_query(query: &str) -> Result<Map<String, Value>, Invalid> {
    let mut object = Map::new();
    let pairs = query
        .split('&')
        .flat_map(|pair| form_urlencoded::parse(pair.as_bytes()).zip([pair.contains('=')]));
    for ((name, text), has_value) in pairs {
        let value = match serde_json::from_str(&text.to_ascii_lowercase()) {
            _ if !has_value => true.into(),
            Ok(scalar @ (Value::Number(_) | Value::Bool(_))) => scalar,
            _ if text.trim().is_empty() => Value::Null,
            _ => text.into(),
        };
        if object.insert(name.to_string(), value).is_some() {
            return Err(Invalid::repeated(&shorten(&name)));
        }
    }
    Ok(object)
}
