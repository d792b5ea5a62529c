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
/// The solvers take turns after this many boards, so that a drift in speed touches both alike.
const BOARDS_PER_TURN: usize = 10;

/// How one solver did on one board.
struct Score {
    combos: f64,
    steps: f64,
    cpu_ms: f64,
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
        "fewer, more combos",
        "steps at equal combos",
        "longer on",
        "CPU against the peer",
    ]);
    let mut all_settings = [
        json!({"beam_size": 300}),
        json!({}),
        json!({"beam_size": 20_000}),
    ];
    if cells == LARGEST_CELLS {
        for settings in &mut all_settings {
            settings["max_steps"] = AMPLE_STEPS.into();
        }
    }
    let mut theirs = Vec::new();
    let mut ours = all_settings.each_ref().map(|_| Vec::new());
    for boards in boards.chunks(BOARDS_PER_TURN) {
        if let Some(peer) = peer {
            theirs.extend(peer_scores(peer, boards)?);
        }
        for (scores, settings) in ours.iter_mut().zip(&all_settings) {
            scores.extend(boards.iter().map(|board| score(board, settings)));
        }
    }
    if !theirs.is_empty() {
        print_row("peer", &theirs, &[]);
    }
    for (scores, settings) in ours.iter().zip(&all_settings) {
        print_row(&format!("`{settings}`"), scores, &theirs);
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

/// `peer` is empty if there is none to compare with.
fn print_row(name: &str, scores: &[Score], peer: &[Score]) {
    let combos = mean(scores.iter().map(|score| score.combos));
    let steps = mean(scores.iter().map(|score| score.steps));
    let cpu_ms = mean(scores.iter().map(|score| score.cpu_ms));
    let worst = scores.iter().map(|score| score.cpu_ms).fold(0.0, f64::max);
    let against = match peer {
        [] => " | | | ".to_owned(),
        _ => comparison(scores, peer),
    };
    println!("| {name} | {combos:.3} | {steps:.2} | {cpu_ms:.1} | {worst:.0} | {against} |");
}

/// Steps are compared only where the combos are equal, since fewer combos take fewer steps.
fn comparison(ours: &[Score], theirs: &[Score]) -> String {
    let pairs = ours.iter().zip(theirs);
    let fewer = pairs.clone().filter(|(a, b)| a.combos < b.combos).count();
    let more = pairs.clone().filter(|(a, b)| a.combos > b.combos).count();
    let level = Vec::from_iter(pairs.filter(|(a, b)| a.combos == b.combos));
    let our_steps = mean(level.iter().map(|(ours, _)| ours.steps));
    let their_steps = mean(level.iter().map(|(_, theirs)| theirs.steps));
    let percent_longer = 100.0 * (our_steps / their_steps - 1.0);
    let longer = level.iter().filter(|(a, b)| a.steps > b.steps).count();
    let cpu_ms = |scores: &[Score]| mean(scores.iter().map(|score| score.cpu_ms));
    let times_faster = cpu_ms(theirs) / cpu_ms(ours);
    let level = level.len();
    format!("{fewer}, {more} | {percent_longer:+.1}% | {longer} of {level} | 1/{times_faster:.1}")
}
