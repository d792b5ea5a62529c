//! The comparison itself, tried on small edits of the released document.

use serde_json::{Value, json};

use super::compare::breaking_changes;
use super::released;

const SOLVE: &str = "/paths/~1pad~1solve/post";
const FORMAT: &str = "/paths/~1pad~1solve/post/parameters/0";
const SCHEMAS: &str = "/components/schemas";
const REQUEST: &str = "/components/schemas/PadSolveRequest";
const MAX_STEPS: &str = "/components/schemas/PadSolveRequest/properties/max_steps";
const ANSWER: &str = "/components/schemas/PadSolution";

/// What breaks when `key` of the object at `pointer` is set to `value`, or removed for `null`.
fn breaks_after(pointer: &str, key: &str, value: Value) -> String {
    let mut edited = released();
    let object = edited
        .pointer_mut(pointer)
        .unwrap()
        .as_object_mut()
        .unwrap();
    match value {
        Value::Null => assert!(object.remove(key).is_some(), "{pointer} has no {key}"),
        value => drop(object.insert(key.to_owned(), value)),
    }
    breaking_changes(&released(), &edited).join("\n")
}

#[track_caller]
fn assert_breaks(pointer: &str, key: &str, value: Value, complaint: &str) {
    let breaks = breaks_after(pointer, key, value);
    assert!(
        breaks.contains(complaint),
        "{complaint} is not in: {breaks}"
    );
}

#[track_caller]
fn assert_harmless(pointer: &str, key: &str, value: Value) {
    assert_eq!(breaks_after(pointer, key, value), "");
}

#[test]
fn whatever_is_removed_is_named() {
    let responses = format!("{SOLVE}/responses");
    let media_types = format!("{responses}/200/content");
    let request_fields = format!("{REQUEST}/properties");
    let answer_fields = format!("{ANSWER}/properties");
    for (pointer, key, place) in [
        ("/paths", "/pad/solve", "post /pad/solve"),
        ("/paths/~1jobs~1{id}", "delete", "delete /jobs/{id}"),
        (SOLVE, "parameters", "parameter \"format\""),
        (SOLVE, "requestBody", "body application/json"),
        (&responses, "422", "post /pad/solve 422"),
        (&media_types, "image/svg+xml", "200 image/svg+xml"),
        (SCHEMAS, "Pixel", "schemas Pixel"),
        (&request_fields, "diagonal", ".diagonal"),
        (&answer_fields, "expected_combos", ".expected_combos"),
    ] {
        assert_breaks(pointer, key, Value::Null, &format!("{place}: removed"));
    }
}

#[test]
fn a_lost_value_or_form_is_found() {
    let formats = format!("{FORMAT}/schema");
    assert_breaks(&formats, "enum", json!(["json"]), "value \"svg\" removed");
    let status = format!("{SCHEMAS}/Status");
    assert_breaks(&status, "enum", json!(["solved"]), "\"timed_out\" removed");
    assert_breaks(&status, "enum", Value::Null, "no longer an enum");
    let board = format!("{REQUEST}/properties/board");
    assert_breaks(
        &board,
        "oneOf",
        json!([{"type": "string"}]),
        "type \"array\" removed",
    );
    assert_breaks(MAX_STEPS, "type", json!("integer"), "type \"null\" removed");
}

#[test]
fn a_request_may_not_become_stricter() {
    let required = json!(["board", "diagonal"]);
    assert_breaks(REQUEST, "required", required, "\"diagonal\" newly required");
    assert_breaks(FORMAT, "required", json!(true), "newly required");
    let added = json!([{"name": "key", "in": "query", "required": true}]);
    assert_breaks(SOLVE, "parameters", added, "\"key\": newly required");
    assert_breaks(MAX_STEPS, "maximum", json!(199), "maximum narrowed");
    assert_breaks(MAX_STEPS, "minimum", json!(2), "minimum narrowed");
    assert_breaks(MAX_STEPS, "enum", json!([1, 2]), "newly an enum");
    assert_breaks(
        SOLVE,
        "security",
        json!([{"api_key": []}]),
        "security changed",
    );
    let letters = format!("{REQUEST}/properties/unmatchable");
    assert_breaks(&letters, "maxLength", json!(3), "maxLength narrowed");
    assert_breaks(&letters, "pattern", json!("^R$"), "pattern changed");
    assert_breaks(&letters, "default", json!("R"), "default changed");
    let card = format!("{SCHEMAS}/Card/oneOf/0");
    assert_breaks(&card, "additionalProperties", json!(false), "closed");
}

#[test]
fn an_answer_may_not_become_vaguer() {
    assert_breaks(
        ANSWER,
        "required",
        json!(["board"]),
        "\"path\" newly optional",
    );
    let steps = format!("{ANSWER}/properties/steps");
    assert_breaks(
        &steps,
        "type",
        json!(["integer", "null"]),
        "may now be \"null\"",
    );
}

#[test]
fn generated_names_and_types_may_not_change() {
    assert_breaks(SOLVE, "operationId", json!("solve"), "operationId changed");
    assert_breaks(SOLVE, "tags", json!(["PAD"]), "tags changed");
    assert_breaks(MAX_STEPS, "format", json!("int32"), "format changed");
}

#[test]
fn additions_and_wider_limits_are_harmless() {
    assert_harmless("/paths", "/chess/solve", json!({"post": {}}));
    assert_harmless(
        &format!("{REQUEST}/properties"),
        "hand",
        json!({"type": "object"}),
    );
    assert_harmless(REQUEST, "required", Value::Null);
    assert_harmless(MAX_STEPS, "maximum", json!(201));
    assert_harmless(MAX_STEPS, "type", json!(["integer", "string", "null"]));
    assert_harmless(
        &format!("{FORMAT}/schema"),
        "enum",
        json!(["json", "svg", "png"]),
    );
    let inlined = released()["components"]["schemas"]["Cell"].clone();
    assert_harmless(&format!("{ANSWER}/properties/path"), "items", inlined);
}
