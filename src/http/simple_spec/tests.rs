use serde_json::{Value, json};

use super::simplify;

/// The models of a document whose one route takes an `Ask` with this field.
fn models_with(field: Value) -> Value {
    let reference = json!({"$ref": "#/components/schemas/Ask"});
    let operation = json!({
        "requestBody": {"content": {"application/json": {"schema": reference}}},
        "responses": {},
    });
    let mut spec = simplify(json!({
        "paths": {"/ask": {"post": operation}},
        "components": {"schemas": {
            "Ask": {"type": "object", "properties": {"field": field}},
            "Answer": {"type": "object", "properties": {"field": field}},
        }},
    }));
    spec["components"]["schemas"].take()
}

#[test]
fn a_request_keeps_the_form_that_says_most_and_an_answer_holds_all() {
    let number = json!({"type": "integer"});
    let text = json!({"type": "string"});
    let list = json!({"type": "array", "items": number});
    let grid = json!({"type": "array", "items": list});
    let record = json!({"type": "object", "properties": {"count": number}});
    let table = json!({"type": "array", "items": record});
    for (forms, kept) in [
        (json!([number, list]), "a list."),
        (json!([list, text]), "a string."),
        (json!([text, grid, list]), "a list of lists."),
        (json!([table, text]), "a list."),
    ] {
        let models = models_with(json!({"anyOf": forms}));
        let note = &models["Ask"]["properties"]["field"]["description"];
        assert_eq!(*note, format!("Here it is always {kept}"));
        assert_eq!(models["Answer"]["properties"]["field"], json!({}));
    }
}

#[test]
fn a_tagged_union_becomes_one_object() {
    let variant = |tag: &str, option: &str| {
        json!({
            "type": "object",
            "required": ["kind", option],
            "properties": {"kind": {"type": "string", "const": tag}, option: {"type": "boolean"}},
        })
    };
    let models = models_with(json!({"oneOf": [variant("a", "one"), variant("b", "two")]}));
    let expected = json!({
        "type": "object",
        "required": ["kind"],
        "properties": {
            "kind": {"type": "string", "enum": ["a", "b"]},
            "one": {"type": "boolean"},
            "two": {"type": "boolean"},
        },
    });
    assert_eq!(models["Ask"]["properties"]["field"], expected);
}

#[test]
fn a_model_may_hold_itself() {
    let reference = json!({"$ref": "#/components/schemas/Ask"});
    let models = models_with(json!({"oneOf": [reference, {"type": "null"}]}));
    let expected = json!({"nullable": true, "allOf": [reference]});
    assert_eq!(models["Ask"]["properties"]["field"], expected);
}
