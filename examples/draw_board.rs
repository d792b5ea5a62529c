//! Paints a stand-in for a game's screenshot, and prints the centres of its cells as JSON. The
//! tests of the playground and of auto-play use it.

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;
use puzzled_core::vision::{Game, mock};

#[derive(Parser)]
struct Options {
    game: Game,
    /// The letters, in row order.
    board: String,
    /// From one cell to the next, in pixels.
    #[arg(value_parser = clap::value_parser!(u16).range(8..=400))]
    pitch: u16,
    /// A PNG, JPEG, WebP, GIF or BMP file.
    output: PathBuf,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Options {
        game,
        board,
        pitch,
        output,
    } = Options::parse();
    let mock = mock::paint(game, &board, pitch.into(), 0).ok_or("that is no board of this game")?;
    mock.picture.save(output)?;
    println!(
        "{:?}",
        Vec::from_iter(
            mock.centres
                .iter()
                .map(|centre| centre.map(|pixels| pixels as u32))
        )
    );
    Ok(())
}
