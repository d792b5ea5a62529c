//! Problem documents as responses, and the problems that only the service has.

use std::any::Any;

use axum::Extension;
use axum::http::HeaderValue;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};
pub use puzzled_core::operations::Code;
use puzzled_core::operations::json_line;

use crate::compute::Failure;
use crate::jobs::{Cap, Rejection, Unavailable};
pub use crate::problem::Problem;

pub const MEDIA_TYPE: &str = "application/problem+json";

impl Problem {
    fn internal(cause: &str) -> Self {
        tracing::error!(cause, "internal error");
        Self::new(
            Code::Internal,
            "a fault in the service; please report it with this answer's X-Request-Id",
        )
    }

    /// Adds advice if the refused `body` looks as it does after a common slip with curl.
    pub fn with_curl_advice(mut self, body: &[u8]) -> Self {
        let has_line_breaks = body.contains(&b'\n') || body.contains(&b'\r');
        let is_about_body =
            self.code == Code::UnreadableBody || self.detail.contains("line breaks");
        match body.trim_ascii_start().first() {
            Some(b'@') => {
                let advice = "the body starts with @; to send a file with curl, use \
                    --data-binary @FILE";
                self.detail = advice.to_owned();
            }
            None | Some(b'{' | b'[' | b'\'') => {}
            Some(_) if is_about_body && !has_line_breaks => {
                self.detail += ". With curl, send a file by --data-binary @FILE, since -d drops \
                    its line breaks";
            }
            Some(_) => {}
        }
        self
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Overloaded => Self::new(
                Code::Overloaded,
                "the service is busy; try again in a second",
            ),
            Failure::TooLarge {
                needed_mb,
                allowed_mb,
            } => {
                let detail = format!(
                    "the search may need {needed_mb} MB, but this service allows one \
                     {allowed_mb} MB; ask for a smaller one, or raise the service's --memory-mb"
                );
                Self::new(Code::SearchTooLarge, detail)
            }
            Failure::Crashed(cause) => Self::internal(&cause),
        }
    }
}

impl From<Unavailable> for Problem {
    fn from(Unavailable: Unavailable) -> Self {
        Self::new(
            Code::DatabaseUnavailable,
            "the job database is away or full, as the service's log tells; solves still work",
        )
    }
}

impl From<Rejection> for Problem {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::KeyReused(id) => {
                let detail = format!(
                    "this Idempotency-Key made the job {id} from another request; send a new key"
                );
                let mut problem = Self::new(Code::IdempotencyKeyReused, detail);
                problem.field = Some("Idempotency-Key".to_owned());
                problem
            }
            Rejection::Full(cap) => {
                let code = match cap {
                    Cap::UnfinishedJobs(_) | Cap::UnfinishedJobsPerKey(_) => Code::QueueFull,
                    Cap::StoredMb(_) | Cap::StoredMbPerKey(_) => Code::StorageFull,
                };
                Self::new(code, cap.explanation())
            }
            Rejection::Unavailable => Unavailable.into(),
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let challenge = (self.code == Code::Unauthorized).then_some([(WWW_AUTHENTICATE, "Bearer")]);
        let retry = self
            .retry_after_secs
            .map(|seconds| [(RETRY_AFTER, HeaderValue::from(seconds))]);
        (
            self.status(),
            Extension(self.code),
            challenge,
            retry,
            [(CONTENT_TYPE, MEDIA_TYPE)],
            json_line(&self),
        )
            .into_response()
    }
}

pub fn from_panic(panic: Box<dyn Any + Send>) -> Response {
    let message = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or_else(|| panic.downcast_ref::<&str>().copied());
    Problem::internal(message.unwrap_or("a handler panicked")).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_a_500_that_keeps_its_cause_to_the_log() {
        let problem = Problem::from(Failure::Crashed("index 7 out of range".into()));
        assert!(!problem.detail.contains("index"));
        assert_eq!(problem.into_response().status(), 500);
    }

    #[test]
    fn overload_says_when_to_retry() {
        let response = Problem::from(Failure::Overloaded).into_response();
        assert_eq!(response.status(), 503);
        assert_eq!(response.headers()[RETRY_AFTER], "1");
    }
}
