//! Measures the Sigmar's Garden solver. `docs/figures.md` has the commands and the results.

mod common;

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use clap::Parser;
use common::{files_in, percentile, run_peer, timed};
use puzzled::budget::Budget;
use puzzled::games::Status;
use puzzled::games::sigmar::SolveRequest;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

/// A full deal's marbles, but for the gold.
const MARBLES: &str = "aaaaaaaaeeeeeeeeffffffffwwwwwwwwssssqqqqq12345vvvvmmmm";

/// With the gold, this many orbits of three cells hold a full deal.
const ORBITS: usize = 18;
/// The central cell, in row order.
const CENTRE: usize = 45;
/// The random deals that are solved when no boards are given.
const DEALS: usize = 200;
/// How often each solver is timed on each board in a comparison.
const RACES: usize = 7;

#[derive(Parser)]
struct Options {
    /// A file with a board on each line, or a folder of such files, to use in place of random
    /// deals.
    #[arg(long)]
    boards: Option<PathBuf>,
    /// How many boards to make by shuffling the marbles of those.
    #[arg(long, default_value_t = 1000)]
    shuffles: usize,
    /// Seeds the deals and the shuffles.
    #[arg(long, default_value_t = 2026)]
    seed: u64,
    /// A solver to compare with. It reads a board from each line, and prints its milliseconds for
    /// each, or NaN for a board that it cannot take.
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    if !options.bench {
        return Ok(());
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    let boards: Vec<String> = match &options.boards {
        None => std::iter::repeat_with(|| deal(&mut random))
            .filter(|board| solve(board).0 == Status::Solved)
            .take(DEALS)
            .collect(),
        Some(path) => {
            let texts = files_in(path)?
                .into_iter()
                .map(fs::read_to_string)
                .collect::<io::Result<Vec<_>>>()?;
            texts
                .iter()
                .flat_map(|text| text.split_whitespace())
                .map(String::from)
                .collect()
        }
    };
    println!("| boards | count | unsolvable | undecided | median ms | 99% ms | worst ms |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let ours = report("deals", &boards);
    let shuffles: Vec<String> = boards
        .iter()
        .cycle()
        .take(options.shuffles)
        .map(|board| shuffled(board, &mut random))
        .collect();
    report("shuffled", &shuffles);
    if let Some(peer) = &options.peer {
        // A pass takes milliseconds, so the two take turns and each board's best time counts.
        let mut ours = ours;
        let mut theirs = vec![f64::NAN; boards.len()];
        for _ in 0..RACES {
            for (index, [millis]) in run_peer(peer, &[], &boards)?.into_iter().enumerate() {
                ours[index] = ours[index].min(solve(&boards[index]).1);
                theirs[index] = theirs[index].min(millis);
            }
        }
        let (ours, theirs): (Vec<f64>, Vec<f64>) = ours
            .into_iter()
            .zip(theirs)
            .filter(|(_, theirs)| !theirs.is_nan())
            .unzip();
        println!("\nOn the {} deals that the peer takes:", ours.len());
        for (name, percent) in [("median", 50), ("worst", 100)] {
            let ours = percentile(&ours, percent);
            let theirs = percentile(&theirs, percent);
            println!(
                "- {name}: {ours:.3} ms against {theirs:.3} ms, {:.1} times faster",
                theirs / ours
            );
        }
    }
    Ok(())
}

/// Under the default time limit, with the replay through the plain rules.
fn solve(board: &str) -> (Status, f64) {
    let puzzle = SolveRequest::new(board)
        .validate()
        .expect("the board is valid");
    let time_limit = Duration::from_secs(5);
    timed(|| puzzle.solve(&Budget::within(time_limit)).status)
}

fn report(name: &str, boards: &[String]) -> Vec<f64> {
    let (statuses, millis): (Vec<Status>, Vec<f64>) =
        boards.iter().map(|board| solve(board)).unzip();
    let [unsolvable, undecided] = [Status::Unsolvable, Status::TimedOut]
        .map(|wanted| statuses.iter().filter(|&&status| status == wanted).count());
    let [median, most, worst] = [50, 99, 100].map(|percent| percentile(&millis, percent));
    println!(
        "| {name} | {} | {unsolvable} | {undecided} | {median:.3} | {most:.2} | {worst:.2} |",
        boards.len()
    );
    millis
}

/// Gold in the middle, and the other marbles at random on an outline that repeats every third of a
/// turn.
fn deal(random: &mut Xoshiro256PlusPlus) -> String {
    let cells: Vec<(i32, i32)> = (-5..=5)
        .flat_map(|r| (-5..=5).map(move |q| (r, q)))
        .filter(|(r, q): &(i32, i32)| (r - q).abs() <= 5)
        .collect();
    let turn = |(r, q): (i32, i32)| (-q, r - q);
    let mut orbits: Vec<(i32, i32)> = cells
        .iter()
        .copied()
        .filter(|&cell| cell < turn(cell) && cell < turn(turn(cell)))
        .collect();
    orbits.shuffle(random);
    let mut marbles = MARBLES.chars();
    let mut board = String::new();
    for cell in cells {
        let orbit = [cell, turn(cell), turn(turn(cell))];
        if orbit.iter().any(|cell| orbits[..ORBITS].contains(cell)) {
            board.push(marbles.next().expect("there is a marble for each cell"));
        } else {
            board.push('.');
        }
    }
    let mut board = shuffled(&board, random);
    board.replace_range(CENTRE..=CENTRE, "6");
    board
}

fn shuffled(board: &str, random: &mut Xoshiro256PlusPlus) -> String {
    let mut marbles: Vec<char> = board.chars().filter(|&letter| letter != '.').collect();
    marbles.shuffle(random);
    board
        .chars()
        .map(|letter| {
            if letter == '.' {
                letter
            } else {
                marbles.pop().unwrap_or(letter)
            }
        })
        .collect()
}
