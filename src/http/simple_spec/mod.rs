//! The simple flavor of the OpenAPI document, for generators of Kotlin, Swift and Dart.
//!
//! Those languages have no type for "a string or a list", and their generators read one media type
//! for each operation. The simple flavor is derived from the full document by rules that know no
//! field by name, so it follows the API as that grows.
//!
//! Each schema is first expanded into a tree that has no references and no unions, on which forms
//! and examples are easy to compare. Then the objects and enums in it become references again.

mod dart;
mod examples;
mod expand;
mod models;
mod operations;
#[cfg(test)]
mod tests;
mod unions;

use serde_json::{Value, json};

use self::models::Models;

const NOTE: &str = "This is the simple flavor of the document, for code generators. It gives each \
    field one type, and each operation one media type in each direction. In place of the `format` \
    option, use the routes that end in a file's suffix.";

/// Describes the routes of the full document `spec` as OpenAPI 3.0.3, with one type for each field
/// and no `oneOf` or `anyOf`.
pub fn simplify(mut spec: Value) -> Value {
    let models = Models::of(&spec);
    for operation in values_mut(&mut spec, "paths").flat_map(operations_of) {
        operations::simplify(operation, &models);
    }
    let mut components = models.components();
    dart::accommodate(&mut components);
    spec["components"]["schemas"] = components.into();
    spec["openapi"] = json!("3.0.3");

    let info = &mut spec["info"];
    append_description(info, NOTE);
    if let Some(license) = info.get_mut("license") {
        // OpenAPI 3.0 has no such field.
        take(license, "identifier");
    }
    spec
}

fn operations_of(path_item: &mut Value) -> impl Iterator<Item = &mut Value> {
    let members = path_item.as_object_mut().into_iter().flatten();
    members
        .map(|(_, member)| member)
        .filter(|member| member.get("responses").is_some())
}

/// The members of an object. Any other value has none.
fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The elements of a list. Any other value has none.
fn elements(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The values in the object at `key`, if there is one.
fn values_mut<'a>(
    parent: &'a mut Value,
    key: &str,
) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    let object = parent.get_mut(key).and_then(Value::as_object_mut);
    object.into_iter().flat_map(|object| object.values_mut())
}

/// Removes a member, and leaves the others in their order.
fn take(object: &mut Value, key: &str) -> Option<Value> {
    object.as_object_mut()?.shift_remove(key)
}

/// Adds a paragraph to a description, unless it is there already.
fn append_description(described: &mut Value, paragraph: &str) {
    described["description"] = match described["description"].as_str() {
        Some(text) if text.contains(paragraph) => return,
        Some(text) => json!(format!("{text}\n\n{paragraph}")),
        None => json!(paragraph),
    };
}
