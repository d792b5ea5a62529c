//! The OpenAPI document is current, complete and true.

use serde_json::{Value, json};

use crate::client::{Client, post, unhurried, with};
use crate::screenshots::screenshot;

fn spec() -> Value {
    serde_json::from_str(&puzzled::http::openapi_json("")).unwrap()
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn resolve<'a>(spec: &'a Value, schema: &'a Value) -> &'a Value {
    schema["$ref"]
        .as_str()
        .map_or(schema, |pointer| spec.pointer(&pointer[1..]).unwrap())
}

/// A keyword of a field's schema, which for an optional field may sit on one of its alternatives.
fn keyword<'a>(field: &'a Value, name: &str) -> Option<&'a Value> {
    field.get(name).or_else(|| {
        field["oneOf"]
            .as_array()?
            .iter()
            .find_map(|option| option.get(name))
    })
}

/// What an optional field holds.
fn form(field: &Value) -> Option<&Value> {
    field["oneOf"]
        .as_array()?
        .iter()
        .find(|form| form["type"] != "null")
}

fn example(field: &Value) -> Option<&Value> {
    keyword(field, "example").or_else(|| keyword(field, "examples")?.get(0))
}

/// Each route that answers one JSON request in JSON, with its request's content and its answer's
/// schema. For a job, the path waits for it to finish.
fn post_routes(spec: &Value) -> Vec<(String, &Value, &Value)> {
    let mut routes = Vec::new();
    for (path, item) in entries(&spec["paths"]) {
        let responses = &item["post"]["responses"];
        let (success, query) = match responses.get("202") {
            Some(accepted) => (accepted, "?wait=300"),
            None => (&responses["200"], ""),
        };
        let request = &item["post"]["requestBody"]["content"]["application/json"];
        let answer = &success["content"]["application/json"]["schema"];
        if request.is_object() && answer.is_object() {
            routes.push((format!("{path}{query}"), request, answer));
        }
    }
    routes
}

/// Every field of `value` is in `schema`, and every required one is in `value`.
fn check_described(spec: &Value, schema: &Value, value: &Value) -> Result<(), String> {
    let schema = resolve(spec, schema);
    if let Some(forms) = schema["oneOf"].as_array() {
        let faults: Vec<String> = forms
            .iter()
            .filter_map(|form| check_described(spec, form, value).err())
            .collect();
        return if faults.len() < forms.len() {
            Ok(())
        } else {
            Err(faults.join(", or "))
        };
    } else if !schema["additionalProperties"].is_null() && schema["additionalProperties"] != false {
        return Ok(());
    }
    for item in value.as_array().into_iter().flatten() {
        check_described(spec, &schema["items"], item)?;
    }
    let parts = schema["allOf"].as_array().map_or(vec![schema], |all| {
        all.iter().map(|part| resolve(spec, part)).collect()
    });
    for (name, field) in entries(value) {
        let described = parts.iter().find_map(|part| part["properties"].get(name));
        check_described(
            spec,
            described.ok_or(format!("{name} is not in the spec"))?,
            field,
        )?;
    }
    for name in parts
        .iter()
        .filter_map(|part| part["required"].as_array())
        .flatten()
    {
        value
            .get(name.as_str().unwrap())
            .ok_or(format!("{name} is not in the answer"))?;
    }
    Ok(())
}

#[test]
fn the_committed_document_is_current() {
    let committed = include_str!("../../openapi/openapi.json").replace("\r\n", "\n");
    assert!(
        committed.trim_end() == puzzled::http::openapi_json(""),
        "run: cargo run -- openapi > openapi/openapi.json"
    );
}

#[test]
fn every_route_and_field_has_a_description_and_an_example() {
    let spec = spec();
    for (path, item) in entries(&spec["paths"]) {
        assert!(
            entries(item).all(|(_, operation)| operation["description"].is_string()),
            "{path}"
        );
    }
    for (name, schema) in entries(&spec["components"]["schemas"]) {
        let parts = schema["allOf"]
            .as_array()
            .into_iter()
            .flatten()
            .chain([schema]);
        for (field_name, field) in parts.flat_map(|part| entries(&part["properties"])) {
            // An object, or a list of them, is shown by the examples of its own fields.
            let inner = resolve(&spec, field.get("items").or(form(field)).unwrap_or(field));
            let has_example = [field, inner].iter().any(|at| example(at).is_some());
            assert!(
                keyword(field, "description").is_some(),
                "{name}.{field_name} has no description"
            );
            let is_object = inner["properties"].is_object() || inner["allOf"].is_array();
            assert!(
                has_example || is_object,
                "{name}.{field_name} has no example"
            );
        }
    }
}

#[tokio::test]
async fn every_example_is_answered_as_described() {
    let spec = spec();
    for (path, request, answer) in post_routes(&spec) {
        assert_ne!(
            entries(&request["examples"]).count(),
            0,
            "{path} has no example"
        );
        for (name, example) in entries(&request["examples"]) {
            let reply = post(&path, &example["value"]).await;
            assert_eq!(reply.status, 200, "{name}: {}", reply.text);
            assert_eq!(
                check_described(&spec, answer, &reply.json()),
                Ok(()),
                "{name}"
            );
            assert!(reply.json()["error"].is_null(), "{name}: {}", reply.text);
        }
    }
    for (path, item) in entries(&spec["paths"]).filter(|(path, _)| path.ends_with("/detect")) {
        let reply = Client::new(&[])
            .post(&format!("{path}?solve=true"), screenshot(path))
            .await;
        let answer = &item["post"]["responses"]["200"]["content"]["application/json"]["schema"];
        assert_eq!(
            check_described(&spec, answer, &reply.json()),
            Ok(()),
            "{path}"
        );
    }
    for (path, _) in entries(&spec["paths"])
        .filter(|(path, item)| item.get("get").is_some() && !path.contains('{'))
    {
        assert_eq!(Client::new(&[]).get(path).await.status, 200, "{path}");
    }
}

#[tokio::test]
async fn every_fields_example_is_accepted_and_its_limits_are_enforced() {
    let spec = spec();
    let example_of =
        |field| example(field).or_else(|| example(resolve(&spec, form(field).unwrap_or(field))));
    for (path, request, _) in post_routes(&spec) {
        let schema = resolve(&spec, &request["schema"]);
        let required = schema["required"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|name| name.as_str().unwrap());
        // A Lazor level has two forms, neither of them required, which exclude each other.
        let level_fields = |name: &str| match (schema["properties"]["bff"].is_object(), name) {
            (false, _) | (_, "bff") => vec![],
            _ => vec!["grid", "lasers", "targets"],
        };
        for (name, field) in entries(&schema["properties"]) {
            let needed = required.clone().chain(level_fields(name));
            let least: Value = needed
                .map(|name| (name, example_of(&schema["properties"][name]).cloned()))
                .collect();
            // Whole games on 4×4 would take long.
            let least = if path.starts_with("/2048/play") {
                with(least, json!({"max_moves": 9}))
            } else {
                least
            };
            let post_with =
                async |value: Value| post(&path, &with(least.clone(), json!({name: value}))).await;
            if let Some(example) = example_of(field) {
                let reply = post_with(example.clone()).await;
                assert_eq!(reply.status, 200, "{path} {name}: {}", reply.text);
            }
            if let (Some(min), Some(max)) = (field["minimum"].as_i64(), field["maximum"].as_i64()) {
                for outside in [min - 1, max + 1] {
                    let range = format!("from {min} to {max}");
                    post_with(outside.into()).await.assert_problem(
                        422,
                        "invalid_value",
                        Some(name),
                        &range,
                    );
                }
            }
        }
    }
}

#[tokio::test]
async fn a_route_with_a_suffix_answers_as_the_format_option_does() {
    let spec = spec();
    let client = Client::new(&[]);
    let mut suffixed = 0;
    for (path, item) in entries(&spec["paths"]).filter(|(_, item)| item["post"].is_object()) {
        let Some((plain, suffix)) = path.split_once('.') else {
            continue;
        };
        let format = suffix.trim_end_matches(".svg");
        let request = &item["post"]["requestBody"]["content"]["application/json"];
        let body = match entries(&request["examples"]).next() {
            Some((_, example)) => unhurried(path, example["value"].clone())
                .to_string()
                .into_bytes(),
            None => screenshot(path),
        };
        let reply = client.post(path, body.clone()).await;
        assert_eq!(reply.status, 200, "{path}: {}", reply.text);
        let by_option = client.post(&format!("{plain}?format={format}"), body).await;
        assert_eq!(reply.text, by_option.text, "{path}");
        suffixed += 1;
    }
    assert_ne!(suffixed, 0);
}

#[test]
fn the_api_page_lists_every_error_code() {
    for code in spec()["components"]["schemas"]["ProblemCode"]["enum"]
        .as_array()
        .unwrap()
    {
        assert!(
            include_str!("../../docs/api.md")
                .contains(&format!("| `{}` |", code.as_str().unwrap())),
            "{code}"
        );
    }
}
