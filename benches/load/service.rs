//! The service's process, and a lean client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

pub struct Service {
    process: Child,
    address: String,
    _folder: TempDir,
}

impl Service {
    /// With its log written to a file.
    pub fn start(flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().expect("a scratch folder");
        let log = std::fs::File::create(folder.path().join("log")).expect("a log file");
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzled"));
        command
            .current_dir(&folder)
            .arg("--listen=127.0.0.1:0")
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(log);
        let mut process = command.spawn().expect("the service starts");
        let mut greeting = String::new();
        BufReader::new(process.stdout.take().expect("it is piped"))
            .read_line(&mut greeting)
            .expect("it greets");
        let address = greeting
            .split(' ')
            .find_map(|word| word.strip_prefix("http://"))
            .expect("it says where");
        Self {
            process,
            address: address.to_owned(),
            _folder: folder,
        }
    }

    pub fn client(&self) -> Client<'_> {
        Client {
            address: &self.address,
            link: None,
        }
    }

    /// Posts `body`, and gives the lines in the answer, which is streamed until the link closes.
    pub fn count_lines(&self, path: &str, body: &str) -> usize {
        let mut link = TcpStream::connect(&self.address).expect("the service listens");
        let head = format!("POST {path} HTTP/1.0\r\nContent-Length: {}", body.len());
        let request = format!("{head}\r\n\r\n{body}");
        link.write_all(request.as_bytes()).expect("it is taken");
        let mut answer = BufReader::with_capacity(1 << 16, link);
        while answer.skip_until(b'\n').expect("it answers") > "\r\n".len() {}
        crate::common::count_lines(answer)
    }

    /// `VmRSS` is the memory now, and `VmHWM` the peak.
    pub fn megabytes(&self, field: &str) -> f64 {
        crate::common::megabytes(&self.process.id().to_string(), field)
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A request as it goes over the wire.
#[derive(Clone)]
pub struct Request(String);

impl Request {
    /// `line` is such as `POST /pad/solve`.
    pub fn new(line: &str, body: impl ToString) -> Self {
        let body = body.to_string();
        Self(format!(
            "{line} HTTP/1.1\r\nHost: bench\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }
}

pub struct Reply {
    /// 0 if the connection failed.
    pub status: u16,
    pub body: Vec<u8>,
    pub millis: f64,
}

/// It keeps its connection for as long as the service does.
pub struct Client<'a> {
    address: &'a str,
    link: Option<BufReader<TcpStream>>,
}

impl Client<'_> {
    pub fn call(&mut self, request: &Request) -> Reply {
        let began = Instant::now();
        let (status, body) = self.exchange(request).unwrap_or_default();
        Reply {
            status,
            body,
            millis: began.elapsed().as_secs_f64() * 1000.0,
        }
    }

    fn exchange(&mut self, request: &Request) -> Option<(u16, Vec<u8>)> {
        let mut link = self
            .link
            .take()
            .or_else(|| TcpStream::connect(self.address).ok().map(BufReader::new))?;
        link.get_mut().write_all(request.0.as_bytes()).ok()?;
        let mut head = String::with_capacity(256);
        while link.read_line(&mut head).ok()? > 2 {}
        let length = head
            .lines()
            .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let mut body = vec![0; length.unwrap_or(0)];
        link.read_exact(&mut body).ok()?;
        let status = head.get(9..12)?.parse().ok()?;
        self.link = (status != 413 && !head.contains("connection: close")).then_some(link);
        Some((status, body))
    }
}
