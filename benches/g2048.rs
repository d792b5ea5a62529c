//! Measures the 2048 players. `docs/figures.md` has the commands and the results.

mod common;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Parser;
use common::{megabytes, percentile, run_peer};
use cpu_time::ProcessTime;
use puzzled::budget::Budget;
use puzzled::input::from_json;
use puzzled_core::games::g2048::{Game, PlayRequest, SolveRequest, Summary, rules};
use puzzled_core::production::Run;
use serde_json::{Value, json};

/// The games are played in turns of this length, as a job's are.
const TURN: Duration = Duration::from_secs(5);
/// The table shows the share of games that reached each of the largest tiles that any did.
const REPORTED_TILES: usize = 4;

#[derive(Parser)]
struct Options {
    /// Each as ALGORITHM:DEPTH or ALGORITHM:DEPTH:SIZE, such as `::3x4`. An empty part means the
    /// default, and a depth such as `x10` is an effort.
    #[arg(default_values = ["ntuple:1", "ntuple:2", "ntuple:", "minimax:", "expectimax:"])]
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
    /// In place of playing, time solves on this many positions, taken evenly from the first
    /// setting's games.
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
    let board = json!([[2, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]);
    let millis = solve_millis(&board, "ntuple:1");
    let added = megabytes("self", "VmHWM") - before;
    println!("The network unpacks in {millis:.0} ms, and adds {added:.0} MB\n");
    match options.positions {
        Some(count) => report_speed(&options, count)?,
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
    let number = |text: &str| text.parse::<i64>().expect("the setting has a number there");
    let effort = part(1).and_then(|part| part.strip_prefix('x')).map(number);
    let depth = part(1).filter(|_| effort.is_none()).map(number);
    let size = part(2).map(|size| {
        let (rows, columns) = size.split_once('x').unwrap_or((size, size));
        [rows, columns].map(number)
    });
    json!({"algorithm": part(0), "depth": depth, "effort": effort, "size": size})
}

fn play(setting: &str, options: &Options, games: usize, record: bool) -> Vec<Game> {
    let mut request = fields(setting);
    request["games"] = json!(games);
    request["record"] = json!(record);
    request["max_moves"] = json!(options.max_moves);
    request["board"] = json!(options.board);
    let producer = from_json::<PlayRequest>(request.to_string().as_bytes())
        .and_then(|request| request.validate())
        .expect("the setting is valid");
    let mut run = Run::new(options.seed);
    let mut played = Vec::new();
    while played.len() < games {
        let pause_at = Instant::now() + TURN;
        let turn = run.take_turn(&producer, options.threads, pause_at, &Budget::unlimited());
        for item in &turn.items {
            played.push(serde_json::from_str::<Game>(&item.json).expect("it is a game"));
        }
    }
    played
}

fn report_strength(options: &Options) {
    println!("| setting | mean score | median | largest tiles | CPU µs a move |");
    println!("|{}", " --- |".repeat(5));
    for setting in &options.settings {
        let started = ProcessTime::now();
        let games = play(setting, options, options.games, false);
        let moves: usize = games.iter().map(|game| game.move_count).sum();
        let micros = started.elapsed().as_secs_f64() * 1e6 / moves as f64;
        let summary = Summary::of(&games);
        let rate = |(tile, &rate): (&u64, &f64)| {
            let standard_error = (rate * (1.0 - rate) / games.len() as f64).sqrt();
            format!(
                "{tile} in {:.0} ± {:.0}%",
                100.0 * rate,
                100.0 * standard_error
            )
        };
        let reached = summary
            .tile_rates
            .iter()
            .rev()
            .filter(|(_, rate)| **rate > 0.0);
        let rates = Vec::from_iter(reached.take(REPORTED_TILES).map(rate)).join(", ");
        let mean = format!("{:.0} ± {}", summary.mean_score, summary.standard_error);
        let median = summary.median_score;
        println!("| {setting} | {mean} | {median:.0} | {rates} | {micros:.1} |");
    }
}

/// With the request's validation, and every shallower search.
fn solve_millis(board: &Value, setting: &str) -> f64 {
    let fields = fields(setting);
    let request = json!({
        "board": board,
        "algorithm": fields["algorithm"],
        "depth": fields["depth"],
        "effort": fields["effort"],
    });
    let request = request.to_string();
    let started = ProcessTime::now();
    let puzzle = from_json::<SolveRequest>(request.as_bytes())
        .and_then(|request| request.validate())
        .expect("the setting is valid");
    std::hint::black_box(puzzle.solve(&Budget::unlimited()));
    started.elapsed().as_secs_f64() * 1000.0
}

/// The board before each move of a recorded game.
fn positions(game: &Game) -> Vec<Value> {
    let mut board = game.start.expect("the game is recorded");
    let mut positions = Vec::new();
    for turn in game.turns.iter().flatten() {
        positions.push(json!(board));
        let slide = rules::slide(&board, turn.r#move).expect("the move is legal");
        board = rules::spawn(&slide.board, turn.cell, turn.tile).expect("the spawn is legal");
    }
    positions
}

fn report_speed(options: &Options, count: usize) -> io::Result<()> {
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
    let theirs = match &options.peer {
        Some(peer) => Some(mean(run_peer::<1>(peer, &[], &lines)?.as_flattened())),
        None => None,
    };
    println!("{} positions\n", boards.len());
    println!("| setting | median CPU ms | mean | worst | against the peer |");
    println!("|{}", " --- |".repeat(5));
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
