//! Time and memory by beam size and threads.

use std::process::Command;
use std::time::Instant;
use std::{env, fs, io};

use puzzled::budget::Budget;
use serde_json::json;

use crate::Options;
use crate::boards::{self, USUAL_CELLS, USUAL_ORBS, print_header, solve};

/// Wide beams are slow, so they get only one board in this many.
const COUNT_DIVISOR: usize = 10;
/// The beam size that asks the memory probe for the default beam.
const DEFAULT_BEAM: usize = 0;
const NANOS_PER_MILLI: f64 = 1e6;

pub fn report(options: &Options) -> io::Result<()> {
    let count = options.count.div_ceil(COUNT_DIVISOR);
    let boards = boards::random(options.seed, count, USUAL_CELLS, "", USUAL_ORBS);
    println!("\n{count} boards of {USUAL_CELLS} orbs\n");
    print_header(&[
        "beam_size",
        "ms, 1 thread",
        "ns a position",
        "ms, 2 threads",
        "speed-up",
        "peak MB",
    ]);
    for beam_size in [10_000, 100_000, 1_000_000] {
        let mut total_millis = [0.0; 2];
        let mut nodes = [0; 2];
        // Board by board, so that a drift in the machine's speed touches both alike.
        for board in &boards {
            for threads in [1, 2] {
                let budget = Budget::unlimited().with_threads(move || threads);
                let started = Instant::now();
                let (answer, _) = solve(board, &json!({"beam_size": beam_size}), &budget);
                total_millis[threads - 1] += started.elapsed().as_secs_f64() * 1000.0;
                nodes[threads - 1] += answer.stats.nodes;
            }
        }
        let [one, two] = total_millis.map(|total| total / count as f64);
        let nanos = NANOS_PER_MILLI * total_millis[0] / nodes[0] as f64;
        let speed_up = one / two;
        let peak = peak_megabytes(beam_size)?;
        println!("| {beam_size} | {one:.0} | {nanos:.1} | {two:.0} | {speed_up:.2} | {peak} |");
    }
    let peak = peak_megabytes(DEFAULT_BEAM)?;
    println!("\nPeak MB with the default beam, widened as far as it goes: {peak}");
    Ok(())
}

/// Measured in a process of its own, since the peak never falls.
fn peak_megabytes(beam_size: usize) -> io::Result<String> {
    let probe = Command::new(env::current_exe()?)
        .args(["--memory-probe", &beam_size.to_string()])
        .output()?;
    Ok(String::from_utf8_lossy(&probe.stdout).trim().to_owned())
}

/// Solves a board that needs every orb, and so takes all 50 steps.
pub fn memory_probe(beam_size: usize) -> io::Result<()> {
    let orbs = "RBGLDHJ".repeat(6);
    let board = &boards::random(1, 1, orbs.len(), &orbs, "R")[0];
    let beam_size = (beam_size != DEFAULT_BEAM).then_some(beam_size);
    let settings = json!({"beam_size": beam_size});
    solve(board, &settings, &Budget::unlimited());
    let status = fs::read_to_string("/proc/self/status")?;
    let kilobytes = peak_kilobytes(&status).unwrap_or(f64::NAN);
    println!("{:.0}", kilobytes / 1024.0);
    Ok(())
}

/// Reads the high-water mark of resident memory from a Linux process's status.
fn peak_kilobytes(status: &str) -> Option<f64> {
    let (_, rest) = status.split_once("VmHWM:")?;
    rest.split_whitespace().next()?.parse().ok()
}
