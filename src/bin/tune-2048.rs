//! Trains the 2048 network and fits the hand-made evaluation. `docs/2048.md` has the commands that
//! made the shipped ones.

use clap::Parser;
use puzzled::games::g2048::tuning::{Export, Fitting, Training, export, fit, train};

#[derive(Parser)]
enum Command {
    Network(Training),
    Export(Export),
    Weights(Fitting),
}

fn main() -> std::io::Result<()> {
    match Command::parse() {
        Command::Network(training) => train(&training)?,
        Command::Export(options) => export(&options)?,
        Command::Weights(fitting) => fit(&fitting),
    }
    Ok(())
}
