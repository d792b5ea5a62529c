//! The games' commands, run as a shell runs them.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use puzzled_core::operations::{self, Work};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{BOARD, Client, json_lines, post, without_stats};
use crate::g2048_review::cyclic_game;
use crate::screenshots::{crossed_screenshot, screenshot};

const LEVEL: &str =
    "GRID START\no o o\no o o\no o x\nGRID STOP\nA 2\nC 1\nL 0 1 1 1\nP 6 1\nP 1 0\n";
const NO_BLOCKS: &str = "GRID START\no o\nGRID STOP\nL 0 1 1 1\nP 1 0\n";

/// An empty folder in which `puzzled` is the command under test.
struct Shell(TempDir);

struct Finished {
    code: i32,
    output: String,
    errors: String,
}

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn save(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn start(&self, script: &str) -> Child {
        let folder = Path::new(env!("CARGO_BIN_EXE_puzzled")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        Command::new("sh")
            .args(["-c", script])
            .current_dir(&self.0)
            .env("PATH", path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// Its standard input stays open and silent, so a command that waits on it never ends.
    fn run(&self, script: &str) -> Finished {
        let mut process = self.start(script);
        let _open = process.stdin.take();
        let finished = process.wait_with_output().unwrap();
        Finished {
            code: finished.status.code().unwrap(),
            output: String::from_utf8(finished.stdout).unwrap(),
            errors: String::from_utf8(finished.stderr).unwrap(),
        }
    }
}

impl Finished {
    #[track_caller]
    fn answer(&self) -> Value {
        assert_eq!(self.code, 0, "{}", self.errors);
        assert_eq!(self.errors, "");
        let [answer] = json_lines(&self.output).try_into().unwrap();
        answer
    }

    #[track_caller]
    fn assert_ends(&self, code: i32, cause: &str) {
        assert_eq!(self.code, code, "{}", self.errors);
        assert!(self.errors.contains(cause), "{}", self.errors);
    }
}

#[tokio::test]
async fn every_example_is_answered_as_its_route_answers_it() {
    let shell = Shell::new();
    let client = Client::new(&[]);
    for (game, operation) in operations::all() {
        let path = format!("/{}/{}", game.name, operation.verb);
        let command = format!("puzzled {} {}", game.name, operation.verb);
        if let Work::Detect(_) = operation.work {
            shell.save("input", screenshot(&path));
            let url = format!("{path}?solve");
            let reply = client.post(&url, screenshot(&path)).await;
            let answer = shell.run(&format!("{command} --solve input")).answer();
            assert_eq!(answer, without_stats(reply.json()), "{path}");
        }
        for (title, example) in operation.examples {
            let mut request: Value = example.parse().unwrap();
            request["time_limit_ms"] = json!(60_000);
            let expected = if let Work::Job(_) = operation.work {
                if operation.verb != "review" {
                    request["seed"] = json!(5);
                }
                let url = format!("{path}?wait=300");
                client.post(&url, request.to_string()).await.json()["result"].take()
            } else {
                without_stats(client.post(&path, request.to_string()).await.json())
            };
            shell.save("input", request.to_string());
            let finished = shell.run(&format!("{command} < input"));
            assert_eq!(json_lines(&finished.output), [expected], "{title}");
        }
    }
    let files_left = fs::read_dir(&shell.0).unwrap().count();
    assert_eq!(files_left, 1, "only the input is there");
}

#[test]
fn detect_takes_the_solves_fields_as_flags_and_from_a_file() {
    let shell = Shell::new();
    shell.save("shot.png", crossed_screenshot("RB"));
    shell.save("fields.json", r#"{"max_steps": 9, "time_limit_ms": 1}"#);
    let detect = |flags: &str| shell.run(&format!("puzzled pad detect shot.png {flags}"));
    for (flags, solve_flags) in [
        ("--max-steps 6", "--max-steps 6 --unmatchable RB"),
        ("--solve --unmatchable ''", ""),
        (
            "--request fields.json --time-limit-ms 60000 --start 2,3",
            "--max-steps 9 --start 2,3 --unmatchable RB",
        ),
    ] {
        let solved = shell.run(&format!("puzzled pad solve --board {BOARD} {solve_flags}"));
        let solution = detect(flags).answer()["solution"].take();
        assert_eq!(solution, solved.answer(), "{flags}");
    }
    detect("--board RGB").assert_ends(2, "--board");
    detect("--request absent.json").assert_ends(2, "absent.json: it cannot be read");
    detect("--solve=false --diagonal").assert_ends(2, "solve is false");
    detect("- --request -").assert_ends(2, "cannot give both");
}

#[test]
fn a_game_of_2048_is_played_and_reviewed() {
    let shell = Shell::new();
    let played = shell.run("puzzled 2048 play --size 3x4 --record --max-moves 5");
    let result: Value = played.output.parse().unwrap();
    let game = &result["games"][0];
    assert_eq!(game["start"].as_array().unwrap().len(), 3);
    shell.save("game.json", game.to_string());
    let review = shell.run("puzzled 2048 review game.json --format text");
    assert!(review.output.contains("5 of 5 turns"), "{}", review.errors);

    let typed = "puzzled 2048 review --start 8,16,8/32,64,32/2,4,0 --turns D022 --format text";
    let review = shell.run(typed);
    assert!(review.output.contains("0 of 1 turn"), "{}", review.errors);
    assert!(review.output.contains("moves of survival, as ntuple"));

    shell.save("long.json", cyclic_game(10_000).to_string());
    let review = shell.run("puzzled 2048 review --format text < long.json");
    assert!(review.output.contains("10000 turns"), "{}", review.errors);
}

#[test]
fn the_example_in_each_help_works() {
    let shell = Shell::new();
    let row = json!({
        "rule": "color,number",
        "free_cards": ["B3", "R3"],
        "level_layout": ["R1", null, null, "B7"],
    });
    shell.save("level.json", row.to_string());
    shell.save("level.bff", LEVEL);
    shell.run("puzzled sigmar generate --count 2 --format text > deals.txt");
    for (game, operation) in operations::all() {
        shell.save("screenshot.png", screenshot(&format!("/{}", game.name)));
        let command = format!("puzzled {} {}", game.name, operation.verb);
        let help = shell.run(&format!("{command} --help")).output;
        let (_, example) = help.split_once("Example:").unwrap();
        assert!(example.trim().starts_with(&command), "{help}");
        let finished = shell.run(example);
        assert_eq!(finished.code, 0, "{example}: {}", finished.errors);
    }
}

#[tokio::test]
async fn flags_override_the_file_and_can_say_all_that_it_can() {
    let request = json!({
        "board": BOARD,
        "max_steps": 6,
        "diagonal": true,
        "start": [2, 3],
        "sealed": [[0, 0], [0, 1]],
        "profiles": [{"kind": "combo", "target": 2}],
    });
    let expected = post("/pad/solve", &request).await.answer();
    let shell = Shell::new();
    shell.save("board.txt", format!("\u{feff}{BOARD}\r\n"));
    let file = json!({"board": BOARD, "Max-Steps": 40, "skyfall": true});
    shell.save("file.json", file.to_string());
    let flags = "--max-steps 6 --diagonal --start 2,3 --sealed 0,0/0,1 --skyfall=false \
        --profiles kind=combo,target=2";
    for input in ["file.json", "< file.json", "--board @board.txt"] {
        let finished = shell.run(&format!("puzzled pad solve {flags} {input}"));
        assert_eq!(finished.answer(), expected, "{input}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn input_that_whole_flags_leave_unread_is_mentioned_unless_a_loop_reads_it() {
    let shell = Shell::new();
    shell.save("two.json", r#"{"count": 2}"#);
    let generate = "puzzled sigmar generate --seed 1";
    let unread = shell.run(&format!("{generate} < two.json"));
    unread.assert_ends(0, "add - to read it");
    let read = shell.run(&format!("{generate} - < two.json")).answer();
    assert_eq!(read["levels"].as_array().unwrap().len(), 2);

    shell.save("seeds", "1\n2\n3\n");
    let looped = shell.run("while read n; do puzzled sigmar generate --seed $n; done < seeds");
    assert_eq!(json_lines(&looped.output).len(), 3);
    assert_eq!(looped.errors, "");
}

#[test]
fn a_format_alone_makes_a_whole_request() {
    let shell = Shell::new();
    let finished = shell.run("puzzled sigmar generate --format text");
    assert!(finished.output.starts_with('#'), "{}", finished.errors);
}

#[test]
fn a_file_of_deals_is_a_batch() {
    let shell = Shell::new();
    shell.run("puzzled sigmar generate --seed 3 --count 3 --format text > deals");
    let solved = shell.run("puzzled sigmar solve --batch deals");
    assert_eq!(solved.errors, "");
    assert_eq!(json_lines(&solved.output).len(), 3);
}

#[test]
fn several_requests_without_batch_are_told_of_it() {
    let shell = Shell::new();
    for requests in ["{}\n{}\n", "[{}, {}]"] {
        shell.save("requests", requests);
        shell
            .run("puzzled pad solve requests")
            .assert_ends(2, "--batch");
    }
}

#[test]
fn a_level_file_that_it_wrote_is_read_back() {
    let shell = Shell::new();
    for (game, made, solved) in [("sigmar", "board", "board"), ("lazor", "solution", "grid")] {
        let generate = format!("puzzled {game} generate --seed 3 --count 2 --difficulty expert");
        let second = &shell.run(&generate).answer()["levels"][1];
        shell.run(&format!("{generate} --format text > levels"));
        let answer = shell.run(&format!("puzzled {game} solve levels --level 2"));
        assert_eq!(answer.answer().get(solved), Some(&second[made]), "{game}");
        let unpicked = shell.run(&format!("puzzled {game} solve levels"));
        unpicked.assert_ends(2, "level");
    }
}

#[test]
fn the_exit_code_is_that_of_the_worst_request() {
    let shell = Shell::new();
    shell.save("good.bff", LEVEL);
    shell.save("dark.bff", NO_BLOCKS);
    let solve = |inputs: &str| shell.run(&format!("puzzled lazor solve {inputs}"));

    let failed = solve("dark.bff good.bff");
    failed.assert_ends(1, "puzzled: dark.bff: ");
    let answers = json_lines(&failed.output);
    assert_eq!(answers[0]["status"], "unsolvable");
    assert_eq!(answers[1]["status"], "solved");

    let refused = solve("gone.bff dark.bff");
    refused.assert_ends(2, "gone.bff: it cannot be read");
    assert_eq!(json_lines(&refused.output).len(), 1);

    let no_file = solve("dark.bff --format bff");
    no_file.assert_ends(1, "dark.bff");
    assert_eq!(no_file.output, "");
}

#[test]
fn a_failed_job_prints_what_it_made() {
    let finished = Shell::new().run(
        "puzzled cards generate --rule color,number --cards R1,R3,B3,B7 --max-locked 1 \
         --difficulty expert --count 99 --format text",
    );
    finished.assert_ends(1, "count");
    assert!(finished.output.contains("of 99"), "{}", finished.output);
}

#[test]
fn a_refusal_names_its_cause() {
    let shell = Shell::new();
    shell.save("fenced.md", "```json\n{\"board\": 1}\n```");
    for (arguments, cause) in [
        ("pad solve --board RGB", "3 orbs"),
        ("pad solve < /dev/null", "board is required"),
        ("pad solve fenced.md", "Markdown fence"),
        ("pad solve /dev/zero", "262144 at most"),
        ("pad solve --max-steps many", "many is not a number"),
        ("pad solve --max-step 5", "--max-steps"),
        ("pad solve --skyfall true", "--FLAG=false"),
        ("pad solve --format png", "known are json, svg"),
        ("pad solve --format svg a b", "one INPUT only"),
        ("pad solve --batch --format svg", "one line of JSON"),
        ("pad detect fenced.md", "not a picture"),
        ("2048 play --games -1", "games is -1"),
        ("2048 play --size 3x9", "size[1] is 9"),
        ("2048 solve --board 2,0,/0,4,", "blank throughout"),
    ] {
        let finished = shell.run(&format!("puzzled {arguments}"));
        finished.assert_ends(2, cause);
        assert_eq!(finished.output, "", "{arguments}");
    }
}

#[test]
fn instructions_that_the_processor_lacks_are_refused() {
    let shell = Shell::new();
    let solve = "puzzled pad solve --board RBGLDBGRDLLDBRGGRLBD";
    let finished = shell.run(&format!("PUZZLED_SIMD=mmx {solve}"));
    finished.assert_ends(2, "PUZZLED_SIMD is \"mmx\"");
    let best = shell.run(solve).answer();
    let portable = shell
        .run(&format!("PUZZLED_SIMD=portable {solve}"))
        .answer();
    assert_eq!(best["path"], portable["path"]);
}

#[tokio::test]
async fn a_batch_prints_what_the_batch_route_streams() {
    let requests = [
        json!({"bff": LEVEL}),
        json!({"bf": 1}),
        json!({"bff": NO_BLOCKS}),
    ];
    let lines = requests
        .map(|request| format!("{request}\r\n\r\n"))
        .concat();
    let shell = Shell::new();
    shell.save("lines", &lines);
    let finished = shell.run("puzzled lazor solve --batch --count-limit 9 lines");
    finished.assert_ends(2, "lines: request 2: there is no field bf");
    finished.assert_ends(2, "lines: request 3: ");
    let url = "/lazor/solve/batch?count_limit=9";
    let streamed = Client::new(&[]).post(url, lines).await;
    assert_eq!(json_lines(&finished.output), json_lines(&streamed.text));
}

#[test]
fn a_batch_answers_each_line_before_the_next_comes() {
    let shell = Shell::new();
    let mut process = shell.start("puzzled lazor solve --batch");
    let mut input = process.stdin.take().unwrap();
    let mut answers = BufReader::new(process.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(input, "{}", json!({"bff": LEVEL})).unwrap();
        assert!(answers.next().unwrap().unwrap().contains("\"solved\""));
    }
    drop(input);
    assert!(process.wait().unwrap().success());
}

#[test]
fn an_endless_batch_ends_quietly_with_its_reader() {
    let shell = Shell::new();
    shell.save("line", json!({"bff": LEVEL}).to_string());
    let script = r#"yes "$(cat line)" 2>/dev/null | puzzled lazor solve --batch | head -n 1"#;
    assert_eq!(shell.run(script).answer()["status"], "solved");
}

#[test]
fn completions_know_the_fields() {
    let shell = Shell::new();
    for name in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = shell.run(&format!("puzzled completions {name}")).output;
        assert!(script.contains("count-limit"), "{name}");
    }
}
