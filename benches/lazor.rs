//! Measures the Lazor solver. `docs/figures.md` has the commands and the results.

mod common;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use clap::Parser;
use common::{files_in, percentile, run_peer, timed};
use puzzled::budget::Budget;
use puzzled::games::lazor::{Answer, CheckRequest, Judgement, Point, SolveRequest, Tile};
use puzzled::games::{Cell, Status};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The highest `count_limit` that a request may have.
const EVERY_SOLUTION: i64 = (1 << 53) - 1;
/// On a larger grid, counting every solution hardly ever finishes.
const LARGEST_COUNTED_SIDE: usize = 10;
/// The blocks that are down on random cells when a generated level is asked for a hint.
const RANDOM_BLOCKS: usize = 3;

#[derive(Parser)]
struct Options {
    /// A folder of .bff files to solve, in place of generated levels.
    #[arg(long)]
    levels: Option<PathBuf>,
    /// How many levels to generate for each size.
    #[arg(long, default_value_t = 50)]
    count: usize,
    /// The time limit for each generated level.
    #[arg(long, default_value_t = 1000)]
    time_limit_ms: u64,
    /// Seeds the generated levels, and the wrong blocks for hints.
    #[arg(long, default_value_t = 2026)]
    seed: u64,
    /// A solver to compare with. It reads a file's path from each line, and prints its
    /// milliseconds for each.
    #[arg(long, requires = "levels")]
    peer: Option<PathBuf>,
    /// The names of the levels on which to compare.
    #[arg(long, value_delimiter = ',', default_value = "mad_7,yarn_5")]
    race: Vec<String>,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    match &options.levels {
        _ if !options.bench => Ok(()),
        Some(folder) => report_folder(folder, &options),
        None => {
            report_growth(&options);
            Ok(())
        }
    }
}

/// With the replay through the plain rules.
fn solve(bff: &str, count_limit: i64, time_limit_ms: u64) -> (Answer, f64) {
    let mut request = SolveRequest::new(bff);
    request.count_limit = Some(count_limit);
    let puzzle = request.validate().expect("the level is valid");
    let time_limit = Duration::from_millis(time_limit_ms);
    timed(|| puzzle.solve(&Budget::within(time_limit)))
}

/// Asks for a hint with `count` of a solution's blocks down on random open cells.
fn hint(
    bff: &str,
    solution: &Answer,
    count: usize,
    time_limit_ms: u64,
    random: &mut Xoshiro256PlusPlus,
) -> (Judgement, f64) {
    let request = CheckRequest::new(bff, [""; 0]);
    let puzzle = request.validate().expect("the level is valid");
    let mut grid = puzzle.level().grid().clone();
    let mut open: Vec<Cell> = grid
        .cells()
        .filter(|&cell| grid[cell] == Tile::Open)
        .collect();
    open.shuffle(random);
    for (placed, cell) in solution.moves.sample(random, count).zip(open) {
        grid[cell] = Tile::Block(placed.block);
    }
    let rows = grid.rows();
    let time_limit = Duration::from_millis(time_limit_ms);
    timed(|| {
        let judgement = puzzle.check_within(&rows, &Budget::within(time_limit));
        judgement.expect("the grid has the level's size")
    })
}

/// How one file's solve went.
struct Run {
    file: PathBuf,
    name: String,
    millis: f64,
    is_unique: bool,
}

fn report_folder(folder: &Path, options: &Options) -> io::Result<()> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    let mut runs = Vec::new();
    let mut hint_ms = Vec::new();
    for file in files_in(folder)? {
        if file.extension().is_none_or(|ending| ending != "bff") {
            continue;
        }
        let bff = String::from_utf8_lossy(&fs::read(&file)?).into_owned();
        let (answer, millis) = solve(&bff, 2, 60_000);
        for count in 0..=answer.moves.len() {
            hint_ms.push(hint(&bff, &answer, count, 60_000, &mut random).1);
        }
        let name = file.file_stem().unwrap_or_default().display().to_string();
        let is_unique = answer.solution_count == 1 && answer.count_exact;
        runs.push(Run {
            file,
            name,
            millis,
            is_unique,
        });
    }
    runs.sort_by(|a, b| b.millis.total_cmp(&a.millis));
    let median = percentile(&runs.iter().map(|run| run.millis).collect::<Vec<_>>(), 50);
    println!(
        "{} levels, {} solved and proved unique; median {:.1} µs",
        runs.len(),
        runs.iter().filter(|run| run.is_unique).count(),
        median * 1000.0
    );
    for Run { name, millis, .. } in runs.iter().take(3) {
        println!("- among the slowest: {name}, {millis:.2} ms");
    }
    println!(
        "{} hints, with from none to all of the blocks on random cells: median {:.1} µs, worst \
         {:.2} ms",
        hint_ms.len(),
        percentile(&hint_ms, 50) * 1000.0,
        hint_ms.iter().copied().fold(0.0, f64::max)
    );
    if let Some(peer) = &options.peer {
        for run in runs.iter().filter(|run| options.race.contains(&run.name)) {
            let name = &run.name;
            let ours = run.millis;
            let [theirs] = run_peer(peer, &[], &[run.file.display().to_string()])?[0];
            println!(
                "- {name}: {ours:.3} ms against {theirs:.0} ms, {:.0} times faster",
                theirs / ours
            );
        }
    }
    Ok(())
}

fn report_growth(options: &Options) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    // The hints have their own numbers, so that they do not change the levels.
    let mut hint_random = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    println!(
        "| grid | blocks | first solution: median ms | 90% ms | undecided | hint: median ms | no \
         hint | every solution counted: median ms | unfinished |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    for side in [4, 5, 6, 7, 8, 9, 10, 12, 16] {
        let levels = Vec::from_iter((0..options.count).map(|_| level(side, &mut random)));
        let limit = options.time_limit_ms;
        let (firsts, first_ms): (Vec<Answer>, Vec<f64>) =
            levels.iter().map(|bff| solve(bff, 1, limit)).unzip();
        let undecided = firsts
            .iter()
            .filter(|answer| answer.status != Status::Solved)
            .count();
        print!(
            "| {side}×{side} | {side} | {:.3} | {:.2} | {undecided} |",
            percentile(&first_ms, 50),
            percentile(&first_ms, 90)
        );
        let (hints, hint_ms): (Vec<Judgement>, Vec<f64>) = levels
            .iter()
            .zip(&firsts)
            .map(|(bff, first)| hint(bff, first, RANDOM_BLOCKS, limit, &mut hint_random))
            .unzip();
        let has_hint = |hint: &&Judgement| hint.next_move.is_some() || hint.take_back.is_some();
        print!(
            " {:.3} | {} |",
            percentile(&hint_ms, 50),
            hints.len() - hints.iter().filter(has_hint).count()
        );
        if side > LARGEST_COUNTED_SIDE {
            println!(" | |");
            continue;
        }
        let (counts, count_ms): (Vec<Answer>, Vec<f64>) = levels
            .iter()
            .map(|bff| solve(bff, EVERY_SOLUTION, limit))
            .unzip();
        println!(
            " {:.3} | {} |",
            percentile(&count_ms, 50),
            counts.iter().filter(|answer| !answer.count_exact).count()
        );
    }
}

/// An open square grid with two lasers, `side` blocks of which one refracts, and `side` targets on
/// the beams of a random placement. Of twenty placements it takes the one with the longest beams.
fn level(side: usize, random: &mut Xoshiro256PlusPlus) -> String {
    let mut offset = || 2 * random.random_range(0..side) + 1;
    let lasers = format!("L 0 {} 1 1\nL {} {} -1 -1", offset(), offset(), 2 * side);
    let file = |cells: &[u8], rest: &str| {
        let rows: Vec<_> = cells.chunks(side).map(String::from_utf8_lossy).collect();
        format!(
            "GRID START\n{}\nGRID STOP\n{lasers}\n{rest}",
            rows.join("\n")
        )
    };
    let mut cells = [
        b"C".to_vec(),
        b"A".repeat(side - 1),
        b"o".repeat(side * side - side),
    ]
    .concat();
    let lit_points = |_| {
        cells.shuffle(random);
        let planted = SolveRequest::new(&file(&cells, "P 0 1"))
            .validate()
            .expect("the level is valid");
        planted.solve(&Budget::unlimited()).beams.concat()
    };
    let lit = (0..20)
        .map(lit_points)
        .max_by_key(Vec::len)
        .unwrap_or_default();
    let targets: Vec<String> = lit
        .sample(random, side)
        .map(|Point { x, y }| format!("P {x} {y}"))
        .collect();
    file(
        &b"o".repeat(side * side),
        &format!("A {}\nC 1\n{}", side - 1, targets.join("\n")),
    )
}
