//! What a command tells its user: answers on standard output, reasons on standard error, and an
//! exit code.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::{self, ExitCode};

use puzzled_core::operations::Refusal;

use super::input::{Input, is_standard_input_waiting};

/// What a shell reports of a program that `SIGPIPE` ended.
const BROKEN_PIPE: i32 = 141;

/// How a request ended. A command's exit code is that of its worst request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered = 0,
    /// It has no solution, ran out of time, or is a job that failed.
    Failed = 1,
    Refused = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// What one request came to.
pub struct Reply {
    /// For standard output.
    pub written: String,
    /// Why it is not all that was asked for, if it is not.
    pub failure: Option<String>,
}

/// Answers and reports each input in turn. A refusal does not stop those after it.
pub fn answer_each(inputs: &[Input], answer: impl Fn(&Input) -> Result<Reply, Refusal>) -> Status {
    let report = |input: &Input| match answer(input) {
        Ok(Reply { written, failure }) => {
            print(written.as_bytes());
            let Some(reason) = failure else {
                return Status::Answered;
            };
            complain(input.label() + &reason);
            Status::Failed
        }
        Err(refusal) => {
            complain(input.label() + &refusal.detail);
            Status::Refused
        }
    };
    let worst = inputs.iter().map(report).max();
    if inputs == [Input::Flags] && is_standard_input_waiting() {
        complain(
            "standard input was left unread, since the flags make a request; add - to read it",
        );
    }
    worst.unwrap_or(Status::Answered)
}

/// Writes to standard output. If that fails, more work is of no use, so the process ends.
pub fn print(bytes: &[u8]) {
    let mut output = io::stdout().lock();
    match output.write_all(bytes).and_then(|()| output.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(BROKEN_PIPE),
        Err(error) => {
            complain(format_args!("cannot write the answer: {error}"));
            process::exit(Status::Refused as i32)
        }
    }
}

/// Writes a line to standard error. Users' text in it cannot steer the terminal.
pub fn complain(reason: impl Display) {
    let mut line = "puzzled: ".to_owned();
    for letter in reason.to_string().chars() {
        if letter.is_control() {
            line.extend(letter.escape_default());
        } else {
            line.push(letter);
        }
    }
    line.push('\n');
    // There is nowhere left to report a closed standard error.
    let _ = io::stderr().write_all(line.as_bytes());
}
