//! Today's service, called without a socket.

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use axum::http::request::Builder;
use clap::Parser;
use puzzled::config::Settings;
use puzzled::http::Server;
use serde_json::Value;
use tower::ServiceExt;

use super::database::Database;

/// Every released job was submitted with this key.
const API_KEY: &str = "released-key";

pub struct Service(Router);

impl Service {
    pub fn start(database: &Database) -> Self {
        let settings = Settings::parse_from([
            "puzzled",
            &format!("--database={}", database.url),
            &format!("--api-key={API_KEY}"),
            // The fixtures grow older by the day, and must not be swept.
            "--job-retention-days=36500",
        ]);
        Self(Server::start(&settings).unwrap().router())
    }

    pub async fn get_text(&self, path: &str) -> String {
        self.send(Request::get(path), Body::empty()).await
    }

    pub async fn get(&self, path: &str) -> Value {
        self.get_text(path).await.parse().unwrap()
    }

    pub async fn submit(&self, kind: &str, request: &Value, idempotency_key: &str) -> Value {
        let route = format!("/{}", kind.replace('.', "/"));
        let head = Request::post(route).header("idempotency-key", idempotency_key);
        let answer = self.send(head, request.to_string().into()).await;
        answer.parse().unwrap()
    }

    /// Gives the body of the answer, which must be a success.
    async fn send(&self, head: Builder, body: Body) -> String {
        let head = head.header("authorization", format!("Bearer {API_KEY}"));
        let request = head.body(body).unwrap();
        let response = self.0.clone().oneshot(request).await.unwrap();
        let status = response.status();
        let bytes = to_bytes(response.into_body(), usize::MAX).await.unwrap();
        let text = String::from_utf8(bytes.into()).unwrap();
        assert!(status.is_success(), "{status}: {text}");
        text
    }
}
