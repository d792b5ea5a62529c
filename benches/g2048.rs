//! Measures the 2048 players. `docs/figures.md` has the commands and the results.

mod common;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Parser;
use common::{megabytes, percentile, run_peer};
use cpu_time::ProcessTime;
use puzzled::budget::Budget;
use puzzled::games::g2048::{Board, Game, PlayRequest, SolveRequest, Summary, Turn};
use puzzled::input::from_json;
use puzzled_core::production::Run;
use serde_json::{Value, json};

#[derive(Parser)]
struct Options {
    /// Each as ALGORITHM:DEPTH or ALGORITHM:DEPTH:SIZE, where an empty part means the default.
    #[arg(default_values = ["ntuple:1", "ntuple:2", "ntuple:3", "minimax:", "expectimax:"])]
    settings: Vec<String>,
    /// Games for each setting.
    #[arg(long, default_value_t = 100)]
    games: usize,
    /// Seeds the games. Training draws its spawns from another generator.
    #[arg(long, default_value_t = 2026)]
    seed: u64,
    /// A game stops after this many moves.
    #[arg(long)]
    max_moves: Option<usize>,
    /// Start every game from this board, given as JSON.
    #[arg(long, value_parser = |text: &str| text.parse::<Value>())]
    board: Option<Value>,
    /// Games to play at a time.
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// In place of playing: time solves on this many positions from all through the first setting's games.
    #[arg(long)]
    positions: Option<usize>,
    /// A solver to compare with on those positions. It reads the 16 tiles from each line, and
    /// prints its CPU milliseconds for each.
    #[arg(long, requires = "positions")]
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
    let before = megabytes("self", "VmHWM");
    let first = solve_millis(
        &json!([[2, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]),
        "ntuple:1",
    );
    println!(
        "The network unpacks in {first:.0} ms, and adds {:.0} MB\n",
        megabytes("self", "VmHWM") - before
    );
    match options.positions {
        Some(count) => race(&options, count)?,
        None => report_strength(&options),
    }
    Ok(())
}

fn fields(setting: &str) -> Value {
    let part = |index| {
        setting
            .split(':')
            .nth(index)
            .filter(|part| !part.is_empty())
    };
    let number =
        |index| part(index).map(|part| part.parse::<i64>().expect("depth and size are numbers"));
    json!({"algorithm": part(0), "depth": number(1), "size": number(2)})
}

fn play(setting: &str, options: &Options, games: usize, record: bool) -> Vec<Game> {
    let mut request = fields(setting);
    (request["games"], request["record"], request["max_moves"]) =
        (json!(games), json!(record), json!(options.max_moves));
    request["board"] = json!(options.board);
    let batch = from_json::<PlayRequest>(request.to_string().as_bytes())
        .and_then(|request| request.validate())
        .expect("the setting is valid");
    let (mut run, mut played) = (Run::new(options.seed), Vec::new());
    while played.len() < games {
        let turn = run.take_turn(
            &batch,
            options.threads,
            Instant::now() + Duration::from_secs(5),
            &Budget::unlimited(),
        );
        played.extend(
            turn.items
                .iter()
                .map(|item| serde_json::from_str::<Game>(&item.json).expect("it is a game")),
        );
    }
    played
}

fn report_strength(options: &Options) {
    println!(
        "| setting | mean score | median | 2048 | 8192 | 16384 | 32768 | CPU µs a move |\n|{}",
        " --- |".repeat(8)
    );
    for setting in &options.settings {
        let (started, games) = (
            ProcessTime::now(),
            play(setting, options, options.games, false),
        );
        let micros = started.elapsed().as_secs_f64() * 1e6
            / games.iter().map(|game| game.move_count as f64).sum::<f64>();
        let Summary {
            mean_score,
            standard_error,
            median_score,
            tile_rates,
            ..
        } = Summary::new(games.iter().map(|game| (game.score, game.max_tile)));
        let rate = |tile| {
            let rate: f64 = tile_rates[&tile];
            format!(
                "{:.0} ± {:.0}%",
                100.0 * rate,
                100.0 * (rate * (1.0 - rate) / games.len() as f64).sqrt()
            )
        };
        let rates = [2048, 8192, 16384, 32768].map(rate).join(" | ");
        println!(
            "| {setting} | {mean_score:.0} ± {standard_error} | {median_score:.0} | {rates} | {micros:.1} |"
        );
    }
}

/// With the request's validation, and every shallower search.
fn solve_millis(board: &Value, setting: &str) -> f64 {
    let request = json!({"board": board, "algorithm": fields(setting)["algorithm"], "depth": fields(setting)["depth"]})
        .to_string();
    let started = ProcessTime::now();
    let puzzle = from_json::<SolveRequest>(request.as_bytes())
        .and_then(|request| request.validate())
        .expect("the setting is valid");
    std::hint::black_box(puzzle.solve(&Budget::unlimited()));
    started.elapsed().as_secs_f64() * 1000.0
}

/// The board before each move of a recorded game.
fn positions(game: &Game) -> Vec<Value> {
    let mut board = json!(game.start);
    let play = |turn: &Turn| {
        let mut next = json!(
            serde_json::from_value::<Board>(board.clone())
                .expect("it is a board")
                .after(turn.r#move)
        );
        next[turn.cell.row][turn.cell.column] = json!(turn.tile);
        std::mem::replace(&mut board, next)
    };
    game.turns.iter().flatten().map(play).collect()
}

fn race(options: &Options, count: usize) -> io::Result<()> {
    let all: Vec<Value> = play(&options.settings[0], options, options.games, true)
        .iter()
        .flat_map(positions)
        .collect();
    let boards: Vec<&Value> = all.iter().step_by(all.len().div_ceil(count)).collect();
    let mean = |millis: &[f64]| millis.iter().sum::<f64>() / millis.len() as f64;
    let lines: Vec<String> = boards
        .iter()
        .map(|board| board.to_string().replace(['[', ']', ','], " "))
        .collect();
    let theirs = options
        .peer
        .as_ref()
        .map(|peer| run_peer::<1>(peer, &[], &lines))
        .transpose()?
        .map(|rows| mean(rows.as_flattened()));
    println!(
        "{} positions\n\n| setting | median CPU ms | mean | worst | against the peer |\n|{}",
        boards.len(),
        " --- |".repeat(5)
    );
    for setting in &options.settings {
        let millis: Vec<f64> = boards
            .iter()
            .map(|board| solve_millis(board, setting))
            .collect();
        let ratio = theirs.map_or(String::new(), |theirs| {
            format!("1/{:.0} of {theirs:.0} ms", theirs / mean(&millis))
        });
        println!(
            "| {setting} | {:.3} | {:.3} | {:.2} | {ratio} |",
            percentile(&millis, 50),
            mean(&millis),
            percentile(&millis, 100)
        );
    }
    Ok(())
}
