//! The real binary on a real socket.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{BOARD, endless_solve};

pub struct Service {
    pub process: Child,
    pub address: String,
    _folder: TempDir,
}

impl Service {
    /// Starts it in a folder of its own. Its log is piped, and holds only warnings unless
    /// `variables` say otherwise.
    pub fn start(variables: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut process = puzzled()
            .current_dir(&folder)
            .env_clear()
            .env("PUZZLED_LISTEN", "127.0.0.1:0")
            .env("PUZZLED_LOG_FORMAT", "json")
            .env("RUST_LOG", "warn")
            .envs(variables.iter().copied())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let greeting = first_line(process.stdout.take().unwrap());
        let address = greeting
            .split(' ')
            .find_map(|word| word.strip_prefix("http://"));
        Self {
            process,
            address: address.unwrap().to_owned(),
            _folder: folder,
        }
    }

    /// Sends a request such as `GET /jobs`, and gives the status and the JSON.
    pub fn call(&self, request: &str, body: &Value) -> (u16, Value) {
        let body = match body {
            Value::Null => String::new(),
            body => body.to_string(),
        };
        let head = format!("{request} HTTP/1.0\r\nContent-Length: {}", body.len());
        let mut link = TcpStream::connect(&self.address).unwrap();
        write!(link, "{head}\r\n\r\n{body}").unwrap();
        let reply = io::read_to_string(link).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        (status, serde_json::from_str(body).unwrap_or_default())
    }

    pub fn get(&self, path: &str) -> (u16, Value) {
        self.call(&format!("GET {path}"), &Value::Null)
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert!(status.success());
    }

    #[track_caller]
    pub fn assert_exits_with_0(&mut self) {
        assert_eq!(self.process.wait().unwrap().code(), Some(0));
    }

    /// Sends the head of a solve, and returns once the service is reading the request, which it
    /// shows by asking for the body.
    fn send_head(&self, headers: &[&str]) -> TcpStream {
        const GO_ON: &[u8] = b"HTTP/1.1 100 Continue\r\n\r\n";
        let start = "POST /pad/solve HTTP/1.1\r\nHost: x\r\nExpect: 100-continue";
        let mut link = TcpStream::connect(&self.address).unwrap();
        write!(link, "{start}\r\n{}\r\n\r\n", headers.join("\r\n")).unwrap();
        link.read_exact(&mut [0; GO_ON.len()]).unwrap();
        link
    }

    /// Starts a search that lasts until its time limit.
    fn begin_solve(&self, time_limit_ms: u64) -> TcpStream {
        let body = endless_solve(time_limit_ms).to_string();
        let mut link = self.send_head(&[&format!("Content-Length: {}", body.len())]);
        link.write_all(body.as_bytes()).unwrap();
        link
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn puzzled() -> Command {
    Command::new(env!("CARGO_BIN_EXE_puzzled"))
}

pub fn first_line(pipe: impl Read) -> String {
    BufReader::new(pipe).lines().next().unwrap().unwrap()
}

#[test]
fn sigterm_answers_the_request_in_hand_and_exits_with_0() {
    let mut service = Service::start(&[]);
    let link = service.begin_solve(500);
    service.signal("TERM");
    let reply = io::read_to_string(link).unwrap();
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    assert!(reply.contains("\"timed_out\":true"), "{reply}");
    service.assert_exits_with_0();
}

#[test]
fn a_hang_up_ends_the_request_and_is_logged() {
    let mut service = Service::start(&[("RUST_LOG", "info")]);
    drop(service.begin_solve(60_000));
    let line = first_line(service.process.stderr.take().unwrap());
    let entry: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(entry["status"], 499);
    assert_eq!(entry["span"]["path"], "/pad/solve");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn the_allocator_gets_few_arenas_unless_the_operator_chose() {
    for (setting, arenas) in [
        (("PUZZLED_THREADS", "8"), 4),
        (("MALLOC_ARENA_MAX", "9"), 9),
    ] {
        let service = Service::start(&[setting]);
        let path = format!("/proc/{}/environ", service.process.id());
        let variables = std::fs::read_to_string(path).unwrap();
        assert!(variables.contains(&format!("MALLOC_ARENA_MAX={arenas}\0")));
    }
}

#[test]
fn an_empty_key_stops_the_start() {
    let output = puzzled().env("PUZZLED_API_KEY", "").output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("--api-key"));
}

#[test]
fn the_health_command_tells_a_live_service_from_none() {
    let service = Service::start(&[]);
    let address = service.address.replace("127.0.0.1", "0.0.0.0");
    let is_healthy = || {
        let output = puzzled().args(["health", "--listen", &address]).output();
        output.unwrap().status.success()
    };
    assert!(is_healthy());
    drop(service);
    assert!(!is_healthy());
}

#[test]
fn one_connection_too_many_is_refused_but_for_health_checks() {
    let service = Service::start(&[("PUZZLED_MAX_CONNECTIONS", "1")]);
    let _busy = service.begin_solve(60_000);
    let (status, problem) = service.call("POST /pad/solve", &json!({"board": BOARD}));
    assert_eq!(status, 503);
    assert_eq!(problem["code"], "overloaded");
    assert_eq!(service.get("/healthz").0, 200);
}

#[test]
fn shutdown_drops_what_outlasts_its_deadline_and_logs_no_secret() {
    let mut service = Service::start(&[
        ("PUZZLED_SHUTDOWN_SECS", "0"),
        ("RUST_LOG", "debug"),
        ("PUZZLED_API_KEY", "key-secret"),
    ]);
    let _stalled = service.send_head(&["Authorization: Bearer key-secret", "Content-Length: 9"]);
    service.signal("TERM");
    let log = io::read_to_string(service.process.stderr.take().unwrap()).unwrap();
    assert!(log.contains("dropping the connections"), "{log}");
    assert!(!log.contains("secret"), "{log}");
    service.assert_exits_with_0();
}
