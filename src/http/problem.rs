//! The one error type: an RFC 9457 problem document.

use std::any::Any;

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Serialize;
use utoipa::ToSchema;

use crate::compute::Failure;
use crate::jobs::{Refusal, Unavailable};
use puzzled_core::input::{Fault, Invalid};
use puzzled_core::production::{Cause, Shortfall};
use puzzled_core::vision::Unread;

pub const MEDIA_TYPE: &str = "application/problem+json";

/// The kind of problem. A code keeps its meaning; a later release may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ProblemCode, example = "invalid_value")]
pub enum Code {
    UnreadableBody,
    Unauthorized,
    NotFound,
    MethodNotAllowed,
    BodyTimeout,
    BodyTooLarge,
    MissingField,
    UnknownField,
    InvalidValue,
    SearchTooLarge,
    NoSolution,
    NoBoard,
    IdempotencyKeyReused,
    Infeasible,
    ResultTooLarge,
    RateLimited,
    Internal,
    WorkersLost,
    Overloaded,
    QueueFull,
    DatabaseUnavailable,
}

impl Code {
    /// As in a problem document.
    pub fn name(self) -> String {
        serde_json::json!(self)
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }

    pub fn status(self) -> StatusCode {
        match self {
            Code::UnreadableBody => StatusCode::BAD_REQUEST,
            Code::Unauthorized => StatusCode::UNAUTHORIZED,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Code::BodyTimeout => StatusCode::REQUEST_TIMEOUT,
            Code::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::MissingField
            | Code::UnknownField
            | Code::InvalidValue
            | Code::SearchTooLarge
            | Code::NoSolution
            | Code::NoBoard
            | Code::IdempotencyKeyReused
            | Code::Infeasible
            | Code::ResultTooLarge => StatusCode::UNPROCESSABLE_ENTITY,
            Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Code::Internal | Code::WorkersLost => StatusCode::INTERNAL_SERVER_ERROR,
            Code::Overloaded | Code::QueueFull | Code::DatabaseUnavailable => {
                StatusCode::SERVICE_UNAVAILABLE
            }
        }
    }
}

/// Why a request was not answered (RFC 9457).
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Problem {
    /// The HTTP status in words.
    #[schema(example = "Unprocessable Entity")]
    title: &'static str,
    /// The HTTP status.
    #[schema(example = 422)]
    status: u16,
    /// What programs should test.
    #[schema(example = "invalid_value")]
    code: Code,
    /// The cause and the mend, for people. The wording may change.
    #[schema(example = "the board has 29 orbs, but must have 20 (5×4), 30 (6×5) or 42 (7×6)")]
    detail: String,
    /// The field to blame, if there is one, as a path such as `profiles[0].kind`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(example = "board", nullable = false)]
    field: Option<String>,
    #[serde(skip)]
    retry_after_secs: Option<u64>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self::with_status(code, code.status(), detail)
    }

    pub fn status(&self) -> StatusCode {
        StatusCode::from_u16(self.status).expect("it was made from one")
    }

    fn with_status(code: Code, status: StatusCode, detail: impl Into<String>) -> Self {
        let title = status.canonical_reason().unwrap_or("Error");
        let retry_after_secs = match code {
            Code::Overloaded => Some(1),
            Code::QueueFull | Code::DatabaseUnavailable => Some(5),
            _ => None,
        };
        Self {
            title,
            status: status.as_u16(),
            code,
            detail: detail.into(),
            field: None,
            retry_after_secs,
        }
    }

    pub fn retry_after(self, seconds: u64) -> Self {
        Self {
            retry_after_secs: Some(seconds),
            ..self
        }
    }

    fn blaming(self, field: Option<String>) -> Self {
        // Many clients show only the detail.
        let detail = match &field {
            Some(field) if !self.detail.contains(field) => format!("{field}: {}", self.detail),
            _ => self.detail,
        };
        Self {
            field,
            detail,
            ..self
        }
    }

    fn internal(cause: &str) -> Self {
        tracing::error!(cause, "internal error");
        Self::new(
            Code::Internal,
            "a fault in the service; please report it with this answer's X-Request-Id",
        )
    }
}

impl From<Invalid> for Problem {
    fn from(
        Invalid {
            fault,
            field,
            detail,
            ..
        }: Invalid,
    ) -> Self {
        let code = match fault {
            Fault::Unreadable => Code::UnreadableBody,
            Fault::MissingField => Code::MissingField,
            Fault::UnknownField => Code::UnknownField,
            _ => Code::InvalidValue,
        };
        Self::new(code, detail).blaming(field)
    }
}

impl From<Unread> for Problem {
    fn from(unread: Unread) -> Self {
        match unread {
            Unread::Unreadable(detail) => Self::new(Code::UnreadableBody, detail),
            Unread::TooLarge(detail) => Self::new(Code::BodyTooLarge, detail),
            other => Self::new(Code::NoBoard, other.to_string()),
        }
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Overloaded => Self::new(
                Code::Overloaded,
                "every solver is busy; try again in a second",
            ),
            Failure::TooLarge {
                needed_mb,
                allowed_mb,
            } => Self::new(
                Code::SearchTooLarge,
                format!(
                    "the search may need {needed_mb} MB, but this service allows one {allowed_mb} MB; \
                     ask for a smaller one, or raise the service's --memory-mb"
                ),
            ),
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

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Invalid(invalid) => invalid.into(),
            Refusal::KeyReused(id) => {
                let detail = format!(
                    "this Idempotency-Key made the job {id} from another request; send a new key"
                );
                Self {
                    field: Some("Idempotency-Key".to_owned()),
                    ..Self::new(Code::IdempotencyKeyReused, detail)
                }
            }
            Refusal::Full(most) => Self::new(
                Code::QueueFull,
                format!("the queue is full with {most} unfinished jobs; try later, or cancel some"),
            ),
            Refusal::Unavailable => Unavailable.into(),
        }
    }
}

impl From<Shortfall> for Problem {
    fn from(
        Shortfall {
            cause,
            field,
            detail,
            ..
        }: Shortfall,
    ) -> Self {
        let problem = match cause {
            Cause::Infeasible => Self::new(Code::Infeasible, detail),
            // A 404 would say that the job is gone.
            Cause::NotFound => {
                Self::with_status(Code::NotFound, StatusCode::UNPROCESSABLE_ENTITY, detail)
            }
            Cause::ResultTooLarge => Self::new(Code::ResultTooLarge, detail),
            Cause::WorkersLost => Self::new(Code::WorkersLost, detail),
            _ => Self::new(Code::Internal, detail),
        };
        problem.blaming(field)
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
            Json(&self),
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
        assert_eq!(
            (
                response.status().as_u16(),
                response.headers()[RETRY_AFTER].to_str().unwrap()
            ),
            (503, "1")
        );
    }
}
