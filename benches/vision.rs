//! Times the reading of screenshots. `docs/figures.md` has the commands and the results.

mod common;

use std::error::Error;
use std::io::Cursor;
use std::path::PathBuf;

use clap::Parser;
use common::percentile;
use cpu_time::ProcessTime;
use image::{ImageFormat, Rgb, RgbImage, imageops};
use puzzled_core::vision::{Game, Screenshot, mock};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const RUNS: usize = 15;
const ORBS: &str = "RHGBDLGDRLHBBLDRGHHRBGLDDGRHBR";
const DEAL: &str =
    "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s.";

#[derive(Parser)]
struct Options {
    /// Screenshots to time in place of painted ones. Each is read as both games.
    files: Vec<PathBuf>,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    if !options.bench {
        return Ok(());
    }
    println!("| picture | game | board found | median CPU ms |");
    println!("|{}", " --- |".repeat(4));
    for path in &options.files {
        let file = std::fs::read(path)?;
        for game in [Game::Pad, Game::Sigmar] {
            report(&path.display().to_string(), game, &file);
        }
    }
    if options.files.is_empty() {
        report_painted(Game::Pad, ORBS, 170.0, [1440, 2560])?;
        report_painted(Game::Sigmar, DEAL, 66.0, [2560, 1440])?;
    }
    Ok(())
}

/// Times a painted board on a screen of this size, in each format.
fn report_painted(
    game: Game,
    board: &str,
    pitch: f32,
    [width, height]: [u32; 2],
) -> Result<(), Box<dyn Error>> {
    // Noise is the slowest ground to decode.
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let noise = |_, _| Rgb([(); 3].map(|()| random.random_range(40..70)));
    let mut screen = RgbImage::from_fn(width, height, noise);
    let painted = mock::paint(game, board, pitch, 0).ok_or("no board")?;
    imageops::replace(&mut screen, &painted.picture, 40, 500);
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let mut file = Cursor::new(Vec::new());
        screen.write_to(&mut file, format)?;
        let name = format!("{width}×{height} {format:?}");
        report(&name, game, file.get_ref());
    }
    Ok(())
}

fn report(name: &str, game: Game, file: &[u8]) {
    let time = |_| {
        let started = ProcessTime::now();
        let is_found = Screenshot::open(file)
            .and_then(|screenshot| screenshot.read(game))
            .is_ok();
        (started.elapsed().as_secs_f64() * 1000.0, is_found)
    };
    let (millis, found): (Vec<f64>, Vec<bool>) = (0..RUNS).map(time).unzip();
    println!(
        "| {name} | {game:?} | {} | {:.0} |",
        found[0],
        percentile(&millis, 50)
    );
}
