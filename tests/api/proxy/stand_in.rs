//! Takes the service's place, so that a test decides when each request is answered.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// For a request that nginx never passes on.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct StandIn {
    pub address: String,
    links: Receiver<TcpStream>,
}

pub struct Request {
    pub head: String,
    link: TcpStream,
}

impl StandIn {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (sender, links) = mpsc::channel();
        std::thread::spawn(move || {
            let mut links = listener.incoming().map(Result::unwrap);
            links.try_for_each(|link| sender.send(link))
        });
        Self { address, links }
    }

    /// The next request, which has no body.
    pub fn take(&self) -> Request {
        let link = self.links.recv_timeout(PATIENCE).unwrap();
        let mut reader = BufReader::new(&link);
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(reader.read_line(&mut head).unwrap(), 0, "{head}");
        }
        Request { head, link }
    }
}

impl Request {
    /// The answer lasts until the request is dropped.
    pub fn begin_answer(&mut self) {
        let head = b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n";
        self.link.write_all(head).unwrap();
    }

    pub fn answer(mut self, body: &str) {
        self.begin_answer();
        self.link.write_all(body.as_bytes()).unwrap();
    }
}
