//! Trains the 2048 networks, solves the small boards, and fits the hand-made evaluation.
//! `docs/2048.md` has the commands.

use clap::Parser;
use puzzled::games::g2048::tuning::{
    Booking, Export, Fitting, Optimum, Training, export, fit, optimum, train, write_book,
};

#[derive(Parser)]
enum Command {
    Network(Training),
    Export(Export),
    Book(Booking),
    Optimum(Optimum),
    Weights(Fitting),
}

fn main() -> std::io::Result<()> {
    match Command::parse() {
        Command::Network(training) => train(&training)?,
        Command::Export(options) => export(&options)?,
        Command::Book(options) => write_book(&options)?,
        Command::Optimum(options) => optimum(&options),
        Command::Weights(fitting) => fit(&fitting),
    }
    Ok(())
}
