//! Rewrites an example in the forms that were kept.

use serde_json::{Value, json};

use super::{elements, entries};

/// `example` as a value of the expanded `schema`, if there is a plain way to write it so.
pub(super) fn fit(example: &Value, schema: &Value) -> Option<Value> {
    let Some(kind) = schema["type"].as_str() else {
        return Some(example.clone());
    };
    match (kind, example) {
        (_, Value::Null) => (schema["nullable"] == true).then_some(Value::Null),
        ("boolean", Value::Bool(_))
        | ("integer" | "number", Value::Number(_))
        | ("string", Value::String(_)) => Some(example.clone()),
        ("string", Value::Number(number)) => Some(json!(number.to_string())),
        ("string", Value::Array(parts)) => {
            let parts: Option<Vec<&str>> = parts.iter().map(Value::as_str).collect();
            Some(json!(parts?.join(",")))
        }
        ("array", Value::Array(items)) => fit_list(items, schema).or_else(|| {
            // A row that stood alone becomes a list of one row.
            let has_rows = schema["items"]["type"] == "array";
            has_rows.then(|| fit_list(std::slice::from_ref(example), schema))?
        }),
        ("object", Value::Object(_)) => entries(example)
            .map(|(name, value)| {
                let field = schema["properties"].get(name);
                let field = field.unwrap_or(&schema["additionalProperties"]);
                Some((name, fit(value, field)?))
            })
            .collect(),
        // A bare value stands for the one field that an object requires.
        ("object", _) => match elements(&schema["required"]).collect::<Vec<_>>()[..] {
            [Value::String(name)] => fit(&json!({name: example}), schema),
            _ => None,
        },
        _ => None,
    }
}

fn fit_list(items: &[Value], schema: &Value) -> Option<Value> {
    let fewest = schema["minItems"].as_u64().unwrap_or(0);
    let most = schema["maxItems"].as_u64().unwrap_or(u64::MAX);
    if !(fewest..=most).contains(&(items.len() as u64)) {
        return None;
    }
    let fitted = items.iter().map(|item| fit(item, &schema["items"]));
    fitted.collect()
}
