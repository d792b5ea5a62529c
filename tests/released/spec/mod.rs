//! Today's OpenAPI document still promises all that the released one did.

mod compare;
mod schema;
mod tests;

use serde_json::Value;

fn released() -> Value {
    serde_json::from_str(include_str!("../fixtures/openapi.json")).unwrap()
}

#[test]
fn nothing_is_removed_narrowed_or_newly_required() {
    let today = serde_json::from_str(&puzzled::http::openapi_json("")).unwrap();
    let breaks = compare::breaking_changes(&released(), &today);
    assert!(breaks.is_empty(), "{}", breaks.join("\n"));
}
