//! Measures the Puzzle & Dragons solver. `docs/figures.md` has the commands and the results.

mod boards;
#[path = "../common/mod.rs"]
mod common;
mod players;
mod profiles;
mod quality;
mod scaling;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Combos, steps and CPU time at several beam sizes, beside a peer's if one is given.
    Quality,
    /// Time and memory by beam size, and two threads against one.
    Scaling,
    /// How often each profile is met.
    Profiles,
    /// The damage of several teams, beside that of a far wider search.
    Damage,
    /// Turns and time with a hand.
    Hands,
    /// Boards of two or three kinds.
    Crowded,
    /// Steps on the boards in --records.
    Records,
}

#[derive(Parser)]
struct Options {
    /// The sections to run; by default all.
    sections: Vec<Section>,
    /// How many random boards to solve for each row.
    #[arg(long, default_value_t = 100)]
    count: usize,
    /// Seeds the random boards.
    #[arg(long, default_value_t = 2026)]
    seed: u64,
    /// A file whose lines each begin with a board, to use in place of random ones.
    #[arg(long)]
    boards: Vec<PathBuf>,
    /// A file with lines of board, combos and the fewest steps known.
    #[arg(long)]
    records: Option<PathBuf>,
    /// A solver to compare with. It is run with the number of cells as its argument, reads a board
    /// from each line, and prints a line of combos, steps and CPU milliseconds for each.
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Solves once at this beam size (0 for the default) and prints the peak memory.
    #[arg(long, hide = true)]
    memory_probe: Option<usize>,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> std::io::Result<()> {
    let options = Options::parse();
    if let Some(beam_size) = options.memory_probe {
        return scaling::memory_probe(beam_size);
    }
    if !options.bench {
        return Ok(());
    }
    let wanted = |section| options.sections.is_empty() || options.sections.contains(&section);
    if wanted(Section::Quality) {
        quality::report(&options)?;
    }
    if wanted(Section::Scaling) {
        scaling::report(&options)?;
    }
    if wanted(Section::Profiles) {
        profiles::report(&options);
    }
    if wanted(Section::Damage) {
        players::damage(&options);
    }
    if wanted(Section::Hands) {
        players::hands(&options);
    }
    if wanted(Section::Crowded) {
        players::crowded(&options);
    }
    if wanted(Section::Records)
        && let Some(records) = &options.records
    {
        quality::records(records)?;
    }
    Ok(())
}
