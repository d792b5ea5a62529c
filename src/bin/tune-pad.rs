//! Fits the Puzzle & Dragons evaluation. `docs/pad.md` has the commands that made the shipped one.

use clap::Parser;
use puzzled::games::pad::tuning::{Fitting, Tabulation, Training, fit, tabulate, train};

#[derive(Parser)]
enum Command {
    Network(Training),
    Weights(Fitting),
    Optima(Tabulation),
}

fn main() -> std::io::Result<()> {
    match Command::parse() {
        Command::Network(training) => train(&training)?,
        Command::Weights(fitting) => fit(&fitting),
        Command::Optima(tabulation) => tabulate(&tabulation)?,
    }
    Ok(())
}
