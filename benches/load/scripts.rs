//! What scripts use: a command as a whole process, and batches against the bare solvers.

use std::fs;
use std::hint::black_box;
use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use puzzled_core::budget::Budget;
use puzzled_core::operations::{self, Format, Options, Search, Work};
use serde_json::{Value, json};

use crate::common::{cores, count_lines, megabytes, percentile};
use crate::requests::pad_boards;
use crate::service::Service;

/// The sides take turns this often, so that a machine whose speed drifts slows them alike.
const ROUNDS: usize = 7;
/// The most that the batch route takes at once.
const MOST_REQUESTS: usize = 10_000;

fn puzzled(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzled"));
    command.args(arguments.split(' ')).stdin(Stdio::null());
    command
}

fn result_of(arguments: &str) -> Value {
    let output = puzzled(arguments).output().expect("the command starts");
    serde_json::from_slice(&output.stdout).expect("it prints a result")
}

/// For each game, requests that its own generator or player made.
fn requests_by_game() -> Vec<(&'static str, Vec<Value>)> {
    let levels = |arguments: &str, request: fn(&Value) -> Value| -> Vec<Value> {
        let result = result_of(&format!("{arguments} --count 100 --seed 2026"));
        let levels = result["levels"].as_array().expect("it has levels");
        levels.iter().map(request).collect()
    };
    let position = |moves: usize| {
        let result = result_of(&format!(
            "2048 play --depth 1 --games 10 --seed 1 --max-moves {moves}"
        ));
        let games = result["games"].as_array().expect("it has games").clone();
        let request = |game: Value| json!({"board": game["final_board"]});
        games.into_iter().map(request)
    };
    let pad = pad_boards().into_iter().map(|orbs| json!({"board": orbs}));
    let g2048 = (1..=10).flat_map(|stage| position(300 * stage));
    let sigmar = levels("sigmar generate", |deal| json!({"board": deal["board"]}));
    let lazor = levels(
        "lazor generate --level-size 6,6 --blocks reflect=5,refract=1 --difficulty expert",
        |level| json!({"bff": level["bff"]}),
    );
    let cards = levels(
        "cards generate --rule color,number --level-size 5,5 --difficulty expert",
        |level| {
            let fields = ["rule", "free_cards", "level_layout"].into_iter();
            fields.map(|name| (name, level[name].clone())).collect()
        },
    );
    vec![
        ("pad", pad.collect()),
        ("2048", g2048.collect()),
        ("sigmar", sigmar),
        ("lazor", lazor),
        ("cards", cards),
    ]
}

/// Times one process for each request, from its start to its exit.
pub fn commands() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let file = folder.path().join("request.json");
    for (game, requests) in requests_by_game() {
        let time_one = |request: &Value| {
            fs::write(&file, request.to_string()).expect("the request is saved");
            let began = Instant::now();
            let output = puzzled(&format!("{game} solve")).arg(&file).output();
            assert!(output.expect("the command starts").status.success());
            began.elapsed().as_secs_f64() * 1000.0
        };
        let millis: Vec<f64> = requests.iter().map(time_one).collect();
        let median = percentile(&millis, 50);
        let worst = percentile(&millis, 100);
        println!("puzzled {game} solve: median {median:.1} ms, worst {worst:.1}");
    }
}

/// Each side answers the same requests on every core, for about half of `time` in each round.
pub fn batches(service: &Service, time: Duration) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let file = folder.path().join("requests.ndjson");
    for (game, requests) in requests_by_game() {
        let search = solve_of(game);
        // The first pass also unpacks what a solver needs.
        solve_bare(search, &requests, requests.len());
        let one_pass = seconds(|| solve_bare(search, &requests, requests.len()));
        let passes = (time.as_secs_f64() / 2.0 / one_pass).ceil() as usize;
        let count = passes * requests.len();
        let line = |request: &Value| format!("{request}\n");
        let lines: Vec<String> = requests.iter().cycle().take(count).map(line).collect();
        fs::write(&file, lines.concat()).expect("the requests are saved");
        let bodies: Vec<String> = lines.chunks(MOST_REQUESTS).map(<[_]>::concat).collect();
        let route = format!("/{game}/solve/batch");

        let mut bare_rates = Vec::new();
        let mut loop_shares = Vec::new();
        let mut command_shares = Vec::new();
        let mut route_shares = Vec::new();
        for _ in 0..ROUNDS {
            let by_command = seconds(|| assert_eq!(run_batch(game, &file), count));
            let bare = seconds(|| solve_bare(search, &requests, count));
            let by_loop = seconds(|| answer_in_a_loop(search, &lines));
            let by_route = seconds(|| {
                let answers = bodies.iter().map(|body| service.count_lines(&route, body));
                assert_eq!(answers.sum::<usize>(), count);
            });
            bare_rates.push(count as f64 / bare);
            loop_shares.push(100.0 * bare / by_loop);
            command_shares.push(100.0 * bare / by_command);
            route_shares.push(100.0 * bare / by_route);
        }
        println!(
            "{game}: the bare solver {:.0} a second; a loop that also reads and writes JSON \
             {:.0}% of that, --batch {:.0}%, the route {:.0}%",
            percentile(&bare_rates, 50),
            percentile(&loop_shares, 50),
            percentile(&command_shares, 50),
            percentile(&route_shares, 50),
        );
        if game == "sigmar" {
            memory_of_a_long_batch(game, &requests);
        }
    }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

fn solve_of(name: &str) -> &'static Search {
    let mut all = operations::all();
    let found = all.find(|(game, operation)| game.name == name && operation.verb == "solve");
    match found.map(|(_, operation)| &operation.work) {
        Some(Work::Search(search)) => search,
        _ => unreachable!("every game has a solve"),
    }
}

/// Solves `count` puzzles that are read and validated already, and writes no answer.
fn solve_bare(search: &Search, requests: &[Value], count: usize) {
    let prepare = |request: &Value| (search.prepare)(request.clone()).expect("it is valid");
    let puzzles: Vec<_> = requests.iter().map(prepare).collect();
    on_every_core(count, |index| {
        let puzzle = &puzzles[index % puzzles.len()];
        drop(black_box(puzzle.run(&Budget::within(puzzle.time_limit()))));
    });
}

/// The least that any batch must do: it reads, solves and writes each line, in no order.
fn answer_in_a_loop(search: &Search, lines: &[String]) {
    on_every_core(lines.len(), |index| {
        let request = search.read_request(&Options::default(), lines[index].as_bytes());
        let puzzle = request.and_then(search.prepare).expect("it is valid");
        let answer = puzzle.run(&Budget::within(puzzle.time_limit()));
        drop(black_box(
            answer.expect("it is a solve").write(Format::Json),
        ));
    });
}

fn on_every_core(count: usize, task: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        indices.take_while(|&index| index < count).for_each(&task);
    };
    thread::scope(|scope| {
        for _ in 0..cores() {
            scope.spawn(work);
        }
    });
}

/// Gives the number of answers.
fn run_batch(game: &str, file: &Path) -> usize {
    let mut command = puzzled(&format!("{game} solve --batch"));
    let started = command.arg(file).stdout(Stdio::piped()).spawn();
    let mut process = started.expect("the command starts");
    let answers = process.stdout.take().expect("it is piped");
    let count = count_lines(BufReader::with_capacity(1 << 16, answers));
    assert!(process.wait().expect("it ends").success());
    count
}

/// Feeds one process, and reads its peak memory as the input grows.
fn memory_of_a_long_batch(game: &str, requests: &[Value]) {
    let mut command = puzzled(&format!("{game} solve --batch"));
    let started = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn();
    let mut process = started.expect("the command starts");
    let mut input = process.stdin.take().expect("it is piped");
    let lines: String = requests.iter().map(|one| format!("{one}\n")).collect();
    let mut sent = 0;
    for total in [10_000, 100_000, 1_000_000] {
        while sent < total {
            input.write_all(lines.as_bytes()).expect("it is read");
            sent += requests.len();
        }
        let peak = megabytes(&process.id().to_string(), "VmHWM");
        println!("{game}: --batch has taken {peak:.1} MB at most after {sent} requests");
    }
    drop(input);
    assert!(process.wait().expect("it ends").success());
}
