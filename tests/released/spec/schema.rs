//! Reads a JSON Schema for what it allows, however it is written.

use serde_json::{Value, json};

/// The entries of an object. Anything else has none.
pub fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The elements of an array. Anything else has none.
pub fn list(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

/// What `value` refers to, or else itself. A reference to nothing gives `null`.
pub fn resolve<'a>(document: &'a Value, value: &'a Value) -> &'a Value {
    match value["$ref"].as_str() {
        Some(address) => document
            .pointer(address.trim_start_matches('#'))
            .unwrap_or(&Value::Null),
        None => value,
    }
}

/// The forms that `schema` allows. Each has one `type`, and no `$ref`, `oneOf`, `anyOf` or `allOf`
/// at its top.
pub fn alternatives(document: &Value, schema: &Value) -> Vec<Value> {
    let mut own = schema.as_object().cloned().unwrap_or_default();
    // A value must fit one form from each of these groups.
    let mut groups: Vec<Vec<Value>> = Vec::new();
    let expand = |part| alternatives(document, part);
    if own.remove("$ref").is_some() {
        groups.push(expand(resolve(document, schema)));
    }
    for key in ["oneOf", "anyOf"] {
        if own.remove(key).is_some() {
            groups.push(list(&schema[key]).iter().flat_map(expand).collect());
        }
    }
    if own.remove("allOf").is_some() {
        groups.extend(list(&schema["allOf"]).iter().map(expand));
    }
    if let Some(types) = schema["type"].as_array() {
        groups.push(types.iter().map(|name| json!({"type": name})).collect());
    }

    let mut forms = vec![Value::Object(own)];
    for group in groups {
        forms = forms
            .iter()
            .flat_map(|form| group.iter().map(|part| merged(form, part)))
            .collect();
    }
    forms
}

fn merged(form: &Value, part: &Value) -> Value {
    let mut both = form.clone();
    for (key, value) in entries(part) {
        match (key.as_str(), &mut both[key], value) {
            ("properties", Value::Object(known), Value::Object(more)) => known.extend(more.clone()),
            ("required", Value::Array(known), Value::Array(more)) => known.extend(more.clone()),
            (_, slot, _) => *slot = value.clone(),
        }
    }
    both
}
