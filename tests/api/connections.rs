//! Clients that stall, and clients that send what is not wanted.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use crate::client::endless_solve;
use crate::process::Service;

/// Far beyond any of the service's time-outs. It only keeps a failing test from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

fn send(service: &Service, start: &str) -> TcpStream {
    let mut link = TcpStream::connect(&service.address).unwrap();
    link.set_read_timeout(Some(PATIENCE)).unwrap();
    link.write_all(start.as_bytes()).unwrap();
    link
}

/// The three wait together, since each takes 20 seconds.
#[test]
fn a_client_that_stalls_in_its_headers_its_body_or_its_reading_is_dropped() {
    let service = Service::start(&[]);
    let in_headers = send(&service, "POST /pad/solve HTTP/1.1\r\nHost: x\r\n");
    let head = "POST /pad/solve HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n";
    let in_body = send(&service, &format!("{head}{{"));
    // These answers are more than the sockets can hold.
    let requests = "GET /openapi.json HTTP/1.1\r\nHost: x\r\n\r\n".repeat(200);
    let mut not_reading = send(&service, &requests);

    assert_eq!(io::read_to_string(in_headers).unwrap(), "");
    let refusal = io::read_to_string(in_body).unwrap();
    assert!(refusal.starts_with("HTTP/1.1 408"), "{refusal}");
    assert!(refusal.contains("body_timeout"), "{refusal}");

    // Only a write shows that the service has closed the connection, since a read would help it.
    let mut writes = (0..PATIENCE.as_secs()).map(|_| {
        thread::sleep(Duration::from_secs(1));
        not_reading.write_all(b"\r\n")
    });
    let error = writes.find_map(Result::err).expect("it is still open");
    assert!(matches!(
        error.kind(),
        ErrorKind::BrokenPipe | ErrorKind::ConnectionReset
    ));
}

#[test]
fn a_refusal_reaches_a_client_that_first_sends_a_large_body() {
    let service = Service::start(&[]);
    let body = vec![b' '; 19 << 20];
    let cases = [
        ("POST /nowhere", "not_found"),
        ("PUT /pad/solve", "method_not_allowed"),
        ("POST /pad/solve", "body_too_large"),
        ("POST /pad/solve?colour=red", "unknown_field"),
        ("POST /pad/detect?colour=red", "unknown_field"),
        ("POST /pad/solve/batch?format=svg", "invalid_value"),
        ("POST /lazor/generate?colour=red", "unknown_field"),
        ("POST /jobs/0/cancel", "not_found"),
    ];
    for (line, code) in cases {
        let length = body.len();
        let headers = format!("Host: x\r\nConnection: close\r\nContent-Length: {length}");
        let mut link = send(&service, &format!("{line} HTTP/1.1\r\n{headers}\r\n\r\n"));
        link.write_all(&body).expect(line);
        let refusal = io::read_to_string(link).expect(line);
        assert!(refusal.contains(code), "{line}: {refusal}");
    }
}

#[test]
fn an_answer_that_is_cut_short_does_not_end_like_a_whole_one() {
    let mut service = Service::start(&[("PUZZLED_SHUTDOWN_SECS", "0")]);
    let requests = format!("{}\n", endless_solve(60_000));
    let head = format!(
        "POST /pad/solve/batch HTTP/1.0\r\nContent-Length: {}",
        requests.len()
    );
    let mut link = send(&service, &format!("{head}\r\n\r\n{requests}"));
    link.read_exact(&mut [0; "HTTP/1.0 200".len()]).unwrap();
    service.signal("TERM");
    let error = io::read_to_string(link).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    service.assert_exits_with_0();
}
