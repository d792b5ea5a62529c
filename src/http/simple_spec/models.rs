//! The objects and enums that keep a name, and the references to them.

use serde_json::{Map, Value, json};

use super::expand::{Expander, SCHEMAS, Writer, is_model};
use super::unions::MODEL;
use super::{entries, take, values_mut};

pub(super) struct Models {
    expander: Expander,
    /// Expanded, by name.
    definitions: Map<String, Value>,
}

impl Models {
    pub(super) fn of(spec: &Value) -> Self {
        let expander = Expander::new(spec);
        let definitions = expander
            .named()
            .filter(|(_, schema)| is_model(schema))
            .collect();
        Self {
            expander,
            definitions,
        }
    }

    /// The document's `components.schemas`.
    pub(super) fn components(&self) -> Map<String, Value> {
        self.definitions
            .iter()
            .map(|(name, schema)| (name.clone(), self.write_out(schema.clone())))
            .collect()
    }

    /// A schema of the full document, as a tree with no references and no unions.
    pub(super) fn expand(&self, schema: &Value, writer: Writer) -> Value {
        self.expander.expand(schema, writer)
    }

    /// An expanded schema as it stands in the document, with a reference for each model.
    pub(super) fn contract(&self, schema: Value) -> Value {
        let Some(name) = self.name_of(&schema) else {
            return self.write_out(schema);
        };
        let reference = json!({"$ref": format!("{SCHEMAS}{name}")});
        let mut wrapper: Map<String, Value> = entries(&schema)
            .filter(|(key, _)| ["description", "nullable"].contains(&key.as_str()))
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect();
        if wrapper.is_empty() {
            return reference;
        }
        // OpenAPI 3.0 ignores whatever stands beside a `$ref`.
        wrapper.insert("allOf".to_owned(), json!([reference]));
        wrapper.into()
    }

    /// The model that a schema referred to, or that it is a copy of. A copy would otherwise be
    /// generated as a second class.
    fn name_of<'a>(&'a self, schema: &'a Value) -> Option<&'a str> {
        let is_copy_of = |model: &Value| {
            ["properties", "required", "enum"]
                .into_iter()
                .all(|key| model[key] == schema[key])
        };
        schema[MODEL].as_str().or_else(|| {
            let mut definitions = self.definitions.iter();
            let (name, _) = definitions.find(|(_, model)| is_copy_of(model))?;
            Some(name.as_str())
        })
    }

    fn write_out(&self, mut schema: Value) -> Value {
        take(&mut schema, MODEL);
        if schema["required"] == json!([]) {
            // OpenAPI 3.0 forbids an empty list here.
            take(&mut schema, "required");
        }
        // Without a format, generators choose 32 bits for an integer and a decimal for a number.
        if schema["format"].is_null() {
            match schema["type"].as_str() {
                Some("integer") => schema["format"] = json!("int64"),
                Some("number") => schema["format"] = json!("double"),
                _ => {}
            }
        }
        for field in values_mut(&mut schema, "properties") {
            *field = self.contract(field.take());
        }
        for key in ["items", "additionalProperties"] {
            if let Some(inner) = schema.get_mut(key).filter(|inner| inner.is_object()) {
                *inner = self.contract(inner.take());
            }
        }
        schema
    }
}
