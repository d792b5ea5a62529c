//! The service behind a real nginx, on the shipped configuration, under a sub-path.

mod names;
mod nginx;
mod stand_in;

use std::io::{self, BufRead, BufReader, Write};
use std::net::Ipv4Addr;
use std::time::Duration;

use serde_json::{Value, json};

use self::names::NameServer;
use self::nginx::{Nginx, Site, base_path_for_nginx};
use self::stand_in::StandIn;
use crate::jobs::huge;
use crate::process::Service;

const BASE_PATH: &str = "/puzzles";
const MIB: usize = 1 << 20;
const PROBLEM: &str = "application/problem+json";

struct Proxied {
    nginx: Nginx,
    service: Service,
}

impl Proxied {
    fn start(base_path: &str) -> Self {
        let service = Service::start(&[("PUZZLED_BASE_PATH", base_path), ("PUZZLED_THREADS", "1")]);
        let nginx = Nginx::start(&Site {
            base_path,
            ..Site::of(&service.address)
        });
        Self { nginx, service }
    }

    /// Posts a level file whose first line is a comment of `padding` bytes.
    fn upload(&self, padding: usize) -> String {
        let comment = "-".repeat(padding);
        let level = "GRID START\noo\noo\nGRID STOP\nA 1\nL 1 0 1 1\nP 1 2";
        self.nginx
            .post("/puzzles/lazor/solve", &format!("#{comment}\n{level}"))
    }

    fn runs_long_searches(&self, count: usize) -> bool {
        let gauge = format!("{{lane=\"long\",state=\"running\"}} {count}");
        self.nginx.get("/puzzles/metrics").contains(&gauge)
    }
}

/// It gives up well before a search of 60 s would end by itself.
#[track_caller]
fn until(mut holds: impl FnMut() -> bool) {
    for _ in 0..2000 {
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
    let proxy = Proxied::start(BASE_PATH);
    assert_eq!(location(&proxy.nginx.get("/puzzles")), "/puzzles/");
    let redirect = proxy.nginx.get("/puzzles/docs");
    assert_contains(&proxy.nginx.get(location(&redirect)), &["swagger-ui"]);
    let spec = proxy.nginx.get("/puzzles/openapi.json");
    assert!(spec.contains("\"url\": \"/puzzles\""));

    let accepted = proxy
        .nginx
        .post("/puzzles/cards/generate", &huge().to_string());
    let path = location(&accepted);
    let stream = proxy.nginx.send("GET", &format!("{path}/events"), "");
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    // A buffer would hold the first event back until many more had filled it.
    let first_event: Value = lines
        .find_map(|line| line.strip_prefix("data: ")?.parse().ok())
        .unwrap();
    assert_contains(
        &proxy.nginx.post(&format!("{path}/cancel"), ""),
        &["canceled"],
    );
    assert!(first_event["result"].is_null());
    let held_back = lines.take_while(|line| line != "event: finished");
    assert!(held_back.count() < 30);
}

#[test]
#[ignore = "needs nginx"]
fn uploads_pass_and_every_refusal_is_a_problem_document() {
    let mut proxy = Proxied::start(BASE_PATH);
    assert_contains(&proxy.upload(250_000), &["\"solved\""]);
    let picture = proxy
        .nginx
        .post("/puzzles/pad/detect", &"-".repeat(20 * MIB));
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
    let proxy = Proxied::start(BASE_PATH);
    let link = proxy.nginx.send("POST", "/puzzles/2048/solve", &endless());
    until(|| proxy.runs_long_searches(1));
    drop(link);
    until(|| proxy.runs_long_searches(0));
    let answer = proxy.nginx.post("/puzzles/2048/solve", &endless());
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
    assert_contains(&answer, &["\"timed_out\":true"]);
}

#[test]
#[ignore = "needs nginx"]
fn nginx_and_the_service_agree_on_a_base_path_however_it_is_written() {
    for (written, prefix) in [("a/b", "/a/b"), (" /a/b/ ", "/a/b"), ("/", ""), ("", "")] {
        let proxy = Proxied::start(written);
        let redirect = proxy.nginx.get(&format!("{prefix}/docs"));
        assert_contains(&proxy.nginx.get(location(&redirect)), &["swagger-ui"]);
    }
}

#[test]
fn a_base_path_that_nginx_could_never_match_is_refused() {
    for written in ["/a%20b", "/a//b", "/a/./b", "/a/.."] {
        let refusal = base_path_for_nginx(written).unwrap_err();
        assert_contains(&refusal, &["PUZZLED_BASE_PATH", written]);
    }
}

#[test]
#[ignore = "needs nginx"]
fn the_service_learns_the_clients_own_host_and_last_event() {
    let service = StandIn::start();
    let nginx = Nginx::start(&Site::of(&service.address));
    let headers = ["Host: puzzles.test:8080\r\n", "Last-Event-ID: 7\r\n"];
    let mut link = nginx.connect();
    write!(link, "GET /puzzles/ HTTP/1.1\r\n{}\r\n", headers.concat()).unwrap();
    assert_contains(&service.take().head, &headers);
}

#[test]
#[ignore = "needs nginx"]
fn a_stopping_nginx_answers_a_solve_in_hand_and_ends_an_event_stream() {
    let service = StandIn::start();
    let mut nginx = Nginx::start(&Site::of(&service.address));
    let _watcher = nginx.send("GET", "/puzzles/jobs/1/events", "");
    let mut stream = service.take();
    stream.begin_answer();
    let solver = nginx.send("POST", "/puzzles/pad/solve", "");
    let solve = service.take();

    // As Docker stops it.
    nginx.signal("QUIT");
    until(|| !nginx.is_listening());
    solve.answer("solved");
    assert_contains(&io::read_to_string(solver).unwrap(), &["200 OK", "solved"]);
    until(|| nginx.has_exited());
}

#[test]
#[ignore = "needs nginx"]
#[cfg(target_os = "linux")]
fn thousands_of_requests_are_held_and_one_more_gets_a_problem_document() {
    use rustix::process::{Resource::Nofile, getrlimit, setrlimit};
    const MOST_REQUESTS: usize = 4096;
    const MOST_OF_ONE_CLIENT: usize = 3072;
    let mut files = getrlimit(Nofile);
    files.current = files.maximum;
    setrlimit(Nofile, files).unwrap();

    let service = StandIn::start();
    let nginx = Nginx::start(&Site::of(&service.address));
    let send_from = |client: &str| {
        let mut link = nginx.connect();
        write!(
            link,
            "GET /puzzles/ HTTP/1.0\r\nX-Test-Client: {client}\r\n\r\n"
        )
        .unwrap();
        link
    };
    let mut held = Vec::new();
    for (client, limit) in [
        ("192.0.2.1", MOST_OF_ONE_CLIENT),
        ("192.0.2.2", MOST_REQUESTS),
    ] {
        held.resize_with(limit, || (send_from(client), service.take()));
        let refusal = io::read_to_string(send_from(client)).unwrap();
        assert_contains(&refusal, &["503", PROBLEM, "overloaded", "Retry-After"]);
    }
    for (client, request) in held {
        request.answer("held");
        assert_contains(&io::read_to_string(client).unwrap(), &["200 OK"]);
    }
}

#[test]
#[ignore = "needs nginx 1.27.3 or later"]
fn a_replica_is_followed_to_its_new_address() {
    const NEW_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
    let old = Service::start(&[]);
    let (_, port) = old.address.split_once(':').unwrap();
    let _new = Service::start(&[("PUZZLED_LISTEN", &format!("{NEW_ADDRESS}:{port}"))]);
    let names = NameServer::start(Ipv4Addr::LOCALHOST);
    let compose = include_str!("../../docker-compose.yml");
    let mut settings = compose.lines().map(str::trim);
    let upstream = settings.find_map(|line| line.strip_prefix("UPSTREAM: "));
    let nginx = Nginx::start(&Site {
        resolver: Some(names.address),
        ..Site::of(&upstream.unwrap().replace("8080", port))
    });
    let is_served = || nginx.get("/puzzles/healthz").starts_with("HTTP/1.1 200");
    until(is_served);
    drop(old);
    assert!(!is_served());
    names.point_to(NEW_ADDRESS);
    until(is_served);
}
