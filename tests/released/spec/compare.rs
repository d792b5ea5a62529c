//! Finds the changes between two OpenAPI documents that would break a client of the older one.

use serde_json::Value;

use super::schema::{alternatives, entries, list, resolve};

const UPPER_LIMITS: [&str; 5] = [
    "maximum",
    "exclusiveMaximum",
    "maxItems",
    "maxLength",
    "maxProperties",
];
const LOWER_LIMITS: [&str; 5] = [
    "minimum",
    "exclusiveMinimum",
    "minItems",
    "minLength",
    "minProperties",
];

/// One line for each, which says where it is and what happened.
pub fn breaking_changes(old: &Value, new: &Value) -> Vec<String> {
    let mut comparison = Comparison::new(old, new);
    for (section, components) in entries(&old["components"]) {
        for (name, _) in entries(components) {
            let is_kept = !new["components"][section][name].is_null();
            comparison.require(is_kept, &format!("{section} {name}"), "removed");
        }
    }
    for (path, methods) in entries(&old["paths"]) {
        for (method, operation) in entries(methods) {
            let place = format!("{method} {path}");
            comparison.operation(&place, operation, &new["paths"][path][method]);
        }
    }
    comparison.breaks
}

/// Who writes the data that a schema describes. A client may send all that it could before, and
/// may rely on all that it received before.
#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Request,
    Response,
}

struct Comparison<'a> {
    old_document: &'a Value,
    new_document: &'a Value,
    breaks: Vec<String>,
}

impl<'a> Comparison<'a> {
    fn new(old_document: &'a Value, new_document: &'a Value) -> Self {
        Self {
            old_document,
            new_document,
            breaks: Vec::new(),
        }
    }

    /// Records `complaint` unless `holds`, which it gives back.
    fn require(&mut self, holds: bool, place: &str, complaint: &str) -> bool {
        if !holds {
            self.breaks.push(format!("{place}: {complaint}"));
        }
        holds
    }

    fn operation(&mut self, place: &str, old: &Value, new: &Value) {
        if !self.require(!new.is_null(), place, "removed") {
            return;
        }
        // Generated clients name their methods by the id, and their classes by the tags.
        for key in ["operationId", "tags"] {
            self.require(old[key] == new[key], place, &format!("{key} changed"));
        }
        let new_security = list(&new["security"]);
        let admits_the_same = match list(&old["security"]) {
            [] => new_security.is_empty() || new_security.contains(&serde_json::json!({})),
            ways => ways.iter().all(|way| new_security.contains(way)),
        };
        self.require(admits_the_same, place, "security changed");
        self.parameters(place, list(&old["parameters"]), list(&new["parameters"]));

        let body_place = format!("{place} body");
        let new_body = resolve(self.new_document, &new["requestBody"]);
        self.not_newly_required(&body_place, &old["requestBody"], new_body);
        self.content(
            &body_place,
            &old["requestBody"],
            new_body,
            Direction::Request,
        );

        for (status, response) in entries(&old["responses"]) {
            let new_response = resolve(self.new_document, &new["responses"][status]);
            self.response(&format!("{place} {status}"), response, new_response);
        }
    }

    fn parameters(&mut self, place: &str, old: &[Value], new: &[Value]) {
        let is_same = |a: &Value, b: &Value| a["name"] == b["name"] && a["in"] == b["in"];
        let place_of = |parameter: &Value| format!("{place} parameter {}", parameter["name"]);
        let new: Vec<&Value> = new
            .iter()
            .map(|parameter| resolve(self.new_document, parameter))
            .collect();
        for before in old {
            let is_kept = new.iter().any(|after| is_same(before, after));
            self.require(is_kept, &place_of(before), "removed");
        }
        for after in new {
            let place = place_of(after);
            let before = old.iter().find(|before| is_same(before, after));
            self.not_newly_required(&place, before.unwrap_or(&Value::Null), after);
            if let Some(before) = before {
                self.schema(
                    &place,
                    &before["schema"],
                    &after["schema"],
                    Direction::Request,
                );
            }
        }
    }

    fn not_newly_required(&mut self, place: &str, old: &Value, new: &Value) {
        let holds = old["required"] == true || new["required"] != true;
        self.require(holds, place, "newly required");
    }

    fn response(&mut self, place: &str, old: &Value, new: &Value) {
        if !self.require(!new.is_null(), place, "removed") {
            return;
        }
        for (name, _) in entries(&old["headers"]) {
            let is_kept = !new["headers"][name].is_null();
            self.require(is_kept, &format!("{place} header {name}"), "removed");
        }
        self.content(place, old, new, Direction::Response);
    }

    fn content(&mut self, place: &str, old: &Value, new: &Value, direction: Direction) {
        for (media_type, before) in entries(&old["content"]) {
            let place = format!("{place} {media_type}");
            let after = &new["content"][media_type];
            if self.require(!after.is_null(), &place, "removed") {
                self.schema(&place, &before["schema"], &after["schema"], direction);
            }
        }
    }

    /// Every old alternative needs a new one of its type that stands in for it.
    fn schema(&mut self, place: &str, old: &Value, new: &Value, direction: Direction) {
        let old = alternatives(self.old_document, old);
        let new = alternatives(self.new_document, new);
        for before in &old {
            let breaks_against = |after| {
                let mut trial = Self::new(self.old_document, self.new_document);
                trial.alternative(place, before, after, direction);
                trial.breaks
            };
            let fewest_breaks = new
                .iter()
                .filter(|after| after["type"] == before["type"])
                .map(breaks_against)
                .min_by_key(Vec::len);
            let no_match = || vec![format!("{place}: type {} removed", before["type"])];
            self.breaks.extend(fewest_breaks.unwrap_or_else(no_match));
        }
        if direction == Direction::Response {
            for after in &new {
                let is_known = old.iter().any(|before| before["type"] == after["type"]);
                self.require(is_known, place, &format!("may now be {}", after["type"]));
            }
        }
    }

    fn alternative(&mut self, place: &str, old: &Value, new: &Value, direction: Direction) {
        self.require(old["format"] == new["format"], place, "format changed");
        if !new["enum"].is_null() {
            for value in list(&old["enum"]) {
                let is_kept = list(&new["enum"]).contains(value);
                self.require(is_kept, place, &format!("value {value} removed"));
            }
        }
        for (name, before) in entries(&old["properties"]) {
            let place = format!("{place} .{name}");
            let after = &new["properties"][name];
            if self.require(!after.is_null(), &place, "removed") {
                self.schema(&place, before, after, direction);
            }
        }
        for key in ["items", "additionalProperties"] {
            if old[key].is_object() {
                self.schema(&format!("{place} {key}"), &old[key], &new[key], direction);
            }
        }
        match direction {
            Direction::Request => self.accepts_as_much(place, old, new),
            Direction::Response => self.promises_as_much(place, old, new),
        }
    }

    fn accepts_as_much(&mut self, place: &str, old: &Value, new: &Value) {
        for name in list(&new["required"]) {
            let was_required = list(&old["required"]).contains(name);
            self.require(was_required, place, &format!("{name} newly required"));
        }
        for key in UPPER_LIMITS {
            let limit = |schema: &Value| schema[key].as_f64().unwrap_or(f64::INFINITY);
            self.require(limit(new) >= limit(old), place, &format!("{key} narrowed"));
        }
        for key in LOWER_LIMITS {
            let limit = |schema: &Value| schema[key].as_f64().unwrap_or(f64::NEG_INFINITY);
            self.require(limit(new) <= limit(old), place, &format!("{key} narrowed"));
        }
        let is_open = |schema: &Value| schema["additionalProperties"] != false;
        let checks = [
            (is_open(new) || !is_open(old), "closed to other properties"),
            (
                new["enum"].is_null() || !old["enum"].is_null(),
                "newly an enum",
            ),
            (
                new["pattern"].is_null() || new["pattern"] == old["pattern"],
                "pattern changed",
            ),
            (
                old["default"].is_null() || new["default"] == old["default"],
                "default changed",
            ),
        ];
        for (holds, complaint) in checks {
            self.require(holds, place, complaint);
        }
    }

    fn promises_as_much(&mut self, place: &str, old: &Value, new: &Value) {
        for name in list(&old["required"]) {
            let is_required = list(&new["required"]).contains(name);
            self.require(is_required, place, &format!("{name} newly optional"));
        }
        let is_still_listed = old["enum"].is_null() || !new["enum"].is_null();
        self.require(is_still_listed, place, "no longer an enum");
    }
}
