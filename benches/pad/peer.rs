//! Runs another solver, built elsewhere, on the same boards.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// How one solver did on one board.
pub struct Score {
    pub combos: f64,
    pub steps: f64,
    pub cpu_ms: f64,
}

pub fn scores(program: &Path, boards: &[String]) -> io::Result<Vec<Score>> {
    let cells = boards[0].len().to_string();
    let mut peer = Command::new(program).arg(cells).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, lines) = (peer.stdin.take().expect("it is piped"), boards.join("\n"));
    std::thread::spawn(move || writeln!(input, "{lines}"));
    let output = peer.wait_with_output()?;
    let score = |line: &str| match line.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>().ok()?[..] {
        [combos, steps, cpu_ms] => Some(Score { combos, steps, cpu_ms }),
        _ => None,
    };
    let scores: Option<Vec<Score>> = String::from_utf8_lossy(&output.stdout).lines().map(score).collect();
    scores
        .filter(|scores| scores.len() == boards.len())
        .ok_or_else(|| io::Error::other("the peer must print combos, steps and CPU milliseconds for each board"))
}
