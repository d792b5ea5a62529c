//! Fits the Puzzle & Dragons evaluation. `docs/pad.md` has the commands that made the shipped one.

use clap::Parser;
use puzzled::games::pad::tuning::{Fitting, Training, fit, train};

#[derive(Parser)]
enum Command {
    Network(Training),
    Weights(Fitting),
}

fn main() -> std::io::Result<()> {
    match Command::parse() {
        Command::Network(training) => train(&training)?,
        Command::Weights(fitting) => fit(&fitting),
    }
    Ok(())
}
