//! The real binary on a real socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::BOARD;

pub struct Service {
    pub process: Child,
    pub address: String,
    _folder: TempDir,
}

impl Service {
    /// In a folder of its own. Its log is piped, and holds only warnings unless `variables` say otherwise.
    pub fn start(variables: &[(&str, &str)]) -> Self {
        let (mut command, folder) = (
            Command::new(env!("CARGO_BIN_EXE_puzzled")),
            tempfile::tempdir().unwrap(),
        );
        command
            .current_dir(&folder)
            .env_clear()
            .env("PUZZLED_LISTEN", "127.0.0.1:0")
            .env("PUZZLED_LOG_FORMAT", "json");
        command
            .env("RUST_LOG", "warn")
            .envs(variables.iter().copied());
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let greeting = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let address = greeting
            .split(' ')
            .find_map(|word| word.strip_prefix("http://"))
            .unwrap()
            .to_owned();
        Self {
            process,
            address,
            _folder: folder,
        }
    }

    /// Sends a request such as `GET /jobs`, and gives the status and the JSON.
    pub fn call(&self, request: &str, body: &Value) -> (u16, Value) {
        let (mut link, mut reply) = (TcpStream::connect(&self.address).unwrap(), String::new());
        let body = if body.is_null() {
            String::new()
        } else {
            body.to_string()
        };
        write!(
            link,
            "{request} HTTP/1.0\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        link.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        (
            head[9..12].parse().unwrap(),
            serde_json::from_str(body).unwrap_or_default(),
        )
    }

    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", self.process.id())])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Returns once the service is reading the request, which it shows by asking for the body.
    fn begin_solve(&self, time_limit_ms: u64) -> TcpStream {
        let board = BOARD.replace(['G', 'L'], "R").replace(['D', 'H'], "B");
        let body =
            json!({"board": board, "beam_size": 500_000, "max_steps": 200, "time_limit_ms": time_limit_ms}).to_string();
        let mut link = TcpStream::connect(&self.address).unwrap();
        let length = body.len();
        write!(link, "POST /pad/solve HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: {length}\r\n\r\n")
            .unwrap();
        link.read_exact(&mut [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()])
            .unwrap();
        link.write_all(body.as_bytes()).unwrap();
        link
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

#[test]
fn sigterm_answers_the_request_in_hand_and_exits_with_0() {
    let mut service = Service::start(&[]);
    let mut link = service.begin_solve(500);
    service.signal("TERM");
    let mut reply = String::new();
    link.read_to_string(&mut reply).unwrap();
    assert!(
        reply.starts_with("HTTP/1.1 200") && reply.contains("\"timed_out\":true"),
        "{reply}"
    );
    assert_eq!(service.process.wait().unwrap().code(), Some(0));
}

#[test]
fn a_hang_up_ends_the_request_and_is_logged() {
    let mut service = Service::start(&[("RUST_LOG", "info")]);
    drop(service.begin_solve(60_000));
    let line = BufReader::new(service.process.stderr.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let line: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(
        (&line["status"], &line["span"]["path"]),
        (&json!(499), &json!("/pad/solve"))
    );
}

#[test]
fn an_empty_key_stops_the_start() {
    let output = Command::new(env!("CARGO_BIN_EXE_puzzled"))
        .env("PUZZLED_API_KEY", "")
        .output()
        .unwrap();
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("--api-key")
    );
}

#[test]
fn the_health_command_tells_a_live_service_from_none() {
    let service = Service::start(&[]);
    let address = service.address.replace("127.0.0.1", "0.0.0.0");
    let is_healthy = || {
        Command::new(env!("CARGO_BIN_EXE_puzzled"))
            .args(["health", "--listen", &address])
            .output()
            .unwrap()
            .status
            .success()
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
    assert_eq!(
        (
            status,
            &problem["code"],
            service.call("GET /healthz", &Value::Null).0
        ),
        (503, &json!("overloaded"), 200)
    );
}

#[test]
fn shutdown_drops_what_outlasts_its_deadline_and_logs_no_secret() {
    let variables = [
        ("PUZZLED_SHUTDOWN_SECS", "0"),
        ("RUST_LOG", "debug"),
        ("PUZZLED_API_KEY", "key-secret"),
    ];
    let mut service = Service::start(&variables);
    let mut stalled = TcpStream::connect(&service.address).unwrap();
    let head = "POST /pad/solve HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer key-secret\r\nExpect: 100-continue";
    write!(stalled, "{head}\r\nContent-Length: 9\r\n\r\n").unwrap();
    stalled.read_exact(&mut [0; 12]).unwrap();
    service.signal("TERM");
    let log = std::io::read_to_string(service.process.stderr.take().unwrap()).unwrap();
    assert!(
        log.contains("dropping the connections") && !log.contains("secret"),
        "{log}"
    );
    assert_eq!(service.process.wait().unwrap().code(), Some(0));
}
