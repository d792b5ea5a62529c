//! Turns a schema of OpenAPI 3.1 into a tree of 3.0 schemas with no references and no unions.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::unions::{self, MODEL};
use super::{append_description, elements, entries, examples, take};

pub(super) const SCHEMAS: &str = "#/components/schemas/";

/// The keywords that mean the same in both versions, and hold no schema.
const PLAIN_KEYWORDS: [&str; 14] = [
    "format",
    "enum",
    "required",
    "minimum",
    "maximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "pattern",
    "minItems",
    "maxItems",
    "minProperties",
    "maxProperties",
    "deprecated",
];

/// Who writes the values of a schema, which decides what becomes of a union.
#[derive(Clone, Copy)]
pub(super) enum Writer {
    /// A client needs only one of the forms.
    Client,
    /// The service may send any of them, so the type must hold them all.
    Service,
}

/// The named schemas of the full document.
pub(super) struct Expander {
    schemas: Value,
    /// The names that some request can reach.
    requested: BTreeSet<String>,
}

/// Where in the tree a schema stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    writer: Writer,
    /// The named schemas that enclose it.
    ancestors: &'a [&'a str],
}

impl Expander {
    pub(super) fn new(spec: &Value) -> Self {
        let schemas = spec["components"]["schemas"].clone();
        let mut requested = BTreeSet::new();
        for (_, operation) in entries(&spec["paths"]).flat_map(|(_, item)| entries(item)) {
            collect_names(&operation["parameters"], &schemas, &mut requested);
            collect_names(&operation["requestBody"], &schemas, &mut requested);
        }
        Self { schemas, requested }
    }

    /// Every named schema, expanded.
    pub(super) fn named(&self) -> impl Iterator<Item = (String, Value)> {
        entries(&self.schemas).map(|(name, _)| (name.clone(), self.definition(name, &[])))
    }

    pub(super) fn expand(&self, schema: &Value, writer: Writer) -> Value {
        let ancestors = &[];
        self.schema(schema, Place { writer, ancestors })
    }

    fn schema(&self, schema: &Value, place: Place) -> Value {
        let mut expanded = if let Some(name) = referenced_name(schema) {
            self.reference(name, place)
        } else if let Some(forms) = forms_of(schema) {
            self.union(&forms, place)
        } else if schema["allOf"].is_array() {
            self.intersection(schema, place)
        } else {
            self.plain(schema, place)
        };
        annotate(&mut expanded, schema);
        expanded
    }

    fn definition(&self, name: &str, ancestors: &[&str]) -> Value {
        let writer = if self.requested.contains(name) {
            Writer::Client
        } else {
            Writer::Service
        };
        let ancestors = &[ancestors, &[name]].concat();
        self.schema(&self.schemas[name], Place { writer, ancestors })
    }

    fn reference(&self, name: &str, place: Place) -> Value {
        if place.ancestors.contains(&name) {
            // A schema that holds itself would expand for ever.
            return if is_model(&self.schemas[name]) {
                json!({MODEL: name, "type": "object"})
            } else {
                json!({})
            };
        }
        let mut expanded = self.definition(name, place.ancestors);
        if is_model(&expanded) {
            // These stay with the definition.
            take(&mut expanded, "description");
            take(&mut expanded, "example");
            expanded[MODEL] = json!(name);
        }
        expanded
    }

    fn union(&self, forms: &[Value], place: Place) -> Value {
        let (nulls, others): (Vec<_>, Vec<_>) =
            forms.iter().partition(|form| form["type"] == "null");
        let others = others.into_iter().map(|form| self.schema(form, place));
        let mut expanded = match place.writer {
            Writer::Client => unions::narrow(others.collect()),
            Writer::Service => unions::widen(others.collect()),
        };
        if !nulls.is_empty() {
            expanded["nullable"] = json!(true);
        }
        expanded
    }

    /// One object with the fields of all the parts.
    fn intersection(&self, schema: &Value, place: Place) -> Value {
        let mut parts: Vec<Value> = elements(&schema["allOf"])
            .map(|part| self.schema(part, place))
            .collect();
        if schema["properties"].is_object() {
            parts.push(self.plain(schema, place));
        }
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let properties: Value = parts
            .iter()
            .flat_map(|part| entries(&part["properties"]))
            .map(|(name, field)| (name, field.clone()))
            .collect();
        let required: Vec<&Value> = parts
            .iter()
            .flat_map(|part| elements(&part["required"]))
            .collect();
        json!({"type": "object", "required": required, "properties": properties})
    }

    fn plain(&self, schema: &Value, place: Place) -> Value {
        let mut expanded: Value = entries(schema)
            .filter(|(key, _)| *key == "type" || PLAIN_KEYWORDS.contains(&key.as_str()))
            .map(|(key, value)| (key, value.clone()))
            .collect();
        if let Some(only) = schema.get("const") {
            expanded["enum"] = json!([only]);
        }
        for (exclusive, bound) in [
            ("exclusiveMinimum", "minimum"),
            ("exclusiveMaximum", "maximum"),
        ] {
            if schema[exclusive].is_number() {
                expanded[bound] = schema[exclusive].clone();
                expanded[exclusive] = json!(true);
            }
        }
        if schema["type"] == "array" {
            let forms = elements(&schema["prefixItems"])
                .chain(schema.get("items").filter(|items| items.is_object()))
                .map(|form| self.schema(form, place));
            expanded["items"] = unions::widen(forms.collect());
        }
        if schema["properties"].is_object() {
            expanded["properties"] = entries(&schema["properties"])
                .map(|(name, field)| (name, self.schema(field, place)))
                .collect();
        }
        if let Some(others) = schema.get("additionalProperties") {
            expanded["additionalProperties"] = match others {
                Value::Bool(_) => others.clone(),
                _ => self.schema(others, place),
            };
        }
        expanded
    }
}

/// Whether generators make a class or an enum of it. They are unreliable with a name for anything
/// else, such as a list, so that is written out wherever it is used.
pub(super) fn is_model(schema: &Value) -> bool {
    schema["properties"].is_object() || schema["enum"].is_array()
}

/// The forms of a union, which may also be written as a list of types.
pub(super) fn forms_of(schema: &Value) -> Option<Vec<Value>> {
    if let Some(forms) = schema.get("oneOf").or(schema.get("anyOf")) {
        return forms.as_array().cloned();
    }
    let with_type = |name: &Value| {
        let mut form = schema.clone();
        form["type"] = name.clone();
        for annotation in ["description", "default"] {
            take(&mut form, annotation);
        }
        form
    };
    Some(schema["type"].as_array()?.iter().map(with_type).collect())
}

/// Gives `expanded` the description, the default and the example of `original`.
fn annotate(expanded: &mut Value, original: &Value) {
    if let Some(description) = original.get("description") {
        let inherited = take(expanded, "description");
        expanded["description"] = description.clone();
        if let Some(Value::String(inherited)) = inherited {
            append_description(expanded, &inherited);
        }
    }
    // A generated model would send every default, but some fields are refused beside others.
    if let Some(default) = original.get("default") {
        append_description(expanded, &format!("The default is `{default}`."));
    }
    let example = original
        .get("example")
        .into_iter()
        .chain(elements(&original["examples"]))
        .find_map(|example| examples::fit(example, expanded));
    if let Some(example) = example {
        expanded["example"] = example;
    }
}

fn referenced_name(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix(SCHEMAS)
}

/// Adds the name of every schema that can be reached from `value`.
fn collect_names(value: &Value, schemas: &Value, names: &mut BTreeSet<String>) {
    if let Some(name) = referenced_name(value)
        && names.insert(name.to_owned())
    {
        collect_names(&schemas[name], schemas, names);
    }
    let members = entries(value).map(|(_, member)| member);
    for inner in members.chain(elements(value)) {
        collect_names(inner, schemas, names);
    }
}
