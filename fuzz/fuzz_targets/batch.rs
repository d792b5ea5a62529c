//! The splitter of batches, which must cut an array where a JSON parser does.

#![no_main]

// The service's crate keeps it private, and takes long to build.
#[path = "../../src/batch/requests.rs"]
mod requests;

use libfuzzer_sys::fuzz_target;
use puzzled_core::operations::LARGEST_REQUEST;
use serde_json::{Value, json};

use crate::requests::Requests;

fuzz_target!(init: puzzled_fuzz::sow("batch", seeds()), |input: &[u8]| {
    let parts: Vec<_> = Requests::new(input).collect();
    if input.len() <= LARGEST_REQUEST
        && let Ok(expected) = serde_json::from_slice::<Vec<Value>>(input)
    {
        let found: Vec<Value> = parts
            .into_iter()
            .map(|part| serde_json::from_slice(&part.unwrap().unwrap()).unwrap())
            .collect();
        assert_eq!(found, expected);
    }
});

fn seeds() -> impl Iterator<Item = String> {
    puzzled_fuzz::examples().flat_map(|example| {
        [
            format!("# Two lines\n{example}\r\n{example}"),
            json!([example, "\"],"]).to_string(),
        ]
    })
}
