//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Runs another solver, built elsewhere. It reads one input from each line, and prints a line of
/// `N` numbers for each.
pub fn run_peer<const N: usize>(
    program: &Path,
    arguments: &[String],
    inputs: &[String],
) -> io::Result<Vec<[f64; N]>> {
    let mut peer = Command::new(program)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut pipe = peer.stdin.take().expect("it is piped");
    let lines = inputs.join("\n");
    std::thread::spawn(move || writeln!(pipe, "{lines}"));
    let output = peer.wait_with_output()?;
    let numbers = |line: &str| {
        line.split_whitespace()
            .map(|word| word.parse().ok())
            .collect::<Option<Vec<f64>>>()?
            .try_into()
            .ok()
    };
    let rows: Option<Vec<_>> = String::from_utf8_lossy(&output.stdout)
        .lines()
        .map(numbers)
        .collect();
    rows.filter(|rows| rows.len() == inputs.len())
        .ok_or_else(|| {
            io::Error::other(format!(
                "the peer must print a line of {N} numbers for each input"
            ))
        })
}

/// The result of `work`, and its median milliseconds over up to 9 runs or a twentieth of a second.
pub fn timed<T>(work: impl Fn() -> T) -> (T, f64) {
    let began = Instant::now();
    let mut times = Vec::new();
    loop {
        let started = Instant::now();
        let result = std::hint::black_box(work());
        times.push(started.elapsed().as_secs_f64() * 1000.0);
        if times.len() == 9 || began.elapsed() > Duration::from_millis(50) {
            return (result, percentile(&times, 50));
        }
    }
}

/// Reads to the end, as cheaply as a reader can.
pub fn count_lines(mut stream: impl io::BufRead) -> usize {
    let mut lines = 0;
    while stream.skip_until(b'\n').expect("the stream is whole") > 0 {
        lines += 1;
    }
    lines
}

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The value that `percent` of the values do not exceed.
pub fn percentile(values: &[f64], percent: usize) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
        .get((sorted.len() * percent).div_ceil(100).saturating_sub(1))
        .copied()
        .unwrap_or(f64::NAN)
}

/// The files in `path` and below it, in order; or `path` itself, if it is a file.
pub fn files_in(path: &Path) -> io::Result<Vec<std::path::PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in path.read_dir()? {
        files.extend(files_in(&entry?.path())?);
    }
    files.sort();
    Ok(files)
}

/// A field of a process's memory, such as `VmHWM` for its peak. `process` is its number, or `self`.
pub fn megabytes(process: &str, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kibibytes = status.lines().find_map(|line| {
        line.strip_prefix(field)?
            .split_whitespace()
            .nth(1)?
            .parse()
            .ok()
    });
    kibibytes.unwrap_or(f64::NAN) * 1024.0 / 1e6
}
