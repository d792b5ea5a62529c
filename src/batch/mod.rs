//! Many requests at once, for the batch routes and for `--batch` alike.

mod ordered;
mod requests;

use std::panic::{AssertUnwindSafe, catch_unwind};

use puzzled_core::input::Invalid;
use puzzled_core::operations::{Code, Format, Options, json_line};

pub use self::ordered::map_in_order;
pub use self::requests::{RequestText, Requests};
use crate::problem::Problem;

/// Refuses a format whose answers would not fit on a line each.
pub fn require_json(options: &Options) -> Result<(), Invalid> {
    if options.format == Format::Json {
        return Ok(());
    }
    let detail = "a batch gives one line of JSON for each request, so leave out format";
    Err(Invalid::value("format", detail))
}

/// Runs one request's work, so that a fault in it costs the others nothing.
pub fn isolate<T>(work: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let detail = "a fault in the program; please report it with this request";
        Err(Problem::new(Code::Internal, detail))
    })
}

/// A request's line: its answer, or else its problem document.
pub fn line(answer: Result<String, Problem>) -> String {
    answer.unwrap_or_else(|problem| json_line(&problem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_its_own_requests_problem() {
        let line = line(isolate(|| panic!("index 7 out of range")));
        assert!(line.contains(r#""code":"internal""#) && line.ends_with("}\n"));
    }
}
