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

    /// Sends `request` in the name of `client`, and reads only the answer's status.
    pub fn begin(&self, request: &Request, client: &str) -> Option<(u16, TcpStream)> {
        let first_line = request.line.len() + " HTTP/1.1\r\n".len();
        let (start, rest) = request.wire.split_at(first_line);
        let sender = format!("X-Forwarded-For: {client}\r\n");
        let mut link = TcpStream::connect(&self.address).ok()?;
        for part in [start, sender.as_bytes(), rest] {
            link.write_all(part).ok()?;
        }
        let mut start = [0; "HTTP/1.1 200".len()];
        link.read_exact(&mut start).ok()?;
        let (_, status) = str::from_utf8(&start).ok()?.split_once(' ')?;
        Some((status.parse().ok()?, link))
    }

    /// Has the system refuse it more than `bytes` of writable memory, touched or not. That is
    /// stricter than a container's limit, and ends the process too.
    pub fn cap_memory(&self, bytes: u64) {
        let limits = [
            format!("--pid={}", self.process.id()),
            format!("--data={bytes}"),
        ];
        let status = Command::new("prlimit").args(limits).status();
        assert!(status.expect("prlimit is installed").success());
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
pub struct Request {
    line: String,
    wire: Vec<u8>,
}

impl Request {
    /// `line` is such as `POST /pad/solve`.
    pub fn new(line: &str, body: impl ToString) -> Self {
        Self::of_bytes(line, body.to_string().as_bytes())
    }

    pub fn of_bytes(line: &str, body: &[u8]) -> Self {
        let length = body.len();
        let head = format!("{line} HTTP/1.1\r\nHost: bench\r\nContent-Length: {length}\r\n\r\n");
        Self {
            line: line.to_owned(),
            wire: [head.as_bytes(), body].concat(),
        }
    }

    pub fn line(&self) -> &str {
        &self.line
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
        link.get_mut().write_all(&request.wire).ok()?;
        let mut head = String::with_capacity(256);
        while link.read_line(&mut head).ok()? > 2 {}
        let length = head
            .lines()
            .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let mut body = vec![0; length.unwrap_or(0)];
        link.read_exact(&mut body).ok()?;
        let status = head.get(9..12)?.parse().ok()?;
        // The rest of an answer that comes in chunks is left unread.
        let is_reusable = status != 413 && length.is_some() && !head.contains("connection: close");
        self.link = is_reusable.then_some(link);
        Some((status, body))
    }
}
