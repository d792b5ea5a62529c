//! Time and memory by beam size and threads.

use std::process::Command;
use std::time::Instant;
use std::{env, fs, io};

use puzzled::budget::Budget;
use serde_json::json;

use crate::Options;
use crate::boards::{self, solve};

pub fn report(options: &Options) -> io::Result<()> {
    let boards = boards::random(options.seed, options.count.div_ceil(10), 30, "", "RBGLDH");
    println!("\n{} boards of 30 orbs\n", boards.len());
    println!("| beam_size | ms, 1 thread | ns a position | ms, 2 threads | speed-up | peak MB |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for beam_size in [10_000, 100_000, 1_000_000] {
        let (mut millis, mut nodes) = ([0.0; 2], 0);
        // Board by board, so that a drift in the machine's speed touches both alike.
        for (board, threads) in boards.iter().flat_map(|board| [(board, 1), (board, 2)]) {
            let (budget, started) = (
                Budget::unlimited().with_threads(move || threads),
                Instant::now(),
            );
            nodes += solve(board, &json!({"beam_size": beam_size}), &budget)
                .0
                .stats
                .nodes;
            millis[threads - 1] += started.elapsed().as_secs_f64() * 1000.0;
        }
        let ([one, two], nanos) = (
            millis.map(|total| total / boards.len() as f64),
            2e6 * millis[0] / nodes as f64,
        );
        println!(
            "| {beam_size} | {one:.0} | {nanos:.1} | {two:.0} | {:.2} | {} |",
            one / two,
            peak_megabytes(beam_size)?
        );
    }
    println!(
        "\nPeak MB with the default beam, widened as far as it goes: {}",
        peak_megabytes(0)?
    );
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
    let board = &boards::random(1, 1, 42, &"RBGLDHJ".repeat(6), "R")[0];
    solve(
        board,
        &json!({"beam_size": (beam_size > 0).then_some(beam_size)}),
        &Budget::unlimited(),
    );
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    });
    println!("{:.0}", peak.unwrap_or(f64::NAN) / 1024.0);
    Ok(())
}
