//! Makes one schema of several forms. The forms are expanded already.

use serde_json::{Value, json};

use super::{append_description, elements, entries, take, values_mut};

/// In an expanded schema, the name of the object or enum that was referred to.
pub(super) const MODEL: &str = "x-model";

/// How much a form can say, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Expressiveness {
    Boolean,
    Integer,
    Number,
    /// One of a few strings.
    Enum,
    List,
    /// It can spell a number, and a list with separators.
    Text,
    /// It says as much as text that has rows, and keeps the type of a cell.
    Grid,
    /// A list of objects, which keeps the types of their fields.
    Table,
    Record,
    /// Its content has no type, as with an object of any attributes.
    Untyped,
}

impl Expressiveness {
    fn of(form: &Value) -> Self {
        match form["type"].as_str() {
            Some("boolean") => Self::Boolean,
            Some("integer") => Self::Integer,
            Some("number") => Self::Number,
            Some("string") if form["enum"].is_array() => Self::Enum,
            Some("string") => Self::Text,
            Some("array") if form["items"]["type"] == "array" => Self::Grid,
            Some("array") if form["items"]["properties"].is_object() => Self::Table,
            Some("array") => Self::List,
            Some("object") if form["properties"].is_object() => Self::Record,
            _ => Self::Untyped,
        }
    }
}

/// A schema in which every request can be written: the form that says the most.
pub(super) fn narrow(forms: Vec<Value>) -> Value {
    let ranks: Vec<_> = forms.iter().map(Expressiveness::of).collect();
    let best = ranks.iter().copied().max();
    // To keep only an untyped form would gain no safety, and lose the others. To keep only one
    // enum would lose what is not in it.
    if ranks.iter().all(|&rank| Some(rank) == best)
        || matches!(best, Some(Expressiveness::Untyped | Expressiveness::Enum))
    {
        return widen(forms);
    }
    let mut kept = widen(
        forms
            .into_iter()
            .filter(|form| Some(Expressiveness::of(form)) == best)
            .collect(),
    );
    let note = match best {
        Some(Expressiveness::Text) => {
            // It now has to spell the other forms too.
            take(&mut kept, "pattern");
            "Here it is always a string."
        }
        Some(Expressiveness::List | Expressiveness::Table) => "Here it is always a list.",
        Some(Expressiveness::Grid) => "Here it is always a list of lists.",
        Some(Expressiveness::Record) => "Here it is always an object.",
        _ => "Here it is always a number.",
    };
    append_description(&mut kept, note);
    kept
}

/// A schema that holds a value of any of the forms. Objects become one object with the fields of
/// all, and forms of different types become a value of any type.
pub(super) fn widen(mut forms: Vec<Value>) -> Value {
    if forms.len() > 1 {
        forms.iter_mut().for_each(label_fields);
    }
    let widened = forms.into_iter().reduce(|one, other| join(&one, &other));
    widened.unwrap_or_else(|| json!({}))
}

/// Says in each field's description which object it came from.
fn label_fields(form: &mut Value) {
    let Some(model) = form[MODEL].as_str().map(str::to_owned) else {
        return;
    };
    for field in values_mut(form, "properties") {
        let description = field["description"].as_str().unwrap_or_default();
        field["description"] = json!(format!("In `{model}`: {description}"));
    }
}

fn join(one: &Value, other: &Value) -> Value {
    let is_numeric = |form: &Value| form["type"] == "integer" || form["type"] == "number";
    let mut joined = if one["type"] == other["type"] {
        join_same_type(one, other)
    } else if is_numeric(one) && is_numeric(other) {
        json!({"type": "number"})
    } else {
        json!({})
    };
    for form in [one, other] {
        if let Some(description) = form["description"].as_str() {
            append_description(&mut joined, description);
        }
        if form["nullable"] == true {
            joined["nullable"] = json!(true);
        }
    }
    if let Some(example) = one.get("example").or(other.get("example")) {
        joined["example"] = example.clone();
    }
    joined
}

fn join_same_type(one: &Value, other: &Value) -> Value {
    // A limit, or a model's name, holds only if both forms have it.
    let mut joined: Value = entries(one)
        .filter(|&(key, value)| other.get(key) == Some(value))
        .map(|(key, value)| (key, value.clone()))
        .collect();
    for key in ["items", "additionalProperties"] {
        if one[key].is_object() && other[key].is_object() {
            joined[key] = join(&one[key], &other[key]);
        }
    }
    if let (Some(values), Some(more)) = (one["enum"].as_array(), other["enum"].as_array()) {
        let new_values = more.iter().filter(|value| !values.contains(value));
        joined["enum"] = values.iter().chain(new_values).cloned().collect();
    }
    if one["properties"].is_object() && other["properties"].is_object() {
        let mut properties = one["properties"].clone();
        for (name, field) in entries(&other["properties"]) {
            properties[name] = match properties.get(name) {
                Some(namesake) => join(namesake, field),
                None => field.clone(),
            };
        }
        joined["properties"] = properties;
        joined["required"] = elements(&one["required"])
            .filter(|&name| elements(&other["required"]).any(|also| also == name))
            .cloned()
            .collect();
    }
    joined
}
