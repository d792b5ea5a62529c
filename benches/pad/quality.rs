//! Combos, steps and CPU time.

use std::path::Path;
use std::{fs, io};

use puzzled::budget::Budget;
use serde_json::{Value, json};

use crate::Options;
use crate::boards::{self, USUAL_ORBS, mean, print_header, solve};
use crate::common::run_peer;

/// The cells of the boards of 5×4, 6×5 and 7×6.
const CELLS: [usize; 3] = [20, 30, LARGEST_CELLS];
const LARGEST_CELLS: usize = 42;
/// The default of 50 steps is too few for some boards of 7×6, and the peer has no such limit.
const AMPLE_STEPS: usize = 100;

/// How one solver did on one board, or on average.
struct Score {
    combos: f64,
    steps: f64,
    cpu_ms: f64,
}

impl Score {
    fn mean(scores: &[Score]) -> Self {
        Self {
            combos: mean(scores.iter().map(|score| score.combos)),
            steps: mean(scores.iter().map(|score| score.steps)),
            cpu_ms: mean(scores.iter().map(|score| score.cpu_ms)),
        }
    }
}

pub fn report(options: &Options) -> io::Result<()> {
    let random = |cells| boards::random(options.seed, options.count, cells, "", USUAL_ORBS);
    let sets = match &options.boards[..] {
        [] => CELLS.map(random).to_vec(),
        files => files
            .iter()
            .map(|file| first_words(file))
            .collect::<io::Result<_>>()?,
    };
    for boards in sets.iter().filter(|boards| !boards.is_empty()) {
        compare(boards, options.peer.as_deref())?;
    }
    Ok(())
}

/// Prints the table for boards of one size.
fn compare(boards: &[String], peer: Option<&Path>) -> io::Result<()> {
    let cells = boards[0].len();
    println!("\n{} boards of {cells} orbs\n", boards.len());
    print_header(&[
        "solver",
        "combos",
        "steps",
        "CPU ms",
        "worst ms",
        "steps against the peer",
        "CPU against the peer",
    ]);
    let theirs = peer.map(|peer| peer_scores(peer, boards)).transpose()?;
    if let Some(scores) = &theirs {
        print_row("peer", scores, None);
    }
    for mut settings in [
        json!({}),
        json!({"beam_size": 300}),
        json!({"beam_size": 30_000}),
    ] {
        if cells == LARGEST_CELLS {
            settings["max_steps"] = AMPLE_STEPS.into();
        }
        let ours: Vec<Score> = boards.iter().map(|board| score(board, &settings)).collect();
        print_row(&format!("`{settings}`"), &ours, theirs.as_deref());
    }
    Ok(())
}

pub fn records(file: &Path) -> io::Result<()> {
    println!();
    print_header(&[
        "board",
        "combos",
        "record",
        "beam 30,000",
        "beam 200,000",
        "beam 1,000,000",
    ]);
    for line in fs::read_to_string(file)?.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [board, combos, record] = words[..] else {
            let message = format!("not a board, combos and steps: {line}");
            return Err(io::Error::other(message));
        };
        let steps_at = |beam_size| {
            let settings = json!({"beam_size": beam_size, "max_steps": AMPLE_STEPS});
            let ours = score(board, &settings);
            if ours.combos.to_string() == combos {
                ours.steps.to_string()
            } else {
                format!("{} for {} combos", ours.steps, ours.combos)
            }
        };
        let steps = [30_000, 200_000, 1_000_000].map(steps_at).join(" | ");
        println!("| `{board}` | {combos} | {record} | {steps} |");
    }
    Ok(())
}

fn peer_scores(program: &Path, boards: &[String]) -> io::Result<Vec<Score>> {
    let rows = run_peer(program, &[boards[0].len().to_string()], boards)?;
    let score = |[combos, steps, cpu_ms]: [f64; 3]| Score {
        combos,
        steps,
        cpu_ms,
    };
    Ok(rows.into_iter().map(score).collect())
}

fn first_words(file: &Path) -> io::Result<Vec<String>> {
    let text = fs::read_to_string(file)?;
    let words = text
        .lines()
        .filter_map(|line| line.split_whitespace().next());
    Ok(words.map(String::from).collect())
}

fn score(board: &str, settings: &Value) -> Score {
    let (answer, cpu_ms) = solve(board, settings, &Budget::unlimited());
    Score {
        combos: answer.best.combo_count as f64,
        steps: answer.best.steps as f64,
        cpu_ms,
    }
}

fn print_row(name: &str, scores: &[Score], peer: Option<&[Score]>) {
    let Score {
        combos,
        steps,
        cpu_ms,
    } = Score::mean(scores);
    let worst = scores.iter().map(|score| score.cpu_ms).fold(0.0, f64::max);
    let against = match peer.map(Score::mean) {
        Some(theirs) => {
            let percent_longer = 100.0 * (steps / theirs.steps - 1.0);
            let times_faster = theirs.cpu_ms / cpu_ms;
            format!("{percent_longer:+.1}% | 1/{times_faster:.1}")
        }
        None => " | ".to_owned(),
    };
    println!("| {name} | {combos:.3} | {steps:.2} | {cpu_ms:.1} | {worst:.0} | {against} |");
}
