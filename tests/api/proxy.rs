//! The service behind a real nginx, on the shipped configuration, under a sub-path.

use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::jobs::huge;
use crate::process::Service;

const BASE_PATH: &str = "/puzzles";
const MIB: usize = 1 << 20;

struct Proxied {
    nginx: Child,
    socket: PathBuf,
    service: Service,
    _folder: TempDir,
}

impl Proxied {
    fn start() -> Self {
        let service = Service::start(&[("PUZZLED_BASE_PATH", BASE_PATH), ("PUZZLED_THREADS", "1")]);
        let folder = tempfile::tempdir().unwrap();
        // A port that was just found free would not do: another test's child process may still
        // hold it open.
        let socket = folder.path().join("socket");
        let configuration = configuration(&socket, &service.address);
        std::fs::write(folder.path().join("nginx.conf"), configuration).unwrap();
        let nginx = Command::new("nginx")
            .args(["-e", "log", "-c", "nginx.conf", "-p"])
            .arg(folder.path())
            .spawn()
            .unwrap();
        let proxied = Self {
            nginx,
            socket,
            service,
            _folder: folder,
        };
        until(|| UnixStream::connect(&proxied.socket).is_ok());
        proxied
    }

    fn send(&self, method: &str, path: &str, body: &str) -> UnixStream {
        let mut link = UnixStream::connect(&self.socket).unwrap();
        let timeout = Duration::from_secs(120);
        link.set_read_timeout(Some(timeout)).unwrap();
        let length = body.len();
        let head = format!("{method} {path} HTTP/1.0\r\nContent-Length: {length}");
        // nginx may refuse a large body before it is all sent.
        let _ = write!(link, "{head}\r\n\r\n{body}");
        link
    }

    /// The whole answer, with its headers.
    fn get(&self, path: &str) -> String {
        io::read_to_string(self.send("GET", path, "")).unwrap()
    }

    fn post(&self, path: &str, body: &str) -> String {
        io::read_to_string(self.send("POST", path, body)).unwrap()
    }

    /// Posts a level file whose first line is a comment of `padding` bytes.
    fn upload(&self, padding: usize) -> String {
        let comment = "-".repeat(padding);
        let level = "GRID START\noo\noo\nGRID STOP\nA 1\nL 1 0 1 1\nP 1 2";
        self.post("/puzzles/lazor/solve", &format!("#{comment}\n{level}"))
    }

    fn runs_long_searches(&self, count: usize) -> bool {
        let gauge = format!("{{lane=\"long\",state=\"running\"}} {count}");
        self.get("/puzzles/metrics").contains(&gauge)
    }
}

impl Drop for Proxied {
    fn drop(&mut self) {
        let _ = self.nginx.kill();
        let _ = self.nginx.wait();
    }
}

/// The shipped configuration, inside one that keeps nginx to a single process and to its folder.
fn configuration(socket: &Path, upstream: &str) -> String {
    let shipped = include_str!("../../deploy/nginx.conf.template")
        .replace("${PORT}", &format!("unix:{}", socket.display()))
        .replace("${UPSTREAM}", upstream)
        .replace("${BASE_PATH}", BASE_PATH);
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|name| format!("{name}_temp_path {name};"))
        .concat();
    format!(
        "daemon off; master_process off; pid pid; events {{}}
         http {{ access_log off; {folders} {shipped} }}"
    )
}

/// It gives up long before a search of 60 s would end by itself.
#[track_caller]
fn until(holds: impl Fn() -> bool) {
    for _ in 0..1000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("it never came to that");
}

fn location(answer: &str) -> &str {
    let mut headers = answer.lines().filter_map(|line| line.split_once(": "));
    let header = headers.find(|(name, _)| name.eq_ignore_ascii_case("location"));
    let (_, value) = header.unwrap();
    value
}

#[track_caller]
fn assert_contains(answer: &str, parts: &[&str]) {
    for part in parts {
        assert!(answer.contains(part), "{part} is not in {answer}");
    }
}

/// No machine finishes it.
fn endless() -> String {
    let mut board = vec![vec![0; 8]; 8];
    board[3][3] = 2;
    json!({"board": board, "algorithm": "minimax", "depth": 12, "time_limit_ms": 60_000})
        .to_string()
}

#[test]
#[ignore = "needs nginx"]
fn links_keep_the_prefix_and_events_come_as_they_happen() {
    let proxy = Proxied::start();
    assert_eq!(location(&proxy.get("/puzzles")), "/puzzles/");
    let redirect = proxy.get("/puzzles/docs");
    assert_contains(&proxy.get(location(&redirect)), &["swagger-ui"]);
    let spec = proxy.get("/puzzles/openapi.json");
    assert!(spec.contains("\"url\": \"/puzzles\""));

    let accepted = proxy.post("/puzzles/cards/generate", &huge().to_string());
    let path = location(&accepted);
    let stream = proxy.send("GET", &format!("{path}/events"), "");
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    // A buffer would hold the first event back until many more had filled it.
    let first_event: Value = lines
        .find_map(|line| line.strip_prefix("data: ")?.parse().ok())
        .unwrap();
    assert_contains(&proxy.post(&format!("{path}/cancel"), ""), &["canceled"]);
    assert!(first_event["result"].is_null());
    let held_back = lines.take_while(|line| line != "event: finished");
    assert!(held_back.count() < 30);
}

#[test]
#[ignore = "needs nginx"]
fn uploads_pass_and_every_refusal_is_a_problem_document() {
    const PROBLEM: &str = "application/problem+json";
    let mut proxy = Proxied::start();
    assert_contains(&proxy.upload(250_000), &["\"solved\""]);
    let picture = proxy.post("/puzzles/pad/detect", &"-".repeat(20 * MIB));
    assert_contains(&picture, &["not a picture"]);
    // The service refuses the first, and nginx the second.
    for padding in [300_000, 22 * MIB] {
        assert_contains(&proxy.upload(padding), &["413", PROBLEM, "body_too_large"]);
    }
    proxy.service.process.kill().unwrap();
    proxy.service.process.wait().unwrap();
    assert_contains(&proxy.upload(0), &["503", PROBLEM, "Retry-After"]);
}

#[test]
#[ignore = "needs nginx"]
fn a_hang_up_stops_the_search_and_the_longest_one_is_answered() {
    let proxy = Proxied::start();
    let link = proxy.send("POST", "/puzzles/2048/solve", &endless());
    until(|| proxy.runs_long_searches(1));
    drop(link);
    until(|| proxy.runs_long_searches(0));
    let answer = proxy.post("/puzzles/2048/solve", &endless());
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
    assert_contains(&answer, &["\"timed_out\":true"]);
}
