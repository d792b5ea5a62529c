//! The service behind a real nginx, on the shipped configuration, under a sub-path.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::jobs::huge;
use crate::process::Service;

struct Proxied {
    nginx: Child,
    socket: PathBuf,
    service: Service,
    _folder: TempDir,
}

impl Proxied {
    fn start() -> Self {
        let (service, folder) = (
            Service::start(&[("PUZZLED_BASE_PATH", "/puzzles"), ("PUZZLED_THREADS", "1")]),
            tempfile::tempdir().unwrap(),
        );
        // Not a port that was just found free: another test's child process may still hold that open.
        let socket = folder.path().join("socket");
        let shipped = include_str!("../../deploy/nginx.conf.template")
            .replace("${PORT}", &format!("unix:{}", socket.display()));
        let shipped = shipped
            .replace("${UPSTREAM}", &service.address)
            .replace("${BASE_PATH}", "/puzzles");
        let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|name| format!("{name}_temp_path {name};"))
            .concat();
        let whole = format!(
            "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} {shipped} }}"
        );
        std::fs::write(folder.path().join("nginx.conf"), whole).unwrap();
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
        link.set_read_timeout(Some(Duration::from_secs(120)))
            .unwrap();
        // nginx may refuse a large body before it is all sent.
        let _ = write!(
            link,
            "{method} {path} HTTP/1.0\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        link
    }

    /// The whole answer, with its headers.
    fn call(&self, method: &str, path: &str, body: &str) -> String {
        let mut answer = String::new();
        self.send(method, path, body)
            .read_to_string(&mut answer)
            .unwrap();
        answer
    }

    fn runs_long_searches(&self, count: usize) -> bool {
        self.call("GET", "/puzzles/metrics", "")
            .contains(&format!("{{lane=\"long\",state=\"running\"}} {count}"))
    }
}

impl Drop for Proxied {
    fn drop(&mut self) {
        let _ = (self.nginx.kill(), self.nginx.wait());
    }
}

/// It gives up long before a search of 60 s would end by itself.
fn until(holds: impl Fn() -> bool) {
    assert!((0..1000).any(|_| holds() || {
        std::thread::sleep(Duration::from_millis(20));
        false
    }));
}

fn location(answer: &str) -> &str {
    answer
        .lines()
        .find_map(|line| {
            line.strip_prefix("Location: ")
                .or(line.strip_prefix("location: "))
        })
        .unwrap()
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
    assert_eq!(location(&proxy.call("GET", "/puzzles", "")), "/puzzles/");
    assert!(
        proxy
            .call("GET", location(&proxy.call("GET", "/puzzles/docs", "")), "")
            .contains("swagger-ui")
    );
    assert!(
        proxy
            .call("GET", "/puzzles/openapi.json", "")
            .contains("\"url\": \"/puzzles\"")
    );

    let accepted = proxy.call("POST", "/puzzles/cards/generate", &huge().to_string());
    let mut events =
        BufReader::new(proxy.send("GET", &format!("{}/events", location(&accepted)), ""))
            .lines()
            .map(Result::unwrap);
    // A buffer would hold the first event back until many more had filled it.
    let first: Value = events
        .find_map(|line| line.strip_prefix("data: ")?.parse().ok())
        .unwrap();
    assert!(
        proxy
            .call("POST", &format!("{}/cancel", location(&accepted)), "")
            .contains("canceled")
    );
    assert!(
        first["result"].is_null()
            && events.take_while(|line| line != "event: finished").count() < 30
    );
}

#[test]
#[ignore = "needs nginx"]
fn uploads_pass_and_every_refusal_is_a_problem_document() {
    let mut proxy = Proxied::start();
    let upload = |proxy: &Proxied, padding: usize| {
        proxy.call(
            "POST",
            "/puzzles/lazor/solve",
            &format!(
                "#{}\nGRID START\noo\noo\nGRID STOP\nA 1\nL 1 0 1 1\nP 1 2",
                "-".repeat(padding)
            ),
        )
    };
    assert!(upload(&proxy, 250_000).contains("\"solved\""));
    let picture = proxy.call("POST", "/puzzles/pad/detect", &"-".repeat(20 << 20));
    assert!(picture.contains("not a picture"), "{picture}");
    for padding in [300_000, 22 << 20] {
        assert!(
            ["413", "application/problem+json", "body_too_large"]
                .iter()
                .all(|part| upload(&proxy, padding).contains(part))
        );
    }
    proxy
        .service
        .process
        .kill()
        .and_then(|()| proxy.service.process.wait())
        .unwrap();
    assert!(
        ["503", "Retry-After", "application/problem+json"]
            .iter()
            .all(|part| upload(&proxy, 0).contains(part))
    );
}

#[test]
#[ignore = "needs nginx"]
fn a_hang_up_stops_the_search_and_the_longest_one_is_answered() {
    let proxy = Proxied::start();
    let link = proxy.send("POST", "/puzzles/2048/solve", &endless());
    until(|| proxy.runs_long_searches(1));
    drop(link);
    until(|| proxy.runs_long_searches(0));
    let answer = proxy.call("POST", "/puzzles/2048/solve", &endless());
    assert!(
        answer.starts_with("HTTP/1.1 200") && answer.contains("\"timed_out\":true"),
        "{answer}"
    );
}
