//! The simple flavor of the OpenAPI document suits generators, and is still true.

use std::collections::BTreeSet;

use puzzled::http::Flavor;
use serde_json::Value;

use crate::client::{Client, post};
use crate::screenshots::screenshot;

fn full() -> Value {
    Flavor::Full.document("").parse().unwrap()
}

fn simple() -> Value {
    Flavor::Simple.document("").parse().unwrap()
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn elements(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Each operation, with its path and method.
fn operations(spec: &Value) -> impl Iterator<Item = (&String, &String, &Value)> {
    entries(&spec["paths"]).flat_map(|(path, item)| {
        entries(item).map(move |(method, operation)| (path, method, operation))
    })
}

/// Every schema in the document, at any depth.
fn schemas(spec: &Value) -> Vec<&Value> {
    let mut found: Vec<&Value> = entries(&spec["components"]["schemas"])
        .map(|(_, schema)| schema)
        .collect();
    for (_, _, operation) in operations(spec) {
        let media = entries(&operation["responses"])
            .map(|(_, response)| response)
            .chain([&operation["requestBody"]])
            .flat_map(|body| entries(&body["content"]))
            .map(|(_, media)| media);
        let holders = media.chain(elements(&operation["parameters"]));
        found.extend(holders.map(|holder| &holder["schema"]));
    }
    let mut next = 0;
    while let Some(&schema) = found.get(next) {
        found.extend(entries(&schema["properties"]).map(|(_, field)| field));
        found.extend(elements(&schema["allOf"]));
        let inner = [&schema["items"], &schema["additionalProperties"]];
        found.extend(inner.into_iter().filter(|inner| inner.is_object()));
        next += 1;
    }
    found
}

fn resolve<'a>(spec: &'a Value, schema: &'a Value) -> &'a Value {
    match schema["$ref"]
        .as_str()
        .or(schema["allOf"][0]["$ref"].as_str())
    {
        Some(pointer) => spec.pointer(&pointer[1..]).expect(pointer),
        None => schema,
    }
}

/// Asserts that a generated model can hold `value` and lose nothing of it.
fn assert_holds(spec: &Value, schema: &Value, value: &Value, at: &str) {
    if value.is_null() && schema["nullable"] == true {
        return;
    }
    let schema = resolve(spec, schema);
    let has_type = match schema["type"].as_str() {
        None => return,
        Some("boolean") => value.is_boolean(),
        Some("integer") => value.is_i64(),
        Some("number") => value.is_number(),
        Some("string") => value.is_string(),
        Some("array") => value.is_array(),
        Some(_) => value.is_object(),
    };
    assert!(has_type, "{at}: {value} is no {}", schema["type"]);
    if let Some(allowed) = schema["enum"].as_array() {
        assert!(allowed.contains(value), "{at}: {value} is not listed");
    }
    for name in elements(&schema["required"]).filter_map(Value::as_str) {
        assert!(value.get(name).is_some(), "{at}: {name} is missing");
    }
    for item in elements(value) {
        assert_holds(spec, &schema["items"], item, at);
    }
    for (name, field) in entries(value) {
        let described = schema["properties"].get(name);
        let described = described.unwrap_or(&schema["additionalProperties"]);
        assert!(described.is_object(), "{at}: {name} is not described");
        assert_holds(spec, described, field, &format!("{at}.{name}"));
    }
}

fn json_answer(operation: &Value) -> Option<&Value> {
    operation["responses"]["200"]["content"]["application/json"].get("schema")
}

#[test]
fn every_schema_has_one_type_and_only_keywords_of_3_0() {
    let spec = simple();
    assert_eq!(spec["openapi"], "3.0.3");
    let text = spec.to_string();
    for keyword in ["oneOf", "anyOf", "propertyNames", "prefixItems", "x-model"] {
        assert!(!text.contains(&format!("\"{keyword}\"")), "{keyword}");
    }
    for schema in schemas(&spec) {
        // This also shows that a reference leads somewhere.
        let target = resolve(&spec, schema);
        assert!(!target["type"].is_array() && target["type"] != "null");
        assert!(elements(&schema["allOf"]).count() <= 1, "{schema}");
        assert!(schema["$ref"].is_null() || entries(schema).count() == 1);
        assert!(schema["default"].is_null() && schema["examples"].is_null());
        if schema["type"] == "integer" || schema["type"] == "number" {
            assert!(schema["format"].is_string(), "{schema}");
        }
        if let Some(example) = schema.get("example") {
            assert_holds(&spec, schema, example, "an example");
        }
    }
    for (name, model) in entries(&spec["components"]["schemas"]) {
        if model["items"].is_object() || model["additionalProperties"].is_object() {
            continue;
        }
        let members = entries(&model["properties"]).count() + elements(&model["enum"]).count();
        assert_ne!(members, 0, "{name} would be an empty class");
    }
}

#[test]
fn lists_are_written_as_the_dart_generator_needs_them() {
    let spec = simple();
    for (name, model) in entries(&spec["components"]["schemas"]) {
        for (field_name, field) in entries(&model["properties"]) {
            let at = format!("{name}.{field_name}");
            assert_ne!(field["items"]["items"]["type"], "array", "{at}");
            let is_optional = elements(&model["required"]).all(|known| known != field_name);
            if is_optional && name.ends_with("Request") {
                assert_ne!(field["type"], "array", "{at} would be sent as []");
            }
        }
    }
}

#[test]
fn the_operations_are_the_same_with_one_media_type_each_way() {
    let names = |spec: &Value| -> Vec<String> {
        operations(spec)
            .map(|(path, method, operation)| {
                format!("{method} {path} {}", operation["operationId"])
            })
            .collect()
    };
    let spec = simple();
    assert_eq!(names(&spec), names(&full()));
    for (path, _, operation) in operations(&spec) {
        let request_types = entries(&operation["requestBody"]["content"]).count();
        assert!(request_types <= 1, "{path}");
        let answers: BTreeSet<String> = entries(&operation["responses"])
            .filter(|(status, _)| status.starts_with('2'))
            .flat_map(|(_, response)| entries(&response["content"]))
            .map(|(name, media)| format!("{name} {}", media["schema"]))
            .collect();
        assert!(answers.len() <= 1, "{path}: {answers:?}");
        assert!(elements(&operation["parameters"]).all(|option| option["name"] != "format"));
    }
}

#[tokio::test]
async fn every_example_is_kept_and_accepted_and_its_answer_fits() {
    let full = full();
    let spec = simple();
    for (path, method, operation) in operations(&spec) {
        let request = &operation["requestBody"]["content"]["application/json"];
        let original = &full["paths"][path][method]["requestBody"]["content"]["application/json"];
        let is_job = operation["responses"]["202"].is_object();
        let url = format!("{path}{}", if is_job { "?wait=300" } else { "" });
        for (name, _) in entries(&original["examples"]) {
            let example = &request["examples"][name]["value"];
            assert_holds(&spec, &request["schema"], example, name);
            let reply = post(&url, example).await;
            assert_eq!(reply.status, 200, "{name}: {}", reply.text);
            if let Some(answer) = json_answer(operation) {
                assert_holds(&spec, answer, &reply.json(), name);
                assert!(reply.json()["error"].is_null(), "{name}: {}", reply.text);
            }
        }
    }
}

#[tokio::test]
async fn readings_lists_and_problems_fit() {
    let spec = simple();
    let client = Client::new(&[]);
    client.post("/sigmar/generate", "{}").await;
    for (path, method, operation) in operations(&spec) {
        let reply = if path.ends_with("/detect") {
            let url = format!("{path}?solve=true");
            client.post(&url, screenshot(path)).await
        } else if method == "get" && !path.contains('{') && path != "/openapi.json" {
            client.get(path).await
        } else {
            continue;
        };
        if let Some(answer) = json_answer(operation) {
            assert_holds(&spec, answer, &reply.json(), path);
        }
    }
    let problem = client.post("/pad/solve", "{}").await.json();
    let schema = &spec["components"]["schemas"]["Problem"];
    assert_holds(&spec, schema, &problem, "a problem");
}

#[test]
fn a_level_requires_only_what_every_game_has() {
    let spec = simple();
    let models = &spec["components"]["schemas"];
    for game in ["CardsLevel", "LazorLevel", "SigmarLevel"] {
        for name in elements(&models["Level"]["required"]) {
            assert!(elements(&models[game]["required"]).any(|own| own == name));
        }
        for (name, _) in entries(&models[game]["properties"]) {
            assert!(models["Level"]["properties"][name].is_object(), "{name}");
        }
    }
}

#[tokio::test]
async fn the_route_gives_the_flavor_that_is_asked_for() {
    let client = Client::new(&[]);
    for (query, document) in [("?flavor=simple&v=2", simple()), ("?v=2", full())] {
        let reply = client.get(&format!("/openapi.json{query}")).await;
        assert!(reply.json() == document, "{query}");
    }
    let reply = client.get("/openapi.json?flavor=simpel").await;
    reply.assert_problem(422, "invalid_value", Some("flavor"), "nearest is simple");
}
