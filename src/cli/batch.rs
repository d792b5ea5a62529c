//! `--batch`: a request from each line, on every core, and an answer to a line.

use std::ops::ControlFlow;

use puzzled_core::budget::Budget;
use puzzled_core::operations::{Format, Options, Refusal, Search, json_line};

use super::arguments::Arguments;
use super::input::Input;
use super::report::{Reply, Status, complain, print};
use super::search::prepare;
use crate::batch::{self, RequestText, Requests};
use crate::problem::Problem;

/// A request's reply or problem, unless the stream broke off where the request should have been.
type Entry = Result<Result<Reply, Problem>, Refusal>;

pub fn run(search: &Search, arguments: &Arguments) -> Result<Status, Refusal> {
    let options = search.read_options(arguments.options.clone())?;
    batch::require_json(&options)?;
    let batch = Batch {
        search,
        arguments,
        options,
    };
    let inputs = arguments.streams()?;
    let worst = inputs.iter().map(|input| batch.run(input)).max();
    Ok(worst.unwrap_or(Status::Answered))
}

struct Batch<'a> {
    search: &'a Search,
    arguments: &'a Arguments,
    options: Options,
}

impl Batch<'_> {
    fn run(&self, input: &Input) -> Status {
        let mut writer = Writer {
            label: input.label(),
            number: 0,
            worst: Status::Answered,
        };
        let answer = |next: Result<RequestText, Refusal>| -> Entry {
            next.map(|text| batch::isolate(|| self.answer(text)))
        };
        let write = |entries: Vec<Entry>| {
            writer.write(entries);
            ControlFlow::Continue(())
        };
        match input.open() {
            Ok(stream) => {
                let threads = self.arguments.threads();
                batch::map_in_order(Requests::new(stream), threads, || {}, answer, write);
            }
            Err(refusal) => writer.write(vec![Err(refusal)]),
        }
        writer.worst
    }

    fn answer(&self, text: RequestText) -> Result<Reply, Problem> {
        let request = self.search.read_request(&self.options, &text?)?;
        let prepared = prepare(self.search, self.arguments, &self.options, request)?;
        let outcome = prepared.run(&Budget::within(prepared.time_limit()))?;
        Ok(Reply {
            written: outcome.write(Format::Json)?,
            failure: outcome.failure(),
        })
    }
}

/// Prints one input's lines, and tells standard error which requests got no solution.
struct Writer {
    label: String,
    /// Of the last request that was written, from 1.
    number: usize,
    worst: Status,
}

impl Writer {
    fn write(&mut self, entries: Vec<Entry>) {
        let mut lines = String::new();
        for entry in entries {
            self.number += 1;
            match entry {
                Ok(Ok(Reply { written, failure })) => {
                    lines += &written;
                    if let Some(reason) = failure {
                        self.blame_request(Status::Failed, &reason);
                    }
                }
                Ok(Err(problem)) => {
                    lines += &json_line(&problem);
                    self.blame_request(Status::Refused, &problem.detail);
                }
                Err(refusal) => {
                    complain(format_args!("{}{refusal}", self.label));
                    self.worst = Status::Refused;
                }
            }
        }
        print(lines.as_bytes());
    }

    fn blame_request(&mut self, status: Status, reason: &str) {
        let Self { label, number, .. } = self;
        complain(format_args!("{label}request {number}: {reason}"));
        self.worst = self.worst.max(status);
    }
}
