//! Two ways of writing lists that openapi-generator's `dart` needs, and that cost others nothing.

use serde_json::{Map, Value, json};

use super::expand::SCHEMAS;
use super::{elements, take, values_mut};

/// Rewrites the fields of `models`, which is the document's `components.schemas`.
pub(super) fn accommodate(models: &mut Map<String, Value>) {
    let mut named_lists = Map::new();
    for (model_name, model) in models.iter_mut() {
        values_mut(model, "properties").for_each(untype_third_level);

        let required = model["required"].clone();
        let fields = model.get_mut("properties").and_then(Value::as_object_mut);
        for (field_name, field) in fields.into_iter().flatten() {
            let is_optional = elements(&required).all(|name| name != field_name);
            let is_collection =
                field["type"] == "array" || field["additionalProperties"].is_object();
            if is_optional && is_collection && field["nullable"] == true {
                let name = format!("{model_name}_{field_name}");
                named_lists.insert(name.clone(), refer_to(&name, field));
            }
        }
    }
    models.extend(named_lists);
}

/// The code that it writes to read three nested lists does not compile.
fn untype_third_level(field: &mut Value) {
    if field["items"]["items"]["type"] == "array" {
        field["items"]["items"] = json!({});
    }
}

/// Turns `field` into a reference to `name`, and gives the schema for that name.
///
/// A list that is written in place gets the default `[]`, so a model would send `"start": []` for
/// a field that the app never set. Behind a reference it stays `null`, and keeps its type.
fn refer_to(name: &str, field: &mut Value) -> Value {
    let reference = json!({"allOf": [{"$ref": format!("{SCHEMAS}{name}")}]});
    let mut collection = std::mem::replace(field, reference);
    for key in ["description", "nullable"] {
        if let Some(value) = take(&mut collection, key) {
            field[key] = value;
        }
    }
    collection
}
