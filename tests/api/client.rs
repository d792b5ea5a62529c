//! Calls the router without a socket.

use axum::Router;
use axum::body::Body;
use axum::http::request::Builder;
use axum::http::{HeaderMap, Request, Response};
use clap::Parser;
use http_body_util::BodyExt;
use puzzled::config::Settings;
use puzzled::http::Server;
use serde_json::{Value, json};
use tempfile::TempDir;
use tower::ServiceExt;

pub const BOARD: &str = "RHGBDLGDRLHBBLDRGHHRBGLDDGRHBR";

pub struct Client {
    router: Router,
    /// It holds the database.
    _folder: TempDir,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Client {
    pub fn new(flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let database = format!("--database=sqlite://{}/jobs.db", folder.path().display());
        let settings = Settings::parse_from([&["puzzled", &database], flags].concat());
        Self {
            router: Server::start(&settings).unwrap().router(),
            _folder: folder,
        }
    }

    /// Gives the answer as soon as it begins. To drop it is to hang up.
    pub async fn open(&self, request: Builder, body: impl Into<Body>) -> Response<Body> {
        let request = request.body(body.into()).unwrap();
        self.router.clone().oneshot(request).await.unwrap()
    }

    pub async fn send(&self, request: Builder, body: impl Into<Body>) -> Reply {
        let (parts, body) = self.open(request, body).await.into_parts();
        let bytes = body.collect().await.unwrap().to_bytes();
        Reply {
            status: parts.status.as_u16(),
            headers: parts.headers,
            text: String::from_utf8_lossy(&bytes).into_owned(),
        }
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send(Request::get(path), ()).await
    }

    pub async fn post(&self, path: &str, body: impl Into<Body>) -> Reply {
        self.send(Request::post(path), body).await
    }
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {}", self.text))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    /// A successful answer, less its `stats`.
    #[track_caller]
    pub fn answer(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        let mut answer = self.json();
        answer.as_object_mut().unwrap().remove("stats").unwrap();
        answer
    }

    #[track_caller]
    pub fn assert_problem(&self, status: u16, code: &str, field: Option<&str>, cause: &str) {
        let problem = self.json();
        let media_type = self.header("content-type");
        assert_eq!(media_type, "application/problem+json", "{problem}");
        assert_eq!(self.status, status, "{problem}");
        assert_eq!(problem["code"], code, "{problem}");
        assert_eq!(problem["field"].as_str(), field, "{problem}");
        let detail = problem["detail"].as_str().unwrap();
        assert!(detail.contains(cause), "{cause:?} is not in {problem}");
        assert!(!self.header("x-request-id").is_empty());
    }
}

/// Posts to a service with default settings.
pub async fn post(path: &str, body: &Value) -> Reply {
    let body = unhurried(path, body.clone());
    Client::new(&[]).post(path, body.to_string()).await
}

/// Gives a solve, or a check with a hint, the longest time limit, unless it has its own. A search
/// that runs long gives way to the tests beside it, so the default limit could cut it short.
pub fn unhurried(path: &str, mut request: Value) -> Value {
    let searches = ["/solve", "/cards/check", "/lazor/check"];
    if searches.iter().any(|route| path.contains(route))
        && let Some(fields) = request.as_object_mut()
    {
        fields.entry("time_limit_ms").or_insert(json!(60_000));
    }
    request
}

/// An answer without the part that differs from run to run.
pub fn without_stats(mut answer: Value) -> Value {
    answer.as_object_mut().unwrap().remove("stats");
    if let Some(solution @ Value::Object(_)) = answer.get_mut("solution") {
        *solution = without_stats(solution.take());
    }
    answer
}

/// Each line's answer or problem, without its `stats`.
pub fn json_lines(text: &str) -> Vec<Value> {
    assert!(text.is_empty() || text.ends_with('\n'), "{text}");
    let parse = |line: &str| without_stats(line.parse().unwrap());
    text.lines().map(parse).collect()
}

/// A request that keeps a thread busy until its time limit.
pub fn endless_solve(time_limit_ms: u64) -> Value {
    json!({
        "board": BOARD.replace(['G', 'L'], "R").replace(['D', 'H'], "B"),
        "beam_size": 500_000,
        "max_steps": 200,
        "time_limit_ms": time_limit_ms,
    })
}

/// `request` with the fields of `more` added.
pub fn with(mut request: Value, more: Value) -> Value {
    let fields = more.as_object().unwrap().clone();
    request.as_object_mut().unwrap().extend(fields);
    request
}
