//! Fits and measures the networks that read screenshots. `docs/screenshots.md` has the commands
//! that made the shipped ones.

use clap::Parser;
use puzzled::vision::tuning::{Checking, Fitting, check, fit};

#[derive(Parser)]
enum Command {
    Fit(Fitting),
    Check(Checking),
}

fn main() -> std::io::Result<()> {
    match Command::parse() {
        Command::Fit(fitting) => fit(&fitting),
        Command::Check(checking) => check(&checking),
    }
}
