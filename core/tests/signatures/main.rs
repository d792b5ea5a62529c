//! What every search does on fixed boards: its nodes, steps and scores, held to snapshots.
//!
//! A change that should not alter a search leaves these as they are. After a deliberate one, run
//! `UPDATE_EXPECT=1 cargo test -p puzzled-core --test signatures`, and read the difference before
//! committing it.

mod cards;
mod g2048;
mod lazor;
mod pad;
mod sigmar;

use puzzled_core::budget::Budget;
use puzzled_core::production::{End, Producer, make_all};
use puzzled_core::simd::Instructions;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A run that forces a path by `PUZZLED_SIMD` must not quietly test another.
#[test]
fn the_instructions_asked_for_are_in_use() {
    let asked = Instructions::from_environment().unwrap();
    assert_eq!(Instructions::in_use().name(), asked.name());
}

/// The text of one snapshot.
#[derive(Default)]
struct Signature(String);

impl Signature {
    /// Adds a request, and the fields of its answer at the given JSON pointers.
    fn add(&mut self, request: &Value, answer: impl Serialize, fields: &[&str]) {
        self.0 += &format!("{request}\n");
        self.add_fields(&serde_json::to_value(answer).unwrap(), fields);
    }

    /// Adds a job's request, and fields of each item that it makes.
    fn add_job(&mut self, request: &Value, job: &dyn Producer, fields: &[&str]) {
        let budget = Budget::unlimited();
        let (items, end) = make_all::<Value>(job, &budget);
        assert_eq!(end, Some(End::Complete), "{request}");
        self.0 += &format!("{request}\n");
        for item in &items {
            self.add_fields(item, fields);
        }
    }

    fn add_fields(&mut self, answer: &Value, fields: &[&str]) {
        self.0 += "   ";
        for field in fields {
            let value = answer
                .pointer(field)
                .unwrap_or_else(|| panic!("no {field} in {answer}"));
            self.0 += &format!(" {}={value}", field.rsplit('/').next().unwrap());
        }
        self.0 += "\n";
    }

    #[track_caller]
    fn assert_is(&self, name: &str) {
        let path = format!(
            "{}/tests/signatures/snapshots/{name}.txt",
            env!("CARGO_MANIFEST_DIR")
        );
        expect_test::expect_file![path].assert_eq(&self.0);
    }
}

fn read<T: DeserializeOwned>(request: &Value) -> T {
    puzzled_core::input::from_json(request.to_string().as_bytes()).unwrap()
}
