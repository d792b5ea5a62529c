//! Fits the Puzzle & Dragons evaluation. `docs/pad.md` has the commands that made the shipped one.

use clap::Parser;
use puzzled::games::pad::tuning::{Training, train};

#[derive(Parser)]
enum Command {
    Network(Training),
}

fn main() -> std::io::Result<()> {
    match Command::parse() {
        Command::Network(training) => train(&training),
    }
}
