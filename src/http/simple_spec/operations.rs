//! Leaves an operation one way to be called, and one kind of successful answer.

use serde_json::{Value, json};

use super::expand::{Writer, forms_of};
use super::models::Models;
use super::{entries, examples, take, values_mut};

/// The media types to keep, the best first. A form can carry fields beside its file.
const PREFERRED_MEDIA: [&str; 2] = ["application/json", "multipart/form-data"];

pub(super) fn simplify(operation: &mut Value, models: &Models) {
    if let Some(Value::Array(tags)) = operation.get_mut("tags") {
        tags.iter_mut().for_each(begin_with_letter);
    }
    if let Some(Value::Array(parameters)) = operation.get_mut("parameters") {
        // It changes the type of the answer, which a generated method cannot follow.
        parameters.retain(|parameter| parameter["name"] != "format");
        for parameter in parameters {
            simplify_schema(parameter, Writer::Client, models);
        }
    }
    if let Some(body) = operation.get_mut("requestBody") {
        keep_one_media_type(body);
        for media in values_mut(body, "content") {
            simplify_schema(media, Writer::Client, models);
        }
    }
    for response in values_mut(operation, "responses") {
        simplify_response(response, models);
    }
    keep_one_success_body(&mut operation["responses"]);
}

/// A tag becomes the name of a class, which cannot begin with a digit.
fn begin_with_letter(tag: &mut Value) {
    if let Value::String(name) = tag
        && name.starts_with(|first: char| first.is_ascii_digit())
    {
        name.insert_str(0, "Game ");
    }
}

fn keep_one_media_type(body: &mut Value) {
    if let Some(Value::Object(content)) = body.get_mut("content") {
        let preferred = PREFERRED_MEDIA
            .into_iter()
            .find(|name| content.contains_key(*name));
        let first = content.keys().next().cloned();
        let kept = preferred.or(first.as_deref());
        content.retain(|name, _| Some(name.as_str()) == kept);
    }
}

fn simplify_response(response: &mut Value, models: &Models) {
    for header in values_mut(response, "headers") {
        simplify_schema(header, Writer::Service, models);
    }
    keep_one_media_type(response);
    let Some(Value::Object(content)) = response.get_mut("content") else {
        return;
    };
    for (name, media) in content {
        if name.ends_with("/json") || name.ends_with("+json") {
            // Only `format` asks for a body other than the first.
            if let Some(first) = forms_of(&media["schema"]).and_then(|all| all.into_iter().next()) {
                media["schema"] = first;
            }
            simplify_schema(media, Writer::Service, models);
        } else if name.starts_with("text/") {
            *media = json!({"schema": {"type": "string"}});
        } else {
            // Generated clients refuse a media type that they do not know, unless it is a file.
            *media = json!({"schema": {"type": "string", "format": "binary"}});
        }
    }
}

/// A generated method has one return type, so a success with another body is left undescribed.
fn keep_one_success_body(responses: &mut Value) {
    let body_of = |response: &Value| {
        let (name, media) = entries(&response["content"]).next()?;
        Some((name.clone(), media["schema"].clone()))
    };
    let mut successes = responses
        .as_object_mut()
        .into_iter()
        .flatten()
        .filter(|(status, _)| status.starts_with('2'))
        .map(|(_, response)| response);
    let kept = successes.find_map(|response| body_of(response));
    for response in successes {
        if body_of(response) != kept {
            take(response, "content");
        }
    }
}

/// Simplifies the schema of a parameter, a header or a media type, and the examples beside it.
fn simplify_schema(holder: &mut Value, writer: Writer, models: &Models) {
    let schema = models.expand(&holder["schema"], writer);
    let example = take(holder, "example").and_then(|example| examples::fit(&example, &schema));
    if let Some(example) = example {
        holder["example"] = example;
    }
    if let Some(Value::Object(named)) = holder.get_mut("examples") {
        named.retain(|_, example| {
            example["value"] = examples::fit(&example["value"], &schema).unwrap_or_default();
            !example["value"].is_null()
        });
    }
    holder["schema"] = models.contract(schema);
}
