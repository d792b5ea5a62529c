//! Every notation that the library reads from text. What it writes must read back the same.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use libfuzzer_sys::fuzz_target;
use puzzled_core::games::{cards, g2048, lazor, pad, sigmar};
use puzzled_core::input::decode;
use serde_json::Value;

fuzz_target!(init: puzzled_fuzz::sow("notation", seeds()), |input: &[u8]| {
    let text = decode(input);
    read_back::<pad::Board>(&text);
    read_back::<g2048::Board>(&text);
    read_back::<sigmar::Board>(&text);
    read_back::<lazor::Grid>(&text);
    read_back::<lazor::Level>(&text);
    read_back::<cards::Layout>(&text);
    read_back::<cards::Rule>(&text);
    // These need only not panic.
    let _ = text.parse::<cards::Card>();
    let _ = text.parse::<pad::Move>();
    let _ = text.parse::<pad::Shape>();
    let _ = text.parse::<g2048::Move>();
});

fn read_back<T: FromStr<Err: Debug> + Display>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        let written = value.to_string();
        assert_eq!(written.parse::<T>().unwrap().to_string(), written);
    }
}

/// The value of each field in the examples.
fn seeds() -> Vec<String> {
    let mut seeds = Vec::new();
    for example in puzzled_fuzz::examples() {
        for value in example.as_object().unwrap().values() {
            seeds.push(match value {
                Value::String(text) => text.clone(),
                other => other.to_string(),
            });
        }
    }
    seeds
}
