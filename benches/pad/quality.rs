//! Combos, steps and CPU time.

use std::path::Path;
use std::{fs, io};

use puzzled::budget::Budget;
use serde_json::{Value, json};

use crate::Options;
use crate::boards::{self, mean, solve};
use crate::common::run_peer;

/// How one solver did on one board.
struct Score {
    combos: f64,
    steps: f64,
    cpu_ms: f64,
}

pub fn race(options: &Options) -> io::Result<()> {
    let random = |cells| boards::random(options.seed, options.count, cells, "", "RBGLDH");
    let sets = match &options.boards[..] {
        [] => vec![random(20), random(30), random(42)],
        files => files
            .iter()
            .map(|file| first_words(file))
            .collect::<io::Result<_>>()?,
    };
    for boards in sets.iter().filter(|boards| !boards.is_empty()) {
        let cells = boards[0].len();
        println!("\n{} boards of {cells} orbs\n", boards.len());
        println!(
            "| solver | combos | steps | CPU ms | worst ms | steps against the peer | CPU against the peer |"
        );
        println!("| --- | --- | --- | --- | --- | --- | --- |");
        let theirs = options
            .peer
            .as_ref()
            .map(|program| peer_scores(program, boards))
            .transpose()?;
        theirs
            .iter()
            .for_each(|scores| print_row("peer", scores, None));
        for mut settings in [
            json!({}),
            json!({"beam_size": 300}),
            json!({"beam_size": 30_000}),
        ] {
            // The default of 50 steps is too few for some boards of 7×6, and the peer has no such limit.
            if cells == 42 {
                settings["max_steps"] = 100.into();
            }
            let ours: Vec<Score> = boards.iter().map(|board| score(board, &settings)).collect();
            print_row(&format!("`{settings}`"), &ours, theirs.as_deref());
        }
    }
    Ok(())
}

pub fn records(file: &Path) -> io::Result<()> {
    let beams = [30_000, 200_000, 1_000_000];
    println!(
        "\n| board | combos | record | beam 30,000 | beam 200,000 | beam 1,000,000 |\n| --- | --- | --- | --- | --- | --- |"
    );
    for line in fs::read_to_string(file)?.lines() {
        let [board, combos, record] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(io::Error::other(format!(
                "not a board, combos and steps: {line}"
            )));
        };
        let steps =
            beams.map(
                |beam| match score(board, &json!({"beam_size": beam, "max_steps": 100})) {
                    ours if ours.combos.to_string() == combos => ours.steps.to_string(),
                    ours => format!("{} for {} combos", ours.steps, ours.combos),
                },
            );
        println!(
            "| `{board}` | {combos} | {record} | {} |",
            steps.join(" | ")
        );
    }
    Ok(())
}

fn peer_scores(program: &Path, boards: &[String]) -> io::Result<Vec<Score>> {
    let rows = run_peer(program, &[boards[0].len().to_string()], boards)?;
    Ok(rows
        .into_iter()
        .map(|[combos, steps, cpu_ms]| Score {
            combos,
            steps,
            cpu_ms,
        })
        .collect())
}

fn first_words(file: &Path) -> io::Result<Vec<String>> {
    Ok(fs::read_to_string(file)?
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .map(String::from)
        .collect())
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
    let means = |scores: &[Score]| {
        let mean_of = |figure: fn(&Score) -> f64| mean(scores.iter().map(figure));
        (
            mean_of(|score| score.combos),
            mean_of(|score| score.steps),
            mean_of(|score| score.cpu_ms),
        )
    };
    let (combos, steps, cpu_ms) = means(scores);
    let worst = scores.iter().map(|score| score.cpu_ms).fold(0.0, f64::max);
    let against = peer
        .map(means)
        .map_or(" | ".to_owned(), |(_, their_steps, their_ms)| {
            format!(
                "{:+.1}% | 1/{:.1}",
                100.0 * (steps / their_steps - 1.0),
                their_ms / cpu_ms
            )
        });
    println!("| {name} | {combos:.3} | {steps:.2} | {cpu_ms:.1} | {worst:.0} | {against} |");
}
